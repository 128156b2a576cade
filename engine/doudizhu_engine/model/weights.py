"""The network's shape, and its weights on disk and in kernel memory."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from doudizhu_engine.kernels.jit import Array, Record, new_record
from doudizhu_engine.kernels.packing import pack_dense, pack_embedding
from doudizhu_engine.model.archive import identity, load_weights
from doudizhu_engine.model.feature_layout import (
    DEALT_ROWS,
    INPUT_VERSION,
    LAYOUT,
    MOVE_ROWS,
    OPEN_ROWS,
    VIEW_ROWS,
)

SHIPPED_WEIGHTS = Path(__file__).with_name("weights.npz")

HEAD = 8  # outputs of a last layer, padded to one vector
# The first three outputs of a head are a prospect; a move's head adds its preference.
WIN_LOGIT, GAIN_LOG, LOSS_LOG, PREFERENCE = range(4)
AS_FARMER = 4  # where a dealt hand's second prospect starts, after that as landlord
BELIEF_OUTPUTS = 80  # 15 ranks by 5 counts, padded

EMBEDDINGS = {
    "seen": (VIEW_ROWS, 256),
    "move": (MOVE_ROWS, 128),
    "open": (OPEN_ROWS, 256),
    "dealt": (DEALT_ROWS, 64),
}
DENSE = {
    "trunk": (256, 128),
    "context": (128, 128),
    "belief": (128, BELIEF_OUTPUTS),
    "move_hidden": (128, 48),
    "move_head": (48, HEAD),
    "open_hidden": (256, 64),
    "open_deep": (64, 32),
    "open_head": (32, HEAD),
    "dealt_head": (64, HEAD),
}
BIASES = {
    f"{name}_bias": shape[1] for name, shape in (EMBEDDINGS | DENSE).items() if name != "move"
}
_HEADS = {name: shape for name, shape in DENSE.items() if shape[1] == HEAD}
_WIDE = {name: shape for name, shape in DENSE.items() if name not in _HEADS}

IDENTITY = identity("play", INPUT_VERSION, LAYOUT, EMBEDDINGS | DENSE)

NETWORK = np.dtype(
    [
        *((name, np.int16, (rows, width // 2)) for name, (rows, width) in EMBEDDINGS.items()),
        *((name, np.int32, (rows, width // 2)) for name, (rows, width) in _WIDE.items()),
        *((f"{name}_scale", np.float32, width) for name, (_, width) in EMBEDDINGS.items()),
        *((name, np.float32, shape) for name, shape in (_HEADS | BIASES).items()),
    ],
    align=True,
)


def fill_network(network: Record, arrays: Mapping[str, Array]) -> None:
    for name in EMBEDDINGS | DENSE | BIASES:
        values = np.asarray(arrays[name], np.float32)
        if name in EMBEDDINGS:
            values, network[f"{name}_scale"] = pack_embedding(values)
        network[name] = pack_dense(values) if name in _WIDE else values


@cache
def load_network(path: Path = SHIPPED_WEIGHTS) -> Record:
    network = new_record(NETWORK)
    fill_network(network, load_weights(path, IDENTITY))
    return network
