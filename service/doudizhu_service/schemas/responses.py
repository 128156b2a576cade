"""What each route answers.

These schemas write the API reference. Replies skip them for speed, and tests hold replies to them.
"""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from marshmallow import INCLUDE, Schema, fields
from marshmallow.validate import Length, OneOf, Range

from doudizhu_engine import PRESETS, PlayType
from doudizhu_engine.advice import codes, results
from doudizhu_engine.aids.hint_cycle import PassStatus
from doudizhu_engine.game.auction import CALLS, TOP_BID, Phase
from doudizhu_engine.game.cards import LETTERS
from doudizhu_engine.game.position import LANDLORD_CARDS, SEATS
from doudizhu_engine.game.rulings import REFUSALS
from doudizhu_engine.game.scoring import FactorReason, Side
from doudizhu_service import limits
from doudizhu_service.problems import KINDS
from doudizhu_service.schemas.requests import RuleOptions

_Field = fields.Field[Any]


def _options(about: str = "", null: bool = False, optional: bool = False) -> dict[str, Any]:
    metadata = {"description": about} if about else {}
    return {"required": not optional, "allow_none": null, "metadata": metadata}


def _text(about: str = "", **flags: bool) -> _Field:
    return fields.String(**_options(about, **flags))


def _flag(about: str = "", **flags: bool) -> _Field:
    return fields.Boolean(**_options(about, **flags))


def _whole(about: str = "", within: Range | None = None, **flags: bool) -> _Field:
    return fields.Integer(validate=within, **_options(about, **flags))


def _number(about: str, within: Range | None = None) -> _Field:
    return fields.Float(validate=within, **_options(about))


def _seat(about: str = "", **flags: bool) -> _Field:
    return _whole(about, Range(0, SEATS - 1), **flags)


def _name(names: Iterable[str], about: str = "", **flags: bool) -> _Field:
    return fields.String(validate=OneOf([str(name) for name in names]), **_options(about, **flags))


def _code(meanings: Mapping[str, str]) -> _Field:
    listed = "\n".join(f"- `{code}`: {meaning}" for code, meaning in meanings.items())
    return _name(
        meanings, f"Stable, and the same in every language. The list may grow.\n\n{listed}"
    )


def _one(schema: type[Schema], about: str = "", **flags: bool) -> _Field:
    return fields.Nested(schema, **_options(about, **flags))


def _many(
    item: type[Schema] | _Field, about: str = "", most: int | None = None, **flags: bool
) -> _Field:
    inner = fields.Nested(item) if isinstance(item, type) else item
    size = Length(max=most) if most else None
    return fields.List(inner, validate=size, **_options(about, **flags))


def _points(about: str, **flags: bool) -> _Field:
    return _many(_whole(), about, SEATS, **flags)


def _card(about: str = "", null: bool = False) -> _Field:
    options = _options(about, null)
    options["metadata"]["type"] = ["string", "integer"]
    return fields.Raw(**options)


def _chance(about: str) -> _Field:
    return _number(about, Range(0, 1))


_OUTCOMES = get_args(results.Outcome)
_ROLES = ("landlord", "farmer")


class Outgoing(Schema):
    class Meta:
        unknown = INCLUDE  # responses may gain fields


class Cause(Outgoing):
    pointer = _text("A JSON Pointer into the request, such as `/table/history/4`; may be empty.")
    detail = _text("What is wrong there, and what to change.")


class Problem(Outgoing):
    """An error, as RFC 9457 problem details."""

    type = _text()
    title = _text("The phrase of the HTTP status.")
    status = _whole(within=Range(400, 599))
    code = _code({code: f"{kind.status}. {kind.meaning}" for code, kind in KINDS.items()})
    detail = _text("The first of `errors`.")
    errors = _many(Cause, most=limits.ERRORS)


class Play(Outgoing):
    """A play, or a pass."""

    type = _name(PlayType)
    name = _text("The type, in the language of the reply.")
    rank = _name(LETTERS, "The highest rank of the body. Null for a pass.", null=True)
    length = _whole("How many ranks the body has.", Range(0, 12))
    ranks = _text("Standard letters from low to high, with no suits.")
    cards = _many(
        _card(), "The caller's own cards as they were written, body first.", LANDLORD_CARDS
    )
    indices = _many(
        _whole(within=Range(0, limits.CARDS_LIST - 1)),
        "The places of `cards` in their hand, counted as parsed. Null if they come from none.",
        LANDLORD_CARDS,
        null=True,
    )


