"""The whole search for one turn: the policy's first look, proofs, then rollouts."""

import numpy as np

from doudizhu_engine.beliefs.posterior import Beliefs
from doudizhu_engine.beliefs.view import View
from doudizhu_engine.beliefs.worlds import all_worlds
from doudizhu_engine.game.cards import ROCKET
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.moves import MAX_MOVES, is_bomb, move_cards
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.search.calibration import calibrate
from doudizhu_engine.search.limits import Effort, decided_at, played_out
from doudizhu_engine.search.proofs import apply_proofs, find_losses, find_wins, nothing_to_gain
from doudizhu_engine.search.prover import UNPROVED
from doudizhu_engine.search.race import FOR_SCORE, FOR_WIN, Race, roll_out_for_seat
from doudizhu_engine.search.rollouts import read_moves

UNSEARCHED_PENALTY = 1e6  # ranks a move below all that were searched or proved
WASTE_PENALTY = 100  # in logits, for spending the rocket as kickers
FIRST_LOOK_WORLDS = 6  # the policy's own estimate counts for this many worlds


def assess(
    scratch: Scratch, view: View, effort: Effort, shown: int, also: int | None = None
) -> Assessment:
    """Rank the moves. A loss is proved only for the first `shown`. `also` is never dropped."""
    found, preferences, tilts = _first_look(scratch, view)
    worth = FOR_SCORE if view.game["for_score"] else FOR_WIN
    certain = not view.position.counts_guessed
    find_wins(scratch, view, found, effort.proof_nodes, certain)
    if effort.rounds:
        if played_out(view):  # rollouts are then cheap and exact, so let them overrule the policy
            effort = effort._replace(reach=WASTE_PENALTY / 2)
        beliefs = Beliefs(scratch, view, tilts)
        settled = nothing_to_gain(view, found)
        chosen = _contenders(found, preferences, effort, also)
        chance = float(found.prospects[0, 0])
        tension = 2 * (chance * (1 - chance)) ** 0.5
        race = Race(found.moves[chosen], preferences[chosen], worth, tension, also)
        rounds = effort.rounds[:1] if settled else effort.rounds
        _run(scratch, view, beliefs, race, rounds, decided_at(view, chance))
        if race.worlds:
            _adopt(found, race, chosen, worth)
        if certain:
            find_losses(scratch, view, found, effort, shown)
        found.stopped_by = "time" if scratch.expired() else "proof" if settled else "work"
    apply_proofs(view, found, preferences, worth)
    if found.worlds:
        calibrate(found.prospects)
    found.nodes += int(scratch.work["nodes"])
    return found


def _first_look(scratch: Scratch, view: View) -> tuple[Assessment, Array, Array]:
    work, prospects = scratch.work, np.empty((MAX_MOVES, 3))
    count = read_moves(scratch.catalog, scratch.net, work, view.game, view.all_tracked, prospects)
    moves = work["moves"][:count]
    wasteful = (moves & ROCKET.packed == ROCKET.packed) & ~is_bomb(moves)
    preferences = work["preferences"][:count] - WASTE_PENALTY * wasteful
    order = np.argsort(-preferences, kind="stable")
    preferences, prospects = preferences[order] - preferences[order[0]], prospects[order]
    wins = prospects[:, 0]
    prospects[:, 1] = np.minimum(prospects[:, 1], wins * view.ceiling)
    prospects[:, 2] = np.minimum(prospects[:, 2], (1 - wins) * view.ceiling)
    found = Assessment(
        moves=moves[order],
        prospects=prospects,
        errors=np.full(count, np.inf),
        standings=preferences - UNSEARCHED_PENALTY,
        doublings=np.full(count, UNPROVED),
        lost=np.zeros(count, bool),
    )
    return found, preferences, work["belief"].copy()


def _contenders(found: Assessment, preferences: Array, effort: Effort, also: int | None) -> Array:
    """The policy's favourites, always with one that is no bomb.

    At most half of the places go to one body's choices of kickers.
    """
    chosen: list[int] = []
    bodies: list[int] = []
    for index, move in enumerate(found.moves.tolist()):
        body = move - move_cards(move)
        liked = preferences[index] > -effort.reach and len(chosen) < effort.contenders
        liked = liked and bodies.count(body) < effort.contenders // 2
        if liked or move == also or all(map(is_bomb, bodies)):
            chosen.append(index)
            bodies.append(body)
    return np.array(chosen)


def _run(
    scratch: Scratch,
    view: View,
    beliefs: Beliefs,
    race: Race,
    rounds: tuple[int, ...],
    decided: float,
) -> None:
    scratch.work["choices"] = 0  # those remembered belong to another position
    every = all_worlds(view, sum(rounds[:3]))
    for worlds, weights in [beliefs.weigh(*every)] if every else map(beliefs.draw, rounds):
        moves = race.moves[race.running]
        race.add(roll_out_for_seat(scratch, view, worlds, moves, decided), weights)
        if scratch.expired():
            return
        race.exhaustive = every is not None
        race.drop_losers()
        if race.running.sum() == 1:
            return


def _adopt(found: Assessment, race: Race, chosen: Array, worth: Array) -> None:
    """Take over the race's estimates, and shift those of the other moves to match."""
    leader = race.leader()
    prospects, found.errors[chosen] = race.compare(leader)
    standings = prospects @ worth + race.priors()
    found.standings[chosen] = np.minimum(standings, standings[leader]) - 1e-9 * ~race.running
    shift = prospects[leader] - found.prospects[chosen[leader]]
    doubted = shift * FIRST_LOOK_WORLDS / (FIRST_LOOK_WORLDS + race.effective_worlds)
    found.prospects += shift
    found.prospects[chosen] = prospects
    found.prospects = np.clip(found.prospects - doubted, 0, (1, np.inf, np.inf))
    found.worlds = race.worlds
