"""Self-play in several threads, each with a part of every step's games."""

from concurrent.futures import Executor, Future

import numpy as np

from doudizhu_engine import PRESETS
from doudizhu_engine.kernels.catalog import catalog_for, compiled_catalog
from doudizhu_engine.kernels.deadline import NO_DEADLINE
from doudizhu_engine.kernels.jit import Array, Record
from doudizhu_engine.kernels.pool import Pool
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.model.workspace import new_workspace
from training.play.deals import MIXES, ROOM_SIZE, openings
from training.play.selfplay import DECISION, LONGEST_GAME, play_games

GAMES = {1: 624, 2: 216}  # in a step, by the number of decks
_STEPS_DEALT = 40  # at once, so that each step's games come from many rooms
_DECISIONS = 17_000  # room for those of a step, which are about 12,000


def catalogs_for(decks: int) -> tuple[Record, Record]:
    """The second is for chained bombs that beat the rocket."""
    if decks > 1:
        return (catalog_for(PRESETS["four_player"]),) * 2
    return compiled_catalog(), compiled_catalog(chains_beat_rocket=True)


class Players:
    """`net` may be filled again only while no part is being played."""

    def __init__(
        self, net: Record, earlier: Record, decks: int, executor: Executor, parts: int
    ) -> None:
        self._net, self._earlier, self._executor, self._parts = net, earlier, executor, parts
        self._decks, self._catalogs = decks, catalogs_for(decks)
        self._workspaces, self._dealt = Pool(new_workspace), list[Array]()

    def start(self, generator: np.random.Generator) -> list[Future[Array]]:
        """Begin one step's games. Each part comes to its decisions."""
        if not self._dealt:
            with self._workspaces.lease() as work:
                scratch = Scratch(self._catalogs[0], self._net, work, NO_DEADLINE)
                rooms = _STEPS_DEALT * GAMES[self._decks] // ROOM_SIZE
                games = openings(scratch, generator, rooms, MIXES[self._decks])
            self._dealt = np.split(games, _STEPS_DEALT)
        parts = np.array_split(self._dealt.pop(), self._parts)
        return [
            self._executor.submit(self._play, one, generator.integers(1 << 63)) for one in parts
        ]

    def _play(self, games: Array, seed: np.integer) -> Array:
        decisions = np.zeros(_DECISIONS // self._parts + LONGEST_GAME, DECISION)
        with self._workspaces.lease() as work:
            work["random"] = seed
            count = play_games(self._catalogs, self._net, self._earlier, work, games, decisions)
        return decisions[:count]
