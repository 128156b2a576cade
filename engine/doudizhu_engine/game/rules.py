"""The options on which rooms differ, and the presets."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal

from doudizhu_engine.errors import IllegalError
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.shape import THREE_PLAYERS, GameShape
from doudizhu_engine.text import Text


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One room's rules. The defaults are `classic`; vary a preset with `dataclasses.replace`."""

    bidding: Literal["points", "chengdu", "rob"] = "points"
    all_pass: Literal["redeal", "first_bidder"] = "redeal"
    doubling: Literal["off", "per_farmer", "table"] = "off"
    banned: frozenset[PlayType] = frozenset()
    kickers_may_repeat: bool = True
    rocket_as_kickers: bool = False
    bomb_as_kickers: bool = False
    spring: bool = True
    max_multiplier: int | None = None
    unit: int = 1
    three_twos_force: bool = False

    def __post_init__(self) -> None:
        if self.banned & {PlayType.SINGLE, PlayType.PASS}:
            raise IllegalError(
                Text(
                    "single and pass cannot be banned: a seat must always have a move",
                    "不能禁用单张或不出：轮到的一方必须总有牌可出",
                ),
                "/rules/banned",
            )

    @property
    def shape(self) -> GameShape:
        return THREE_PLAYERS


CLASSIC = Rules()
PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "classic": CLASSIC,
        "casual": Rules(all_pass="first_bidder"),
        "chengdu": Rules(
            bidding="chengdu",
            doubling="per_farmer",
            banned=frozenset({PlayType.TRIO_PAIR, PlayType.PLANE_PAIRS, PlayType.FOUR_PAIRS}),
        ),
        "rob": Rules(bidding="rob"),
    }
)
