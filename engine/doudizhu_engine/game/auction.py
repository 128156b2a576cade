"""Bidding and doubling: who is on turn, what they may call, and what comes of it."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import Literal, NamedTuple, TypeAlias

from doudizhu_engine.errors import IllegalError
from doudizhu_engine.game.calls import parse_call, parse_calls
from doudizhu_engine.game.cards import ROCKET, Cards, Rank
from doudizhu_engine.game.position import Stakes
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.text import Text

Phase = Literal["bidding", "doubling", "play", "redeal"]

TOP_BID = 3
DOUBLES = {"pass": 1, "double": 2, "super_double": 4}  # when everyone may double


@dataclass(frozen=True, slots=True, kw_only=True)
class Auction:
    """The state of the bidding after `calls`."""

    phase: Phase
    seat: int | None  # on turn: the landlord once play begins, and nobody after a redeal
    legal_calls: tuple[str, ...]  # a pass first, then from the weakest to the boldest
    landlord: int | None  # None until it is settled
    stakes: Stakes  # as they stand
    calls: tuple[str, ...]  # in their standard spelling

    @classmethod
    def over(cls, landlord: int | None, stakes: Stakes, calls: tuple[str, ...]) -> "Auction":
        at: Phase = "redeal" if landlord is None else "play"
        return cls(
            phase=at, seat=landlord, legal_calls=(), landlord=landlord, stakes=stakes, calls=calls
        )

    @property
    def taken(self) -> bool:
        """Whether a seat has taken the landlord's place, if only for now."""
        return self.landlord is not None or "take" in self.calls

    @property
    def bottom_visible(self) -> bool:
        """Whether every seat may see the bottom cards."""
        return self.landlord is not None and self.stakes.bottom_shown


class _Turn(NamedTuple):
    seat: int
    calls: tuple[str, ...]
    stakes: Stakes
    landlord: int | None = None


# A procedure yields each turn, is sent the call made, and returns the landlord and the stakes.
_Procedure: TypeAlias = Generator[_Turn, str, tuple[int | None, Stakes]]


def must_take(hand: Cards, rules: Rules) -> bool:
    """Whether Chengdu bidding forbids this hand to pass (必抓)."""
    twos = hand.count(Rank.TWO)
    jokers = hand.count(Rank.SMALL_JOKER) + hand.count(Rank.BIG_JOKER)
    three_trumps = twos + jokers >= 3 and (jokers > 0 or rules.three_twos_force)
    return rules.bidding == "chengdu" and (ROCKET in hand or twos == 4 or three_trumps)


def run_auction(
    rules: Rules, first_bidder: int, calls: Sequence[str | int] | str, hand: Cards | None = None
) -> Auction:
    """Replay `calls`. `hand` is that of the seat on turn after them, which may be bound to take."""
    if isinstance(calls, str):
        try:
            return run_auction(rules, first_bidder, parse_calls(calls), hand)
        except IllegalError as error:
            error.pointer = "/table/calls"  # a string has no items to point at
            raise
    procedure = _whole_auction(rules, first_bidder)
    turn = next(procedure)
    made: list[str] = []
    declined: dict[int, int] = {}  # seat -> the call at which it declined to take
    for index, given in enumerate(calls):
        call = parse_call(given, f"/table/calls/{index}")
        if call not in turn.calls:
            raise _illegal_call(index, call, turn)
        if call == "pass" and "take" in turn.calls:
            declined[turn.seat] = index
        made.append(call)
        try:
            turn = procedure.send(call)
        except StopIteration as end:
            landlord, stakes = end.value
            return _conclude(landlord, stakes, made, len(calls))
    legal = turn.calls
    if hand is not None and must_take(hand, rules):
        if turn.seat in declined:
            raise _had_to_take(declined[turn.seat], turn.seat)
        legal = ("take",) if "take" in legal else legal
    return Auction(
        phase="bidding" if turn.landlord is None else "doubling",
        seat=turn.seat,
        legal_calls=legal,
        landlord=turn.landlord,
        stakes=turn.stakes,
        calls=tuple(made),
    )


def _conclude(landlord: int | None, stakes: Stakes, made: list[str], given: int) -> Auction:
    if given > len(made):
        raise IllegalError(
            Text(
                f"call {len(made) + 1}: the bidding ended with call {len(made)}",
                f"第 {len(made) + 1} 次叫牌：叫牌在第 {len(made)} 次后已经结束",
            ),
            f"/table/calls/{len(made)}",
        )
    return Auction.over(landlord, stakes, tuple(made))


def _illegal_call(index: int, call: str, turn: _Turn) -> IllegalError:
    legal = ", ".join(turn.calls)
    return IllegalError(
        Text(
            f"call {index + 1}: seat {turn.seat} cannot call {call} here; it may call {legal}",
            f"第 {index + 1} 次叫牌：{turn.seat} 号位此时不能叫 {call}，只能叫 {legal}",
        ),
        f"/table/calls/{index}",
    )


