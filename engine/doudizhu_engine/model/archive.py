"""Files of weights, each with an identity that says which code it fits. This loads no Numba."""

import hashlib
import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from textwrap import shorten
from typing import Any

import numpy as np

FORMAT = 1
_PACKAGE = Path(__file__).parent.parent


def identity(network: str, inputs: int, layout: object, widths: object) -> dict[str, Any]:
    """`inputs` is a version, raised when a feature changes its meaning but not its `layout`."""
    parts = {"network": network, "input version": inputs, "layout": layout, "widths": widths}
    return {"format": FORMAT, **json.loads(json.dumps(parts))}


def save_weights(path: Path, made_for: Mapping[str, Any], arrays: Mapping[str, Any]) -> None:
    np.savez_compressed(path, allow_pickle=False, identity=json.dumps(made_for), **arrays)


def open_weights(path: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    """The identity and the arrays of any file of weights."""
    with np.load(path, allow_pickle=False) as file:
        arrays = dict(file)
    return json.loads(str(arrays.pop("identity", "{}"))), arrays


def load_weights(path: Path, needed: Mapping[str, Any]) -> dict[str, Any]:
    """The arrays, or a `ValueError` that names the part of the identity that does not fit."""
    found, arrays = open_weights(path)
    for part, value in needed.items():
        if found.get(part) != value:
            mine, needs = (shorten(str(one), 40) for one in (found.get(part), value))
            raise ValueError(f"{path} does not fit this engine: its {part} is {mine}, not {needs}")
    return arrays


@cache
def model_id() -> str:
    """A digest of all the weights that ship in the package."""
    files = sorted(_PACKAGE.rglob("*.npz"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]
