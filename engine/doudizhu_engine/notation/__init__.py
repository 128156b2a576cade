"""Cards and turns as people and other programs write them, read in and written back."""

from doudizhu_engine.notation.card_map import CardMap
from doudizhu_engine.notation.declaring import loosest_rules, possible_plays
from doudizhu_engine.notation.labels import SEAT_NAMES, Player, parse_seat
from doudizhu_engine.notation.logs import at_turn, parse_history, read_history, settle
from doudizhu_engine.notation.reading import (
    NOTATIONS,
    Notation,
    check_spelling,
    parse_cards,
    read_cards,
    read_ranks,
    resolve,
    suits_of,
    write_card,
    write_deck,
)
from doudizhu_engine.notation.turns import Turn, WrittenTurn, read_play, read_turn
from doudizhu_engine.notation.written import Source, Token, Written, check_suits

__all__ = [
    "NOTATIONS",
    "SEAT_NAMES",
    "CardMap",
    "Notation",
    "Player",
    "Source",
    "Token",
    "Turn",
    "Written",
    "WrittenTurn",
    "at_turn",
    "check_spelling",
    "check_suits",
    "loosest_rules",
    "parse_cards",
    "parse_history",
    "parse_seat",
    "possible_plays",
    "read_cards",
    "read_history",
    "read_play",
    "read_ranks",
    "read_turn",
    "resolve",
    "settle",
    "suits_of",
    "write_card",
    "write_deck",
]
