"""The options on which rooms differ, and the presets."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType
from typing import Literal, get_args, get_origin, get_type_hints

from doudizhu_engine.errors import ImpossibleError
from doudizhu_engine.game.cards import JOKERS, ONES, Cards
from doudizhu_engine.game.multipliers import Multipliers
from doudizhu_engine.game.options import check_choice, check_range, is_within, refuse
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.shape import BOMB_SIZE, FOUR_PLAYERS, SHAPE_FOR, GameShape
from doudizhu_engine.text import Text

FAIR_BOMBS = 0.3  # the mean number of fours that a fair shuffle deals to three hands
MAX_BOMBS_PER_DEAL = 6
MAX_ROBS = 10
MAX_BASE_HANDICAP = 6  # with every rob, the farmer must still play a card to win
MAX_WILDS = 2
BIDDING_FOR = {2: "rob", 4: "points"}  # by number of players, where there is no choice
MAY_REPEAT = (PlayType.PLANE_SINGLES, PlayType.FOUR_SINGLES)  # with several single kickers
_ONLY_FOR_FOUR = ("low_chains", "consecutive_wings", "bomb_quota", "opening_bonus", "hidden_bottom")
_NOT_FOR_FOUR = {
    "wilds": Text("wild cards", "癞子"),
    "chain_bombs": Text("chained bombs", "连炸"),
    "bombs_per_deal": Text("deals with no shuffle", "不洗牌"),
}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One room's rules. The defaults are `classic`; vary a preset with `dataclasses.replace`."""

    bidding: Literal["points", "chengdu", "rob"] = "points"
    all_pass: Literal["redeal", "first_bidder"] = "redeal"
    doubling: Literal["off", "per_farmer", "table", "everyone"] = "off"
    banned: frozenset[PlayType] = frozenset()
    kickers_may_repeat: bool | frozenset[PlayType] = True
    rocket_as_kickers: bool = False
    bomb_as_kickers: bool = False
    spring: bool = True
    max_multiplier: int | None = None
    unit: int = 1
    three_twos_force: bool = False
    any_wings: bool = False
    multipliers: Multipliers = field(default_factory=Multipliers)
    passers_may_rob: bool = False
    last_word: bool | Literal["first_bidder"] = True
    max_robs: int = 3
    trust_history: bool = False
    players: int = 3
    base_handicap: int = 1  # with two players
    wilds: int = 0  # how many ranks are wild
    wilds_alone: Literal["own", "any"] = "own"
    long_bombs: bool = False
    bombs_per_deal: float | None = None  # None is a fair shuffle, and replaces `FAIR_BOMBS` or less
    chain_bombs: Literal["off", "above_rocket", "below_rocket"] = "off"
    cap_winnings: bool = False  # nobody wins more than their balance
    # With four players:
    low_chains: bool = False  # the ace and the 2 may come under the 3
    consecutive_wings: bool = False  # a plane's pairs are in a row
    bomb_quota: bool = False  # a farmer's call limits its bombs
    opening_bonus: bool = False  # a first call of 3 (头撂) wins a base of 4
    hidden_bottom: bool = False  # the farmers never see it

    def __post_init__(self) -> None:
        object.__setattr__(self, "banned", frozenset(self.banned))  # rules are keys of caches
        if self.banned & {PlayType.SINGLE, PlayType.PASS}:
            raise refuse(
                "banned",
                "single and pass cannot be banned: a seat must always have a move",
                "不能禁用单张或不出：轮到的一方必须总有牌可出",
            )
        if not isinstance(self.kickers_may_repeat, int):
            object.__setattr__(self, "kickers_may_repeat", frozenset(self.kickers_may_repeat))
            if not self.kickers_may_repeat <= set(MAY_REPEAT):
                raise refuse(
                    "kickers_may_repeat",
                    "only plane_singles and four_singles have single kickers that could repeat",
                    "只有 plane_singles 和 four_singles 带的单张才可能重复",
                )
        for option, names in CHOICES.items():
            check_choice(option, getattr(self, option), names)
        check_choice("last_word", self.last_word, (True, False, "first_bidder"))
        check_range("players", self.players, min(SHAPE_FOR), max(SHAPE_FOR))
        check_range("wilds", self.wilds, 0, MAX_WILDS)
        check_range("max_robs", self.max_robs, 0, MAX_ROBS)
        check_range("base_handicap", self.base_handicap, 0, MAX_BASE_HANDICAP)
        if self.bombs_per_deal is not None:
            if not is_within(self.bombs_per_deal, MAX_BOMBS_PER_DEAL):
                en = f"bombs_per_deal must be a number from 0 to {MAX_BOMBS_PER_DEAL}"
                zh = f"bombs_per_deal 应是 0 到 {MAX_BOMBS_PER_DEAL} 之间的数"
                raise refuse("bombs_per_deal", en, zh)
            if self.bombs_per_deal <= FAIR_BOMBS:
                object.__setattr__(self, "bombs_per_deal", None)
        self._check_players()

    def _check_players(self) -> None:
        if (bidding := BIDDING_FOR.get(self.players, self.bidding)) != self.bidding:
            en, zh = ("two", "二") if self.players == 2 else ("four", "四")
            raise refuse(
                "bidding",
                f"{en} players bid by {bidding}, not {self.bidding}: set bidding to {bidding}",
                f"{zh}人斗地主只能用 {bidding} 叫牌，不能用 {self.bidding}："
                f"请把 bidding 设为 {bidding}",
            )
        four = self.players == FOUR_PLAYERS.seats
        for option in _NOT_FOR_FOUR if four else _ONLY_FOR_FOUR:
            if getattr(self, option) == getattr(Rules, option):
                continue
            if four:
                name = _NOT_FOR_FOUR[option]
                en = f"{name} are not supported with four players: leave out {option}"
                raise refuse(option, en, f"四人斗地主不支持{name.zh}：请去掉 {option}")
            en = f"{option} is only for four players: use the preset four_player or shanghai"
            raise refuse(option, en, f"{option} 只用于四人斗地主：请用预设 four_player 或 shanghai")

    @cached_property
    def shape(self) -> GameShape:
        return SHAPE_FOR[self.players]

    @property
    def most_robs(self) -> int:
        """How many robs an auction by `rob` can have."""
        if self.players == 2:
            return self.max_robs
        return min(self.max_robs, self.players - 1 + bool(self.last_word))

    @property
    def has_chain_bombs(self) -> bool:
        return self.chain_bombs != "off" and PlayType.CHAIN_BOMB not in self.banned

    @cached_property
    def play_raises_stake(self) -> bool:
        """False if no bomb and no spring multiplies anything."""
        times, sizes = self.multipliers, range(BOMB_SIZE, BOMB_SIZE * self.shape.decks + 1)
        factors = [times.rocket, *(times.factor("bomb", size) for size in sizes)]
        factors += [times.spring, times.anti_spring] * self.spring
        return max(factors) > 1 or bool(self.wilds) or self.has_chain_bombs

    def handicap(self, robs: int) -> int:
        """A farmer wins on coming down to this many cards (让牌)."""
        return self.base_handicap + robs if self.players == 2 else 0

    def check_wild(self, wild: Cards, complete: bool = True) -> None:
        """Refuse wild ranks that do not fit these rules. Unless `complete`, some may be unknown."""
        count = self.wilds
        if wild and self.players == FOUR_PLAYERS.seats:
            en, zh = "wild cards are not supported with four players", "四人斗地主不支持癞子"
        elif wild and not count:
            en = "these rules have no wild cards: use the preset wild or two_wilds, or set wilds"
            zh = "当前规则没有癞子：请使用预设 wild 或 two_wilds，或设置 wilds"
        elif wild.packed & JOKERS:
            en, zh = "a joker is never wild", "王不能是癞子"
        elif wild.packed & ~ONES:
            en, zh = f"name each wild rank once, not as {wild}", f"每个癞子点数只写一次：{wild}"
        elif absent := wild - self.shape.deck:
            en, zh = f"this deck has no {absent} to be wild", f"这副牌里没有 {absent}，不能做癞子"
        elif len(wild) > count or (complete and len(wild) < count):
            ranks = "one wild rank" if count == 1 else f"{count} wild ranks"
            en = f"these rules have {ranks}, but wild names {len(wild) or 'none'}"
            zh = f"当前规则有 {count} 个癞子点数，但 wild 给了 {len(wild)} 个"
        else:
            return
        raise ImpossibleError(Text(en, zh), "/table/wild")


