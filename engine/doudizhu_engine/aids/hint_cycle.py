"""The hint button: the legal plays, in the published order."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from doudizhu_engine.aids.cheapest import cheapest_plays
from doudizhu_engine.aids.split import best_split, lowest_rank, split_among
from doudizhu_engine.errors import ImpossibleError
from doudizhu_engine.game.cards import GUARDS, JOKERS, ONES, Cards, Rank, size_of
from doudizhu_engine.game.play_types import TYPE_INDEX, PlayType
from doudizhu_engine.game.plays import (
    PASS,
    Play,
    every_bomb_in,
    legal_plays,
    readings,
    strength,
)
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


def hints(
    position: Position, selected: Cards | Play | None = None, kickers: Kickers = "all"
) -> Hints:
    """The cycle for the seat on turn.

    `cheapest` keeps one play of each kind: type, size, rank and tier. So does any game with wilds.
    """
    hand, last, rules, wild = position.hand, position.last_play, position.seat_rules, position.wild
    if hand is None:
        raise ImpossibleError(Text("hints need a hand", "提示需要手牌"), "/hand")
    grader = _Grader(hand, rules)
    plays = _wild_order(position, hand, grader) if wild else _order(hand, last, rules, grader)
    winning = [play for play in readings(hand, rules, wild) if play.beats(last or PASS)]
    winning.sort(key=strength, reverse=True)
    if position.handicap and position.seat != position.landlord:
        enough = len(hand) - position.handicap
        winning += [play for play in plays if enough <= len(play.cards) < len(hand)]
    if winning:
        plays = list(dict.fromkeys([*winning, *plays]))
    by_kind = kickers == "cheapest" or bool(wild)
    if by_kind:
        plays = _one_per_kind(plays)
    return Hints(
        responses=tuple(plays),
        next=_following(position, hand, plays, selected, by_kind) if plays else None,
        passing="not_allowed" if last is None else "optional" if plays else "forced",
        pass_advised=not winning and _leave_to_teammate(position, plays, grader),
    )


class _Grader:
    """Says what a play spoils in one hand."""

    def __init__(self, hand: Cards, rules: Rules) -> None:
        self._hand, self._held = hand, hand.packed
        rocket = rules.shape.rocket
        self._rocket = rocket.packed * (rocket in hand and PlayType.ROCKET not in rules.banned)
        fours = (self._held >> 2 | self._held >> 3) & ONES
        self._precious = 15 * (fours | JOKERS if self._rocket else fours)

    def kicker_cost(self, kickers: int, body: int = 0) -> tuple[bool, int]:
        """Whether packed kickers take a card of a bomb, and how many groups they split."""
        left = self._held - body - kickers
        split = ((kickers + _ANY_CARD) & (left + _ANY_CARD) & GUARDS).bit_count()
        return kickers & self._precious != 0, split + (
            kickers & self._rocket not in (0, self._rocket)
        )

    def ranked(self, plays: Iterable[Play]) -> list[tuple[int, int, int, int, Play]]:
        """Sorted by step, body and groups split. `plays` come by type, length, rank and kickers."""
        keys, before, first, step = [], PASS, 0, _Step.WHOLE
        for place, play in enumerate(plays):
            body = play.body.packed
            if (
                play.rank is not before.rank
                or play.type is not before.type
                or body != before.body.packed
            ):
                before, first, step = play, place, _body_step(play, self._hand, self._precious)
            kickers = play.cards.packed - body
            breaks, split = self.kicker_cost(kickers, body) if kickers else (False, 0)
            keys.append((_Step.BREAKS_BOMB if breaks else step, first, split, place, play))
        return sorted(keys)


def _order(hand: Cards, last: Play | None, rules: Rules, grader: _Grader) -> list[Play]:
    legal = legal_plays(hand, last, rules)
    plays = [key[-1] for key in grader.ranked(legal)]
    if last is not None:
        return plays
    first = _to_lead(split_among(hand, legal, rules))
    moved = set(map(id, first))  # the split's plays are the very objects in `legal`
    return first + [play for play in plays if id(play) not in moved]


def _wild_order(position: Position, hand: Cards, grader: _Grader) -> list[Play]:
    last, rules, wild = position.last_play, position.rules, position.wild
    cheapest = cheapest_plays(hand, last, rules, wild, grader.kicker_cost)
    plays = [key[-1] for key in grader.ranked(cheapest)]
    first = [] if last else _to_lead(best_split(hand, rules, wild))
    places = {_kind(play): place for place, play in reversed(list(enumerate(first)))}

    def place(play: Play) -> tuple[bool, int, int]:
        spent = size_of(play.cards.packed & 15 * wild.packed) if play.stands_for else 0
        return spent > 0, places.get(_kind(play), len(first)), spent

    bombs = [bomb for bomb in every_bomb_in(hand, rules, wild) if bomb.beats(last or PASS)]
    return sorted(plays, key=place) + bombs


def _body_step(play: Play, hand: Cards, precious: int) -> _Step:
    assert play.rank is not None
    if play.is_bomb:
        return _Step.BOMB
    held = hand.count(play.rank)
    if play.length == 1 and held == play.body.count(play.rank) and play.rank < Rank.SMALL_JOKER:
        return _Step.WHOLE
    if play.body.packed & precious:
        return _Step.BREAKS_BOMB
    if play.length > 1 or held in (1, play.body.count(play.rank)):
        return _Step.WHOLE
    return _Step.FROM_PAIR if held == 2 else _Step.FROM_TRIO


def _to_lead(split: Iterable[Play]) -> list[Play]:
    """A split's plays other than bombs, each once, in the order in which to lead them."""
    ordinary = {play.cards.packed: play for play in split if not play.is_bomb}
    return sorted(
        ordinary.values(),
        key=lambda p: (
            lowest_rank(p.cards.packed),
            TYPE_INDEX[p.type],
            p.length,
            p.height,
            p.cards.packed,
        ),
    )


def _kind(play: Play) -> tuple[object, ...]:
    return play.type, size_of(play.cards.packed), play.rank, play.tier


def _one_per_kind(plays: list[Play]) -> list[Play]:
    first: dict[tuple[object, ...], Play] = {}
    for play in plays:
        first.setdefault(_kind(play), play)
    return list(first.values())


def _following(
    position: Position, hand: Cards, plays: list[Play], selected: Cards | Play | None, by_kind: bool
) -> int:
    """The index after the selection, or 0 if that is no legal play."""
    cards = selected.cards if isinstance(selected, Play) else selected
    if not cards or cards not in hand:
        return 0
    listed = [play.cards.packed for play in plays]
    if cards.packed in listed and not isinstance(selected, Play):
        # Bare cards do not tell their readings apart, so the cycle skips cards that it has shown.
        later = range(listed.index(cards.packed) + 1, len(plays))
        return next((place for place in later if listed.index(listed[place]) == place), 0)
    meant = (
        [selected] if isinstance(selected, Play) else readings(cards, position.rules, position.wild)
    )
    kinds = {_kind(play) for play in meant}
    for place, play in enumerate(plays):
        if _kind(play) in kinds and (by_kind or play.cards == cards):
            return (place + 1) % len(plays)
    return 0


def _leave_to_teammate(position: Position, plays: list[Play], grader: _Grader) -> bool:
    last, holder = position.last_play, position.last_seat
    if last is None or last.rank is None or holder is None:
        return False
    if not position.teammates(position.seat, holder):
        return False
    if last.height >= Rank.QUEEN or not plays or plays[0].stands_for:
        return True
    return grader.ranked(plays[:1])[0][0] != _Step.WHOLE
