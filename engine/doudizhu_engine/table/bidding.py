"""The landlord and the stakes, from the calls or from their stated outcome."""

from doudizhu_engine.game.auction import TOP_BID, Auction, run_auction
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.position import Stakes
from doudizhu_engine.game.rules import CLASSIC, Rules
from doudizhu_engine.table.fields import Table, check_fields, empty_hand, impossible
from doudizhu_engine.table.holdings import check_bottom
from doudizhu_engine.table.tallies import Tally

_OUTCOME = ("bid", "blind", "robs", "doubled", "redoubled")
_PLAIN_STAKES = Stakes()


def read_auction(table: Table, rules: Rules = CLASSIC, hand: Cards | None = None) -> Auction:
    """The state of the bidding, checked against the table and the hand of the seat on turn."""
    check_fields(table, rules.shape, rules.shape.seats)
    if hand is not None and not hand:
        raise empty_hand("/hand")
    outcome_given = table.landlord is not None or any(getattr(table, name) for name in _OUTCOME)
    if table.calls is None and (outcome_given or _shows_play(table, rules)):
        landlord, stakes, _ = read_stakes(table, rules, rules.shape.seats)
        return Auction.over(landlord, stakes, ())
    auction = _replay_calls(table, rules, hand)
    if auction.phase != "play":
        _check_nothing_played(table, rules, auction)
    if hand is not None and auction.legal_calls and "blind" not in auction.legal_calls:
        _check_hand(table, rules, auction, hand)
    return auction


def read_stakes(
    table: Table, rules: Rules, seats: int
) -> tuple[int, Stakes, tuple[str, ...] | None]:
    """The landlord, the stakes and the calls of a game whose bidding is over."""
    if table.calls is None:
        landlord = table.landlord or 0
        return landlord, _stated_stakes(table, rules, landlord), None
    if seats != rules.shape.seats:
        raise impossible(
            "/table/calls",
            "two hands have no bidding: give its outcome, such as landlord and bid",
            "两手牌的残局没有叫牌过程：请直接给出 landlord、bid 等结果",
        )
    auction = _replay_calls(table, rules)
    if auction.phase == "redeal":
        raise impossible(
            "/table/calls", "everyone passed, so this deal is void", "三家都不叫，这副牌作废重发"
        )
    if auction.legal_calls or auction.landlord is None:
        legal = ", ".join(auction.legal_calls)
        raise impossible(
            "/table/calls",
            f"the {auction.phase} is not over: seat {auction.seat} has yet to call ({legal})",
            f"叫牌或加倍还没有结束：轮到 {auction.seat} 号位表态（{legal}）",
        )
    return auction.landlord, auction.stakes, auction.calls


def _shows_play(table: Table, rules: Rules) -> str | None:
    """The name of a field by which a card has been played, if there is one."""
    dealt = rules.shape.hand_size
    shown = {
        "history": table.history,
        "last_play": table.last_play,
        "bombs": table.bombs,
        "played": any(table.played or ()),
        "plays_made": any(table.plays_made or ()),
        "cards_left": any(n is not None and n < dealt for n in table.cards_left or ()),
    }
    return next((name for name, value in shown.items() if value), None)


def _replay_calls(table: Table, rules: Rules, hand: Cards | None = None) -> Auction:
    auction = run_auction(rules, table.first_bidder or 0, table.calls or (), hand)
    for name in ("landlord", *_OUTCOME):
        given = getattr(table, name)
        actual = getattr(auction if name == "landlord" else auction.stakes, name)
        if name == "doubled" and given is not None:
            given, actual = sorted(given), sorted(actual)
        if given is not None and given != actual:
            shown = "undecided" if actual is None else str(actual).lower()
            raise impossible(
                f"/table/{name}",
                f"{name} is {str(given).lower()}, but by the calls it is {shown}",
                f"{name} 是 {str(given).lower()}，但按叫牌过程"
                + ("尚未确定" if actual is None else f"应为 {shown}"),
            )
    return auction


def _stated_stakes(table: Table, rules: Rules, landlord: int) -> Stakes:
    if table.bid is None and not (table.blind or table.robs or table.doubled or table.redoubled):
        return _PLAIN_STAKES
    stakes = Stakes(
        bid=1 if table.bid is None else table.bid,
        blind=bool(table.blind),
        robs=table.robs or 0,
        doubled=frozenset(table.doubled or ()),
        redoubled=bool(table.redoubled),
    )
    _check_bidding(stakes, rules)
    if stakes.doubled and rules.doubling == "off":
        raise impossible(
            "/table/doubled",
            "these rules have no doubling: set the option doubling to per_farmer or table",
            "当前规则没有加倍：请把 doubling 设为 per_farmer 或 table",
        )
    if landlord in stakes.doubled or len(stakes.doubled) != len(table.doubled or ()):
        raise impossible(
            "/table/doubled",
            f"only a farmer can double, and only once; seat {landlord} is the landlord",
            f"只有农民能加倍，且每人一次；{landlord} 号位是地主",
        )
    if stakes.redoubled and not stakes.doubled:
        raise impossible(
            "/table/redoubled",
            "the landlord can redouble only after a farmer has doubled",
            "有农民加倍之后，地主才能再加倍",
        )
    return stakes


def _check_bidding(stakes: Stakes, rules: Rules) -> None:
    for name, value, lowest, highest, bidding in (
        ("bid", stakes.bid, 1, TOP_BID, "points"),
        ("blind", stakes.blind, 0, 1, "chengdu"),
        ("robs", stakes.robs, 0, rules.most_robs, "rob"),
    ):
        if not lowest <= value <= highest:
            raise impossible(
                f"/table/{name}",
                f"{name} must be from {lowest} to {highest}",
                f"{name} 应在 {lowest} 到 {highest} 之间",
            )
        if value != lowest and rules.bidding != bidding:
            raise impossible(
                f"/table/{name}",
                f"this value of {name} needs {bidding} bidding, but the rules use {rules.bidding}",
                f"{name} 的这个值只用于 {bidding} 叫牌方式，当前规则是 {rules.bidding}",
            )


def _check_nothing_played(table: Table, rules: Rules, auction: Auction) -> None:
    if name := _shows_play(table, rules):
        raise impossible(
            f"/table/{name}",
            f"{name} shows cards played, but by the calls play has not begun",
            f"{name} 表明已经出过牌，但按叫牌过程还没有开始出牌",
        )
    if table.seat is not None and auction.seat not in (None, table.seat):
        raise impossible(
            "/table/seat",
            f"seat is {table.seat}, but by the calls seat {auction.seat} is on turn",
            f"seat 是 {table.seat}，但按叫牌过程应轮到 {auction.seat} 号位",
        )


def _check_hand(table: Table, rules: Rules, auction: Auction, hand: Cards) -> None:
    shape, is_landlord = rules.shape, auction.seat == auction.landlord
    size = shape.landlord_size if is_landlord else shape.hand_size
    if len(hand) != size:
        raise impossible(
            "/hand",
            f"seat {auction.seat} holds {size} cards at this call, but hand has {len(hand)}",
            f"{auction.seat} 号位此时应有 {size} 张牌，但 hand 有 {len(hand)} 张",
        )
    if table.bottom is not None:
        landlord = Tally(0, shape.landlord_size, hand=hand if is_landlord else None)
        check_bottom(table.bottom, landlord, hand)
