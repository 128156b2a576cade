import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from benchmarks.arena.players import make_player
from benchmarks.arena.referee import opening, play_game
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
from doudizhu_engine.advice import SearchOptions, suggest, suggestions
from doudizhu_engine.game.cards import DECK
from doudizhu_engine.game.plays import PASS
from doudizhu_engine.kernels.deadline import deadline_at
from doudizhu_engine.search.limits import EFFORTS
from tests.search.positions import CLASSIC, endgame, snapshot, turns_of

UNHURRIED = SearchOptions(time_ms=1e6)
LOOSE = replace(CLASSIC, rocket_as_kickers=True, bomb_as_kickers=True)
NO_CHAINS = replace(CLASSIC, banned=frozenset({PlayType.STRAIGHT, PlayType.PAIR, PlayType.BOMB}))
PINNED, PINNED_CHANCE = ("AA", 136, "work"), 0.514
MID_GAME = read_table(
    Table(
        bottom=Cards.of("4QR"),
        history=[Cards.of(cards) for cards in ("34567", "", "6789T", "", "", "33", "99")],
    ),
    hand=Cards.of("35566TTJJQKKAA22B"),
)


def best(position, **options):
    return suggest(position, replace(UNHURRIED, **options)).suggestions[0]


def assert_sound(position, advice, objective="score"):
    legal = legal_plays(position.hand, position.last_play, position.rules)
    legal += [PASS] * bool(position.last_play)
    plays = [one.play for one in advice.suggestions]
    assert len(set(plays)) == len(plays) == min(3, len(legal))
    assert set(plays) <= set(legal)
    assert all(
        0 <= one.win_probability <= 1 and 1 <= len(one.reasons) <= 3 for one in advice.suggestions
    )
    field = "expected_score" if objective == "score" else "win_probability"
    figures = [getattr(one, field) for one in advice.suggestions]
    assert figures == sorted(figures, reverse=True)
    if advice.search.worlds and advice.search.stopped_by != "time":
        assert advice.suggestions[0].searched


@pytest.mark.parametrize("rules", [CLASSIC, PRESETS["chengdu"], LOOSE, NO_CHAINS])
def test_advice_is_sound_at_every_turn_of_a_game_played_at_random(rules):
    for index, (position, _) in enumerate(turns_of(11, rules, landlord=1)):
        level, objective = "normal" if index % 3 else "instant", "win" if index % 2 else "score"
        assert_sound(
            position, suggest(position, SearchOptions(level=level, objective=objective)), objective
        )


def test_a_fixed_work_search_is_pinned():
    """New weights or a change to the search move these figures; nothing else should."""
    advice = suggest(MID_GAME, UNHURRIED)
    first = advice.suggestions[0]
    assert (str(first.play), advice.search.worlds, advice.search.stopped_by) == PINNED
    assert first.win_probability == pytest.approx(PINNED_CHANCE, abs=0.01)


def test_answers_depend_on_the_seed_and_not_on_earlier_or_concurrent_searches():
    positions = [position for position, _ in turns_of(12)][:12]
    alone = [suggest(position, UNHURRIED).suggestions for position in positions]
    with ThreadPoolExecutor(4) as pool:
        together = pool.map(
            lambda position: suggest(position, UNHURRIED).suggestions, positions[::-1]
        )
    assert list(together) == alone[::-1]
    assert best(MID_GAME, seed=1) != best(MID_GAME, seed=2)
    assert best(MID_GAME, top=1) == best(MID_GAME, top=20)


def test_advice_cannot_depend_on_hidden_cards():
    """Two deals differ only in the farmers' hands, and are played while they look alike."""
    opening = read_table(Table(bottom=Cards.of("3JA")))
    deals = (
        ("3334456789TJJQKAA22R", "34556677889TTJQK2", "4567899TJQQKKAA2B"),
        ("3334456789TJJQKAA22R", "34556677899TJQQKB", "4567889TTJQKKAA22"),
    )
    games = [Game.resume(opening, list(map(Cards.of, hands))) for hands in deals]
    assert games[0].hands[1] != games[1].hands[1]
    for trick in (["4", "5", "6"], ["7", "8", "9"], ["T", "J", "Q"]):
        one, other = (suggest(game.view(), UNHURRIED).suggestions for game in games)
        assert one == other
        for cards in trick:
            games = [game.after(Cards.of(cards)) for game in games]
        peeking = [game.after(PASS).view() for game in games]  # a farmer sees the difference
        assert best(peeking[0]) != best(peeking[1])

    def blind_farmer(bottom):
        table = Table(blind=True, bottom=Cards.of(bottom), history=[Cards.of("3")])
        return best(read_table(table, PRESETS["chengdu"], Cards.of("4455667799TTJQKA2")))

    assert blind_farmer("2BR") == blind_farmer("388")


