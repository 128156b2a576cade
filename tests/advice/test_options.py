import math

import numpy as np
import pytest

from doudizhu_engine import DoudizhuError
from doudizhu_engine.advice import SearchOptions

REFUSED = {
    "level": ["deeper", "", None, 2],
    "objective": ["points", "", 0],
    "time_ms": [0, -1, math.nan, math.inf, 1e13, "100", True],
    "seed": [-1, 2**63, 0.5, "1", None, math.nan],
    "top": [0, -1, 101, 1.5, True, None, math.inf],
    "skill": [0, 11, 5.5, "5", None],
}


@pytest.mark.parametrize("option", REFUSED)
def test_a_bad_option_is_refused_by_name(option):
    for value in REFUSED[option]:
        with pytest.raises(DoudizhuError, match=f"^{option} must be") as caught:
            SearchOptions(**{option: value})
        assert caught.value.pointer == f"/search/{option}"
        assert repr(value) in caught.value.text.zh


def test_options_are_read_as_the_api_reads_them():
    given = SearchOptions(level=" Deep", objective="WIN", top=100.0, seed=np.int64(7))
    assert repr(given) == repr(SearchOptions(level="deep", objective="win", top=100, seed=7))
    assert SearchOptions(seed=2**63 - 1, time_ms=0.25).time_ms == 0.25
