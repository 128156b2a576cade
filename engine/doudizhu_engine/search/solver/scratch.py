"""All the memory that one search uses, as a single record."""

import numpy as np

from doudizhu_engine.cards import DECK
from doudizhu_engine.search.jit import Record, new_record
from doudizhu_engine.search.moves import MAX_MOVES, MOVE_TABLE, move_table
from doudizhu_engine.search.solver.features import MAX_FEATURES
from doudizhu_engine.search.solver.node import NODE, SEATS
from doudizhu_engine.search.solver.ordering import NETWORK, load_network
from doudizhu_engine.search.solver.splits import CACHED_SPLIT, MAX_CHAINS, SPLIT, SPLIT_CACHE_SIZE
from doudizhu_engine.search.solver.table import ENTRY, SHELF, SHELF_COUNT, TABLE_SIZE

# The children of every node on one path: at most a play and two passes for each card. Real paths
# touch a few hundred kilobytes of this, and the rest never becomes memory.
_MAX_NODES = SEATS * len(DECK) * MAX_MOVES

SCRATCH = np.dtype(
    [
        ("table", ENTRY, TABLE_SIZE),
        ("shelves", SHELF, SHELF_COUNT),
        ("split_cache", CACHED_SPLIT, SPLIT_CACHE_SIZE),
        ("network", NETWORK),
        ("moves", MOVE_TABLE),
        ("epoch", np.int64),
        ("forbidden", np.int64),
        ("tune", np.int64, 8),
        ("splits", SPLIT, SEATS),
        ("features", np.uint16, MAX_FEATURES),
        ("chains", np.int64, MAX_CHAINS + 1),
        ("listed", np.int64, MAX_MOVES),
        ("nodes", NODE, _MAX_NODES),
    ],
    align=True,
)


def new_scratch() -> Record:
    scratch = new_record(SCRATCH)
    scratch["moves"] = move_table()
    scratch["tune"][:2] = 32, 0
    load_network(scratch["network"])
    return scratch
