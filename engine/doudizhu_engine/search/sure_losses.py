"""Proofs that a move loses in every layout of the unseen cards, by the open-hand solver."""

from doudizhu_engine.beliefs.view import View
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.moves import PASS_MOVE, move_cards
from doudizhu_engine.kernels.state import LANDLORD
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.solver.driver import lease


def prove_losses(
    scratch: Scratch, view: View, worlds: Array, moves: list[int], budget: int
) -> tuple[list[bool], int]:
    """Whether each of `moves` loses in all of `worlds`, and the nodes used.

    The list ends at the first move that `budget` nodes were too few for.
    """
    seat, count, losses = view.seat, len(view.seats), list[bool]()
    trick = int(view.game["last"]), int(view.game["last_seat"])
    at = view.position
    with lease(at.rules, LANDLORD, at.wild, at.handicap) as solver:
        for move in moves:
            last, holder = trick if move == PASS_MOVE else (move, seat)
            hopeless = True
            for hands in worlds[:, :count].tolist():
                hands[seat] -= move_cards(move)
                winner = solver.ask(
                    hands,
                    (seat + 1) % count,
                    last,
                    holder,
                    budget=budget - solver.nodes,
                    deadline=scratch.deadline,
                ).landlord_wins
                if winner is None or solver.nodes >= budget or scratch.expired():
                    return losses, solver.nodes
                if winner == (seat == LANDLORD):
                    hopeless = False
                    break
            losses.append(hopeless)
        return losses, solver.nodes
