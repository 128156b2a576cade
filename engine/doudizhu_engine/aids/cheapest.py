"""With wilds, the cheapest play of each type, size and rank, found without listing the others."""

from collections.abc import Callable, Iterator
from functools import cache

from doudizhu_engine.game.cards import ONES, Cards, size_of, without
from doudizhu_engine.game.catalog import SHAPES, Body
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.plays import Play, bodies_above, read_on
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.game.wilds import Reader, kicker_choices, lowest, parts


def cheapest_plays(
    hand: Cards,
    last: Play | None,
    rules: Rules,
    wild: Cards,
    cost: Callable[[int], tuple[int, ...]],
) -> Iterator[Play]:
    """Bombs aside. Each spends the fewest wilds, and then the packed kickers of least `cost`."""
    reader = Reader(rules, wild)
    wilds = hand.packed & reader.mask
    naturals, count = hand.packed - wilds, size_of(wilds)

    @cache
    def choices(shape: int, filling: int) -> list[int]:
        """The natural kickers that need just so many wilds, cheapest first."""
        found = (kickers for needed, kickers in every_choice(shape) if needed == filling)
        return sorted(found, key=lambda kickers: (cost(kickers), kickers))

    every_choice = cache(lambda shape: kicker_choices(SHAPES[shape], naturals))
    size = len(hand)
    for body in bodies_above(last):
        lacking, shape = without(body.cards, naturals), SHAPES[body.shape]
        spent = size_of(lacking)
        if spent > count or shape.size > size or reader.bans(shape.type):
            continue
        if shape.length == 1 and reader.own_rank_only and not hand.count(body.rank):
            continue
        own, out_of_reach = body.cards - lacking, body.cards // shape.width * 15
        if rules.any_wings and shape.type is PlayType.PLANE_SINGLES:
            out_of_reach = 0
        slots = shape.kickers * shape.kicker_width
        fewest = max(slots - size_of(naturals - own), 0)
        plays = (
            _with_wilds(reader, body, own + kickers, wilds, spent + filling)
            for filling in range(fewest, min(slots, count - spent) + 1)
            for kickers in choices(body.shape, filling)
            if not kickers & out_of_reach and not without(own + kickers, naturals)
        )
        if play := next(filter(None, plays), None):
            yield play


def _with_wilds(reader: Reader, body: Body, naturals: int, wilds: int, count: int) -> Play | None:
    """Add `count` of the `wilds`: those that can keep their own rank, and then the lowest."""
    lacking = without(body.cards, wilds)
    own = body.cards - lacking & reader.mask
    others, more = wilds - own, count - size_of(own)
    play = read_on(reader, body, naturals + own + lowest(others, more))
    unpaired = SHAPES[body.shape].kicker_width == 2 and without(naturals, body.cards) & ONES
    if play and play.stands_for and not unpaired and not without(lacking, naturals):
        # Only whole kickers were changed, which other wilds might make at face value.
        for chosen, size in parts(others, more):
            other = read_on(reader, body, naturals + own + chosen) if size == more else None
            if other and not other.stands_for:
                return other
    return play
