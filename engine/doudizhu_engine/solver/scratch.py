"""All the memory that one search uses, as a single record."""

import numpy as np

from doudizhu_engine.game.catalog import MAX_HAND
from doudizhu_engine.kernels.catalog import CATALOG, compiled_catalog
from doudizhu_engine.kernels.jit import Record, new_record
from doudizhu_engine.model.archive import load_weights
from doudizhu_engine.solver.features import MAX_FEATURES, PROFILE
from doudizhu_engine.solver.fewest_plays import FEWEST_PLAYS
from doudizhu_engine.solver.goals import NEED_TABLE
from doudizhu_engine.solver.node import NODE, SEATS
from doudizhu_engine.solver.ordering import (
    CORRECTION,
    CORRECTION_COUNT,
    IDENTITY,
    NETWORK,
    WEIGHTS_FILE,
    set_weights,
)
from doudizhu_engine.solver.pruning.patterns import BUCKET, BUCKET_COUNT
from doudizhu_engine.solver.splits import CACHED_SPLIT, MAX_CHAINS, SPLIT, SPLIT_CACHE_SIZE
from doudizhu_engine.solver.transpositions import ENTRY, TABLE_SIZE
from doudizhu_engine.solver.wild_moves import LISTED_SET, MAX_LISTED

_MAX_NODES = 1 << 15  # the children of every node on one path: only wilds can come near it

SCRATCH = np.dtype(
    [
        ("table", ENTRY, TABLE_SIZE),
        ("buckets", BUCKET, BUCKET_COUNT),
        ("split_cache", CACHED_SPLIT, SPLIT_CACHE_SIZE),
        ("corrections", CORRECTION, CORRECTION_COUNT),
        ("network", NETWORK),
        ("moves", CATALOG),
        ("process", np.int64),  # the one that last wrote the tables whole
        ("epoch", np.int64),
        ("forbidden", np.int64),
        ("handicap", np.int64),
        ("wild", np.int64),  # a mask: `hand & wild` are a hand's wild cards
        ("wilds_alone", np.bool_),  # they may be read as any rank
        ("long_bombs", np.bool_),
        ("chain_bombs", np.bool_),
        ("catalog", np.int64),  # the `id` of the one that `moves` is a copy of
        ("needs", NEED_TABLE),
        ("fewest", FEWEST_PLAYS, SEATS),  # only for goals that limit the plays
        ("seats", np.int64),  # of the game that `fewest` is for
        ("spare_split", SPLIT),
        ("profiles", PROFILE, SEATS),
        ("features", np.uint16, MAX_FEATURES),
        ("chains", np.int64, MAX_CHAINS + 1),
        ("listed", np.int64, MAX_LISTED + MAX_HAND),  # with room for chained bombs and a pass
        ("listed_count", np.int64),
        ("listed_set", LISTED_SET),
        ("nodes", NODE, _MAX_NODES),
    ],
    align=True,
)


def new_scratch() -> Record:
    scratch = new_record(SCRATCH)
    scratch["moves"] = compiled_catalog()
    set_weights(scratch["network"], load_weights(WEIGHTS_FILE, IDENTITY))
    return scratch
