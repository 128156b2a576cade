"""The landlord and the stakes, from the calls or from their stated outcome."""

from dataclasses import replace

from doudizhu_engine.game.auction import DOUBLES, TOP_BID, Auction, run_auction
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.multipliers import MAX_FACTOR
from doudizhu_engine.game.players import read_balances
from doudizhu_engine.game.position import RoomFactor, Stakes
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.table.fields import Table, check_seat, impossible

OUTCOME = ("bid", "blind", "forced", "robs", "doubled", "redoubled", "doubles")
MAX_FACTORS = 16
MAX_FACTOR_NAME = 64  # characters
_PLAIN_STAKES = Stakes()


def read_stakes(
    table: Table, rules: Rules, seats: int, default_landlord: int
) -> tuple[int, Stakes, tuple[str, ...] | None]:
    """The landlord, the stakes and the calls of a game whose bidding is over."""
    if table.calls is None:
        landlord = default_landlord if table.landlord is None else table.landlord
        stakes = _stated_stakes(table, rules, landlord)
        if rules.opening_bonus or rules.hidden_bottom or rules.bomb_quota:
            stakes = _as_called(stakes, table, rules, landlord)
        return landlord, _in_room(table, stakes, landlord, seats), None
    if seats != rules.shape.seats:
        raise impossible(
            "/table/calls",
            "two hands have no bidding: give its outcome, such as landlord and bid",
            "两手牌的残局没有叫牌过程：请直接给出 landlord、bid 等结果",
        )
    auction = replay_calls(table, rules)
    if auction.phase == "redeal":
        raise impossible(
            "/table/calls", "everyone passed, so this deal is void", "各家都不叫，这副牌作废重发"
        )
    if auction.legal_calls or auction.landlord is None:
        legal = ", ".join(auction.legal_calls)
        raise impossible(
            "/table/calls",
            f"the {auction.phase} is not over: seat {auction.seat} has yet to call ({legal})",
            f"叫牌或加倍还没有结束：轮到 {auction.seat} 号位表态（{legal}）",
        )
    return auction.landlord, auction.stakes, auction.calls


def replay_calls(table: Table, rules: Rules, hand: Cards | None = None) -> Auction:
    auction = run_auction(rules, table.first_bidder or 0, table.calls or (), hand)
    for name in ("landlord", *OUTCOME):
        given = getattr(table, name)
        actual = getattr(auction if name == "landlord" else auction.stakes, name)
        if name == "doubled" and given is not None:
            given, actual = sorted(given), sorted(actual)
        if name == "doubles" and given is not None:
            given, actual = list(given), list(actual or [1] * rules.players)
        if given is not None and given != actual:
            shown = "undecided" if actual is None else str(actual).lower()
            raise impossible(
                f"/table/{name}",
                f"{name} is {str(given).lower()}, but by the calls it is {shown}",
                f"{name} 是 {str(given).lower()}，但按叫牌过程"
                + ("尚未确定" if actual is None else f"应为 {shown}"),
            )
    stakes = _in_room(table, auction.stakes, auction.landlord, rules.players)
    return auction if stakes is auction.stakes else replace(auction, stakes=stakes)


def _in_room(table: Table, stakes: Stakes, landlord: int | None, seats: int) -> Stakes:
    """The stakes with the room's own factors and the seats' balances."""
    if balances := read_balances(table.balances, seats):
        stakes = replace(stakes, balances=balances)
    if not table.factors:
        return stakes
    if len(table.factors) > MAX_FACTORS:
        en, zh = f"give at most {MAX_FACTORS} factors", f"factors 最多 {MAX_FACTORS} 项"
        raise impossible("/table/factors", en, zh)
    for index, factor in enumerate(table.factors):
        _check_factor(factor, landlord, seats, f"/table/factors/{index}")
    return replace(stakes, factors=tuple(table.factors))


