"""`read_table`: every fact given, checked against every other."""

from collections.abc import Sequence

from doudizhu_engine.errors import IllegalError
from doudizhu_engine.game.cards import NO_CARDS, Cards
from doudizhu_engine.game.plays import Play
from doudizhu_engine.game.position import Assumption, Position
from doudizhu_engine.game.rules import CLASSIC, Rules
from doudizhu_engine.game.rulings import judge
from doudizhu_engine.game.shape import GameShape
from doudizhu_engine.table import guesses
from doudizhu_engine.table.bidding import read_stakes
from doudizhu_engine.table.fields import Table, check_fields, empty_hand, impossible
from doudizhu_engine.table.history import check_agrees, replay
from doudizhu_engine.table.holdings import check_bottom, gather
from doudizhu_engine.table.tallies import Tally, add_up


def read_table(
    table: Table,
    rules: Rules = CLASSIC,
    hand: Cards | None = None,
    open_hands: Sequence[Cards] | None = None,
) -> Position:
    """The position that `table` describes, for the seat on turn.

    `hand` is what that seat holds now. `open_hands` gives every seat's instead, two or three.
    With either, the game must still be under way.
    """
    shape = rules.shape
    seats = _count_seats(shape, hand, open_hands)
    check_fields(table, shape, seats)
    landlord, stakes, calls = read_stakes(table, rules, seats)
    # For a two-hand puzzle this is only a bound, until `_open`.
    dealt = shape.dealt(landlord) if seats == shape.seats else (len(shape.deck),) * seats
    history = None
    if table.history is not None:
        table, history = replay(table, rules, landlord, dealt)
    seat = landlord if table.seat is None else table.seat
    tallies = _stated_tallies(table, shape, dealt)
    last, last_seat = _place_last_play(table, rules, tallies, seat)
    _check_progress(table, shape, tallies, landlord, seat, bool(hand or open_hands))
    if open_hands is None:
        tallies[seat].hand = hand
    else:
        _open(shape, tallies, open_hands)
    known = _known_cards(table, tallies, "hand" if open_hands is None else "hands")
    _add_up_all(table, rules, tallies, landlord, seat)
    if table.bottom is not None:
        check_bottom(table.bottom, tallies[landlord], known)

    assumed: list[Assumption] = []
    if last is None and table.last_seat not in (None, seat):
        assumed.append(guesses.LEAD_GUESSED)
    counts = guesses.fill_counts(tallies, len(shape.deck) - len(known), assumed)
    to_beat = last is not None and (last_seat != seat or 0 in counts)
    bottom_hidden = stakes.blind and hand is not None and seat != landlord
    return Position(
        rules=rules,
        landlord=landlord,
        seat=seat,
        hand=tallies[seat].hand,
        last_play=last if to_beat else None,
        last_seat=last_seat if to_beat else None,
        cards_left=counts,
        counts_guessed=any(tally.left is None for tally in tallies),
        played=guesses.fill_played(tallies, assumed),
        plays_made=guesses.fill_plays(tallies, counts, landlord, rules, assumed),
        bombs=guesses.fill_bombs(tallies, table.bombs, rules, assumed),
        bottom=None if bottom_hidden else table.bottom,
        history=history,
        first_bidder=table.first_bidder or 0,
        calls=calls,
        stakes=stakes,
        assumptions=tuple(assumed),
        known_bombs=tuple(play for play in history or () if play.is_bomb),
    )


def _count_seats(shape: GameShape, hand: Cards | None, open_hands: Sequence[Cards] | None) -> int:
    if open_hands is not None and not 2 <= len(open_hands) <= shape.seats:
        raise impossible("/hands", "give two or three hands", "请给出两手或三手牌")
    for seat, cards in enumerate(open_hands or (hand,)):
        if cards is not None and not cards:
            raise empty_hand(f"/hands/{seat}" if open_hands else "/hand")
    return len(open_hands) if open_hands else shape.seats


def _stated_tallies(table: Table, shape: GameShape, dealt: Sequence[int]) -> list[Tally]:
    tallies = [Tally(seat, size) for seat, size in enumerate(dealt)]
    for seat, left in enumerate(table.cards_left or ()):
        tallies[seat].left = left
    for seat, played in enumerate(table.played or ()):
        tallies[seat].played = played
    for seat, plays in enumerate(table.plays_made or ()):
        tallies[seat].plays = plays
    if table.history is not None and len(dealt) == shape.seats:
        for tally in tallies:
            replayed = tally.dealt - len(tally.known_played)
            check_agrees(f"cards_left/{tally.seat}", tally.left, replayed)
    return tallies


def _stated_left(tally: Tally) -> int | None:
    """A seat's count by the table alone, before any hand is looked at."""
    if tally.left is not None:
        return tally.left
    if tally.played is not None:
        return tally.dealt - len(tally.played)
    return tally.dealt if tally.plays == 0 else None


