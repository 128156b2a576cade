"""The needs of `goals` as Python sees them: what one game can pay, and the table for kernels."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from doudizhu_engine.game.cards import size_of
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.game.shape import BOMB_SIZE
from doudizhu_engine.kernels.bits import at_least
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.shapes import FACTORS, factors_of
from doudizhu_engine.solver.goals import CLAIMANT, MAX_NEEDS, NEED, PLAYS, SPRING, Goal
from doudizhu_engine.solver.hands import rocket_in


class Needs:
    """Numbers the needs of the games that go on from `hands`, and fills in their rows of `table`.

    `multiples` holds every product of factors that those games can still add, in order, and maybe
    more. If it has over `MAX_NEEDS`, some are missing, and no need above 1 may be set.
    """

    def __init__(self, table: Array, rules: Rules, hands: Sequence[int], wild: int) -> None:
        self._table = table
        self._numbers: dict[tuple[int | None, int | None], int] = {(1, 1): 0}
        factors = factors_of(rules)
        times = dict(zip(FACTORS, factors, strict=False))
        times |= {} if rules.spring else {"spring": 1, "anti_spring": 1}
        times |= {} if rules.long_bombs else {"long_bomb": 1}
        self._times = times
        self._chains = factors[len(FACTORS) :] if rules.has_chain_bombs else ()  # from two fours
        self._wilds = {times["soft_bomb"], times["pure_bomb"], times["long_bomb"]}
        beyond = (-(-each // times["bomb"] ** fours) for fours, each in enumerate(self._chains, 2))
        self._link = max(beyond, default=1)
        self._columns = *times.values(), *factors[len(FACTORS) :], max(self._wilds), self._link
        products = {1}
        for choices in self._choices(hands, wild):
            if len(products) <= MAX_NEEDS:
                products |= {product * each for product in products for each in choices}
        self.multiples = sorted(products)

    def state_bits(self, goal: Goal) -> int | None:
        """The fields of a state word, or None if the table has no room."""
        if not (number := self._number(*(self._left(need, 1) for need in goal.needs))):
            return number
        claim = (not goal.by_landlord) << CLAIMANT | goal.spring_ends_after << SPRING
        return max(goal.plays or 0, 0) << PLAYS | number << NEED | claim

    def is_met(self, goal: Goal) -> bool:
        """Whether a game that the claimant has just won meets its goal."""
        spring = self._times["spring" if goal.by_landlord else "anti_spring"]
        need = goal.late_need if (goal.plays or 0) < 0 else goal.need
        return need is not None and need <= (spring if goal.spring_ends_after == 1 else 1)

    def _choices(self, hands: Sequence[int], wild: int) -> Iterator[set[int]]:
        """For each thing that may raise the stake once, the factors that it may give."""
        times = self._times
        yield {times["spring"], times["anti_spring"]}
        for hand in hands:
            fours = at_least(hand & ~wild, BOMB_SIZE)
            links = (fours & fours << 4).bit_count()
            yield from [{times["bomb"]}] * fours.bit_count()
            yield from [{self._link, *self._chains[:links]}] * links
            yield from [self._wilds] * size_of(hand & wild)
            yield {times["rocket"] if rocket_in(hand) else 1}

    def _left(self, need: int | None, times: int) -> int | None:
        """Only one of `multiples` can meet a need, so rounding up to one saves many numbers."""
        if need is None:
            return None
        place = bisect_left(self.multiples, -(-need // times))
        return self.multiples[place] if place < len(self.multiples) else None

    def _number(self, need: int | None, late: int | None) -> int | None:
        if (needs := (need, late)) not in self._numbers:
            row = [(self._left(need, times), self._left(late, times)) for times in self._columns]
            row += [(need, need), (late, late)]
            for following in set(row) - {needs}:
                if self._number(*following) is None:
                    return None
            if len(self._numbers) == MAX_NEEDS:
                return None
            self._numbers[needs] = len(self._numbers)
            self._table[self._numbers[needs]] = [self._numbers[each] for each in row]
        return self._numbers[needs]
