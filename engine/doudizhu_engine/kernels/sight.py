"""What the seat on turn can tell of the other hands. The policy reads them in no other way."""

from doudizhu_engine.kernels.bits import size_of
from doudizhu_engine.kernels.jit import Array, Record, inner
from doudizhu_engine.kernels.state import LANDLORD, SEATS, after, before


@inner
def unseen_cards(game: Record) -> int:
    """The cards that are not played, not face up and not its own, as one pool."""
    unseen = game.untracked
    for seat in (after(game.turn), before(game.turn)):
        unseen += 0 if game.shown >> seat & 1 else game.hands[seat]
    return int(unseen)


@inner
def known_cards(game: Record, seat: int) -> int:
    """The cards that it knows another seat to hold."""
    if game.shown >> seat & 1:
        return int(game.hands[seat])
    third = SEATS - seat - game.turn
    if game.shown >> third & 1 and size_of(unseen_cards(game)) == game.left[seat]:
        return unseen_cards(game)
    return int(game.bottom) if seat == LANDLORD else 0


@inner
def unplaced_cards(game: Record) -> int:
    """The unseen cards that it cannot place in any one hand."""
    pool = unseen_cards(game)
    for seat in (after(game.turn), before(game.turn)):
        pool -= 0 if game.shown >> seat & 1 else known_cards(game, seat)
    return pool


@inner
def guessed_seat(turn: int, left: Array, shown: int) -> int:
    """The seat whose hand the network guesses: the next one, unless there is nothing to guess."""
    seat = after(turn)
    return seat if left[seat] and not shown >> seat & 1 else before(turn)