def _place_last_play(
    table: Table, rules: Rules, tallies: Sequence[Tally], seat: int
) -> tuple[Play | None, int | None]:
    """The latest play and its seat, even if the others have since passed."""
    if table.last_play is None:
        return None, None
    ruling = judge(table.last_play, None, rules)
    if ruling.reason is not None:
        raise IllegalError(ruling.reason.text, "/table/last_play")
    last_seat = table.last_seat
    if last_seat is None:
        out = [tally.seat for tally in tallies if _stated_left(tally) == 0]
        last_seat = out[0] if out else (seat - 1) % len(tallies)
    tally = tallies[last_seat]
    tally.last = ruling.play
    if len(table.last_play) >= tally.dealt and table == Table(last_play=table.last_play):
        # A bare `last_play` only asks what beats it, so it need not fit the default seat's hand.
        tally.dealt = len(table.last_play) + 1
    return ruling.play, last_seat


def _check_progress(
    table: Table, shape: GameShape, tallies: list[Tally], landlord: int, seat: int, under_way: bool
) -> None:
    """Hold the stated counts to how a game begins and ends."""
    if not (table.cards_left or table.played or table.plays_made):
        return
    source = "cards_left" if table.cards_left else "played" if table.played else "plays_made"
    pointer = f"/table/{source if table.history is None else 'history'}"
    stated = [_stated_left(tally) for tally in tallies]
    if under_way and 0 in stated:
        raise _game_over(pointer, stated.index(0))
    if len(tallies) < shape.seats or stated[landlord] != shape.landlord_size:
        return
    if seat != landlord or any(
        tally.last or tally.plays or (left is not None and left < tally.dealt)
        for tally, left in zip(tallies, stated, strict=True)
        if tally.seat != landlord
    ):
        raise impossible(
            pointer,
            f"the landlord (seat {landlord}) leads first, but has played nothing",
            f"地主（{landlord} 号位）先出牌，但它还一张都没出",
        )


def _game_over(pointer: str, seat: int) -> Exception:
    return impossible(
        pointer,
        f"the game is over: seat {seat} has no cards left",
        f"牌局已经结束：{seat} 号位的牌出完了",
    )


def _open(shape: GameShape, tallies: Sequence[Tally], hands: Sequence[Cards]) -> None:
    """Give each seat its hand. A puzzle need not come from a full deal."""
    for tally, hand in zip(tallies, hands, strict=True):
        tally.hand, tally.hand_pointer = hand, f"/hands/{tally.seat}"
        size = len(hand)
        if len(tallies) == shape.seats:
            if tally.plays == 0 and tally.played is None:
                tally.dealt = min(tally.dealt, size)
        elif size > shape.landlord_size:
            tally.dealt = shape.landlord_size  # for `add_up` to refuse
        elif tally.played is not None:
            tally.dealt = size + len(tally.played)
        elif tally.all_on_show:
            tally.dealt = size + tally.fewest_spent
        else:
            tally.dealt = max(size + tally.fewest_spent, shape.landlord_size)
            tally.dealt_guessed = True


def _known_cards(table: Table, tallies: Sequence[Tally], held: str) -> Cards:
    """Every card that is held or played, if one deck has them all."""
    known = NO_CARDS
    for tally in tallies:
        if tally.hand is not None:
            known = gather(known, tally.hand, tally.hand_pointer, (held,))
    sources = (held,) if known else ()
    if table.history is not None:
        for index, cards in enumerate(table.history):
            known = gather(known, cards, f"/table/history/{index}", (*sources, "history"))
        return known
    for tally in tallies:
        if tally.played is not None:
            pointer = f"/table/played/{tally.seat}"
            known = gather(known, tally.played, pointer, (*sources, "played"))
    for tally in tallies:
        if tally.last is not None and tally.played is None:
            others = (*sources, "played") if table.played else sources
            known = gather(known, tally.last.cards, "/table/last_play", (*others, "last_play"))
    return known


def _add_up_all(
    table: Table, rules: Rules, tallies: Sequence[Tally], landlord: int, seat: int
) -> None:
    for tally in tallies:
        add_up(tally, rules)
    out = [tally for tally in tallies if tally.left == 0]
    if len(out) > 1:
        raise impossible(
            "/table/cards_left" if table.cards_left else "/table/played",
            "the game ends at the first empty hand, so only one seat can have no cards",
            "一家出完牌局就结束，不可能有两家都没有牌",
        )
    if out and tallies[seat].hand is not None:
        raise _game_over("/table/last_play", out[0].seat)
    if out and table.last_play and out[0].last is None:
        raise impossible(
            "/table/last_seat",
            f"seat {out[0].seat} has no cards left, so the last play was its own",
            f"{out[0].seat} 号位已经出完，最后一手应是它出的",
        )
    if seat == landlord and tallies[landlord].untouched and table.last_play is None:
        for tally in tallies:  # the opening lead
            if tally.left is None and tally.plays is None:
                tally.left = tally.dealt
