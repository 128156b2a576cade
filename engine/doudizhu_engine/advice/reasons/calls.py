"""Reasons for bids and doubles.

A call is cautious, as a pass is, or bold. What is said of a call speaks for it, unless it says why
another is ranked higher.
"""

from collections.abc import Iterator
from itertools import chain, islice

from doudizhu_engine.advice.reasons.figures import (
    NOTABLE_CHANCE,
    compare_chances,
    compare_points,
)
from doudizhu_engine.advice.reasons.naming import name_call
from doudizhu_engine.advice.reasons.situation import Worth
from doudizhu_engine.advice.reasons.wording import MOST_REASONS, Named, reason
from doudizhu_engine.aids.split import best_split
from doudizhu_engine.game.auction import Auction
from doudizhu_engine.game.cards import Cards, Rank
from doudizhu_engine.game.plays import Play, bombs_in, chain_bombs_in
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.search.bidding.calls import CallValue
from doudizhu_engine.text import Reason

_CAUTIOUS = ("pass", "look")
_NOTABLE_POINTS = 0.05  # between two calls, as a share of what is at stake
_STANDARD_ERRORS = 2
_USUAL_PLAYS = {1: 7, 2: 8}  # of a dealt hand, by the number of decks


def explain_calls(
    rules: Rules, auction: Auction, values: dict[str, CallValue], hand: Cards | None, wild: Cards
) -> dict[str, tuple[Reason, ...]]:
    """The reasons for each call. `values` has the best first."""
    if hand is None or "blind" in auction.legal_calls:
        weak = strong = [reason("unseen_hand", "Decided without seeing the hand", "这一步还没看牌")]
    else:
        weak, strong = _of_the_hand(hand, rules, wild)
    explained = {}
    for call in values:
        found = chain(
            _for_the_rules(rules, auction, values, call),
            _for_the_figures(auction, values, call),
            weak if call in _CAUTIOUS else strong,
        )
        explained[call] = tuple(islice(found, MOST_REASONS))
    return explained


def named_call(call: str, auction: Auction) -> Named:
    return Named(call, name_call(call, auction.legal_calls))


def _for_the_rules(
    rules: Rules, auction: Auction, values: dict[str, CallValue], call: str
) -> Iterator[Reason]:
    if len(values) == 1:
        yield reason("only_call", "This hand must take", "这手牌必抓")
    if (*auction.calls, call) == ("pass",) * rules.players and rules.all_pass != "first_bidder":
        yield reason("redeal", "With this pass, the cards are dealt again", "都不叫，重新发牌")
    if auction.phase == "doubling" and _changes_nothing(values):
        en = "The stake is at its limit, so a double changes nothing that you can win or lose"
        yield reason("stake_at_limit", en, "输赢已经封顶，加不加倍都一样")


def _changes_nothing(values: dict[str, CallValue]) -> bool:
    return len({(value.points, value.stake) for value in values.values()}) == 1


def _for_the_figures(auction: Auction, values: dict[str, CallValue], call: str) -> Iterator[Reason]:
    """The best call is set against the best of the other kind, and any other against the best."""
    if auction.phase == "doubling" and _changes_nothing(values):
        return
    order = list(values)
    opposite = next((one for one in order if (one in _CAUTIOUS) != (call in _CAUTIOUS)), None)
    odds = list(_for_the_odds(auction, values, call, opposite))
    if call != order[0]:
        yield _compare(auction, values, call, order[0])
    yield from odds
    if call == order[0] and opposite:
        compared = _compare(auction, values, call, opposite)
        if compared.code == "close_call" or not odds:
            yield compared


