"""The policy's first look at a position, and its rollouts of sampled worlds."""

from typing import NamedTuple

from doudizhu_engine.search.game import SEATS, add_choices, make_move, next_decision
from doudizhu_engine.search.jit import Array, Record, inner, kernel
from doudizhu_engine.search.machine import now_ns
from doudizhu_engine.search.network import (
    Prospect,
    evaluate,
    look,
    read_prospect,
    weigh_move,
    weigh_moves,
)
from doudizhu_engine.search.vectors import copy_record, dense

NO_MOVE = -1  # rolls out the position as it stands
DECIDED = 0.002  # a rollout stops when a side's chance falls below this


class Horizon(NamedTuple):
    """How a rollout turns into an estimate."""

    depth: int  # decisions played before the value network has the last word
    trust: float  # the weight that each estimate on the way passes on to those after it
    ceiling: float  # how many times the stake can still grow


@inner
def _set_up(game: Record, root: Record, world: Array) -> None:
    copy_record(game, root)
    for seat in range(SEATS):
        game.untracked -= world[seat] - game.hands[seat]
        game.hands[seat] = world[seat]


@kernel
def read_moves(
    table: Record, net: Record, work: Record, root: Record, world: Array, prospects: Array
) -> int:
    """Fill `work.moves`, `work.preferences`, `work.belief` and the mover's `prospects`.

    Any `world` gives the same answer, since the policy sees the other hands only as one pool.
    """
    game = work.game
    _set_up(game, root, world)
    count = add_choices(table, game, work.moves)
    threats = look(table, net, work, game)
    dense(net.belief, net.belief_bias, work.trunk, work.belief)
    for index in range(count):
        work.preferences[index] = weigh_move(table, net, work, game, threats, work.moves[index])
        win, gain, loss = read_prospect(work.move_head, 0)
        prospects[index, 0], prospects[index, 1], prospects[index, 2] = win, gain, loss
    return count


@inner
def _play_on(table: Record, net: Record, work: Record, horizon: Horizon) -> Prospect:
    """Play `work.game` on, each seat from its own view, and blend the values met on the way."""
    game, depth = work.game, 0
    win = gain = loss = 0.0
    weight = 1.0
    while True:
        count = next_decision(table, game, work.moves)
        last = count == 0 or depth == horizon.depth
        if last or horizon.trust < 1:
            now = evaluate(table, net, work, game)
            last = last or now.win < DECIDED or now.win > 1 - DECIDED
            share = weight if last else weight * (1 - horizon.trust)
            win += share * now.win
            gain += share * min(now.gain, now.win * horizon.ceiling)
            loss += share * min(now.loss, (1 - now.win) * horizon.ceiling)
            weight -= share
        if last:
            return Prospect(win, gain, loss)
        make_move(table, game, work.moves[weigh_moves(table, net, work, game, count)])
        depth += 1


@kernel
def roll_out(
    table: Record,
    net: Record,
    work: Record,
    root: Record,
    worlds: Array,
    moves: Array,
    horizon: Horizon,
    prospects: Array,
    deadline: int,
) -> int:
    """Fill `prospects[world, move]` for the landlord. Returns how many worlds were done in time."""
    for world in range(len(worlds)):
        for index in range(len(moves)):
            if now_ns() > deadline:
                return world
            _set_up(work.game, root, worlds[world])
            if moves[index] != NO_MOVE:
                make_move(table, work.game, moves[index])
            win, gain, loss = _play_on(table, net, work, horizon)
            prospects[world, index, 0] = win
            prospects[world, index, 1] = gain
            prospects[world, index, 2] = loss
    return len(worlds)
