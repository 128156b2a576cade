"""From the protocol's fields to a position."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from doudizhu_engine import Cards, DoudizhuError, Position, Table, parse_cards, read_table
from doudizhu_engine.errors import quote
from doudizhu_engine.game.cards import DECK, NO_CARDS
from doudizhu_engine.game.shape import BOMB_SIZE
from doudizhu_service.compat.forms import POSITIONS, Status, StatusError
from doudizhu_service.compat.referee import RULES, play_to_beat
from doudizhu_service.problems import Json

_DEALT = RULES.shape.dealt(0)
_MOST_BOMBS = len(DECK) // BOMB_SIZE + 1  # with the rocket
_BOTTOM = RULES.shape.bottom_size


def predict_position(form: Json) -> Position:
    """From the action sequence where our rules can replay it, and else from the counts."""
    seat = _seat(form)
    counts = [_number(form, f"num_cards_left_{name}") for name in POSITIONS]
    _check_sizes(form, seat, counts)
    hand, others = cards_in(form, "player_hand_cards"), cards_in(form, "other_hand_cards")
    gone = DECK - (hand + others)
    sequence = form.get("card_play_action_seq", "")
    turns = [parse_cards(turn, "douzero") for turn in sequence.split(",")] if sequence else []
    with suppress(DoudizhuError):
        table = Table(history=turns, seat=seat, cards_left=counts)
        position = read_table(table, RULES, hand)
        last = position.last_play
        if position.unseen == others and (last is None or last == play_to_beat(last.cards)):
            return _with_bottom(position, form)
    if not turns:
        turns = [cards_in(form, f"last_move_{POSITIONS[seat - back]}") for back in (2, 1)]
    back = next((back for back in (1, 2) if len(turns) >= back and turns[-back]), None)
    table = Table(seat=seat, cards_left=counts, played=_played(form, gone, counts))
    position = replace(read_table(table, RULES, hand), bombs=_bombs(form), assumptions=())
    if back is not None:
        last = play_to_beat(turns[-back])
        position = replace(position, last_play=last, last_seat=(seat - back) % len(counts))
    return _with_bottom(position, form)


def _seat(form: Json) -> int:
    number = form["player_position"].strip()
    if number not in ("0", "1", "2"):
        raise bad_position()
    return int(number)


def bad_position() -> StatusError:
    return StatusError(
        Status.BAD_POSITION, "player_position must be 0, 1 or 2", "player_position 应为 0、1 或 2"
    )


def cards_in(form: Json, name: str) -> Cards:
    return parse_cards(form.get(name, ""), "douzero")


def _number(form: Json, name: str) -> int:
    text = form.get(name, "0")
    try:
        return int(text)
    except ValueError:
        en = f"{name} must be a whole number, not {quote(text)}"
        raise StatusError(Status.OTHER, en, f"{name} 应为整数，而不是 {quote(text)}") from None


def _bombs(form: Json) -> int:
    bombs = _number(form, "bomb_num")
    if not 0 <= bombs <= _MOST_BOMBS:
        raise StatusError(Status.OTHER, "bomb_num is out of range", "bomb_num 超出范围")
    return bombs


def _check_sizes(form: Json, seat: int, counts: Sequence[int]) -> None:
    """The protocol's own checks, in its order. They count letters before any card is read."""
    held, bottom, others = (
        len("".join(form.get(name, "").replace("10", "T").split()))
        for name in ("player_hand_cards", "three_landlord_cards", "other_hand_cards")
    )
    if not 1 <= held <= _DEALT[seat]:
        raise StatusError(
            Status.FARMER_HAND if seat else Status.LANDLORD_HAND,
            f"this position holds 1 to {_DEALT[seat]} cards, not {held}",
            f"这个位置应有 1 到 {_DEALT[seat]} 张牌，现在是 {held} 张",
        )
    if counts[seat] != held:
        raise StatusError(
            Status.HAND_AGAINST_COUNT,
            f"the hand has {held} cards, but its count is {counts[seat]}",
            f"手牌有 {held} 张，但剩余张数写的是 {counts[seat]}",
        )
    if not all(0 <= count <= dealt for count, dealt in zip(counts, _DEALT, strict=True)):
        raise StatusError(
            Status.COUNT_OUT_OF_RANGE, "a count of cards left is out of range", "剩余张数超出范围"
        )
    if bottom > _BOTTOM:
        raise StatusError(
            Status.TOO_MANY_BOTTOM_CARDS, "there are only three bottom cards", "底牌最多三张"
        )
    if others != sum(counts) - held:
        raise StatusError(
            Status.OTHERS_AGAINST_COUNTS,
            f"other_hand_cards has {others} cards, but their counts make {sum(counts) - held}",
            f"other_hand_cards 有 {others} 张，但按剩余张数应为 {sum(counts) - held} 张",
        )


def _played(form: Json, gone: Cards, counts: Sequence[int]) -> list[Cards]:
    """Who played the cards that are gone: as stated, with any others shared out by the counts."""
    played = []
    for name, dealt, left in zip(POSITIONS, _DEALT, counts, strict=True):
        stated = cards_in(form, f"played_cards_{name}")
        if stated not in gone or len(stated) > dealt - left:
            raise StatusError(
                Status.OTHER,
                f"played_cards_{name} disagrees with the hands and their counts",
                f"played_cards_{name} 与各家手牌或剩余张数不符",
            )
        played.append(stated)
        gone -= stated
    rest = iter(gone)
    return [
        cards + Cards.of(islice(rest, dealt - left - len(cards)))
        for cards, dealt, left in zip(played, _DEALT, counts, strict=True)
    ]


def _with_bottom(position: Position, form: Json) -> Position:
    """Only the unplayed bottom cards are sent, so played ones stand in for the rest."""
    unplayed, played = cards_in(form, "three_landlord_cards"), position.played[0]
    # Played cards of the same ranks must go first, or the unplayed ones would pass for played.
    fillers = sorted(played, key=lambda rank: not unplayed.count(rank))
    bottom = unplayed + Cards.of(fillers[: _BOTTOM - len(unplayed)])
    holder = (position.hand if position.seat == 0 else position.unseen) or NO_CARDS
    possible = unplayed in holder and len(unplayed) <= position.cards_left[0]
    return replace(position, bottom=bottom) if possible and len(bottom) == _BOTTOM else position
