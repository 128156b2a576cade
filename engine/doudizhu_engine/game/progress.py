"""The order of play. It needs no hands, so a history is read by the steps that `Game` takes."""

from typing import NamedTuple

from doudizhu_engine.game.cards import NO_CARDS, Cards, size_of
from doudizhu_engine.game.plays import Play


class Progress(NamedTuple):
    """The fields of a `Position` that each turn changes, in full view of every seat."""

    seat: int
    last_play: Play | None
    last_seat: int | None
    cards_left: tuple[int, ...]
    played: tuple[Cards, ...]
    plays_made: tuple[int, ...]
    bombs: int
    known_bombs: tuple[Play, ...]
    bombs_made: tuple[int, ...]
    history: tuple[Play, ...] | None

    @classmethod
    def opening(cls, landlord: int, dealt: tuple[int, ...]) -> "Progress":
        zeros = (0,) * len(dealt)
        return cls(landlord, None, None, dealt, (NO_CARDS,) * len(dealt), zeros, 0, (), zeros, ())

    def after(self, play: Play) -> "Progress":
        """The next turn. The caller vouches that `play` is legal."""
        seat, last, holder, left, played, made, bombs, known, bombed, history = self
        following = (seat + 1) % len(left)
        if cards := play.cards.packed:
            last, holder = play, seat
            if play.is_bomb:
                bombs, known = bombs + 1, (*known, play)
                bombed = (*bombed[:seat], bombed[seat] + 1, *bombed[seat + 1 :])
            counts, piles, plays = list(left), list(played), list(made)
            counts[seat] -= size_of(cards)
            piles[seat] = Cards(piles[seat].packed + cards)
            plays[seat] += 1
            left, played, made = tuple(counts), tuple(piles), tuple(plays)
        elif following == holder:
            last = holder = None
        history = None if history is None else (*history, play)
        return Progress(following, last, holder, left, played, made, bombs, known, bombed, history)
