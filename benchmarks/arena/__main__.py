"""Play each deal twice, with PLAYER as the landlord and then as the farmers.

  instant, normal, deep   the advisor at that level
  LEVEL:MS                with that `time_ms`, as in `deep:250`
  LEVEL@FILE.npz          with other weights
  LEVEL@REVISION          an earlier release, by its git revision or its folder
  LEVEL@http://host:port  a running service
  LEVEL@face-value        the classic advisor, taking wild cards as their own ranks
  skill:N                 the advisor at that skill
  hint, hint-always       the first hint, with a pass when one is advised, or never
  random

The opponent may also be `rlcard`, `douzero:FOLDER` with the three checkpoints of a DouZero model,
or `self`, to check `win_probability` against the outcomes.

Times are processor time, or for a service the `elapsed_ms` that it reports.
"""

import argparse
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

import numpy as np

from benchmarks.arena.players import LEVELS, Decision, decisions_of, make_player
from benchmarks.arena.referee import opening, play_game, shuffle
from benchmarks.http_load import servers
from benchmarks.measuring import (
    interval,
    new_parser,
    print_calibration,
    print_table,
    print_times,
    run_deals,
)
from doudizhu_engine import PRESETS

_NEWTON_STEPS = 20


class Result(NamedTuple):
    won: bool
    points: int  # at stake for the landlord
    decisions: tuple[list[Decision], list[Decision]]  # the player's and the opponent's


def _is_foreign(opponent: str) -> bool:
    return opponent == "rlcard" or opponent.startswith("douzero:")


def _play(options: argparse.Namespace, number: int, as_landlord: bool) -> Result:
    player, other = make_player(options.player, options.objective, number), None
    if _is_foreign(options.opponent):
        from benchmarks.arena.douzero_table import play_against  # needs the development tools

        deal, seed = shuffle(options.seed, number), f"{options.seed} {number}"
        won, points = play_against(options.opponent, deal, player, as_landlord, seed)
    else:
        if options.opponent != "self":
            other = make_player(options.opponent, options.objective, number)
        rival = other or player
        seats = (player, rival, rival) if as_landlord else (rival, player, player)
        game = opening(PRESETS[options.rules], options.seed, number)
        scores = (
            play_game(game.show(int(as_landlord)) if options.shown else game, seats).score().scores
        )
        assert scores is not None
        won, points = (scores[0] > 0) == as_landlord, abs(scores[0])
    return Result(won, points, (decisions_of(player), decisions_of(other)))


def _play_deal(options: argparse.Namespace, number: int) -> list[Result]:
    sides = (True,) if options.opponent == "self" else (True, False)
    return [_play(options, number, as_landlord) for as_landlord in sides]


def _print_match(deals: list[list[Result]]) -> None:
    wins = np.array([[game.won for game in games] for games in deals])
    points = np.array([[game.points for game in games] for games in deals]) * (2 * wins - 1)
    sides = {"both": [0, 1], "landlord": [0], "farmers": [1]}
    rows = [
        (name, interval(wins[:, side].mean(axis=1)), interval(points[:, side].mean(axis=1), 2))
        for name, side in sides.items()
    ]
    print_table(("side", "WP", "ADP"), rows)


def _print_forecasts(games: list[Result]) -> None:
    """The calibration, and the logistic fit by which `search.calibration` would have to change."""
    turns = [[(one, one.as_landlord == game.won) for one in game.decisions[0]] for game in games]
    print_calibration([[(one.chance, won) for one, won in game] for game in turns])
    sampled = [(one.chance, won) for game in turns for one, won in game if one.margin]
    if sampled:
        chances, won = np.array(sampled).T
        inputs, line = (
            np.column_stack([np.log(chances / (1 - chances)), chances**0]),
            np.array([1.0, 0]),
        )
        for _ in range(_NEWTON_STEPS):
            fitted = 1 / (1 + np.exp(-inputs @ line))
            line += np.linalg.solve(
                inputs.T * (fitted * (1 - fitted)) @ inputs, inputs.T @ (won - fitted)
            )
        print(f"outcomes fit {line[0]:.3f} times the log odds, plus {line[1]:.3f}\n")


def _prepare(name: str, options: argparse.Namespace, running: ExitStack) -> str:
    """Check a player's name. An earlier release is started, and then named by its address."""
    search, _, source = name.partition("@")
    if _is_foreign(name):
        from benchmarks.arena.douzero_table import check

        check(name)
    elif (
        search.partition(":")[0] in LEVELS
        and source not in ("", "face-value")
        and "://" not in source
        and not source.endswith(".npz")
    ):
        root = running.enter_context(servers.checkout(source))
        service = servers.service(options.jobs, root=root, access_log="false")
        return f"{search}@{running.enter_context(service).url}"
    elif name != "self":
        make_player(name, options.objective, 0)
    return name


def main() -> None:
    parser = new_parser(__doc__, deals=2000)
    parser.add_argument("player")
    parser.add_argument("opponent")
    parser.add_argument(
        "--objective", choices=("win", "score"), default="win", help="of both sides"
    )
    parser.add_argument(
        "--rules", choices=PRESETS, default="classic", help="not for rlcard or douzero"
    )
    parser.add_argument("--shown", action="store_true", help="one of OPPONENT's hands is face up")
    options = parser.parse_args()
    player, opponent = options.player, options.opponent
    with ExitStack() as running:
        try:
            options.player, options.opponent = (
                _prepare(name, options, running) for name in (player, opponent)
            )
        except ValueError as error:
            parser.error(str(error))
        deals = run_deals(partial(_play_deal, options), options)
    print(f"{player} against {opponent}, {len(deals)} deals, 95% intervals\n")
    games = [game for games in deals for game in games]
    if opponent == "self":
        _print_forecasts(games)
    else:
        _print_match(deals)
    for side, name in enumerate((player, opponent)):
        if times := [one.milliseconds for game in games for one in game.decisions[side]]:
            print_times(name, times)


if __name__ == "__main__":
    main()
