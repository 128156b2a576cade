"""The rules of Dou Dizhu as a typed library.

The names below are its public surface. Searched advice is in `doudizhu_engine.advice`, which
is kept apart because it loads Numba.
"""

from doudizhu_engine.aids.counter import CardCount, count_cards
from doudizhu_engine.aids.hint_cycle import Hints, hints
from doudizhu_engine.aids.split import best_split
from doudizhu_engine.errors import DoudizhuError, IllegalError, ImpossibleError, UnreadableError
from doudizhu_engine.game.auction import Auction, must_take
from doudizhu_engine.game.cards import Cards, Rank
from doudizhu_engine.game.game import Game
from doudizhu_engine.game.multipliers import Multipliers
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.plays import PASS, Play, classify, legal_plays, readings
from doudizhu_engine.game.position import Assumption, Position, RoomFactor, Stakes
from doudizhu_engine.game.rules import PRESETS, Rules
from doudizhu_engine.game.rulings import Ruling, judge
from doudizhu_engine.game.scoring import Factor, Score, score
from doudizhu_engine.game.settlement import Cut
from doudizhu_engine.game.shape import GameShape, Tier
from doudizhu_engine.notation.logs import parse_history
from doudizhu_engine.notation.reading import parse_cards
from doudizhu_engine.notation.turns import Turn
from doudizhu_engine.table import Table, read_auction, read_table
from doudizhu_engine.table.dealing import Deal, deal
from doudizhu_engine.text import Reason, Text

__all__ = [
    "PASS",
    "PRESETS",
    "Assumption",
    "Auction",
    "CardCount",
    "Cards",
    "Cut",
    "Deal",
    "DoudizhuError",
    "Factor",
    "Game",
    "GameShape",
    "Hints",
    "IllegalError",
    "ImpossibleError",
    "Multipliers",
    "Play",
    "PlayType",
    "Position",
    "Rank",
    "Reason",
    "RoomFactor",
    "Rules",
    "Ruling",
    "Score",
    "Stakes",
    "Table",
    "Text",
    "Tier",
    "Turn",
    "UnreadableError",
    "best_split",
    "classify",
    "count_cards",
    "deal",
    "hints",
    "judge",
    "legal_plays",
    "must_take",
    "parse_cards",
    "parse_history",
    "read_auction",
    "read_table",
    "readings",
    "score",
]
