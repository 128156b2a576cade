"""The API's replies, named as in its OpenAPI description, which explains each field.

Codes and names are typed as `str`, since a newer server may add to them.
"""

from typing import Any

from doudizhu_client._decoding import Result
from doudizhu_client.inputs import RuleOptions


class Cause(Result):
    pointer: str
    detail: str


class Reason(Result):
    code: str
    text: str


class Assumption(Result):
    pointer: str
    value: Any
    text: str


class Play(Result):
    """A play or a pass. `cards` are in the caller's notation, at `indices` in the hand."""

    type: str
    name: str
    rank: str | None
    length: int
    ranks: str
    cards: list[str | int]
    indices: list[int] | None

    @property
    def is_pass(self) -> bool:
        return self.type == "pass"

    def __str__(self) -> str:
        return " ".join(map(str, self.cards)) or self.name


class SearchReport(Result):
    worlds: int
    nodes: int
    elapsed_ms: float
    stopped_by: str


class _Viewed(Result):
    """A result from the side of the seat on turn."""

    seat: int
    role: str
    assumptions: list[Assumption]


class Classification(_Viewed):
    valid: bool
    play: Play | None
    in_hand: bool | None = None
    beats: bool | None = None
    reason: Reason | None = None


class Hints(_Viewed):
    last_play: Play | None
    responses: list[Play]
    next: int | None
    pass_: str
    pass_advised: bool


class Factor(Result):
    reason: str
    times: int
    seats: list[int]


class Score(Result):
    finished: bool
    winner: str | None
    base: int
    multiplier: int
    factors: list[Factor]
    cap: int | None
    scores: list[int] | None
    if_landlord_wins: list[int] | None = None
    if_farmers_win: list[int] | None = None
    exact: bool
    assumptions: list[Assumption]


class Estimate(Result):
    """What a play or a call is worth to the seat that makes it."""

    win_probability: float
    expected_score: float
    reasons: list[Reason]


class Suggestion(Estimate):
    play: Play
    proof: str | None


class Advice(_Viewed):
    suggestions: list[Suggestion]
    search: SearchReport


class HandAnalysis(Result):
    ranks: str
    play: Play | None
    min_plays: int
    split: list[Play]


class CardCounter(Result):
    unseen: dict[str, int]
    possible_bombs: list[str]
    exact: bool


class Analysis(_Viewed):
    hand: HandAnalysis
    selected: Classification | None
    hints: Hints
    score: Score
    counter: CardCounter
    advice: Advice


class Step(Result):
    seat: int
    play: Play


class MoveResult(Result):
    play: Play
    result: str
    score: int | None = None


class Solution(_Viewed):
    result: str
    best: Play | None
    line: list[Step]
    moves: list[MoveResult] | None = None
    scores: list[int] | None = None
    search: SearchReport


class CallSuggestion(Estimate):
    call: str


class Bidding(Result):
    phase: str
    seat: int | None
    role: str | None
    legal_calls: list[str]
    landlord: int | None
    base: int
    multiplier: int
    bottom_visible: bool
    suggestions: list[CallSuggestion] | None = None
    search: SearchReport | None = None


class OpenHand(Result):
    before: str
    after: str


class TurnReview(Step):
    best: Play
    loss: float
    verdict: str
    win_probability: float
    reasons: list[Reason]
    open_hand: OpenHand
    stopped_by: str


class SeatSummary(Result):
    seat: int
    decisions: int
    total_loss: float
    inaccuracies: int
    mistakes: int
    blunders: int


class Review(Result):
    turns: list[TurnReview]
    summary: list[SeatSummary]
    thrown_away_at: int | None
    score: Score
    search: SearchReport


class Deal(Result):
    hands: list[list[str | int]]
    bottom: list[str | int]
    face_up: str | int | None
    first_bidder: int


class Presets(Result):
    default: str
    presets: dict[str, RuleOptions]


class Health(Result):
    status: str
    version: str
