"""Whose turn each of a log's turns is, and the passes that the log leaves out."""

from collections.abc import Sequence
from dataclasses import replace

from doudizhu_engine.errors import IllegalError, ImpossibleError, UnreadableError, quote
from doudizhu_engine.game.cards import NO_CARDS
from doudizhu_engine.game.shape import FOUR_PLAYERS
from doudizhu_engine.notation.labels import SEAT_NAMES, Player
from doudizhu_engine.notation.logs import at_turn
from doudizhu_engine.notation.turns import Turn
from doudizhu_engine.table.fields import Setting, check_seat
from doudizhu_engine.text import Text

_AFTER_LANDLORD = {
    "landlord": 0,
    "landlord_down": 1,
    "landlord_across": 2,
    "landlord_up": -1,
    "farmer": 1,
}
_LEFT_OUT = Turn(NO_CARDS)


def first_leader(turns: Sequence[Turn] | None, seats: int) -> int:
    """The landlord, if nothing else says who it is: the seat that the first turn names, or 0."""
    seat = turns[0].seat if turns else None
    return seat if isinstance(seat, int) and 0 <= seat < seats else 0


def seat_of(turn: Turn, setting: Setting, pointer: str) -> int | None:
    """The seat that a turn names. Of several farmers, `farmer` names none."""
    seats, seat = len(setting.dealt), turn.seat
    if isinstance(seat, Player):
        if seat.farmer is not None and seat.farmer >= seats:
            en = f"there is no farmer {seat.farmer} among {seats} players"
            raise ImpossibleError(Text(en, f"{seats} 人的牌局里没有农民{seat.farmer}"), pointer)
        return None if seat.farmer is None else (setting.landlord + seat.farmer) % seats
    if seat is None or (seat == "farmer" and seats > 2):
        return None
    if isinstance(seat, int):
        check_seat(seat, seats, pointer)
        return seat
    if seat not in SEAT_NAMES:
        shown, names = quote(seat), ", ".join(SEAT_NAMES)
        text = Text(f"{shown} is not a seat's number or {names}", f"{shown} 不是座位号或 {names}")
        raise UnreadableError(text, pointer)
    if seat == "landlord_across" and seats != FOUR_PLAYERS.seats:
        en = f"no seat is opposite the landlord among {seats} players"
        raise ImpossibleError(Text(en, f"{seats} 人的牌局里没有对家"), pointer)
    return (setting.landlord + _AFTER_LANDLORD[seat]) % seats


def in_order(
    turns: Sequence[Turn], setting: Setting, on_turn: int | None
) -> list[tuple[int, Turn]]:
    """Every turn with its index in `turns`. A pass that was left out has that of the turn before.

    `on_turn` is the seat after the last turn. If seats are named, the others have passed up to it.
    """
    if all(turn.seat is None for turn in turns):
        return list(enumerate(turns))
    seats, ordered = len(setting.dealt), list[tuple[int, Turn]]()
    turns = _seated_by_order(turns, seats)
    seat = leader = setting.landlord  # the leader is the one seat that cannot pass
    for index, turn in enumerate(turns):
        pointer = f"/table/history/{index}"
        try:
            named = seat_of(turn, setting, pointer)
        except (ImpossibleError, UnreadableError) as error:
            raise type(error)(at_turn(index, error.text), pointer) from None
        if turn.seat == "farmer" and named is None and seat == setting.landlord:
            raise _which_farmer(index)
        passes = 0 if named is None else (named - seat) % seats
        if passes > (leader - seat) % seats:
            en, zh = f"it is seat {leader}'s lead", f"应由 {leader} 号位领出"
            text = Text(f"{en}, not seat {named}'s turn", f"{zh}，还没轮到 {named} 号位")
            raise IllegalError(at_turn(index, text), pointer)
        ordered += [(index - 1, _LEFT_OUT)] * passes + [(index, turn)]
        leader = (seat + passes) % seats if turn.cards else leader
        seat = (seat + passes + 1) % seats
    _check_players(ordered, seats)
    if on_turn is not None and (passes := (on_turn - seat) % seats) <= (leader - seat) % seats:
        ordered += [(len(turns) - 1, _LEFT_OUT)] * passes
    farmers = [index for index, turn in enumerate(turns) if turn.seat == "farmer"]
    if farmers and seats > 2 and len(ordered) > len(turns):
        raise _which_farmer(farmers[0])
    return ordered


def may_omit_passes(turns: Sequence[Turn], setting: Setting) -> bool:
    """Whether the turns name their seats, and so need not list their passes."""
    named = [turn for turn in turns if turn.seat is not None]
    return bool(named) and all(seat_of(turn, setting, "") is not None for turn in named)


def _seated_by_order(turns: Sequence[Turn], seats: int) -> Sequence[Turn]:
    """A log that has its passes shows where its numbered farmers sit, whatever their numbers."""
    places = {(turn.seat, index % seats) for index, turn in enumerate(turns)}
    place_of = dict(places)
    if all(turn.cards for turn in turns) or not len(places) == len(place_of) <= seats:
        return turns
    return [
        replace(turn, seat=replace(turn.seat, farmer=place_of[turn.seat]))
        if isinstance(turn.seat, Player) and turn.seat.farmer and place_of[turn.seat]
        else turn
        for turn in turns
    ]


def _check_players(ordered: Sequence[tuple[int, Turn]], seats: int) -> None:
    """A name does not tell its seat, so each must come round in its turn."""
    names: dict[int, Player] = {}
    for place, (index, turn) in enumerate(ordered):
        if isinstance(player := turn.seat, Player) and player.farmer is None:
            known = names.setdefault(place % seats, player)
            if known != player or list(names.values()).count(player) > 1 or place > index:
                shown = quote(player.name)
                text = Text(
                    f"{shown} is out of turn: with players' names, give every pass",
                    f"还没轮到 {shown}：用玩家的名字时，请写全每个“不出”",
                )
                raise UnreadableError(at_turn(index, text), f"/table/history/{index}")


def _which_farmer(index: int) -> UnreadableError:
    text = Text(
        "with passes left out, this may be either farmer: say landlord_down, landlord_up or a seat",
        "省略了“不出”时，无法确定是哪个农民：请写下家、上家或座位号",
    )
    return UnreadableError(at_turn(index, text), f"/table/history/{index}")
