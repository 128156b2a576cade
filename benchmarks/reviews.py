"""How often a review agrees with itself, and with a robot's true skill.

`seeds` reviews games of imperfect players under three seeds, and compares the verdicts. `skills`
reviews games of robots, and counts how often the interval on a skill covers the true one.
"""

import argparse
import random
from functools import partial

import numpy as np

from benchmarks.arena.players import make_player
from benchmarks.arena.referee import opening, play_game
from benchmarks.measuring import (
    interval,
    new_parser,
    print_table,
    print_times,
    run_deals,
    timed,
)
from doudizhu_engine import PRESETS
from doudizhu_engine.advice import SearchOptions, review
from doudizhu_engine.advice.reviewing.verdicts import FAULTS
from doudizhu_engine.game.players import FULL_SKILL

_BLAMED = ("mistake", "blunder")
_STEADY = "mistakes and blunders, under any seed"
_MARKED = "inaccuracies or worse, under any seed"
_ROBOTS = "robots of every skill"
_SKILLS = [f"robots of skill {skill}" for skill in range(FULL_SKILL + 1)]
_SEEDS = (1, 2, 3)
_UNHURRIED_MS = 1e6  # so that a busy machine does not change a result

Findings = list[tuple[str, bool]]


def _seeds(options: argparse.Namespace, number: int) -> tuple[Findings, list[float]]:
    game = opening(PRESETS[options.rules], options.seed, number)
    end = play_game(game, [make_player(options.player, "score", number)] * 3).view()
    spent, verdicts = list[float](), []
    for seed in _SEEDS:
        with timed(spent):
            turns = review(game.hands, end, SearchOptions(seed=seed, time_ms=_UNHURRIED_MS)).turns
        verdicts.append([turn.verdict for turn in turns])
    return [
        (kind, set(of_turn) <= set(FAULTS))
        for of_turn in zip(*verdicts, strict=True)
        for kind, marks in ((_STEADY, _BLAMED), (_MARKED, FAULTS))
        if set(of_turn) & set(marks)
    ], spent


def _skills(options: argparse.Namespace, number: int) -> tuple[Findings, list[float]]:
    game = opening(PRESETS[options.rules], options.seed, number)
    skills = random.Random(number).choices(range(FULL_SKILL + 1), k=len(game.hands))
    names = {0: "random", FULL_SKILL: "normal"}
    robots = [make_player(names.get(one, f"skill:{one}"), "score", number) for one in skills]
    end = play_game(game, robots).view()
    summary = review(game.hands, end, SearchOptions(level="instant", time_ms=_UNHURRIED_MS)).summary
    return [
        (kind, seat.skill_interval[0] <= skill <= seat.skill_interval[1])
        for skill, seat in zip(skills, summary, strict=True)
        for kind in (_ROBOTS, _SKILLS[skill])
        if seat.skill_interval
    ], []


def main() -> None:
    runs = {"seeds": _seeds, "skills": _skills}
    parser = new_parser(__doc__, deals=20)
    parser.add_argument("moves", choices=runs)
    parser.add_argument("--rules", choices=PRESETS, default="classic")
    parser.add_argument("--player", default="skill:7", help="who plays, for `seeds`")
    options = parser.parse_args()
    games = run_deals(partial(runs[options.moves], options), options)
    rows = []
    for kind in (_STEADY, _MARKED, _ROBOTS, *_SKILLS):
        if flags := [flag for findings, _ in games for name, flag in findings if name == kind]:
            rows.append((kind, len(flags), interval(np.array(flags))))
    measures = {"seeds": "an inaccuracy or worse under every seed", "skills": "within the interval"}
    if rows:
        print_table(("moves", "number", measures[options.moves]), rows)
    print_times("a review", [spent for _, spents in games for spent in spents])


if __name__ == "__main__":
    main()