def _check_factor(factor: RoomFactor, landlord: int | None, seats: int, pointer: str) -> None:
    if not 1 <= len(factor.name) <= MAX_FACTOR_NAME:
        en = f"a factor's name must have 1 to {MAX_FACTOR_NAME} characters"
        raise impossible(f"{pointer}/name", en, f"名称应有 1 到 {MAX_FACTOR_NAME} 个字符")
    if not (isinstance(factor.times, int) and 1 <= factor.times <= MAX_FACTOR):
        en = f"times must be a whole number from 1 to {MAX_FACTOR}"
        raise impossible(f"{pointer}/times", en, f"倍数应是 1 到 {MAX_FACTOR} 之间的整数")
    if factor.seat is not None:
        check_seat(factor.seat, seats, f"{pointer}/seat")
        if factor.seat == landlord:
            raise impossible(
                f"{pointer}/seat",
                f"a factor's seat is a farmer's, but seat {landlord} is the landlord: "
                "leave it out to raise every stake",
                f"倍数的 seat 应是农民，但 {landlord} 号位是地主：对各家都加倍时省略 seat 即可",
            )


def _stated_stakes(table: Table, rules: Rules, landlord: int) -> Stakes:
    doubling = table.doubled or table.redoubled or table.doubles
    if table.bid is None and not (table.blind or table.forced or table.robs or doubling):
        return _PLAIN_STAKES
    stakes = Stakes(
        bid=1 if table.bid is None else table.bid,
        blind=bool(table.blind),
        forced=bool(table.forced),
        robs=table.robs or 0,
        doubled=frozenset(table.doubled or ()),
        redoubled=bool(table.redoubled),
        doubles=_stated_doubles(table, rules),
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


def _as_called(stakes: Stakes, table: Table, rules: Rules, landlord: int) -> Stakes:
    """The stakes with what their outcome tells of the calls. Quotas that it leaves open are ()."""
    opened = stakes.bid == TOP_BID and table.first_bidder == landlord
    quotas: tuple[int | None, ...] = ()
    if rules.bomb_quota and (opened or (table.bid or TOP_BID) < TOP_BID):
        quotas = tuple([None if opened or s == landlord else 1 for s in range(rules.players)])
    bonus = rules.opening_bonus and opened
    return replace(
        stakes, opening_bonus=bonus, hidden_bottom=rules.hidden_bottom, bomb_quotas=quotas
    )


def _stated_doubles(table: Table, rules: Rules) -> tuple[int, ...]:
    if rules.doubling == "everyone" and (table.doubled or table.redoubled):
        raise impossible(
            "/table/doubled" if table.doubled else "/table/redoubled",
            "when everyone may double, give doubles: each seat's factor",
            "各家都能加倍时，请用 doubles 按座位给出倍数",
        )
    for seat, times in enumerate(table.doubles or ()):
        if times not in DOUBLES.values():
            raise impossible(
                f"/table/doubles/{seat}",
                "a seat's factor is 1, 2 for a double or 4 for a super double",
                "每家的倍数是 1、2（加倍）或 4（超级加倍）",
            )
        if times > 1 and rules.doubling != "everyone":
            raise impossible(
                "/table/doubles",
                "doubles needs the preset happy, or the option doubling set to everyone",
                "doubles 只用于预设 happy，或把 doubling 设为 everyone",
            )
    return tuple(table.doubles or ()) if rules.doubling == "everyone" else ()


def _check_bidding(stakes: Stakes, rules: Rules) -> None:
    if stakes.forced and (rules.all_pass != "first_bidder" or rules.bidding == "chengdu"):
        raise impossible(
            "/table/forced",
            "forced needs all_pass set to first_bidder, with points or rob bidding",
            "forced 只用于 points 或 rob 叫牌方式，且 all_pass 应为 first_bidder",
        )
    if stakes.forced and (stakes.bid > 1 or stakes.robs):
        raise impossible(
            "/table/forced",
            "a landlord is forced only when everyone passes, so nobody bid or robbed",
            "各家都不叫时才会被迫当地主，不可能有叫分或抢地主",
        )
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
