"""Proofs that a move loses in every layout of the unseen cards, by the open-hand solver."""

from doudizhu_engine.beliefs.view import View
from doudizhu_engine.kernels.deadline import deadline_at
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.moves import PASS_MOVE, move_cards
from doudizhu_engine.kernels.state import LANDLORD, SEATS
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.solver.driver import lease


def prove_losses(
    scratch: Scratch, view: View, worlds: Array, moves: list[int], budget: int
) -> tuple[set[int], int]:
    """The `moves` that lose in all of `worlds`, within `budget` nodes, and the nodes used."""
    seat, lost = view.seat, set[int]()
    trick = int(view.game["last"]), int(view.game["last_seat"])
    with lease(view.position.rules, LANDLORD) as solver:
        for move in moves:
            last, holder = trick if move == PASS_MOVE else (move, seat)
            for hands in worlds.tolist():
                hands[seat] -= move_cards(move)
                if not hands[seat] or solver.nodes >= budget or scratch.expired():
                    break
                answer = solver.ask(
                    hands,
                    (seat + 1) % SEATS,
                    last,
                    holder,
                    budget=budget - solver.nodes,
                    deadline=deadline_at(scratch.deadline),
                )
                if answer.landlord_wins is not (seat != LANDLORD):
                    break
            else:
                lost.add(move)
        return lost, solver.nodes