class Assumption(Outgoing):
    """A fact that the result needed, and that was not given."""

    pointer = _text("The field that would have given it.")
    value = fields.Raw(**_options("The value that was used.", null=True))
    text = _text()


class _Assuming(Outgoing):
    assumptions = _many(Assumption)


class _Viewed(Outgoing):
    seat = _seat("The seat on turn, from whose side the results are.")
    role = _name(_ROLES)


class Refusal(Outgoing):
    code = _code(REFUSALS)
    text = _text()


class Classification(_Assuming, _Viewed):
    valid = _flag("The cards form a play. A pass is valid only when there is a play to beat.")
    play = _one(Play, "Without a `hand`, its `indices` are places in `cards`.", null=True)
    in_hand = _flag("With a `hand`: whether it holds these ranks.", optional=True)
    beats = _flag("Present when there is a play to beat.", optional=True)
    reason = _one(Refusal, "Present when the cards are not valid or do not beat.", optional=True)


_Cycle = Outgoing.from_dict({"pass": _name(get_args(PassStatus), "Whether the seat may pass.")})


class Hints(_Cycle, _Assuming, _Viewed):  # type: ignore[misc, valid-type]
    last_play = _one(Play, "The play to beat. Null on a free lead.", null=True)
    responses = _many(Play, "In cycle order, with no pass.")
    next = _whole("The index after `selected`. Null with no responses.", Range(0), null=True)
    pass_advised = _flag("A teammate holds the trick and should be left with it.")


class Factor(Outgoing):
    reason = _name(get_args(FactorReason), "A snapshot's earlier rocket counts as `bomb`.")
    times = _whole("What it multiplies by: two bombs give 4.", Range(2))
    seats = _many(_seat(), "Every seat, or the farmers whose own stake it raises.", SEATS)


class Score(_Assuming):
    finished = _flag()
    winner = _name(get_args(Side), null=True)
    base = _whole("The winning bid.", Range(1, TOP_BID))
    multiplier = _whole("The one that all seats share, after any cap.", Range(1))
    factors = _many(Factor, "Before any cap.")
    cap = _whole("`max_multiplier`, if it lowered a stake.", Range(1), null=True)
    scores = _points("Points by seat. Null until finished.", null=True)
    if_landlord_wins = _points("Until finished: points by seat, with no spring.", optional=True)
    if_farmers_win = _points("Until finished: points by seat, with no spring.", optional=True)
    exact = _flag("False if a factor had to be assumed.")


class SearchReport(Outgoing):
    worlds = _whole("Layouts of the unseen cards that were tried.", Range(0))
    nodes = _whole("Positions visited.", Range(0))
    elapsed_ms = _number("Time spent searching, without any wait for a slot.", Range(0))
    stopped_by = _name(get_args(results.StoppedBy), "Only `time` makes an answer unrepeatable.")


class PlayReason(Outgoing):
    code = _code(codes.PLAY_REASONS)
    text = _text()


class CallReason(Outgoing):
    code = _code(codes.CALL_REASONS)
    text = _text()


class _Estimate(Outgoing):
    win_probability = _chance("The chance that this seat's side then wins.")
    expected_score = _number("This seat's expected points.")


class Suggestion(_Estimate):
    play = _one(Play)
    proof = _name(
        ("win", "loss"),
        "`win` if this seat can force it, however the unseen cards lie and whatever a teammate "
        "does. `loss` if every layout is lost. Never given from guessed counts.",
        null=True,
    )
    reasons = _many(PlayReason)


class Advice(_Assuming, _Viewed):
    suggestions = _many(Suggestion, "Best first.", limits.TOP)
    search = _one(SearchReport)


class HandAnalysis(Outgoing):
    ranks = _text("Standard letters from low to high.")
    play = _one(Play, "The whole hand as one play, if it is one.", null=True)
    min_plays = _whole("The length of `split`.", Range(1, LANDLORD_CARDS))
    split = _many(Play, "The fewest plays, with bombs and the rocket kept whole.", LANDLORD_CARDS)


