"""The whole search for one turn: the policy's first look, proofs, then rollouts."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from doudizhu_engine.beliefs.posterior import Beliefs
from doudizhu_engine.beliefs.view import View, points_won
from doudizhu_engine.beliefs.worlds import all_worlds
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.catalog import BOMB_SHAPE, ROCKET_KICKERS, Body, catalog
from doudizhu_engine.game.plays import bombs_in
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.moves import MAX_MOVES
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.race import FOR_SCORE, FOR_WIN, Race, roll_out_for_seat
from doudizhu_engine.search.rollouts import TO_THE_END, read_moves
from doudizhu_engine.search.sure_losses import prove_losses
from doudizhu_engine.search.sure_wins import UNPROVED, prove_fully, prove_plainly


class Effort(NamedTuple):
    """A fixed amount of work."""

    rounds: tuple[int, ...] = ()  # worlds in each; trailing moves drop out between them
    contenders: int = 1  # the most moves that race
    reach: float = 0.0  # how many logits below the policy's favourite a contender may be
    proof_nodes: int = 0


NO_SEARCH = Effort()
EFFORTS = {
    "normal": Effort((28, 36, 56, 80), 6, 14.0, 30_000),
    "deep": Effort((192, 256, 448, 704, 960), 10, 18.0, 600_000),
}
# A rollout stops once a side's chance is this low, or this share of the underdog's at the start.
DECIDED, DECIDED_SHARE = 0.04, 0.15
PLAYED_OUT_AT = 16  # with so few cards left in all, rollouts run to the end and need no estimates
PLAIN_PROOF_NODES = 4000
LOSS_PROOF_WORLDS, LOSS_PROOF_SHARE = 400, 20  # the solver's nodes cost about 20 of the prover's
UNSEARCHED_PENALTY = 1e6  # ranks a move below all that were searched or proved
WASTE_PENALTY = 100  # in logits, for spending the rocket as kickers
TIE_BREAK = 1e-6
SWINDLE_SHARE = 0.1  # of a proved loss's chances against fallible play, kept to break ties
FIRST_LOOK_WORLDS = 6  # the policy's own estimate counts for this many worlds
SURE_WIN_BONUS = 0.05  # what a gamble must gain, in worth, to be preferred to a proved win
# Rollouts flatter the seat that asks: it picks the luckiest estimate, and real opponents search
# too. Its chance raised to this power fits the outcomes of self-play.
MODESTY = 1.22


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
        order: list[int] = np.argsort(-self.standings, kind="stable").tolist()
        return order


def assess(
    scratch: Scratch, view: View, effort: Effort, shown: int, also: int | None = None
) -> Assessment:
    """Rank the moves. A loss is proved only for the first `shown`. `also` is never dropped."""
    found, preferences, tilts = _first_look(scratch, view)
    worth = FOR_SCORE if view.game["for_score"] else FOR_WIN
    certain = not view.position.counts_guessed
    _prove_wins(scratch, view, found, effort.proof_nodes, certain)
    if effort.rounds:
        if _played_out(view):  # rollouts are then cheap and exact, so let them overrule the policy
            effort = effort._replace(reach=WASTE_PENALTY / 2)
        beliefs = Beliefs(scratch, view, tilts)
        settled = _nothing_to_gain(view, found)
        chosen = _contenders(found, preferences, effort, also)
        chance = float(found.prospects[0, 0])
        tension = 2 * (chance * (1 - chance)) ** 0.5
        race = Race(found.moves[chosen], preferences[chosen], worth, tension, also)
        rounds = effort.rounds[:1] if settled else effort.rounds
        _run(scratch, view, beliefs, race, rounds, _decided(view, chance))
        if race.worlds:
            _adopt(found, race, chosen, worth)
        if certain:
            _prove_losses(scratch, view, found, effort, shown)
        found.stopped_by = "time" if scratch.expired() else "proof" if settled else "work"
    _apply_proofs(view, found, preferences, worth)
    if found.worlds:
        _calibrate(found.prospects)
    found.nodes += int(scratch.work["nodes"])
    return found


def _first_look(scratch: Scratch, view: View) -> tuple[Assessment, Array, Array]:
    work, prospects = scratch.work, np.empty((MAX_MOVES, 3))
    count = read_moves(scratch.catalog, scratch.net, work, view.game, view.all_tracked, prospects)
    moves = work["moves"][:count]
    wasteful = scratch.catalog["needs"][moves] & ROCKET_KICKERS > 0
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


def _prove_wins(scratch: Scratch, view: View, found: Assessment, nodes: int, certain: bool) -> None:
    catalog, prover, game = scratch.catalog, scratch.prover, view.certain_game
    prover["budget"] = PLAIN_PROOF_NODES
    prove_plainly(catalog, prover, game, found.moves, found.doublings)
    if certain and nodes:
        found.nodes += prove_fully(
            catalog, prover, game, found.moves, found.doublings, nodes, scratch.deadline
        )


def _nothing_to_gain(view: View, found: Assessment) -> bool:
    """Whether a proved win makes further search pointless."""
    best = found.doublings.max()
    if best == UNPROVED:
        return False
    bombs = bombs_in(Cards(view.known[view.seat]), view.position.rules)
    return bool(not view.game["for_score"] or best >= len(bombs))


def _contenders(found: Assessment, preferences: Array, effort: Effort, also: int | None) -> Array:
    """The policy's favourites, always with one that is no bomb.

    At most half of the places go to one body's choices of kickers.
    """
    chosen: list[int] = []
    bodies: list[Body] = []
    for index, move in enumerate(found.moves.tolist()):
        body = catalog().body[move]
        liked = preferences[index] > -effort.reach and len(chosen) < effort.contenders
        liked = liked and bodies.count(body) < effort.contenders // 2
        if liked or move == also or all(other.shape >= BOMB_SHAPE for other in bodies):
            chosen.append(index)
            bodies.append(body)
    return np.array(chosen)


def _played_out(view: View) -> bool:
    return sum(view.position.cards_left) <= PLAYED_OUT_AT


def _decided(view: View, chance: float) -> float:
    if _played_out(view):
        return TO_THE_END
    return min(DECIDED, DECIDED_SHARE * min(chance, 1 - chance))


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


def _prove_losses(
    scratch: Scratch, view: View, found: Assessment, effort: Effort, shown: int
) -> None:
    unproved = [index for index in found.ranking()[:shown] if found.doublings[index] == UNPROVED]
    moves = found.moves[unproved].tolist()
    if every := moves and all_worlds(view, LOSS_PROOF_WORLDS):
        budget = effort.proof_nodes // LOSS_PROOF_SHARE
        lost, nodes = prove_losses(scratch, view, every[0], moves, budget)
        found.lost = np.isin(found.moves, list(lost))
        found.nodes += nodes


def _apply_proofs(view: View, found: Assessment, preferences: Array, worth: Array) -> None:
    """A proved win is worth what it is sure of. Playing to win, any hope beats a proved loss."""
    for_score = view.game["for_score"]
    for index in np.flatnonzero(found.doublings != UNPROVED):
        gain = points_won(view.position, int(found.doublings[index])) / view.stake
        found.prospects[index], found.errors[index] = (1, gain, 0), 0
        bonus = SURE_WIN_BONUS * gain if for_score else 1
        found.standings[index] = (
            found.prospects[index] @ worth + bonus + TIE_BREAK * preferences[index]
        )
    for index in np.flatnonzero(found.lost):
        hoped, (win, _, loss) = found.prospects[index] @ worth, found.prospects[index]
        found.prospects[index] = 0, 0, min(max(loss / max(1 - win, 1e-9), 1), view.ceiling)
        certain = found.prospects[index] @ worth
        ranked = certain + SWINDLE_SHARE * (hoped - certain) + TIE_BREAK * preferences[index]
        if np.isfinite(found.errors[index]):
            found.standings[index] = ranked - (0 if for_score else 1)


def _calibrate(prospects: Array) -> None:
    """Lower each open chance, keeping the stakes of a win and of a loss. Standings stay."""
    win = prospects[:, 0]
    open_ = (win > 0) & (win < 1)
    before = win[open_]
    after = before**MODESTY
    prospects[open_] *= np.column_stack(
        [after / before, after / before, (1 - after) / (1 - before)]
    )
