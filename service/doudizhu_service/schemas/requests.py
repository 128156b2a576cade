"""What each route accepts."""

from typing import Any, get_args

from doudizhu_engine.advice.results import Level, Objective
from doudizhu_engine.aids.hint_cycle import Kickers
from doudizhu_engine.game.auction import DOUBLES, TOP_BID
from doudizhu_engine.game.multipliers import MAX_FACTOR
from doudizhu_engine.game.rules import MAX_ROBS, check_solvable
from doudizhu_engine.table.stakes import MAX_FACTOR_NAME, MAX_FACTORS
from doudizhu_service import limits
from doudizhu_service.limits import LANDLORD_CARDS, SEATS
from doudizhu_service.problems import Json
from doudizhu_service.schemas.base import Incoming
from doudizhu_service.schemas.cards import (
    NOTATION,
    CardsField,
    DeclaredPlay,
    History,
    Turn,
    play_field,
)
from doudizhu_service.schemas.fields import (
    Bid,
    Calls,
    Choice,
    Either,
    Flag,
    Items,
    Part,
    Strict,
    Whole,
    Words,
)
from doudizhu_service.schemas.numbers import Number
from doudizhu_service.schemas.rules import RulesField


def _seat(about: str = "", **options: Any) -> Whole:
    return Whole(0, SEATS - 1, about, **options)


def _by_seat(item: Strict, about: str, **options: Any) -> Items:
    return Items(item, 2, SEATS, about, **options)


class RoomFactor(Incoming):
    """A multiplier of the room's own, such as a bonus for the bottom cards."""

    name = Words(
        MAX_FACTOR_NAME, "Any text that is not empty. The score gives it back.", required=True
    )
    times = Whole(1, MAX_FACTOR, required=True)
    seat = _seat("The one farmer whose stake it raises. Default: it raises everyone's.")


class Table(Incoming):
    """What the seat on turn can see. Every field is optional, and is checked against the rest.

    Give the bidding as `calls` or as its outcome, and the play as `history` or as a snapshot.
    Lists by seat have one item for each hand at the table; `null` stands for one not known.
    """

    landlord = _seat("The landlord's seat. `calls` decides it.", default=0)
    bottom = CardsField("All the bottom cards. Ignored for a seat that may not see them.")
    wild = CardsField("The wild ranks known so far, such as `7` or `59`. Play needs them all.")
    shown = _by_seat(CardsField(), "By seat, the cards that it now holds face up, or null.")
    first_bidder = _seat("The seat that made the first call.", default=0)
    calls = Calls(
        "Every call in order, doubling included: a list, or one string such as `1, pass, 3`."
    )
    bid = Bid(1, TOP_BID, "The winning bid, under `points` bidding.", default=1)
    blind = Flag("The landlord took blind, under `chengdu` bidding.")
    forced = Flag("Everyone passed, and `all_pass` made the first bidder the landlord.")
    robs = Whole(0, MAX_ROBS, "How many times a seat robbed, under `rob` bidding.")
    doubled = Items(_seat(required=True), 0, SEATS - 1, "The farmers who doubled.")
    redoubled = Flag("The landlord redoubled.")
    doubles = _by_seat(
        Whole(1, max(DOUBLES.values())),
        "By seat, 1, 2 or 4: its own factor, when `doubling` is `everyone`.",
    )
    factors = Items(Part(RoomFactor, required=True), 0, MAX_FACTORS, "The room's own factors.")
    skills = _by_seat(
        Number(limits.SKILL),
        "By seat, how well it plays, on the scale of `search.skill`; 0 moves at random. Null is a "
        "good player who sometimes slips. The item of the seat on turn is ignored.",
    )
    balances = _by_seat(
        Whole(0, limits.POINTS),
        "By seat, the most that it can lose, in points, or null for no limit.",
    )
    history = Either(
        History(),
        str,
        Words(limits.HISTORY_TEXT),
        "Every turn from the landlord's first lead. Passes may be left out where turns name their "
        "seats. One string is split at line ends or `/`, or else at commas.",
    )
    seat = _seat("The seat on turn. Default: the landlord.")
    last_play = play_field(Turn, "The latest play that was not a pass.")
    last_seat = _seat("Who made it; `seat` itself means a free lead. Default: the seat before.")
    cards_left = _by_seat(Whole(0, LANDLORD_CARDS), "By seat, how many cards it holds.")
    played = _by_seat(CardsField(), "By seat, all that it has played, with `last_play`.")
    plays_made = _by_seat(Whole(0, LANDLORD_CARDS), "By seat, its turns that were no pass.")
    bombs = Whole(
        0, limits.BOMBS, "Bombs played, with `last_play`. The rocket or a chained bomb is one."
    )
    bombs_made = _by_seat(
        Whole(0, limits.BOMBS), "By seat, its share of `bombs`, for `bomb_quota`."
    )


