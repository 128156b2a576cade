"""Deals, and whole games under the engine's own rules."""

import random
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from benchmarks.arena.players import Player
from doudizhu_engine import PASS, Cards, Game, Rules, Table, hints, read_table
from doudizhu_engine.advice import advise_call
from doudizhu_engine.game.rules import CLASSIC


class Deal(NamedTuple):
    hands: tuple[Cards, ...]  # without the bottom
    bottom: Cards

    def for_landlord(self, landlord: int) -> list[Cards]:
        """The hands as play begins."""
        hands = list(self.hands)
        hands[landlord] += self.bottom
        return hands


def shuffle(seed: int, number: int, rules: Rules = CLASSIC) -> Deal:
    shape = rules.shape
    if rules.bombs_per_deal:
        game = Game.deal(random.Random(f"arena {seed} {number}").getrandbits(32), rules)
        return Deal(game.hands, game.bottom or Cards())
    deck = iter(random.Random(f"arena {seed} {number}").sample(list(shape.deck), len(shape.deck)))
    hands = tuple(Cards.of(islice(deck, shape.hand_size)) for _ in range(shape.seats))
    return Deal(hands, Cards.of(islice(deck, shape.bottom_size)))


def opening(rules: Rules, seed: int, number: int) -> Game:
    """A game with no bidding, before seat 0 leads. With two seats, the robs vary by deal."""
    deal, source = shuffle(seed, number, rules), random.Random(f"arena rules {seed} {number}")
    ranks = sorted(rank for rank in set(rules.shape.deck) if rank.copies > 1)
    table = Table(
        bottom=deal.bottom,
        history=[],
        wild=Cards.of(source.sample(ranks, rules.wilds)) or None,
        robs=source.randint(0, rules.most_robs) if rules.players == 2 else None,
    )
    return Game.resume(read_table(table, rules), deal.for_landlord(0))


def after_auction(rules: Rules, seed: int, number: int) -> Game:
    """A game whose calls the advisor has made for every seat. A void deal is dealt again."""
    source = random.Random(f"arena auction {seed} {number}")
    while True:
        game = Game.deal(source.getrandbits(32), rules)
        while game.auction.legal_calls:
            game = game.after(advise_call(**game.call_view()).suggestions[0].call)
        if not game.finished:
            return game


def play_game(game: Game, players: Sequence[Player]) -> Game:
    """The finished game. A seat that can only pass is not asked."""
    while not game.finished:
        position = game.view()
        forced = position.last_play and not hints(position, kickers="cheapest").responses
        game = game.after(PASS if forced else players[game.seat].choose(position))
    return game
