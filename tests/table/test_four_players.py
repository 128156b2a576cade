"""Whole games for four, and their tables as an app would report them."""

from dataclasses import replace
from random import Random

import pytest

from doudizhu_engine import (
    PASS,
    PRESETS,
    Cards,
    DoudizhuError,
    Game,
    IllegalError,
    RoomFactor,
    Rules,
    Table,
    count_cards,
    hints,
    read_table,
    score,
)
from tests.table.games import snapshot_of

COMMON, SHANGHAI = PRESETS["four_player"], PRESETS["shanghai"]
SPRING = "3456789TJQKA,,,,3456789TJQKA,,,,222222,,,,KKK"
TWO_BOMBS = "3,4444,,,,5555"


def games(rules, count):
    """Each game as the list of its states, from the first lead to the end."""
    random = Random(5)
    for seed in range(count):
        game = Game.deal(seed, rules)
        assert sum(game.hands, game.bottom) == rules.shape.deck
        while game.phase != "play" and not game.finished:
            game = game.after(random.choice(game.legal_moves()))
        states = [game]
        while not game.finished:
            states.append(game := game.after(random.choice(game.legal_moves())))
        if len(states) > 1:
            yield random, states


@pytest.mark.parametrize("rules", [COMMON, SHANGHAI], ids=["four_player", "shanghai"])
def test_a_game_is_settled_as_the_rules_say(rules):
    for _, states in games(rules, 25):
        end = states[-1].view()
        by_seat = [end.history[(seat - end.landlord) % 4 :: 4] for seat in range(4)]
        plays = [[str(play) for play in turns if play != PASS] for turns in by_seat]
        bombs = [[p for p in made if p == "BBRR" or len(p) == p.count(p[0]) > 3] for made in plays]
        won, stake = not states[-1].hands[end.landlord], int(max(set(end.calls) - {"pass"}))
        if rules is COMMON:
            stake <<= sum(len(bomb) > 5 or bomb == "BBRR" for made in bombs for bomb in made)
            own = len(plays[end.landlord])
            stake <<= own == (sum(map(len, plays)) if won else 1)
        else:
            stake += won and end.calls == ("3",)
            for seat, call in enumerate(end.calls, end.first_bidder):
                assert seat % 4 == end.landlord or len(bombs[seat % 4]) <= 1 + (call == "2")
        each = [(3 if seat == end.landlord else -1) * (1 if won else -1) for seat in range(4)]
        assert states[-1].score().scores == tuple(stake * share for share in each)


@pytest.mark.parametrize("rules", [COMMON, SHANGHAI], ids=["four_player", "shanghai"])
def test_a_history_and_a_snapshot_give_the_games_own_view(rules):
    for random, states in games(rules, 12):
        for game in random.sample(states[:-1], 6):
            view, hand = game.view(), game.hands[game.seat]
            called = Table(first_bidder=view.first_bidder, calls=view.calls, bottom=game.bottom)
            assert read_table(replace(called, history=view.history), rules, hand) == view
            assert (view.bottom is None) == (rules is SHANGHAI and view.seat != view.landlord)
            assert Game.resume(view, game.hands).legal_moves() == game.legal_moves()

            facts = snapshot_of(game)
            position = read_table(replace(called, **facts), rules, hand)
            assert set(hints(position).responses) == set(game.legal_moves()) - {PASS}
            counted = count_cards(position)
            others = [cards for seat, cards in enumerate(game.hands) if seat != game.seat]
            assert (counted.unseen, counted.exact) == (sum(others, Cards()), True)
            held = {
                str(r) * n for cards in others for r in cards for n in range(4, cards.count(r) + 1)
            }
            assert held <= set(map(str, counted.possible_bombs))

            for name in random.sample(sorted(facts.keys() - {"seat", "last_seat"}), 4):
                facts[name] = None if name != "last_play" else facts[name]
            vague = read_table(replace(called, **facts), rules, hand)
            assert set(hints(vague).responses) >= set(hints(position).responses)
            guessed = {name: getattr(vague, name) for name in ("cards_left", "plays_made", "bombs")}
            assert not read_table(replace(called, **facts | guessed), rules, hand).counts_guessed


@pytest.mark.parametrize(
    ("calls", "quotas"),
    [
        ("1 pass 2 3", (1, 1, 2, None)),
        ("2 3", (2, None, None, None)),
        ("pass 1 pass pass", (1, None, 1, 1)),
        ("pass pass pass pass", (None, 1, 1, 1)),
    ],
)
def test_a_call_sets_its_farmers_quota(calls, quotas):
    rules = replace(SHANGHAI, all_pass="first_bidder")
    assert read_table(Table(calls=calls), rules).stakes.bomb_quotas == quotas
    turned = read_table(Table(calls=calls, first_bidder=1), rules)
    assert turned.stakes.bomb_quotas == (quotas[-1], *quotas[:-1])


