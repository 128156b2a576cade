import argparse

import numpy as np
import pytest
import torch

from doudizhu_engine import PRESETS, Cards
from doudizhu_engine.beliefs.view import read_view
from doudizhu_engine.beliefs.worlds import sample_worlds
from doudizhu_engine.game.cards import DECK
from doudizhu_engine.game.shape import SHAPE_FOR
from doudizhu_engine.kernels.deadline import NO_DEADLINE
from doudizhu_engine.model.archive import load_weights
from doudizhu_engine.model.feature_layout import LAYOUT
from doudizhu_engine.model.scratch import lease
from doudizhu_engine.model.weights import (
    IDENTITY,
    WEIGHTS_FILES,
    from_stored,
    load_network,
    network_name,
)
from doudizhu_engine.search.first_look import first_look
from tests.search.positions import CLASSIC, random_turns
from tests.search.test_network import outputs
from training.play import shuffles
from training.play.__main__ import train
from training.play.batches import KEPT, _keep
from training.play.deals import MIXES, openings
from training.play.losses import _prospect_loss, guess_loss
from training.play.model import Bags, Model


def bag(rows):
    return Bags(torch.tensor(rows), torch.tensor([0, len(rows)]))


@pytest.mark.parametrize("network", ["classic", "four_player"])
def test_a_run_resumes_and_writes_weights_that_the_engine_loads(network, tmp_path, capsys):
    def run(steps):
        schedule = {"rate": (1e-3, 1e-3), "temperature": (0.03, 0.03), "save_every": 1000}
        where = {"folder": tmp_path, "start_from": None, "jobs": 2, "device": "cpu"}
        train(argparse.Namespace(network=network, steps=steps, seed=0, **schedule, **where))
        return capsys.readouterr().err, np.load(tmp_path / "weights.npz")["move_head"]

    (_, early), (progress, late) = run(2), run(5)
    assert "2/5" in progress
    assert "0/5" not in progress
    assert (early != late).any()
    assert (load_network(tmp_path / "weights.npz")["move_head"] == late).all()


def test_the_kernels_compute_what_pytorch_does():
    model, exact, packed = Model(), [], []
    arrays = from_stored(load_weights(WEIGHTS_FILES["classic"], IDENTITY))
    model.weights.load_state_dict({name: torch.tensor(array) for name, array in arrays.items()})
    for game, play, _ in random_turns(4, CLASSIC):
        work, rows = outputs(game, play)
        seen, move, opened, _ = map(bag, rows)
        policy = model.move_head(model.trunk(seen), move, torch.tensor([0]))
        exact.append([*policy[0, :4].tolist(), *model.open_head(opened)[0, :3].tolist()])
        packed.append([*work["move_head"][:4], *work["open_head"][:3]])
    # Rounding the weights may move each output by a small share of its range.
    assert (np.abs(np.subtract(packed, exact)) < 0.05 * np.ptp(exact, axis=0)).all()


@pytest.mark.parametrize("rules", [CLASSIC, PRESETS["four_player"]])
def test_the_kernels_guess_hands_as_pytorch_does(rules):
    model = Model()
    model.take_over(from_stored(load_weights(WEIGHTS_FILES[network_name(rules)], IDENTITY)), LAYOUT)
    game, play, _ = list(random_turns(2, rules))[9]
    view = read_view(game.view(), game.view().hand, True)
    _, (seen, _, _, clued) = outputs(game, play)
    with lease(rules, 0, NO_DEADLINE) as scratch:
        first_look(scratch, view)
        worlds, log_ratios = sample_worlds(scratch, view, 20)
    assert len(clued) > len(seen)
    trunk, clues = model.trunk(bag(seen)), bag(clued)
    hands = torch.tensor((worlds - view.known)[:, view.guessed])
    pool = torch.tensor([view.pool])
    losses = [guess_loss(model, trunk, clues, pool, hand[:, None]) for hand in hands]
    assert [-loss.item() for loss in losses] == pytest.approx(log_ratios, abs=0.1)


def test_the_kept_decisions_stand_for_all_that_were_played():
    generator = np.random.default_rng(0)
    pull, figure = generator.exponential(1, 12_000) ** 3, generator.random(12_000)
    picks = [_keep(pull, generator) for _ in range(100)]
    assert all(pull.argmax() in places and len(places) <= KEPT for places, _ in picks)
    for measure in (figure, figure * pull):
        means = [weights @ measure[places] for places, weights in picks]
        assert np.mean(means) == pytest.approx(measure.mean(), rel=0.01)


def test_noise_in_the_targets_does_not_push_a_right_multiple_up():
    win, extra = 0.2, 20.0
    right = torch.tensor([win, win * (1 + extra), (1 - win) * (1 + extra)])
    head = torch.tensor([[np.log(win / (1 - win)), np.log(extra), np.log(extra)]]).float()
    noise = torch.tensor([[0.5, 15, -30], [-0.5, -15, 30]])
    _prospect_loss(head.requires_grad_().expand(2, -1), right + noise).sum().backward()
    assert head.grad[0].tolist() == pytest.approx([0, 0, 0], abs=1e-5)


@pytest.mark.parametrize("log", [8.0, 50.0, 1e5])
def test_a_multiple_beyond_any_target_is_pulled_back(log):
    head = torch.tensor([[0, log, 0]], requires_grad=True)
    _prospect_loss(head, torch.tensor([[0.3, 1e4, 1.0]])).sum().backward()
    assert head.grad[0, 1] > 0


def test_a_larger_network_takes_over_from_a_smaller_one():
    arrays, grown = from_stored(load_weights(WEIGHTS_FILES["classic"], IDENTITY)), Model()
    (_, dimensions), *kept = LAYOUT["open"]
    dropped = np.prod(dimensions)
    small = {"open": arrays["open"][dropped:, :100], "open_bias": arrays["open_bias"][:100]}
    grown.take_over(small, {"open": kept})
    assert (grown.arrays()["open"][dropped:, :100] == small["open"]).all()
    assert not grown.arrays()["open"][:dropped, :100].any()


@pytest.mark.parametrize("method", shuffles._METHODS)
def test_a_clumped_deck_is_whole_and_says_how_many_bombs_it_deals(method, monkeypatch):
    monkeypatch.setattr(shuffles, "_METHODS", (method,))
    decks, said = shuffles.clumped_decks(PRESETS["no_shuffle"], np.random.default_rng(0), 400)
    assert all(Cards.of(deck) == DECK for deck in decks.tolist())
    hands = [Cards.of(deck[at : at + 17]) for deck in decks.tolist() for at in (0, 17, 34)]
    assert said == pytest.approx(sum(hand.counts.count(4) for hand in hands) / 400)
    assert 1.5 < said < 4.5


@pytest.mark.parametrize("mix", MIXES.values())
def test_each_opening_is_a_whole_deal_and_the_bolder_caller_is_the_landlord(mix, compiled):
    with lease(PRESETS[next(iter(mix))], 0, NO_DEADLINE) as scratch:
        games = openings(scratch, np.random.default_rng(0), 60, mix)["game"]
    for game in games[::7]:
        hands = [Cards(int(hand)) for hand in game["hands"]]
        assert [len(hand) for hand in hands] == game["left"].tolist()
        assert sum(hands, Cards(int(game["untracked"]))) == SHAPE_FOR[game["seats"]].deck
        assert Cards(int(game["bottom"])) in hands[0]
    called = games[games["boldness"].any(1)]["boldness"]
    assert called[:, 0].mean() > called[:, 1].mean() + 1
    assert ((games["told"] == 0) | (games["told"] == games["skill"] + 1)).all()
