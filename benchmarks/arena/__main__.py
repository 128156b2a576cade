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
import random
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

import numpy as np

from benchmarks.arena.forecasts import Forecast, print_forecasts
from benchmarks.arena.players import LEVELS, decisions_of, make_player
from benchmarks.arena.referee import after_auction, opening, play_game, shuffle
from benchmarks.http_load import servers
from benchmarks.measuring import (
    interval,
    new_parser,
    print_table,
    print_times,
    run_deals,
)
from doudizhu_engine import PRESETS
from doudizhu_engine.search.calibration import LINES


class Result(NamedTuple):
    won: bool
    points: int  # at stake for the landlord
    milliseconds: list[list[float]]  # of the player's decisions, and of the opponent's


def _is_foreign(opponent: str) -> bool:
    return opponent == "rlcard" or opponent.startswith("douzero:")


def _play(options: argparse.Namespace, number: int, as_landlord: bool) -> Result:
    player, other = make_player(options.player, options.objective, number), None
    if _is_foreign(options.opponent):
        from benchmarks.arena.douzero_table import play_against  # needs the development tools

        deal, seed = shuffle(options.seed, number), f"{options.seed} {number}"
        won, points = play_against(options.opponent, deal, player, as_landlord, seed)
    else:
        other = make_player(options.opponent, options.objective, number)
        seats = (player, other, other) if as_landlord else (other, player, player)
        game = opening(PRESETS[options.rules], options.seed, number)
        scores = (
            play_game(game.show(int(as_landlord)) if options.shown else game, seats).score().scores
        )
        assert scores is not None
        won, points = (scores[0] > 0) == as_landlord, abs(scores[0])
    times = [[one.milliseconds for one in decisions_of(side)] for side in (player, other)]
    return Result(won, points, times)


def _play_deal(options: argparse.Namespace, number: int) -> list[Result]:
    return [_play(options, number, as_landlord) for as_landlord in (True, False)]


def _play_alone(options: argparse.Namespace, number: int) -> list[Forecast]:
    player = make_player(options.player, options.objective, number)
    is_bid = random.Random(f"arena bid {options.seed} {number}").random() < options.bid
    game = (after_auction if is_bid else opening)(PRESETS[options.rules], options.seed, number)
    scores = play_game(game.show(1) if options.shown else game, (player,) * 3).score().scores
    assert scores is not None
    return [(one, scores[one.position.seat] > 0) for one in decisions_of(player)]


def _check_forecasts(options: argparse.Namespace, player: str) -> None:
    games = run_deals(partial(_play_alone, options), options)
    print(f"{player} against self, {len(games)} deals, 95% intervals\n")
    print_forecasts(LINES[PRESETS[options.rules].players], games)
    print_times(player, [one.milliseconds for game in games for one, _ in game])


def _run_match(options: argparse.Namespace, player: str, opponent: str) -> None:
    deals = run_deals(partial(_play_deal, options), options)
    print(f"{player} against {opponent}, {len(deals)} deals, 95% intervals\n")
    _print_match(deals)
    games = [game for games in deals for game in games]
    for side, name in enumerate((player, opponent)):
        print_times(name, [spent for game in games for spent in game.milliseconds[side]])


def _print_match(deals: list[list[Result]]) -> None:
    wins = np.array([[game.won for game in games] for games in deals])
    points = np.array([[game.points for game in games] for games in deals]) * (2 * wins - 1)
    sides = {"both": [0, 1], "landlord": [0], "farmers": [1]}
    rows = [
        (name, interval(wins[:, side].mean(axis=1)), interval(points[:, side].mean(axis=1), 2))
        for name, side in sides.items()
    ]
    print_table(("side", "WP", "ADP"), rows)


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
    parser.add_argument(
        "--bid",
        type=float,
        default=0,
        help="with `self`, the share of deals that the advisor bids, always with its own weights",
    )
    options = parser.parse_args()
    player, opponent = options.player, options.opponent
    if not 0 <= options.bid <= 1:
        parser.error("--bid is a share, from 0 to 1")
    if options.bid and (opponent != "self" or ("@" in player and not player.endswith(".npz"))):
        parser.error("--bid is for the present advisor against `self`")
    with ExitStack() as running:
        try:
            options.player, options.opponent = (
                _prepare(name, options, running) for name in (player, opponent)
            )
        except ValueError as error:
            parser.error(str(error))
        if opponent == "self":
            _check_forecasts(options, player)
        else:
            _run_match(options, player, opponent)


if __name__ == "__main__":
    main()