def _for_the_odds(
    auction: Auction, values: dict[str, CallValue], call: str, opposite: str | None
) -> Iterator[Reason]:
    """A chance to win, where it agrees with the order of a cautious call and a bold one."""
    order, chance = list(values), values[call].chance
    preferred = opposite is None or order.index(call) < order.index(opposite)
    bold = call not in _CAUTIOUS
    declines_double = not bold and auction.phase == "doubling"
    if preferred and chance >= 0.5 + NOTABLE_CHANCE and not declines_double:
        en = "Your side wins about {chance:%} of games"
        yield reason("likely_win", en, "己方胜率约 {chance:%}", chance=chance)
    elif chance <= 0.5 - NOTABLE_CHANCE and (declines_double if preferred else bold):
        en = "Your side wins only about {chance:%} of games"
        yield reason("likely_loss", en, "己方胜率只有约 {chance:%}", chance=chance)
    elif opposite and preferred and not bold and values[opposite].chance <= 0.5 - NOTABLE_CHANCE:
        yield reason(
            "bid_would_lose",
            "{rival} would win only about {rival_chance:%} of games",
            "{rival} 的话，胜率只有约 {rival_chance:%}",
            rival=named_call(opposite, auction),
            rival_chance=values[opposite].chance,
        )


def _compare(auction: Auction, values: dict[str, CallValue], call: str, rival: str) -> Reason:
    """By a figure that clearly favours the higher ranked of the two, if there is one."""
    leads = call == next(iter(values))
    own, other = values[call], values[rival]
    first, second = (own, other) if leads else (other, own)
    compared = Worth(own.chance, own.points), named_call(rival, auction)
    rivals = Worth(other.chance, other.points)
    noise = max(_STANDARD_ERRORS * second.error, _NOTABLE_POINTS * max(own.stake, other.stake))
    if first.points - second.points > noise:
        return compare_points("scores_more" if leads else "fewer_points", *compared, rivals)
    if first.chance - second.chance > max(own.margin + other.margin, NOTABLE_CHANCE):
        return compare_chances("wins_more" if leads else "lower_chance", *compared, rivals)
    en, zh = "A close call: {rival} is about as good", "和 {rival} 相差不大"
    return reason("close_call", en, zh, rival=compared[1])


def _of_the_hand(hand: Cards, rules: Rules, wild: Cards) -> tuple[list[Reason], list[Reason]]:
    """What speaks for a cautious call, and what for a bold one."""
    weak, strong = list[Reason](), list[Reason]()
    if bombs := _whole_bombs(hand, rules, wild):
        strong.append(reason("holds_bombs", "Holds {bombs}", "手里有 {bombs}", bombs=bombs))
    if (wilds := sum(map(hand.count, wild))) >= 2:
        en = "Holds {count} wild cards"
        strong.append(reason("holds_wilds", en, "手里有 {count} 张癞子", count=wilds))
    held, total = (sum(rank >= Rank.TWO for rank in cards) for cards in (hand, rules.shape.deck))
    en, zh = "of the {total} top cards, the 2s and jokers", "王和 2 共 {total} 张，"
    if 2 * held >= total:
        en, zh = f"Holds {{count}} {en}", f"{zh}占了 {{count}} 张"
        strong.append(reason("strong_trumps", en, zh, count=held, total=total))
    elif held <= rules.shape.decks:
        few = ("only {count}", "只有 {count} 张") if held else ("none", "一张也没有")
        en, zh = f"Holds {few[0]} {en}", zh + few[1]
        weak.append(reason("weak_trumps", en, zh, count=held, total=total))
    plays, usual = len(best_split(hand, rules, wild)), _USUAL_PLAYS[rules.shape.decks]
    if plays < usual:
        en, zh = "The hand needs only {plays:play}", "这手牌只要 {plays} 手就能出完"
        strong.append(reason("plays_needed", en, zh, plays=plays))
    elif plays > usual:
        en, zh = "The hand needs as many as {plays:play}", "牌比较散，要 {plays} 手才能出完"
        weak.append(reason("plays_needed", en, zh, plays=plays))
    return weak, strong


def _whole_bombs(hand: Cards, rules: Rules, wild: Cards) -> tuple[Play, ...]:
    """Those that need no wild, and are no part of a longer bomb."""
    bombs = bombs_in(hand, rules) + chain_bombs_in(hand, rules, wild)
    return tuple(
        bomb for bomb in bombs if not any(bomb.cards in one.cards for one in bombs if one != bomb)
    )
