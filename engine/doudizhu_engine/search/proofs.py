"""What can be proved of each move, and what a proof makes of its figures."""

import numpy as np

from doudizhu_engine.beliefs.view import View, points_won
from doudizhu_engine.beliefs.worlds import all_worlds
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.plays import bombs_in
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.search.limits import Effort
from doudizhu_engine.search.prover import UNPROVED, provers
from doudizhu_engine.search.sure_losses import prove_losses
from doudizhu_engine.search.sure_wins import prove_fully, prove_plainly

PLAIN_PROOF_NODES = 4000
LOSS_PROOF_WORLDS, LOSS_PROOF_SHARE = 400, 20  # the solver's nodes cost about 20 of the prover's
TIE_BREAK = 1e-6
HOPE_SHARE = 0.1  # of a proved loss's chances against fallible play, kept to break ties
SURE_WIN_BONUS = 0.05  # what a gamble must gain, in worth, to be preferred to a proved win


def find_wins(scratch: Scratch, view: View, found: Assessment, nodes: int, certain: bool) -> None:
    catalog, game = scratch.catalog, view.certain_game
    with provers.lease() as prover:
        prover["budget"] = PLAIN_PROOF_NODES
        prove_plainly(catalog, prover, game, found.moves, found.doublings)
        if certain and nodes:
            found.nodes += prove_fully(
                catalog, prover, game, found.moves, found.doublings, nodes, scratch.deadline
            )


def nothing_to_gain(view: View, found: Assessment) -> bool:
    """Whether a proved win makes further search pointless."""
    best = found.doublings.max()
    if best == UNPROVED:
        return False
    bombs = bombs_in(Cards(view.known[view.seat]), view.position.rules)
    return bool(not view.game["for_score"] or best >= len(bombs))


def find_losses(
    scratch: Scratch, view: View, found: Assessment, effort: Effort, shown: int
) -> None:
    unproved = [index for index in found.ranking()[:shown] if found.doublings[index] == UNPROVED]
    moves = found.moves[unproved].tolist()
    if every := moves and all_worlds(view, LOSS_PROOF_WORLDS):
        budget = effort.proof_nodes // LOSS_PROOF_SHARE
        lost, nodes = prove_losses(scratch, view, every[0], moves, budget)
        found.lost = np.isin(found.moves, list(lost))
        found.nodes += nodes


def apply_proofs(view: View, found: Assessment, preferences: Array, worth: Array) -> None:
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
        ranked = certain + HOPE_SHARE * (hoped - certain) + TIE_BREAK * preferences[index]
        if np.isfinite(found.errors[index]):
            found.standings[index] = ranked - (0 if for_score else 1)
