"""Plays: reading them, comparing them, and listing the legal ones."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial

from doudizhu_engine.game.cards import (
    CHAIN_RANKS,
    DECK,
    GUARDS,
    JOKERS,
    LOW_TWO,
    NO_CARDS,
    ONES,
    RANKS,
    ROCKET,
    Cards,
    Rank,
    guarded,
    in_chain,
    size_of,
    without,
)
from doudizhu_engine.game.catalog import (
    MAX_HAND,
    PASS_ROW,
    SHAPES,
    Body,
    Catalog,
    catalog,
    forbidden,
)
from doudizhu_engine.game.multipliers import BombKind
from doudizhu_engine.game.play_types import TYPE_INDEX, PlayType
from doudizhu_engine.game.rules import CLASSIC, Rules
from doudizhu_engine.game.shape import BOMB_SIZE, TIER_INDEX, Tier
from doudizhu_engine.game.two_decks import two_deck_catalog
from doudizhu_engine.game.wilds import Reader, groups, kicker_choices, lowest, parts

_BOMB_TYPES: dict[PlayType, BombKind] = {
    PlayType.BOMB: "bomb",
    PlayType.ROCKET: "rocket",
    PlayType.CHAIN_BOMB: "chain_bomb",
}
_BOMB_KINDS: dict[Tier, BombKind] = {
    Tier.SOFT: "soft_bomb",
    Tier.HARD: "bomb",
    Tier.MIXED: "pure_bomb",
    Tier.PURE: "pure_bomb",
}


@dataclass(frozen=True, slots=True)
class Play:
    """Cards and how they are read. Get one from `classify` or `legal_plays`, or use `PASS`."""

    type: PlayType
    rank: Rank | None  # the highest rank of the body; None for a pass
    length: int  # ranks in the body
    cards: Cards
    body: Cards = field(repr=False)  # those of `cards` that are no kickers
    tier: Tier | None = None  # of a `bomb`
    stands_for: str | None = None  # the ranks as read, if a wild is used as another rank
    above_rocket: bool = field(default=False, repr=False)  # a chained bomb, where the rules say so

    @property
    def kickers(self) -> Cards:
        return self.cards - self.body

    @property
    def height(self) -> int:
        """Its rank as it is compared: the 2 of `AAA222` is under the 3."""
        return LOW_TWO if self.rank is Rank.TWO and self.length > 1 else self.rank or 0

    @property
    def is_pass(self) -> bool:
        return self.type is PlayType.PASS

    @property
    def is_bomb(self) -> bool:
        """True of a bomb, a chained bomb or the rocket: the plays that raise the multiplier."""
        return self.type in _BOMB_TYPES

    @property
    def bomb_kind(self) -> BombKind | None:
        """The name of its multiplier, if it has one."""
        if self.tier is None:
            return _BOMB_TYPES.get(self.type)
        long = self.stands_for and len(self.cards) > BOMB_SIZE
        return "long_bomb" if long else _BOMB_KINDS[self.tier]

    def factor(self, rules: Rules) -> int:
        """What it multiplies the stake by."""
        kind = self.bomb_kind
        return rules.multipliers.factor(kind, len(self.cards)) if kind else 1

    def beats(self, other: "Play") -> bool:
        if self.rank is None or other.rank is None:
            return other.is_pass and not self.is_pass
        if self.is_bomb:
            return not other.is_bomb or bomb_order(self) > bomb_order(other)
        if self.type is not other.type or self.length != other.length:
            return False
        return self.rank > other.rank if self.length == 1 else self.height > other.height

    def __str__(self) -> str:
        return str(self.cards) or "pass"


PASS = Play(PlayType.PASS, None, 0, NO_CARDS, NO_CARDS)


def bomb_order(bomb: Play) -> tuple[bool, bool, bool, int, int, int]:
    """Sorts bombs, chained bombs and the rocket from the weakest up."""
    kind = bomb.above_rocket, bomb.type is PlayType.ROCKET, bomb.type is PlayType.CHAIN_BOMB
    return *kind, len(bomb.cards), TIER_INDEX[bomb.tier or Tier.HARD], bomb.rank or 0


def strength(reading: Play) -> tuple[bool, int, int]:
    """Sorts the readings of some cards: a bomb highest, then by rank, then by type."""
    return reading.is_bomb, reading.rank or 0, TYPE_INDEX[reading.type]


def strongest(plays: Iterable[Play]) -> Play | None:
    """The reading that is assumed when none is declared."""
    return max(plays, key=strength, default=None)


class _Listing:
    """A catalog, with its rows as plays and its bodies grouped for a search."""

    def __init__(self, table: Catalog) -> None:
        self.table = table
        self.play_at: Callable[[int], Play] = cache(self._play_at)
        self.bombs: list[Body] = []
        self.by_shape: dict[tuple[PlayType, int], list[Body]] = {}  # by type and length
        for shape, bodies in zip(table.shapes[1:], table.bodies[1:], strict=True):
            if shape.type in _BOMB_TYPES:
                self.bombs += bodies
            else:
                self.by_shape[shape.type, shape.length] = bodies
        self.leads = [body for bodies in self.by_shape.values() for body in bodies]

    def _play_at(self, row: int) -> Play:
        if row == PASS_ROW:
            return PASS
        body = self.table.body[row]
        shape, cards = self.table.shapes[body.shape], Cards(self.table.cards[row])
        tier = Tier.HARD if shape.type is PlayType.BOMB else None
        return Play(shape.type, in_chain(body.rank), shape.length, cards, Cards(body.cards), tier)


@cache
def _listing(decks: int) -> _Listing:
    return _Listing(catalog() if decks == 1 else two_deck_catalog())


@cache
def play_at(row: int) -> Play:
    """The play in a row of the catalog for one deck."""
    return _listing(1).play_at(row)


def readings(cards: Cards, rules: Rules = CLASSIC, wild: Cards = NO_CARDS) -> list[Play]:
    """Every play that `cards` form, in the order of types and then by rank."""
    if _in_catalog(cards, rules, wild):
        found = [_look_up(cards, rules)]
    elif cards not in DECK:
        return []
    else:
        reader, packed = Reader(rules, wild), cards.packed
        found = [read_on(reader, body, packed) for body in _bodies_by_size().get(len(cards), ())]
        found.append(_read_bomb(reader, packed))
    return [play for play in (*found, _read_chain(cards, rules, wild)) if play]


def classify(cards: Cards, rules: Rules = CLASSIC, wild: Cards = NO_CARDS) -> Play | None:
    """The play that `cards` form, or the strongest if there are several. No cards form no play."""
    if _in_catalog(cards, rules, wild):
        return _read_chain(cards, rules, wild) or _look_up(cards, rules)
    return strongest(readings(cards, rules, wild))


def read_as(
    cards: Cards, play_type: PlayType, rank: int, rules: Rules = CLASSIC, wild: Cards = NO_CARDS
) -> Play | None:
    """The reading of `cards` with this type and rank, if they have one."""
    found = readings(cards, rules, wild)
    return next((play for play in found if play.type == play_type and play.rank == rank), None)


def read_on(reader: Reader, body: Body, cards: int) -> Play | None:
    """Packed `cards`, of the right size, as a play that is no bomb and has this body."""
    if (fitted := reader.fit(body, cards)) is None:
        return None
    shape, (real, read) = SHAPES[body.shape], fitted
    changed = None if read == cards else str(Cards(read))
    return Play(
        shape.type, RANKS[body.rank], shape.length, Cards(cards), Cards(real), None, changed
    )


def legal_plays(
    hand: Cards, last: Play | None = None, rules: Rules = CLASSIC, wild: Cards = NO_CARDS
) -> list[Play]:
    """Every play from `hand` that beats `last`, or every lead. A pass is not listed.

    Cards that read in several ways are listed once for each.
    """
    check_deck(hand, rules)
    if _in_catalog(hand, rules, wild):
        plays = _held(hand, bodies_above(last, rules.shape.decks), rules)
        bombs = _natural_bombs(hand, rules)
    else:
        reader = Reader(rules, wild)
        plays = list(_every_play(reader, hand.packed, bodies_above(last)))
        bombs = _bombs(reader, hand, _every_bomb(reader, hand.packed))
    if chains := chain_bombs_in(hand, rules, wild):
        bombs = sorted(bombs + chains, key=bomb_order)
    return plays + ([bomb for bomb in bombs if bomb.beats(last)] if last else bombs)


def check_deck(cards: Cards, rules: Rules) -> None:
    """Refuse more of a rank than the game's decks hold."""
    if rules.shape.decks == 1 and cards not in DECK:
        Cards.of(cards, decks=1)  # raises, naming the rank


