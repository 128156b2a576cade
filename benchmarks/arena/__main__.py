"""Play each deal twice, with PLAYER as the landlord and then as the farmers.

  instant, normal, deep   the advisor at that level
  LEVEL:MS                with that `time_ms`, as in `deep:250`
  LEVEL@FILE.npz          with other weights
  LEVEL@REVISION          an earlier release, by its git revision or its folder
  LEVEL@http://host:port  a running service
  LEVEL+opponents=N       told that its opponents have that skill; or `+teammate=N`
  LEVEL+fair              not told that the deck is not shuffled
  skill:N                 the advisor at that skill
  hint, hint-always       the first hint, with a pass when one is advised, or never
  random

The opponent may also be `rlcard`, `douzero:FOLDER` with the three checkpoints of a DouZero model,
or `self`, which plays each deal once and implies --forecasts.

Times are processor time, or for a service the `elapsed_ms` that it reports.
"""

import argparse
import random
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

import numpy as np

from benchmarks.arena.forecasts import Forecast, print_forecasts
from benchmarks.arena.players import LEVELS, Player, decisions_of, make_player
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
from doudizhu_engine.beliefs.payoff import payoff_of
from doudizhu_engine.kernels.jit import Array


class Result(NamedTuple):
    won: bool
    points: int  # at stake for the landlord
    milliseconds: list[list[float]]  # of the player's decisions, and of the opponent's
    forecasts: list[Forecast]


def _is_foreign(opponent: str) -> bool:
    return opponent == "rlcard" or opponent.startswith("douzero:")


def _result(
    player: Player, other: Player | None, scores: Sequence[int], as_landlord: bool
) -> Result:
    """`scores` run from the landlord's seat."""
    forecasts = []
    for at, chance, points, _ in decisions_of(player):
        stake = payoff_of(at.rules, at.stakes, at.landlord, at.seat, at.play_multiplier).stake
        scored = scores[(at.seat - at.landlord) % len(scores)]
        forecasts.append(Forecast(at.seat == at.landlord, chance, points / stake, scored / stake))
    times = [[one.milliseconds for one in decisions_of(side)] for side in (player, other)]
    return Result((scores[0] > 0) == as_landlord, abs(scores[0]), times, forecasts)


def _play(options: argparse.Namespace, name: str, number: int, as_landlord: bool) -> Result:
    player, rules = make_player(name, options.objective, number), PRESETS[options.rules]
    if _is_foreign(options.opponent):
        from benchmarks.arena.douzero_table import play_against  # needs the development tools

        deal, seed = shuffle(options.seed, number), f"{options.seed} {number}"
        won, points = play_against(options.opponent, deal, player, as_landlord, seed)
        points = points if won == as_landlord else -points
        return _result(player, None, (points, -points // 2, -points // 2), as_landlord)
    alone = options.opponent == "self"
    other = player if alone else make_player(options.opponent, options.objective, number)
    seats = [
        player if as_landlord else other,
        *[other if as_landlord else player] * (rules.players - 1),
    ]
    if options.teammate:
        seats[1 + number % (rules.players - 1)] = make_player(
            options.teammate, options.objective, number
        )
    is_bid = random.Random(f"arena bid {options.seed} {number}").random() < options.bid
    game = (after_auction if is_bid else opening)(rules, options.seed, number)
    landlord = game.seat
    scores = play_game(game.show(int(as_landlord)) if options.shown else game, seats).score().scores
    assert scores is not None
    return _result(
        player, None if alone else other, scores[landlord:] + scores[:landlord], as_landlord
    )


def _sides(options: argparse.Namespace) -> dict[str, bool]:
    """The sides that the player takes in each deal."""
    if options.opponent == "self":
        return {"landlord": True}
    return {"farmers": False} if options.teammate else {"landlord": True, "farmers": False}


def _play_deal(options: argparse.Namespace, number: int) -> list[list[Result]]:
    """By side: the player's games, and then any of the baseline."""
    return [
        [_play(options, name, number, side) for side in _sides(options).values()]
        for name in filter(None, (options.player, options.baseline))
    ]


def _run_match(options: argparse.Namespace, player: str, opponent: str) -> None:
    deals = run_deals(partial(_play_deal, options), options)
    print(f"{player} against {opponent}, {len(deals)} deals, 95% intervals\n")
    wins = np.array([[[game.won for game in games] for games in deal] for deal in deals], float)
    points = np.array([[[game.points for game in games] for games in deal] for deal in deals])
    points = points * (2 * wins - 1)
    _print_match(list(_sides(options)), wins[:, 0], points[:, 0])
    if options.baseline:
        print(f"less those of {options.baseline} on the same deals\n")
        _print_match(list(_sides(options)), wins[:, 0] - wins[:, 1], points[:, 0] - points[:, 1])
    games = [game for deal in deals for game in deal[0]]
    if options.forecasts or opponent == "self":
        print_forecasts([game.forecasts for game in games])
    for side, name in enumerate((player, opponent)):
        print_times(name, [spent for game in games for spent in game.milliseconds[side]])


def _print_match(sides: list[str], wins: Array, points: Array) -> None:
    """From `[deal, side]` figures."""
    columns = {"both": [0, 1]} if len(sides) > 1 else {}
    rows = [
        (name, interval(wins[:, side].mean(axis=1)), interval(points[:, side].mean(axis=1), 2))
        for name, side in (columns | {name: [at] for at, name in enumerate(sides)}).items()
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
        and source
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
    parser.add_argument("--teammate", help="PLAYER is only ever one farmer, beside this player")
    parser.add_argument("--baseline", help="a player to take PLAYER's place on the same deals")
    parser.add_argument(
        "--forecasts", action="store_true", help="set PLAYER's against the outcomes"
    )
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
        _run_match(options, player, opponent)


if __name__ == "__main__":
    main()
