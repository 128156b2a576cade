from dataclasses import replace
from itertools import islice

import pytest

from doudizhu_engine import PRESETS, Cards, DoudizhuError, Game, Table, read_table
from doudizhu_engine.advice import (
    OpenHand,
    SearchOptions,
    Stop,
    advise_call,
    review,
    solve,
    suggest,
)
from doudizhu_engine.advice.replay import replay
from doudizhu_engine.advice.reviewing import reviews
from tests.search.positions import random_game
from tests.table.games import random_games

UNHURRIED = SearchOptions(time_ms=1e6)
INSTANT = replace(UNHURRIED, level="instant")
FAULTS = ("inaccuracy", "mistake", "blunder")
UNKNOWN = OpenHand("unknown", "unknown")
HANDS = [
    Cards.of(hand) for hand in ("33445566778899TTJJ4R", "356789TJQKAAA222B", "3456789TJQQQKKKA2")
]


def game(*history):
    return read_table(Table(history=[Cards.of(cards) for cards in history]))


@pytest.fixture(scope="module")
def reviewed():
    hands, bottom, history = random_game(3, landlord=2)
    position = read_table(Table(landlord=2, bottom=bottom, history=history))
    return replay(hands, position), review(hands, position, UNHURRIED)


def test_each_turn_is_judged_against_the_best_play_that_its_seat_could_see(reviewed):
    turns, result = reviewed
    assert [(one.seat, one.play) for one in result.turns] == [
        (t.position.seat, t.play) for t in turns
    ]
    for one in result.turns:
        assert one.loss >= 0
        assert (one.verdict in ("forced", "best")) == (one.play == one.best)
        assert one.play != one.best or one.loss == 0
        assert bool(one.why_worse) == (one.verdict in FAULTS)
    for seat, summary in enumerate(result.summary):
        verdicts = [one.verdict for one in result.turns if one.seat == seat]
        assert summary.blunders == verdicts.count("blunder")
        assert summary.decisions == len(verdicts) - verdicts.count("forced")
        faults = [one.loss for one in result.turns if one.seat == seat and one.verdict in FAULTS]
        costliest = result.turns[summary.costliest_turn]
        assert (costliest.seat, costliest.loss) == (seat, max(faults))
        sound = verdicts.count("best") / summary.decisions
        assert sound <= summary.accuracy <= 1 - summary.blunders / summary.decisions + 1e-4
    assert sum(one.mistakes + one.blunders + one.inaccuracies for one in result.summary) > 0


def test_the_open_hand_results_are_the_solvers(reviewed):
    turns, result = reviewed
    for turn, one in list(zip(turns, result.turns, strict=True))[-15:]:
        solution = solve(turn.hands, turn.position, UNHURRIED, every_move=True)
        after = next(move.result for move in solution.moves if move.play == turn.play)
        assert one.open_hand == OpenHand(solution.result, after)


def sure_wins_thrown_away():
    for seed in range(40):
        hands, _, history = random_game(seed)
        for index, turn in list(enumerate(replay(hands, read_table(Table(history=history)))))[-9:]:
            if suggest(turn.position, SearchOptions(level="instant")).suggestions[0].proof:
                for move in solve(turn.hands, turn.position, UNHURRIED, every_move=True).moves:
                    if move.result == "loss":
                        yield hands, [*history[:index], move.play.cards]
                        break


def test_throwing_a_sure_win_away_is_blamed_at_that_turn():
    games = list(islice(sure_wins_thrown_away(), 4))
    assert len(games) == 4
    for hands, history in games:
        result = review(hands, read_table(Table(history=history)), INSTANT)
        assert result.turns[-1].open_hand == OpenHand("win", "loss")
        assert result.turns[-1].verdict in ("mistake", "blunder")
        assert result.turns[-1].loss > 0
        assert result.thrown_away_at == len(history) - 1


def test_a_turn_that_the_time_did_not_reach_is_not_judged():
    result = review(HANDS, game("33", "AA", ""), SearchOptions(time_ms=0.001))
    assert [one.stopped_by for one in result.turns] == ["time"] * 3
    assert {(one.verdict, one.best, one.loss) for one in result.turns} == {(None, None, None)}
    assert {(one.decisions, one.accuracy) for one in result.summary} == {(0, None)}
    assert (result.search.worlds, result.search.stopped_by) == (0, "time")
    assert review(HANDS, game()).turns == ()


