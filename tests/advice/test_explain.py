from dataclasses import replace
from itertools import combinations

import pytest

from benchmarks.arena.referee import opening
from doudizhu_engine import PRESETS, Cards, Game, legal_plays
from doudizhu_engine.advice import SearchOptions, Stop, suggest
from doudizhu_engine.game.cards import LETTERS
from doudizhu_engine.game.plays import bombs_in
from tests.search.positions import cards, endgame, snapshot

UNHURRIED = SearchOptions(time_ms=60_000)
INSTANT = replace(UNHURRIED, level="instant")
VARIANTS = [
    ("classic", ()),
    ("classic", (0,)),
    ("two_player", ()),
    ("wild", ()),
    ("two_wilds", (2,)),
]


def games_of(preset, shown, number=0):
    game = opening(PRESETS[preset], 3, number)
    for seat in shown:
        game = game.show(seat)
    while not game.finished:
        yield game
        game = game.after(suggest(game.view(), INSTANT).suggestions[0].play)


def replayed(at, line):
    """The game after `line`, with hands that fit the table and hold what the line plays."""
    spent = [Cards()] * len(at.cards_left)
    for step in line:
        spent[step.seat] += step.play.cards
    shown = at.shown or [None] * len(spent)
    hands = [at.hand if s == at.seat else shown[s] or spent[s] for s in range(len(spent))]
    others = sum((hand for seat, hand in enumerate(hands) if seat != at.seat), Cards())
    assert others in at.unseen
    spare = iter(at.unseen - others)
    for seat, size in enumerate(at.cards_left):
        hands[seat] += Cards.of([next(spare) for _ in range(size - len(hands[seat]))])
    game = Game.resume(at, hands)
    for step in line:
        assert step.seat == game.seat
        game = game.after(step.play)
    return game


@pytest.mark.parametrize(("preset", "shown"), VARIANTS)
def test_explaining_adds_legal_lines_and_changes_nothing_else(preset, shown):
    for game in list(games_of(preset, shown))[2::11]:
        at, asked = game.view(), game.legal_moves()[-1:]
        plain, full = suggest(at, UNHURRIED, asked), suggest(at, UNHURRIED, asked, explain=True)
        assert plain.beliefs is None
        assert replace(plain.search, elapsed_ms=0) == replace(full.search, elapsed_ms=0)
        pairs = zip(
            plain.suggestions + plain.considered, full.suggestions + full.considered, strict=True
        )
        for before, one in pairs:
            assert before == replace(one, line=None)
            assert (one.line is not None) == one.searched
            if one.line:
                assert one.line[0].play == one.play
                assert replayed(at, one.line).finished or len(one.line) == 9


@pytest.mark.parametrize(("preset", "shown"), VARIANTS)
def test_a_proved_wins_line_is_the_way_out(preset, shown):
    proved = 0
    for number in range(3):
        for game in list(games_of(preset, shown, number))[-7:]:
            at = game.view()
            for one in suggest(at, UNHURRIED if number else INSTANT, explain=True).suggestions:
                if one.proof == "win":
                    proved += 1
                    assert replayed(at, one.line).score().scores[at.seat] >= one.expected_score
    assert proved >= 3


@pytest.mark.parametrize(("preset", "shown"), VARIANTS)
def test_beliefs_fit_the_table_and_known_cards_are_really_held(preset, shown):
    for game in games_of(preset, shown):
        at = game.view()
        beliefs = suggest(at, INSTANT, explain=True).beliefs
        assert [one is None for one in beliefs] == [s == at.seat for s in range(len(game.hands))]
        for seat, (one, hand) in enumerate(zip(beliefs, game.hands, strict=True)):
            if one:
                assert one.known in hand
                assert sum(one.expected.values()) == pytest.approx(len(hand), abs=0.002)
                for rank, letter in enumerate(LETTERS):
                    assert one.known.count(rank) <= one.expected[letter] <= at.unseen.count(rank)
                    assert one.expected[letter] / 4 - 1e-4 <= one.holds[letter]
                    assert one.holds[letter] <= min(one.expected[letter], 1)
                if seat in shown:
                    assert (one.known, one.bomb) == (hand, bool(bombs_in(hand, at.rules, at.wild)))
                elif seat == 0:
                    assert at.bottom - at.played[0] in one.known


@pytest.mark.parametrize("wild", ["", "9"])
def test_a_small_snapshots_beliefs_are_those_of_a_fair_deal(wild):
    rules, wild = PRESETS["wild" if wild else "classic"], Cards.of(wild)
    at = endgame(["34", "7779B", "79R"], rules=rules, wild=wild or None)
    hands = [Cards.of(hand) for hand in combinations(list(at.unseen), 5)]
    belief = suggest(at, UNHURRIED, explain=True).beliefs[1]
    bombs = [any(one.is_bomb for one in legal_plays(hand, None, rules, wild)) for hand in hands]
    assert belief.bomb == pytest.approx(sum(bombs) / len(hands), abs=1e-4)
    assert belief.holds["9"] == pytest.approx(
        sum("9" in str(h) for h in hands) / len(hands), abs=1e-4
    )
    assert belief.expected["7"] == pytest.approx(4 * 5 / 8)
    assert belief.known == Cards.of("7")  # the other seat has room for only three


def test_a_bottom_card_that_its_suit_shows_to_be_held_is_believed():
    at = snapshot("334466778899TTJJQ", history=cards("5"), bottom=Cards.of("5KA"))
    assert suggest(at, INSTANT, explain=True).beliefs[0].known == Cards.of("KA")
    belief = suggest(at, INSTANT, explain=True, bottom_held=Cards.of("5KA")).beliefs[0]
    assert (belief.known, belief.holds["5"]) == (Cards.of("5KA"), 1)


def test_with_no_time_the_beliefs_still_come_and_the_report_says_so():
    stop, at = Stop(), list(games_of("classic", ()))[10].view()
    stop.set()
    advice = suggest(at, replace(INSTANT, stop=stop), explain=True)
    assert advice.search.stopped_by == "time"
    totals = [sum(one.expected.values()) if one else len(at.hand) for one in advice.beliefs]
    assert totals == pytest.approx(at.cards_left, abs=0.002)