def test_a_farmer_with_no_bombs_left_cannot_play_the_rocket():
    table = Table(calls="1 pass pass pass", history="3,4444,pass,pass,pass")
    hands = [Cards.of(hand) for hand in ("5", "6BBRR", "7", "8")]
    game = Game.resume(read_table(table, SHANGHAI), hands)
    assert [*map(str, game.legal_moves())] == ["6", "B", "R", "BB", "RR"]
    with pytest.raises(IllegalError, match="as many bombs"):
        game.after("BBRR")


def test_a_guessed_quota_yields_to_the_history_unless_the_bid_fixes_it():
    position = read_table(Table(history=TWO_BOMBS), SHANGHAI)
    assert [position.bombs_left(seat) for seat in range(4)] == [None, 0, 1, 1]
    assert position.assumed("calls")
    with pytest.raises(IllegalError) as refused:
        read_table(Table(history=TWO_BOMBS, bid=2), SHANGHAI)
    assert refused.value.pointer == "/table/history/5"
    trusting = replace(SHANGHAI, trust_history=True)
    assert read_table(Table(history=TWO_BOMBS, bid=2), trusting).assumed("history")


def test_a_snapshot_says_when_it_does_not_know_who_bombed():
    table = Table(calls="1 pass pass pass", seat=1, cards_left=[20, 15, 25, 25])
    assert read_table(table, SHANGHAI).assumed("bombs_made")
    assert not read_table(replace(table, bombs=0), SHANGHAI).assumed("bombs_made")
    told = read_table(replace(table, bombs_made=[1, 1, 0, 0]), SHANGHAI)
    assert (told.bombs, told.may_bomb, told.assumed("bombs", "bombs_made")) == (2, False, ())


@pytest.mark.parametrize(
    ("fields", "pointer"),
    [
        ({"bombs_made": [0, 2, 0, 0]}, "bombs_made/1"),
        ({"bombs_made": [0, 0, 1, 0]}, "bombs_made/2"),
        ({"bombs_made": [1, 1, None, 0], "bombs": 1}, "bombs"),
        ({"bombs_made": [0, 0, 0]}, "bombs_made"),
        ({"bottom": Cards.of("345")}, "bottom"),
    ],
)
def test_a_snapshot_must_add_up(fields, pointer):
    table = Table(calls="1 pass pass pass", seat=1, cards_left=[20, 15, 25, 25], **fields)
    with pytest.raises(DoudizhuError) as refused:
        read_table(table, SHANGHAI)
    assert refused.value.pointer == f"/table/{pointer}"


@pytest.mark.parametrize(
    ("fields", "won", "exact"),
    [
        ({"calls": "3"}, 4, True),
        ({"calls": "pass 3", "first_bidder": 3}, 3, True),
        ({"bid": 3, "first_bidder": 0}, 4, True),
        ({"bid": 3, "first_bidder": 2}, 3, True),
        ({"bid": 3}, 3, False),
    ],
)
def test_only_a_first_call_of_three_wins_four(fields, won, exact):
    at_stake = score(read_table(Table(history="3", **fields), SHANGHAI))
    assert (at_stake.if_landlord_wins[1], at_stake.if_farmers_win[1]) == (-won, 3)
    settled = score(read_table(Table(history=SPRING, **fields), SHANGHAI))
    assert (settled.base, settled.exact) == (won, exact)


def test_factors_balances_and_skills_have_a_fourth_seat():
    room = {"factors": [RoomFactor("荒番", 2, 3)], "balances": [None, 3, None, None]}
    position = read_table(Table(history=SPRING, skills=[None, None, None, 4], **room), COMMON)
    assert (score(position).scores, position.skills[3]) == ((15, -3, -4, -8), 4)


@pytest.mark.parametrize(
    "log",
    [
        "地主：对5\n对家：对9\n上家：天王炸",
        "地主 55\n农民2 99\n农民3 BBRR",
        "landlord: 55 / landlord_across: 99 / seat 3: rocket",
        "55,,99,王炸",
    ],
)
def test_a_log_may_name_any_of_the_four(log):
    position = read_table(Table(history=log), COMMON)
    assert [*map(str, position.history)] == ["55", "pass", "99", "BBRR"]


def test_three_players_have_no_seat_opposite():
    with pytest.raises(DoudizhuError, match="no seat is opposite"):
        read_table(Table(history="地主：对5\n对家：对9"))


@pytest.mark.parametrize(
    ("option", "value", "players"),
    [
        ("wilds", 1, 4),
        ("chain_bombs", "above_rocket", 4),
        ("bombs_per_deal", 2, 4),
        ("bidding", "rob", 4),
        ("low_chains", True, 3),
        ("hidden_bottom", True, 3),
    ],
)
def test_an_option_of_another_game_is_refused(option, value, players):
    with pytest.raises(IllegalError) as refused:
        Rules(players=players, **{option: value})
    assert refused.value.pointer == f"/rules/{option}"
