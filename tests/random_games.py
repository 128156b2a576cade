"""Seeded random games, from the deal to the last card."""

from dataclasses import dataclass
from random import Random

import doudizhu_engine as engine
from doudizhu_engine import PASS, Cards, Play, Rank, Rules, legal_plays
from doudizhu_engine.game.dealing import shuffle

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
    wild: tuple[Rank, ...] = ()  # in the order revealed

    def seat(self, turn: int) -> int:
        return (self.landlord + turn) % len(self.hands)

    def plays_by(self, seat: int, turn: int) -> list[Play]:
        """What a seat played before `turn`, without its passes."""
        return [p for t, p in enumerate(self.plays[:turn]) if p.cards and self.seat(t) == seat]

    def played(self, seat: int, turn: int) -> Cards:
        return sum((play.cards for play in self.plays_by(seat, turn)), Cards())

    def held(self, seat: int, turn: int) -> Cards:
        return self.hands[seat] - self.played(seat, turn)

    def latest(self, turn: int) -> int | None:
        """The last turn before `turn` that was not a pass."""
        return next((t for t in reversed(range(turn)) if not self.plays[t].is_pass), None)


def random_game(random: Random, rules: Rules) -> Game:
    seed = random.getrandbits(63)
    game = engine.Game.deal(seed, rules)
    while game.phase != "play":
        if game.finished:
            return random_game(random, rules)
        game = game.after(random.choice(game.legal_moves()))
    first, calls, landlord = game.first_bidder, list(game.auction.calls), game.seat
    bottom, wild = game.bottom or Cards(), shuffle(rules, seed).wild
    record = Game(rules, first, calls, landlord, bottom, list(game.hands), [], wild)
    while not game.finished:
        legal = legal_plays(game.hands[game.seat], game.last_play, rules, game.wild)
        passes = game.last_play and (not legal or random.random() < _PASS_RATE)
        play = PASS if passes else max(random.choices(legal, k=2), key=lambda p: len(p.cards))
        record.plays.append(play)
        game = game.after(play)
    return record
