"""Weaker robots, which now and then play as a beginner would."""

import random

from doudizhu_engine.game.cards import JOKERS
from doudizhu_engine.kernels.bits import at_least, holds
from doudizhu_engine.kernels.moves import (
    ALL_SHAPES,
    PASS_MOVE,
    is_bomb,
    move_cards,
    move_rank,
    move_shape,
)
from doudizhu_engine.kernels.state import bomb_ranks
from doudizhu_engine.search.assessment import Assessment

FULL_SKILL = 10
# By skill from 1, the share of turns that the beginner plays. They are spaced for even steps in
# the share of games won; the policy plays the rest, with no search.
SLIPS = (1.0, 0.69, 0.55, 0.44, 0.33, 0.24, 0.15, 0.07, 0.0)


def with_slips(found: Assessment, ranking: list[int], skill: int, dice: random.Random) -> list[int]:
    """`ranking`, with the beginner's move first if this turn is the beginner's."""
    if skill >= FULL_SKILL or dice.random() >= SLIPS[skill - 1]:
        return ranking
    chosen = _beginners_move(found)
    return [chosen, *(index for index in ranking if index != chosen)]


def _beginners_move(found: Assessment) -> int:
    """The lowest play that fits. It leads groups before chains, and tops a teammate as an enemy.

    It does go out when it can, and neither breaks a bomb nor spends one on a teammate.
    """
    view, at = found.view, found.view.position
    hand, wild = view.known[view.seat], int(view.game["wild"])
    bombs = 7 * bomb_ranks(hand) | (JOKERS if holds(hand, JOKERS) else 0)
    friendly = at.last_seat is not None and at.teammates(at.seat, at.last_seat)

    def reluctance(move: int) -> tuple[int, ...]:
        cards = move_cards(move)
        if cards == hand:
            return (0,)
        if move == PASS_MOVE or (friendly if is_bomb(move) else cards & bombs):
            return 2, move != PASS_MOVE, move
        split = (at_least(cards, 1) & at_least(hand - cards, 1)).bit_count()
        chain = ALL_SHAPES[move_shape(move)].length > 1
        return (
            1,
            is_bomb(move),
            cards & wild != 0,
            chain,
            split,
            move_rank(move),
            -move_shape(move),
            cards,
        )

    moves: list[int] = found.moves.tolist()
    return moves.index(min(moves, key=reluctance))
