"""Replaying a history, and holding a snapshot to it."""

from dataclasses import replace

from doudizhu_engine.errors import IllegalError
from doudizhu_engine.game.cards import NO_CARDS
from doudizhu_engine.game.plays import Play
from doudizhu_engine.game.progress import Progress
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.game.rulings import legal_move
from doudizhu_engine.table.fields import Table, impossible
from doudizhu_engine.table.holdings import gather
from doudizhu_engine.text import Text


def replay(
    table: Table, rules: Rules, landlord: int, dealt: tuple[int, ...]
) -> tuple[Table, tuple[Play, ...]]:
    """The snapshot that the table's history leads to, and its plays."""
    now, gone, latest = Progress.opening(landlord, dealt), NO_CARDS, None
    for index, cards in enumerate(table.history or ()):
        if 0 in now.cards_left:
            raise _at(
                index, Text(f"the game ended at turn {index}", f"牌局在第 {index} 手已经结束")
            )
        try:
            play = legal_move(cards, now.last_play, rules)
        except IllegalError as error:
            raise _at(index, error.text) from None
        if cards:
            gone = gather(gone, cards, f"/table/history/{index}", ("history",), index + 1)
            latest, left = cards, now.cards_left[now.seat]
            if len(cards) > left:
                en = f"seat {now.seat} cannot play {cards} with only {left} cards left"
                raise _at(index, Text(en, f"{now.seat} 号位只剩 {left} 张牌，出不了 {cards}"))
        now = now.after(play)
    snapshot = replace(
        table,
        seat=now.seat,
        last_play=latest,
        last_seat=now.seat if now.last_seat is None else now.last_seat,
        played=now.played,
        plays_made=now.plays_made,
        bombs=now.bombs,
    )
    # Nobody is on turn in a finished game, so any `seat` will do.
    _check_snapshot(replace(table, seat=None) if 0 in now.cards_left else table, snapshot)
    return snapshot, now.history or ()


def _at(index: int, text: Text) -> IllegalError:
    turn = index + 1
    return IllegalError(
        Text(f"turn {turn}: {text}", f"第 {turn} 手：{text.zh}"), f"/table/history/{index}"
    )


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
