"""What can be proved of each move."""

import math

import numpy as np

from doudizhu_engine.beliefs.view import View
from doudizhu_engine.game.cards import NO_CARDS, Cards
from doudizhu_engine.game.plays import every_bomb_in
from doudizhu_engine.kernels.catalog import compiled_catalog
from doudizhu_engine.kernels.moves import PASS_MOVE, factor_place, is_bomb, move_cards
from doudizhu_engine.kernels.state import (
    ANTI_SPRING,
    LANDLORD,
    SPRING,
    copy_game,
    is_beyond_catalog,
)
from doudizhu_engine.kernels.wilds import may_bomb
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.assessment import PRONE_TO_SLIP, Assessment
from doudizhu_engine.search.prospects import from_logs, to_logs
from doudizhu_engine.search.prover import provers
from doudizhu_engine.search.sure_wins import prove_fully, prove_plainly

PLAIN_PROOF_NODES = 4000
RUN_LEAD = 0.5  # in log odds, of a run's prior over the favourite's


def find_wins(scratch: Scratch, found: Assessment, nodes: int) -> None:
    view = found.view
    catalog, game = scratch.catalog, view.certain_game
    with provers.lease() as prover:
        prover["budget"] = PLAIN_PROOF_NODES
        prove_plainly(catalog, prover, game, found.moves, found.sure)
        if nodes and not view.position.counts_guessed and not _beyond_catalog(view):
            targets = np.array(sorted(_multiples(view, view.known[view.seat])), float)
            found.nodes += prove_fully(
                catalog, prover, game, found.moves, found.sure, targets, nodes, scratch.deadline
            )


def find_runs(scratch: Scratch, found: Assessment) -> None:
    """Mark the moves that would plainly win were the teammates out of the game.

    Such a move asks only that they keep out of the way, so its prior leads all the others.
    """
    view = found.view
    if not view.teammates or found.sure.any():
        return
    alone = copy_game(view.certain_game)
    alone["left"][view.teammates] = 0
    with provers.lease() as prover:
        prover["budget"] = PLAIN_PROOF_NODES
        prove_plainly(scratch.catalog, prover, alone, found.moves, found.runs)
    if found.runs.any() and not found.runs[0]:
        logs, bombs = to_logs(found.prospects), np.array([*map(is_bomb, found.moves)])
        logs[(found.runs > 0) & ~(bombs | bombs[0])] = logs[0]
        logs[found.runs > 0, 0] = logs[0, 0] + RUN_LEAD
        found.prospects = from_logs(logs)


def _beyond_catalog(view: View) -> bool:
    """Whether a wild card or a great bomb may still be played, or is the bomb to beat."""
    reaches = (
        known + view.pool * (hidden > 0)
        for known, hidden in zip(view.known, view.hidden, strict=True)
    )
    return any(is_beyond_catalog(view.game, cards, view.game["last"]) for cards in reaches)


def _multiples(view: View, hand: int) -> set[int]:
    """Each multiple of the stake that a hand with no wild cards could make by itself."""
    game, rules, multiples = view.game, view.position.rules, {1}
    factors = [bomb.factor(rules) for bomb in every_bomb_in(Cards(hand), rules, NO_CARDS)]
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


def nothing_to_gain(view: View, best: float) -> bool:
    """Whether a win at the multiple `best`, which is 0 for none, is all that the hand can make."""
    if not best or not view.for_score:
        return bool(best)
    most = _most_multiple(view, view.known[view.seat])
    return view.payoff.of_win(best) >= view.payoff.of_win(most)


def worth_racing(found: Assessment, favourites: list[int], places: int) -> list[int]:
    """A run that gives up no bomb leaves nothing to a teammate, so only runs are raced.

    If the teammate is likely to get in their way, the other plays stay in the race, but no pass.
    """
    view, best = found.view, found.runs.max()
    if not nothing_to_gain(view, best):
        return favourites
    runs: list[int] = np.flatnonzero(found.runs == best)[:places].tolist()
    if found.slips[view.teammates].max() < PRONE_TO_SLIP:
        return runs
    return runs + [index for index in favourites if found.moves[index] != PASS_MOVE]


def weigh_against_sure_wins(found: Assessment) -> None:
    """A proved win counts no bomb that another seat may add, so then no move's estimate does."""
    view = found.view
    for index in np.flatnonzero(found.sure == 0) if found.sure.any() else ():
        move = int(found.moves[index])
        factor = view.game["factors"][factor_place(compiled_catalog(), move)]
        rest = view.known[view.seat] - move_cards(move)
        most = view.payoff.of_win(factor * _most_multiple(view, rest))
        found.prospects[index, 1] = min(found.prospects[index, 1], found.prospects[index, 0] * most)
