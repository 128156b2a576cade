"""How cards that may hold wilds fit a body of the catalog. All cards here are packed.

The plays with wilds are far too many for a table, so each is worked out from a natural body.
"""

from collections.abc import Iterator

from doudizhu_engine.game.cards import JOKERS, ONES, Cards, Rank, size_of, without
from doudizhu_engine.game.catalog import SHAPES, Body, Shape, allows, forbidden
from doudizhu_engine.game.play_types import TYPE_INDEX, PlayType
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.game.shape import BOMB_SIZE, Tier

_UNITS = [1 << 4 * rank for rank in range(Rank.SMALL_JOKER)]  # what a wild may stand for


def groups(cards: int) -> Iterator[tuple[int, int]]:
    """For each rank that is present, from the lowest: one card of it, and how many there are."""
    while cards:
        shift = (cards & -cards).bit_length() - 1 & ~3
        count = cards >> shift & 15
        yield 1 << shift, count
        cards -= count << shift


def lowest(cards: int, count: int) -> int:
    """The lowest `count` of `cards`."""
    taken = 0
    for unit, held in groups(cards):
        if held >= count:
            return taken + count * unit
        taken, count = taken + held * unit, count - held
    return taken


def parts(cards: int, most: int, width: int = 1) -> list[tuple[int, int]]:
    """Each part of `cards`, with its size, that fits in `most` sets of `width` of a rank."""
    found = [(0, 0, 0)]
    for unit, count in groups(cards):
        found += [
            (part + taken * unit, size + taken, sets + more)
            for taken in range(1, count + 1)
            for more in [-(-taken // width)]
            for part, size, sets in found
            if sets + more <= most
        ]
    return [(part, size) for part, size, _ in found]


def kicker_choices(shape: Shape, naturals: int) -> list[tuple[int, int]]:
    """How many wilds each choice of natural kickers needs to fill it up, and the choice."""
    width = shape.kicker_width or 1
    choices = parts(naturals if width == 1 else naturals & ~JOKERS, shape.kickers, width)
    return [(shape.kickers * width - size, part) for part, size in choices]


class Reader:
    """Reads cards under one set of rules and wild ranks."""

    def __init__(self, rules: Rules, wild: Cards) -> None:
        if wild:
            rules.check_wild(wild, complete=False)
        self.mask = 15 * wild.packed  # picks out the wilds among some cards
        self.withheld = forbidden(rules)
        self.long_bombs = rules.long_bombs
        self.own_rank_only = rules.wilds_alone == "own"
        self._units = [unit for unit, _ in groups(wild.packed)]

    def bans(self, play_type: PlayType) -> bool:
        return bool(self.withheld >> TYPE_INDEX[play_type] & 1)

    def bomb(self, cards: int) -> tuple[int, Tier] | None:
        """The rank and the tier of the bomb that `cards` form, if they do."""
        wilds, size = cards & self.mask, size_of(cards)
        naturals = cards - wilds
        if size < BOMB_SIZE or (size > BOMB_SIZE and not self.long_bombs):
            return None
        rank = ((naturals or wilds).bit_length() - 1) // 4
        below = (1 << 4 * rank) - 1
        if naturals & (below | JOKERS) or self.bans(PlayType.BOMB):
            return None
        if naturals:
            return rank, Tier.SOFT if wilds else Tier.HARD
        return rank, Tier.MIXED if wilds & below else Tier.PURE

    def fit(self, body: Body, cards: int) -> tuple[int, int] | None:
        """Read `cards`, of the right size, as a play that is no bomb and has this body.

        Gives the real cards that make up the body, and all the cards as they are read. A wild
        keeps its own rank where it can.
        """
        shape, lacking = SHAPES[body.shape], without(body.cards, cards)
        rest = cards - body.cards + lacking
        spare = rest & self.mask
        if lacking & JOKERS or size_of(lacking) > size_of(spare) or self.bans(shape.type):
            return None
        if not cards & ~self.mask and shape.size >= BOMB_SIZE:
            return None
        if shape.length == 1 and self.own_rank_only and lacking == body.cards:
            return None
        if not shape.kickers:
            return cards, body.cards
        unpaired = rest & ONES if shape.kicker_width == 2 else 0
        if not lacking and not unpaired and allows(body, rest, self.withheld):
            return body.cards, cards
        kickers = self._fill_kickers(body, shape, rest - spare, spare)
        if kickers is None:
            return None
        changed = lowest(without(spare, kickers), size_of(lacking))
        return body.cards - lacking + changed, body.cards + kickers

    def _fill_kickers(self, body: Body, shape: Shape, kickers: int, spare: int) -> int | None:
        """The natural `kickers` as read once wilds have filled them up, if the rules allow any."""
        width = shape.kicker_width
        if width == 2:
            kickers += kickers & ONES
        free = shape.kickers - size_of(kickers) // width
        if free <= 0:
            return kickers if not free and allows(body, kickers, self.withheld) else None
        for _ in range(free):
            left = without(spare, kickers)
            own = [unit for unit in self._units if left & 15 * unit]
            own.sort(key=lambda unit: left // unit % 16 < width)
            for unit in own + _UNITS:
                if allows(body, kickers + width * unit, self.withheld):
                    kickers += width * unit
                    break
            else:
                return None
        return kickers
