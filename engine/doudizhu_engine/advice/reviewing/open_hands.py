"""The result of each turn with every hand open."""

from collections.abc import Sequence

from doudizhu_engine.advice.replay import Turn
from doudizhu_engine.advice.results import OpenHand, Outcome
from doudizhu_engine.game.cards import NO_CARDS, Cards
from doudizhu_engine.game.position import Position
from doudizhu_engine.game.progress import Progress
from doudizhu_engine.kernels.deadline import expired
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.moves import encode
from doudizhu_engine.solver import driver

UNKNOWN = OpenHand("unknown", "unknown")


def whole_deal(opening: Sequence[Cards | None], end: Position) -> list[Cards] | None:
    """Every hand as play began, if the record settles those that were not given."""
    hands = list(opening)
    for seat, played in enumerate(end.played):
        shown = end.shown[seat] if end.shown else None
        if hands[seat] is None and (shown or not end.cards_left[seat]):
            hands[seat] = played + (shown or NO_CARDS)
    rest = end.rules.shape.deck - sum(filter(None, hands), NO_CARDS)
    if (
        hands.count(None) == 1
        and len(rest) == end.rules.shape.dealt(end.landlord)[hands.index(None)]
    ):
        hands[hands.index(None)] = rest
    return None if None in hands else list(filter(None, hands))


def open_hand_results(
    turns: list[Turn], deal: list[Cards], end: Position, budget: int, deadline: Array
) -> tuple[list[OpenHand], int]:
    """Solve from the last turn backwards, so that each position profits from the later ones."""
    results = [UNKNOWN] * len(turns)
    with driver.lease(end.rules, end.landlord, end.wild, end.handicap) as solver:

        def landlord_wins(at: Progress) -> bool | None:
            return solver.ask(
                [(hand - played).packed for hand, played in zip(deal, at.played, strict=True)],
                at.seat,
                encode(at.last_play),
                at.last_seat,
                budget=max((budget - solver.nodes) // 2, 1),
                deadline=deadline,
            ).landlord_wins

        before, follows = None, False
        for index, turn in reversed(list(enumerate(turns))):
            if expired(deadline):
                break
            if turn.legal:
                now = Progress(*(getattr(turn.position, name) for name in Progress._fields))
                side = now.seat == end.landlord
                after = before if follows else landlord_wins(now.after(turn.play))
                before = after if after == side else landlord_wins(now)
                after = before if after is None and before == (not side) else after
                results[index] = OpenHand(_outcome(before, side), _outcome(after, side))
            follows = turn.legal
        return results, solver.nodes


def _outcome(landlord_wins: bool | None, is_landlord: bool) -> Outcome:
    return "unknown" if landlord_wins is None else "win" if landlord_wins == is_landlord else "loss"
