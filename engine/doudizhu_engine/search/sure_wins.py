"""Proofs that the seat on turn wins however the cards lie and whatever the others do.

A seat may always pass, so a pass rules out no layout. A strategy therefore wins in every layout
exactly when it wins against two seats that may play anything from the one pool of unseen cards, up
to their counts. That game has nothing hidden, and is searched here.
"""

import numpy as np

from doudizhu_engine.game.catalog import MAX_HAND, PASS_ROW
from doudizhu_engine.kernels.bits import holds, lowest_rank
from doudizhu_engine.kernels.jit import Array, Record, inner, kernel
from doudizhu_engine.kernels.machine import now_ns, popcount
from doudizhu_engine.kernels.moves import MAX_MOVES, add_moves, is_bomb
from doudizhu_engine.kernels.state import (
    GAME,
    HASH,
    LANDLORD,
    LANDLORD_WON,
    UNDECIDED,
    after,
    before,
    bomb_ranks,
    make_move,
)
from doudizhu_engine.kernels.vectors import copy_record
from doudizhu_engine.search.answers import FIRST_CURSOR, answer_below

UNPROVED = -1
_MEMO_BITS = 13
_MOST_NODES_A_MOVE = 40_000  # a few milliseconds, since the clock is read only between moves
_MAX_TURNS = 3 * 54 + 3  # at least every third turn plays a card
_MEMO = np.dtype([(name, np.int64) for name in ("hand", "pool", "rest", "bottom", "stamp", "won")])

PROVER = np.dtype(
    [
        ("memo", _MEMO, 1 << _MEMO_BITS),
        ("stamp", np.int64),  # memo entries with another stamp are stale
        ("budget", np.int64),  # nodes left
        ("line", GAME, _MAX_TURNS),
        ("cursors", np.int64, _MAX_TURNS),
        ("plays", np.int64, MAX_MOVES),
        ("safe", np.int64, MAX_MOVES),  # 1 for each of `plays` that nobody can answer
        ("pending", np.int64, (MAX_MOVES * MAX_HAND, 3)),
    ],
    align=True,
)


@inner
def recall(prover: Record, hand: int, pool: int, rest: int, bottom: int) -> Record:
    """The memo entry for a key, with `won` reset to UNPROVED unless it held that key."""
    mixed = (np.uint64(hand) * HASH + np.uint64(pool)) * HASH + np.uint64(rest)
    entry = prover.memo[mixed * HASH >> np.uint64(64 - _MEMO_BITS)]
    same = entry.hand == hand and entry.pool == pool and entry.rest == rest
    if not (same and entry.bottom == bottom and entry.stamp == prover.stamp):
        entry.hand, entry.pool, entry.rest, entry.bottom = hand, pool, rest, bottom
        entry.stamp, entry.won = prover.stamp, UNPROVED
    return entry


@inner
def _unanswerable(catalog: Record, root: Record, move: int) -> bool:
    for seat in (after(root.turn), before(root.turn)):
        if answer_below(catalog, root, seat, move, FIRST_CURSOR) != PASS_ROW:
            return False
    return True


@inner
def _most_bombs(catalog: Record, prover: Record, hand: int, count: int) -> int:
    """The most bombs in a split of `hand` with at most one play that can be answered."""
    best, possible, depth = UNPROVED, popcount(bomb_ranks(hand)), 1
    pending = prover.pending
    pending[0, 0], pending[0, 1], pending[0, 2] = hand, 1, 0
    while depth and best < possible and prover.budget > 0:
        depth -= 1
        rest, spare, bombs = pending[depth, 0], pending[depth, 1], pending[depth, 2]
        if rest == 0:
            best = max(best, bombs)
            continue
        visit = recall(prover, rest, spare, bombs, 0)
        if visit.won != UNPROVED:
            continue
        visit.won = 0
        prover.budget -= 1
        lowest = 15 << 4 * lowest_rank(rest)
        for index in range(count):
            play, left = prover.plays[index], spare + prover.safe[index] - 1
            if catalog.cards[play] & lowest and left >= 0 and holds(rest, catalog.cards[play]):
                pending[depth, 0], pending[depth, 1] = rest - catalog.cards[play], left
                pending[depth, 2] = bombs + is_bomb(catalog, play)
                depth += 1
    if best != UNPROVED:
        prover.stamp += 1  # the visits so far were not all dead ends
    return best


