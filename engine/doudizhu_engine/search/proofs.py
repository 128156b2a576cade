"""What can be proved of each move."""

import math

import numpy as np

from doudizhu_engine.beliefs.view import View
from doudizhu_engine.beliefs.worlds import all_worlds
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.catalog import ROCKET_SHAPE
from doudizhu_engine.game.plays import bombs_in
from doudizhu_engine.kernels.moves import compiled_catalog, move_cards, move_shape
from doudizhu_engine.kernels.state import ANTI_SPRING, LANDLORD, SPRING
from doudizhu_engine.kernels.wilds import may_bomb
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.search.limits import Effort
from doudizhu_engine.search.prover import provers
from doudizhu_engine.search.sure_losses import prove_losses
from doudizhu_engine.search.sure_wins import prove_fully, prove_plainly

PLAIN_PROOF_NODES = 4000
LOSS_PROOF_WORLDS, LOSS_PROOF_SHARE = 400, 20  # the solver's nodes cost about 20 of the prover's


def find_wins(scratch: Scratch, found: Assessment, nodes: int) -> None:
    view = found.view
    catalog, game = scratch.catalog, view.certain_game
    with provers.lease() as prover:
        prover["budget"] = PLAIN_PROOF_NODES
        prove_plainly(catalog, prover, game, found.moves, found.sure)
        if nodes and not view.position.counts_guessed and not _wilds_matter(view):
            targets = np.array(sorted(_multiples(view, view.known[view.seat])), float)
            memory = catalog, prover, game, found.moves, found.sure
            found.nodes += prove_fully(*memory, targets, nodes, scratch.deadline)


def _wilds_matter(view: View) -> bool:
    """Whether a wild card may still be played, or lies on the table as a bomb."""
    cards = view.pool + sum(view.known)
    return bool(cards & view.game["wild"] or move_shape(view.game["last"]) > ROCKET_SHAPE)


def _multiples(view: View, hand: int) -> set[int]:
    """Each multiple of the stake that a hand with no wild cards could make by itself."""
    game, rules, multiples = view.game, view.position.rules, {1}
    factors = [bomb.factor(rules) for bomb in bombs_in(Cards(hand), rules)]
    if game["spring" if view.seat == LANDLORD else "anti_spring"]:
        factors.append(int(game["factors"][SPRING if view.seat == LANDLORD else ANTI_SPRING]))
    for factor in factors:
        multiples |= {multiple * factor for multiple in multiples}
    return multiples


def _most_multiple(view: View, hand: int) -> float:
    wild = int(view.game["wild"])
    if hand & wild and may_bomb(hand, wild):
        return math.inf
    return max(_multiples(view, hand))


def nothing_to_gain(found: Assessment) -> bool:
    """Whether a proved win makes further search pointless."""
    view, best = found.view, found.sure.max()
    if not best or not view.for_score:
        return bool(best)
    return bool(best >= min(_most_multiple(view, view.known[view.seat]), view.ceiling))


def weigh_against_sure_wins(found: Assessment) -> None:
    """A proved win counts no bomb that another seat may add, so then no move's estimate does."""
    view = found.view
    for index in np.flatnonzero(found.sure == 0) if found.sure.any() else ():
        move = int(found.moves[index])
        factor = view.game["factors"][compiled_catalog()["factor"][move_shape(move)]]
        most = factor * _most_multiple(view, view.known[view.seat] - move_cards(move))
        found.prospects[index, 1] = min(found.prospects[index, 1], found.prospects[index, 0] * most)


def find_losses(scratch: Scratch, found: Assessment, effort: Effort) -> None:
    """Mark the moves that lose in every world.

    A move that the work did not reach would then outrank those that it did, so if no move is known
    to have a hope, the proofs count only when they cover every move.
    """
    view = found.view
    unproved = [index for index in found.figures().ranking if not found.sure[index]]
    if view.position.counts_guessed or not unproved:
        return
    if every := all_worlds(view, LOSS_PROOF_WORLDS):
        moves, budget = found.moves[unproved].tolist(), effort.proof_nodes // LOSS_PROOF_SHARE
        losses, nodes = prove_losses(scratch, view, every[0], moves, budget)
        found.nodes += nodes
        if len(losses) == len(moves) or not all(losses) or found.sure.any():
            found.lost[unproved[: len(losses)]] = losses
