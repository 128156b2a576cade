"""What the advisor is asked for, and what it answers. Importing this loads no compiled code."""

from collections.abc import MutableSequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Literal, get_args

from doudizhu_engine.errors import DoudizhuError, quote
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.players import FULL_SKILL
from doudizhu_engine.game.plays import Play
from doudizhu_engine.game.position import Assumption
from doudizhu_engine.text import Reason, Text

Level = Literal["random", "instant", "normal", "deep"]
Objective = Literal["score", "win"]
StoppedBy = Literal["work", "proof", "time"]
Outcome = Literal["win", "loss", "unknown"]
Verdict = Literal["forced", "best", "good", "unclear", "inaccuracy", "mistake", "blunder"]

MAX_SEED = 2**63 - 1
DEFAULT_TIME_MS = 2000
MAX_TOP = 100
MAX_TIME_MS = 10**12  # a deadline is 64 bits of nanoseconds; a server allows far less


class Stop:
    """Ends a search early, from any thread. The search answers as if its time had run out."""

    def __init__(self) -> None:
        self._deadlines: list[MutableSequence[int]] = []
        self._is_set = False

    def set(self) -> None:
        self._is_set = True
        for deadline in self._deadlines:
            deadline[0] = 0

    def _watch(self, deadline: MutableSequence[int]) -> None:
        self._deadlines.append(deadline)
        if self._is_set:
            self.set()


@dataclass(frozen=True, slots=True, kw_only=True)
class SearchOptions:
    """How hard to look, and for what. A `None` takes the default of the function it is given to.

    Names are read in any letter case. A value out of range raises `DoudizhuError`.
    """

    level: Level = "normal"
    time_ms: float | None = None  # 2,000, or 10,000 for a review
    objective: Objective | None = None  # "score", or "win" for `solve`
    seed: int = 0
    top: int = 3
    skill: int = FULL_SKILL  # from 1; below the highest there is no search, and some moves are poor
    stop: Stop | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        self._read_name("level", get_args(Level))
        if self.objective is not None:
            self._read_name("objective", get_args(Objective))
        self._read_whole("seed", 0, MAX_SEED)
        self._read_whole("top", 1, MAX_TOP)
        self._read_whole("skill", 1, FULL_SKILL)
        time_ms = self.time_ms
        if time_ms is not None and not (_is_number(time_ms) and 0 < time_ms <= MAX_TIME_MS):
            en = f"a number above 0 and at most {MAX_TIME_MS}"
            raise self._refusal("time_ms", en, f"大于 0 且不超过 {MAX_TIME_MS} 的数")

    def _read_name(self, option: str, names: tuple[str, ...]) -> None:
        value, listed = getattr(self, option), ", ".join(names)
        if not isinstance(value, str) or (name := value.strip().lower()) not in names:
            raise self._refusal(option, f"one of {listed}", f" {listed} 之一")
        object.__setattr__(self, option, name)

    def _read_whole(self, option: str, lowest: int, highest: int) -> None:
        value = getattr(self, option)
        if not (_is_number(value) and lowest <= value <= highest and value == int(value)):
            en = f"a whole number from {lowest} to {highest}"
            raise self._refusal(option, en, f" {lowest} 到 {highest} 之间的整数")
        object.__setattr__(self, option, int(value))

    def _refusal(self, option: str, en: str, zh: str) -> DoudizhuError:
        given = quote(getattr(self, option))
        text = Text(f"{option} must be {en}, not {given}", f"{option} 应为{zh}，而不是 {given}")
        return DoudizhuError(text, f"/search/{option}")


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


@dataclass(frozen=True, slots=True)
class SearchReport:
    """The work behind an answer."""

    worlds: int
    nodes: int
    elapsed_ms: float
    stopped_by: StoppedBy


@dataclass(frozen=True, slots=True)
class Step:
    seat: int
    play: Play


