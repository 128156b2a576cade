"""The API's replies. The service renders them, and describes them, from these declarations.

Codes and names are typed as `str`, since a newer server may add to them. A field with a default
is one that a reply may leave out, or else it is `_ALWAYS` sent, except by an older server.
"""

from dataclasses import field
from typing import Annotated, Any

from doudizhu_client._decoding import Result, Says
from doudizhu_client.inputs import RuleOptions

_Long = Annotated[int, Says(format="int64")]
_Count = Annotated[int, Says(minimum=0)]
_Seat = Annotated[int, Says(minimum=0, maximum=2)]
_Chance = Annotated[float, Says(minimum=0, maximum=1)]
_Amount = Annotated[float, Says(minimum=0)]
_Role = Annotated[str, Says(of="Role")]
_Call = Annotated[str, Says(of="Call")]
_Outcome = Annotated[str, Says(of="Outcome")]
_StoppedBy = Annotated[str, Says(of="StoppedBy")]
_BY_SEAT, _BY_CARD, _BY_TURN = Says(maxItems=3), Says(maxItems=20), Says(maxItems=162)
_NULL, _ALWAYS = Says(nullable=True), Says(always=True)
_Bid = Annotated[int, Says(minimum=1, maximum=3)]
_Multiplier = Annotated[_Long, Says(minimum=1)]
_Points = Annotated[list[_Long], _BY_SEAT]


class Cause(Result):
    pointer: Annotated[
        str, "A JSON Pointer into the request, such as `/table/history/4`; may be empty."
    ]
    detail: Annotated[str, "What is wrong there, and what to change."]


class Reason(Result):
    code: str
    text: str


_PlayReasons = list[Annotated[Reason, Says(of="PlayReason")]]


class Assumption(Result):
    """A fact that the result needed, and that was not given."""

    pointer: Annotated[str, "The field that would have given it."]
    value: Annotated[Any, "The value that was used."]
    text: str


class Play(Result):
    """A play, or a pass."""

    type: Annotated[str, Says(of="PlayType")]
    name: Annotated[str, "The type, in the language of the reply."]
    rank: Annotated[str | None, Says(of="Rank"), "The highest rank of the body. Null for a pass."]
    length: Annotated[int, Says(minimum=0, maximum=12), "How many ranks the body has."]
    ranks: Annotated[str, "Standard letters from low to high, with no suits."]
    cards: Annotated[
        list[str | int], _BY_CARD, "The caller's own cards as they were written, body first."
    ]
    indices: Annotated[
        list[Annotated[int, Says(minimum=0, maximum=53)]] | None,
        _BY_CARD,
        "The places of `cards` in their hand, counted as parsed. Null if they come from none.",
    ]
    tier: Annotated[str | None, Says(of="Tier"), "Of a bomb. The tiers go from low to high."] = None
    stands_for: Annotated[
        str | None, "The ranks as they are read, if a wild is used as another rank."
    ] = None

    @property
    def is_pass(self) -> bool:
        return self.type == "pass"

    def __str__(self) -> str:
        return " ".join(map(str, self.cards)) or self.name


class SearchReport(Result):
    worlds: Annotated[_Count, "Layouts of the unseen cards that were tried."]
    nodes: Annotated[_Long, Says(minimum=0), "Positions visited."]
    elapsed_ms: Annotated[_Amount, "Time spent searching, without any wait for a slot."]
    stopped_by: Annotated[_StoppedBy, "Only `time` makes an answer unrepeatable."]


class _Viewed(Result):
    seat: Annotated[_Seat, "The seat on turn, from whose side the results are."]
    role: _Role


class Classification(_Viewed):
    valid: Annotated[
        bool, "The cards form a play. A pass is valid only when there is a play to beat."
    ]
    ranks: Annotated[str, _ALWAYS, "The cards in standard letters, even if they are no play."] = ""
    play: Annotated[
        Play | None,
        "The reading that was declared, or else would be assumed. "
        "Without a `hand`, its `indices` are places in `cards`.",
    ]
    readings: Annotated[
        list[Play], _ALWAYS, "Every play that the cards form, by type and then by rank."
    ] = field(default_factory=list)
    in_hand: Annotated[bool | None, "With a `hand`: whether it holds these ranks."] = None
    beats: Annotated[bool | None, "Present when there is a play to beat."] = None
    reason: Annotated[
        Reason | None, Says(of="Refusal"), "Present when the cards are not valid or do not beat."
    ] = None
    assumptions: list[Assumption]


class Hints(_Viewed):
    last_play: Annotated[Play | None, "The play to beat. Null on a free lead."]
    responses: Annotated[list[Play], "In cycle order, with no pass."]
    next: Annotated[_Count | None, "The index after `selected`. Null with no responses."]
    pass_: Annotated[str, Says(of="PassStatus"), "Whether the seat may pass."]
    pass_advised: Annotated[bool, "A teammate holds the trick and should be left with it."]
    assumptions: list[Assumption]


