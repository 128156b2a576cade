"""A deal, written in the caller's notation."""

from dataclasses import dataclass

from doudizhu_engine.game.dealing import shuffle
from doudizhu_engine.game.shape import THREE_PLAYERS
from doudizhu_engine.table.notation import Notation, Token, write_card


@dataclass(frozen=True, slots=True)
class Deal:
    """Cards from low to high, written in the notation that was asked for."""

    hands: tuple[tuple[Token, ...], ...]
    bottom: tuple[Token, ...]
    face_up: Token | None  # the card that chose the first bidder, in a first deal
    first_bidder: int


def deal(
    seed: int | None = None,
    previous_first_bidder: int | None = None,
    notation: Notation = "standard",
) -> Deal:
    """Deal one game. With no `seed`, the shuffle comes from the system's secure source."""
    piles, face_up, holder = shuffle(THREE_PLAYERS, seed)
    *hands, bottom = (tuple(write_card(card, notation) for card in pile) for pile in piles)
    if previous_first_bidder is not None:
        return Deal(tuple(hands), bottom, None, (previous_first_bidder + 1) % len(hands))
    return Deal(tuple(hands), bottom, write_card(face_up, notation), holder)
