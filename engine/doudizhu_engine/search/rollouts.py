"""The policy's first look at a position, and its rollouts of sampled worlds."""

import numpy as np

from doudizhu_engine.kernels.jit import Array, Record, inner, kernel
from doudizhu_engine.kernels.machine import now_ns
from doudizhu_engine.kernels.state import HASH, SEATS, add_choices, after, make_move, next_decision
from doudizhu_engine.kernels.vectors import copy_record, dense
from doudizhu_engine.model.network import (
    Prospect,
    evaluate,
    look,
    read_prospect,
    weigh_move,
    weigh_moves,
)
from doudizhu_engine.model.shortlist import shortlist
from doudizhu_engine.model.workspace import CHOICE_BITS

NO_MOVE = -1  # rolls out the position as it stands
STRIDE = 2  # decisions between estimates
TRUST = 0.88  # the weight that each estimate passes on to those after it


# A rollout ends at an estimate that gives a side less chance than its `decided`. At the extremes:
TO_THE_END, AT_ONCE = 0.0, 1.0


@inner
def _set_up(game: Record, root: Record, world: Array) -> None:
    copy_record(game, root)
    for seat in range(SEATS):
        game.untracked -= world[seat] - game.hands[seat]
        game.hands[seat] = world[seat]


@kernel
def read_moves(
    catalog: Record, net: Record, work: Record, root: Record, all_tracked: bool, prospects: Array
) -> int:
    """Fill `work.moves`, `work.preferences`, `work.belief` and the mover's `prospects`."""
    game = work.game
    copy_record(game, root)
    if all_tracked:  # the policy sees the other hands as one pool, so one of them may hold it all
        game.hands[after(game.turn)] = game.untracked
        game.untracked = 0
    count = add_choices(catalog, game, work.moves)
    threats = look(catalog, net, work, game)
    dense(net.belief, net.belief_bias, work.trunk, work.belief)
    for index in range(count):
        work.preferences[index] = weigh_move(catalog, net, work, game, threats, work.moves[index])
        win, gain, loss = read_prospect(work.move_head, 0)
        prospects[index, 0], prospects[index, 1], prospects[index, 2] = win, gain, loss
    return count


@inner
def _choose(catalog: Record, net: Record, work: Record, count: int) -> int:
    """The policy's move. Rollouts of one position often bring a seat to the same view."""
    game = work.game
    key = (np.uint64(game.line) ^ np.uint64(game.hands[game.turn])) * HASH
    slot = key >> np.uint64(64 - CHOICE_BITS)
    if work.choices[slot, 0] != np.int64(key):
        count = shortlist(work, game, count)
        best = weigh_moves(catalog, net, work, game, count) if count > 1 else 0
        work.choices[slot, 0], work.choices[slot, 1] = np.int64(key), work.moves[best]
    return int(work.choices[slot, 1])


@inner
def _play_on(
    catalog: Record, net: Record, work: Record, decided: float, ceiling: float
) -> Prospect:
    """Play `work.game` on, each seat from its own view, and blend the estimates met on the way."""
    game = work.game
    win = gain = loss = 0.0
    weight, wait = 1.0, 0 if decided == AT_ONCE else STRIDE
    while True:
        count = next_decision(catalog, game, work.moves)
        if count == 0 or (wait == 0 and decided != TO_THE_END):
            now = evaluate(catalog, net, work, game)
            last = count == 0 or now.win < decided or now.win > 1 - decided
            share = weight if last else weight * (1 - TRUST)
            win += share * now.win
            gain += share * min(now.gain, now.win * ceiling)
            loss += share * min(now.loss, (1 - now.win) * ceiling)
            if last:
                return Prospect(win, gain, loss)
            weight, wait = weight - share, STRIDE
        make_move(catalog, game, _choose(catalog, net, work, count))
        wait -= 1


@kernel
def roll_out(
    catalog: Record,
    net: Record,
    work: Record,
    root: Record,
    worlds: Array,
    moves: Array,
    decided: float,
    ceiling: float,
    prospects: Array,
    deadline: int,
) -> int:
    """Fill `prospects[world, move]` for the landlord. Returns how many worlds were done in time.

    `ceiling` is how many times the stake can still grow.
    """
    for world in range(len(worlds)):
        for index in range(len(moves)):
            if now_ns() > deadline:
                return world
            _set_up(work.game, root, worlds[world])
            if moves[index] != NO_MOVE:
                make_move(catalog, work.game, moves[index])
            win, gain, loss = _play_on(catalog, net, work, decided, ceiling)
            prospects[world, index, 0] = win
            prospects[world, index, 1] = gain
            prospects[world, index, 2] = loss
    return len(worlds)
