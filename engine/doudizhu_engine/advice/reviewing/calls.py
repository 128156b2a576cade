"""The recorded calls, each with what its seat could see, and one search of a call."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from doudizhu_engine.advice.calls import assess_calls, describe_calls
from doudizhu_engine.advice.reasons.calls import named_call
from doudizhu_engine.advice.reasons.figures import by_the_figures
from doudizhu_engine.advice.reasons.situation import Worth
from doudizhu_engine.advice.results import Level, SearchOptions
from doudizhu_engine.advice.reviewing.verdicts import NOISE_MARGIN, Finding
from doudizhu_engine.errors import IllegalError
from doudizhu_engine.game.auction import run_auction
from doudizhu_engine.game.cards import NO_CARDS, Cards, Rank
from doudizhu_engine.game.position import Position
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.machine import clock_ns
from doudizhu_engine.search.assessment import DIGITS


class Call(NamedTuple):
    seat: int
    call: str
    earlier: tuple[str, ...]
    hand: Cards | None
    bottom: Cards | None
    wild: Cards
    can_be_judged: bool


# By level, the search of every call and then of each suspect one.
CALL_LEVELS: dict[Level, tuple[Level, Level]] = {
    "normal": ("normal", "deep"),
    "deep": ("normal", "deep"),
}
QUICK_LEVELS: tuple[Level] = ("instant",)


def replay_calls(
    opening: Sequence[Cards | None], end: Position, first_wild: Rank | None
) -> list[Call]:
    """`opening` are the hands as play began."""
    rules, made, calls = end.rules, end.calls or (), []
    early_wild = NO_CARDS if first_wild is None or rules.wilds < 2 else Cards.of([first_wild])
    for index, call in enumerate(made):
        auction = run_auction(rules, end.first_bidder, made[:index])
        seat, settled = auction.seat or 0, auction.landlord is not None
        hand, wild = opening[seat], end.wild if settled else early_wild
        if "blind" in auction.legal_calls:
            known, hand = hand is not None, None
        else:
            if hand and seat == end.landlord and not settled:
                hand = hand - end.bottom if end.bottom else None
            known = hand is not None and _may_make(end, made[:index], call, hand)
        bottom = end.bottom if auction.bottom_visible or seat == auction.landlord else None
        known = known and (settled or len(wild) >= rules.wilds - 1)
        calls.append(Call(seat, call, made[:index], hand, bottom, wild, known))
    return calls


def _may_make(end: Position, earlier: tuple[str, ...], call: str, hand: Cards) -> bool:
    """Not if the hand was bound to take, and passes now or has passed."""
    try:
        return call in run_auction(end.rules, end.first_bidder, earlier, hand).legal_calls
    except IllegalError:
        return False


def search_call(call: Call, end: Position, options: SearchOptions, deadline: Array) -> Finding[str]:
    options = replace(options, time_ms=max(int(deadline[0]) - clock_ns(), 1) / 1e6)
    seen = end.rules, end.first_bidder, call.earlier, call.hand, options, call.bottom
    skills, balances = end.skills or None, end.stakes.balances or None
    auction, values, report = assess_calls(
        *seen, wild=call.wild or None, skills=skills, balances=balances
    )
    advice = describe_calls(end.rules, auction, values, call.hand, call.wild)[0]
    for_score = options.objective != "win"
    best, made = values[advice.call], values[call.call]
    swing = max(2 * best.stake, 2 * made.stake, 1) if for_score else 1
    gains = {
        name: value.points - made.points if for_score else value.chance - made.chance
        for name, value in values.items()
    }
    upper_bounds = [
        gains[name] + NOISE_MARGIN * (value.error + made.error)
        for name, value in values.items()
        if name != call.call
    ]
    own, better = (Worth(value.chance, value.points) for value in (made, best))
    return Finding(
        best=advice.call,
        chose_best=made is best,
        forced=len(values) == 1,
        loss=round(gains[advice.call], DIGITS),
        share=round(gains[advice.call] / swing, DIGITS),
        least=(gains[advice.call] - NOISE_MARGIN * made.error) / swing,
        most=max(upper_bounds, default=0) / swing,
        chance=made.chance,
        reasons=advice.reasons,
        why_worse=(by_the_figures(own, named_call(advice.call, auction), better, for_score),),
        worlds=report.worlds,
        nodes=report.nodes,
        stopped_by=report.stopped_by,
    )
