"""The replies of the routes that search."""

from typing import Annotated, Any

from doudizhu_client._decoding import Result, Says
from doudizhu_client.results.plain import (
    _BY_CARD,
    _BY_SEAT,
    _BY_TURN,
    _NULL,
    Assumption,
    CardCounter,
    Classification,
    HandAnalysis,
    Hints,
    Play,
    Reason,
    Score,
    _Amount,
    _Bid,
    _Call,
    _Chance,
    _Count,
    _Handicap,
    _Long,
    _Multiplier,
    _Outcome,
    _Points,
    _Role,
    _Seat,
    _StoppedBy,
    _Viewed,
)


class AdviceReason(Reason):
    values: Annotated[
        dict[str, Any],
        "The cards, seats and figures in `text`, under the keys that its `code` lists. Cards are "
        "in standard letters. A play in which a wild stands for another rank also has its reading, "
        "under its key with `_stands_for` added.",
    ]


_PlayReasons = list[Annotated[AdviceReason, Says(of="PlayReason")]]


class SearchReport(Result):
    worlds: Annotated[_Count, "Layouts of the unseen cards that were tried."]
    nodes: Annotated[_Long, Says(minimum=0), "Positions visited."]
    elapsed_ms: Annotated[_Amount, "Time spent searching, without any wait for a slot."]
    stopped_by: Annotated[_StoppedBy, "Only `time` makes an answer unrepeatable."]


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
        "does. `loss` if every layout is lost against best play. Never given from guessed counts.",
    ]
    searched: Annotated[bool, "If not, the figures are the network's estimate."]
    margin: Annotated[
        _Chance | None,
        "Half the width of a 95% interval on `win_probability`, from sampling. It is 0 only for a "
        "proof, and null if the play was not searched.",
    ]
    line: Annotated[
        list[Step] | None,
        _BY_TURN,
        "With `explain`, for a play that was searched or proved to win: the play and the likely "
        "next turns, 9 at most. For a proved win it is the way out, to the end of the game.",
    ] = None


class Belief(Result):
    """What another seat is likely to hold."""

    expected: Annotated[
        dict[str, Annotated[float, Says(minimum=0, maximum=8)]],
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


class Analysis(_Viewed):
    hand: HandAnalysis
    selected: Annotated[Classification | None, "Null if nothing is selected."]
    hints: Hints
    score: Score
    counter: CardCounter
    advice: Advice
    assumptions: list[Assumption]


_PlaysToWin = Annotated[
    _Count | None,
    "How many plays the mover's side makes in its quickest win against the longest defence. "
    "Passes do not count. Null for any other result, or if the time ran out first.",
]


class MoveResult(_OfPlay):
    result: _Outcome
    plays_to_win: _PlaysToWin
    score: Annotated[_Long | None, _NULL, "With objective `score`: the mover's points."] = None


class Solution(_Viewed):
    result: Annotated[_Outcome, "`unknown` when the time ran out."]
    best: Annotated[Play | None, "Null when the result is unknown."]
    plays_to_win: _PlaysToWin
    line: Annotated[list[Step], _BY_TURN, "Best play to the end."]
    moves: Annotated[list[MoveResult] | None, "With `every_move`: each legal move."] = None
    moves_listed: Annotated[
        str | None,
        "With `every_move`: `all`, or `hints` if there are over 2,000 legal moves, when `moves` "
        "holds those of the hint cycle.",
    ] = None
    scores: Annotated[
        _Points | None, _NULL, "With objective `score`: points by seat, if proved."
    ] = None
    search: SearchReport
    assumptions: list[Assumption]


class _OfCall(Result):
    call: _Call


class CallSuggestion(Estimate, _OfCall):
    reasons: list[Annotated[AdviceReason, Says(of="CallReason")]]
    searched: Annotated[bool, "False for a call that voids the deal."]
    margin: Annotated[
        _Chance | None,
        "Half the width of a 95% interval on `win_probability`, from sampling. It is null if the "
        "call was not searched.",
    ]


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
_LossShare = Annotated[
    _Amount | None,
    "`loss` as a share of the gap between a win and a loss. The verdict goes by it.",
]
_After = Annotated[_Chance | None, "The mover's, after its move, from its own view."]
_WhyWorse = Annotated[
    list[Annotated[AdviceReason, Says(of="FaultReason")]], "For an inaccuracy or worse."
]


class TurnReview(Step):
    """A turn is not judged without its seat's hand, around a trusted play, or once time is up."""

    best: Annotated[Play | None, "The best play from what this seat could see."]
    loss: _Loss
    loss_share: _LossShare
    verdict: _Verdict
    win_probability: _After
    reasons: Annotated[_PlayReasons, "For `best`."]
    why_worse: _WhyWorse
    open_hand: OpenHand
    stopped_by: _StoppedBy


class CallReview(Result):
    """A call is not judged without the cards that its seat held then, or once time has run out."""

    seat: _Seat
    call: _Call
    best: Annotated[_Call | None, "The best call from what this seat could see."]
    loss: _Loss
    loss_share: _LossShare
    verdict: _Verdict
    win_probability: _After
    reasons: Annotated[list[Annotated[AdviceReason, Says(of="CallReason")]], "For `best`."]
    why_worse: _WhyWorse
    stopped_by: _StoppedBy


_SKILL = Says(minimum=0, maximum=10)


class SeatSummary(Result):
    seat: _Seat
    decisions: Annotated[_Count, "Calls and turns that were judged, and not forced."]
    total_loss: Annotated[_Amount, "The sum of their losses."]
    inaccuracies: _Count
    mistakes: _Count
    blunders: _Count
    accuracy: Annotated[
        _Chance | None,
        "The mean over its decisions, each from 1 for no loss to 0 for a blunder. "
        "Null if it has none that is judged.",
    ]
    costliest_turn: Annotated[
        _Count | None, "The index of its inaccuracy or worse with the greatest loss."
    ]
    skill: Annotated[
        float | None,
        _SKILL,
        "An estimate from its turns, to send back in `table.skills`. Null if none of its "
        "decisions is a turn.",
    ]
    skill_interval: Annotated[
        list[Annotated[float, _SKILL]] | None,
        Says(minItems=2, maxItems=2),
        "The lowest and the highest skill of a 95% interval.",
    ]


class Review(Result):
    calls: Annotated[list[CallReview], Says(maxItems=16), "One for each of the table's."]
    turns: Annotated[list[TurnReview], _BY_TURN]
    summary: Annotated[list[SeatSummary], _BY_SEAT, "By seat."]
    thrown_away_at: Annotated[
        _Count | None, "The index of the last turn that made an open-hand win a loss."
    ]
    score: Score
    search: SearchReport
