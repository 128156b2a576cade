"""Players below full skill. Each turn is the policy's, or else a slip in the player's own style.

A robot slips as a beginner. The other styles are there so that the network, the beliefs and the
rollouts expect more than one kind of mistake. At skill 0 every move is a random one.
"""

import math

import numpy as np

from doudizhu_engine.game.cards import Rank
from doudizhu_engine.game.shape import BOMB_SIZE
from doudizhu_engine.kernels.bits import at_least, holds, size_of
from doudizhu_engine.kernels.jit import Array, Record, inner, spliced, subroutine
from doudizhu_engine.kernels.machine import popcount
from doudizhu_engine.kernels.moves import PASS_MOVE, is_bomb, move_cards, move_rank, move_shape
from doudizhu_engine.kernels.state import ends_game, enemies

# By skill, the share of turns that are slips. From skill 1 up they are spaced for even steps in the
# share of games won. Skills 9 and 10 differ only in the search.
SLIPS = np.array([1.0, 1.0, 0.69, 0.55, 0.44, 0.33, 0.24, 0.15, 0.07, 0.0, 0.0])
RANDOM_SKILL = 0
# The share of each skill among players of whom nothing is told.
UNKNOWN_SKILLS = np.array([0.003, 0.01, 0.012, 0.015, 0.02, 0.02, 0.03, 0.05, 0.12, 0.36, 0.36])

# A beginner plays the lowest cards that fit, leads groups before chains, and tops a teammate as it
# would an enemy. A shedder plays as many cards as it can. A hoarder keeps its 2s, jokers and bombs
# until someone is nearly out, and a waster answers with its highest cards. Each of them goes out
# when it can, and neither breaks a bomb nor spends one on a teammate. A loose player draws from the
# policy at a high temperature.
BEGINNER, SHEDDER, HOARDER, WASTER, LOOSE = range(5)
STYLE_SHARES = np.array([0.4, 0.15, 0.15, 0.1, 0.2])
LOOSE_TEMPERATURE = 12.0
_NEARLY_OUT = 4  # cards
_TRUMPS_SHIFT = 4 * Rank.TWO
_GOES_OUT, _WILLING, _PASS, _UNWILLING = range(4)


def slips_at(skill: float) -> float:
    """`SLIPS`, for a skill that may lie between two whole ones."""
    return float(np.interp(skill, range(len(SLIPS)), SLIPS))


@spliced
def _is_endgame(game: Record) -> bool:
    nearly_out = False
    for seat in range(game.seats):
        nearly_out |= game.left[seat] <= _NEARLY_OUT + game.handicap
    return nearly_out


@spliced
def _willingness(game: Record, move: int, style: int) -> int:
    if move == PASS_MOVE:
        return _PASS
    if ends_game(game, move):
        return _GOES_OUT
    hand, cards = game.hands[game.turn], move_cards(move)
    bombs = 15 * at_least(hand, BOMB_SIZE) | (game.rocket if holds(hand, game.rocket) else 0)
    friendly = game.last != PASS_MOVE and not enemies(game.turn, game.last_seat)
    unwilling = friendly if is_bomb(move) else cards & bombs != 0
    if style == HOARDER and not _is_endgame(game):
        unwilling |= is_bomb(move) or cards >> _TRUMPS_SHIFT != 0
    return _UNWILLING if unwilling or (friendly and style == WASTER) else _WILLING


@spliced
def _reluctance(catalog: Record, game: Record, move: int, style: int) -> int:
    """The player makes the move for which this is least. Each byte breaks the ties of the last."""
    cards, shape, rank = move_cards(move), move_shape(move), move_rank(move)
    willingness = _willingness(game, move, style)
    if willingness != _WILLING:
        return willingness << 48 | shape << 8 | rank
    split = popcount(at_least(cards, 1) & at_least(game.hands[game.turn] - cards, 1))
    bulk = -size_of(cards) if style == SHEDDER else int(catalog.body_length[shape] > 1)
    height = -rank if style == WASTER and game.last != PASS_MOVE else rank
    key = willingness
    for part in (2 * is_bomb(move) + (cards & game.wild != 0), bulk, split, height, -shape):
        key = (key << 8) + part
    return key << 8


@subroutine
def habitual_move(catalog: Record, game: Record, moves: Array, count: int, style: int) -> int:
    """The place in `moves[:count]` of the choice of a player of any style but the loose one."""
    best, least = 0, (1 << 62, 0)
    for index in range(count):
        key = _reluctance(catalog, game, moves[index], style), move_cards(moves[index])
        if key < least:
            best, least = index, key
    return best


@inner
def soften(preferences: Array, count: int, temperature: float, chances: Array) -> None:
    """Fill `chances` with the policy at a temperature, from its logits."""
    top, total = -math.inf, 0.0
    for index in range(count):
        top = max(top, preferences[index])
    for index in range(count):
        chances[index] = math.exp((preferences[index] - top) / temperature)
        total += chances[index]
    for index in range(count):
        chances[index] /= total