@dataclass(frozen=True, slots=True)
class Suggestion:
    play: Play
    win_probability: float
    expected_score: float
    searched: bool  # if not, the figures are the network's estimate
    margin: float | None  # half a 95% interval on `win_probability`, from sampling
    proof: Literal["win", "loss"] | None
    reasons: tuple[Reason, ...]
    line: tuple[Step, ...] | None = None  # with `explain`: this play and the likely next turns


@dataclass(frozen=True, slots=True)
class Belief:
    """What another seat is likely to hold. The ranks are keyed by their standard letters."""

    expected: dict[str, float]  # the mean count of each rank
    holds: dict[str, float]  # the chance of at least one
    bomb: float  # the chance of a bomb or the rocket
    known: Cards  # those that it surely has


@dataclass(frozen=True, slots=True)
class Advice:
    suggestions: tuple[Suggestion, ...]  # best first
    search: SearchReport
    assumptions: tuple[Assumption, ...]
    considered: tuple[Suggestion, ...] = ()  # the plays that were asked about, in that order
    beliefs: tuple[Belief | None, ...] | None = None  # with `explain`: by seat, None for one's own


@dataclass(frozen=True, slots=True)
class CallSuggestion:
    call: str
    win_probability: float
    expected_score: float
    searched: bool  # a call that voids the deal leaves nothing to search
    margin: float | None  # half a 95% interval on `win_probability`, from sampling
    reasons: tuple[Reason, ...]


@dataclass(frozen=True, slots=True)
class CallAdvice:
    suggestions: tuple[CallSuggestion, ...]  # every legal call, best first
    search: SearchReport


@dataclass(frozen=True, slots=True)
class MoveResult:
    play: Play
    result: Outcome
    score: int | None = None  # the mover's exact points, with objective "score"
    plays_to_win: int | None = None  # as in a `Solution`, if this move is made


@dataclass(frozen=True, slots=True)
class Solution:
    result: Outcome
    best: Play | None
    line: tuple[Step, ...]
    moves: tuple[MoveResult, ...] | None
    scores: tuple[int, ...] | None
    search: SearchReport
    plays_to_win: int | None = None  # in the quickest win, against the longest defence
    moves_listed: Literal["all", "hints"] | None = None  # which moves `moves` holds


@dataclass(frozen=True, slots=True)
class OpenHand:
    """The result for the mover with all hands open, before and after its play."""

    before: Outcome
    after: Outcome


@dataclass(frozen=True, slots=True)
class _Judged:
    """A turn or a call that is not judged has no `best`, `verdict` or figures."""

    seat: int
    loss: float | None  # in the objective's unit
    loss_share: float | None  # of the gap between a win and a loss; the verdict goes by it
    verdict: Verdict | None
    win_probability: float | None  # the mover's, after its move, from its own view
    reasons: tuple[Reason, ...]  # for `best`
    why_worse: tuple[Reason, ...]  # for the move made, if it is an inaccuracy or worse
    stopped_by: StoppedBy


@dataclass(frozen=True, slots=True)
class TurnReview(_Judged):
    play: Play
    best: Play | None
    open_hand: OpenHand


@dataclass(frozen=True, slots=True)
class CallReview(_Judged):
    call: str
    best: str | None


@dataclass(frozen=True, slots=True)
class SeatSummary:
    seat: int
    decisions: int  # calls and turns that were judged, and not forced
    total_loss: float
    inaccuracies: int
    mistakes: int
    blunders: int
    accuracy: float | None  # from 0 to 1; None with no decision
    costliest_turn: int | None  # index of its inaccuracy or worse with the greatest loss
    skill: float | None  # on the scale of `Table.skills`; None if no decision was a turn
    skill_interval: tuple[float, float] | None  # of 95%


@dataclass(frozen=True, slots=True)
class Review:
    calls: tuple[CallReview, ...]
    turns: tuple[TurnReview, ...]
    summary: tuple[SeatSummary, ...]
    thrown_away_at: int | None  # index of the last turn that made an open-hand win a loss
    search: SearchReport
