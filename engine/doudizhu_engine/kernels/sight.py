"""What the seat on turn can tell of the other hands. The policy reads them in no other way."""

from doudizhu_engine.kernels.bits import size_of
from doudizhu_engine.kernels.jit import Record, inner
from doudizhu_engine.kernels.state import LANDLORD, other_seat, others


@inner
def is_face_down(game: Record, seat: int) -> bool:
    return bool(seat != game["turn"] and not game["shown"] >> seat & 1)


@inner
def unseen_cards(game: Record) -> int:
    """The cards that are not played, not face up and not its own, as one pool."""
    unseen = game.untracked
    for seat in range(game.seats):
        unseen += game.hands[seat] * is_face_down(game, seat)
    return int(unseen)


@inner
def known_cards(game: Record, seat: int) -> int:
    """The cards that it knows another seat to hold."""
    if game.shown >> seat & 1:
        return int(game.hands[seat])
    if game.shown and size_of(unseen_cards(game)) == game.left[seat]:
        return unseen_cards(game)
    return int(game.bottom) if seat == LANDLORD else 0


@inner
def unplaced_cards(game: Record) -> int:
    """The unseen cards that it cannot place in any one hand."""
    pool = unseen_cards(game)
    for seat in range(game.seats if game.shown else 1):
        pool -= known_cards(game, seat) if is_face_down(game, seat) else 0
    return pool


@inner
def guessed_seat(game: Record, place: int) -> int:
    """The seat whose hand the network guesses in this place, or its own if there is no more."""
    for which in range(others(game)):
        seat = other_seat(game, which)
        place -= bool(game["left"][seat] > 0 and is_face_down(game, seat))
        if place < 0:
            return seat
    return int(game["turn"])
