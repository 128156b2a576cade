"""A position as the kernels take it: the seats turned so that the landlord is 0."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from doudizhu_engine.beliefs.auction_tree import node_at
from doudizhu_engine.beliefs.payoff import Payoff, payoff_of
from doudizhu_engine.beliefs.skills import as_told
from doudizhu_engine.game.cards import NO_CARDS, Cards
from doudizhu_engine.game.plays import Play
from doudizhu_engine.game.position import Position
from doudizhu_engine.kernels.catalog import catalog_for
from doudizhu_engine.kernels.jit import Array, Record, kernel
from doudizhu_engine.kernels.moves import decode, encode
from doudizhu_engine.kernels.sight import guessed_seat
from doudizhu_engine.kernels.state import (
    LANDLORD,
    NO_HISTORY,
    NO_PLAYED_CARDS,
    NO_QUOTA,
    SEATS,
    as_quotas,
    copy_game,
    make_move,
    new_game,
)
from doudizhu_engine.kernels.vectors import copy_record


@dataclass(frozen=True)
class View:
    """All that the seat on turn knows. It is built from a `Position` alone, never from a deal."""

    position: Position
    for_score: bool
    seats: tuple[int, ...]  # the position's seat for each of the kernels'
    seat: int
    game: Record  # hands that are face down are empty, and all the unseen cards are `untracked`
    start: Record  # the same before the first of `history`, with no hands
    history: Array
    pool: int  # the unseen cards, less those that the landlord is known to hold
    known: tuple[int, ...]  # by seat, the cards that it is known to hold
    hidden: tuple[int, ...]  # by seat, how many more it holds
    kinds: Array  # `[seat, kind]` chances of the players, from what the table says of them
    payoff: Payoff

    @property
    def stake(self) -> int:
        """The points at stake for this seat now."""
        return self.payoff.stake

    @property
    def ceiling(self) -> float:
        """How many times its win or its loss can still grow."""
        return max(self.payoff.win_ceiling, self.payoff.loss_ceiling)

    @property
    def teammates(self) -> list[int]:
        farmers = range(1, len(self.seats))
        return [seat for seat in farmers if seat != self.seat] if self.seat != LANDLORD else []

    @cached_property
    def face_down(self) -> list[int]:
        """The other seats whose hands are hidden, in the order in which they are guessed."""
        seats = (guessed_seat(self.game, place) for place in range(len(self.seats) - 1))
        return [seat for seat in seats if seat != self.seat]

    @cached_property
    def guessed(self) -> Array:
        """Those of them whose hands the network guesses."""
        return np.array(self.face_down[: self.position.rules.shape.decks], np.int64)

    @cached_property
    def certain_game(self) -> Record:
        """`game`, but where counts or quotas were guessed, the others have all that they could."""
        at = self.position
        quotas_guessed = at.stakes.bomb_quotas and at.calls is None
        if not (at.counts_guessed or quotas_guessed):
            return self.game
        game = copy_game(self.game)
        if quotas_guessed:
            game["bombs_left"][np.arange(SEATS) != self.seat] = NO_QUOTA
        for seat in self.face_down if at.counts_guessed else ():
            most = self.start["left"][seat] - len(Cards(int(game["played"][seat])))
            game["left"][seat] = max(most, game["left"][seat])
        return game

    def play(self, move: int) -> Play:
        return decode(move, self.position.rules, self.position.wild)


def read_view(position: Position, hand: Cards, for_score: bool) -> View:
    table, count = (position.rules, position.stakes, position.landlord), len(position.cards_left)
    payoff = payoff_of(*table, position.seat, position.play_multiplier)
    seats = tuple((position.landlord + step) % count for step in range(count))
    seat = seats.index(position.seat)
    face_up = [position.shown[other] if position.shown else None for other in seats]
    hands = [hand if at == seat else cards or NO_CARDS for at, cards in enumerate(face_up)]
    left = [position.cards_left[other] for other in seats]
    seen = sum(cards.packed for cards in (*position.played, *hands))
    unseen = Cards(position.rules.shape.deck.packed - seen)
    shown = (position.stakes.bottom_shown and position.bottom) or NO_CARDS
    bottom = _bottom_held(position, shown, hands[LANDLORD] or unseen)
    known = [hands[LANDLORD] or bottom, *hands[1:]]

    grows = max(payoff.win_ceiling, payoff.loss_ceiling) > 1
    start = new_game(position.rules, for_score and grows, position.wild, position.handicap)
    start["told"][:count], kinds = as_told(position.skills, seats, position.seat)
    if position.calls:
        boldness = node_at(position.rules, position.first_bidder, position.calls).boldness
        start["boldness"][:count] = [boldness[other] for other in seats]
    if quotas := position.stakes.bomb_quotas:
        start["bombs_left"] = as_quotas(quotas[other] for other in seats)
    start["shown"] = sum(1 << at for at, cards in enumerate(face_up) if cards)
    start["bottom"] = shown.packed if shown in bottom + position.played[position.landlord] else 0
    game, history = copy_game(start), np.array([*map(encode, position.history or ())], np.int64)
    if position.history is None:
        _fill_snapshot(game, position, seats)
    else:
        replay_moves(catalog_for(position.rules), start, history, game)
    game["hands"][:count], game["left"][:count] = [cards.packed for cards in hands], left
    game["turn"], game["multiple"] = seat, 1
    game["bottom"], game["untracked"] = bottom.packed, unseen.packed
    return View(
        position=position,
        for_score=for_score,
        seats=seats,
        seat=seat,
        game=game,
        start=start,
        history=history,
        pool=(unseen if hands[LANDLORD] else unseen - bottom).packed,
        known=tuple(cards.packed for cards in known),
        hidden=tuple(size - len(cards) for size, cards in zip(left, known, strict=True)),
        kinds=kinds,
        payoff=payoff,
    )


def all_played_known(position: Position, seat: int) -> bool:
    dealt = position.rules.shape.dealt(position.landlord)[seat]
    return len(position.played[seat]) + position.cards_left[seat] == dealt


def _bottom_held(position: Position, shown: Cards, possible: Cards) -> Cards:
    """The bottom cards that the landlord must still hold, if all it has played is known."""
    held = shown - position.played[position.landlord]
    fits = held in possible and len(held) <= position.cards_left[position.landlord]
    return held if fits and all_played_known(position, position.landlord) else NO_CARDS


def _fill_snapshot(game: Record, position: Position, seats: tuple[int, ...]) -> None:
    made = [position.plays_made[seat] for seat in seats]
    holder = seats.index(position.seat if position.last_seat is None else position.last_seat)
    game["played"][: len(seats)] = [position.played[seat].packed for seat in seats]
    game["last"], game["last_seat"] = encode(position.last_play), holder
    game["bombs_left"] = as_quotas(map(position.bombs_left, seats))
    game["recent"][holder] = game["last"]
    if any(made):
        tracked = all(all_played_known(position, seat) for seat in seats)
        game["memory"] = NO_HISTORY if tracked else NO_PLAYED_CARDS
    game["spring"] *= sum(made) == made[LANDLORD]
    game["anti_spring"] = max(game["anti_spring"] - made[LANDLORD], 0)


@kernel
def replay_moves(catalog: Record, start: Record, history: Array, game: Record) -> None:
    """Bring what every seat has seen up to date. The hands are left meaningless."""
    copy_record(game, start)
    for index in range(len(history)):
        make_move(catalog, game, history[index])
