from dataclasses import replace
from fractions import Fraction
from math import floor, inf
from random import Random

import pytest

from doudizhu_engine import (
    PRESETS,
    DoudizhuError,
    Game,
    Multipliers,
    RoomFactor,
    Rules,
    Stakes,
    Table,
    read_auction,
    read_table,
    score,
)
from doudizhu_engine.game.scoring import settle

FORCING = replace(PRESETS["rob"], all_pass="first_bidder")


def settle_by_hand(stakes, landlord, landlord_won, balances, cap_winnings):
    """`stakes` is by farmer."""

    def limit(seat, wins):
        return inf if balances[seat] is None or (wins and not cap_winnings) else balances[seat]

    due = {seat: min(stake, limit(seat, not landlord_won)) for seat, stake in stakes.items()}
    total, most = sum(due.values()), limit(landlord, landlord_won)
    share = Fraction(most, total) if total > most else 1
    points = [0] * len(balances)
    for seat, amount in due.items():
        payer, payee = (seat, landlord) if landlord_won else (landlord, seat)
        points[payer] -= floor(amount * share)
        points[payee] += floor(amount * share)
    return tuple(points)


def some_balances(random, seats):
    return tuple(random.choice((None, 0, 7, random.randrange(200))) for _ in range(seats))


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_any_number_of_farmers_settle_within_their_balances(seats):
    random = Random(seats)
    for _ in range(2000):
        landlord, won, capped = random.randrange(seats), *(random.random() < 0.5 for _ in "ab")
        own = {seat: random.randint(1, 4) for seat in range(seats) if seat != landlord}
        bid, multiple = random.randint(1, 3), 2 ** random.randrange(5)
        balances = some_balances(random, seats)
        factors = tuple(RoomFactor("own", times, seat) for seat, times in own.items())
        stakes = Stakes(bid=bid, factors=factors, balances=balances)
        points = settle(Rules(cap_winnings=capped), stakes, landlord, won, multiple, seats)
        owed = {seat: bid * multiple * times for seat, times in own.items()}
        assert points == settle_by_hand(owed, landlord, won, balances, capped)
        assert sum(points) == 0
        for each, balance in zip(points, balances, strict=True):
            assert balance is None or -balance <= each <= (balance if capped else inf)


def test_a_game_is_cut_as_its_score_says():
    random = Random(1)
    for seed in range(40):
        rules = PRESETS[random.choice(("casual", "happy", "chengdu", "two_player"))]
        rules = replace(rules, unit=5, all_pass="first_bidder", cap_winnings=seed % 2 == 0)
        balances = some_balances(random, rules.players)
        game = Game.deal(seed, rules).with_balances(balances)
        while not game.finished:
            game = game.after(random.choice(game.legal_moves()))
        result, landlord = game.score(), game.auction.landlord
        free = game.with_balances([None] * rules.players).score()
        owed = {seat: abs(points) for seat, points in enumerate(free.scores) if seat != landlord}
        won = result.winner == "landlord"
        assert result.scores == settle_by_hand(owed, landlord, won, balances, rules.cap_winnings)
        lost_to_cuts = sum(cut.before - cut.after for cut in result.cuts)
        assert abs(free.scores[landlord] - result.scores[landlord]) == lost_to_cuts
        for cut in result.cuts:
            assert cut.before > balances[cut.seat] == cut.balance >= cut.after
            assert (cut.reason == "cap_winnings") == (free.scores[cut.seat] > 0)


def test_a_game_carries_skills_and_balances():
    skills, balances = (None, 2.5, 0), (10, None, 0)
    game = Game.deal(1).with_skills(skills).with_balances(balances)
    assert (game.call_view()["skills"], game.call_view()["balances"]) == (skills, balances)
    game = game.after("3")
    view = Game.resume(game.view(), game.hands).view()
    assert (view.skills, view.stakes.balances) == (skills, balances)
    assert read_auction(Table(calls="1", balances=balances)).stakes.balances == balances


@pytest.mark.parametrize("read", [read_table, read_auction])
@pytest.mark.parametrize(
    ("fields", "pointer"),
    [
        ({"skills": [1, 10.5, 1]}, "/table/skills/1"),
        ({"skills": [float("nan"), 1, 1]}, "/table/skills/0"),
        ({"skills": [1, 1]}, "/table/skills"),
        ({"balances": [1, 1, -1]}, "/table/balances/2"),
        ({"balances": [1.5, 1, 1]}, "/table/balances/0"),
        ({"balances": [None] * 4}, "/table/balances"),
        ({"forced": True}, "/table/forced"),
        ({"factors": [RoomFactor("room", 100)] * 10}, "/rules/max_multiplier"),
    ],
)
def test_the_library_checks_the_table(read, fields, pointer):
    with pytest.raises(DoudizhuError) as raised:
        read(Table(**fields))
    assert raised.value.pointer == pointer


@pytest.mark.parametrize(
    "options",
    [{"chain_bombs": "on"}, {"bidding": "Rob"}, {"last_word": "taker"}, {"bombs_per_deal": 6.5}],
)
def test_the_library_checks_the_rules(options):
    with pytest.raises(DoudizhuError) as raised:
        Rules(**options)
    assert raised.value.pointer == f"/rules/{next(iter(options))}"


def test_few_bombs_per_deal_are_a_fair_shuffle():
    assert Rules(bombs_per_deal=0) == Rules(bombs_per_deal=0.3) == Rules()


@pytest.mark.parametrize(
    ("rules", "forced_take", "table", "factors"),
    [
        (FORCING, None, Table(calls="pass pass pass"), [("take", 3)]),
        (FORCING, 1, Table(calls="pass pass pass"), []),
        (FORCING, 2, Table(calls="pass pass pass"), [("forced_take", 2)]),
        (FORCING, 2, Table(forced=True), [("forced_take", 2)]),
        (FORCING, 2, Table(calls="pass pass take"), [("take", 3)]),
        (PRESETS["casual"], None, Table(calls="pass pass pass"), []),
        (PRESETS["casual"], 2, Table(calls="pass pass pass"), [("forced_take", 2)]),
    ],
)
def test_a_forced_landlord_pays_forced_take(rules, forced_take, table, factors):
    rules = replace(rules, multipliers=Multipliers(take=3, forced_take=forced_take))
    assert [(one.reason, one.times) for one in score(read_table(table, rules)).factors] == factors


@pytest.mark.parametrize(
    ("calls", "passers_may_rob", "phase", "seat"),
    [
        ("take rob pass", False, "bidding", 1),
        ("pass take rob", False, "play", 0),
        ("pass take rob rob", True, "play", 1),
    ],
)
def test_only_the_first_bidder_may_have_the_last_word(calls, passers_may_rob, phase, seat):
    rules = replace(PRESETS["rob"], last_word="first_bidder", passers_may_rob=passers_may_rob)
    auction = read_auction(Table(first_bidder=1, calls=calls), rules)
    assert (auction.phase, auction.seat) == (phase, seat)
