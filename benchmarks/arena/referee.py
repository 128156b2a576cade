"""Deals, and whole games under the engine's own rules."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from benchmarks.arena.players import Player
from doudizhu_engine import Cards, Game, Position, Rules, Table, read_table
from doudizhu_engine.game.cards import DECK
from doudizhu_engine.game.shape import THREE_PLAYERS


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
    size = THREE_PLAYERS.hand_size
    *hands, bottom = (Cards.of(deck[start : start + size]) for start in range(0, len(deck), size))
    return Deal(tuple(hands), bottom)


def play_game(rules: Rules, deal: Deal, players: Sequence[Player], bidding: Table) -> Position:
    """The finished game. `bidding` holds the calls or their outcome. Forced moves are not asked."""
    history = list[Cards]()
    table = replace(bidding, bottom=deal.bottom, history=history)
    opening = read_table(table, rules)
    game = Game.resume(opening, deal.for_landlord(opening.landlord))
    while not game.finished:
        move, *others = game.legal_moves()
        hand = game.hands[game.seat]
        game = game.after(players[game.seat].choose(rules, table, hand, 1)[0] if others else move)
        history.append(hand - game.hands[game.seat - 1])
    return read_table(table, rules)
