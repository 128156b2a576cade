"""Proofs that the seat on turn wins however the cards lie and whatever the others do.

A seat may always pass, so a pass rules out no layout. A strategy therefore wins in every layout
exactly when it wins against seats that may play anything from the one pool of unseen cards, up
to their counts, or from a hand that is face up. That game has nothing hidden, and is searched here.
"""

import math

from doudizhu_engine.game.shape import BOMB_SIZE
from doudizhu_engine.kernels.bits import at_least, holds
from doudizhu_engine.kernels.deadline import is_past
from doudizhu_engine.kernels.jit import Array, Record, constant, inner, kernel, spliced
from doudizhu_engine.kernels.machine import popcount
from doudizhu_engine.kernels.moves import (
    PASS_MOVE,
    factor_place,
    is_bomb,
    move_cards,
    move_rank,
    move_shape,
)
from doudizhu_engine.kernels.state import (
    IN_PLAY,
    LANDLORD,
    LANDLORD_WON,
    allowance,
    bomb_ranks,
    ends_game,
    has_two_decks,
    is_beyond_catalog,
    make_move,
    spring_factor,
)
from doudizhu_engine.kernels.vectors import copy_record
from doudizhu_engine.search.answers import FIRST_CURSOR, answer_below, may_answer
from doudizhu_engine.search.prover import UNPROVED, cheapest_split, list_leads, recall

_MOST_NODES_A_MOVE = 40_000  # a few milliseconds, since the clock is read only between moves
# Costs in a split. An answerable play costs more than all the bombs that a hand can lose.
_LOST_BOMB, _ANSWERABLE = constant(1), 16


@inner
def _unanswerable(catalog: Record, root: Record, move: int) -> bool:
    answered = False
    for seat in range(root.seats):
        answered = answered or (seat != root.turn and may_answer(catalog, root, seat, move))
    return not answered


@spliced
def _within_quota(root: Record) -> bool:
    """Whether the seat on turn may play all the bombs that it holds."""
    hand = root.hands[root.turn]
    bombs = popcount(bomb_ranks(root, hand, BOMB_SIZE)) + popcount(at_least(hand, 2 * BOMB_SIZE))
    return bool(bombs <= root.bombs_left[root.turn])


@spliced
def _bombs_collected(
    catalog: Record, prover: Record, root: Record, rest: int, count: int, broken: int
) -> float:
    """The least that the bombs of `rest` multiply by, if `broken` of them are not played whole."""
    odd = is_beyond_catalog(root, root.hands[root.turn], PASS_MOVE) and not has_two_decks(root)
    if odd or allowance(root, root.turn):
        return 1.0  # they may share cards, or the game may end before them
    product = largest = 1.0
    for index in range(count):
        cards = move_cards(prover.plays[index])
        if holds(rest, cards) and not at_least(cards, 1) & at_least(rest - cards, 1):
            factor = root.factors[factor_place(catalog, prover.plays[index])]
            product, largest = product * factor, max(largest, factor)
    for _ in range(broken):
        product /= largest
    return max(math.floor(product), 1.0)


@kernel
def prove_plainly(catalog: Record, prover: Record, root: Record, moves: Array, sure: Array) -> None:
    """Find the moves that go out now, or start a run in which only the last play can be beaten.

    Sets `sure` to the multiple of the stake that each collects.
    """
    count = list_leads(catalog, prover, root)
    for index in range(count):
        prover.costs[index] = _ANSWERABLE * (not _unanswerable(catalog, root, prover.plays[index]))
        if is_bomb(prover.plays[index]) and not _within_quota(root):
            prover.costs[index] = 2 * _ANSWERABLE
    for index in range(len(moves)):
        move = moves[index]
        rest = root.hands[root.turn] - move_cards(move)
        now = root.factors[factor_place(catalog, move)] * spring_factor(root, root.turn)
        if ends_game(root, move):
            sure[index] = now
        elif move != PASS_MOVE and _unanswerable(catalog, root, move):
            cost = cheapest_split(prover, rest, count, _LOST_BOMB, 2 * _ANSWERABLE)
            if cost < 2 * _ANSWERABLE:
                sure[index] = now * _bombs_collected(
                    catalog, prover, root, rest, count, cost % _ANSWERABLE
                )


@inner
def _step(catalog: Record, prover: Record, depth: int, move: int) -> None:
    """Make `line[depth + 1]` by a move, which another seat takes from the pool."""
    game = prover.line[depth + 1]
    copy_record(game, prover.line[depth])
    if game.hands[game.turn] == 0:
        game.hands[game.turn] = move_cards(move)
        game.untracked -= move_cards(move)
    make_move(catalog, game, move)
    prover.cursors[depth + 1] = FIRST_CURSOR


@inner
def _entry(prover: Record, game: Record) -> Record:
    rest = (move_shape(game.last) * 16 + move_rank(game.last)) * 4 + game.last_seat
    rest = ((rest * 4 + game.turn) * 2 + game.spring) * 4 + game.anti_spring
    for seat in range(game.seats):
        rest = (rest * 64 + game.left[seat]) * 8 + min(game.bombs_left[seat], 7)
    multiple, hands = int(min(game.multiple, 2.0**62)), game.hands
    held = hands[0], hands[1], hands[2], hands[3]
    return recall(prover, (*held, game.untracked, game.bottom, rest, multiple))


@spliced
def _wins(catalog: Record, prover: Record, move: int, wanted: float) -> bool:
    """Whether `move` forces a win at `wanted` times the stake. False too if the budget runs out."""
    hero = prover.line[0].turn
    _step(catalog, prover, 0, move)
    depth, won = 1, UNPROVED  # `won` is the answer coming back from the last move tried
    while depth and prover.budget > 0:
        game, cursor = prover.line[depth], prover.cursors[depth]
        aim = 1 if game.turn == hero else 0
        if game.winner != IN_PLAY:
            ours = (game.winner == LANDLORD_WON) == (hero == LANDLORD)
            won = 1 if ours and game.multiple >= wanted else 0
        elif won == aim or cursor == PASS_MOVE:
            _entry(prover, game).won = won
        elif cursor == FIRST_CURSOR and _entry(prover, game).won != UNPROVED:
            won = _entry(prover, game).won
        else:
            cursor = answer_below(catalog, game, game.turn, game.last, cursor)
            prover.cursors[depth] = cursor
            won = 1 - aim
            if cursor != PASS_MOVE or game.last != PASS_MOVE:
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
    sure: Array,
    targets: Array,
    budget: int,
    deadline: Array,
) -> int:
    """Raise `sure` to the highest of `targets` that each move is proved to win with.

    Each move may use half of what is left of `budget`, so give the likeliest moves first. Every
    play left in the game must be in the catalog. Returns the nodes used.
    """
    copy_record(prover.line[0], root)
    left, reached = budget, 0.0
    for wanted in targets:
        prover.stamp += 1
        for index in range(len(moves)):
            if reached <= sure[index] < wanted and not is_past(deadline):
                allowed = prover.budget = min(left // 2, _MOST_NODES_A_MOVE)
                if _wins(catalog, prover, moves[index], wanted):
                    sure[index] = wanted
                left -= allowed - prover.budget
        reached = wanted
    return budget - left
