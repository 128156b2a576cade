"""A recorded game, turn by turn, checked against the hands that it began with."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from doudizhu_engine.game.cards import NO_CARDS, Cards
from doudizhu_engine.game.plays import Play, read_as
from doudizhu_engine.game.position import Position
from doudizhu_engine.game.progress import Progress
from doudizhu_engine.notation.logs import at_turn
from doudizhu_engine.table.fields import impossible
from doudizhu_engine.table.holdings import gather
from doudizhu_engine.table.readings import unread
from doudizhu_engine.text import Text


class Turn(NamedTuple):
    hands: tuple[Cards | None, ...]  # by seat, before the play; None where it is not known
    position: Position  # what the seat on turn could see
    play: Play
    legal: bool  # false for a play that was only trusted, and for the answers to it

    @property
    def can_be_judged(self) -> bool:
        return self.legal and self.position.hand is not None


def replay(hands: Sequence[Cards | None], position: Position) -> list[Turn]:
    """The turns of the position's history, but for a trusted play that has no type at all.

    `hands` are as play began, or as dealt if the position has the bottom cards.
    """
    record = position.history if position.trusted is None else position.trusted
    if record is None:
        raise impossible("/table/history", "a review needs the history", "复盘需要出牌记录 history")
    held, turns = opening_hands(hands, position), list[Turn]()
    now = Progress.opening(position.landlord, position.rules.shape.dealt(position.landlord))
    for index, given in enumerate(record):
        play = given if isinstance(given, Play) else unread(given)
        before, held = held, _spend(held, now.seat, play, index)
        legal = position.trusted is None or _is_legal(play, now.last_play, position)
        if play is given:
            turns.append(Turn(before, _view(position, now, before), play, legal))
        now = now.after(play) if legal else now.after(play)._replace(history=None)
    _check_ending(held, position)
    return turns


def opening_hands(hands: Sequence[Cards | None], position: Position) -> tuple[Cards | None, ...]:
    rules, landlord, bottom = position.rules, position.landlord, position.bottom
    if len(hands) != rules.players or all(hand is None for hand in hands):
        raise impossible(
            "/hands",
            f"a review needs an item for each of the {rules.players} seats, and at least one hand",
            f"复盘需要按座位给出 {rules.players} 项，其中至少有一家的手牌",
        )
    known, opening = NO_CARDS, list(hands)
    for seat, (hand, size) in enumerate(zip(hands, rules.shape.dealt(landlord), strict=True)):
        if hand is None:
            continue
        known = gather(known, hand, f"/hands/{seat}", ("hands",), rules)
        if seat == landlord and bottom and len(hand) == rules.shape.hand_size:
            known = gather(known, bottom, "/table/bottom", ("bottom", "hands"), rules)
            opening[seat] = hand + bottom
        elif len(hand) != size:
            raise impossible(
                f"/hands/{seat}",
                f"seat {seat} began play with {size} cards, not {len(hand)}: seat {landlord} is "
                "the landlord, whose hand has the bottom cards unless the table gives them",
                f"{seat} 号位开局应有 {size} 张牌，现在是 {len(hand)} 张："
                f"{landlord} 号位是地主，手牌要含底牌，或者在 bottom 里给出底牌",
            )
    if bottom and (its_own := opening[landlord]) and (missing := bottom - its_own):
        raise impossible(
            "/table/bottom",
            f"the landlord took the bottom cards, but its hand lacks {missing}",
            f"底牌归地主，但地主的手牌里缺 {missing}",
        )
    return tuple(opening)


def _spend(
    held: tuple[Cards | None, ...], seat: int, play: Play, index: int
) -> tuple[Cards | None, ...]:
    if (hand := held[seat]) is None:
        return held
    if missing := play.cards - hand:
        en = f"seat {seat} plays {play}, but its hand lacks {missing}"
        text = at_turn(index, Text(en, f"{seat} 号位出了 {play}，但它的手牌里缺 {missing}"))
        raise impossible(f"/table/history/{index}", text.en, text.zh)
    return (*held[:seat], hand - play.cards, *held[seat + 1 :])


def _is_legal(play: Play, last: Play | None, position: Position) -> bool:
    for one in (play, last):
        if one and one.cards and not _has_reading(one, position):
            return False
    return last is None or play.is_pass or play.beats(last)


def _has_reading(play: Play, position: Position) -> bool:
    return play.rank is not None and bool(
        read_as(play.cards, play.type, play.rank, position.rules, position.wild)
    )


def _view(end: Position, now: Progress, held: Sequence[Cards | None]) -> Position:
    """A hand that is shown at the end is taken to have been shown from the first lead."""
    hidden = not end.stakes.bottom_shown and now.seat != end.landlord
    shown = tuple(
        None if cards is None else cards + (end.played[seat] - now.played[seat])
        for seat, cards in enumerate(end.shown)
    )
    hand, bottom = held[now.seat], None if hidden else end.bottom
    return replace(end, **now._asdict(), hand=hand, bottom=bottom, shown=shown, trusted=None)


def _check_ending(held: Sequence[Cards | None], end: Position) -> None:
    """The known hands must leave room for all that the other seats have shown or played."""
    known = sum(end.played, NO_CARDS)
    for seat, (hand, shown) in enumerate(zip(held, end.shown or [None] * len(held), strict=True)):
        if hand is not None and shown not in (None, hand):
            raise impossible(
                f"/table/shown/{seat}",
                f"seat {seat} shows {shown}, but after the history it holds {hand}",
                f"{seat} 号位的明牌是 {shown}，但按出牌记录它还剩 {hand}",
            )
        known = gather(
            known, hand or shown or NO_CARDS, f"/hands/{seat}", ("hands", "table"), end.rules
        )
    if end.bottom and held[end.landlord] is None:
        its_own = end.played[end.landlord] + ((end.shown and end.shown[end.landlord]) or NO_CARDS)
        gather(known, end.bottom - its_own, "/table/bottom", ("bottom", "rest"), end.rules)
