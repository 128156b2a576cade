"""Bidding and doubling: who is on turn, what they may call, and what comes of it."""

import unicodedata
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from doudizhu_engine.errors import IllegalError, UnreadableError, quote
from doudizhu_engine.game.cards import ROCKET, Cards, Rank
from doudizhu_engine.game.position import Stakes
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.text import Text

Phase = Literal["bidding", "doubling", "play", "redeal"]

TOP_BID = 3
MAX_ROBS = 3
_SPELLINGS = {
    "pass": "不出 过 過 不叫 不抢 不要 不抓 不倒 不拉 不加倍",
    "1": "1分 一分",
    "2": "2分 二分 两分",
    "3": "3分 三分",
    "look": "看牌",
    "blind": "闷抓",
    "take": "抓 抓牌 叫地主",
    "rob": "抢 抢地主",
    "double": "倒 加倍",
    "redouble": "拉",
}
CALLS = tuple(_SPELLINGS)
_CALL_OF = {word: call for call, words in _SPELLINGS.items() for word in (call, *words.split())}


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
    def bottom_visible(self) -> bool:
        """Whether every seat may see the bottom cards."""
        return self.landlord is not None and not self.stakes.blind


class _Turn(NamedTuple):
    seat: int
    calls: tuple[str, ...]
    stakes: Stakes
    landlord: int | None = None


# A procedure yields each turn, is sent the call made, and returns the landlord and the stakes.
_Procedure: TypeAlias = Generator[_Turn, str, tuple[int | None, Stakes]]


def parse_call(call: str | int, pointer: str = "") -> str:
    """The standard spelling of a call written in any case, as a number, or in Chinese."""
    word = unicodedata.normalize("NFKC", str(call)).strip().lower() or "pass"
    if word not in _CALL_OF:
        known = ", ".join(CALLS)
        raise UnreadableError(
            Text(
                f"{quote(call)} is not a call; the calls are {known}",
                f"无法识别叫牌 {quote(call)}，可用的有 {known}",
            ),
            pointer,
        )
    return _CALL_OF[word]


def must_take(hand: Cards, rules: Rules) -> bool:
    """Whether Chengdu bidding forbids this hand to pass (必抓)."""
    twos = hand.count(Rank.TWO)
    jokers = hand.count(Rank.SMALL_JOKER) + hand.count(Rank.BIG_JOKER)
    three_trumps = twos + jokers >= 3 and (jokers > 0 or rules.three_twos_force)
    return rules.bidding == "chengdu" and (ROCKET in hand or twos == 4 or three_trumps)


def run_auction(
    rules: Rules, first_bidder: int, calls: Sequence[str | int], hand: Cards | None = None
) -> Auction:
    """Replay `calls`. `hand` is that of the seat on turn after them, which may be bound to take."""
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
    landlord, stakes = yield from bidding(_from_seat(first_bidder, rules))
    if landlord is None and rules.all_pass == "first_bidder":
        landlord = first_bidder
    if landlord is None or rules.doubling == "off":
        return landlord, stakes
    return (yield from _doubling(rules, landlord, stakes))


def _from_seat(first: int, rules: Rules) -> list[int]:
    return [(first + step) % rules.shape.seats for step in range(rules.shape.seats)]


def _points(order: list[int]) -> _Procedure:
    landlord, bid = None, 0
    for seat in order:
        higher = map(str, range(bid + 1, TOP_BID + 1))
        call = yield _Turn(seat, ("pass", *higher), Stakes(bid=bid or 1))
        if call != "pass":
            landlord, bid = seat, int(call)
        if bid == TOP_BID:
            break
    return landlord, Stakes(bid=bid or 1)


def _chengdu(order: list[int]) -> _Procedure:
    if (yield _Turn(order[0], ("look", "blind"), Stakes())) == "blind":
        return order[0], Stakes(blind=True)
    for seat in order[:-1]:
        if (yield _Turn(seat, ("pass", "take"), Stakes())) == "take":
            return seat, Stakes()
    return order[-1], Stakes(blind=True)


def _rob(order: list[int]) -> _Procedure:
    for place, seat in enumerate(order):
        if (yield _Turn(seat, ("pass", "take"), Stakes())) == "take":
            return (yield from _robbing(seat, order[place + 1 :]))
    return None, Stakes()


def _robbing(taker: int, later: list[int]) -> _Procedure:
    landlord, robs = taker, 0
    for seat in (*later, taker):
        if seat == taker and not robs:
            break
        if (yield _Turn(seat, ("pass", "rob"), Stakes(robs=robs))) == "rob":
            landlord, robs = seat, robs + 1
    return landlord, Stakes(robs=robs)


def _doubling(rules: Rules, landlord: int, stakes: Stakes) -> _Procedure:
    for seat in _from_seat(landlord, rules)[1:]:
        if (yield _Turn(seat, ("pass", "double"), stakes, landlord)) == "double":
            stakes = replace(stakes, doubled=stakes.doubled | {seat})
    if stakes.doubled:
        call = yield _Turn(landlord, ("pass", "redouble"), stakes, landlord)
        stakes = replace(stakes, redoubled=call == "redouble")
    return landlord, stakes
