"""Finding how many cards each seat can have played, given the order of play.

The test is sufficient, and looks at sizes alone. It tries games of one plain form: the landlord
leads whatever it likes, one trick passes the lead from seat to seat, each leads whatever it likes
in turn, and a last trick leaves the latest play on the table.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import islice, permutations, product, repeat
from operator import add, contains
from typing import NamedTuple

from doudizhu_engine.game.catalog import SHAPES
from doudizhu_engine.game.two_decks import TWO_DECK_SHAPES

# By seats: the sets of counts tried near the first guess, and near the fewest cards played.
_TRIES = {2: 80, 3: 80, 4: 12}
_REACH = {1: 20, 2: 10, 3: 4, 4: 2}  # how far each guess may move, by the number of them

_Plays = tuple[int | None, ...]


class Course(NamedTuple):
    """What is known of the turns so far."""

    landlord: int
    holder: int  # it made the latest play: the one on the table, or one that won it the lead
    size: int  # of the play on the table, or 0
    answers: frozenset[int]  # the sizes of the plays that it can beat
    plays: _Plays  # by seat, how many it has made, if that is given
    sizes: frozenset[int]  # those of all the plays


@cache
def play_sizes(decks: int) -> frozenset[int]:
    return frozenset(shape.size for shape in (SHAPES if decks == 1 else TWO_DECK_SHAPES)[1:])


@lru_cache(maxsize=4096)
def nearest_possible(
    spent: tuple[int, ...], spans: tuple[range, ...], course: Course
) -> tuple[int, ...]:
    """`spent`, moved within `spans` as little as it takes. It stays if nothing near will do."""
    free = tuple(len(span) > 1 for span in spans)
    for start in (spent, [span.start for span in spans]):
        nearby = (tuple(map(add, start, move)) for move in _moves(free))
        within = (one for one in nearby if all(map(contains, spans, one)))
        for guess in islice(within, _TRIES[len(spent)]):
            if _is_possible(guess, course):
                return guess
    return spent


@cache
def _moves(free: tuple[bool, ...]) -> list[tuple[int, ...]]:
    """Changes to the `free` seats, from the smallest up."""
    reach = _REACH.get(sum(free), 0)
    moves = product(*(range(reach, -reach - 1, -1) if moving else (0,) for moving in free))
    return sorted(moves, key=lambda move: sum(map(abs, move)))


def _is_possible(spent: tuple[int, ...], course: Course) -> bool:
    landlord, holder, size, answers, plays, sizes = course
    if not size:
        return any(spent) and _wins_lead(holder, spent, plays, landlord, sizes)
    spent, plays = _without((holder,), size, spent, plays)
    return _wins_lead(holder, spent, plays, landlord, sizes) or any(
        _wins_lead(trick[0], *_without(trick, answered, spent, plays), landlord, sizes)
        for trick in _last_tricks(len(spent), holder)
        for answered in answers
        if answered <= spent[trick[0]]
    )


@cache
def _last_tricks(seats: int, holder: int) -> list[tuple[int, ...]]:
    """The seats that may have played before `holder` in the last trick, its leader first."""
    orders = (order for length in range(seats) for order in permutations(range(seats), length + 1))
    possible = ((first, *sorted(rest)) for first, *rest in orders if [first, *rest][-1] != holder)
    return list(dict.fromkeys(possible))


def _without(
    seats: Sequence[int], size: int, spent: tuple[int, ...], plays: _Plays
) -> tuple[tuple[int, ...], _Plays]:
    """The cards spent and the plays made before one play by each of `seats`."""
    return (
        tuple([cards - size * (seat in seats) for seat, cards in enumerate(spent)]),
        tuple([n if n is None else n - (seat in seats) for seat, n in enumerate(plays)]),
    )


def _wins_lead(
    leader: int, spent: tuple[int, ...], plays: _Plays, landlord: int, sizes: frozenset[int]
) -> bool:
    """Whether whole tricks can spend these cards and leave `leader` on lead."""
    if min(spent) < 0 or not all(map(_splits, spent, plays, repeat(sizes))):
        return False
    if sum(spent) == spent[landlord]:
        return leader == landlord
    # The plays that each seat makes in the trick that passes the lead on.
    turns = [int(cards > 0) for cards in spent]
    turns[landlord] = 1 + (leader == landlord)
    longest = min([cards // n for cards, n in zip(spent, turns, strict=True) if n])
    return turns[leader] > 0 and any(
        all(
            _splits(cards - n * size, made if made is None else made - n, sizes)
            for cards, made, n in zip(spent, plays, turns, strict=True)
        )
        for size in sizes
        if size <= longest
    )


def _splits(cards: int, plays: int | None, sizes: frozenset[int]) -> bool:
    """Whether so many cards can be so many plays."""
    if plays is None:
        return True
    return cards in sizes if plays == 1 else 0 < plays <= cards or plays == cards == 0
