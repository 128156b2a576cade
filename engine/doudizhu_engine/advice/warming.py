"""Compiling the kernels ahead of the first request.

They fall into two sets that share little code. With nothing in the cache, a second process compiles
the guess, the proofs and the solver while this one compiles those that run the policy.
"""

import gc
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import numba
import numpy as np

from doudizhu_engine.advice.calls import advise_call
from doudizhu_engine.advice.results import SearchOptions
from doudizhu_engine.advice.skill import beginners_move
from doudizhu_engine.advice.suggestions import suggest
from doudizhu_engine.beliefs.posterior import Beliefs
from doudizhu_engine.beliefs.view import read_view
from doudizhu_engine.beliefs.worlds import sample_worlds
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.rules import CLASSIC, PRESETS
from doudizhu_engine.kernels.catalog import catalog_for, compiled_catalog
from doudizhu_engine.kernels.deadline import NO_DEADLINE
from doudizhu_engine.kernels.jit import is_cached
from doudizhu_engine.model.scratch import lease
from doudizhu_engine.model.weights import network_for
from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.search.facts import move_facts
from doudizhu_engine.search.first_look import first_look
from doudizhu_engine.search.proofs import find_wins
from doudizhu_engine.solver import driver, search
from doudizhu_engine.table import Table, read_table

_UNHURRIED = SearchOptions(time_ms=3_600_000)  # compiling counts against a search's clock
_HAND = Cards.of("334456789TTJQKA22")
_POSITION = read_table(Table(calls=["3"], history=[Cards.of("5")]), CLASSIC, _HAND)


def warm_up(report: Callable[[str], None] = lambda _: None) -> None:
    """Compile every kernel, or load it from the cache. `report` is told what is under way.

    Without this, the first call of each function compiles what it needs and overruns `time_ms`.
    """
    with _quick_compiler():
        report("preparing the play search")
        with ExitStack() as stack:
            if not is_cached(search.prove) and (os.cpu_count() or 1) > 1:
                stack.enter_context(_second_process())
            _compile_network()
            report("preparing the open-hand solver")
        _compile_exact()
        suggest(_POSITION, _UNHURRIED)
        # Every variant runs on the same kernels, and differs only in its data.
        compiled_catalog(any_wings=True)
        for rules in PRESETS.values():
            catalog_for(rules)
            network_for(rules)


@contextmanager
def _second_process() -> Iterator[None]:
    """Leaving waits for it. Whatever it fails to compile is compiled here afterwards."""
    command, paths = [sys.executable, "-m", __name__], {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen(command, env=os.environ | paths, stdout=subprocess.DEVNULL) as process:
        try:
            yield
            process.wait()
        finally:
            process.kill()


@contextmanager
def _quick_compiler() -> Iterator[None]:
    """Leave out two slow jobs that gain nothing here.

    One is looking for garbage among the compiler's millions of objects. The other is vectorising
    loops, since the kernels spell out their own vectors.
    """
    collecting, vectorising = gc.isenabled(), numba.config.LOOP_VECTORIZE
    gc.disable()
    numba.config.LOOP_VECTORIZE = 0
    try:
        yield
    finally:
        numba.config.LOOP_VECTORIZE = vectorising
        if collecting:
            gc.enable()


def _compile_network() -> None:
    view = read_view(_POSITION, _HAND, True)
    with lease(CLASSIC, 0, NO_DEADLINE) as scratch:
        beginners_move(scratch, first_look(scratch, view))
        Beliefs(scratch, view).draw(1)
    advise_call(CLASSIC, 0, [], _HAND, _UNHURRIED)


def _compile_exact() -> None:
    view = read_view(_POSITION, _HAND, True)
    found = Assessment.of(view, np.zeros(1, np.int64), np.zeros(1), np.zeros((1, 3)))  # a pass
    with lease(CLASSIC, 0, NO_DEADLINE) as scratch:
        sample_worlds(scratch, view, 1)  # first, so that the other process finds it in the cache
        find_wins(scratch, found, nodes=1)
        move_facts(scratch, view, found.moves)
    driver.warm_up()


if __name__ == "__main__":
    with _quick_compiler():
        _compile_exact()
