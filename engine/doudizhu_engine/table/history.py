"""Replaying a history, and holding a snapshot to it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from doudizhu_engine.errors import IllegalError
from doudizhu_engine.game.cards import NO_CARDS, Cards
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.plays import PASS, Play
from doudizhu_engine.game.position import Assumption, is_over
from doudizhu_engine.game.progress import Progress
from doudizhu_engine.game.rulings import NO_BOMBS_LEFT, judge, name_reading
from doudizhu_engine.notation.logs import at_turn
from doudizhu_engine.notation.turns import Turn
from doudizhu_engine.table.fields import Setting, Table, as_turn, impossible
from doudizhu_engine.table.holdings import gather
from doudizhu_engine.table.readings import Read, read_trick
from doudizhu_engine.table.seating import in_order, may_omit_passes, seat_of
from doudizhu_engine.text import Text

_PASSED = Read(PASS)


class Replayed(NamedTuple):
    now: Progress  # with no history if a play was trusted: the search reads only legal games
    latest: Read | None  # the latest play, even if the others have since passed
    trusted: tuple[Play | Cards, ...] | None  # as in `Position`


def replay(
    table: Table, turns: Sequence[Turn], setting: Setting, guesses: list[Assumption]
) -> Replayed:
    """Where `turns`, the table's history, lead. Any snapshot beside it must agree."""
    rules, landlord, handicap = setting.rules, setting.landlord, setting.handicap
    last = None if table.last_play is None else as_turn(table.last_play)
    ordered = in_order(_declared_by(last, turns), setting, table.seat)
    reads = _read_tricks([turn for _, turn in ordered], setting)
    now, gone, latest = Progress.opening(landlord, setting.dealt), NO_CARDS, None
    finished, latest_index, previous = False, 0, -1
    for place, (index, turn) in enumerate(ordered):
        read = reads[place]
        given, previous = index != previous, index
        if finished and given:
            ended = Text(f"the game ended at turn {index}", f"牌局在第 {index} 手已经结束")
            raise _at(index, ended)
        if turn.cards:
            if read.fault and not rules.trust_history and turn.cards in rules.shape.deck:
                raise _at(index, read.fault)
            gone = gather(gone, turn.cards, f"/table/history/{index}", ("history",), rules, index)
            _check_held(index, turn.cards, now)
            if setting.quotas and read.play.is_bomb and not read.fault:
                reads[place] = read = _within_quota(index, read, now, setting)
            if guess := read.assumption(f"/table/history/{index}", rules):
                guesses.append(replace(guess, text=at_turn(index, guess.text)))
            latest, latest_index = read, index
        else:
            _check_pass(index, turn, now)
        if not finished:
            now = now.after(read.play)
            finished = is_over(now.cards_left, landlord, handicap)
    if latest and latest.lacking and latest.fault and now.last_play and not finished:
        raise _at(latest_index, no_reading_to_beat(latest.fault))
    _check_snapshot(table, last, setting, now, latest, finished)
    if table.seat is None and now.last_play and not finished and may_omit_passes(turns, setting):
        guesses.append(_seat_guessed(now.seat))
    if not any(read.fault for read in reads):
        return Replayed(now, latest, None)
    trusted = (
        play.cards if play.cards and play.rank is None else play for play in now.history or ()
    )
    return Replayed(now._replace(history=None), latest, tuple(trusted))


def no_reading_to_beat(fault: Text) -> Text:
    return Text(
        f"{fault}; trust_history does not cover the play to beat",
        f"{fault.zh}；trust_history 不适用于现在要管的这手牌",
    )


def _seat_guessed(seat: int) -> Assumption:
    text = Text(
        f"A log that names its seats may leave out passes; seat {seat} was taken to be on turn.",
        f"写明座位的记录可能省略了“不出”；没有给出 seat，按轮到 {seat} 号位处理。",
    )
    return Assumption("/table/seat", seat, text)


