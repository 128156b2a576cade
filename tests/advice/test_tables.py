"""Advice at real tables: players of any skill, decks that are not shuffled, and balances."""

import random
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.arena.players import make_player
from benchmarks.arena.referee import opening
from doudizhu_engine import (
    PRESETS,
    Cards,
    DoudizhuError,
    Game,
    PlayType,
    Table,
    legal_plays,
    read_table,
)
from doudizhu_engine.advice import SearchOptions, advise_call, review, solve, suggest
from doudizhu_engine.beliefs.evidence import skill_likelihoods
from doudizhu_engine.beliefs.payoff import Payoff
from doudizhu_engine.beliefs.posterior import Beliefs
from doudizhu_engine.beliefs.view import read_view
from doudizhu_engine.game.position import Stakes
from doudizhu_engine.game.scoring import settle
from doudizhu_engine.kernels.deadline import NO_DEADLINE
from doudizhu_engine.model.scratch import lease
from doudizhu_engine.search.first_look import first_look
from tests.advice.test_suggestions import MID_GAME, UNHURRIED, best
from tests.search.positions import CLASSIC, cards, endgame, random_turns, snapshot

LEVELS = ("instant", "normal")
OPENING = "3345567899TJJQKKA22B"


@pytest.mark.parametrize("level", LEVELS)
def test_the_chance_rises_as_the_enemies_skill_falls_and_falls_with_the_teammates(level):
    def chance(position, skills):
        return best(replace(position, skills=skills), level=level).win_probability

    leading = read_table(Table(history=[]), hand=Cards.of(OPENING))
    chances = [chance(leading, (None, skill, skill)) for skill in (10, 5, 0)]
    assert chances[0] + 0.05 < chances[1] < chances[2] - 0.03
    farming = read_table(Table(history=cards("4")), hand=Cards.of("33556789TJQQKKA22"))
    assert chance(farming, (None, None, 1)) < chance(farming, (None, None, 10)) - 0.03


def test_the_skill_of_the_seat_on_turn_is_ignored():
    skills = [None] * 3
    skills[MID_GAME.seat] = 1
    assert best(replace(MID_GAME, skills=tuple(skills))) == best(MID_GAME)


def test_the_history_shows_who_slips():
    slips = []
    for number in range(6):
        players = [make_player(name, "win", number) for name in ("instant", "skill:1", "instant")]
        game = opening(CLASSIC, 3, number)
        for _ in range(18):
            game = game.after(players[game.seat].choose(game.view()))
            if game.finished:
                break
        else:
            view = read_view(game.view(), game.view().hand, False)
            with lease(CLASSIC, 0, NO_DEADLINE) as scratch:
                first_look(scratch, view)
                (beliefs := Beliefs(scratch, view)).draw(1500)
            slips.append(beliefs.slips)
    own, beginner, advisor = np.mean(slips, axis=0)
    assert own == 0
    assert beginner > 1.5 * advisor > 0


def test_a_robots_moves_are_likeliest_at_about_its_own_skill():
    for skill in (1, 9):
        player, logs = make_player(f"skill:{skill}", "score", 0), 0
        for game, _, _ in random_turns(2, CLASSIC):
            at = game.view()
            play = player.choose(at)
            with lease(CLASSIC, 0, NO_DEADLINE) as scratch:
                logs += np.log(skill_likelihoods(scratch, read_view(at, at.hand, True), play))
        assert abs(np.argmax(logs) - skill) <= 2


@pytest.mark.parametrize("skills", [None, [10, 10, 10], [None, None, 3]])
@pytest.mark.parametrize("objective", ["win", "score"])
@pytest.mark.parametrize("level", LEVELS)
def test_a_farmer_who_can_run_out_does_not_leave_it_to_the_teammate(level, objective, skills):
    history = cards("33 88 QQ AA - - 4447 5TTT - 6222 - - 56789T BR - - 6 - Q")
    position = read_table(Table(history=history, skills=skills), hand=Cards.of("34567JJ2"))
    assert str(best(position, level=level, objective=objective).play) == "2"


