"""The card counter (记牌器): what the seat on turn has not seen."""

from dataclasses import dataclass

from doudizhu_engine.game.cards import NO_CARDS, Cards
from doudizhu_engine.game.plays import Play, bombs_in
from doudizhu_engine.game.position import Position


@dataclass(frozen=True, slots=True)
class CardCount:
    unseen: Cards  # neither in the hand nor known to be played
    possible_bombs: tuple[Play, ...]  # those that another seat could still hold, rocket included
    exact: bool  # every unseen card is in another seat's hand


def count_cards(position: Position) -> CardCount:
    unseen = position.unseen
    others = [seat for seat in range(len(position.cards_left)) if seat != position.seat]
    possible = tuple(
        bomb
        for bomb in bombs_in(unseen, position.rules)
        if any(_could_hold(position, seat, bomb.cards) for seat in others)
    )
    held = sum(position.cards_left[seat] for seat in others)
    return CardCount(unseen, possible, not position.counts_guessed and len(unseen) == held)


def _could_hold(position: Position, seat: int, cards: Cards) -> bool:
    """Bottom cards not seen played are the landlord's, or were: they are never a farmer's."""
    landlord = position.landlord
    bottom = NO_CARDS
    if position.bottom is not None and position.seat != landlord:
        bottom = position.bottom - position.played[landlord]
    if seat != landlord:
        fits = cards in position.unseen - bottom
    else:
        room = position.rules.shape.landlord_size - len(position.played[seat])
        fits = len(cards) + len(bottom - cards) <= room
    return fits and (position.counts_guessed or len(cards) <= position.cards_left[seat])