@kernel
def prove_plainly(
    catalog: Record, prover: Record, root: Record, moves: Array, doublings: Array
) -> None:
    """Find the moves that go out now, or start a run in which only the last play can be beaten.

    Sets `doublings` to what each is sure to collect.
    """
    hand = root.hands[root.turn]
    count = add_moves(catalog, hand, PASS_ROW, root.forbidden, prover.plays, 0)
    for index in range(count):
        prover.safe[index] = _unanswerable(catalog, root, prover.plays[index])
    prover.stamp += 1
    spring = root.spring if root.turn == LANDLORD else min(root.anti_spring, 1)
    for index in range(len(moves)):
        move = moves[index]
        rest = hand - catalog.cards[move]
        if move != PASS_ROW and (rest == 0 or _unanswerable(catalog, root, move)):
            bombs = _most_bombs(catalog, prover, rest, count)
            if bombs != UNPROVED:
                doublings[index] = bombs + is_bomb(catalog, move) + spring


@inner
def _step(catalog: Record, prover: Record, depth: int, move: int) -> None:
    """Make `line[depth + 1]` by a move, which another seat takes from the pool."""
    game = prover.line[depth + 1]
    copy_record(game, prover.line[depth])
    if game.hands[game.turn] == 0:
        game.hands[game.turn] = catalog.cards[move]
        game.untracked -= catalog.cards[move]
    make_move(catalog, game, move)
    prover.cursors[depth + 1] = FIRST_CURSOR


@inner
def _entry(catalog: Record, prover: Record, game: Record, hero: int) -> Record:
    rest = (catalog.shape_of[game.last] * 16 + catalog.rank[game.last]) * 4 + game.last_seat
    rest = ((rest * 4 + game.turn) * 32 + game.left[after(hero)]) * 32 + game.left[before(hero)]
    rest = ((rest * 32 + game.doublings) * 2 + game.spring) * 4 + game.anti_spring
    return recall(prover, game.hands[hero], game.untracked, rest, game.bottom)


@inner
def _wins(catalog: Record, prover: Record, move: int, wanted: int) -> bool:
    """Whether `move` forces a win with `wanted` doublings. False too if the budget runs out."""
    hero = prover.line[0].turn
    _step(catalog, prover, 0, move)
    depth, won = 1, UNPROVED  # `won` is the answer coming back from the last move tried
    while depth and prover.budget > 0:
        game, cursor = prover.line[depth], prover.cursors[depth]
        aim = 1 if game.turn == hero else 0
        if game.winner != UNDECIDED:
            ours = (game.winner == LANDLORD_WON) == (hero == LANDLORD)
            won = 1 if ours and game.doublings >= wanted else 0
        elif won == aim or cursor == PASS_ROW:
            _entry(catalog, prover, game, hero).won = won
        elif cursor == FIRST_CURSOR and _entry(catalog, prover, game, hero).won != UNPROVED:
            won = _entry(catalog, prover, game, hero).won
        else:
            cursor = answer_below(catalog, game, game.turn, game.last, cursor)
            prover.cursors[depth] = cursor
            won = 1 - aim
            if cursor != PASS_ROW or game.last != PASS_ROW:
                prover.budget -= 1
                _step(catalog, prover, depth, cursor)
                depth, won = depth + 1, UNPROVED
            continue
        depth -= 1
    return depth == 0 and won == 1


@kernel
def prove_fully(
    catalog: Record,
    prover: Record,
    root: Record,
    moves: Array,
    doublings: Array,
    budget: int,
    deadline: int,
) -> int:
    """Raise `doublings` to the most that each move can be proved to win. Returns the nodes used.

    Each move may use half of what is left of `budget`, so give the likeliest moves first.
    """
    copy_record(prover.line[0], root)
    left = budget
    for wanted in range(popcount(bomb_ranks(root.hands[root.turn])) + 2):
        prover.stamp += 1
        for index in range(len(moves)):
            if doublings[index] == wanted - 1 and now_ns() < deadline:
                allowed = prover.budget = min(left // 2, _MOST_NODES_A_MOVE)
                if _wins(catalog, prover, moves[index], wanted):
                    doublings[index] = wanted
                left -= allowed - prover.budget
    return budget - left
