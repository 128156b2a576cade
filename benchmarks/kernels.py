"""Time the move generator beside DouZero's and RLCard's, and count rollouts a second."""

from collections.abc import Callable

import numpy as np
from douzero.env.move_generator import MovesGener
from rlcard.games.doudizhu.judger import DoudizhuJudger

from benchmarks.arena.douzero_table import to_numbers
from benchmarks.arena.referee import shuffle
from benchmarks.measuring import new_parser, print_table, timed
from doudizhu_engine import PRESETS, Cards, Table, advice, read_table
from doudizhu_engine.beliefs.skills import draw_alike
from doudizhu_engine.beliefs.view import read_view
from doudizhu_engine.beliefs.worlds import sample_worlds
from doudizhu_engine.game.catalog import forbidden
from doudizhu_engine.kernels.catalog import compiled_catalog
from doudizhu_engine.kernels.deadline import NO_DEADLINE
from doudizhu_engine.kernels.jit import Array, Record, kernel
from doudizhu_engine.kernels.moves import MAX_MOVES, PASS_MOVE, add_moves
from doudizhu_engine.model.scratch import lease
from doudizhu_engine.search.first_look import first_look
from doudizhu_engine.search.limits import DECIDED
from doudizhu_engine.search.rollouts import Depth, roll_out_for_seat

_RULES = PRESETS["classic"]
_REPEATS = 3
_OPENINGS, _WORLDS, _MOVES = 100, 60, 3


@kernel
def _list_all(table: Record, hands: Array, mask: int, out: Array) -> int:
    total = 0
    for hand in hands:
        total += add_moves(table, hand, PASS_MOVE, mask, out, 0)
    return total


def _seconds(run: Callable[[], object]) -> float:
    spent: list[float] = []
    with timed(spent):
        run()
    return spent[0] / 1e3


def _time_generators(hands: list[Cards]) -> None:
    packed, out = np.array([hand.packed for hand in hands]), np.empty(MAX_MOVES, np.int64)
    numbers, letters = [to_numbers(hand) for hand in hands], [str(hand) for hand in hands]
    generators: dict[str, Callable[[], object]] = {
        "kernel": lambda: _list_all(compiled_catalog(), packed, forbidden(_RULES), out),
        "DouZero": lambda: [len(MovesGener(hand).gen_moves()) for hand in numbers],
        "RLCard": lambda: [len(DoudizhuJudger.playable_cards_from_hand(hand)) for hand in letters],
    }
    best = {name: min(_seconds(run) for _ in range(_REPEATS)) for name, run in generators.items()}
    rows = [
        (name, f"{spent / len(hands) * 1e6:.2f}", f"{spent / best['kernel']:.0f}")
        for name, spent in best.items()
    ]
    print_table(("generator", "µs a 20-card hand", "against the kernel"), rows)


def _time_rollouts(hand: Cards) -> float:
    """The seconds that the policy's favourite opening leads take to roll out."""
    view = read_view(read_table(Table(), _RULES, hand), hand, for_score=False)
    with lease(_RULES, 0, NO_DEADLINE) as scratch:
        moves = first_look(scratch, view).moves[:_MOVES].copy()
        worlds, _ = sample_worlds(scratch, view, _WORLDS)
        players = draw_alike(scratch.work, view.kinds, _WORLDS)
        return _seconds(
            lambda: roll_out_for_seat(scratch, view, worlds, players, moves, Depth(DECIDED))
        )


def main() -> None:
    options = new_parser(__doc__, deals=2000, jobs=False).parse_args()
    advice.warm_up()
    hands = [shuffle(options.seed, number).for_landlord(0)[0] for number in range(options.deals)]
    _time_generators(hands)
    spent = [_time_rollouts(hand) for hand in hands[:_OPENINGS]]
    print(f"{_WORLDS * _MOVES / np.mean(spent):.0f} rollouts a second from the opening lead")


if __name__ == "__main__":
    main()
