"""Seeded random games, from the deal to the last card."""

from dataclasses import dataclass
from random import Random

from doudizhu_engine import PASS, Cards, Play, Rules, legal_plays
from doudizhu_engine.game.auction import run_auction
from doudizhu_engine.game.cards import DECK
from doudizhu_engine.game.position import FARMER_CARDS, SEATS

_PASS_RATE = 0.25


@dataclass(frozen=True)
class Game:
    rules: Rules
    first_bidder: int
    calls: list[str]
    landlord: int
    bottom: Cards
    hands: list[Cards]  # as play began
    plays: list[Play]

    def seat(self, turn: int) -> int:
        return (self.landlord + turn) % SEATS

    def plays_by(self, seat: int, turn: int) -> list[Play]:
        """What a seat played before `turn`, without its passes."""
        own = self.plays[(seat - self.landlord) % SEATS : turn : SEATS]
        return [play for play in own if not play.is_pass]

    def played(self, seat: int, turn: int) -> Cards:
        return sum((play.cards for play in self.plays_by(seat, turn)), Cards())

    def held(self, seat: int, turn: int) -> Cards:
        return self.hands[seat] - self.played(seat, turn)

    def latest(self, turn: int) -> int | None:
        """The last turn before `turn` that was not a pass."""
        return next((t for t in reversed(range(turn)) if not self.plays[t].is_pass), None)


def random_game(random: Random, rules: Rules) -> Game:
    deck = random.sample(list(DECK), len(DECK))
    *hands, bottom = (Cards.of(deck[i : i + FARMER_CARDS]) for i in range(0, 54, FARMER_CARDS))
    first_bidder = random.randrange(SEATS)
    calls: list[str] = []
    while (auction := run_auction(rules, first_bidder, calls)).phase != "play":
        if auction.seat is None:
            calls = []
        else:
            legal = run_auction(rules, first_bidder, calls, hands[auction.seat]).legal_calls
            calls.append(random.choice(legal))
    assert auction.landlord is not None
    hands[auction.landlord] += bottom
    plays = _play_out(random, rules, list(hands), auction.landlord)
    return Game(rules, first_bidder, calls, auction.landlord, bottom, hands, plays)


def _play_out(random: Random, rules: Rules, hands: list[Cards], seat: int) -> list[Play]:
    plays: list[Play] = []
    while all(hands):
        last = next((play for play in reversed(plays[-2:]) if not play.is_pass), None)
        legal = legal_plays(hands[seat], last, rules)
        if last is not None and (not legal or random.random() < _PASS_RATE):
            plays.append(PASS)
        else:
            plays.append(max(random.choices(legal, k=2), key=lambda play: len(play.cards)))
        hands[seat] -= plays[-1].cards
        seat = (seat + 1) % SEATS
    return plays