def test_the_random_level_reaches_every_move():
    position = snapshot("4559", "3")
    chosen = {str(best(position, level="random", seed=seed).play) for seed in range(60)}
    assert chosen == {"4", "5", "9", "pass"}


@pytest.mark.parametrize("objective", ["win", "score"])
@pytest.mark.parametrize("level", ["instant", "normal"])
def test_a_sure_win_collects_its_doublings_and_never_spends_the_rocket_as_kickers(level, objective):
    position = snapshot("3333BR", rules=LOOSE, cards_left=[6, 5, 5], bombs=0)
    first = best(position, level=level, objective=objective)
    assert (first.proof, first.play.is_bomb) == ("win", True)
    assert first.expected_score >= 4
    first = best(snapshot("332222", cards_left=[6, 1, 1]), level=level, objective=objective)
    assert (first.proof, first.expected_score) == ("win", 4)


@pytest.mark.parametrize("objective", ["win", "score"])
def test_a_lost_game_keeps_its_bomb(objective):
    position = endgame(["2", "22", "345555"], seat=2, last="K", last_seat=0)
    assert not best(position, objective=objective).play.is_bomb


def test_farmers_play_as_a_team():
    assert str(best(endgame(["9TK", "38QQA", "J"], seat=1)).play) == "3"
    assert best(endgame(["678", "9", "345R"], seat=2, last="2")).play == PASS
    assert str(best(endgame(["9", "4567", "3KK5"], seat=2)).play) != "3"


def test_points_follow_the_stakes_and_the_cap():
    rules = replace(CLASSIC, doubling="per_farmer", unit=5)
    fields = {"cards_left": [6, 1, 1], "bid": 3, "doubled": [1], "bombs": 1}
    assert best(snapshot("332222", rules=rules, **fields)).expected_score == 5 * 3 * 4 * (2 + 1)
    capped = replace(rules, max_multiplier=4)
    assert best(snapshot("332222", rules=capped, **fields)).expected_score == 5 * 3 * (4 + 4)


def test_a_search_out_of_time_still_answers():
    advice = suggest(MID_GAME, SearchOptions(level="deep", time_ms=0.01))
    assert (advice.search.stopped_by, advice.search.worlds) == ("time", 0)
    assert_sound(MID_GAME, advice)


def test_a_deep_search_cut_short_is_no_worse_than_a_normal_one(monkeypatch):
    normal, assess = suggest(MID_GAME, UNHURRIED), suggestions.assess

    def late_if_deep(scratch, view, effort, asked):
        late = replace(scratch, deadline=deadline_at(0))
        return assess(late if effort is EFFORTS["deep"] else scratch, view, effort, asked)

    monkeypatch.setattr(suggestions, "_HURRIED_MS", math.inf)
    monkeypatch.setattr(suggestions, "assess", late_if_deep)
    cut = suggest(MID_GAME, replace(UNHURRIED, level="deep"))
    assert (cut.suggestions, cut.search.stopped_by) == (normal.suggestions, "time")


def test_a_hurried_deep_search_that_finishes_gives_the_same_answer(monkeypatch):
    deep = replace(UNHURRIED, level="deep")
    unhurried = suggest(MID_GAME, deep)
    monkeypatch.setattr(suggestions, "_HURRIED_MS", math.inf)
    assert suggest(MID_GAME, deep).suggestions == unhurried.suggestions


def test_odd_positions_get_sound_advice():
    crowded = snapshot("333444555666789TJQKA", rules=LOOSE)
    assert len(best(crowded).play.cards) >= 5
    deck = list(DECK)
    history, cards = [], iter(deck)
    for _ in range(17):  # the landlord leads one card at a time, and nobody answers
        history += [Cards.of([next(cards)]), Cards(), Cards()]
    long_game = read_table(Table(history=history[:-2]), hand=Cards.of(deck[20:37]))
    for position in (crowded, long_game, snapshot("2", "3456789TJQKA")):
        assert_sound(position, suggest(position, UNHURRIED))


def test_the_policy_beats_random_play_from_both_sides():
    wins = 0
    for number in range(15):
        ours, theirs = make_player("instant", "win", number), make_player("random", "win", number)
        for seats in ((ours, theirs, theirs), (theirs, ours, ours)):
            end = play_game(opening(CLASSIC, 0, number), seats)
            wins += seats[end.hands.index(Cards())] is ours
    assert wins >= 28


def test_advice_needs_a_hand():
    with pytest.raises(DoudizhuError, match="needs the hand"):
        suggest(read_table(Table()))
