"""Every reason that fits a move, shown or not, against `claims`, in games of every variant."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from benchmarks.arena.referee import opening
from doudizhu_engine import PRESETS, Cards, Table, read_table
from doudizhu_engine.advice import FAULT_REASONS, PLAY_REASONS
from doudizhu_engine.advice.reasons import Explainer, why_worse
from doudizhu_engine.advice.reasons.faults import faults
from doudizhu_engine.beliefs.view import read_view
from doudizhu_engine.kernels.deadline import NO_DEADLINE
from doudizhu_engine.model.scratch import lease
from doudizhu_engine.search.limits import EFFORTS
from doudizhu_engine.search.turn import assess
from tests.advice.claims import CLAIMS, FAULT_CLAIMS, Case
from tests.advice.wording import check_wording

BRIEF = EFFORTS["normal"]._replace(nodes=1, first_round=6, listed=12, proof_nodes=2000)
PROOFS = {"sure_win", "doubles_sure_win", "starts_run"}  # tests/search checks their grounds
FOR_LATER = {"saves_high_cards", "saves_wilds", "keeps_wilds", "keeps_bomb", "keeps_way_back"}
# The rules, the seats that show their hands, and how many games.
VARIANTS = {
    "classic": (PRESETS["classic"], (), 8),
    "shown landlord": (PRESETS["classic"], (0,), 2),
    "shown farmer": (PRESETS["chengdu"], (2,), 2),
    "two players": (PRESETS["two_player"], (), 6),
    "wild": (PRESETS["wild"], (), 3),
    "wilds alone": (replace(PRESETS["wild"], wilds_alone="any"), (1,), 2),
    "two wilds": (PRESETS["two_wilds"], (), 2),
    "four players": (PRESETS["four_player"], (), 3),
    "shanghai": (PRESETS["shanghai"], (2,), 3),
}


def other_deals(game, source, count=4):
    """The real hands, and the same with the unseen cards shuffled."""
    at = game.view()
    hidden = [seat for seat in range(len(game.hands)) if seat not in {at.seat, *game.shown}]
    bottom = at.bottom - at.played[0] if 0 in hidden and at.bottom else Cards()
    pool = at.unseen - sum((game.hands[seat] for seat in game.shown - {at.seat}), bottom)
    yield game.hands
    for _ in range(count):
        hands, deck = list(game.hands), iter(source.sample(list(pool), len(pool)))
        for seat in hidden:
            kept = bottom if seat == 0 else Cards()
            hands[seat] = kept + Cards.of(next(deck) for _ in range(len(hands[seat]) - len(kept)))
        yield hands


def as_snapshot(at):
    """Only the play to beat, so that the counts are guessed."""
    table = Table(
        seat=at.seat, last_play=at.last_play, last_seat=at.last_seat, wild=at.wild or None
    )
    return read_table(table, at.rules, at.hand)


def check_turn(at, deals, source, seen):
    """Checks the best moves and one other. Returns the best, or now and then that other."""
    view = read_view(at, at.hand, True)
    with lease(at.rules, 0, NO_DEADLINE) as scratch:
        found = assess(scratch, view, BRIEF)
        plays = [view.play(move) for move in found.moves.tolist()]
        chances, points, ranking = found.figures()
        other = source.choice(ranking)
        wanted = {*ranking[:2], other}
        explainer = Explainer(scratch, found, chances, ranking, list(wanted))
        sample = [
            ([*map(Cards, w.tolist())], weight) for w, weight in zip(*found.sample, strict=True)
        ]
        facts = (
            deals,
            sample,
            dict(zip(plays, chances, strict=True)),
            dict(zip(plays, points, strict=True)),
            {play for play, lost in zip(plays, found.lost, strict=True) if lost},
            [plays[i] for i in ranking[:3]],
        )
        for index in wanted:
            situation = explainer._at
            move, reasons = situation.moves[index], set(explainer.explain(index, None))
            assert 1 <= len(reasons) <= 3
            if found.lost[index]:
                assert {one.code for one in reasons} & {"sure_loss", "lost_anyway"}
                assert not {one.code for one in reasons} & FOR_LATER
            if situation.against_teammate and not (move.play.is_pass or situation.goes_out(move)):
                assert any("over" in one.text.en and "teammates" in one.values for one in reasons)
            if not situation.goes_out(move):
                reasons |= {*explainer.ideas(move), *explainer.figures(move)}
                reasons |= {*explainer.counts(move)}
            if index != ranking[0]:
                reasons |= {*why_worse(scratch, found, index, ranking[0])}
                reasons |= {*faults(situation, move, situation.moves[ranking[0]])}
            for one in (one for one in reasons if one.code not in PROOFS):
                claim = CLAIMS.get(one.code) or FAULT_CLAIMS[one.code]
                case = Case(at, plays[index], one.values, *facts)
                assert claim(case), (one, plays[index], at)
                assert case.is_consistent(), (one, plays[index], at)
                check_wording(one, PLAY_REASONS | FAULT_REASONS)
                seen[one.code] += 1
    return plays[other if source.random() < 0.1 else ranking[0]]


def test_every_code_has_a_claim():
    assert CLAIMS.keys() | PROOFS == PLAY_REASONS.keys()
    assert FAULT_CLAIMS.keys() == FAULT_REASONS.keys()


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_reason_is_true_of_its_position(variant):
    (rules, shown, games), source, seen = VARIANTS[variant], random.Random(variant), Counter()
    for number in range(games):
        game = opening(rules, 14, number)
        for seat in shown:
            game = game.show(seat)
        while not game.finished:
            deals = list(other_deals(game, source))
            if source.random() < 0.1 and not game.handicap:
                check_turn(as_snapshot(game.view()), deals, source, seen)
            game = game.after(check_turn(game.view(), deals, source, seen))
    assert len(seen) >= 15
