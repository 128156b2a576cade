"""Open-hand positions for the solver's benchmark, tests and training."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from doudizhu_engine.game.cards import DECK, Cards
from doudizhu_engine.game.plays import PASS, Play, legal_plays
from doudizhu_engine.game.position import Position, Stakes
from doudizhu_engine.game.rules import CLASSIC, Rules


class OpenGame(NamedTuple):
    """The first two arguments of `solve`."""

    hands: tuple[Cards, ...]
    position: Position

    @property
    def packed(self) -> list[int]:
        return [hand.packed for hand in self.hands]

    def moves(self) -> list[Play]:
        at = self.position
        plays = legal_plays(self.hands[at.seat], at.last_play, at.rules)
        return [*plays, PASS] if at.last_play else plays

    def after(self, play: Play) -> "OpenGame":
        at, hands, made = self.position, list(self.hands), list(self.position.plays_made)
        following = (at.seat + 1) % len(hands)
        hands[at.seat] -= play.cards
        made[at.seat] += not play.is_pass
        last, owner = (at.last_play, at.last_seat) if play.is_pass else (play, at.seat)
        position = replace(
            at,
            seat=following,
            last_play=None if owner == following else last,
            last_seat=None if owner == following else owner,
            cards_left=tuple(map(len, hands)),
            plays_made=tuple(made),
            bombs=at.bombs + play.is_bomb,
        )
        return OpenGame(tuple(hands), position)


def open_game(hands: Sequence[Cards | str], rules: Rules = CLASSIC, landlord: int = 0) -> OpenGame:
    """The landlord's first lead."""
    held = tuple(Cards.of(hand) if isinstance(hand, str) else hand for hand in hands)
    position = Position(
        rules=rules,
        landlord=landlord,
        seat=landlord,
        hand=None,
        last_play=None,
        last_seat=None,
        cards_left=tuple(map(len, held)),
        counts_guessed=False,
        played=(Cards(),) * len(held),
        plays_made=(0,) * len(held),
        bombs=0,
        bottom=None,
        history=None,
        first_bidder=0,
        calls=None,
        stakes=Stakes(),
    )
    return OpenGame(held, position)


def deal(rng: random.Random, sizes: Sequence[int], deck: Cards = DECK) -> list[Cards]:
    cards = iter(rng.sample(list(deck), sum(sizes)))
    return [Cards.of([next(cards) for _ in range(size)]) for size in sizes]
