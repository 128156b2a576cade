"""The whole search for one turn: the policy's first look, proofs, then rollouts."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from doudizhu_engine.cards import Cards
from doudizhu_engine.catalog import ROCKET_KICKERS
from doudizhu_engine.plays import bombs_in
from doudizhu_engine.search.beliefs import Beliefs
from doudizhu_engine.search.jit import Array
from doudizhu_engine.search.moves import MAX_MOVES
from doudizhu_engine.search.race import FOR_SCORE, FOR_WIN, Race, roll_out_for_seat
from doudizhu_engine.search.rollouts import Horizon, read_moves
from doudizhu_engine.search.scratch import Scratch
from doudizhu_engine.search.sure_losses import prove_losses
from doudizhu_engine.search.sure_wins import UNPROVED, prove_fully, prove_plainly
from doudizhu_engine.search.view import View, points_won
from doudizhu_engine.search.worlds import all_worlds, sample_worlds


class Effort(NamedTuple):
    """A fixed amount of work."""

    rounds: tuple[int, ...] = ()  # worlds in each; trailing moves drop out between them
    contenders: int = 1  # the most moves that race
    reach: float = 0.0  # how many logits below the policy's favourite a contender may be
    depth: int = 0
    proof_nodes: int = 0


NO_SEARCH = Effort()
EFFORTS = {
    "normal": Effort((16, 24, 40, 80, 120), 6, 8.0, 8, 40_000),
    "deep": Effort((96, 160, 320, 640, 1280, 2560), 10, 12.0, 12, 600_000),
}
TRUST = 0.85
PLAYED_OUT_AT = 16  # with so few cards left in all, rollouts run to the end and need no estimates
PLAIN_PROOF_NODES = 4000
LOSS_PROOF_WORLDS, LOSS_PROOF_SHARE = 400, 20  # the solver's nodes cost about 20 of the prover's
HOPELESS = 0.02
FIRST_LOOK_WORLDS = 6  # the policy's own estimate counts for this many worlds
SURE_WIN_BONUS = 0.05  # what a gamble must gain, in worth, to be preferred to a proved win


@dataclass
class Assessment:
    """Every legal move, with what is known of it. Arrays run by move, favourites first."""

    moves: Array
    prospects: Array  # win, gain and loss for the seat on turn, in units of its present stake
    errors: Array  # the standard error of each move's worth against the best; inf if not searched
    standings: Array  # the higher the better
    doublings: Array  # those that a proved win is sure of, else UNPROVED
    lost: Array  # proved to lose
    worlds: int = 0
    nodes: int = 0
    stopped_by: Literal["work", "proof", "time"] = "work"

    def ranking(self) -> list[int]:
        return [int(index) for index in np.argsort(-self.standings, kind="stable")]


def assess(scratch: Scratch, view: View, effort: Effort, also: int | None = None) -> Assessment:
    """Rank the moves. The move `also` is searched to the end whatever its showing."""
    found, preferences, tilts = _first_look(scratch, view)
    worth = FOR_SCORE if view.game["for_score"] else FOR_WIN
    certain = not view.position.counts_guessed
    _prove_wins(scratch, view, found, effort.proof_nodes, certain)
    if effort.rounds:
        beliefs = Beliefs(scratch, view, tilts)
        settled = _nothing_to_gain(view, found)
        chosen = _contenders(scratch, found, preferences, effort, also)
        race = Race(found.moves[chosen], preferences[chosen], worth)
        brief = effort._replace(rounds=effort.rounds[:1])
        _run(scratch, view, beliefs, race, brief if settled else effort, also)
        if race.worlds:
            _adopt(found, race, chosen, worth)
        if certain:
            _prove_losses(scratch, view, found, effort)
        found.stopped_by = "time" if scratch.expired() else "proof" if settled else "work"
    _apply_proofs(view, found, preferences, worth)
    found.nodes += int(scratch.work["nodes"])
    return found


def _first_look(scratch: Scratch, view: View) -> tuple[Assessment, Array, Array]:
    work, prospects = scratch.work, np.empty((MAX_MOVES, 3))
    world = sample_worlds(work, view, 1, None)[0][0]
    count = read_moves(scratch.table, scratch.net, work, view.game, world, prospects)
    moves = work["moves"][:count]
    wasteful = scratch.table["needs"][moves] & ROCKET_KICKERS > 0
    preferences = work["preferences"][:count] - 100 * wasteful
    order = np.argsort(-preferences, kind="stable")
    preferences, prospects = preferences[order] - preferences[order[0]], prospects[order]
    wins = prospects[:, 0]
    prospects[:, 1] = np.minimum(prospects[:, 1], wins * view.ceiling)
    prospects[:, 2] = np.minimum(prospects[:, 2], (1 - wins) * view.ceiling)
    found = Assessment(
        moves=moves[order],
        prospects=prospects,
        errors=np.full(count, np.inf),
        standings=preferences - 1000,
        doublings=np.full(count, UNPROVED),
        lost=np.zeros(count, bool),
    )
    return found, preferences, work["belief"].copy()


def _prove_wins(scratch: Scratch, view: View, found: Assessment, nodes: int, certain: bool) -> None:
    table, prover, game = scratch.table, scratch.prover, view.certain_game
    prover["budget"] = PLAIN_PROOF_NODES
    prove_plainly(table, prover, game, found.moves, found.doublings)
    if certain and nodes:
        found.nodes += prove_fully(
            table, prover, game, found.moves, found.doublings, nodes, scratch.deadline
        )


def _nothing_to_gain(view: View, found: Assessment) -> bool:
    """Whether a proved win makes further search pointless."""
    best = found.doublings.max()
    if best == UNPROVED:
        return False
    bombs = bombs_in(Cards(view.known[view.seat]), view.position.rules)
    return bool(not view.game["for_score"] or best >= len(bombs))


def _contenders(
    scratch: Scratch, found: Assessment, preferences: Array, effort: Effort, also: int | None
) -> Array:
    """The policy's favourites, with at most two kickers for one body so that others get a place."""
    chosen: list[int] = []
    bodies: list[tuple[int, int]] = []
    for index, move in enumerate(found.moves.tolist()):
        body = scratch.table["shape_of"][move], scratch.table["rank"][move]
        liked = preferences[index] > -effort.reach and len(chosen) < effort.contenders
        if move == also or (liked and bodies.count(body) < effort.contenders // 2):
            chosen.append(index)
            bodies.append(body)
        elif also is None and not liked:
            break
    return np.array(chosen)


def _run(
    scratch: Scratch, view: View, beliefs: Beliefs, race: Race, effort: Effort, also: int | None
) -> None:
    horizon = Horizon(effort.depth, TRUST, view.ceiling)
    if sum(view.position.cards_left) <= PLAYED_OUT_AT:
        horizon = Horizon(3 * PLAYED_OUT_AT, 1.0, view.ceiling)
    every = all_worlds(view, sum(effort.rounds[:3]))
    batches = [beliefs.weigh(*every)] if every else map(beliefs.draw, effort.rounds)
    for worlds, weights in batches:
        race.add(
            roll_out_for_seat(scratch, view, worlds, race.moves[race.running], horizon), weights
        )
        if scratch.expired():
            return
        race.exhaustive = every is not None
        race.drop_losers()
        race.running |= race.moves == also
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


def _prove_losses(scratch: Scratch, view: View, found: Assessment, effort: Effort) -> None:
    suspect = (found.prospects[:, 0] < HOPELESS) | np.isinf(found.errors)
    suspect &= found.doublings == UNPROVED
    every = all_worlds(view, LOSS_PROOF_WORLDS) if suspect.any() else None
    if every:
        moves = [int(found.moves[index]) for index in found.ranking() if suspect[index]]
        budget = effort.proof_nodes // LOSS_PROOF_SHARE
        lost, nodes = prove_losses(scratch, view, every[0], moves, budget)
        found.lost = np.isin(found.moves, list(lost))
        found.nodes += nodes


def _apply_proofs(view: View, found: Assessment, preferences: Array, worth: Array) -> None:
    """A proved win is worth what it is sure of. A proved loss ranks below any move with hope."""
    searched = found.standings > -999
    for index in np.flatnonzero(found.doublings != UNPROVED):
        gain = points_won(view.position, int(found.doublings[index])) / view.stake
        found.prospects[index], found.errors[index] = (1, gain, 0), 0
        bonus = SURE_WIN_BONUS * gain if view.game["for_score"] and searched.any() else 100
        found.standings[index] = found.prospects[index] @ worth + bonus + 1e-6 * preferences[index]
    for index in np.flatnonzero(found.lost):
        win, _, loss = found.prospects[index]
        found.prospects[index] = 0, 0, min(max(loss / max(1 - win, 1e-9), 1), view.ceiling)