class Factor(Result):
    reason: Annotated[str, Says(of="FactorReason"), "A snapshot's earlier rocket counts as `bomb`."]
    times: Annotated[_Long, Says(minimum=2), "What it multiplies by: two bombs give 4."]
    seats: Annotated[list[_Seat], _BY_SEAT, "Every seat, or the farmers whose own stake it raises."]
    name: Annotated[str | None, "With the reason `room`: its name, as it was given."] = None


_Handicap = Annotated[
    _Count | None, "With two players: the farmer wins on coming down to this many cards."
]
_AtStake = Annotated[_Points | None, "Until finished: points by seat, with no spring."]


class Score(Result):
    finished: bool
    winner: Annotated[str | None, Says(of="Side")]
    base: Annotated[_Bid, "The winning bid."]
    multiplier: Annotated[_Multiplier, "The one that all seats share, after any cap."]
    factors: Annotated[list[Factor], "Before any cap."]
    cap: Annotated[_Multiplier | None, "`max_multiplier`, if it lowered a stake."]
    scores: Annotated[_Points | None, "Points by seat. Null until finished."]
    if_landlord_wins: _AtStake = None
    if_farmers_win: _AtStake = None
    handicap: _Handicap = None
    exact: Annotated[bool, "False if a factor had to be assumed."]
    assumptions: list[Assumption]


class Estimate(Result):
    """What a play or a call is worth to the seat that makes it."""

    win_probability: Annotated[_Chance, "The chance that this seat's side then wins."]
    expected_score: Annotated[float, "This seat's expected points."]
    reasons: _PlayReasons


class _OfPlay(Result):
    play: Play


class Step(Result):
    seat: _Seat
    play: Play


class Suggestion(Estimate, _OfPlay):
    proof: Annotated[
        str | None,
        Says(of="Proof"),
        "`win` if this seat can force it, however the unseen cards lie and whatever a teammate "
        "does. `loss` if every layout is lost. Never given from guessed counts.",
    ]
    searched: Annotated[bool, _ALWAYS, "If not, the figures are the network's estimate."] = False
    margin: Annotated[
        _Chance | None,
        _ALWAYS,
        "Half the width of a 95% interval on `win_probability`, from sampling. It is 0 if every "
        "layout was played to its end, and null if the play was not searched.",
    ] = None
    line: Annotated[
        list[Step] | None,
        _BY_TURN,
        "With `explain`, for a play that was searched or proved to win: the play and the likely "
        "next turns, 9 at most. For a proved win it is the way out, to the end of the game.",
    ] = None


class Belief(Result):
    """What another seat is likely to hold."""

    expected: Annotated[
        dict[str, Annotated[float, Says(minimum=0, maximum=4)]],
        "By standard letter, the mean count of the rank.",
    ]
    holds: Annotated[dict[str, _Chance], "By standard letter, the chance of at least one."]
    bomb: Annotated[_Chance, "The chance of a bomb or the rocket."]
    known: Annotated[
        list[str | int],
        _BY_CARD,
        "The cards that it surely has, from low to high, as the request wrote them.",
    ]
    known_ranks: Annotated[str, "The same in standard letters, with no suits."]


class Advice(_Viewed):
    suggestions: Annotated[list[Suggestion], Says(maxItems=100), "Best first."]
    considered: Annotated[
        list[Suggestion] | None,
        Says(maxItems=11),
        "The plays of `consider` in its order, then a legal `selected` that is not among them.",
    ] = None
    beliefs: Annotated[
        list[Belief | None] | None, _BY_SEAT, "With `explain`: by seat, and null for one's own."
    ] = None
    search: SearchReport
    assumptions: list[Assumption]


class HandAnalysis(Result):
    ranks: Annotated[str, "Standard letters from low to high."]
    play: Annotated[Play | None, "The whole hand as one play, if it is one."]
    min_plays: Annotated[int, Says(minimum=1, maximum=20), "The length of `split`."]
    split: Annotated[
        list[Play], _BY_CARD, "The fewest plays, with bombs and the rocket kept whole."
    ]


class CardCounter(Result):
    unseen: Annotated[
        dict[str, Annotated[int, Says(minimum=0, maximum=4)]],
        "By standard letter, the cards neither in the hand nor known to be played.",
    ]
    possible_bombs: Annotated[
        list[str], "The ranks of each bomb, or `BR`, that another seat may hold."
    ]
    exact: Annotated[bool, "Every unseen card is in another hand: all that was played is known."]


class Analysis(_Viewed):
    hand: HandAnalysis
    selected: Annotated[Classification | None, "Null if nothing is selected."]
    hints: Hints
    score: Score
    counter: CardCounter
    advice: Advice
    assumptions: list[Assumption]


class MoveResult(_OfPlay):
    result: _Outcome
    score: Annotated[_Long | None, _NULL, "With objective `score`: the mover's points."] = None


