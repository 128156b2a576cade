"""How often the best play is explained only by counting, and how good the beliefs are.

Each seat makes the best play of the level. The reasons count where the seat has a choice.
"""

import argparse
from collections import Counter
from functools import partial

import numpy as np

from benchmarks.arena.players import LEVELS
from benchmarks.arena.referee import opening
from benchmarks.measuring import new_parser, print_table, run_deals
from doudizhu_engine import PRESETS, Game, advice
from doudizhu_engine.kernels.jit import Array

COUNTING = {"plays_left", "fewer_plays", "sheds_lowest"}
FIRST_TURN = 10  # the beliefs are measured from this turn on, counting passes


def squared_errors(game: Game, found: advice.Advice) -> Array:
    """Of the other seats' counts: from the beliefs, and from sharing the unseen cards by size."""
    unseen, errors = np.array(game.view().unseen.counts), np.zeros(2)
    for hand, belief in zip(game.hands, found.beliefs or (), strict=True):
        if belief:
            guesses = [list(belief.expected.values()), unseen * len(hand) / unseen.sum()]
            errors += np.square(np.array(guesses) - hand.counts).sum(axis=1)
    return errors


def _play(options: argparse.Namespace, number: int) -> tuple[list[list[str]], Array]:
    game = opening(PRESETS[options.rules], options.seed, number)
    search = advice.SearchOptions(level=options.level, time_ms=10_000, top=1)
    codes, errors, turn = [], np.zeros(2), 1
    while not game.finished:
        play, *others = game.legal_moves()
        if others or turn >= FIRST_TURN:
            found = advice.suggest(game.view(), search, explain=turn >= FIRST_TURN)
            play = found.suggestions[0].play
            if others:
                codes.append([reason.code for reason in found.suggestions[0].reasons])
            errors += squared_errors(game, found) if found.beliefs else 0
        game, turn = game.after(play), turn + 1
    return codes, errors


def _ratio(parts: Array) -> str:
    """The ratio of two sums over games, with its 95% interval."""
    above, below = parts.T
    ratio = above.sum() / below.sum()
    return (
        f"{ratio:.3f} ± {1.96 * np.sqrt(np.square(above - ratio * below).sum()) / below.sum():.3f}"
    )


def main() -> None:
    parser = new_parser(__doc__, deals=200)
    parser.add_argument("level", choices=LEVELS, nargs="?", default="normal")
    parser.add_argument("--rules", choices=PRESETS, default="classic")
    options = parser.parse_args()
    games, errors = zip(*run_deals(partial(_play, options), options), strict=True)
    turns = [codes for game in games for codes in game]
    used = Counter(code for codes in turns for code in codes)
    print_table(
        ("reason", "share of best plays"),
        [(code, f"{count / len(turns):.3f}") for code, count in used.most_common()],
    )

    def only(bare: set[str]) -> str:
        return _ratio(np.array([(sum(map(bare.issuperset, game)), len(game)) for game in games]))

    rows = [
        ("best plays", len(turns)),
        ("explained only by counting", only(COUNTING)),
        ("only by counting or by `wins_more`", only(COUNTING | {"wins_more"})),
        ("squared error of the beliefs, against sharing by size", _ratio(np.array(errors))),
    ]
    print_table(("measure", "value"), rows)


if __name__ == "__main__":
    main()
