"""`read_auction`: the state of the bidding, checked against the rest of the table."""

from doudizhu_engine.game.auction import Auction
from doudizhu_engine.game.cards import NO_CARDS, Cards
from doudizhu_engine.game.players import read_skills
from doudizhu_engine.game.rules import CLASSIC, Rules
from doudizhu_engine.game.scoring import check_stakes
from doudizhu_engine.table.fields import Table, check_fields, empty_hand, impossible
from doudizhu_engine.table.holdings import check_bottom, known_cards
from doudizhu_engine.table.reading import turns_of
from doudizhu_engine.table.seating import first_leader
from doudizhu_engine.table.snapshot import give_hand
from doudizhu_engine.table.stakes import OUTCOME, read_stakes, replay_calls
from doudizhu_engine.table.tallies import Tally


def read_auction(table: Table, rules: Rules = CLASSIC, hand: Cards | None = None) -> Auction:
    """The state of the bidding, checked against the table and the hand of the seat on turn."""
    seats = rules.players
    check_fields(table, rules, seats)
    read_skills(table.skills, seats)
    rules.check_wild(table.wild or NO_CARDS, complete=False)
    if hand is not None and not hand:
        raise empty_hand("/hand")
    outcome_given = table.landlord is not None or any(getattr(table, name) for name in OUTCOME)
    if table.calls is None and (outcome_given or _shows_play(table, rules)):
        landlord, stakes, _ = read_stakes(
            table, rules, seats, first_leader(turns_of(table, rules), seats)
        )
        check_stakes(rules, stakes, landlord, seats)
        return Auction.over(landlord, stakes, ())
    auction = replay_calls(table, rules, hand)
    check_stakes(rules, auction.stakes, auction.landlord or 0, seats)
    if auction.phase != "play":
        _check_nothing_played(table, rules, auction)
    if auction.legal_calls:
        _check_wild(table, rules, auction)
        _check_hands(table, rules, auction, None if "blind" in auction.legal_calls else hand)
    return auction


def _shows_play(table: Table, rules: Rules) -> str | None:
    """The name of a field by which a card has been played, if there is one."""
    dealt = rules.shape.hand_size
    shown = {
        "history": table.history,
        "last_play": table.last_play,
        "bombs": table.bombs,
        "bombs_made": any(table.bombs_made or ()),
        "played": any(table.played or ()),
        "plays_made": any(table.plays_made or ()),
        "cards_left": any(n is not None and n < dealt for n in table.cards_left or ()),
    }
    return next((name for name, value in shown.items() if value), None)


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


def _check_wild(table: Table, rules: Rules, auction: Auction) -> None:
    if auction.landlord is None and table.wild and len(table.wild) == rules.wilds:
        raise impossible(
            "/table/wild",
            f"wild has the ranks known so far, and only {rules.wilds - 1} can be: "
            "the last is drawn once the landlord is fixed",
            f"wild 是目前已知的癞子点数，此时最多 {rules.wilds - 1} 个：最后一个在确定地主后才翻出",
        )


def _check_hands(table: Table, rules: Rules, auction: Auction, hand: Cards | None) -> None:
    """Each hand that is given or shown is whole, and the deck has them all."""
    tallies = [Tally(*dealt) for dealt in enumerate(rules.shape.dealt(auction.landlord))]
    for tally, shown in zip(tallies, table.shown or (), strict=False):
        tally.hand, tally.hand_source = shown, "shown"
    if hand is not None:
        give_hand(tallies[auction.seat or 0], hand, "hand")
    for tally in tallies:
        if tally.hand is not None and (size := len(tally.hand)) != tally.dealt:
            seat, source = tally.seat, tally.hand_source
            raise impossible(
                tally.hand_pointer,
                f"seat {seat} holds {tally.dealt} cards at this call, but {source} has {size}",
                f"{seat} 号位此时应有 {tally.dealt} 张牌，但 {source} 有 {size} 张",
            )
    known = known_cards(tallies, None, rules)
    if table.bottom is not None:
        to_come = Tally(0, rules.shape.landlord_size)
        landlord = to_come if auction.landlord is None else tallies[auction.landlord]
        check_bottom(table.bottom, landlord, known, rules)
