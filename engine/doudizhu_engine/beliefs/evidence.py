"""How well each world, and each kind of player, explains the plays and passes so far."""

import numpy as np

from doudizhu_engine.beliefs.skills import KINDS
from doudizhu_engine.beliefs.view import View
from doudizhu_engine.game.plays import Play
from doudizhu_engine.kernels.deadline import NO_DEADLINE, is_past
from doudizhu_engine.kernels.jit import Array, Record, inner, kernel, spliced
from doudizhu_engine.kernels.moves import encode
from doudizhu_engine.kernels.state import add_choices, ends_game, make_move, set_hands
from doudizhu_engine.kernels.vectors import copy_record
from doudizhu_engine.model.feature_layout import SKILLS, STYLES
from doudizhu_engine.model.network import weigh_moves
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.model.shortlist import shortlist
from doudizhu_engine.model.styles import (
    LOOSE,
    LOOSE_TEMPERATURE,
    RANDOM_SKILL,
    SLIPS,
    STYLE_SHARES,
    habitual_move,
    soften,
)
from doudizhu_engine.model.workspace import uniform

# Real players are none of the kinds. Even one who searches is best foretold by the policy at this
# temperature. A style accounts for only so many of a player's slips, and any move may be a fluke.
TEMPERATURE = 1.8
HABIT, FLUKES = 0.8, 0.04
_MOST_TYPICAL = 4  # times the mean weight, so that one heavy world does not cull all the rest


@spliced
def _policy_chances(
    catalog: Record, net: Record, work: Record, move: int, count: int
) -> tuple[float, float]:
    """How likely the policy is to choose `move` in `work.game`, and a loose player to."""
    game, place = work.game, -1
    for index in range(count):
        if ends_game(game, work.moves[index]):
            return 1.0 * ends_game(game, move), 1.0 * ends_game(game, move)
    count = shortlist(work, game, count)
    for index in range(count):
        place = index if work.moves[index] == move else place
    if place < 0 or count == 1:
        return 1.0 * (place == 0), 1.0 * (place == 0)
    weigh_moves(catalog, net, work, game, count)
    soften(work.preferences, count, TEMPERATURE, work.chances)
    careful = work.chances[place]
    soften(work.preferences, count, LOOSE_TEMPERATURE, work.chances)
    return careful, work.chances[place]


@spliced
def _read_turn(catalog: Record, net: Record, work: Record, move: int, kinds: Array) -> float:
    """The likelihood of `move` in `work.game`. Updates the chances of its seat's `kinds`."""
    game, habits = work.game, 0
    count = add_choices(catalog, game, work.moves)
    if count == 1:
        return 1.0
    for style in range(LOOSE):
        habits |= (
            work.moves[habitual_move(catalog, game, work.moves, count, style)] == move
        ) << style
    careful, loose = _policy_chances(catalog, net, work, move, count)
    total = 0.0
    for style in range(STYLES):
        slipped = loose if style == LOOSE else HABIT * (habits >> style & 1) + (1 - HABIT) * loose
        for skill in range(SKILLS):
            meant = careful + SLIPS[skill] * (slipped - careful)
            flukes = 1.0 if skill == RANDOM_SKILL else FLUKES
            kinds[skill * STYLES + style] *= meant + flukes * (1 / count - meant)
            total += kinds[skill * STYLES + style]
    for kind in range(KINDS):
        kinds[kind] /= total
    return total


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


@kernel
def _weigh_turns(
    catalog: Record,
    net: Record,
    work: Record,
    start: Record,
    history: Array,
    turns: int,
    skipped: int,
    dealt: Array,
    weights: Array,
    kinds: Array,
    power: float,
    culling: float,
    deadline: Array,
) -> bool:
    """Reads so many `turns`, the latest first, of the seats that have no bit in `skipped`."""
    game = work.game
    for turn in range(len(history) - 1, max(len(history) - turns, 0) - 1, -1):
        copy_record(game, start)
        for earlier in range(turn):
            make_move(catalog, game, history[earlier])
        if not skipped >> game.turn & 1:
            _cull(work, weights, culling)
            for world in range(len(dealt)):
                if weights[world] > 0:
                    if is_past(deadline):
                        return False
                    set_hands(game, dealt[world])
                    for seat in range(game.seats):
                        game.hands[seat] -= game.played[seat]
                        game.untracked += game.played[seat]
                    own = kinds[world, game.turn]
                    weights[world] *= _read_turn(catalog, net, work, history[turn], own) ** power
    return True


def weigh_plays(
    scratch: Scratch,
    view: View,
    dealt: Array,
    weights: Array,
    turns: int,
    power: float,
    culling: float,
) -> tuple[Array, Array]:
    """`weights` times a `power` of the likelihood of the latest `turns`, for hands as `dealt`.

    Also gives `[world, seat, kind]` chances. Before each turn, the worlds that weigh under
    `culling` times a typical one are culled. If time runs out, every weight is 0.
    """
    weighed, kinds = weights.copy(), np.tile(view.kinds, (len(dealt), 1, 1))
    done = _weigh_turns(
        scratch.catalog,
        scratch.net,
        scratch.work,
        view.start,
        view.history,
        turns,
        1 << view.seat,
        dealt,
        weighed,
        kinds,
        power,
        culling,
        scratch.deadline,
    )
    return weighed * done, kinds


def skill_likelihoods(scratch: Scratch, view: View, play: Play) -> Array:
    """By whole skill, in proportion, the chance that the seat on turn would make `play`."""
    kinds = np.tile(STYLE_SHARES / SKILLS, (1, len(view.seats), SKILLS)).astype(np.float32)
    # The policy reads only its own hand and the pool, so the other hands may stay empty.
    held, weight = view.game["hands"] + view.game["played"], np.ones(1)
    turn = np.array([encode(play)])
    memory = scratch.catalog, scratch.net, scratch.work
    _weigh_turns(*memory, view.game, turn, 1, 0, held[None], weight, kinds, 1.0, 0.0, NO_DEADLINE)
    return kinds[0, view.seat].reshape(SKILLS, STYLES).sum(axis=1) * weight * SKILLS
