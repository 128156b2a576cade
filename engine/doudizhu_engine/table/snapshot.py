"""A tally for each seat from a table's fields, held to how a game begins and ends."""

from collections.abc import Sequence
from dataclasses import replace

from doudizhu_engine.errors import IllegalError
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.plays import readings
from doudizhu_engine.game.position import Assumption
from doudizhu_engine.table.fields import Setting, Table, as_turn, impossible
from doudizhu_engine.table.history import no_reading_to_beat
from doudizhu_engine.table.readings import Read, read_trick
from doudizhu_engine.table.seating import seat_of
from doudizhu_engine.table.tallies import Tally, add_up


def stated_tallies(table: Table, setting: Setting) -> list[Tally]:
    tallies = [
        Tally(seat, size, 0 if seat == setting.landlord else setting.handicap)
        for seat, size in enumerate(setting.dealt)
    ]
    for seat, left in enumerate(table.cards_left or ()):
        tallies[seat].left = left
    for seat, played in enumerate(table.played or ()):
        tallies[seat].played = played
    for seat, plays in enumerate(table.plays_made or ()):
        tallies[seat].plays = plays
    for seat, bombs in enumerate(table.bombs_made or ()):
        tallies[seat].bombs = bombs
    for seat, shown in enumerate(table.shown or ()):
        if shown is not None:
            tallies[seat].hand, tallies[seat].hand_source = shown, "shown"
    return tallies


def place_last_play(
    table: Table, setting: Setting, tallies: Sequence[Tally], seat: int, guesses: list[Assumption]
) -> Read | None:
    """Read `last_play`, and give it to the seat that made it."""
    if table.last_play is None:
        return None
    turn = as_turn(table.last_play)
    named = seat_of(turn, setting, "/table/last_play/seat")
    if named is not None and table.last_seat not in (None, named):
        raise impossible(
            "/table/last_seat",
            f"last_seat is {table.last_seat}, but last_play names seat {named}",
            f"last_seat 是 {table.last_seat}，但 last_play 写的是 {named} 号位",
        )
    last_seat = table.last_seat if named is None else named
    out = [tally.seat for tally in tallies if tally.stated_out]
    if last_seat is None:
        last_seat = out[0] if out else (seat - 1) % len(tallies)
    if table.bombs == 0 and (setting.wild or setting.rules.has_chain_bombs):
        # Cards that may be a bomb were then something else.
        banned = setting.rules.banned | {PlayType.BOMB, PlayType.CHAIN_BOMB}
        narrowed = setting._replace(rules=replace(setting.rules, banned=banned))
        if (turn.type, turn.rank) == (None, None) and readings(
            turn.cards, narrowed.rules, setting.wild
        ):
            setting = narrowed
    (read,) = read_trick([turn], setting)
    if read.fault and not setting.rules.trust_history:
        raise IllegalError(read.fault, "/table/last_play")
    if read.fault and last_seat != seat and not out:
        raise IllegalError(no_reading_to_beat(read.fault), "/table/last_play")
    if guess := read.assumption("/table/last_play", setting.rules):
        guesses.append(guess)
    tally = tallies[last_seat]
    tally.made(read.play)
    size = tally.last_size
    if size >= tally.dealt - tally.goal and table == Table(
        last_play=table.last_play, wild=table.wild
    ):
        # A bare `last_play` only asks what beats it, so it need not fit the default seat's hand.
        tally.dealt = size + tally.goal + 1
    return read


def check_stated(
    table: Table, setting: Setting, tallies: Sequence[Tally], seat: int, under_way: bool
) -> None:
    """Hold the stated counts to how a game begins and ends, before any hand is looked at."""
    fields = ("history", "cards_left", "played", "plays_made", "shown")
    if not (source := next((name for name in fields if getattr(table, name)), None)):
        return
    pointer, landlord = f"/table/{source}", tallies[setting.landlord]
    for tally in tallies:
        if under_way and tally.stated_out:
            raise _game_over(pointer, tally)
    if setting.is_puzzle or landlord.stated_left != landlord.dealt:
        return
    if seat != landlord.seat or any(
        tally.last or tally.plays or tally.stated_left not in (None, tally.dealt)
        for tally in tallies
        if tally is not landlord and (tally.stated_left or 0) <= tally.dealt
    ):
        raise impossible(
            pointer,
            f"the landlord (seat {landlord.seat}) leads first, but has played nothing",
            f"地主（{landlord.seat} 号位）先出牌，但它还一张都没出",
        )


def give_hand(tally: Tally, hand: Cards, source: str) -> None:
    if tally.hand is not None and tally.hand != hand:
        raise impossible(
            tally.hand_pointer,
            f"seat {tally.seat} shows {tally.hand}, but its hand is {hand}: show what it holds now",
            f"{tally.seat} 号位的明牌是 {tally.hand}，手牌却是 {hand}：明牌应是它现在手里的牌",
        )
    tally.hand, tally.hand_source = hand, source


def open_up(setting: Setting, tallies: Sequence[Tally], hands: Sequence[Cards]) -> None:
    """Give each seat its hand. Open hands need not come from a full deal."""
    most = setting.rules.shape.landlord_size
    for tally, hand in zip(tallies, hands, strict=True):
        give_hand(tally, hand, "hands")
        size = len(hand)
        if not setting.is_puzzle:
            if tally.plays == 0 and tally.played is None:
                tally.dealt = min(tally.dealt, size)
        elif size > most:
            tally.dealt = most  # for `add_up` to refuse
        elif tally.played is not None:
            tally.dealt = size + len(tally.played)
        elif tally.all_on_show:
            tally.dealt = size + tally.fewest_spent
        else:
            tally.dealt, tally.dealt_guessed = max(size + tally.fewest_spent, most), True


def add_up_all(
    table: Table, setting: Setting, tallies: Sequence[Tally], seat: int, under_way: bool
) -> None:
    """Derive each count that the facts fix, and check that they make one game."""
    for tally in tallies:
        add_up(tally, setting)
    out = [tally for tally in tallies if tally.left is not None and tally.left <= tally.goal]
    if len(out) > 1:
        raise impossible(
            "/table/cards_left" if table.cards_left else "/table/played",
            "the game ends as soon as one seat is out, so only one can be",
            "一家出完牌局就结束，不可能有两家都出完",
        )
    if out and under_way:
        held = out[0].hand is not None
        raise _game_over(out[0].hand_pointer if held else "/table/last_play", out[0])
    if out and table.last_play and out[0].last is None:
        raise impossible(
            "/table/last_seat",
            f"seat {out[0].seat} is out, so the last play was its own",
            f"{out[0].seat} 号位已经出完，最后一手应是它出的",
        )
    if seat == setting.landlord and tallies[seat].untouched and table.last_play is None:
        for tally in tallies:  # the opening lead
            if tally.left is None and tally.plays is None:
                tally.left = tally.dealt


def _game_over(pointer: str, tally: Tally) -> Exception:
    seat, goal = tally.seat, tally.goal
    if goal:
        en = f"the game is over: seat {seat} wins on coming down to the handicap of {goal}"
        return impossible(pointer, en, f"牌局已经结束：让 {goal} 张牌，{seat} 号位已经获胜")
    en = f"the game is over: seat {seat} has no cards left"
    return impossible(pointer, en, f"牌局已经结束：{seat} 号位的牌出完了")
