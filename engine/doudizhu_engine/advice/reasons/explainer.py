"""Chooses the few reasons that teach the most about each move."""

from collections.abc import Iterator
from itertools import islice

from doudizhu_engine.advice.reasons import figures, finishing, material, tempo
from doudizhu_engine.advice.reasons.overtaking import for_overtaking
from doudizhu_engine.advice.reasons.passing import for_passing, only_move
from doudizhu_engine.advice.reasons.situation import Move, Situation
from doudizhu_engine.advice.reasons.wording import MOST_REASONS, reason
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.text import Reason

RIVALS = 3  # a move is compared with this many of the best


class Explainer:
    """Explains the moves at the `wanted` indices of `found`. `ranking` has the best first."""

    def __init__(
        self,
        scratch: Scratch,
        found: Assessment,
        chances: Array,
        ranking: list[int],
        wanted: list[int],
    ) -> None:
        self._best = ranking[:RIVALS]
        self._at = Situation(scratch, found, chances, sorted({*wanted, *self._best}))

    def explain(self, index: int, sure_multiple: float | None) -> tuple[Reason, ...]:
        """The chief ideas, then a figure from the search. Counting fills any room that is left.

        `sure_multiple` is how many times its stake a proved win collects.
        """
        at, move = self._at, self._at.moves[index]
        found = list(finishing.for_winning(at, move, sure_multiple))
        if at.goes_out(move):
            return tuple(found)
        if at.found.lost[move.index]:
            return tuple(islice(self.last_resorts(move), MOST_REASONS))
        figure = list(islice(self.figures(move), int(sure_multiple is None)))
        found += [*islice(self.ideas(move), MOST_REASONS - len(found) - len(figure)), *figure]
        if not (found and at.wilds):  # counting plays with wilds is slow
            found += islice(self.counts(move), MOST_REASONS - len(found))
        if found:
            return tuple(found)
        en, zh = "Leaves {plays:play}", "还剩 {plays} 手牌"
        return (reason("plays_left", en, zh, plays=at.plays_in(move.rest)),)

    def last_resorts(self, move: Move) -> Iterator[Reason]:
        """A move that is proved to lose has no plans for later."""
        at = self._at
        if move.play.is_pass and len(at.codes) == 1:
            yield only_move(at)
        yield finishing.for_losing(at)
        if at.against_teammate and not move.play.is_pass:
            yield for_overtaking(at, move)
        if at.found.lost.all():
            yield from material.for_the_stake(at, move)
            if not move.play.is_pass:
                yield from finishing.for_blocking(at, move)
                yield from finishing.for_stopping(at, move)

    def ideas(self, move: Move) -> Iterator[Reason]:
        """Every idea that fits a move which does not end the game, the most telling first."""
        at = self._at
        if move.play.is_pass:
            yield from self._for_a_pass(move)
            return
        if at.against_teammate:
            yield for_overtaking(at, move)
        yield from finishing.for_last_play(at, move)
        yield from finishing.for_feeding(at, move)
        yield from finishing.for_blocking(at, move)
        yield from material.for_breaking(at, move, move.index == self._best[0])
        yield from tempo.for_the_seat(at, move)
        yield from tempo.for_holding_the_trick(at, move)
        yield from finishing.for_stopping(at, move)
        yield from material.for_the_stake(at, move)
        yield from material.for_wilds(at, move, self._rivals(move))
        yield from tempo.for_the_record(at, move)
        yield from tempo.for_shedding(at, move)
        yield from tempo.for_the_way_back(at, move)
        yield from material.for_keeping_bombs(at, move)
        yield from tempo.for_contesting(at, move)

    def _for_a_pass(self, move: Move) -> Iterator[Reason]:
        """A pass that gives the game up saves the stake, and nothing for later."""
        at = self._at
        if at.against_opponent and (resigned := list(material.for_the_stake(at, move))):
            yield from resigned
            return
        yield from for_passing(at)
        if at.against_opponent:
            yield from material.for_keeping_bombs(at, move)

    def figures(self, move: Move) -> Iterator[Reason]:
        if self._at.found.sample is not None:
            rivals = self._rivals(move)
            is_best = move.index == self._best[0]
            if is_best:
                yield from figures.for_the_points(self._at, move, rivals)
            yield from figures.for_the_deals(self._at, move, rivals)
            if is_best and rivals:
                yield from figures.for_the_result(self._at, move, rivals[0])

    def counts(self, move: Move) -> Iterator[Reason]:
        yield from material.for_fewer_plays(self._at, move, self._rivals(move))
        yield from tempo.for_the_lowest(self._at, move)

    def _rivals(self, move: Move) -> list[Move]:
        return [self._at.moves[index] for index in self._best if index != move.index]