def _declared_by(last: Turn | None, turns: Sequence[Turn]) -> Sequence[Turn]:
    """`last_play` beside a history may declare how its last play is read."""
    if last is None or not any(turn.cards for turn in turns):
        return turns
    index, turn = [(index, turn) for index, turn in enumerate(turns) if turn.cards][-1]
    if turn.cards != last.cards:
        return turns
    rank = last.rank if turn.rank is None else turn.rank
    return [
        *turns[:index],
        replace(turn, type=turn.type or last.type, rank=rank),
        *turns[index + 1 :],
    ]


def _read_tricks(turns: Sequence[Turn], setting: Setting) -> list[Read]:
    """How each turn is read. A trick ends when all the other seats have passed."""
    tricks: list[list[int]] = []
    for place, turn in enumerate(turns):
        if turn.cards:
            if not tricks or place - tricks[-1][-1] >= len(setting.dealt):
                tricks.append([])
            tricks[-1].append(place)
    reads = [_PASSED] * len(turns)
    for trick in tricks:
        for place, read in zip(
            trick, read_trick([turns[one] for one in trick], setting), strict=True
        ):
            reads[place] = read
    return reads


def _at(index: int, text: Text) -> IllegalError:
    return IllegalError(at_turn(index, text), f"/table/history/{index}")


def _check_held(index: int, cards: Cards, now: Progress) -> None:
    if len(cards) > (left := now.cards_left[now.seat]):
        en = f"seat {now.seat} cannot play {cards} with only {left} cards left"
        raise _at(index, Text(en, f"{now.seat} 号位只剩 {left} 张牌，出不了 {cards}"))


def _within_quota(index: int, bomb: Read, now: Progress, setting: Setting) -> Read:
    quota = setting.quota(now.seat)
    if quota is None or now.bombs_made[now.seat] < quota:
        return bomb
    if not setting.rules.trust_history:
        raise _at(index, NO_BOMBS_LEFT)
    return bomb._replace(fault=NO_BOMBS_LEFT)


def _check_pass(index: int, turn: Turn, now: Progress) -> None:
    if now.last_play is None and (reason := judge(NO_CARDS).reason):
        raise _at(index, reason.text)
    if turn.type not in (None, PlayType.PASS) or turn.rank is not None:
        name = name_reading(turn.type, turn.rank)
        raise _at(index, Text(f"a {name} needs its cards", f"{name.zh}应给出具体的牌"))


def _check_snapshot(
    table: Table,
    last: Turn | None,
    setting: Setting,
    now: Progress,
    latest: Read | None,
    finished: bool,
) -> None:
    if not finished:  # nobody is on turn in a finished game, so any `seat` will do
        _check_agrees("seat", table.seat, now.seat)
    holder = now.seat if now.last_seat is None else now.last_seat
    if last:
        play = latest.play if latest else None
        _check_agrees("last_play", last.cards, play and play.cards)
        _check_agrees("last_play/type", last.type, play and play.type)
        _check_agrees("last_play/rank", last.rank, play and play.rank)
        _check_agrees("last_play/seat", seat_of(last, setting, "/table/last_play/seat"), holder)
    _check_agrees("last_seat", table.last_seat, holder)
    _check_agrees("bombs", table.bombs, now.bombs)
    for name in ("played", "plays_made", "bombs_made", *["cards_left"] * (not setting.is_puzzle)):
        for seat, item in enumerate(getattr(table, name) or ()):
            _check_agrees(f"{name}/{seat}", item, getattr(now, name)[seat])


def _check_agrees(name: str, given: object, actual: object) -> None:
    """Refuse a field of the snapshot that contradicts the history."""
    if given is not None and given != actual:
        stated, replayed = ("" if value is None else str(value) for value in (given, actual))
        raise impossible(
            f"/table/{name}",
            f"{name} is {stated or 'empty'}, but by the history it is {replayed or 'empty'}",
            f"{name} 是 {stated or '空'}，但按出牌记录应为 {replayed or '空'}",
        )