def test_a_review_that_is_stopped_keeps_the_turns_that_it_reached(monkeypatch):
    stop, search = Stop(), reviews.search_turn

    def stopping(turn, *rest):
        found = search(turn, *rest)
        if len(turn.position.history) == 1:
            stop.set()
        return found

    monkeypatch.setattr(reviews, "search_turn", stopping)
    turns = review(HANDS, game("33", "AA", "", ""), replace(INSTANT, stop=stop)).turns
    assert [one.verdict is not None for one in turns] == [True, True, False, False]
    assert [one.stopped_by == "time" for one in turns] == [False, False, True, True]


@pytest.mark.parametrize("objective", ["win", "score"])
def test_good_means_a_small_loss_and_a_larger_one_that_noise_could_explain_is_unclear(objective):
    judged = []
    for seed in range(4):
        hands, _, history = random_game(seed)
        options = replace(INSTANT, objective=objective)
        judged += review(hands, read_table(Table(history=history)), options).turns
    good, unclear = ([t for t in judged if t.verdict == one] for one in ("good", "unclear"))
    assert max(one.loss_share for one in good) < 0.03 <= min(one.loss_share for one in unclear)
    assert not any(one.why_worse for one in unclear)
    for one in judged:  # a win and a loss are 2 points apart at least
        assert one.loss_share == one.loss if objective == "win" else one.loss_share <= one.loss


def test_a_suspect_turn_is_searched_again_and_a_clear_one_is_not(monkeypatch):
    searches, search = {}, reviews.search_turn

    def counted(turn, *rest):
        found = search(turn, *rest)
        searches.setdefault(len(turn.position.history), []).append(found)
        return found

    monkeypatch.setattr(reviews, "search_turn", counted)
    hands, _, history = random_game(3)
    result = review(hands, read_table(Table(history=history[:12])), UNHURRIED)
    assert {len(each) for each in searches.values()} == {2, 3}
    for one, (_, first, *again) in zip(result.turns, searches.values(), strict=True):
        if first.verdict in ("unclear", "inaccuracy", "mistake", "forced"):
            assert bool(again) == (first.verdict != "forced")
        assert all(second.loss == one.loss for second in again)
    # In all, since one second search may settle early.
    twice = [each for each in searches.values() if len(each) == 3]
    assert sum(second.worlds - first.worlds for _, first, second in twice) > 0


@pytest.mark.parametrize("states", [states for _, states in random_games(5, 10)])
def test_a_seat_is_judged_alike_without_the_other_hands_in_every_variant(states):
    hands, end = states[0].hands, replace(states[-1].view(), bottom=states[0].bottom)
    whole = review(hands, end, INSTANT)
    assert all(one.verdict for one in whole.turns)
    for state, after, one in list(zip(states, states[1:], whole.turns, strict=False))[-4:]:
        assert one.open_hand.before == solve(state.hands, state.view(), UNHURRIED).result
        assert not after.finished or one.open_hand.after == "win"
    seat = end.landlord
    alone = review([hand if at == seat else None for at, hand in enumerate(hands)], end, INSTANT)
    for own, full in zip(alone.calls + alone.turns, whole.calls + whole.turns, strict=True):
        judged = (full.best, full.loss) if own.seat == seat else (None, None)
        assert (own.best, own.loss) == judged
        assert own.seat == seat or (own.verdict, own.win_probability) == (None, None)
    for own, full in zip(alone.turns, whole.turns, strict=True):
        assert own.open_hand in (UNKNOWN, full.open_hand)
    assert [one.accuracy is not None for one in alone.summary] == [
        at == seat for at in range(len(hands))
    ]


def test_a_hand_that_the_others_leave_is_solved_but_not_judged():
    hands, _, history = random_game(3)
    position = read_table(Table(history=history[:-3]))
    whole, two, one = (
        review(hands[:known] + [None] * (3 - known), position, INSTANT) for known in (3, 2, 1)
    )
    assert [turn.open_hand for turn in two.turns] == [turn.open_hand for turn in whole.turns]
    assert two.turns[-1].open_hand != UNKNOWN
    assert {turn.open_hand for turn in one.turns} == {UNKNOWN}
    assert {turn.verdict for turn in two.turns if turn.seat == 2} == {None}


