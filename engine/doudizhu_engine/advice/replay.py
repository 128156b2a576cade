"""A recorded game, turn by turn, checked against the hands that it began with."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from doudizhu_engine.errors import ImpossibleError
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.game import Game
from doudizhu_engine.game.plays import Play
from doudizhu_engine.game.position import Position
from doudizhu_engine.game.progress import Progress
from doudizhu_engine.table.fields import impossible
from doudizhu_engine.table.holdings import gather


class Turn(NamedTuple):
    hands: tuple[Cards, ...]  # all three, before the play
    position: Position  # what the seat on turn could see
    play: Play
    hands_after: tuple[Cards, ...]


def replay(hands: Sequence[Cards], position: Position) -> list[Turn]:
    if position.history is None:
        raise impossible("/table/history", "a review needs the history", "复盘需要出牌记录 history")
    _check_deal(hands, position)
    opening = Progress.opening(position.landlord, tuple(map(len, hands)))
    game, turns = Game.resume(replace(position, **opening._asdict()), hands), list[Turn]()
    for index, play in enumerate(position.history):
        try:
            before, game = game, game.after(play)
        except ImpossibleError as error:
            en, zh = f"turn {index + 1}: {error}", f"第 {index + 1} 手：{error.text.zh}"
            raise impossible(f"/table/history/{index}", en, zh) from None
        turns.append(Turn(before.hands, before.view(), play, game.hands))
    return turns


def _check_deal(hands: Sequence[Cards], position: Position) -> None:
    if len(hands) != position.rules.shape.seats:
        raise impossible("/hands", "a review needs all three hands", "复盘需要三家的手牌")
    dealt = Cards()
    for seat, hand in enumerate(hands):
        dealt = gather(dealt, hand, f"/hands/{seat}", ("hands",))
        size = position.rules.shape.dealt(position.landlord)[seat]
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
