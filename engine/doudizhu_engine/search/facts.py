"""Exact facts about moves, for the reasons that come with advice."""

from typing import NamedTuple

import numpy as np

from doudizhu_engine.aids.split import best_split
from doudizhu_engine.beliefs.view import View
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.catalog import MAX_HAND
from doudizhu_engine.kernels.jit import Array, Record, kernel
from doudizhu_engine.kernels.moves import move_cards
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.answers import may_answer
from doudizhu_engine.search.prover import cheapest_split, list_leads, provers


class MoveFacts(NamedTuple):
    plays_left: int  # the length of `best_split` of the rest of the hand
    answerable: tuple[bool, ...]  # in some layout, by each of the seats that follow


@kernel
def _fill_facts(catalog: Record, prover: Record, game: Record, moves: Array, facts: Array) -> None:
    count = list_leads(catalog, prover, game)
    for index in range(count):
        prover.costs[index] = 1
    prover.budget = 0 if game.hands[game.turn] & game.wild else 1 << 62
    for index in range(len(moves)):
        rest = game.hands[game.turn] - move_cards(moves[index])
        facts[index, 0] = cheapest_split(prover, rest, count, MAX_HAND, MAX_HAND + 1)
        for step in range(1, game.seats):
            facts[index, step] = may_answer(
                catalog, game, (game.turn + step) % game.seats, moves[index]
            )


def move_facts(scratch: Scratch, view: View, moves: Array) -> list[MoveFacts]:
    facts, at = np.empty((len(moves), len(view.seats)), np.int64), view.position
    with provers.lease() as prover:
        _fill_facts(scratch.catalog, prover, view.certain_game, moves, facts)
    hand = view.known[view.seat]
    if hand & view.game["wild"]:  # the kernels do not list every play
        rests = (Cards(hand - move_cards(move)) for move in moves.tolist())
        facts[:, 0] = [len(best_split(rest, at.rules, at.wild)) for rest in rests]
    return [MoveFacts(plays, tuple(map(bool, answers))) for plays, *answers in facts.tolist()]