def test_a_trusted_play_and_its_answers_are_not_judged():
    history = [Cards.of(cards) for cards in ("33", "AA", "", "", "3567", "", "", "8", "9")]
    rules = replace(PRESETS["classic"], trust_history=True)
    turns = review(HANDS, read_table(Table(history=history), rules), INSTANT).turns
    assert [one.verdict is not None for one in turns] == [True] * 4 + [False] * 2 + [True] * 2
    assert {one.open_hand for one in turns[4:6]} == {UNKNOWN}


@pytest.mark.parametrize("preset", PRESETS)
def test_each_call_is_judged_from_what_its_seat_saw_then(preset):
    game, advised, first_wild = Game.deal(1, PRESETS[preset]), [], None
    for rank in game.wild:
        first_wild = rank
    while game.phase != "play":
        advised.append((game.seat, advise_call(**game.call_view(), options=INSTANT).suggestions))
        game = game.after(game.legal_moves()[min(len(advised) - 1, 1)])
    end = replace(game.view(), bottom=game.bottom)
    calls = review(game.hands, end, INSTANT, first_wild=first_wild).calls
    assert tuple(one.call for one in calls) == game.auction.calls
    for one, (seat, suggestions) in zip(calls, advised, strict=True):
        points = {each.call: each.expected_score for each in suggestions}
        assert (one.seat, one.best) == (seat, suggestions[0].call)
        assert one.loss == pytest.approx(points[one.best] - points[one.call], abs=1e-4)


def test_each_call_and_turn_is_judged_with_the_tables_skills_and_balances():
    plain = Game.deal(1, PRESETS["classic"])
    losses = []
    for game in (plain, plain.with_skills([0, 0, 0]), plain.with_balances([1, 2, 2])):
        calls = advise_call(**game.call_view(), options=INSTANT).suggestions
        game = game.after("3")
        plays = suggest(game.view(), replace(INSTANT, top=100)).suggestions
        end = replace(game.after(plays[-1].play).view(), bottom=game.bottom)
        result = review(game.hands, end, INSTANT)
        (call,), (turn,) = result.calls, result.turns
        bid = next(one for one in calls if one.call == "3")
        assert call.win_probability == bid.win_probability
        assert call.loss == pytest.approx(calls[0].expected_score - bid.expected_score, abs=1e-4)
        assert turn.win_probability == plays[-1].win_probability
        losses.append((call.loss, call.win_probability, turn.loss))
    assert len(set(losses)) == 3


def test_a_reckless_bid_is_blamed_but_only_if_the_bottom_tells_what_was_dealt():
    hands = [Cards.of("33445678899TJJQK7" + "AA2"), None, None]
    table = Table(calls=["3"], history=[])
    result = review(hands, read_table(replace(table, bottom=Cards.of("AA2"))), UNHURRIED)
    (call,), own = result.calls, result.summary[0]
    assert (own.decisions, own.total_loss, own.costliest_turn) == (1, call.loss, None)
    assert own.inaccuracies + own.mistakes + own.blunders == 1
    assert (call.verdict in FAULTS, call.loss > 0, bool(call.why_worse)) == (True, True, True)
    assert review(hands, read_table(table), UNHURRIED).calls[0].verdict is None


@pytest.mark.parametrize(
    ("hands", "position", "pointer", "words"),
    [
        (
            HANDS,
            game("33", "55"),
            "/table/history/1",
            "turn 2: seat 1 plays 55, but its hand lacks 5",
        ),
        (HANDS[::-1], game(), "/hands/0", "20 cards"),
        ([None] * 3, game(), "/hands", "at least one hand"),
        (HANDS[:2], game(), "/hands", "each of the 3 seats"),
        ([HANDS[0], HANDS[1], HANDS[1]], game(), "/hands/2", "in hands"),
        (HANDS, read_table(Table()), "/table/history", "needs the history"),
        (HANDS, read_table(Table(history=[], bottom=Cards.of("34A"))), "/table/bottom", "lacks A"),
    ],
)
def test_a_record_that_cannot_be_true_names_the_cause(hands, position, pointer, words):
    with pytest.raises(DoudizhuError, match=words) as caught:
        review(hands, position)
    assert caught.value.pointer == pointer
