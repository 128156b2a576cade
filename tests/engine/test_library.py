import subprocess
import sys

from doudizhu_engine import PlayType, Rules


def test_the_plain_engine_loads_no_compiler_and_no_web_framework():
    code = "import sys; from doudizhu_engine import *; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numba", "numpy", "flask", "marshmallow"} & set(loaded)


def test_rules_given_a_plain_set_can_be_hashed():
    assert Rules(banned={PlayType.BOMB}) in {Rules(banned=frozenset({PlayType.BOMB}))}