class Search(Incoming):
    """How hard to look, and for what."""

    level = Choice(get_args(Level), "A fixed amount of work.", default="normal")
    time_ms = Whole(
        1,
        limits.TIME_MS,
        "A ceiling, which includes any wait for a search slot. A suggestion's first estimate, "
        "which takes about a millisecond, is always made. "
        "Default: `2000`, or `10000` for a whole review.",
    )
    objective = Choice(
        get_args(Objective),
        "Expected points or the chance to win. Default: `score`, or `win` for a solve.",
    )
    seed = Whole(0, limits.SEED, "Fixes the search's random choices.", default=0)
    top = Whole(1, limits.TOP, "How many plays to suggest.", default=3)
    skill = Whole(
        1,
        limits.SKILL,
        "For suggested plays, how well a robot plays. Below the highest, `level` adds no search, "
        "and the first suggestion is sometimes a beginner's.",
        default=limits.SKILL,
    )


class _Request(Incoming):
    rules = RulesField("A preset's name, or options.", default="classic")
    notation = NOTATION


class ScoreRequest(_Request):
    table = Part(Table, "Absent means a free lead.")


class ClassifyRequest(ScoreRequest):
    cards = play_field(DeclaredPlay, "The cards that the seat on turn would play.", required=True)
    hand = CardsField("Its whole hand, to learn `in_hand` and the cards' places in it.")


class _HandRequest(ScoreRequest):
    hand = CardsField("The cards that the seat on turn holds now.", required=True)


class HintsRequest(_HandRequest):
    selected = play_field(DeclaredPlay, "The cards that the player has selected.")
    kickers = Choice(
        get_args(Kickers), "`cheapest` lists one play per type, length and rank.", default="all"
    )


class _Searching(Incoming):
    search = Part(Search)


class SuggestRequest(_Searching, _HandRequest):
    consider = Items(
        play_field(DeclaredPlay, required=True),
        0,
        limits.CONSIDER,
        "Legal plays, or the pass, to search as fully as the best one and answer in `considered`.",
    )
    explain = Flag("Also give each searched play's `line`, and `beliefs` about the other hands.")


class AnalyzeRequest(SuggestRequest, HintsRequest):
    pass


class BidRequest(_Searching, ScoreRequest):
    hand = CardsField("The hand of the seat on turn as dealt, with the bottom for a landlord.")


class SolveRequest(_Searching, ScoreRequest):
    hands = _by_seat(CardsField(required=True), "By seat, as held now.", required=True)
    every_move = Flag("Also give a result for each legal move.")

    def check(self, body: object) -> Json:
        """Two decks are refused before any fault in their table."""
        fields = super().check(body)
        if "rules" in fields:
            check_solvable(fields["rules"])
        return fields


class ReviewRequest(_Searching, _Request):
    hands = _by_seat(
        CardsField(),
        "By seat, as play began; or as dealt, if the table has `bottom`. Null for one not known.",
        required=True,
    )
    table = Part(
        Table, "The game, with its `history`. `wild` is in the order revealed.", required=True
    )


class DealRequest(_Request):
    seed = Whole(0, limits.SEED, "Fixes the deal. Absent: the system's secure source is used.")
    previous_first_bidder = _seat("The last deal's first bidder. The next seat then bids first.")
