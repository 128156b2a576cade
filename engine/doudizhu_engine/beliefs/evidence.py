"""How well each world explains the plays and passes so far."""

import math

from doudizhu_engine.kernels.deadline import is_past
from doudizhu_engine.kernels.jit import Array, Record, inner, kernel
from doudizhu_engine.kernels.state import SEATS, add_choices, ends_game, make_move, set_hands
from doudizhu_engine.kernels.vectors import copy_record
from doudizhu_engine.model.network import weigh_moves
from doudizhu_engine.model.shortlist import shortlist
from doudizhu_engine.model.workspace import uniform

TURNS_READ = 30  # the latest ones; this bounds the cost of a long history
# Real players are not the policy. Even one who searches is best foretold by the policy at this
# temperature. Each seat is also taken to be either steady or erratic, with these shares of random
# moves, and its own record decides which.
TEMPERATURE = 1.8
STEADY_SLIPS, ERRATIC_SLIPS = 0.06, 0.5
ERRATIC_PLAYERS = 0.15
_MOST_TYPICAL = 4  # times the mean weight, so that one heavy world does not cull all the rest


@inner
def _chance_of(catalog: Record, net: Record, work: Record, move: int, count: int) -> float:
    """How likely the policy is to choose `move` in `work.game`."""
    game, place = work.game, -1
    for index in range(count):
        if ends_game(game, work.moves[index]):
            return 0.0  # it could have gone out, and the game is not over
    count = shortlist(work, game, count)
    for index in range(count):
        place = index if work.moves[index] == move else place
    if place < 0 or count == 1:
        return 1.0 * (place == 0)
    top, total = work.preferences[weigh_moves(catalog, net, work, game, count)], 0.0
    for index in range(count):
        total += math.exp((work.preferences[index] - top) / TEMPERATURE)
    return math.exp((work.preferences[place] - top) / TEMPERATURE) / total


@inner
def _cull(work: Record, weights: Array, share: float) -> None:
    """Drop light worlds at random, and raise the others among them, so that no mean changes."""
    total = squares = 0.0
    for weight in weights:
        total, squares = total + weight, squares + weight * weight
    floor = share * min(squares / total, _MOST_TYPICAL * total / len(weights))
    for world in range(len(weights)):
        if 0 < weights[world] < floor:
            weights[world] = floor if uniform(work) * floor < weights[world] else 0


@inner
def _read_turn(catalog: Record, net: Record, work: Record, move: int, erratic: Array) -> float:
    """The likelihood of `move` in `work.game`. Updates the chance that its seat is `erratic`."""
    count, seat = add_choices(catalog, work.game, work.moves), work.game.turn
    if count == 1:
        return 1.0
    chance = _chance_of(catalog, net, work, move, count)
    if_steady = (1 - erratic[seat]) * ((1 - STEADY_SLIPS) * chance + STEADY_SLIPS / count)
    if_erratic = erratic[seat] * ((1 - ERRATIC_SLIPS) * chance + ERRATIC_SLIPS / count)
    erratic[seat] = if_erratic / (if_steady + if_erratic)
    return float(if_steady + if_erratic)


@kernel
def weigh_plays(
    catalog: Record,
    net: Record,
    work: Record,
    start: Record,
    history: Array,
    dealt: Array,
    weights: Array,
    erratic: Array,
    power: float,
    culling: float,
    deadline: Array,
) -> bool:
    """Multiply `weights` by a `power` of the likelihood of the hidden turns, for hands as `dealt`.

    `erratic[world, seat]` starts as ERRATIC_PLAYERS. Before each turn, the worlds that weigh under
    `culling` times a typical one are culled. The latest turn is read first, which culls soonest.
    Returns whether all was done by the deadline.
    """
    game, known = work.game, start.shown | 1 << len(history) % start.seats
    for turn in range(len(history) - 1, max(len(history) - TURNS_READ, 0) - 1, -1):
        copy_record(game, start)
        for earlier in range(turn):
            make_move(catalog, game, history[earlier])
        if not known >> game.turn & 1:
            _cull(work, weights, culling)
            for world in range(len(dealt)):
                if weights[world] > 0:
                    if is_past(deadline):
                        return False
                    set_hands(game, dealt[world])
                    for seat in range(SEATS):
                        game.hands[seat] -= game.played[seat]
                        game.untracked += game.played[seat]
                    likelihood = _read_turn(catalog, net, work, history[turn], erratic[world])
                    weights[world] *= likelihood**power
    return True