def bodies_above(last: Play | None, decks: int = 1) -> list[Body]:
    """The bodies of the plays, bombs aside, that beat `last` or may lead."""
    listing = _listing(decks)
    if last is None or last.rank is None:
        return listing.leads
    height = last.height
    return [one for one in listing.by_shape.get((last.type, last.length), ()) if one.rank > height]


def bombs_in(cards: Cards, rules: Rules = CLASSIC, wild: Cards = NO_CARDS) -> list[Play]:
    """The bombs that `cards` hold, weakest first, then the rocket. See also `chain_bombs_in`.

    Each size, tier and rank is listed once, with the fewest and lowest wilds.
    """
    if not wild:
        return _natural_bombs(cards, rules)
    reader = Reader(rules, wild)
    return _bombs(reader, cards, _cheapest_bombs(reader, cards.packed))


def chain_bombs_in(cards: Cards, rules: Rules, wild: Cards = NO_CARDS) -> list[Play]:
    """Every run of two or more fours among `cards`, weakest first. A wild is never in one."""
    if not rules.has_chain_bombs:
        return []
    fours = cards.packed >> 2 & CHAIN_RANKS & ~wild.packed
    chains, tops, run = [], fours, 1
    for length in range(2, MAX_HAND // BOMB_SIZE + 1):
        tops, run = tops << 4 & fours, run << 4 | 1
        for unit, _ in groups(tops):
            rank, held = unit.bit_length() // 4, Cards(BOMB_SIZE * run * unit >> 4 * (length - 1))
            above = rules.chain_bombs == "above_rocket"
            chains.append(
                Play(PlayType.CHAIN_BOMB, RANKS[rank], length, held, held, above_rocket=above)
            )
    return chains


def every_bomb_in(cards: Cards, rules: Rules, wild: Cards) -> list[Play]:
    """`bombs_in` with the chained bombs, weakest first."""
    return sorted(bombs_in(cards, rules, wild) + chain_bombs_in(cards, rules, wild), key=bomb_order)


def _read_chain(cards: Cards, rules: Rules, wild: Cards) -> Play | None:
    chains = chain_bombs_in(cards, rules, wild)
    return chains[-1] if chains and chains[-1].cards == cards else None


def _in_catalog(cards: Cards, rules: Rules, wild: Cards) -> bool:
    """Whether the catalog has every play among `cards`: they hold no wilds and no odd wings."""
    if wild.packed:
        rules.check_wild(wild, complete=False)
        if cards.packed & 15 * wild.packed:
            return False
    if not rules.any_wings or rules.shape.decks > 1:
        return True
    trios = (cards.packed + 5 * ONES) & GUARDS
    return not trios & trios >> 4


def _look_up(cards: Cards, rules: Rules) -> Play | None:
    listing = _listing(rules.shape.decks)
    row = listing.table.row_of.get(cards.packed, PASS_ROW)
    if row == PASS_ROW or listing.table.needs[row] & forbidden(rules):
        return None
    return listing.play_at(row)


def _held(hand: Cards, bodies: list[Body], rules: Rules) -> list[Play]:
    listing, held, withheld = _listing(rules.shape.decks), guarded(hand.packed), forbidden(rules)
    cards, needs, play_in = listing.table.cards, listing.table.needs, listing.play_at
    return [
        play_in(row)
        for body in bodies
        if (held - body.cards) & GUARDS == GUARDS
        for row in body.rows
        if (held - cards[row]) & GUARDS == GUARDS and not needs[row] & withheld
    ]


def _natural_bombs(cards: Cards, rules: Rules) -> list[Play]:
    held, rocket = cards.packed, rules.shape.rocket.packed
    if not held & (BOMB_SIZE * ONES | GUARDS) and held & rocket != rocket:
        return []
    listing = _listing(rules.shape.decks)
    bombs = _held(cards, listing.bombs, rules)
    if eights := held & GUARDS:  # which `_held` cannot see
        found = (_look_up(Cards(count * unit), rules) for unit, count in groups(eights))
        bombs = sorted([*bombs, *filter(None, found)], key=bomb_order)
    return bombs


@cache
def _bodies_by_size() -> dict[int, list[Body]]:
    by_size: dict[int, list[Body]] = {}
    for body in bodies_above(None):
        by_size.setdefault(SHAPES[body.shape].size, []).append(body)
    return by_size


def _every_play(reader: Reader, hand: int, bodies: list[Body]) -> Iterator[Play]:
    wilds = hand & reader.mask
    naturals, count = hand - wilds, size_of(wilds)
    wild_sets, choices = parts(wilds, count), cache(partial(kicker_choices, naturals=naturals))
    for body in bodies:
        lacking = without(body.cards, naturals)
        spent = size_of(lacking)
        if spent > count:
            continue
        found = {
            body.cards - lacking - replaced + kickers + chosen
            for replaced, more in parts(body.cards - lacking, count - spent)
            for filling, kickers in choices(SHAPES[body.shape])
            if spent + more + filling <= count
            for chosen, size in wild_sets
            if size == spent + more + filling
        }
        held = (cards for cards in sorted(found) if not without(cards, hand))
        yield from filter(None, (read_on(reader, body, cards) for cards in held))


def _read_bomb(reader: Reader, cards: int) -> Play | None:
    if (found := reader.bomb(cards)) is None:
        return None
    real, rank, tier = Cards(cards), RANKS[found[0]], found[1]
    changed = str(rank) * len(real) if tier in (Tier.SOFT, Tier.MIXED) else None
    return Play(PlayType.BOMB, rank, 1, real, real, tier, changed)


def _bombs(reader: Reader, hand: Cards, candidates: Iterable[int]) -> list[Play]:
    """The candidates that are bombs, weakest first, then any rocket."""
    bombs = [bomb for cards in candidates if (bomb := _read_bomb(reader, cards))]
    if ROCKET in hand and not reader.bans(PlayType.ROCKET):
        bombs.append(play_at(catalog().row_of[JOKERS]))
    return sorted(bombs, key=bomb_order)


def _every_bomb(reader: Reader, hand: int) -> Iterator[int]:
    wilds = hand & reader.mask
    cores = [taken * unit for unit, held in groups(hand - wilds) for taken in range(1, held + 1)]
    return (core + chosen for chosen, _ in parts(wilds, size_of(wilds)) for core in (0, *cores))


def _cheapest_bombs(reader: Reader, hand: int) -> Iterator[int]:
    wilds = hand & reader.mask
    count = size_of(wilds)
    cheapest = [lowest(wilds, spent) for spent in range(count + 1)]
    for unit, held in groups(hand - wilds & ~JOKERS):
        yield from (held * unit + chosen for chosen in cheapest[BOMB_SIZE - held :])
        if held == BOMB_SIZE and count:
            yield (held - 1) * unit + cheapest[1]
    ranks = list(groups(wilds))
    yield from (held * unit for unit, held in ranks)
    if len(ranks) > 1:
        higher = ranks[-1][0]
        yield from (higher + lowest(wilds - higher, more) for more in range(BOMB_SIZE - 1, count))
