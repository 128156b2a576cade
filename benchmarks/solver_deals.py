"""Open-hand positions for the solver's benchmark, tests and training."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from doudizhu_engine.game.cards import DECK, NO_CARDS, Cards
from doudizhu_engine.game.game import Game
from doudizhu_engine.game.plays import PASS, Play, legal_plays
from doudizhu_engine.game.position import Position
from doudizhu_engine.game.progress import Progress
from doudizhu_engine.game.rules import CLASSIC, Rules
from doudizhu_engine.table import Table, read_table

_BLANK = read_table(Table(landlord=0), CLASSIC)


class OpenGame(NamedTuple):
    """The first two arguments of `solve`."""

    hands: tuple[Cards, ...]
    position: Position

    @property
    def packed(self) -> list[int]:
        return [hand.packed for hand in self.hands]

    def moves(self) -> list[Play]:
        at = self.position
        plays = legal_plays(self.hands[at.seat], at.last_play, at.rules, at.wild)
        return [*plays, PASS] if at.last_play else plays

    def after(self, play: Play) -> "OpenGame":
        game = Game.resume(self.position, self.hands).after(play)
        return OpenGame(game.hands, game.view())


def open_game(
    hands: Sequence[Cards | str],
    rules: Rules = CLASSIC,
    landlord: int = 0,
    wild: Cards = NO_CARDS,
    handicap: int = 0,
) -> OpenGame:
    """The landlord's first lead."""
    held = tuple(Cards.of(hand) if isinstance(hand, str) else hand for hand in hands)
    opening = Progress.opening(landlord, tuple(map(len, held)))._replace(history=None)
    position = replace(_BLANK, **opening._asdict(), rules=rules, landlord=landlord)
    position = replace(position, wild=wild, handicap=handicap)
    return OpenGame(held, position)


def deal(rng: random.Random, sizes: Sequence[int], deck: Cards = DECK) -> list[Cards]:
    cards = iter(rng.sample(list(deck), sum(sizes)))
    return [Cards.of([next(cards) for _ in range(size)]) for size in sizes]
