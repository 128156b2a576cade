"""The decisions that a step learns from, as the network's inputs.

Learning from a decision costs three times as much as playing it, and most teach little: the policy
is sure, or the game is decided. So each is kept with a chance that follows its gradient's size,
and weighted by the inverse of that chance.
"""

from typing import NamedTuple

import numpy as np

from doudizhu_engine import Rules
from doudizhu_engine.beliefs.posterior import thin
from doudizhu_engine.beliefs.worlds import draw
from doudizhu_engine.kernels.bits import at_least
from doudizhu_engine.kernels.catalog import catalog_for
from doudizhu_engine.kernels.jit import Array, Record, inner, kernel, new_record
from doudizhu_engine.kernels.sight import guessed_seat, known_cards, unplaced_cards
from doudizhu_engine.kernels.state import LANDLORD, NO_QUOTA, SEATS
from doudizhu_engine.kernels.vectors import copy_record
from doudizhu_engine.model.feature_layout import MAX_ACTIVE
from doudizhu_engine.model.features import (
    clue_features,
    dealt_features,
    move_features,
    open_features,
    view_features,
)
from doudizhu_engine.model.styles import SLIPS
from doudizhu_engine.model.threats import hidden_threats
from doudizhu_engine.model.weights import GUESSES
from doudizhu_engine.model.workspace import uniform
from doudizhu_engine.search.prospects import other_side
from training.play.players import GAMES
from training.play.selfplay import PRICED

KEPT, GUESSED = 2560, 1000  # decisions in a step
EVEN_SHARE = 0.25  # of those kept, drawn evenly, which bounds the weights
POINTS_WHEN_WINNING = 0.02  # the objective `win` still prefers more points, as a tie-break
POINTS_WHEN_SCORING = 0.7  # brings both objectives' rewards to a like size
PLAIN_STAKE = 2.0  # errors in a multiple beyond this count in proportion, as do points
SURPRISE_WEIGHT, MOST_SURPRISE = 0.25, 4


def _bags(count: int) -> np.dtype[np.void]:
    """Lists of embedding rows, end to end."""
    return np.dtype(
        [
            ("count", np.int64),
            ("ends", np.int32, count + 1),
            ("rows", np.int32, count * MAX_ACTIVE),
        ],
        align=True,
    )


_INPUTS = np.dtype(
    [
        ("seen", _bags(KEPT)),
        ("move", _bags(KEPT * PRICED)),
        ("open", _bags(KEPT)),
        ("dealt", _bags(max(GAMES.values()) * SEATS)),
        ("clues", _bags(GUESSED)),
        ("pool", np.int64, GUESSED),  # the unseen cards whose place is unknown
        ("held", np.int64, (GUESSES, GUESSED)),  # those of them that each guessed seat holds
    ],
    align=True,
)


class Batch(NamedTuple):
    inputs: Record
    # For each view, from the side of the seat on turn:
    weights: Array
    priced: Array  # a mask of the moves
    prices: Array
    rewards: Array
    surprise: Array  # in the first move's reward
    careful: Array  # that seat never slips
    # For each guess:
    guessed: Array  # the place of its view
    guess_weights: Array
    pools: Array
    held: Array  # by guessed hand first
    # For each open position:
    target_weights: Array
    targets: Array
    # For each dealt hand:
    dealt_farmer: Array
    dealt_targets: Array


@inner
def _append(bags: Record, work: Record, count: int) -> None:
    start = bags.ends[bags.count]
    for index in range(count):
        bags.rows[start + index] = work.rows[index]
    bags.count += 1
    bags.ends[bags.count] = start + count


@inner
def _add_view(catalog: Record, work: Record, inputs: Record, decision: Record, guess: bool) -> None:
    game, threats = decision.game, hidden_threats(work.tails, decision.game)
    count = view_features(work, game, threats)
    _append(inputs.seen, work, count)
    if guess:
        inputs.pool[inputs.clues.count] = unplaced_cards(game)
        for place in range(GUESSES):
            seat = guessed_seat(game, place)
            if seat != game.turn:
                inputs.held[place, inputs.clues.count] = game.hands[seat] - known_cards(game, seat)
        _append(inputs.clues, work, clue_features(work, game, count))
    for index in range(decision.priced):
        move = decision.moves[index]
        _append(inputs.move, work, move_features(catalog, work, game, threats, move))


@inner
def _add_deal(work: Record, inputs: Record, opening: Record) -> None:
    """The hands as they are known in the bidding or, half the time, once the landlord is fixed."""
    game, bidding = work.game, uniform(work) < 0.5
    copy_record(game, opening.game)
    game.for_score = 1
    for seat in range(SEATS):
        game.bombs_left[seat] = NO_QUOTA
    if bidding:  # the last wild rank is yet to be drawn
        game.wild -= 7 * draw(work, at_least(game.wild, 1), min(game.wild_ranks, 1), 0.0)
    for seat in range(game.seats):
        hand = game.hands[seat] - (opening.bottom if bidding and seat == LANDLORD else 0)
        _append(inputs.dealt, work, dealt_features(work, game, hand))