class CardCounter(Outgoing):
    unseen = fields.Dict(
        values=_whole(within=Range(0, 4)),
        **_options("By standard letter, the cards neither in the hand nor known to be played."),
    )
    possible_bombs = _many(_text(), "The ranks of each bomb, or `BR`, that another seat may hold.")
    exact = _flag("Every unseen card is in another hand: all that was played is known.")


class Analysis(_Assuming, _Viewed):
    hand = _one(HandAnalysis)
    selected = _one(Classification, "Null if nothing is selected.", null=True)
    hints = _one(Hints)
    score = _one(Score)
    counter = _one(CardCounter)
    advice = _one(Advice)


class Step(Outgoing):
    seat = _seat()
    play = _one(Play)


class MoveResult(Outgoing):
    play = _one(Play)
    result = _name(_OUTCOMES)
    score = _whole("With objective `score`: the mover's points.", null=True, optional=True)


class Solution(_Assuming, _Viewed):
    result = _name(_OUTCOMES, "`unknown` when the time ran out.")
    best = _one(Play, "Null when the result is unknown.", null=True)
    line = _many(Step, "Best play to the end.", limits.HISTORY)
    moves = _many(MoveResult, "With `every_move`: each legal move.", optional=True)
    scores = _points("With objective `score`: points by seat, if proved.", null=True, optional=True)
    search = _one(SearchReport)


class CallSuggestion(_Estimate):
    call = _name(CALLS)
    reasons = _many(CallReason)


class Bidding(Outgoing):
    phase = _name(get_args(Phase))
    seat = _seat("The seat on turn. Null after a redeal.", null=True)
    role = _name(_ROLES, "Null until there is a landlord.", null=True)
    legal_calls = _many(_name(CALLS), "`pass` first, then from the weakest to the boldest.")
    landlord = _seat("Null until the bidding has chosen one.", null=True)
    base = _whole("The highest bid so far, and at least 1.", Range(1, TOP_BID))
    multiplier = _whole("The one that all seats share, from the calls so far.", Range(1))
    bottom_visible = _flag("Every seat may see the bottom cards.")
    suggestions = _many(
        CallSuggestion, "With a hand, or at `blind` or `look`. Best first.", optional=True
    )
    search = _one(SearchReport, optional=True)


class OpenHand(Outgoing):
    """The result for the mover with every hand open."""

    before = _name(_OUTCOMES)
    after = _name(_OUTCOMES)


class TurnReview(Step):
    best = _one(Play, "The best play from what this seat could see.")
    loss = _number("What the play gave up against `best`, in the objective's unit.", Range(0))
    verdict = _name(get_args(results.Verdict))
    win_probability = _chance("The mover's, after its play, from its own view.")
    reasons = _many(PlayReason, "For `best`.")
    open_hand = _one(OpenHand)
    stopped_by = _name(get_args(results.StoppedBy))


class SeatSummary(Outgoing):
    seat = _seat()
    decisions = _whole("Turns that were not forced.", Range(0))
    total_loss = _number("The sum of its turns' losses.", Range(0))
    inaccuracies = _whole(within=Range(0))
    mistakes = _whole(within=Range(0))
    blunders = _whole(within=Range(0))


class Review(Outgoing):
    turns = _many(TurnReview, most=limits.HISTORY)
    summary = _many(SeatSummary, "By seat.", SEATS)
    thrown_away_at = _whole(
        "The index of the last turn that made an open-hand win a loss.", Range(0), null=True
    )
    score = _one(Score)
    search = _one(SearchReport)


class Deal(Outgoing):
    hands = _many(_many(_card()), "By seat, 17 cards from low to high.", SEATS)
    bottom = _many(_card())
    face_up = _card("The card that chose the first bidder, in a first deal.", null=True)
    first_bidder = _seat()


class Presets(Outgoing):
    default = _name(PRESETS)
    presets = fields.Dict(values=fields.Nested(RuleOptions), **_options("By name."))


class Health(Outgoing):
    status = _name(["ok"])
    version = _text()