def test_a_lost_game_keeps_its_hope_against_a_player_who_moves_at_random():
    def chance(skill):
        position = endgame(["34", "5A", "5A"], skills=[None, skill, skill])
        first = best(position)
        assert first.proof == "loss"
        return first.win_probability

    assert chance(10) == 0 < chance(0) - 0.1


def test_a_weak_robot_bids_loosely_and_a_weak_table_is_worth_more():
    hand = Cards.of("3345567789TJJQKA2")

    def first(skills=None, **options):
        found = advise_call(
            CLASSIC, 0, ["pass", "pass"], hand, SearchOptions(**options), skills=skills
        )
        return found.suggestions[0]

    assert {first(skill=9, seed=seed).call for seed in range(12)} == {"pass"}
    assert len({first(skill=1, seed=seed).call for seed in range(30)}) > 1
    assert first([0, 0, None]).call == "3"


@pytest.mark.parametrize("bombs", [None, 1, 2.5, 6])
def test_a_deal_has_as_many_bombs_as_the_rules_say(bombs):
    rules = replace(CLASSIC, bombs_per_deal=bombs)
    games = [Game.deal(seed, rules) for seed in range(1200)]
    assert all(sum(game.hands, game.bottom) == rules.shape.deck for game in games)
    fours = np.array([[hand.counts.count(4) for hand in game.hands] for game in games])
    assert fours.sum(1).mean() == pytest.approx(bombs or 0.29, abs=0.12)
    assert np.ptp(fours.mean(0)) < 0.12


@pytest.mark.parametrize("level", LEVELS)
def test_a_hand_with_a_bomb_is_worth_less_where_everyone_has_them(level):
    def advice(rules):
        position = read_table(Table(history=[]), rules, Cards.of("3334455556699JJJKK22"))
        found = suggest(position, replace(UNHURRIED, level=level), explain=True)
        return found.suggestions[0].win_probability, found.beliefs[1].bomb

    (fair, feared), (clumped, feared_more) = map(
        advice, (CLASSIC, replace(CLASSIC, bombs_per_deal=5))
    )
    assert clumped < fair - 0.1
    assert feared_more > feared + 0.15


@pytest.mark.parametrize("order", ["above_rocket", "below_rocket"])
def test_the_search_lists_every_play_with_chained_bombs(order):
    rules, chains = replace(CLASSIC, bombs_per_deal=6, chain_bombs=order), 0
    for seed in range(0, 24, 2):
        for game, _, _ in random_turns(seed, rules):
            at = game.view()
            with lease(rules, 0, NO_DEADLINE) as scratch:
                found = first_look(scratch, view := read_view(at, at.hand, True))
            plays = [view.play(move) for move in found.moves.tolist()]
            assert sorted(plays, key=repr) == sorted(game.legal_moves(), key=repr)
            chains += any(play.type is PlayType.CHAIN_BOMB for play in plays)
    assert chains > 10


@pytest.mark.parametrize("level", LEVELS)
def test_the_rocket_is_a_sure_lead_only_where_no_chain_can_beat_it(level):
    def first(order):
        position = endgame(["3BR", "55556666", "4"], rules=replace(CLASSIC, chain_bombs=order))
        return best(position, level=level, objective="win")

    assert first("below_rocket").proof == "win"
    assert first("above_rocket").proof is None
    chained = snapshot(
        "333344445", rules=replace(CLASSIC, chain_bombs="above_rocket"), cards_left=[9, 3, 3]
    )
    assert best(chained, level=level).expected_score >= 2 * 4


