"""Proofs that the seat on turn wins however the cards lie and whatever the others do.

A seat may always pass, so a pass rules out no layout. A strategy therefore wins in every layout
exactly when it wins against two seats that may play anything from the one pool of unseen cards, up
to their counts. That game has nothing hidden, and is searched here.
"""

from doudizhu_engine.kernels.bits import holds
from doudizhu_engine.kernels.jit import Array, Record, inner, kernel
from doudizhu_engine.kernels.machine import now_ns, popcount
from doudizhu_engine.kernels.moves import (
    PASS_MOVE,
    add_moves,
    is_bomb,
    move_cards,
    move_rank,
    move_shape,
)
from doudizhu_engine.kernels.state import (
    IN_PLAY,
    LANDLORD,
    LANDLORD_WON,
    after,
    before,
    bomb_ranks,
    make_move,
)
from doudizhu_engine.kernels.vectors import copy_record
from doudizhu_engine.search.answers import FIRST_CURSOR, answer_below
from doudizhu_engine.search.prover import UNPROVED, cheapest_split, recall

_MOST_NODES_A_MOVE = 40_000  # a few milliseconds, since the clock is read only between moves
_ANSWERABLE = 16  # what such a play costs in a split: more than all the bombs that a hand can lose


@inner
def _unanswerable(catalog: Record, root: Record, move: int) -> bool:
    for seat in (after(root.turn), before(root.turn)):
        if answer_below(catalog, root, seat, move, FIRST_CURSOR) != PASS_MOVE:
            return False
    return True


@kernel
def prove_plainly(
    catalog: Record, prover: Record, root: Record, moves: Array, doublings: Array
) -> None:
    """Find the moves that go out now, or start a run in which only the last play can be beaten.

    Sets `doublings` to what each is sure to collect.
    """
    hand = root.hands[root.turn]
    count = add_moves(catalog, hand, PASS_MOVE, root.forbidden, prover.plays, 0)
    for index in range(count):
        prover.costs[index] = (
            0 if _unanswerable(catalog, root, prover.plays[index]) else _ANSWERABLE
        )
    spring = root.spring if root.turn == LANDLORD else min(root.anti_spring, 1)
    for index in range(len(moves)):
        move = moves[index]
        rest = hand - move_cards(move)
        if move != PASS_MOVE and (rest == 0 or _unanswerable(catalog, root, move)):
            cost = cheapest_split(prover, rest, count, 1, 2 * _ANSWERABLE)
            if cost < 2 * _ANSWERABLE:
                bombs = -(cost % _ANSWERABLE)
                for play in prover.plays[:count]:
                    bombs += is_bomb(play) and holds(rest, move_cards(play))
                doublings[index] = bombs + is_bomb(move) + spring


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
def _entry(catalog: Record, prover: Record, game: Record, hero: int) -> Record:
    rest = (move_shape(game.last) * 16 + move_rank(game.last)) * 4 + game.last_seat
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
        if game.winner != IN_PLAY:
            ours = (game.winner == LANDLORD_WON) == (hero == LANDLORD)
            won = 1 if ours and game.doublings >= wanted else 0
        elif won == aim or cursor == PASS_MOVE:
            _entry(catalog, prover, game, hero).won = won
        elif cursor == FIRST_CURSOR and _entry(catalog, prover, game, hero).won != UNPROVED:
            won = _entry(catalog, prover, game, hero).won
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