class Solution(_Viewed):
    result: Annotated[_Outcome, "`unknown` when the time ran out."]
    best: Annotated[Play | None, "Null when the result is unknown."]
    line: Annotated[list[Step], _BY_TURN, "Best play to the end."]
    moves: Annotated[list[MoveResult] | None, "With `every_move`: each legal move."] = None
    scores: Annotated[
        _Points | None, _NULL, "With objective `score`: points by seat, if proved."
    ] = None
    search: SearchReport
    assumptions: list[Assumption]


class _OfCall(Result):
    call: _Call


class CallSuggestion(Estimate, _OfCall):
    reasons: list[Annotated[Reason, Says(of="CallReason")]]
    searched: Annotated[bool, _ALWAYS, "False for a call that voids the deal."] = False
    margin: Annotated[
        _Chance | None,
        _ALWAYS,
        "Half the width of a 95% interval on `win_probability`, from sampling. It is null if the "
        "call was not searched.",
    ] = None


class Bidding(Result):
    phase: Annotated[str, Says(of="Phase")]
    seat: Annotated[_Seat | None, "The seat on turn. Null after a redeal."]
    role: Annotated[_Role | None, "Null until there is a landlord."]
    legal_calls: Annotated[list[_Call], "`pass` first, then from the weakest to the boldest."]
    landlord: Annotated[_Seat | None, "Null until the bidding has chosen one."]
    base: Annotated[_Bid, "The highest bid so far, and at least 1."]
    multiplier: Annotated[_Multiplier, "The one that all seats share, from the calls so far."]
    handicap: _Handicap = None
    bottom_visible: Annotated[bool, "Every seat may see the bottom cards."]
    suggestions: Annotated[
        list[CallSuggestion] | None, "With a hand, or at `blind` or `look`. Best first."
    ] = None
    search: SearchReport | None = None


class OpenHand(Result):
    """The result for the mover with every hand open."""

    before: _Outcome
    after: _Outcome


_Verdict = Annotated[str | None, Says(of="Verdict"), "Null if it is not judged."]
_Loss = Annotated[_Amount | None, "What it gave up against `best`, in the objective's unit."]
_After = Annotated[_Chance | None, "The mover's, after its move, from its own view."]
_WhyWorse = Annotated[
    list[Annotated[Reason, Says(of="FaultReason")]], _ALWAYS, "For an inaccuracy or worse."
]


class TurnReview(Step):
    """A turn is not judged if its seat's hand is null, or if it makes or answers a trusted play."""

    best: Annotated[Play | None, "The best play from what this seat could see."]
    loss: _Loss
    verdict: _Verdict
    win_probability: _After
    reasons: Annotated[_PlayReasons, "For `best`."]
    why_worse: _WhyWorse = field(default_factory=list)
    open_hand: OpenHand
    stopped_by: _StoppedBy


class CallReview(Result):
    """A call is not judged without the cards that its seat held then, or once time has run out."""

    seat: _Seat
    call: _Call
    best: Annotated[_Call | None, "The best call from what this seat could see."]
    loss: _Loss
    verdict: _Verdict
    win_probability: _After
    reasons: Annotated[list[Annotated[Reason, Says(of="CallReason")]], "For `best`."]
    why_worse: _WhyWorse
    stopped_by: _StoppedBy


class SeatSummary(Result):
    seat: _Seat
    decisions: Annotated[_Count, "Turns that were judged, and not forced."]
    total_loss: Annotated[_Amount, "The sum of its turns' losses."]
    inaccuracies: _Count
    mistakes: _Count
    blunders: _Count
    accuracy: Annotated[
        _Chance | None,
        _ALWAYS,
        "The mean over its decisions and its calls, each from 1 for no loss to 0 for a blunder. "
        "Null if it has none that is judged.",
    ] = None
    costliest_turn: Annotated[
        _Count | None, _ALWAYS, "The index of its inaccuracy or worse with the greatest loss."
    ] = None


class Review(Result):
    calls: Annotated[
        list[CallReview], _ALWAYS, Says(maxItems=16), "One for each of the table's."
    ] = field(default_factory=list)
    turns: Annotated[list[TurnReview], _BY_TURN]
    summary: Annotated[list[SeatSummary], _BY_SEAT, "By seat."]
    thrown_away_at: Annotated[
        _Count | None, "The index of the last turn that made an open-hand win a loss."
    ]
    score: Score
    search: SearchReport


class Deal(Result):
    hands: Annotated[list[list[str | int]], _BY_SEAT, "By seat, 17 cards from low to high."]
    bottom: list[str | int]
    face_up: Annotated[str | int | None, "The card that chose the first bidder, in a first deal."]
    first_bidder: _Seat
    wild: Annotated[
        str | None,
        "With wild cards: their ranks in standard letters, as `table.wild` takes them. The last is "
        "revealed once the landlord is fixed, and any other before the bidding.",
    ] = None


class Presets(Result):
    default: Annotated[str, Says(of="Preset")]
    presets: Annotated[dict[str, RuleOptions], "By name."]


class Health(Result):
    status: Annotated[str, Says(of="Health")]
    version: str
    model: Annotated[str, _ALWAYS, "A digest of the weights in use."] = ""
