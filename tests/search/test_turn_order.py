"""Each compiled copy of the order of play, held to `Game` over games played at random."""

from dataclasses import replace

import numpy as np
import pytest

from doudizhu_engine import PRESETS, Multipliers, Rules
from doudizhu_engine.kernels.catalog import catalog_for
from doudizhu_engine.kernels.jit import kernel, new_record
from doudizhu_engine.kernels.moves import MAX_MOVES, decode, encode, is_bomb, move_rank, move_shape
from doudizhu_engine.kernels.state import (
    IN_PLAY,
    LANDLORD_WON,
    add_choices,
    as_quotas,
    make_move,
    new_game,
)
from doudizhu_engine.solver import node
from doudizhu_engine.solver.scratch import new_scratch
from tests.search.positions import from_landlord, random_turns


@kernel
def step(catalog, game, move, choices):
    count = add_choices(catalog, game, choices)
    make_move(catalog, game, move)
    return count


@kernel
def solver_step(scratch, parent, move, child):
    node.make_child(scratch, parent, move, child)


ODD_POINTS = Multipliers(bomb=3, rocket=5, spring=7, anti_spring=1, soft_bomb=11, long_bomb=13)
BY_SIZE = Multipliers(bomb={4: 2, 5: 3, 6: 5, 7: 7, 8: 11}, rocket=13)
RULES = {
    **{name: PRESETS[name] for name in ("classic", "chengdu", "wild", "two_wilds", "two_player")},
    "four_player": PRESETS["four_player"],
    "shanghai": replace(PRESETS["shanghai"], spring=True, multipliers=BY_SIZE),
    "any wings": Rules(any_wings=True, multipliers=ODD_POINTS),
    "wilds for two": replace(
        PRESETS["two_wilds"], players=2, wilds_alone="any", multipliers=ODD_POINTS
    ),
}


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_the_search_plays_and_scores_a_game_as_game_does(rules):
    catalog, choices, springs = catalog_for(rules), np.empty(MAX_MOVES, np.int64), 0
    for seed in range(10 if rules.wilds else 30):
        played = list(random_turns(seed, rules))
        opening = played[0][0].view()
        state = new_game(rules, True, opening.wild, opening.handicap)
        seats, quotas = rules.players, opening.stakes.bomb_quotas
        state["hands"][:seats], _ = from_landlord(played[0][0])
        state["bombs_left"] = as_quotas(quotas[opening.landlord :] + quotas[: opening.landlord])
        for before, play, _ in played:
            assert (state["hands"][:seats].tolist(), state["turn"]) == from_landlord(before)
            assert (state["last"], state["winner"]) == (encode(before.last_play), IN_PLAY)
            assert decode(encode(play), rules, opening.wild) == play
            listed = choices[: step(catalog, state, encode(play), choices)].tolist()
            legal = before.legal_moves()
            if rules.wilds:  # not every play is listed, but each way out and each bomb's rank is
                hand = before.hands[before.seat]
                assert {encode(one) for one in legal if one.cards == hand} <= set(listed)
                assert len(set(listed)) == len(listed)
                assert set(listed) <= set(map(encode, legal))
                assert any(map(is_bomb, listed)) == any(one.is_bomb for one in legal)
            else:
                assert sorted(listed) == sorted(map(encode, legal))
        start, end = played[0][0].score(), played[-1][2].score()
        assert (state["winner"] == LANDLORD_WON) == (end.winner == "landlord")
        assert start.multiplier * state["multiple"] == end.multiplier
        springs += any("spring" in factor.reason for factor in end.factors)
    assert springs > 2


def test_the_solver_skips_only_the_turns_that_game_forces():
    def word(game):
        last, turn = encode(game.last_play), from_landlord(game)[1]
        holder = game.view().last_seat if last else game.seat
        owner = (holder - game.auction.landlord) % len(game.hands)
        trick = move_shape(last) << node.SHAPE | move_rank(last) << node.RANK
        return turn << node.TURN | owner << node.OWNER | trick

    scratch, parent, child = new_scratch(), new_record(node.NODE), new_record(node.NODE)
    for seed in range(0, 40, 2):
        for before, play, after in list(random_turns(seed, PRESETS["classic"]))[:-1]:
            parent["hands"], parent["state"] = from_landlord(before)[0], word(before)
            solver_step(scratch, parent, encode(play), child)
            while word(after) != child["state"]:
                (forced,) = after.legal_moves()
                assert forced.is_pass
                after = after.after(forced)
            assert child["hands"].tolist() == from_landlord(after)[0]
