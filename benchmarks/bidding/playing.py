"""The card play that follows every auction, whoever bid."""

import math

import numpy as np

from doudizhu_engine import Game
from doudizhu_engine.kernels.deadline import NO_DEADLINE
from doudizhu_engine.kernels.jit import Array, Record, kernel
from doudizhu_engine.kernels.state import (
    LANDLORD_WON,
    SEATS,
    as_quotas,
    make_move,
    new_game,
    next_decision,
)
from doudizhu_engine.kernels.vectors import copy_record
from doudizhu_engine.model.network import weigh_moves
from doudizhu_engine.model.scratch import lease
from doudizhu_engine.model.workspace import uniform

SHARPNESS = 2.0  # on the policy's logits: close to its best, yet the games differ


@kernel
def _play_out(catalog: Record, net: Record, work: Record, start: Record, results: Array) -> None:
    game = work.game
    for index in range(len(results)):
        copy_record(game, start)
        count = next_decision(catalog, game, work.moves)
        while count > 0:
            weigh_moves(catalog, net, work, game, count)
            move, top = 0, -np.inf
            for choice in range(count):  # the Gumbel-max trick
                drawn = SHARPNESS * work.preferences[choice] - math.log(-math.log(uniform(work)))
                if drawn > top:
                    move, top = work.moves[choice], drawn
            make_move(catalog, game, move)
            count = next_decision(catalog, game, work.moves)
        results[index] = game.multiple if game.winner == LANDLORD_WON else -game.multiple


def play_out(game: Game, times: int, seed: int) -> list[int]:
    """Play from the first lead to the end, with each seat's moves drawn from the policy.

    Gives the product of each game's bombs and spring, which is negative if the landlord lost.
    """
    rules, landlord, results = game.rules, game.seat, np.empty(times)
    hands = [hand.packed for hand in game.hands[landlord:] + game.hands[:landlord]]
    start = new_game(rules, True, game.wild, game.handicap)
    start["hands"] = hands + [0] * (SEATS - len(hands))
    quotas = game.auction.stakes.bomb_quotas
    start["bombs_left"] = as_quotas(quotas[landlord:] + quotas[:landlord])
    start["untracked"] -= sum(hands)
    start["bottom"] = game.bottom.packed if game.bottom and game.auction.bottom_visible else 0
    with lease(rules, seed, NO_DEADLINE) as scratch:
        _play_out(scratch.catalog, scratch.net, scratch.work, start, results)
    return [*map(int, results)]
