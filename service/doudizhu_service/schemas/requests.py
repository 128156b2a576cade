"""What each route accepts."""

from dataclasses import replace
from typing import Any, get_args, get_type_hints

from doudizhu_engine import PRESETS, PlayType, Rules
from doudizhu_engine.advice.results import Level, Objective
from doudizhu_engine.aids.hint_cycle import Kickers
from doudizhu_engine.game.auction import TOP_BID
from doudizhu_engine.game.rules import MAX_ROBS
from doudizhu_engine.table.notation import Notation
from doudizhu_service import limits
from doudizhu_service.limits import LANDLORD_CARDS, SEATS
from doudizhu_service.problems import Json
from doudizhu_service.schemas.base import Incoming
from doudizhu_service.schemas.fields import Bid, Call, CardsField, Choice, Flag, Items, Part, Whole

_BANNABLE = [kind for kind in PlayType if kind not in (PlayType.PASS, PlayType.SINGLE)]


def _seat(about: str = "", **options: Any) -> Whole:
    return Whole(0, SEATS - 1, about, **options)


def _option(name: str, about: str) -> Choice:
    return Choice(get_args(get_type_hints(Rules)[name]), about)


class RuleOptions(Incoming):
    """A preset, with any of its options overridden."""

    preset = Choice(PRESETS, "The preset to start from.", default="classic")
    bidding = _option("bidding", "How the landlord is chosen.")
    all_pass = _option("all_pass", "What happens when nobody bids. Chengdu bidding never needs it.")
    doubling = _option("doubling", "Whose stake a double raises: the farmer's own, or everyone's.")
    banned = Items(
        Choice(_BANNABLE, required=True),
        0,
        len(PlayType),
        "Types that may not be played. Replaces the preset's list. `single` cannot be banned.",
    )
    kickers_may_repeat = Flag("Single kickers may share a rank.")
    rocket_as_kickers = Flag("Both jokers may be kickers of one play.")
    bomb_as_kickers = Flag("Four of a rank may be kickers.")
    spring = Flag("A spring or an anti-spring doubles the multiplier.")
    max_multiplier = Whole(1, limits.MULTIPLIER, "Caps each farmer's multiplier, with doublings.")
    unit = Whole(1, limits.UNIT, "Points for each point bid.")
    three_twos_force = Flag("In Chengdu bidding, three 2s with no joker must also take.")


class RulesField(Part):
    """A preset's name or `RuleOptions`, loaded as `Rules`."""

    _preset = Choice(PRESETS)

    def read(self, value: Any) -> Rules:
        if not isinstance(value, dict):
            return PRESETS[self._preset.read(value)]
        options = super().read(value)
        if "banned" in options:
            options["banned"] = frozenset(map(PlayType, options["banned"]))
        return replace(PRESETS[options.pop("preset", "classic")], **options)

    def shape(self) -> Json:
        return {"anyOf": [self._preset.shape(), super().shape()]}


class Table(Incoming):
    """What the seat on turn can see. Every field is optional, and is checked against the rest.

    Give the bidding as `calls` or as its outcome, and the play as `history` or as a snapshot.
    Lists by seat have one item for each hand at the table; `null` stands for one not known.
    """

    landlord = _seat("The landlord's seat. `calls` decides it.", default=0)
    bottom = CardsField("All three bottom cards. Ignored for a seat that may not see them.")
    first_bidder = _seat("The seat that made the first call.", default=0)
    calls = Items(Call(required=True), 0, limits.CALLS, "Every call in order, doubling included.")
    bid = Bid(1, TOP_BID, "The winning bid, under `points` bidding.", default=1)
    blind = Flag("The landlord took blind, under `chengdu` bidding.")
    robs = Whole(0, MAX_ROBS, "How many times a seat robbed, under `rob` bidding.")
    doubled = Items(_seat(required=True), 0, SEATS - 1, "The farmers who doubled.")
    redoubled = Flag("The landlord redoubled.")
    history = Items(
        CardsField(required=True),
        0,
        limits.HISTORY,
        "Every turn from the landlord's first lead, passes included.",
    )
    seat = _seat("The seat on turn. Default: the landlord.")
    last_play = CardsField("The latest play that was not a pass.")
    last_seat = _seat("Who made it; `seat` itself means a free lead. Default: the seat before.")
    cards_left = Items(Whole(0, LANDLORD_CARDS), 2, SEATS, "By seat, how many cards it holds.")
    played = Items(CardsField(), 2, SEATS, "By seat, all that it has played, with `last_play`.")
    plays_made = Items(Whole(0, LANDLORD_CARDS), 2, SEATS, "By seat, its turns that were no pass.")
    bombs = Whole(0, limits.BOMBS, "Bombs played, counting the rocket and `last_play`.")


class Search(Incoming):
    """How hard to look, and for what."""

    level = Choice(get_args(Level), "A fixed amount of work.", default="normal")
    time_ms = Whole(
        1,
        limits.TIME_MS,
        "A hard ceiling, which includes any wait for a search slot. "
        "Default: `2000`, or `10000` for a whole review.",
    )
    objective = Choice(
        get_args(Objective),
        "Expected points or the chance to win. Default: `score`, or `win` for a solve.",
    )
    seed = Whole(0, limits.SEED, "Fixes the search's random choices.", default=0)
    top = Whole(1, limits.TOP, "How many plays to suggest.", default=3)


class _Request(Incoming):
    rules = RulesField(RuleOptions, "A preset's name, or options.", default="classic")
    notation = Choice(get_args(Notation), "How cards are written.", default="standard")


class ScoreRequest(_Request):
    table = Part(Table, "Absent means a free lead.")


class ClassifyRequest(ScoreRequest):
    cards = CardsField("The cards that the seat on turn would play.", required=True)
    hand = CardsField("Its whole hand, to learn `in_hand` and the cards' places in it.")


class _HandRequest(ScoreRequest):
    hand = CardsField("The cards that the seat on turn holds now.", required=True)


class HintsRequest(_HandRequest):
    selected = CardsField("The cards that the player has selected.")
    kickers = Choice(
        get_args(Kickers), "`cheapest` lists one play per type, length and rank.", default="all"
    )


class _Searching(Incoming):
    search = Part(Search)


class SuggestRequest(_Searching, _HandRequest):
    pass


class AnalyzeRequest(_Searching, HintsRequest):
    pass


class BidRequest(_Searching, ScoreRequest):
    hand = CardsField("The hand of the seat on turn: 17 cards, or 20 for a landlord.")


class SolveRequest(_Searching, ScoreRequest):
    hands = Items(CardsField(required=True), 2, SEATS, "By seat, as held now.", required=True)
    every_move = Flag("Also give a result for each legal move.")


class ReviewRequest(_Searching, _Request):
    hands = Items(CardsField(required=True), SEATS, SEATS, "By seat, as play began.", required=True)
    table = Part(Table, "The game, with its `history`.", required=True)


class DealRequest(_Request):
    seed = Whole(0, limits.SEED, "Fixes the deal. Absent: the system's secure source is used.")
    previous_first_bidder = _seat("The last deal's first bidder. The next seat then bids first.")
