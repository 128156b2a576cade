"""A request's `rules`."""

from dataclasses import replace
from typing import Any

from doudizhu_engine import PRESETS, PlayType, Rules
from doudizhu_engine.game.multipliers import BY_CARDS, MAX_FACTOR, BombKind
from doudizhu_engine.game.rules import (
    BIDDING_FOR,
    CHOICES,
    FAIR_BOMBS,
    MAX_BASE_HANDICAP,
    MAX_BOMBS_PER_DEAL,
    MAX_ROBS,
    MAX_WILDS,
    MAY_REPEAT,
)
from doudizhu_service import limits
from doudizhu_service.schemas.base import Incoming
from doudizhu_service.schemas.fields import Choice, Either, Flag, Items, Part, Whole
from doudizhu_service.schemas.numbers import FactorsBySize, Number

_BANNABLE = [kind for kind in PlayType if kind not in (PlayType.PASS, PlayType.SINGLE)]


def _option(name: str, about: str) -> Choice:
    return Choice(CHOICES[name], about)


def _by_cards(kind: BombKind, about: str) -> Either:
    sizes, most = BY_CARDS[kind]
    return Either(Whole(1, most), dict, FactorsBySize(sizes, Whole(1, most)), about)


class Multipliers(Incoming):
    """What each event multiplies the stake by. One that is left out stays as the preset has it."""

    bomb = _by_cards("bomb", "A bomb with no wilds: one factor, or one by number of cards.")
    rocket = Whole(1, MAX_FACTOR)
    chain_bomb = _by_cards(
        "chain_bomb",
        "One factor for the whole chain, or one by number of cards. "
        "Default: each of its fours doubles.",
    )
    spring = Whole(1, MAX_FACTOR)
    anti_spring = Whole(1, MAX_FACTOR)
    rob = Whole(1, MAX_FACTOR, "Each rob.")
    take = Whole(1, MAX_FACTOR, "The first call for the landlord's place.")
    forced_take = Whole(
        1, MAX_FACTOR, "In place of `take`, for a landlord forced by passes. Default: `take`."
    )
    soft_bomb = Whole(1, MAX_FACTOR, "A bomb of four cards, only some of them wild.")
    pure_bomb = Whole(1, MAX_FACTOR, "Four wilds, of one rank or both.")
    long_bomb = Whole(1, MAX_FACTOR, "A bomb of five cards or more, with wilds.")


class RuleOptions(Incoming):
    """A preset, with any of its options overridden."""

    preset = Choice(PRESETS, "The preset to start from.", default="classic")
    bidding = _option("bidding", "How the landlord is chosen.")
    all_pass = _option("all_pass", "What happens when nobody bids. Chengdu bidding never needs it.")
    doubling = _option(
        "doubling",
        "`per_farmer`: a farmer's double raises its own stake. `table`: it raises everyone's. "
        "`everyone`: each farmer and then the landlord may `double` or `super_double`.",
    )
    banned = Items(
        Choice(_BANNABLE, required=True),
        0,
        len(PlayType),
        "Types that may not be played. Replaces the preset's list. `single` cannot be banned.",
    )
    kickers_may_repeat = Either(
        Flag(),
        list,
        Items(Choice(MAY_REPEAT, required=True), 0, len(PlayType)),
        "Single kickers may share a rank: in every type, in none, or in those listed.",
    )
    rocket_as_kickers = Flag("Both jokers may be kickers of one play.")
    bomb_as_kickers = Flag("Four of a rank may be kickers.")
    spring = Flag("A spring or an anti-spring raises the multiplier.")
    max_multiplier = Whole(1, limits.MULTIPLIER, "Caps each farmer's multiplier, with doublings.")
    unit = Whole(1, limits.UNIT, "Points for each point bid.")
    three_twos_force = Flag("In Chengdu bidding, three 2s with no joker must also take.")
    any_wings = Flag("A plane's single wings may be any cards, even of the body's own ranks.")
    multipliers = Part(Multipliers)
    passers_may_rob = Flag("In `rob` bidding, a seat that declined to take may still rob.")
    last_word = Either(
        Flag(),
        str,
        Choice(["first_bidder"]),
        "In `rob` bidding with three players, a taker who was robbed may rob back. "
        "`first_bidder`: only a taker who was the first bidder.",
    )
    max_robs = Whole(0, MAX_ROBS, "The bidding ends after this many robs.")
    trust_history = Flag("A past play that these rules lack is accepted, and listed as assumed.")
    players = Whole(
        2,
        limits.SEATS,
        "Two play with no 3s or 4s, and bid by `rob` whatever the preset. "
        "Four play with two decks, and bid by `points`.",
    )
    base_handicap = Whole(0, MAX_BASE_HANDICAP, "With two players, the handicap before any rob.")
    wilds = Whole(0, MAX_WILDS, "How many ranks are wild. `table.wild` names them.")
    wilds_alone = _option(
        "wilds_alone", "Outside chains, whether a body needs one of the play's `own` ranks."
    )
    long_bombs = Flag("With wilds, a bomb may have 5 to 12 cards.")
    bombs_per_deal = Number(
        MAX_BOMBS_PER_DEAL,
        "The mean number of fours in the hands as dealt, in a room that does not shuffle. "
        f"{FAIR_BOMBS} or less is a fair shuffle.",
    )
    chain_bombs = _option(
        "chain_bombs", "Whether fours in a row, such as `33334444`, are a bomb, and how it ranks."
    )
    cap_winnings = Flag("Nobody wins more than their item of `table.balances`.")
    low_chains = Flag("With four players, the ace and the 2 may come under the 3, as in `A2345`.")
    consecutive_wings = Flag("With four players, a plane's pairs must be in a row.")
    bomb_quota = Flag(
        "With four players, a farmer may play one bomb after a pass or a bid of 1, and two after "
        "a bid of 2. The rocket counts."
    )
    opening_bonus = Flag("With four players, a first call of 3 wins a base of 4, and loses 3.")
    hidden_bottom = Flag("With four players, the farmers do not see the bottom cards.")


class RulesField(Either):
    """A preset's name or `RuleOptions`, loaded as `Rules`."""

    def __init__(self, about: str, **options: Any) -> None:
        super().__init__(Choice(PRESETS), dict, Part(RuleOptions), about, **options)

    def read(self, value: Any) -> Rules:
        options = super().read(value)
        if isinstance(options, str):
            return PRESETS[options]
        preset = PRESETS[options.pop("preset", "classic")]
        for name, given in options.items():
            if isinstance(given, list):
                options[name] = frozenset(map(PlayType, given))
            elif name == "multipliers":
                options[name] = preset.multipliers.changed(**given)
        if bidding := BIDDING_FOR.get(options.get("players")):
            options.setdefault("bidding", bidding)
        return replace(preset, **options)
