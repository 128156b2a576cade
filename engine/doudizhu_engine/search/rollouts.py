"""The policy's first look at a position, and its rollouts of sampled worlds."""

from typing import NamedTuple

import numpy as np

from doudizhu_engine.beliefs.skills import seat_players
from doudizhu_engine.beliefs.view import View
from doudizhu_engine.kernels.deadline import is_past
from doudizhu_engine.kernels.jit import Array, Record, kernel, spliced
from doudizhu_engine.kernels.moves import MAX_MOVES
from doudizhu_engine.kernels.state import (
    HASH,
    LANDLORD,
    add_choices,
    make_move,
    next_decision,
    set_hands,
)
from doudizhu_engine.kernels.vectors import copy_record
from doudizhu_engine.model.network import (
    Prospect,
    evaluate,
    look,
    read_clues,
    weigh_move,
    weigh_moves,
)
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.model.shortlist import shortlist
from doudizhu_engine.model.slips import LOOSE_SLIP, PLAIN_SLIP, draw_slip, loose_slip, plain_slip
from doudizhu_engine.model.weights import PREFERENCE
from doudizhu_engine.model.workspace import CHOICE_BITS
from doudizhu_engine.search.prospects import other_side

NO_MOVE = -1  # rolls out the position as it stands
STRIDE = 2  # decisions between estimates
TRUST = 0.88  # the weight that each estimate passes on to those after it


class Depth(NamedTuple):
    """A rollout ends at the first estimate that meets either of these."""

    decided: float  # it gives a side less chance than this
    weight: float = 0.0  # less than this is left for the estimates after it


TO_THE_END, AT_ONCE = Depth(0.0), Depth(1.0)


@kernel
def read_moves(
    catalog: Record, net: Record, work: Record, root: Record, wanted: Array, outputs: Array
) -> int:
    """Fill `work.moves`, with `wanted` among them, their `outputs`, and `work.clues`."""
    count = add_choices(catalog, root, work.moves)
    for move in wanted:
        listed = False
        for index in range(count):
            listed |= work.moves[index] == move
        if not listed and count < MAX_MOVES:
            work.moves[count] = move
            count += 1
    threats = look(net, work, root)
    read_clues(net, work, root, threats)
    for index in range(count):
        weigh_move(catalog, net, work, root, threats, work.moves[index])
        for output in range(PREFERENCE + 1):
            outputs[index, output] = work.move_head[output]
    return count


@spliced
def _choose(catalog: Record, net: Record, work: Record, count: int) -> int:
    """A slip, or the policy's move. Rollouts often bring a seat to the same view."""
    game = work.game
    slip = draw_slip(work, game)
    if slip == PLAIN_SLIP:
        return plain_slip(catalog, work, game, count)
    key = (np.uint64(game.line) ^ np.uint64(game.hands[game.turn])) * HASH
    slot = key >> np.uint64(64 - CHOICE_BITS)
    if slip == LOOSE_SLIP or work.choices[slot, 0] != np.int64(key):
        listed = shortlist(work, game, count)
        best = weigh_moves(catalog, net, work, game, listed) if listed > 1 else 0
        work.choices[slot, 0], work.choices[slot, 1] = np.int64(key), work.moves[best]
        if slip == LOOSE_SLIP:
            return loose_slip(work, listed)
    return int(work.choices[slot, 1])


@spliced
def _play_on(catalog: Record, net: Record, work: Record, decided: float, least: float) -> Prospect:
    """Play `work.game` on, each seat from its own view, and blend the estimates met on the way."""
    game = work.game
    win = gain = loss = 0.0
    weight, wait = 1.0, 0 if decided == AT_ONCE.decided else STRIDE
    while True:
        count = next_decision(catalog, game, work.moves)
        if count == 0 or (wait == 0 and decided != TO_THE_END.decided):
            now = evaluate(catalog, net, work, game)
            last = count == 0 or min(now.win, 1 - now.win) < decided or weight < least
            share = weight if last else weight * (1 - TRUST)
            win += share * now.win
            gain += share * now.gain
            loss += share * now.loss
            if last:
                return Prospect(win, gain, loss)
            weight, wait = weight - share, STRIDE
        make_move(catalog, game, _choose(catalog, net, work, count))
        wait -= 1


@kernel
def _roll_out(
    catalog: Record,
    net: Record,
    work: Record,
    root: Record,
    worlds: Array,
    players: Array,
    moves: Array,
    decided: float,
    least: float,
    prospects: Array,
    deadline: Array,
) -> int:
    for world in range(len(worlds)):
        for index in range(len(moves)):
            if is_past(deadline):
                return world
            copy_record(work.game, root)
            set_hands(work.game, worlds[world])
            seat_players(work, work.game, players[world])
            if moves[index] != NO_MOVE:
                make_move(catalog, work.game, moves[index])
            win, gain, loss = _play_on(catalog, net, work, decided, least)
            prospects[world, index, 0] = win
            prospects[world, index, 1] = gain
            prospects[world, index, 2] = loss
    return len(worlds)


def roll_out(
    scratch: Scratch, root: Record, worlds: Array, players: Array, moves: Array, depth: Depth
) -> Array:
    """`[world, move]` prospects for the landlord, for the worlds that there was time for."""
    prospects, work = np.empty((len(worlds), len(moves), 3)), scratch.work
    random, deadline = work["random"], scratch.deadline
    done = _roll_out(
        scratch.catalog,
        scratch.net,
        work,
        root,
        worlds,
        players,
        moves,
        *depth,
        prospects,
        deadline,
    )
    work["random"] = random  # the players' seeds took its place
    return prospects[:done]


def roll_out_for_seat(
    scratch: Scratch, view: View, worlds: Array, players: Array, moves: Array, depth: Depth
) -> Array:
    """As `roll_out`, for the seat on turn and by its payoff."""
    prospects = roll_out(scratch, view.game, worlds, players, moves, depth)
    return view.payoff.paid(prospects if view.seat == LANDLORD else other_side(prospects))