def test_a_payoff_is_the_settlement_at_each_power_of_two():
    source = random.Random(0)
    for _ in range(100):
        rules = replace(CLASSIC, cap_winnings=source.random() < 0.5, unit=source.choice([1, 10]))
        stakes = Stakes(bid=3, balances=tuple(source.choice([None, 0, 7, 50, 400]) for _ in "abc"))
        seat, times = source.randrange(3), 2 ** source.randrange(6)
        payoff = Payoff(rules, stakes, 0, seat, 2)
        _, won, lost = payoff.stake * payoff.paid(np.array([0.25, 0.25 * times, 0.75 * times]))
        win, loss = (settle(rules, stakes, 0, ours == (seat == 0), 2 * times) for ours in (1, 0))
        assert won - lost == pytest.approx(0.25 * win[seat] + 0.75 * loss[seat], abs=1e-4)


@pytest.mark.parametrize("level", LEVELS)
def test_a_seat_that_is_all_in_does_not_fear_its_bomb(level):
    def bombing(balances):
        position = snapshot("3467777", "KK", cards_left=[7, 9, 10], bombs=0, balances=balances)
        return suggest(position, replace(UNHURRIED, level=level), [Cards.of("7777")]).considered[0]

    unlimited, all_in = bombing(None), bombing([2, None, None])
    assert unlimited.expected_score < -2.5
    chance = all_in.win_probability
    assert all_in.expected_score >= 4 * chance - 2 * (1 - chance) - 0.001


def test_a_bidder_with_nothing_to_lose_bids_the_most():
    hand, calls = Cards.of("3345567789TJJQKA2"), ["pass", "pass"]
    found = advise_call(CLASSIC, 0, calls, hand, balances=[None, None, 0]).suggestions
    assert [one.call for one in found] == ["3", "2", "1", "pass"]


@pytest.mark.parametrize("level", LEVELS)
def test_with_every_hand_face_up_no_forced_win_is_thrown_away(level):
    source, wins = random.Random(5), 0
    for _ in range(40):
        deck = source.sample(list(CLASSIC.shape.deck), 21)
        hands = [Cards.of(deck[at : at + 7]) for at in (0, 7, 14)]
        seat = source.randrange(3)
        position = endgame(
            hands, seat, shown=[None if at == seat else hands[at] for at in range(3)]
        )
        moves = solve(hands, position, every_move=True).moves
        if winning := [one.play for one in moves if one.result == "win"]:
            first, wins = best(position, level=level, objective="win"), wins + 1
            assert first.play in winning
            assert first.proof == "win" or seat
            assert first.margin != 0 or first.proof
    assert wins > 15


@pytest.mark.parametrize("top", [1, 3])
@pytest.mark.parametrize("level", LEVELS)
def test_a_proved_win_is_always_among_the_suggestions(level, top):
    hand, wild, rules = Cards.of("334477AK"), Cards.of("7"), PRESETS["wild"]
    position = read_table(Table(seat=1, wild=wild, cards_left=[12, 8, 10]), rules, hand)
    assert any(play.cards == hand for play in legal_plays(hand, None, rules, wild))
    found = suggest(position, replace(UNHURRIED, level=level, top=top)).suggestions
    assert len(found) == top
    assert "win" in [one.proof for one in found]


def test_two_decks_are_not_solved_and_a_review_leaves_the_open_hands_unknown():
    game = Game.deal(1, PRESETS["four_player"]).after("3")
    with pytest.raises(DoudizhuError, match="four players"):
        solve(game.hands, game.view())
    hands, options = game.hands, SearchOptions(level="instant")
    while not game.finished:
        game = game.after(suggest(game.view(), options).suggestions[0].play)
    turns = review(hands, game.view(), options).turns
    assert {(one.open_hand.before, one.open_hand.after) for one in turns} == {("unknown",) * 2}
    assert {one.verdict for one in turns} <= {"forced", "best", "good"}


def test_a_stake_that_no_play_raises_is_won_or_lost_as_it_stands():
    """An opening bid of 3 wins 4 from each farmer, and loses 3."""
    game = Game.deal(1, PRESETS["shanghai"]).after("3")
    for one in suggest(game.view(), SearchOptions(level="instant")).suggestions:
        chance = one.win_probability
        assert one.expected_score == pytest.approx(12 * chance - 9 * (1 - chance), abs=0.01)
