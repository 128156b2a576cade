"""The memory of the exact searches over one seat's view, and the splitter that they share."""

from functools import partial

import numpy as np

from doudizhu_engine.game.shape import BOMB_SIZE, FOUR_PLAYERS
from doudizhu_engine.kernels.bits import at_least, holds, lowest_rank
from doudizhu_engine.kernels.jit import Record, inner, new_record, subroutine
from doudizhu_engine.kernels.machine import popcount
from doudizhu_engine.kernels.moves import MAX_MOVES, PASS_MOVE, is_bomb, move_cards
from doudizhu_engine.kernels.pool import Pool
from doudizhu_engine.kernels.state import GAME, HASH, SEATS, add_choices, bomb_ranks
from doudizhu_engine.kernels.vectors import copy_record

UNPROVED = -1
_MEMO_BITS = 13
MOST_CARDS = FOUR_PLAYERS.landlord_size
_MAX_TURNS = SEATS * (len(FOUR_PLAYERS.deck) + 1)  # every round of turns plays a card
_KEY_WORDS = 8
_MEMO = np.dtype([("key", np.int64, _KEY_WORDS), ("stamp", np.int64), ("won", np.int64)])

PROVER = np.dtype(
    [
        ("memo", _MEMO, 1 << _MEMO_BITS),
        ("stamp", np.int64),  # memo entries with another stamp are stale
        ("budget", np.int64),  # nodes left
        ("line", GAME, _MAX_TURNS),
        ("cursors", np.int64, _MAX_TURNS),
        ("plays", np.int64, MAX_MOVES),
        ("costs", np.int64, MAX_MOVES),  # of each of `plays`, in a split
        ("pending", np.int64, (MAX_MOVES * MOST_CARDS, 2)),
    ],
    align=True,
)
provers = Pool(partial(new_record, PROVER))


@inner
def recall(prover: Record, key: tuple[int, ...]) -> Record:
    """The memo entry for a key, with `won` reset to UNPROVED unless it held that key."""
    mixed = np.uint64(0)
    for word in key:
        mixed = (mixed ^ mixed >> np.uint64(32)) * HASH + np.uint64(word)
    entry = prover.memo[mixed * HASH >> np.uint64(64 - _MEMO_BITS)]
    same = entry.stamp == prover.stamp
    for index in range(_KEY_WORDS):
        same &= entry.key[index] == key[index]
        entry.key[index] = key[index]
    if not same:
        entry.stamp, entry.won = prover.stamp, UNPROVED
    return entry


@subroutine
def cheapest_split(prover: Record, hand: int, count: int, bomb_cost: int, limit: int) -> int:
    """The least that playing `hand` out can cost, by `prover.plays[:count]`, or `limit` if no less.

    It follows `list_leads`. Each time that a bomb is broken into adds `bomb_cost`. Some play must
    take the lowest card, so only those are tried.
    """
    game, pending, depth, bombs = prover.line[0], prover.pending, 1, 0
    for index in range(count):
        play = prover.plays[index]
        bombs |= bomb_ranks(game, move_cards(play), BOMB_SIZE) * is_bomb(play)
    pending[0, 0], pending[0, 1] = hand, 0
    prover.stamp += 1
    while depth and prover.budget > 0:
        depth -= 1
        rest, cost = pending[depth, 0], pending[depth, 1]
        visit = recall(prover, (rest, 0, 0, 0, 0, 0, 0, 0))
        if cost >= limit or UNPROVED < visit.won <= cost:
            continue
        visit.won = cost
        if rest == 0:
            limit = cost
            continue
        prover.budget -= 1
        lowest, whole = 15 << 4 * lowest_rank(rest), bomb_ranks(game, rest, BOMB_SIZE) & bombs
        for index in range(count):
            cards = move_cards(prover.plays[index])
            if cards & lowest and holds(rest, cards):
                touched = at_least(cards, 1) | whole & ~bomb_ranks(game, rest - cards, BOMB_SIZE)
                spent = is_bomb(prover.plays[index]) and not touched & at_least(rest - cards, 1)
                broken = 0 if spent else popcount(whole & touched)
                pending[depth, 0] = rest - cards
                pending[depth, 1] = cost + prover.costs[index] + bomb_cost * broken
                depth += 1
    return limit


@inner
def list_leads(catalog: Record, prover: Record, game: Record) -> int:
    """Fill `prover.plays` with the leads of the seat on turn, and return how many there are."""
    leading = prover.line[0]
    copy_record(leading, game)
    leading.last = PASS_MOVE
    return add_choices(catalog, leading, prover.plays)
