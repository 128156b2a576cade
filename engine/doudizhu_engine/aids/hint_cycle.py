"""The hint button: every legal play once, in the published order."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from doudizhu_engine.aids.split import lowest_rank, split_among
from doudizhu_engine.errors import ImpossibleError
from doudizhu_engine.game.cards import GUARDS, ONES, ROCKET, Cards, Rank
from doudizhu_engine.game.catalog import PASS_ROW, catalog
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.plays import Play, classify, legal_rows, play_at, row_of
from doudizhu_engine.game.position import Position
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.text import Text

Kickers = Literal["all", "cheapest"]
PassStatus = Literal["not_allowed", "optional", "forced"]

_ANY_CARD = 7 * ONES  # added to packed cards, this sets the guard bit of each rank that is present


class _Step(IntEnum):
    """How much a play spoils the hand."""

    WHOLE = 0
    FROM_PAIR = 1
    FROM_TRIO = 2
    BREAKS_BOMB = 3
    BOMB = 4


@dataclass(frozen=True, slots=True)
class Hints:
    responses: tuple[Play, ...]  # in cycle order, with no pass
    next: int | None  # the index that follows the selection; None if there are no responses
    passing: PassStatus
    pass_advised: bool


def hints(position: Position, selected: Cards | None = None, kickers: Kickers = "all") -> Hints:
    """The cycle for the seat on turn. `cheapest` keeps one play per type, length and rank."""
    hand, last = position.hand, position.last_play
    if hand is None:
        raise ImpossibleError(Text("hints need a hand", "提示需要手牌"), "/hand")
    rows = legal_rows(hand, last, position.rules)
    ranked = _ranked(hand, rows, position.rules)
    plays = [play_at(key[-1]) for key in ranked]
    if last is None:
        plays = _split_first(plays, split_among(hand, rows))
    whole = classify(hand, position.rules)
    goes_out = False
    if whole is not None and (last is None or whole.beats(last)):
        goes_out = True
        plays = [whole, *(play for play in plays if play.cards.packed != hand.packed)]
    wanted = selected.packed if selected else 0
    chosen = next((play for play in plays if play.cards.packed == wanted), None) if wanted else None
    if kickers == "cheapest":
        plays, chosen = _one_per_body(plays, chosen)
    cheap_answer = bool(ranked) and ranked[0][0] == _Step.WHOLE
    return Hints(
        responses=tuple(plays),
        next=((plays.index(chosen) + 1) % len(plays) if chosen else 0) if plays else None,
        passing="not_allowed" if last is None else "optional" if plays else "forced",
        pass_advised=not goes_out and _leave_to_teammate(position, cheap_answer),
    )


def _ranked(hand: Cards, rows: list[int], rules: Rules) -> list[tuple[int, int, int, int]]:
    """Sorted keys: step, body, groups split by the kickers, and row.

    The catalog runs by type, length, rank and kickers, so row numbers settle all but the rest.
    """
    table = catalog()
    held = hand.packed
    rocket = ROCKET.packed if ROCKET in hand and PlayType.ROCKET not in rules.banned else 0
    precious = (held >> 2 & ONES) * 7 | rocket
    keys = []
    body, step = table.body[PASS_ROW], _Step.WHOLE
    for row in rows:
        if table.body[row] is not body:
            body = table.body[row]
            step = _body_step(play_at(row), hand, precious)
        kickers = table.cards[row] - body.cards
        split = ((kickers + _ANY_CARD) & (held - kickers + _ANY_CARD) & GUARDS).bit_count()
        split += kickers & rocket not in (0, rocket)
        keys.append((_Step.BREAKS_BOMB if kickers & precious else step, body.rows[0], split, row))
    return sorted(keys)


def _body_step(play: Play, hand: Cards, precious: int) -> _Step:
    assert play.rank is not None
    if play.is_bomb:
        return _Step.BOMB
    held = hand.count(play.rank)
    if play.length == 1 and held == play.body.count(play.rank) and play.rank < Rank.SMALL_JOKER:
        return _Step.WHOLE
    if play.body.packed & precious:
        return _Step.BREAKS_BOMB
    if play.length > 1 or held == 1:
        return _Step.WHOLE
    return _Step.FROM_PAIR if held == 2 else _Step.FROM_TRIO


def _split_first(plays: list[Play], split: tuple[Play, ...]) -> list[Play]:
    ordinary = {play.cards.packed: play for play in split if not play.is_bomb}
    first = sorted(ordinary.values(), key=lambda p: (lowest_rank(p.cards.packed), row_of(p)))
    return first + [play for play in plays if play.cards.packed not in ordinary]


def _one_per_body(plays: list[Play], chosen: Play | None) -> tuple[list[Play], Play | None]:
    """The first play of each type, length and rank, and the one that stands for `chosen`."""
    first: dict[tuple[PlayType, int], Play] = {}
    for play in plays:
        first.setdefault((play.type, play.body.packed), play)
    return list(first.values()), chosen and first[chosen.type, chosen.body.packed]


def _leave_to_teammate(position: Position, cheap_answer: bool) -> bool:
    last, holder = position.last_play, position.last_seat
    if last is None or last.rank is None or holder is None:
        return False
    return position.teammates(position.seat, holder) and (
        last.rank >= Rank.QUEEN or not cheap_answer
    )
