"""The calling network's training: its tree against the rules, and that it learns."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from doudizhu_engine import PRESETS
from doudizhu_engine.beliefs.auction_tree import Contract, node_at
from doudizhu_engine.game.scoring import settle
from doudizhu_engine.model.calling import calling_weights
from training.bidding.__main__ import train
from training.bidding.pools import Pool
from training.bidding.trees import Tree


def expected_points(node, pool):
    """`[seat, deal]` by plain recursion, with the engine's own forward pass."""
    at = node.auction
    if at.legal_calls:
        branches = zip(at.legal_calls, pool.deals.chances(node), strict=True)
        return sum(chance * expected_points(node.after(call), pool) for call, chance in branches)
    if at.landlord is None:
        return np.zeros((node.rules.players, len(pool.deals)))
    win, *raised = pool.prospects(node.contract).T
    multiples = raised if node.rules.play_raises_stake else (win, 1 - win)
    points = [settle(node.rules, at.stakes, at.landlord, won, 1) for won in (True, False)]
    return np.transpose(points) @ multiples


@pytest.mark.parametrize(
    ("preset", "changes"),
    [
        ("classic", {"doubling": "table"}),
        ("chengdu", {}),
        ("two_wilds", {"passers_may_rob": True}),
        ("shanghai", {}),
        ("two_player", {"doubling": "everyone"}),
    ],
)
def test_the_tree_agrees_with_plain_recursion(preset, changes):
    rules, pool, deals = (
        replace(PRESETS[preset], **changes),
        Pool(preset, 24, 0),
        slice(0, 24),
    )
    tree, weights = Tree(rules, 1), {k: torch.tensor(v) for k, v in calling_weights().items()}
    _, chances = tree.policy(weights, pool, deals)
    gains = tree.gains(chances, pool, deals)
    for place, turn in enumerate(tree.turns[:12]):
        for slot, call in enumerate(turn.auction.legal_calls):
            expected = expected_points(turn.after(call), pool)[turn.auction.seat]
            assert gains[place, slot].numpy() == pytest.approx(expected, rel=1e-3, abs=1e-3)


def test_a_new_network_learns_to_take_with_the_hands_that_gain():
    torch.set_num_threads(1)
    weights = train(150, 1000, 0)
    pool, tree = Pool("classic", 300, 1), Tree(PRESETS["rob"], 0)
    last = tree.turns.index(node_at(tree.rules, 0, ("pass", "pass")))
    takes = tree.policy(weights, pool, slice(0, 300))[1][last, 1].numpy()
    _, gain, loss = pool.prospects(Contract(2, 0)).T
    assert np.mean(takes * (gain - loss)) > max(np.mean(gain - loss), 0) + 0.05
