"""Exact facts about moves, for the reasons that come with advice."""

from typing import NamedTuple

import numpy as np

from doudizhu_engine.beliefs.view import View
from doudizhu_engine.game.catalog import PASS_ROW
from doudizhu_engine.kernels.bits import holds, lowest_rank
from doudizhu_engine.kernels.jit import Array, Record, inner, kernel
from doudizhu_engine.kernels.moves import add_moves, is_bomb
from doudizhu_engine.kernels.state import SEATS
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.answers import FIRST_CURSOR, answer_below
from doudizhu_engine.search.sure_wins import UNPROVED, recall


class MoveFacts(NamedTuple):
    plays_left: int  # the length of `best_split` of the rest of the hand
    answerable: tuple[bool, bool]  # in some layout: by the next seat, and by the one after


@inner
def _fewest(catalog: Record, prover: Record, hand: int, forbidden: int) -> int:
    """A breadth-first search. Some play must take the lowest card, so only those are tried."""
    plays, count, bombs = prover.plays, 0, 0
    for _ in range(2):  # list the plays, set the bombs aside, and list those of the rest
        count = add_moves(catalog, hand, PASS_ROW, forbidden, plays, 0)
        for index in range(count):
            if is_bomb(catalog, plays[index]):
                hand -= catalog.cards[plays[index]]
                bombs += 1
    prover.stamp += 1
    queue, first, end = prover.pending, 0, 1
    queue[0, 0], queue[0, 1] = hand, bombs
    while hand:
        rest, made = queue[first % len(queue), 0], queue[first % len(queue), 1] + 1
        first += 1
        lowest = 15 << 4 * lowest_rank(rest)
        for index in range(count):
            cards = catalog.cards[plays[index]]
            if cards == rest:
                return int(made)
            if cards & lowest and holds(rest, cards):
                visit = recall(prover, rest - cards, 0, 0, 0)
                if visit.won == UNPROVED:
                    visit.won = 0
                    queue[end % len(queue), 0], queue[end % len(queue), 1] = rest - cards, made
                    end += 1
    return bombs


@kernel
def _fill_facts(catalog: Record, prover: Record, game: Record, moves: Array, facts: Array) -> None:
    for index in range(len(moves)):
        rest = game.hands[game.turn] - catalog.cards[moves[index]]
        facts[index, 0] = _fewest(catalog, prover, rest, game.forbidden)
        for step in range(1, SEATS):
            answer = answer_below(
                catalog, game, (game.turn + step) % SEATS, moves[index], FIRST_CURSOR
            )
            facts[index, step] = answer != PASS_ROW


def move_facts(scratch: Scratch, view: View, moves: Array) -> list[MoveFacts]:
    facts = np.empty((len(moves), SEATS), np.int64)
    _fill_facts(scratch.catalog, scratch.prover, view.certain_game, moves, facts)
    return [MoveFacts(plays, (bool(one), bool(other))) for plays, one, other in facts.tolist()]
