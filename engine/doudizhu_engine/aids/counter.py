"""The card counter (记牌器): what the seat on turn has not seen."""

from dataclasses import dataclass

from doudizhu_engine.game.cards import NO_CARDS, Cards
from doudizhu_engine.game.plays import Play, bomb_order, every_bomb_in
from doudizhu_engine.game.position import Position


@dataclass(frozen=True, slots=True)
class CardCount:
    unseen: Cards  # not in the hand, not face up and not known to be played
    possible_bombs: tuple[Play, ...]  # those that another seat could still hold, rocket included
    exact: bool  # every unseen card is in another seat's hand


def count_cards(position: Position) -> CardCount:
    """With wilds, there is one bomb for each tier and rank, and long bombs are left out."""
    others = [seat for seat in range(len(position.cards_left)) if seat != position.seat]
    shown = {seat: cards for seat, cards in enumerate(position.shown) if cards is not None}
    unseen = position.unseen
    for seat, cards in shown.items():
        if seat != position.seat or position.hand is None:
            unseen -= cards
    possible: dict[tuple[int, ...], Play] = {}
    for seat in others:
        if seat in shown:
            bombs = every_bomb_in(shown[seat], position.rules, position.wild)
        else:
            bombs = _could_hold(position, seat, unseen, shown.get(position.landlord))
        possible |= {bomb_order(bomb): bomb for bomb in bombs if bomb.bomb_kind != "long_bomb"}
    held = sum(position.cards_left[seat] for seat in others if seat not in shown)
    exact = not position.counts_guessed and len(unseen) == held
    return CardCount(unseen, tuple(possible[key] for key in sorted(possible)), exact)


def _could_hold(position: Position, seat: int, unseen: Cards, face_up: Cards | None) -> list[Play]:
    """Bottom cards not seen played are the landlord's, or were: they are never a farmer's.

    `face_up` is the landlord's hand, if it is shown.
    """
    rules, landlord, bottom = position.rules, position.landlord, NO_CARDS
    if position.bottom is not None and position.seat != landlord:
        bottom = position.bottom - position.played[landlord] - (face_up or NO_CARDS)
    if seat != landlord:
        bombs = every_bomb_in(unseen - bottom, rules, position.wild)
    else:
        room = rules.shape.landlord_size - len(position.played[seat])
        bombs = every_bomb_in(unseen, rules, position.wild)
        bombs = [bomb for bomb in bombs if len(bomb.cards) + len(bottom - bomb.cards) <= room]
    most = position.cards_left[seat]
    return [bomb for bomb in bombs if position.counts_guessed or len(bomb.cards) <= most]
