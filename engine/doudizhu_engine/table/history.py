"""Replaying a history, and holding a snapshot to it."""

from collections.abc import Sequence
from dataclasses import replace

from doudizhu_engine.errors import IllegalError
from doudizhu_engine.game.cards import NO_CARDS, Cards
from doudizhu_engine.game.plays import Play
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.game.rulings import judge
from doudizhu_engine.table.fields import Table, impossible
from doudizhu_engine.table.holdings import gather
from doudizhu_engine.table.tallies import Tally
from doudizhu_engine.text import Text


def replay(
    table: Table, rules: Rules, landlord: int, dealt: Sequence[int]
) -> tuple[Table, tuple[Play, ...]]:
    """The snapshot that the table's history leads to, and its plays."""
    seats = len(dealt)
    tallies = [Tally(seat, size, played=NO_CARDS, plays=0) for seat, size in enumerate(dealt)]
    plays: list[Play] = []
    last, last_seat, seat = None, landlord, landlord
    gone, finished = NO_CARDS, False
    for index, cards in enumerate(table.history or ()):
        if finished:
            raise _at(
                index, Text(f"the game ended at turn {index}", f"牌局在第 {index} 手已经结束")
            )
        play = _legal_play(index, cards, None if last_seat == seat else last, rules)
        if cards:
            gone = gather(gone, cards, f"/table/history/{index}", ("history",), index + 1)
            finished = _spend(index, tallies[seat], cards)
            last, last_seat = play, seat
        plays.append(play)
        seat = (seat + 1) % seats
    snapshot = replace(
        table,
        seat=seat,
        last_play=last.cards if last else None,
        last_seat=last_seat,
        played=[tally.played for tally in tallies],
        plays_made=[tally.plays for tally in tallies],
        bombs=sum(play.is_bomb for play in plays),
    )
    # Nobody is on turn in a finished game, so any `seat` will do.
    _check_snapshot(replace(table, seat=None) if finished else table, snapshot)
    return snapshot, tuple(plays)


def _at(index: int, text: Text) -> IllegalError:
    turn = index + 1
    return IllegalError(
        Text(f"turn {turn}: {text}", f"第 {turn} 手：{text.zh}"), f"/table/history/{index}"
    )


def _legal_play(index: int, cards: Cards, last: Play | None, rules: Rules) -> Play:
    ruling = judge(cards, last, rules)
    if ruling.reason is not None and (cards or ruling.play is None):
        raise _at(index, ruling.reason.text)
    assert ruling.play is not None
    return ruling.play


def _spend(index: int, tally: Tally, cards: Cards) -> bool:
    """Record a play, and say whether it emptied the hand."""
    left = tally.dealt - len(tally.known_played)
    if len(cards) > left:
        en = f"seat {tally.seat} cannot play {cards} with only {left} cards left"
        raise _at(index, Text(en, f"{tally.seat} 号位只剩 {left} 张牌，出不了 {cards}"))
    tally.played = tally.known_played + cards
    tally.plays = (tally.plays or 0) + 1
    return len(cards) == left


def _check_snapshot(given: Table, actual: Table) -> None:
    for name in ("seat", "last_play", "last_seat", "bombs"):
        check_agrees(name, getattr(given, name), getattr(actual, name))
    for name in ("played", "plays_made"):
        for seat, item in enumerate(getattr(given, name) or ()):
            check_agrees(f"{name}/{seat}", item, getattr(actual, name)[seat])


def check_agrees(name: str, given: object, actual: object) -> None:
    """Refuse a field of the snapshot that contradicts the history."""
    if given is not None and given != actual:
        stated, replayed = ("" if value is None else str(value) for value in (given, actual))
        raise impossible(
            f"/table/{name}",
            f"{name} is {stated or 'empty'}, but by the history it is {replayed or 'empty'}",
            f"{name} 是 {stated or '空'}，但按出牌记录应为 {replayed or '空'}",
        )
