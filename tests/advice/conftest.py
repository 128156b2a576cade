import pytest


@pytest.fixture(autouse=True)
def _compiled_first(compiled):
    """Compiling must not count against a search's clock."""
