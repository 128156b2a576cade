"""Compiling the kernels ahead of the first request."""

from collections.abc import Callable

from doudizhu_engine.advice.calls import advise_call
from doudizhu_engine.advice.results import SearchOptions
from doudizhu_engine.advice.suggestions import suggest
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.rules import CLASSIC
from doudizhu_engine.kernels.moves import compiled_catalog
from doudizhu_engine.solver import driver
from doudizhu_engine.table import Table, read_table

_UNHURRIED = SearchOptions(time_ms=3_600_000)  # compiling counts against a search's clock


def warm_up(report: Callable[[str], None] = lambda _: None) -> None:
    """Compile every kernel, or load it from the cache. `report` is told what is under way.

    Without this, the first call of each function compiles what it needs and overruns `time_ms`.
    """
    report("preparing the open-hand solver")
    driver.warm_up()
    report("preparing the play search")
    hand = Cards.of("334456789TTJQKA22")
    table = Table(calls=["3"], history=[Cards.of("5")])
    suggest(read_table(table, CLASSIC, hand), _UNHURRIED)
    advise_call(CLASSIC, 0, [], hand, _UNHURRIED)
    suggest(read_table(table, CLASSIC, hand), SearchOptions(skill=1))
    # Every variant runs on the same kernels, and differs only in its data.
    compiled_catalog(any_wings=True)
