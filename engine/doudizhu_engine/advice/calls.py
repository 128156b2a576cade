"""Advice on bidding and doubling: each call's expected points over sampled deals."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice

from doudizhu_engine.advice.budget import DEFAULTS, Clock
from doudizhu_engine.advice.reasons import MOST_REASONS, count_plays, reason
from doudizhu_engine.advice.results import CallAdvice, CallSuggestion, SearchOptions
from doudizhu_engine.aids.split import best_split
from doudizhu_engine.errors import IllegalError, ImpossibleError
from doudizhu_engine.game.auction import Auction, run_auction
from doudizhu_engine.game.cards import Cards, Rank
from doudizhu_engine.game.plays import bombs_in
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.model.scratch import lease
from doudizhu_engine.search.bidding import CallTree, CallValue
from doudizhu_engine.table import Table, read_auction
from doudizhu_engine.text import Reason, Text

_DEALS = {"random": 32, "instant": 32, "normal": 600, "deep": 8000}
_DIGITS = 4


def advise_call(
    rules: Rules,
    first_bidder: int,
    calls: Sequence[str | int],
    hand: Cards | None,
    options: SearchOptions = DEFAULTS,
    bottom: Cards | None = None,
) -> CallAdvice:
    """Every legal call of the seat on turn, best first. The choice of `blind` ignores `hand`."""
    clock = Clock(options)
    if "blind" in run_auction(rules, first_bidder, calls).legal_calls:
        hand = None
    auction = read_auction(
        Table(first_bidder=first_bidder, calls=calls, bottom=bottom), rules, hand
    )
    _check(auction, hand)
    if not (auction.bottom_visible or auction.seat == auction.landlord):
        bottom = None
    with lease(rules, options.seed, clock.deadline) as scratch:
        for_score = options.objective != "win"
        tree = CallTree(scratch, rules, first_bidder, auction, for_score)
        values = tree.value_calls(hand, bottom, _DEALS[options.level])
        nodes, late = int(scratch.work["nodes"]), scratch.expired()
    suggestions = [
        CallSuggestion(
            call=call,
            win_probability=round(value.win_probability, _DIGITS),
            expected_score=round(value.points, _DIGITS),
            reasons=tuple(islice(_reasons(rules, auction, call, hand, value), MOST_REASONS)),
        )
        for call, value in sorted(values.items(), key=lambda item: -item[1].worth(for_score))
    ]
    if options.level == "random":
        random.Random(str((options.seed, hand, auction.calls))).shuffle(suggestions)
    report = clock.report(tree.deals, nodes, "time" if late else "work")
    return CallAdvice(tuple(suggestions), report)


def _check(auction: Auction, hand: Cards | None) -> None:
    if not auction.legal_calls:
        text = Text("the bidding is over: there is no call to advise on", "叫牌已经结束，无需建议")
        raise IllegalError(text, "/table/calls")
    if hand is None and "blind" not in auction.legal_calls:
        raise ImpossibleError(Text("advice on this call needs the hand", "这一步需要手牌"), "/hand")


def _reasons(
    rules: Rules, auction: Auction, call: str, hand: Cards | None, value: CallValue
) -> Iterator[Reason]:
    if len(auction.legal_calls) == 1:
        yield reason("only_call", "This hand must take", "这手牌必抓")
    if value.played == 0:
        yield reason(
            "redeal", "Everyone has passed, so the cards are dealt again", "都不叫，重新发牌"
        )
    else:
        percent = f"{value.win_probability:.0%}"
        if value.win_probability > 0.5:
            yield reason(
                "likely_win", f"Your side wins about {percent} of games", f"己方胜率约 {percent}"
            )
        else:
            yield reason(
                "likely_loss",
                f"Your side wins only about {percent} of games",
                f"己方胜率只有约 {percent}",
            )
    if hand is None:
        yield reason("unseen_hand", "Decided without seeing the hand", "这一步还没看牌")
        return
    bold, trumps = call != "pass", sum(rank >= Rank.TWO for rank in hand)
    if bold and (bombs := bombs_in(hand, rules)):
        held = " and ".join(map(str, bombs))
        yield reason("holds_bombs", f"Holds {held}", f"手里有 {len(bombs)} 个炸弹")
    if bold and trumps >= 3:
        yield reason(
            "strong_trumps",
            f"Holds {trumps} of the six 2s and jokers",
            f"六张王和 2 占了 {trumps} 张",
        )
    if not bold and trumps <= 1:
        yield reason(
            "weak_trumps",
            f"Holds {trumps} of the six 2s and jokers",
            f"六张王和 2 只有 {trumps} 张",
        )
    plays = len(best_split(hand, rules))
    yield reason("plays_needed", f"The hand needs {count_plays(plays)}", f"这手牌要 {plays} 手出完")
