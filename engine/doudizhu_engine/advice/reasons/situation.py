"""What the reasons for one turn are checked against. Seats are the position's own."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from doudizhu_engine.advice.reasons.wording import Named
from doudizhu_engine.aids.split import best_split, lowest_rank
from doudizhu_engine.beliefs.posterior import thin
from doudizhu_engine.game.cards import ONES, RANKS, Cards, Rank, size_of
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.plays import Play, bomb_order, bombs_in, chain_bombs_in
from doudizhu_engine.game.shape import BOMB_SIZE
from doudizhu_engine.kernels.bits import at_least
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.moves import PASS_MOVE
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.search.facts import can_beat, move_facts
from doudizhu_engine.text import Text

MOST_WORLDS = 256  # that a share of likely deals is counted on
WIDTHS = {
    PlayType.SINGLE: 1,
    PlayType.PAIR: 2,
    PlayType.TRIO: 3,
    PlayType.TRIO_SINGLE: 3,
    PlayType.TRIO_PAIR: 3,
}
_BELOW_JOKERS = ONES >> 8
_LANDLORD, _FARMER = Text("the landlord", "地主"), Text("the farmer", "农民")
_A_FARMER, _TEAMMATE = Text("a farmer", "农民"), Text("your teammate", "队友")
_PLACES = {1: Text("after you", "下家"), -1: Text("before you", "上家")}
_OPPOSITE = Text("opposite you", "对家")


class Worth(NamedTuple):
    """The figures of a play or a call."""

    chance: float
    points: float


@dataclass(frozen=True, slots=True)
class Move:
    index: int  # in the assessment
    play: Play
    rest: Cards
    answerable: dict[int, bool]  # by each other seat, in some layout
    width: int  # 1 to 3 if its body is one single, pair or trio; otherwise 0
    rank: int  # -1 for a pass


class Situation:
    """A turn, with the moves at `indices` of `found` ready to be looked at."""

    def __init__(
        self, scratch: Scratch, found: Assessment, chances: Array, indices: list[int]
    ) -> None:
        view = self.view = found.view
        at = self.position = view.position
        self._scratch, self.found, self.chances = scratch, found, chances
        self.codes: list[int] = found.moves.tolist()
        self.hand = Cards(view.known[view.seat])
        self.wild_mask = 15 * at.wild.packed
        self.wilds = Cards(self.hand.packed & self.wild_mask)
        self.lowest = lowest_rank(self.hand.packed)
        self.highest = (self.hand.packed.bit_length() - 1) // 4
        others = [*view.seats[view.seat + 1 :], *view.seats[: view.seat]]
        self.next_seat = others[0]
        self.opponents = [seat for seat in others if not at.teammates(at.seat, seat)]
        self.teammates = [seat for seat in others if seat not in self.opponents]
        self.teammate_is_next = self.next_seat in self.teammates
        self.holder = at.last_seat if at.last_play else None
        self.leading, self.against_opponent = self.holder is None, self.holder in self.opponents
        self.against_teammate = not (self.leading or self.against_opponent)
        self.opponent = self.name_opponents(*self.opponents)  # any one of them
        # Of two teammates, the one that holds the trick, or else the one nearer to going out.
        nearest = min(self.teammates, key=at.cards_left.__getitem__, default=None)
        self.teammate = self.holder if self.against_teammate else nearest
        self.partner = self.name_teammate(self.teammate)

        listed = [*indices, *range(len(self.codes))] if self._needs_all(indices) else indices
        codes = [*{self.codes[index]: None for index in listed}, PASS_MOVE]
        facts = dict(zip(codes, move_facts(scratch, view, np.array(codes)), strict=True))
        self._plays_left: dict[int, int | None] = {}
        self.moves: dict[int, Move] = {}
        for index in dict.fromkeys(listed):
            play, known = view.play(self.codes[index]), facts[self.codes[index]]
            rest = Cards(self.hand.packed - play.cards.packed)
            answerable = dict(zip(others, known.answerable, strict=True))
            rank = -1 if play.rank is None else play.rank
            self.moves[index] = Move(index, play, rest, answerable, WIDTHS.get(play.type, 0), rank)
            self._plays_left[rest.packed] = known.plays_left
        self._plays_left[self.hand.packed] = facts[PASS_MOVE].plays_left
        self._searched = [index for index in indices if found.margins[index] >= 0]

    def _needs_all(self, indices: list[int]) -> bool:
        """A pass on an opponent is explained by what every answer would cost."""
        passes = any(self.codes[index] == PASS_MOVE for index in indices)
        return passes and self.against_opponent and not self.wilds

    def plays_in(self, cards: Cards) -> int:
        """The length of the best split. It is slow for a hand with wilds, so ask for it last."""
        if (count := self._plays_left.get(cards.packed)) is None:
            at = self.position
            count = self._plays_left[cards.packed] = len(best_split(cards, at.seat_rules, at.wild))
        return count

    def allowance(self, seat: int) -> int:
        return 0 if seat == self.position.landlord else self.position.handicap

    def to_go(self, seat: int | None) -> int | None:
        """How many more cards another seat must play to win, unless that was guessed."""
        if seat is None or self.position.counts_guessed:
            return None
        return self.position.cards_left[seat] - self.allowance(seat)

    def goes_out(self, move: Move) -> bool:
        return len(move.rest) <= self.allowance(self.position.seat)

    def starts_run(self, move: Move) -> bool:
        """Whether no opponent can then stop this seat from going out."""
        return bool(self.found.runs[move.index]) and not self.position.counts_guessed

    def stands(self, move: Move) -> bool:
        """Whether no opponent can beat the play, in any layout."""
        return not any(move.answerable[seat] for seat in self.opponents)

    def name_opponents(self, *seats: int | None) -> Named:
        """Names any one of these opponents."""
        if self.position.seat != self.position.landlord:
            name = _LANDLORD
        elif len(self.opponents) == 1:
            name = _FARMER
        elif len(seats) > 1:
            name = _A_FARMER
        else:
            place = self._place_of(seats[0])
            name = Text(f"the farmer {place.en}", place.zh)
        return Named(tuple(sorted(seat for seat in self.opponents if seat in seats)), name)

    def name_teammate(self, seat: int | None) -> Named:
        place = self._place_of(seat)
        one_of_two = Text(f"the teammate {place.en}", f"{place.zh}队友")
        name = one_of_two if len(self.teammates) > 1 else _TEAMMATE
        return Named(tuple(one for one in self.teammates if one == seat), name)

    def _place_of(self, seat: int | None) -> Text:
        own, seats = self.position.seat, len(self.view.seats)
        places = (name for step, name in _PLACES.items() if (own + step) % seats == seat)
        return next(places, _OPPOSITE)

    def landlord_comes_before(self, seat: int) -> bool:
        """Whether it answers this turn's play before that seat does."""
        return self.view.seats.index(seat) < self.view.seat

    def worth(self, move: Move) -> Worth:
        return Worth(self.chances[move.index], self._points[move.index])

    @cached_property
    def _points(self) -> Array:
        return self.found.figures().points

    def raises_stake(self, play: Play, *, won: bool) -> bool:
        """Whether the play adds to what this seat wins, or loses, within any cap or balance."""
        payoff, factor = self.view.payoff, play.factor(self.position.rules)
        return payoff.points(won, factor) > payoff.points(won, 1)

    def reach(self, seat: int) -> Cards:
        """The cards that another seat may hold."""
        place, view = self.view.seats.index(seat), self.view
        return Cards(view.known[place] + (view.pool if view.hidden[place] else 0))

    @cached_property
    def _threats(self) -> list[tuple[int, int]]:
        """By opponent, the packed cards that it may hold, and how many at most."""
        game, seats = self.view.certain_game, self.view.seats
        places = [seats.index(seat) for seat in self.opponents]
        return [
            (int(game["hands"][at] or game["untracked"]), int(game["left"][at])) for at in places
        ]

    @cached_property
    def wilds_out(self) -> bool:
        """Whether an opponent may hold a wild card."""
        return any(cards & self.wild_mask for cards, _ in self._threats)

    def ranks_above(self, rank: int, width: int) -> list[Rank]:
        """No opponent has a single, pair or trio above `rank`, except perhaps at these ranks."""
        found = 0
        for cards in (cards for cards, room in self._threats if room >= width):
            found |= at_least(cards, width)
            if wilds := size_of(cards & self.wild_mask):
                filled = at_least(cards & ~self.wild_mask, max(width - wilds, 0))
                alone = self.position.rules.wilds_alone == "any" or width == 3
                found |= filled & _BELOW_JOKERS & (ONES if alone else at_least(cards, 1))
        return [higher for higher in RANKS[rank + 1 :] if found >> 4 * higher & 1]

    @cached_property
    def bombs(self) -> list[Play]:
        """The hand's natural bombs that it may play, each with all of its rank, strongest first."""
        hand, rules = self.hand, self.position.seat_rules
        if not at_least(hand.packed, BOMB_SIZE) and rules.shape.rocket not in hand:
            return []
        bombs = bombs_in(hand, rules) + chain_bombs_in(hand, rules, self.position.wild)
        whole = (one for one in bombs if len(one.cards) >= hand.count(one.rank or 0))
        return sorted(whole, key=bomb_order, reverse=True)

    def broken_bomb(self, move: Move) -> Play | None:
        """A bomb that the play takes apart, or spends as something else."""
        gone = (bomb for bomb in self.bombs if bomb.cards not in move.rest)
        if move.play.is_bomb:
            longer = (bomb for bomb in gone if len(bomb.cards) > BOMB_SIZE)
            gone = (bomb for bomb in longer if bomb.cards not in move.play.cards)
        return next(gone, None)

    def wilds_in(self, move: Move) -> int:
        return size_of(move.play.cards.packed & self.wild_mask)

    @cached_property
    def beaten(self) -> dict[int, tuple[float, float]]:
        """By searched play, the shares of deals where an opponent and the teammate can beat it."""
        indices = [index for index in self._searched if self.codes[index] != PASS_MOVE]
        if self.found.sample is None or not indices:
            return {}
        worlds, weights = self.found.sample
        kept, weights = thin(weights, MOST_WORLDS, 0.5)
        beats = can_beat(self._scratch, self.view, self.found.moves[indices], worlds[kept])
        sides = (np.isin(self.view.seats, side) for side in (self.opponents, self.partner.value))
        shares = (beats[:, :, side].any(axis=2) @ weights / weights.sum() for side in sides)
        return dict(zip(indices, zip(*shares, strict=True), strict=True))
