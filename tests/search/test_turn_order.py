"""Each compiled copy of the order of play, held to `Game` over games played at random."""

import random

import numpy as np
import pytest

from doudizhu_engine import PRESETS, Game
from doudizhu_engine.beliefs.view import new_game
from doudizhu_engine.kernels.jit import kernel, new_record
from doudizhu_engine.kernels.moves import MAX_MOVES, compiled_catalog, encode, move_rank, move_shape
from doudizhu_engine.kernels.state import IN_PLAY, LANDLORD_WON, add_choices, make_move
from doudizhu_engine.solver import node


@kernel
def step(catalog, game, move, choices):
    count = add_choices(catalog, game, choices)
    make_move(catalog, game, move)
    return count


@kernel
def solver_step(catalog, parent, move, child):
    node.make_child(catalog, parent, move, child)


def turns(seed, rules):
    """Each turn of a random game: the game before it, the play, and the game after it."""
    source, game = random.Random(seed), Game.deal(seed=seed, rules=rules)
    while game.phase != "play":
        game = game.after(game.legal_moves()[-1])
    while not game.finished:
        moves = game.legal_moves()
        play = moves[-1] if seed % 2 and game.last_play else source.choice(moves)
        yield game, play, (game := game.after(play))


def from_landlord(game):
    """The packed hands and the seat on turn, counting seats from the landlord."""
    first, seats = game.auction.landlord, len(game.hands)
    hands = [hand.packed for hand in game.hands[first:] + game.hands[:first]]
    return [*hands, 0][:3], (game.seat - first) % seats


@pytest.mark.parametrize("preset", ["classic", "chengdu"])
def test_the_search_plays_and_scores_a_game_as_game_does(preset):
    rules, choices, springs = PRESETS[preset], np.empty(MAX_MOVES, np.int64), 0
    for seed in range(40):
        state, played = new_game(rules, True), list(turns(seed, rules))
        state["hands"], _ = from_landlord(played[0][0])
        for before, play, _ in played:
            assert (state["hands"].tolist(), state["turn"]) == from_landlord(before)
            assert (state["last"], state["winner"]) == (encode(before.last_play), IN_PLAY)
            count = step(compiled_catalog(), state, encode(play), choices)
            assert choices[:count].tolist() == list(map(encode, before.legal_moves()))
        start, end = played[0][0].score(), played[-1][2].score()
        assert (state["winner"] == LANDLORD_WON) == (end.winner == "landlord")
        assert start.multiplier * 2 ** state["doublings"] == end.multiplier
        springs += any("spring" in factor.reason for factor in end.factors)
    assert springs > 10


def test_the_solver_skips_only_the_turns_that_game_forces():
    def word(game):
        last, turn = encode(game.last_play), from_landlord(game)[1]
        holder = game.view().last_seat if last else game.seat
        owner = (holder - game.auction.landlord) % len(game.hands)
        trick = move_shape(last) << node.SHAPE | move_rank(last) << node.RANK
        return turn << node.TURN | owner << node.OWNER | trick

    parent, child = new_record(node.NODE), new_record(node.NODE)
    for seed in range(0, 40, 2):
        for before, play, after in list(turns(seed, PRESETS["classic"]))[:-1]:
            parent["hands"], parent["state"] = from_landlord(before)[0], word(before)
            solver_step(compiled_catalog(), parent, encode(play), child)
            while word(after) != child["state"]:
                (forced,) = after.legal_moves()
                assert forced.is_pass
                after = after.after(forced)
            assert child["hands"].tolist() == from_landlord(after)[0]
