"""Labels for the solver's ordering network, from games that it plays against itself.

A position's label is what its children's values imply, by the solver's own rules: the side on turn
takes its cheapest proof, and the other side's proof must cover every child. The counting bounds
supply the values that end a game. Labels are worked out from the end backwards, and the child that
was played counts partly at its own new label.
"""

import numpy as np

from doudizhu_engine.game.cards import DECK
from doudizhu_engine.game.catalog import MAX_HAND
from doudizhu_engine.game.shape import THREE_PLAYERS
from doudizhu_engine.kernels.jit import Array, Record, inner, kernel
from doudizhu_engine.solver.features import MAX_FEATURES, head_of, list_features
from doudizhu_engine.solver.node import LANDLORD, SEATS, make_child, side_of, turn_of
from doudizhu_engine.solver.ordering import ODDS, doubt, judge
from doudizhu_engine.solver.pruning.bounds import UNDECIDED, sure_winner
from doudizhu_engine.solver.pruning.dominance import list_candidates

SAMPLE = np.dtype(
    [
        ("label", np.float32, 3),  # log2 of each side's proof size, then the landlord's chance
        ("head", np.int16),
        ("count", np.int16),
        ("features", np.uint16, MAX_FEATURES),
    ],
    align=True,
)
_LONGEST_GAME = SEATS * len(DECK)
_DICE_PER_MOVE = 12
_SETTLED = -8.0  # the size of a proof that needs no search
_TRACE = 0.6  # how much of the played child's value comes from its new label
_NOISE = 2.0  # in doublings of cost; twice as much for the losing side
_BLUNDER_RATE = 0.05
_TWO_HAND_SHARE = 0.12
_HOPELESS, _KEEP_ONE_IN = -3.0, 3  # deals with lower odds for the landlord are thinned out


def random_deals(rng: np.random.Generator, count: int) -> Array:
    """Packed hands: full deals, deals with some cards gone, and two-hand puzzles."""
    decks = rng.permuted(np.tile([1 << 4 * rank for rank in DECK], (count, 1)), axis=1)
    gone = rng.choice([0, 0, 0, 3, 6, 9], (count, 1)) * rng.uniform(0.6, 1.4, (count, SEATS))
    sizes = np.array(THREE_PLAYERS.dealt(LANDLORD)) - gone.astype(int)
    puzzles = rng.random(count) < _TWO_HAND_SHARE
    sizes[puzzles] = rng.integers(9, MAX_HAND + 1, (puzzles.sum(), SEATS)) * [1, 1, 0]
    dealt = np.take_along_axis(decks.cumsum(axis=1), sizes.cumsum(axis=1) - 1, axis=1)
    return np.diff(dealt, axis=1, prepend=0)


@inner
def _chance(value: Array, side: int) -> float:
    return float(value[ODDS] if side == LANDLORD else 1 - value[ODDS])


@inner
def _expand(scratch: Record, node: Record, first: int, values: Array) -> None:
    seat = turn_of(node.state)
    node.first, node.end = first, first + list_candidates(scratch, node)
    for index in range(first, node.end):
        child, value = scratch.nodes[index], values[index]
        make_child(scratch, node, scratch.listed[index - first], child)
        winner = sure_winner(scratch, child) if child.hands[seat] else side_of(seat)
        if winner == UNDECIDED:
            judge(scratch, child)
            value[0], value[1] = max(child.guess[0], 0), max(child.guess[1], 0)
            value[ODDS] = 1 / (1 + np.exp2(-child.guess[ODDS]))
        else:
            value[0], value[1], value[ODDS] = _SETTLED, _SETTLED, winner == LANDLORD


@inner
def _cost(value: Array, side: int) -> float:
    chance = _chance(value, side)
    return float(value[side] + doubt(np.log2((chance + 1e-30) / (1 - chance + 1e-30))))


@inner
def _back_up(node: Record, values: Array, label: Array) -> None:
    """Set `label` from the children's values."""
    side = side_of(turn_of(node.state))
    best, least, total, chance = node.first, np.inf, 1.0, 0.0
    for index in range(node.first, node.end):
        value = values[index]
        cost = _cost(value, side)
        if cost < least:
            best, least = index, cost
        total += np.exp2(value[1 - side])
        chance = max(chance, _chance(value, side))
    label[side], label[1 - side] = np.log2(1 + np.exp2(values[best, side])), np.log2(total)
    label[ODDS] = chance if side == LANDLORD else 1 - chance


@inner
def _choose(node: Record, values: Array, label: Array, dice: Array) -> int:
    """A child such as a search would visit: a cheap one to win by, or a hard one to refute."""
    side, count = side_of(turn_of(node.state)), node.end - node.first
    if dice[0] < _BLUNDER_RATE:
        return int(node.first + dice[0] / _BLUNDER_RATE * count)
    best, most = node.first, -np.inf
    for index in range(node.first, node.end):
        merit = _NOISE * dice[1 + (index - node.first) % (len(dice) - 1)]
        if _chance(label, side) > 0.5:
            merit -= _cost(values[index], side)
        else:
            merit = 2 * merit + _cost(values[index], 1 - side)
        if merit > most:
            best, most = index, merit
    return int(best)


@inner
def _play(scratch: Record, values: Array, samples: Array, dice: Array) -> int:
    """Play out and label the game in `scratch.nodes[0]`. Returns its length."""
    at, free, length = 0, 1, 0
    while at == 0 or values[at, 0] != _SETTLED:
        node, sample = scratch.nodes[at], samples[length]
        sample.head, sample.count = head_of(node), list_features(scratch, node)
        for index in range(sample.count):
            sample.features[index] = scratch.features[index]
        _expand(scratch, node, free, values)
        _back_up(node, values, sample.label)
        chosen = _choose(node, values, sample.label, dice[length])
        scratch.nodes[chosen].parent, at, free, length = at, chosen, node.end, length + 1
    for step in range(length - 1, 0, -1):
        at = scratch.nodes[at].parent
        for part in range(3):
            values[at, part] += _TRACE * (samples[step].label[part] - values[at, part])
        _back_up(scratch.nodes[scratch.nodes[at].parent], values, samples[step - 1].label)
    return length


@kernel
def _play_games(scratch: Record, deals: Array, dice: Array, values: Array, samples: Array) -> int:
    """Fill `samples` until it or `deals` runs out, and return how many there are.

    `dice` has a row of uniform numbers for each sample, and `values` a free row for each node.
    """
    count = 0
    for number, hands in enumerate(deals):
        if count + _LONGEST_GAME > len(samples):
            break
        root = scratch.nodes[np.int64(0)]
        root.hands[0], root.hands[1], root.hands[2], root.state = hands[0], hands[1], hands[2], 0
        if sure_winner(scratch, root) != UNDECIDED:
            continue
        judge(scratch, root)
        # Most deals are lost for the landlord, but its wins are the harder proofs.
        if root.guess[ODDS] < _HOPELESS and number % _KEEP_ONE_IN:
            continue
        count += _play(scratch, values, samples[count:], dice[count:])
    return count


def self_play(scratch: Record, rng: np.random.Generator, samples: Array) -> None:
    """Fill `samples` from fresh games. Those left over get a `count` of zero."""
    deals, dice = random_deals(rng, len(samples) // 6), rng.random((len(samples), _DICE_PER_MOVE))
    values = np.zeros((len(scratch["nodes"]), 3))
    samples["count"][_play_games(scratch, deals, dice, values, samples) :] = 0
