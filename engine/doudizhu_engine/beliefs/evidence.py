"""How well each world explains the plays and passes so far."""

import math

from doudizhu_engine.kernels.deadline import is_past
from doudizhu_engine.kernels.jit import Array, Record, inner, kernel
from doudizhu_engine.kernels.state import SEATS, add_choices, ends_game, make_move, set_hands
from doudizhu_engine.kernels.vectors import copy_record
from doudizhu_engine.model.network import weigh_moves
from doudizhu_engine.model.shortlist import shortlist

TURNS_READ = 30  # the latest ones; this bounds the cost of a long history
# Real players are not the policy. Each seat is taken to be either steady or erratic, with these
# shares of random moves, and its own record decides which.
STEADY_SLIPS, ERRATIC_SLIPS = 0.06, 0.5
ERRATIC_PLAYERS = 0.15


@inner
def _chance_of(catalog: Record, net: Record, work: Record, move: int, count: int) -> float:
    """How likely the policy is to choose `move` in `work.game`."""
    game = work.game
    for index in range(count):
        if ends_game(game, work.moves[index]):
            return 0.0  # it could have gone out, and the game is not over
    count = shortlist(work, game, count)
    top = work.preferences[weigh_moves(catalog, net, work, game, count)]
    chosen = total = 0.0
    for index in range(count):
        odds = math.exp(work.preferences[index] - top)
        total += odds
        chosen += odds if work.moves[index] == move else 0.0
    return chosen / total


@kernel
def weigh_plays(
    catalog: Record,
    net: Record,
    work: Record,
    start: Record,
    history: Array,
    dealt: Array,
    evidence: Array,
    deadline: Array,
) -> bool:
    """Fill in the log likelihood of the hidden seats' turns, for hands as `dealt` when play began.

    Returns whether that was done by the deadline.
    """
    game, known = work.game, start.shown | 1 << len(history) % start.seats
    for world in range(len(dealt)):
        if is_past(deadline):
            return False
        copy_record(game, start)
        set_hands(game, dealt[world])
        for seat in range(SEATS):
            work.steady[seat] = 1 - ERRATIC_PLAYERS
            work.erratic[seat] = ERRATIC_PLAYERS
        for turn in range(len(history)):
            seat, move = game.turn, history[turn]
            if not known >> seat & 1 and turn >= len(history) - TURNS_READ:
                count = add_choices(catalog, game, work.moves)
                if count > 1:
                    chance = _chance_of(catalog, net, work, move, count)
                    work.steady[seat] *= (1 - STEADY_SLIPS) * chance + STEADY_SLIPS / count
                    work.erratic[seat] *= (1 - ERRATIC_SLIPS) * chance + ERRATIC_SLIPS / count
            make_move(catalog, game, move)
        evidence[world] = 0
        for seat in range(SEATS):
            evidence[world] += math.log(work.steady[seat] + work.erratic[seat])
    return True
