"""A recorded game, turn by turn, checked against the hands that it began with."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.plays import Play
from doudizhu_engine.game.position import FARMER_CARDS, LANDLORD_CARDS, SEATS, Position
from doudizhu_engine.table import Table, read_table
from doudizhu_engine.table.fields import impossible
from doudizhu_engine.table.holdings import gather


class Turn(NamedTuple):
    hands: tuple[Cards, ...]  # all three, before the play
    position: Position  # what the seat on turn could see
    play: Play

    @property
    def hands_after(self) -> tuple[Cards, ...]:
        mover = self.position.seat
        return tuple(
            hand - self.play.cards if seat == mover else hand
            for seat, hand in enumerate(self.hands)
        )


def replay(hands: Sequence[Cards], position: Position) -> list[Turn]:
    if position.history is None:
        raise impossible("/table/history", "a review needs the history", "复盘需要出牌记录 history")
    _check_deal(hands, position)
    held, turns = tuple(hands), list[Turn]()
    table = Table(landlord=position.landlord, bottom=position.bottom)
    for index, play in enumerate(position.history):
        seat = (position.landlord + index) % SEATS
        if missing := play.cards - held[seat]:
            raise impossible(
                f"/table/history/{index}",
                f"turn {index + 1}: seat {seat} plays {play}, but its hand lacks {missing}",
                f"第 {index + 1} 手：{seat} 号位出了 {play}，但它的手牌里缺 {missing}",
            )
        so_far = replace(table, history=[turn.play.cards for turn in turns])
        seen = replace(
            read_table(so_far, position.rules, held[seat]),
            bottom=None if position.stakes.blind and seat != position.landlord else position.bottom,
            first_bidder=position.first_bidder,
            calls=position.calls,
            stakes=position.stakes,
        )
        turns.append(Turn(held, seen, play))
        held = turns[-1].hands_after
    return turns


def _check_deal(hands: Sequence[Cards], position: Position) -> None:
    if len(hands) != SEATS:
        raise impossible("/hands", "a review needs all three hands", "复盘需要三家的手牌")
    dealt = Cards()
    for seat, hand in enumerate(hands):
        dealt = gather(dealt, hand, f"/hands/{seat}", ("hands",))
        size = LANDLORD_CARDS if seat == position.landlord else FARMER_CARDS
        if len(hand) != size:
            raise impossible(
                f"/hands/{seat}",
                f"seat {seat} began play with {size} cards, not {len(hand)}: "
                f"seat {position.landlord} is the landlord, and holds the bottom cards",
                f"{seat} 号位开局应有 {size} 张牌，现在是 {len(hand)} 张："
                f"{position.landlord} 号位是地主，手牌要含底牌",
            )
    if position.bottom and (missing := position.bottom - hands[position.landlord]):
        raise impossible(
            "/table/bottom",
            f"the landlord took the bottom cards, but its hand lacks {missing}",
            f"底牌归地主，但地主的手牌里缺 {missing}",
        )
