"""Self-play in several threads, each with a part of every step's games."""

from concurrent.futures import Executor, Future

import numpy as np

from doudizhu_engine import PRESETS, Rules
from doudizhu_engine.kernels.catalog import catalog_for, compiled_catalog
from doudizhu_engine.kernels.deadline import NO_DEADLINE
from doudizhu_engine.kernels.jit import Array, Record
from doudizhu_engine.kernels.pool import Pool
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.model.workspace import new_workspace
from training.play.deals import MIXES, ROOM_SIZE, openings
from training.play.selfplay import DECISION, LONGEST_GAME, play_games

GAMES = {2: 960, 3: 624, 4: 216}  # in a step, by the number of players
_STEPS_DEALT = 40  # at once, so that each step's games come from many rooms
_DECISIONS = 17_000  # room for those of a step, which are about 12,000


def catalogs_for(rules: Rules) -> tuple[Record, Record]:
    """The second is for chained bombs that beat the rocket."""
    plain = catalog_for(rules)
    return plain, plain if rules.shape.decks > 1 else compiled_catalog(chains_beat_rocket=True)


class Players:
    """`net` may be filled again only while no part is being played."""

    def __init__(
        self, net: Record, earlier: Record, name: str, executor: Executor, parts: int
    ) -> None:
        self._net, self._earlier, self._executor, self._parts = net, earlier, executor, parts
        self._name, self._catalogs = name, catalogs_for(PRESETS[name])
        self._workspaces, self._dealt = Pool(new_workspace), list[Array]()

    def start(self, generator: np.random.Generator) -> list[Future[Array]]:
        """Begin one step's games. Each part comes to its decisions."""
        if not self._dealt:
            with self._workspaces.lease() as work:
                scratch = Scratch(self._catalogs[0], self._net, work, NO_DEADLINE)
                rooms = _STEPS_DEALT * GAMES[PRESETS[self._name].players] // ROOM_SIZE
                games = openings(scratch, generator, rooms, MIXES[self._name])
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
