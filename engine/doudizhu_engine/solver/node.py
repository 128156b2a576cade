"""A position in the search, and how a move changes it.

Seats count from the landlord, and a two-hand game is one whose last seat holds nothing and so
always passes. A side is `LANDLORD` or `FARMERS`.

A position may carry a goal, as in `goals`.
"""

import numpy as np

from doudizhu_engine.game.catalog import PASS_SHAPE
from doudizhu_engine.game.shape import THREE_PLAYERS
from doudizhu_engine.kernels.bits import size_of
from doudizhu_engine.kernels.jit import Record, inner, subroutine
from doudizhu_engine.kernels.moves import PASS_MOVE, body_tops, move_cards, move_rank, move_shape
from doudizhu_engine.solver.fewest_plays import fewest_plays
from doudizhu_engine.solver.goals import GOAL_MASK, claimant_of, goal_after, plays_of
from doudizhu_engine.solver.hands import bombs_in
from doudizhu_engine.solver.splits import SPLIT

LANDLORD, FARMERS = 0, 1
DOWN, UP = 1, 2  # the seats after and before the landlord
SEATS = THREE_PLAYERS.seats
SINGLE_SHAPE, PAIR_SHAPE = 1, 2  # in the catalog, and also how many cards they have
NEVER = 1 << 60  # the cost of proving what is false

# The fields of a state word below its goal, by their lowest bit. A seat on lead owns the trick.
TURN, OWNER, SHAPE, RANK = 0, 2, 4, 10

PATTERN_FIELDS = [("codes", np.int64), ("groups", np.int64), ("stamp", np.int64)]  # see `patterns`
NODE = np.dtype(
    [
        ("hands", np.int64, SEATS),
        ("state", np.int64),
        ("move", np.int64),  # the move that led here
        ("cost", np.int64, 2),  # by side, the work still expected to prove that it wins
        ("limit", np.int64, 2),  # the search leaves this node when a cost reaches its limit
        ("work", np.int64),  # nodes expanded from here down
        ("slot", np.int64),  # where the transposition table would hold it
        *PATTERN_FIELDS,
        ("standing", np.int64),
        ("bucket", np.int64),
        ("splits", SPLIT, SEATS),
        ("guess", np.float32, 3),  # the network's outputs
        ("judged", np.bool_),  # whether `guess` is set
        ("parent", np.int64),
        ("first", np.int64),  # its children are nodes[first:end]
        ("end", np.int64),
    ],
    align=True,
)


@inner
def turn_of(state: int) -> int:
    return state >> TURN & 3


@inner
def owner_of(state: int) -> int:
    return state >> OWNER & 3


@inner
def shape_of(state: int) -> int:
    return state >> SHAPE & 63


@inner
def rank_of(state: int) -> int:
    return state >> RANK & 15


@inner
def side_of(seat: int) -> int:
    return min(seat, FARMERS)


@inner
def next_seat(seat: int) -> int:
    return (1 << seat) & 3


@inner
def teammate_hand(node: Record, seat: int) -> int:
    return 0 if seat == LANDLORD else int(node.hands[DOWN + UP - seat])


@inner
def mark_won(node: Record, side: int) -> None:
    node.cost[side] = 0
    node.cost[1 - side] = NEVER


@inner
def opponents_of(node: Record, seat: int) -> tuple[int, int]:
    """The hands of the other side, with nothing for a second that is not there."""
    if seat == LANDLORD:
        return node.hands[DOWN], node.hands[UP]
    return node.hands[LANDLORD], 0


@inner
def allowance(scratch: Record, seat: int) -> int:
    """How many cards `seat` may still hold when it wins."""
    return 0 if seat == LANDLORD else int(scratch.handicap)


@inner
def excused(scratch: Record, seat: int) -> int:
    """The allowance of the opponents of `seat`."""
    return allowance(scratch, FARMERS - side_of(seat))


@inner
def has_won(scratch: Record, node: Record, seat: int) -> bool:
    return size_of(node.hands[seat]) <= allowance(scratch, seat)


@inner
def plays_needed(scratch: Record, node: Record, side: int) -> int:
    """At least how many more plays `side` must make to win. Its first seat has its number."""
    fewest = fewest_plays(scratch.fewest[side], node.hands[side])
    if side == FARMERS and scratch.seats == SEATS:
        fewest = min(fewest, fewest_plays(scratch.fewest[UP], node.hands[UP]))
    return fewest


@inner
def _can_beat(scratch: Record, hand: int, shape: int, rank: int) -> bool:
    """False only if `hand` has no answer. Bans, kickers and wilds are left to the generator."""
    higher = body_tops(scratch.moves, hand, shape) >> 4 * rank > 1
    return higher or bombs_in(hand) != 0 or hand & scratch.wild != 0


@subroutine
def make_child(scratch: Record, node: Record, move: int, child: Record) -> None:
    """Set `child` to the position after `move` and any passes that are then forced."""
    state = node.state
    seat, owner, shape, rank = turn_of(state), owner_of(state), shape_of(state), rank_of(state)
    goal = state & GOAL_MASK
    for each in range(SEATS):
        child.hands[each] = node.hands[each]
    if move != PASS_MOVE:
        child.hands[seat] -= move_cards(move)
        owner, shape, rank = seat, move_shape(move), move_rank(move)
        if goal:
            claims = plays_of(state) != 0 and side_of(seat) == claimant_of(state)
            in_time = not claims or plays_needed(scratch, child, side_of(seat)) < plays_of(state)
            goal = goal_after(scratch, state, side_of(seat), shape, in_time)
    seat = next_seat(seat)
    while seat != owner and not _can_beat(scratch, child.hands[seat], shape, rank):
        seat = next_seat(seat)
    if seat == owner:
        shape, rank = PASS_SHAPE, 0
    child.state = goal | seat << TURN | owner << OWNER | shape << SHAPE | rank << RANK
    child.move = move
    child.work, child.judged = 0, False
