"""A quick match between two networks with no search, to follow a run or to judge a trial."""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.measuring import interval, print_table
from doudizhu_engine import PRESETS
from doudizhu_engine.kernels.catalog import catalog_for
from doudizhu_engine.kernels.jit import Array, Record, kernel
from doudizhu_engine.kernels.state import LANDLORD, LANDLORD_WON, make_move, next_decision
from doudizhu_engine.kernels.vectors import copy_record
from doudizhu_engine.model.network import weigh_moves
from doudizhu_engine.model.weights import WEIGHTS_FILES, load_network
from doudizhu_engine.model.workspace import new_workspace
from training.play.deals import MIXES, plain_openings


@kernel
def _play_both_sides(
    catalog: Record, ours: Record, theirs: Record, work: Record, starts: Array, shares: Array
) -> None:
    game = work.game
    for index in range(len(starts)):
        for we_are_landlord in (True, False):
            copy_record(game, starts[index])
            count = next_decision(catalog, game, work.moves)
            while count > 0:
                net = ours if (game.turn == LANDLORD) == we_are_landlord else theirs
                make_move(catalog, game, work.moves[weigh_moves(catalog, net, work, game, count)])
                count = next_decision(catalog, game, work.moves)
            shares[index] += ((game.winner == LANDLORD_WON) == we_are_landlord) / 2


def win_shares(ours: Record, theirs: Record, preset: str, deals: int) -> Array:
    """By deal, the share of its two games that `ours` wins. The deals are always the same."""
    rules, shares = PRESETS[preset], np.zeros(deals)
    starts = plain_openings(rules, np.random.default_rng(1), deals)
    _play_both_sides(catalog_for(rules), ours, theirs, new_workspace(), starts, shares)
    return shares


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.play.duel", description=__doc__)
    parser.add_argument("network", choices=MIXES)
    parser.add_argument("weights", type=Path)
    parser.add_argument("against", type=Path, nargs="?", help="by default, the shipped weights")
    parser.add_argument("--deals", type=int, default=20_000)
    options = parser.parse_args()
    ours = load_network(options.weights)
    theirs = load_network(options.against or WEIGHTS_FILES[options.network])
    shares = {one: win_shares(ours, theirs, one, options.deals) for one in MIXES[options.network]}
    print_table(("rules", "WP"), [(preset, interval(one, 4)) for preset, one in shares.items()])


if __name__ == "__main__":
    main()
