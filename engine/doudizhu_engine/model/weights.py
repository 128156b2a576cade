"""The network's shape, and its weights on disk and in kernel memory."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from doudizhu_engine.game.cards import RANK_COUNT
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.kernels.jit import Array, Record, new_record
from doudizhu_engine.kernels.packing import pack_dense, pack_embedding, to_bytes
from doudizhu_engine.model.archive import identity, load_weights
from doudizhu_engine.model.feature_layout import INPUT_VERSION, LAYOUT, ROWS
from doudizhu_engine.model.threats import MOST_COPIES

HEAD = 8  # outputs of a last layer, padded to one vector
# The first three outputs of a head are a prospect; a move's head adds its preference.
WIN_LOGIT, GAIN_LOG, LOSS_LOG, PREFERENCE = range(4)
AS_FARMER = 4  # where a dealt hand's second prospect starts, after that as landlord
GUESS = 128  # the width of the state that guesses a hand, rank by rank
# What a rank adds to that state: a row for the count in the hand, then one for the count left over.
GUESS_STEPS = 2, MOST_COPIES + 1
GUESSES = 2  # hands, at most. The last seat holds what is left.

EMBEDDINGS = {
    "seen": (ROWS["seen"], 384),
    "clues": (ROWS["clues"], GUESS),
    "move": (ROWS["move"], 192),
    "open": (ROWS["open"], 512),
    "dealt": (ROWS["dealt"], 64),
}
DENSE = {
    "trunk": (384, 192),
    "context": (192, 192),
    "guess": (192, GUESS),
    "move_hidden": (192, 64),
    "move_head": (64, HEAD),
    "open_hidden": (512, 128),
    "open_deep": (128, 64),
    "open_head": (64, HEAD),
    "dealt_head": (64, HEAD),
}
_ADDED = ("clues", "move")  # to another layer's output, which is their bias
_PLAIN = {
    "guess_step": (GUESSES, RANK_COUNT, *GUESS_STEPS, GUESS),
    **{
        f"{name}_bias": shape[1:]
        for name, shape in (EMBEDDINGS | DENSE).items()
        if name not in _ADDED
    },
    **{name: shape for name, shape in DENSE.items() if shape[1] == HEAD},
}
_WIDE = {name: shape for name, shape in DENSE.items() if name not in _PLAIN}
_BY_RANK = np.dtype([("weights", np.float32, (GUESS, HEAD)), ("bias", np.float32, HEAD)])
ARRAYS: dict[str, tuple[int, ...]] = {
    **EMBEDDINGS,
    **_WIDE,
    **_PLAIN,
    "guess_head": (GUESSES, RANK_COUNT, GUESS, HEAD),
    "guess_head_bias": (GUESSES, RANK_COUNT, HEAD),
}
IDENTITY = identity("play", INPUT_VERSION, LAYOUT, ARRAYS)

NETWORK = np.dtype(
    [
        *((name, np.int16, (rows, width // 2)) for name, (rows, width) in EMBEDDINGS.items()),
        *((name, np.int32, (rows, width // 2)) for name, (rows, width) in _WIDE.items()),
        *((f"{name}_scale", np.float32, width) for name, (_, width) in EMBEDDINGS.items()),
        *((name, np.float32, shape) for name, shape in _PLAIN.items()),
        ("guess_head", _BY_RANK, (GUESSES, RANK_COUNT)),
    ],
    align=True,
)
# Each kind of game has its own weights, named after a preset. One set for all plays worse.
WEIGHTS_FILES = {
    name: Path(__file__).with_name(f"{name}.npz")
    for name in ("classic", "no_shuffle", "wild", "two_player", "four_player")
}


def to_stored(arrays: Mapping[str, Array]) -> dict[str, Array]:
    """Embeddings take a byte a weight, as in the kernels, and all else two."""
    stored = {name: array.astype(np.float16) for name, array in arrays.items()}
    for name in EMBEDDINGS:
        stored[name], stored[f"{name}_scale"] = to_bytes(arrays[name])
    return stored


def from_stored(stored: Mapping[str, Array]) -> dict[str, Array]:
    names = [name for name in stored if not name.endswith("_scale")]
    return {
        name: stored[name].astype(np.float32) * stored.get(f"{name}_scale", 1) for name in names
    }


def fill_network(network: Record, arrays: Mapping[str, Array]) -> None:
    for name in EMBEDDINGS:
        network[name], network[f"{name}_scale"] = pack_embedding(arrays[name])
    for name in _WIDE:
        network[name] = pack_dense(arrays[name])
    for name in _PLAIN:
        network[name] = arrays[name]
    network["guess_head"]["weights"] = arrays["guess_head"]
    network["guess_head"]["bias"] = arrays["guess_head_bias"]


@cache
def load_network(path: Path) -> Record:
    network = new_record(NETWORK)
    fill_network(network, from_stored(load_weights(path, IDENTITY)))
    return network


def network_name(rules: Rules) -> str:
    if rules.wilds:
        return "wild"
    plain = "no_shuffle" if rules.bombs_per_deal else "classic"
    return {2: "two_player", 4: "four_player"}.get(rules.players, plain)


def network_for(rules: Rules) -> Record:
    return load_network(WEIGHTS_FILES[network_name(rules)])