@kernel
def _fill(
    catalog: Record,
    work: Record,
    inputs: Record,
    views: Array,
    guesses: Array,
    positions: Array,
    openings: Array,
) -> None:
    for index in range(len(views)):
        _add_view(catalog, work, inputs, views[index], guesses[index])
    for decision in positions:
        _append(inputs.open, work, open_features(catalog, work, decision.game))
    for decision in openings:
        _add_deal(work, inputs, decision)


def _reward(prospects: Array, for_score: Array, stake: Array) -> Array:
    points = (prospects[..., 1] - prospects[..., 2]) / stake
    winning = 2 * prospects[..., 0] + POINTS_WHEN_WINNING * points
    return np.where(for_score, POINTS_WHEN_SCORING * points, winning)


def _rewards(decisions: Array) -> tuple[Array, Array]:
    """Each move's reward to the seat on turn, and the surprise in the first."""
    game, prices = decisions["game"], decisions["prices"]
    stake = np.maximum(prices[..., 1:].sum((1, 2)) / decisions["priced"] / PLAIN_STAKE, 1)
    side, for_score = np.where(game["turn"] == LANDLORD, 1, -1), game["for_score"] > 0
    surprise = _reward(decisions["surprise"], for_score, stake).clip(-MOST_SURPRISE, MOST_SURPRISE)
    rewards = _reward(prices, for_score[:, None], stake[:, None])
    return side[:, None] * rewards, side * SURPRISE_WEIGHT * decisions["on_policy"] * surprise


def _policy_pull(odds: Array, rewards: Array, surprise: Array) -> Array:
    """The size of the policy's gradient at its logits."""
    policy = odds / odds.sum(1, keepdims=True)
    pull = policy * (rewards - (policy * rewards).sum(1, keepdims=True) - surprise[:, None])
    pull[:, 0] += surprise
    return np.linalg.norm(pull, axis=1)


def _value_pull(decisions: Array) -> Array:
    """The size of the value's error, which is the surprise of the turn before."""
    error = np.abs(np.roll(decisions["surprise"], 1, 0))
    error[:, 1:] /= np.maximum(decisions["target"][:, 1:].sum(1, keepdims=True), PLAIN_STAKE)
    return np.where(error.any(1), error.sum(1), error.sum(1).mean())


def _keep(pull: Array, generator: np.random.Generator) -> tuple[Array, Array]:
    """The places of those kept, and weights that sum to about 1."""
    chances = EVEN_SHARE + (1 - EVEN_SHARE) * pull.astype(float) / pull.mean()
    places, raised = thin(chances, KEPT - 1, generator.random())
    return places, raised / chances[places] / len(pull)


def _rows(decisions: Array, places: Array) -> Array:
    """`decisions[places]`. NumPy copies plain bytes many times faster than nested fields."""
    return decisions.view(f"V{decisions.itemsize}")[places].view(decisions.dtype)


def make_batch(
    parts: list[Array], rules: Rules, work: Record, generator: np.random.Generator
) -> Batch:
    """From the decisions of whole games."""
    catalog, inputs = catalog_for(rules), new_record(_INPUTS)
    played = np.concatenate([part.view(np.uint8) for part in parts]).view(parts[0].dtype)
    games, choices = played["game"], np.flatnonzero(played["priced"] > 1)
    rewards, surprise = _rewards(played)
    kept, weights = _keep(_policy_pull(played["odds"], rewards, surprise)[choices], generator)
    kept = choices[kept]
    valued, target_weights = _keep(_value_pull(played), generator)
    fair = (played["bottom"] > 0) & (games["shown"] == 0) & ~games["told"].any(1)
    views, positions, openings = (_rows(played, places) for places in (kept, valued, fair))
    guessed, guess_weights = thin(weights, GUESSED - 1, generator.random())
    _fill(
        catalog, work, inputs, views, np.isin(np.arange(len(views)), guessed), positions, openings
    )

    hands, seats = np.nonzero(openings["game"]["left"])
    return Batch(
        inputs=inputs,
        weights=weights,
        priced=np.arange(PRICED) < views["priced"][:, None],
        prices=_for_seats(views["prices"], views["game"]["turn"][:, None]),
        rewards=rewards[kept],
        surprise=surprise[kept],
        careful=SLIPS[games["skill"][kept, games["turn"][kept]]] == 0,
        guessed=guessed,
        guess_weights=guess_weights,
        pools=inputs["pool"][: len(guessed)],
        held=inputs["held"][: rules.shape.decks, : len(guessed)],
        target_weights=target_weights,
        targets=positions["target"].copy(),
        dealt_farmer=seats != LANDLORD,
        dealt_targets=_for_seats(openings["target"][hands], seats),
    )


def _for_seats(prospects: Array, seats: Array) -> Array:
    return np.where(seats[..., None] == LANDLORD, prospects, other_side(prospects))
