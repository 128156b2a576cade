"""Play each deal twice, with PLAYER as the landlord and then as both farmers.

A player is `random`, a level (`instant`, `normal`, `deep`), `LEVEL@weights.npz` or
`LEVEL@http://host:port`. The opponent may also be `rlcard`, or `self` to check `win_probability`.
"""

import argparse
from functools import partial
from typing import NamedTuple

import numpy as np

from benchmarks.arena.players import Advisor, Decision, make_player
from benchmarks.arena.referee import play_game, shuffle
from benchmarks.measuring import (
    interval,
    new_parser,
    print_calibration,
    print_table,
    print_times,
    run_deals,
)
from doudizhu_engine import PRESETS, Table, score


class Game(NamedTuple):
    won: bool
    points: int  # at stake for the landlord
    decisions: list[Decision]


def _play(options: argparse.Namespace, number: int, as_landlord: bool) -> Game:
    deal = shuffle(options.seed, number)
    player = make_player(options.player, options.objective, number)
    if options.opponent == "rlcard":
        from benchmarks.arena.rule_agent import play_rule_agent  # needs the development tools

        won, points = play_rule_agent(deal, player, as_landlord, f"{options.seed} {number}")
    else:
        mirror = options.opponent == "self"
        other = player if mirror else make_player(options.opponent, options.objective, number)
        seats = (player, other, other) if as_landlord else (other, player, player)
        scores = score(play_game(PRESETS[options.rules], deal, seats, Table())).scores
        assert scores is not None
        won, points = (scores[0] > 0) == as_landlord, abs(scores[0])
    return Game(won, points, player.decisions if isinstance(player, Advisor) else [])


def _play_deal(options: argparse.Namespace, number: int) -> list[Game]:
    sides = (True,) if options.opponent == "self" else (True, False)
    return [_play(options, number, as_landlord) for as_landlord in sides]


def _print_match(deals: list[list[Game]]) -> None:
    wins = np.array([[game.won for game in games] for games in deals])
    points = np.array([[game.points for game in games] for games in deals]) * (2 * wins - 1)
    sides = {"both": [0, 1], "landlord": [0], "farmers": [1]}
    rows = [
        (name, interval(wins[:, side].mean(axis=1)), interval(points[:, side].mean(axis=1), 2))
        for name, side in sides.items()
    ]
    print_table(("side", "WP", "ADP"), rows)


def main() -> None:
    parser = new_parser(__doc__, deals=2000)
    parser.add_argument("player")
    parser.add_argument("opponent")
    parser.add_argument(
        "--objective", choices=("win", "score"), default="win", help="of both sides"
    )
    parser.add_argument("--rules", choices=PRESETS, default="classic", help="not against rlcard")
    options = parser.parse_args()
    try:
        for name in {options.player} | {options.opponent} - {"rlcard", "self"}:
            make_player(name, options.objective, 0)
    except ValueError as error:
        parser.error(str(error))
    deals = run_deals(partial(_play_deal, options), options)
    print(f"{options.player} against {options.opponent}, {len(deals)} deals, 95% intervals\n")
    games = [game for games in deals for game in games]
    if options.opponent == "self":
        print_calibration(
            [
                [(one.win_probability, one.as_landlord == game.won) for one in game.decisions]
                for game in games
            ]
        )
    else:
        _print_match(deals)
    if times := [one.milliseconds for game in games for one in game.decisions]:
        print_times(options.player, times)


if __name__ == "__main__":
    main()
