"""Exact facts about moves, for the reasons that come with advice."""

from typing import NamedTuple

import numpy as np

from doudizhu_engine.beliefs.view import View
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.plays import legal_plays
from doudizhu_engine.kernels.jit import Array, Record, constant, kernel
from doudizhu_engine.kernels.moves import move_cards
from doudizhu_engine.kernels.state import SEATS, add_choices
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.answers import may_answer
from doudizhu_engine.search.prover import MOST_CARDS, cheapest_split, list_leads, provers

_NO_WORLDS = np.empty((0, SEATS), np.int64)
_SPLIT_WORK = 400_000  # plays tried on one hand
_BROKEN_BOMB = constant(MOST_CARDS)  # its cost in a split: more than any number of plays
_UNLISTED, _LISTED = 1, 2  # an answer that is not ruled out, and one that the kernels list


class MoveFacts(NamedTuple):
    plays_left: int | None  # the length of `best_split` of the rest; None if that is slow to find
    answerable: tuple[bool, ...]  # in some layout, by each of the seats that follow


@kernel
def _fill_facts(
    catalog: Record,
    prover: Record,
    game: Record,
    moves: Array,
    facts: Array,
    worlds: Array,
    answers: Array,
) -> None:
    count = list_leads(catalog, prover, game)
    for index in range(count):
        prover.costs[index] = 1
    for index in range(len(moves)):
        prover.budget = 0 if game.hands[game.turn] & game.wild else _SPLIT_WORK // count
        rest = game.hands[game.turn] - move_cards(moves[index])
        plays = cheapest_split(prover, rest, count, _BROKEN_BOMB, _BROKEN_BOMB + 1)
        facts[index, 0] = plays if prover.budget > 0 else -1
        for step in range(1, game.seats):
            facts[index, step] = may_answer(
                catalog, game, (game.turn + step) % game.seats, moves[index]
            )
    trial = prover.line[0]  # `list_leads` left a copy of the game there
    for world in range(len(worlds)):
        for step in range(1, game.seats):
            seat = trial.turn = (game.turn + step) % game.seats
            trial.hands[seat] = worlds[world, seat]
            for index in range(len(moves)):
                trial.last = moves[index]
                if may_answer(catalog, trial, seat, trial.last):
                    listed = add_choices(catalog, trial, prover.plays) > 1
                    answers[index, world, seat] = _LISTED if listed else _UNLISTED


def _facts(scratch: Scratch, game: Record, moves: Array, worlds: Array) -> tuple[Array, Array]:
    facts = np.empty((len(moves), game["seats"]), np.int64)
    answers = np.zeros((len(moves), *worlds.shape), np.int8)
    with provers.lease() as prover:
        _fill_facts(scratch.catalog, prover, game, moves, facts, worlds, answers)
    return facts, answers


def move_facts(scratch: Scratch, view: View, moves: Array) -> list[MoveFacts]:
    facts, _ = _facts(scratch, view.certain_game, moves, _NO_WORLDS)
    return [
        MoveFacts(None if plays < 0 else plays, tuple(map(bool, answers)))
        for plays, *answers in facts.tolist()
    ]


def can_beat(scratch: Scratch, view: View, moves: Array, worlds: Array) -> Array:
    """`[move, world, seat]`: whether that seat's hand there beats the play, if only by a bomb."""
    _, answers = _facts(scratch, view.game, moves, worlds)
    beats, at = answers == _LISTED, view.position
    for index in np.flatnonzero((answers == _UNLISTED).any(axis=(1, 2))):
        # The kernels miss only answers whose kickers need wild cards.
        if at.wild and (play := view.play(int(moves[index]))).kickers:
            for world, seat in np.argwhere(answers[index] == _UNLISTED):
                hand = Cards(int(worlds[world, seat]))
                beats[index, world, seat] = bool(legal_plays(hand, play, at.rules, at.wild))
    return beats
