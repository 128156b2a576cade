"""Advice on bidding and doubling: each call's expected points over sampled deals."""

import random
from collections.abc import Sequence
from typing import Any

from doudizhu_engine.advice.budget import DEFAULTS, Clock
from doudizhu_engine.advice.reasons.calls import explain_calls
from doudizhu_engine.advice.results import CallAdvice, CallSuggestion, SearchOptions, SearchReport
from doudizhu_engine.advice.skill import is_slip, loose_call
from doudizhu_engine.beliefs.auction_tree import node_at
from doudizhu_engine.errors import IllegalError, ImpossibleError
from doudizhu_engine.game.auction import Auction, run_auction
from doudizhu_engine.game.cards import NO_CARDS, Cards
from doudizhu_engine.game.players import FULL_SKILL, read_skills
from doudizhu_engine.game.position import RoomFactor
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.model.scratch import lease
from doudizhu_engine.search.assessment import shown_margin
from doudizhu_engine.search.bidding.calls import CALL_EFFORTS, FIRST_LOOK, CallSearch, CallValue
from doudizhu_engine.search.bidding.deals import Known
from doudizhu_engine.table import Table, read_auction
from doudizhu_engine.text import Text


def advise_call(
    rules: Rules,
    first_bidder: int,
    calls: Sequence[str | int],
    hand: Cards | None,
    options: SearchOptions = DEFAULTS,
    bottom: Cards | None = None,
    *,
    wild: Cards | None = None,
    shown: Sequence[Cards | None] | None = None,
    factors: Sequence[RoomFactor] | None = None,
    skills: Sequence[float | None] | None = None,
    balances: Sequence[int | None] | None = None,
) -> CallAdvice:
    """Every legal call of the seat on turn, best first. The choice of `blind` ignores `hand`.

    `bottom` and the keywords after it are as in a `Table`.
    """
    seen = {
        "wild": wild,
        "shown": shown,
        "factors": factors,
        "skills": skills,
        "balances": balances,
    }
    auction, values, report = assess_calls(
        rules, first_bidder, calls, hand, options, bottom, **seen
    )
    suggestions = describe_calls(rules, auction, values, hand, wild or NO_CARDS)
    dice = random.Random(str((options.seed, hand, auction.calls)))
    if options.level == "random":
        dice.shuffle(suggestions)
    elif is_slip(options.skill, dice):
        chosen = loose_call(values, options.objective != "win", dice)
        suggestions.sort(key=lambda one: one.call != chosen)
    return CallAdvice(tuple(suggestions), report)


def assess_calls(
    rules: Rules,
    first_bidder: int,
    calls: Sequence[str | int],
    hand: Cards | None,
    options: SearchOptions = DEFAULTS,
    bottom: Cards | None = None,
    **seen: Any,
) -> tuple[Auction, dict[str, CallValue], SearchReport]:
    """The figures behind `advise_call`, from the same arguments."""
    clock = Clock(options)
    if "blind" in run_auction(rules, first_bidder, calls).legal_calls:
        hand = None
    table = Table(first_bidder=first_bidder, calls=calls, bottom=bottom, **seen)
    auction = read_auction(table, rules, hand)
    _check(auction, hand)
    root, known = node_at(rules, first_bidder, auction.calls), _known(table, rules, auction, hand)
    with lease(rules, options.seed, clock.deadline) as scratch:
        search = CallSearch(scratch, root, known, options.objective != "win")
        effort = CALL_EFFORTS.get(options.level) if options.skill == FULL_SKILL else None
        values = search.run(auction.legal_calls, effort or FIRST_LOOK)
        nodes = int(scratch.work["nodes"])
    return auction, values, clock.report(search.deals, nodes, "time" if search.late else "work")


def describe_calls(
    rules: Rules, auction: Auction, values: dict[str, CallValue], hand: Cards | None, wild: Cards
) -> list[CallSuggestion]:
    reasons = explain_calls(rules, auction, values, hand, wild)
    return [
        CallSuggestion(
            call=call,
            win_probability=value.chance,
            expected_score=value.points,
            reasons=reasons[call],
            searched=value.stake > 0,
            margin=shown_margin(value.margin) if value.stake else None,
        )
        for call, value in values.items()
    ]


def _known(table: Table, rules: Rules, auction: Auction, hand: Cards | None) -> Known:
    hands = [cards or NO_CARDS for cards in table.shown or [None] * rules.players]
    shown = frozenset(seat for seat, cards in enumerate(hands) if cards)
    if hand:
        hands[auction.seat or 0] = hand
    visible = auction.bottom_visible or auction.seat == auction.landlord
    bottom = table.bottom if visible else None
    return Known(
        hands=tuple(hands),
        bottom=bottom or NO_CARDS,
        wild=table.wild or NO_CARDS,
        shown=shown,
        skills=read_skills(table.skills, rules.players),
        factors=auction.stakes.factors,
        balances=auction.stakes.balances,
    )


def _check(auction: Auction, hand: Cards | None) -> None:
    if not auction.legal_calls:
        text = Text("the bidding is over: there is no call to advise on", "叫牌已经结束，无需建议")
        raise IllegalError(text, "/table/calls")
    if hand is None and "blind" not in auction.legal_calls:
        raise ImpossibleError(Text("advice on this call needs the hand", "这一步需要手牌"), "/hand")
