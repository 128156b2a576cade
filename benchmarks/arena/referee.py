"""Deals, and whole games under the engine's own rules."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from benchmarks.arena.players import Player
from doudizhu_engine import Cards, Position, Rules, Table, legal_plays, read_table
from doudizhu_engine.game.cards import DECK
from doudizhu_engine.game.position import FARMER_CARDS, SEATS


class Deal(NamedTuple):
    hands: tuple[Cards, ...]  # seventeen each
    bottom: Cards

    def for_landlord(self, landlord: int) -> list[Cards]:
        """The hands as play begins."""
        hands = list(self.hands)
        hands[landlord] += self.bottom
        return hands


def shuffle(seed: int, number: int) -> Deal:
    deck = random.Random(f"arena {seed} {number}").sample(list(DECK), len(DECK))
    *hands, bottom = (
        Cards.of(deck[start : start + FARMER_CARDS]) for start in range(0, len(deck), FARMER_CARDS)
    )
    return Deal(tuple(hands), bottom)


def play_game(rules: Rules, deal: Deal, players: Sequence[Player], bidding: Table) -> Position:
    """The finished game. `bidding` holds the calls or their outcome. Forced moves are not asked."""
    position = read_table(bidding, rules)
    hands, history = deal.for_landlord(position.landlord), list[Cards]()
    seat, last, last_seat = position.landlord, None, position.landlord
    while all(hands):
        last = None if seat == last_seat else last
        plays = {play.cards: play for play in legal_plays(hands[seat], last, rules)}
        if len(plays) + bool(last) == 1:
            cards = next(iter(plays), Cards())
        else:
            table = replace(bidding, bottom=deal.bottom, history=history)
            cards = players[seat].choose(rules, table, hands[seat], 1)[0]
        if cards:
            last, last_seat = plays[cards], seat
            hands[seat] -= cards
        history.append(cards)
        seat = (seat + 1) % SEATS
    return read_table(replace(bidding, bottom=deal.bottom, history=history), rules)