def _had_to_take(index: int, seat: int) -> IllegalError:
    return IllegalError(
        Text(
            f"call {index + 1}: seat {seat} passed, but its hand must take",
            f"第 {index + 1} 次叫牌：{seat} 号位的手牌必抓，不能不抓",
        ),
        f"/table/calls/{index}",
    )


def _whole_auction(rules: Rules, first_bidder: int) -> _Procedure:
    bidding = {"points": _points, "chengdu": _chengdu, "rob": _rob}[rules.bidding]
    landlord, stakes = yield from bidding(rules, _from_seat(first_bidder, rules))
    if landlord is None and rules.all_pass == "first_bidder":
        landlord, stakes = first_bidder, replace(stakes, forced=True)
    if landlord is not None and stakes.bomb_quotas:
        quotas = (None if seat == landlord else n for seat, n in enumerate(stakes.bomb_quotas))
        stakes = replace(stakes, bomb_quotas=tuple(quotas))
    if landlord is None or rules.doubling == "off":
        return landlord, stakes
    doubling = _everyone_doubles if rules.doubling == "everyone" else _farmers_double
    return (yield from doubling(rules, landlord, stakes))


def _from_seat(first: int, rules: Rules) -> list[int]:
    return [(first + step) % rules.shape.seats for step in range(rules.shape.seats)]


def _points(rules: Rules, order: list[int]) -> _Procedure:
    landlord, bid, quotas = None, 0, dict[int, int]()
    for seat in order:
        higher = map(str, range(bid + 1, TOP_BID + 1))
        call = yield _Turn(seat, ("pass", *higher), Stakes(bid=bid or 1))
        if call != "pass":
            landlord, bid = seat, int(call)
        quotas[seat] = bid if landlord == seat else 1
        if bid == TOP_BID:
            break
    return landlord, Stakes(
        bid=bid or 1,
        opening_bonus=rules.opening_bonus and len(quotas) == 1,
        hidden_bottom=rules.hidden_bottom,
        bomb_quotas=tuple(map(quotas.get, sorted(order))) if rules.bomb_quota else (),
    )


def _chengdu(rules: Rules, order: list[int]) -> _Procedure:
    if (yield _Turn(order[0], ("look", "blind"), Stakes())) == "blind":
        return order[0], Stakes(blind=True)
    for seat in order[:-1]:
        if (yield _Turn(seat, ("pass", "take"), Stakes())) == "take":
            return seat, Stakes()
    return order[-1], Stakes(blind=True)


def _rob(rules: Rules, order: list[int]) -> _Procedure:
    for place, seat in enumerate(order):
        if (yield _Turn(seat, ("pass", "take"), Stakes())) == "take":
            others = order[place + 1 :] + (order[:place] if rules.passers_may_rob else [])
            if rules.players == 2:
                return (yield from _rob_in_turns(rules, seat, others))
            last_word = place == 0 if rules.last_word == "first_bidder" else rules.last_word
            return (yield from _rob_once_each(rules, seat, others, bool(last_word)))
    return None, Stakes()


def _rob_once_each(rules: Rules, taker: int, others: list[int], last_word: bool) -> _Procedure:
    landlord, robs = taker, 0
    for seat in (*others, taker):
        if robs == rules.max_robs or (seat == taker and not (robs and last_word)):
            break
        if (yield _Turn(seat, ("pass", "rob"), Stakes(robs=robs))) == "rob":
            landlord, robs = seat, robs + 1
    return landlord, Stakes(robs=robs)


def _rob_in_turns(rules: Rules, taker: int, others: list[int]) -> _Procedure:
    landlord, robs = taker, 0
    for seat in islice(cycle((*others, taker)), rules.max_robs if others else 0):
        if (yield _Turn(seat, ("pass", "rob"), Stakes(robs=robs))) == "pass":
            break
        landlord, robs = seat, robs + 1
    return landlord, Stakes(robs=robs)


def _everyone_doubles(rules: Rules, landlord: int, stakes: Stakes) -> _Procedure:
    doubles = [1] * rules.players
    for seat in _from_seat(landlord + 1, rules):
        turn = _Turn(seat, tuple(DOUBLES), replace(stakes, doubles=tuple(doubles)), landlord)
        doubles[seat] = DOUBLES[(yield turn)]
    return landlord, replace(stakes, doubles=tuple(doubles))


def _farmers_double(rules: Rules, landlord: int, stakes: Stakes) -> _Procedure:
    for seat in _from_seat(landlord, rules)[1:]:
        if (yield _Turn(seat, ("pass", "double"), stakes, landlord)) == "double":
            stakes = replace(stakes, doubled=stakes.doubled | {seat})
    if stakes.doubled:
        call = yield _Turn(landlord, ("pass", "redouble"), stakes, landlord)
        stakes = replace(stakes, redoubled=call == "redouble")
    return landlord, stakes
