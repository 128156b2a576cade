"""The likely turns after a move.

Each other seat makes the move that the policy chooses in most of the worlds still in play, and the
worlds in which it would not are dropped. So a whole line is true of at least one likely world.
"""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from doudizhu_engine.advice.results import Step
from doudizhu_engine.beliefs.posterior import Sample, thin
from doudizhu_engine.beliefs.view import read_view, replay_moves
from doudizhu_engine.game.cards import NO_CARDS
from doudizhu_engine.game.plays import Play
from doudizhu_engine.game.position import Position
from doudizhu_engine.game.progress import Progress
from doudizhu_engine.kernels.jit import Array, Record
from doudizhu_engine.kernels.moves import MAX_MOVES
from doudizhu_engine.kernels.state import copy_game
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.model.weights import PREFERENCE
from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.search.limits import EFFORTS, NO_SEARCH
from doudizhu_engine.search.rollouts import read_moves
from doudizhu_engine.search.turn import assess

TURNS = 9
WORLDS = 24
_NONE_WANTED = np.empty(0, np.int64)


class Lines:
    def __init__(self, scratch: Scratch, found: Assessment, sample: Sample) -> None:
        self._scratch, self._found = scratch, found
        kept, weights = thin(sample.weights, WORLDS, 0.5)
        self._worlds = list(zip(sample.worlds[kept], weights.tolist(), strict=True))
        self._outputs = np.empty((MAX_MOVES, PREFERENCE + 1))

    def after(self, index: int) -> tuple[Step, ...]:
        """The move at `index` and the turns after it. A proved win goes on to the game's end.

        The line stops short if time runs out.
        """
        found, view = self._found, self._found.view
        wanted = float(found.sure[index]) if found.proves_win(index) else 0.0
        position, worlds = view.position, self._worlds
        move: int | None = int(found.moves[index])
        moves, steps = list[int](), list[Step]()
        while move is not None:
            moves.append(move)
            steps.append(Step(position.seat, view.play(move)))
            position = _after(position, steps[-1].play, view.position.seat)
            if position.finished or self._scratch.expired() or (not wanted and len(steps) == TURNS):
                break
            made = np.array(moves)
            if position.seat == view.position.seat:
                collected = self._game(worlds[0][0], made)["multiple"]
                move = self._own_move(position, wanted / collected)
            else:
                choosers = defaultdict(list)
                for world in worlds:
                    choosers[self._favourite(self._game(world[0], made))].append(world)
                move, worlds = max(choosers.items(), key=lambda item: sum(w for _, w in item[1]))
        return tuple(steps)

    def _game(self, world: Array, moves: Array) -> Record:
        start = copy_game(self._found.view.game)
        start["untracked"] -= world.sum() - start["hands"].sum()
        start["hands"][: len(world)] = world
        game = copy_game(start)
        replay_moves(self._scratch.catalog, start, moves, game)
        return game

    def _favourite(self, game: Record) -> int:
        scratch, outputs = self._scratch, self._outputs
        count = read_moves(scratch.catalog, scratch.net, scratch.work, game, _NONE_WANTED, outputs)
        return int(scratch.work["moves"][outputs[:count, PREFERENCE].argmax()])

    def _own_move(self, position: Position, owed: float) -> int | None:
        """The move of `instant`, or one that is proved to collect what a proved win still owes."""
        view = read_view(position, position.hand or NO_CARDS, self._found.view.for_score)
        found = assess(self._scratch, view, NO_SEARCH)
        if not owed:
            return int(found.moves[found.figures().ranking[0]])
        for effort in EFFORTS.values():
            if found.sure.max() < owed:
                found = assess(self._scratch, view, effort._replace(nodes=0))
        return int(found.moves[found.sure.argmax()]) if found.sure.any() else None


def _after(position: Position, play: Play, own_seat: int) -> Position:
    """The table after a play. `hand` stays that of `own_seat`, whoever is on turn."""
    at, hand = position, position.hand or NO_CARDS
    progress = Progress(*(getattr(at, name) for name in Progress._fields)).after(play)
    shown = tuple(
        cards - play.cards if cards and seat == at.seat else cards
        for seat, cards in enumerate(at.shown)
    )
    rest = hand - play.cards if at.seat == own_seat else hand
    return replace(at, **progress._asdict(), hand=rest, shown=shown)
