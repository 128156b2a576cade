"""Cards and turns as people and other programs write them, read in and written back."""

from doudizhu_engine.notation.card_map import CardMap
from doudizhu_engine.notation.reading import (
    NOTATIONS,
    Notation,
    loosest_rules,
    parse_cards,
    read_cards,
    read_ranks,
    resolve,
    write_card,
    write_deck,
)
from doudizhu_engine.notation.turns import (
    SEAT_NAMES,
    Turn,
    WrittenTurn,
    at_turn,
    parse_history,
    read_history,
    read_play,
    read_turn,
)
from doudizhu_engine.notation.written import Source, Token, Written, check_suits

__all__ = [
    "NOTATIONS",
    "SEAT_NAMES",
    "CardMap",
    "Notation",
    "Source",
    "Token",
    "Turn",
    "Written",
    "WrittenTurn",
    "at_turn",
    "check_suits",
    "loosest_rules",
    "parse_cards",
    "parse_history",
    "read_cards",
    "read_history",
    "read_play",
    "read_ranks",
    "read_turn",
    "resolve",
    "write_card",
    "write_deck",
]