def check_solvable(rules: Rules) -> None:
    if rules.shape.decks > 1:
        en = "the solver takes two or three hands, and not the game for four players"
        raise refuse("players", en, "残局求解只支持两手或三手牌，不支持四人斗地主")


CHOICES: Mapping[str, tuple[str, ...]] = {
    option: get_args(hint)
    for option, hint in get_type_hints(Rules).items()
    if get_origin(hint) is Literal
}
CLASSIC = Rules()
_WITH_WILDS = Multipliers(bomb=4, rocket=4)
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
        "happy": Rules(bidding="rob", doubling="everyone"),
        "wild": Rules(bidding="rob", wilds=1, multipliers=_WITH_WILDS),
        "two_wilds": Rules(bidding="rob", wilds=2, long_bombs=True, multipliers=_WITH_WILDS),
        "two_player": Rules(bidding="rob", players=2),
        "no_shuffle": Rules(bidding="rob", bombs_per_deal=2.5),
        "four_player": Rules(
            players=4, multipliers=Multipliers(bomb={4: 1, 5: 1, 6: 2, 7: 2, 8: 2})
        ),
        "shanghai": Rules(
            players=4,
            multipliers=Multipliers(bomb=1, rocket=1),
            spring=False,
            low_chains=True,
            consecutive_wings=True,
            bomb_quota=True,
            opening_bonus=True,
            hidden_bottom=True,
        ),
    }
)
