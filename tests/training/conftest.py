import pytest

pytest.importorskip("torch", reason="training needs PyTorch: run `make training`")
