"""A position as the kernels take it: the seats turned so that the landlord is 0."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.catalog import forbidden
from doudizhu_engine.game.position import Position
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.game.scoring import settle
from doudizhu_engine.kernels.jit import Array, Record, kernel
from doudizhu_engine.kernels.moves import compiled_catalog, encode
from doudizhu_engine.kernels.state import (
    FARMER_CARDS,
    GAME,
    LANDLORD,
    LANDLORD_CARDS,
    SEATS,
    make_move,
)
from doudizhu_engine.kernels.vectors import copy_record

MOST_DOUBLINGS = 15  # thirteen bombs, the rocket and a spring


@dataclass(frozen=True)
class View:
    """All that the seat on turn knows. It is built from a `Position` alone, never from a deal."""

    position: Position
    seat: int
    game: Record  # the other hands are empty, and all the unseen cards are `untracked`
    start: Record  # the same before the first of `history`
    history: Array
    pool: int  # the unseen cards, less those that the landlord is known to hold
    known: tuple[int, ...]  # by seat, the cards that it is known to hold
    hidden: tuple[int, ...]  # by seat, how many more it holds
    stake: int  # the points that this seat stands to win now
    ceiling: float  # how many times that can still grow before the cap

    @property
    def others(self) -> tuple[int, int]:
        return (self.seat + 1) % SEATS, (self.seat + 2) % SEATS

    @property
    def all_tracked(self) -> bool:
        """Whether every unseen card is in one of the other hands."""
        return len(Cards(self.pool)) == sum(self.hidden)

    @cached_property
    def certain_game(self) -> Record:
        """`game`, unless counts were guessed: then the others hold as many as they could."""
        if not self.position.counts_guessed:
            return self.game
        game = self.game.copy()
        for seat in self.others:
            dealt = LANDLORD_CARDS if seat == LANDLORD else FARMER_CARDS
            game["left"][seat] = max(
                dealt - len(Cards(int(game["played"][seat]))), game["left"][seat]
            )
        return game


def new_game(rules: Rules, for_score: bool) -> Record:
    """A game before the first lead, with no cards in it yet."""
    game = np.zeros(1, GAME)[0]
    game["left"] = LANDLORD_CARDS, FARMER_CARDS, FARMER_CARDS
    game["forbidden"], game["for_score"] = forbidden(rules), for_score
    game["spring"], game["anti_spring"] = rules.spring, 2 * rules.spring
    return game


def points_won(position: Position, doublings: int) -> int:
    """What the seat on turn scores by winning after `doublings` more."""
    landlord, total = position.landlord, position.play_multiplier << doublings
    return abs(settle(position.rules, position.stakes, landlord, True, total)[position.seat])


def read_view(position: Position, hand: Cards, for_score: bool) -> View:
    stake = points_won(position, 0)
    ceiling = points_won(position, MOST_DOUBLINGS) / stake
    start = new_game(position.rules, for_score and ceiling > 1)
    game = start.copy()
    history = np.array([encode(play) for play in position.history or ()], np.int64)
    shown = Cards() if position.stakes.blind else position.bottom or Cards()
    seats = [(position.landlord + step) % SEATS for step in range(SEATS)]
    seat, unseen = seats.index(position.seat), position.unseen
    left = [position.cards_left[other] for other in seats]
    bottom = _bottom_held(position, shown, hand if seat == LANDLORD else unseen)
    start["bottom"] = shown.packed if shown in bottom + position.played[position.landlord] else 0
    if position.history is None:
        _fill_snapshot(game, position, seats)
    else:
        replay_moves(compiled_catalog(), start, history, game)
    known = [bottom, Cards(), Cards()]
    known[seat] = hand
    game["hands"] = [hand.packed if other == seat else 0 for other in range(SEATS)]
    game["left"], game["turn"], game["doublings"] = left, seat, 0
    game["bottom"], game["untracked"] = bottom.packed, unseen.packed
    return View(
        position=position,
        seat=seat,
        game=game,
        start=start,
        history=history,
        pool=(unseen if seat == LANDLORD else unseen - bottom).packed,
        known=tuple(cards.packed for cards in known),
        hidden=tuple(count - len(cards) for count, cards in zip(left, known, strict=True)),
        stake=stake,
        ceiling=ceiling,
    )


def _bottom_held(position: Position, shown: Cards, possible: Cards) -> Cards:
    """The bottom cards that the landlord must still hold, if all it has played is known."""
    played, left = position.played[position.landlord], position.cards_left[position.landlord]
    held = shown - played
    certain = len(played) + left == LANDLORD_CARDS and held in possible and len(held) <= left
    return held if certain else Cards()


def _fill_snapshot(game: Record, position: Position, seats: list[int]) -> None:
    made = [position.plays_made[seat] for seat in seats]
    holder = seats.index(position.seat if position.last_seat is None else position.last_seat)
    game["played"] = [position.played[seat].packed for seat in seats]
    game["last"], game["last_seat"] = encode(position.last_play), holder
    game["recent"][holder] = game["last"]
    game["snapshot"] = any(made)
    game["spring"] *= sum(made) == made[LANDLORD]
    game["anti_spring"] = max(game["anti_spring"] - made[LANDLORD], 0)


@kernel
def replay_moves(catalog: Record, start: Record, history: Array, game: Record) -> None:
    """Bring what every seat has seen up to date. The hands are left meaningless."""
    copy_record(game, start)
    for index in range(len(history)):
        make_move(catalog, game, history[index])
