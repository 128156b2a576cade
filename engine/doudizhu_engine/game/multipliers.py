"""What each event multiplies the stake by."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from doudizhu_engine.game.options import check_range, refuse
from doudizhu_engine.game.shape import BOMB_SIZE, THREE_PLAYERS

BombKind = Literal["bomb", "rocket", "soft_bomb", "pure_bomb", "long_bomb", "chain_bomb"]
ByCards: TypeAlias = int | Mapping[int, int]  # one factor for every size, or one by number of cards

MAX_FACTOR = 100
MAX_CHAIN_FACTOR = 1000
# The multipliers that may be given by number of cards: their sizes, and their greatest factor.
BY_CARDS: Mapping[BombKind, tuple[range, int]] = {
    "bomb": (range(BOMB_SIZE, 2 * BOMB_SIZE + 1), MAX_FACTOR),
    "chain_bomb": (
        range(2 * BOMB_SIZE, THREE_PLAYERS.landlord_size + 1, BOMB_SIZE),
        MAX_CHAIN_FACTOR,
    ),
}


class _Hashable(dict[int, int]):
    """Rules are keys of caches."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


@dataclass(frozen=True, kw_only=True)
class Multipliers:
    """What each event multiplies the stake by. Read a bomb's with `factor`."""

    bomb: ByCards = 2  # of a rank that is not wild
    rocket: int = 2
    chain_bomb: ByCards | None = None  # None: each of its fours doubles
    soft_bomb: int = 2
    pure_bomb: int = 4  # four wilds, of one rank or both
    long_bomb: int = 4  # five cards or more, with wilds
    spring: int = 2
    anti_spring: int = 2
    take: int = 1
    forced_take: int | None = None  # in place of `take` after everyone passed; None: the same
    rob: int = 2

    def __post_init__(self) -> None:
        for name, given in list(vars(self).items()):
            option = f"multipliers/{name}"
            sizes, most = BY_CARDS.get(name, ((), MAX_FACTOR))  # type: ignore[call-overload]
            if sizes and isinstance(given, Mapping):
                for size, times in given.items():
                    if size not in sizes:
                        listed = ", ".join(map(str, sizes))
                        en = f"{option} goes by the number of cards, which is one of {listed}"
                        raise refuse(option, en, f"{option} 按张数给出，张数应为 {listed} 之一")
                    check_range(f"{option}/{size}", times, 1, most)
                object.__setattr__(self, name, _Hashable(given))
            elif given is not None or getattr(Multipliers, name) is not None:
                check_range(option, given, 1, most)

    def factor(self, kind: BombKind, cards: int = BOMB_SIZE) -> int:
        """What a bomb of this kind and number of cards multiplies the stake by."""
        given: ByCards | None = getattr(self, kind)
        if isinstance(given, int):
            return given
        return (given or {}).get(cards) or 2 ** (cards // BOMB_SIZE if kind == "chain_bomb" else 1)

    def changed(self, **changes: Any) -> "Multipliers":
        """Like `dataclasses.replace`, but a number of cards that is left out keeps its factor."""
        for kind, (sizes, _) in BY_CARDS.items():
            if isinstance(given := changes.get(kind), Mapping):
                changes[kind] = {**{size: self.factor(kind, size) for size in sizes}, **given}
        return replace(self, **changes)
