"""The types of play."""

from enum import StrEnum

from doudizhu_engine.text import Text


class PlayType(StrEnum):
    """A pass, then the fourteen types in their published order, then the chained bomb."""

    PASS = "pass"
    SINGLE = "single"
    PAIR = "pair"
    TRIO = "trio"
    TRIO_SINGLE = "trio_single"
    TRIO_PAIR = "trio_pair"
    STRAIGHT = "straight"
    PAIR_CHAIN = "pair_chain"
    PLANE = "plane"
    PLANE_SINGLES = "plane_singles"
    PLANE_PAIRS = "plane_pairs"
    FOUR_SINGLES = "four_singles"
    FOUR_PAIRS = "four_pairs"
    BOMB = "bomb"
    ROCKET = "rocket"
    CHAIN_BOMB = "chain_bomb"


TYPE_INDEX = {play_type: index for index, play_type in enumerate(PlayType)}
TYPE_NAMES = {
    PlayType.PASS: Text("pass", "不出"),
    PlayType.SINGLE: Text("single", "单张"),
    PlayType.PAIR: Text("pair", "对子"),
    PlayType.TRIO: Text("trio", "三张"),
    PlayType.TRIO_SINGLE: Text("trio with a single", "三带一"),
    PlayType.TRIO_PAIR: Text("trio with a pair", "三带一对"),
    PlayType.STRAIGHT: Text("straight", "顺子"),
    PlayType.PAIR_CHAIN: Text("pair chain", "连对"),
    PlayType.PLANE: Text("plane", "飞机"),
    PlayType.PLANE_SINGLES: Text("plane with singles", "飞机带翅膀（单张）"),
    PlayType.PLANE_PAIRS: Text("plane with pairs", "飞机带翅膀（对子）"),
    PlayType.FOUR_SINGLES: Text("four with two singles", "四带二"),
    PlayType.FOUR_PAIRS: Text("four with two pairs", "四带两对"),
    PlayType.BOMB: Text("bomb", "炸弹"),
    PlayType.ROCKET: Text("rocket", "王炸"),
    PlayType.CHAIN_BOMB: Text("chained bomb", "连炸"),
}
