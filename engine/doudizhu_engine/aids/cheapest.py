"""With wilds, the cheapest play of each type, size and rank, found without listing the others."""

from collections.abc import Callable, Iterator
from functools import cache

from doudizhu_engine.game.cards import Cards, count_of, without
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
    naturals, count = hand.packed - wilds, count_of(wilds)

    @cache
    def choices(shape: int) -> list[tuple[int, tuple[int, ...], int]]:
        found = kicker_choices(SHAPES[shape], naturals)
        return sorted((filling, cost(each), each) for filling, each in found if filling <= count)

    for body in bodies_above(last):
        lacking, shape = without(body.cards, naturals), SHAPES[body.shape]
        spent = count_of(lacking)
        if spent > count or shape.size > len(hand) or reader.bans(shape.type):
            continue
        if shape.length == 1 and reader.own_rank_only and not hand.count(body.rank):
            continue
        own = body.cards - lacking
        out_of_reach = body.cards // shape.width * 15
        if rules.any_wings and shape.type is PlayType.PLANE_SINGLES:
            out_of_reach = 0
        for filling, _, kickers in choices(body.shape):
            if spent + filling > count:
                break
            if kickers & out_of_reach or without(own + kickers, naturals):
                continue
            if play := _with_wilds(reader, body, own + kickers, wilds, spent + filling):
                yield play
                break


def _with_wilds(reader: Reader, body: Body, naturals: int, wilds: int, count: int) -> Play | None:
    """Add `count` of the `wilds`: those that can keep their own rank, and then the lowest."""
    lacking = without(body.cards, wilds)
    own = body.cards - lacking & reader.mask
    others, more = wilds - own, count - count_of(own)
    play = read_on(reader, body, naturals + own + lowest(others, more))
    if play and play.stands_for and not without(lacking, naturals):  # only kickers were changed
        for chosen, size in parts(others, more):
            other = read_on(reader, body, naturals + own + chosen) if size == more else None
            if other and not other.stands_for:
                return other
    return play
