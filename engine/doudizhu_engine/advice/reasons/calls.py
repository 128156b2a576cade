"""Reasons for bids and doubles."""

from collections.abc import Iterator
from itertools import islice

from doudizhu_engine.advice.reasons.wording import MOST_REASONS, count_plays, reason
from doudizhu_engine.aids.split import best_split
from doudizhu_engine.game.auction import Auction
from doudizhu_engine.game.cards import Cards, Rank
from doudizhu_engine.game.plays import bombs_in
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.search.bidding.calls import CallValue
from doudizhu_engine.text import Reason


def explain_calls(
    rules: Rules, auction: Auction, values: dict[str, CallValue], hand: Cards | None, wild: Cards
) -> dict[str, tuple[Reason, ...]]:
    """The reasons for each call. `values` has the best first."""
    held = _describe(None if "blind" in auction.legal_calls else hand, rules, wild)
    return {
        call: tuple(islice(_reasons(auction, value, held[call != "pass"]), MOST_REASONS))
        for call, value in values.items()
    }


def _reasons(auction: Auction, value: CallValue, of_hand: list[Reason]) -> Iterator[Reason]:
    if len(auction.legal_calls) == 1:
        yield reason("only_call", "This hand must take", "这手牌必抓")
    if not value.stake:
        yield reason(
            "redeal", "Everyone has passed, so the cards are dealt again", "都不叫，重新发牌"
        )
    else:
        percent = f"{value.chance:.0%}"
        if value.chance > 0.5:
            yield reason(
                "likely_win", f"Your side wins about {percent} of games", f"己方胜率约 {percent}"
            )
        else:
            yield reason(
                "likely_loss",
                f"Your side wins only about {percent} of games",
                f"己方胜率只有约 {percent}",
            )
    yield from of_hand


def _describe(hand: Cards | None, rules: Rules, wild: Cards) -> tuple[list[Reason], list[Reason]]:
    """What in the hand speaks for a pass, and for any other call."""
    if hand is None:
        unseen = reason("unseen_hand", "Decided without seeing the hand", "这一步还没看牌")
        return [unseen], [unseen]
    weak, strong = list[Reason](), list[Reason]()
    if bombs := bombs_in(hand, rules):
        held = " and ".join(map(str, bombs))
        strong.append(reason("holds_bombs", f"Holds {held}", f"手里有 {len(bombs)} 个炸弹"))
    if (wilds := sum(map(hand.count, wild))) >= 2:
        strong.append(reason("holds_wilds", f"Holds {wilds} wild cards", f"手里有 {wilds} 张癞子"))
    trumps = sum(rank >= Rank.TWO for rank in hand)
    share = f"Holds {trumps} of the six 2s and jokers"
    if trumps >= 3:
        strong.append(reason("strong_trumps", share, f"六张王和 2 占了 {trumps} 张"))
    if trumps <= 1:
        weak.append(reason("weak_trumps", share, f"六张王和 2 只有 {trumps} 张"))
    count = len(best_split(hand, rules, wild))
    plays = reason(
        "plays_needed", f"The hand needs {count_plays(count)}", f"这手牌要 {count} 手出完"
    )
    return [*weak, plays], [*strong, plays]
