import pytest

from benchmarks.solver_minimax import Minimax


@pytest.fixture(scope="session")
def minimax():
    return Minimax()
