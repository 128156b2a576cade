"""Each pruning fires where it should, and not in a near miss where it would be wrong."""

from dataclasses import replace

import pytest

from benchmarks.solver_deals import open_game
from doudizhu_engine.game.cards import ROCKET, Cards
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.plays import classify
from doudizhu_engine.game.rules import CLASSIC, Rules
from doudizhu_engine.kernels.moves import decode, encode
from doudizhu_engine.solver.driver import lease
from doudizhu_engine.solver.goals import Goal


def packed(hands):
    return [Cards.of(hand).packed for hand in hands.split()]


def arrive(solver, hands, leader=0, **options):
    """Reach a lead by a forced pass. If that takes one node, the lead was never searched."""
    hands = packed(hands)
    before = (leader - 1) % len(hands)
    return solver.ask(hands, before, encode(classify(ROCKET)), leader, **options)


def landlord_wins(minimax, hands, leader=0, rules=CLASSIC):
    game = open_game(hands.split(), rules)
    position = game.position
    minimax.start(position)
    return minimax.ending(game.packed, replace(position, seat=leader)).landlord_wins


@pytest.mark.parametrize(
    ("hands", "leader", "wins"),
    [
        pytest.param("334455667KKK 89A", 0, True, id="all plays but one are unbeatable"),
        pytest.param("33445KK2 6677A", 0, True, id="covers take the lead back"),
        pytest.param("34522 367K", 0, True, id="a top pair covers two singles"),
        pytest.param("346QQQKKK 2", 0, True, id="a plane carries low singles"),
        pytest.param("356666 42", 0, True, id="a bomb covers"),
        pytest.param("3QQBR 44445", 0, True, id="a higher bomb answers a bomb"),
        pytest.param("3KK 4 5566AA2", 2, False, id="a farmer runs out past its teammate"),
        pytest.param("34QQKK 55R", 0, False, id="ambush with a top single"),
        pytest.param("3344 5KK", 0, False, id="ambush with a top pair and single"),
        pytest.param("32 4589 67TJ", 1, True, id="ambush of two farmers"),
        pytest.param("345 KA2 67", 0, False, id="a farmer ambushes"),
        pytest.param("34562 9T", 0, False, id="a race without the top card"),
        pytest.param("34556672 9", 0, False, id="a straight still strands singles"),
        pytest.param("J 345K 67KA2", 2, True, id="a farmer has too few turns"),
    ],
)
def test_counting_settles_without_search(minimax, hands, leader, wins):
    assert landlord_wins(minimax, hands, leader) == wins
    with lease(CLASSIC, 0) as solver:
        answer = arrive(solver, hands, leader)
    assert (answer.landlord_wins, answer.nodes) == (wins, 1)


@pytest.mark.parametrize(
    ("hands", "leader", "banned"),
    [
        pytest.param("34A 5A", 0, (), id="a card level with theirs is no cover"),
        pytest.param("342 5", 0, (), id="the answer empties their hand"),
        pytest.param("3AA2 44445", 0, (), id="a bomb beats the unbeatable"),
        pytest.param("34KKK 5", 0, (PlayType.TRIO_SINGLE,), id="the kicker is banned"),
        pytest.param("34567 8", 0, (PlayType.STRAIGHT,), id="the chain is banned"),
        pytest.param("3344 5", 0, (PlayType.PAIR,), id="pairs are banned"),
        pytest.param("9 34JJ 56TT", 1, (), id="both farmers are stuck"),
        pytest.param("9 34A 56K", 1, (), id="a teammate shields"),
        pytest.param("33345 9", 0, (), id="a trio frees a stuck single"),
    ],
)
def test_near_misses_stay_right(minimax, hands, leader, banned):
    rules = Rules(banned=frozenset(banned))
    with lease(rules, 0) as solver:
        answer = arrive(solver, hands, leader)
    assert answer.landlord_wins == landlord_wins(minimax, hands, leader, rules)


def test_taking_the_lead_in_mid_trick_needs_no_search():
    """The landlord captures each lead with a card of that width, and then runs out."""
    with lease(CLASSIC, 0) as solver:
        answer = solver.ask(packed("34KKAA22 556688"), 1)
    assert (answer.landlord_wins, answer.nodes) == (True, 1)


def test_a_claim_beyond_its_bombs_fails_without_search():
    with lease(CLASSIC, 0) as solver:
        assert solver.list_multiples(packed("35AAAA2 4678")) == [1, 2, 4]
        assert arrive(solver, "35AAAA2 4678", goal=Goal(True, 2, 0)).landlord_wins
        answer = arrive(solver, "35AAAA2 4678", goal=Goal(True, 3, 0))
    assert (answer.landlord_wins, answer.nodes) == (False, 1)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        pytest.param("3455KK 3455AA", "5699AA 569922", id="ranks close up"),
        pytest.param("3455KK 345522", "3466AA 345522", id="a win holds for a higher hand"),
        pytest.param("45577TTKK2 8AA", "3446699QQ2 8AA", id="a loss holds for a lower hand"),
    ],
)
def test_a_result_carries_over_to_its_pattern(minimax, first, second):
    with lease(CLASSIC, 0) as solver:
        assert arrive(solver, second).nodes > 1
    with lease(CLASSIC, 0) as solver:
        arrive(solver, first)
        answer = arrive(solver, second)
    assert (answer.landlord_wins, answer.nodes) == (landlord_wins(minimax, second), 1)


@pytest.mark.parametrize(
    ("hands", "kept", "dropped"),
    [
        pytest.param("345 R", {"3"}, {"4", "5"}, id="singles that allow the same answers"),
        pytest.param("33357K R", {"3335"}, {"3337", "333K"}, id="higher kickers"),
        pytest.param("3344779T R", {"33"}, {"44", "77"}, id="pairs that allow the same answers"),
        pytest.param("333789TJKA2 R", {"3337", "333K"}, {"333A"}, id="a kicker from a straight"),
    ],
)
def test_dominated_moves_are_not_searched(hands, kept, dropped):
    with lease(CLASSIC, 0) as solver:
        assert solver.ask(packed(hands), 0).landlord_wins is False
        searched = {str(decode(row, CLASSIC)) for row in solver.resistance()}
    assert kept <= searched
    assert not dropped & searched
