"""Exact facts about moves, for the reasons that come with advice."""

from typing import NamedTuple

import numpy as np

from doudizhu_engine.beliefs.view import View
from doudizhu_engine.game.catalog import MAX_HAND
from doudizhu_engine.kernels.jit import Array, Record, kernel
from doudizhu_engine.kernels.moves import PASS_MOVE, add_moves, move_cards
from doudizhu_engine.kernels.state import SEATS
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.answers import FIRST_CURSOR, answer_below
from doudizhu_engine.search.prover import cheapest_split, provers


class MoveFacts(NamedTuple):
    plays_left: int  # the length of `best_split` of the rest of the hand
    answerable: tuple[bool, bool]  # in some layout: by the next seat, and by the one after


@kernel
def _fill_facts(catalog: Record, prover: Record, game: Record, moves: Array, facts: Array) -> None:
    count = add_moves(catalog, game.hands[game.turn], PASS_MOVE, game.forbidden, prover.plays, 0)
    for index in range(count):
        prover.costs[index] = 1
    prover.budget = 1 << 62
    for index in range(len(moves)):
        rest = game.hands[game.turn] - move_cards(moves[index])
        facts[index, 0] = cheapest_split(prover, rest, count, MAX_HAND, MAX_HAND + 1)
        for step in range(1, SEATS):
            answer = answer_below(
                catalog, game, (game.turn + step) % SEATS, moves[index], FIRST_CURSOR
            )
            facts[index, step] = answer != PASS_MOVE


def move_facts(scratch: Scratch, view: View, moves: Array) -> list[MoveFacts]:
    facts = np.empty((len(moves), SEATS), np.int64)
    with provers.lease() as prover:
        _fill_facts(scratch.catalog, prover, view.certain_game, moves, facts)
    return [MoveFacts(plays, (bool(one), bool(other))) for plays, one, other in facts.tolist()]
