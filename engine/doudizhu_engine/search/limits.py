"""How much work a search does."""

from typing import NamedTuple

from doudizhu_engine.beliefs.view import View
from doudizhu_engine.search.rollouts import TO_THE_END


class Effort(NamedTuple):
    """A fixed amount of work."""

    rounds: tuple[int, ...] = ()  # worlds in each; trailing moves drop out between them
    contenders: int = 1  # the most moves that race
    reach: float = 0.0  # how many logits below the policy's favourite a contender may be
    proof_nodes: int = 0


NO_SEARCH = Effort()
EFFORTS = {
    "normal": Effort((28, 36, 56, 80), 6, 14.0, 30_000),
    "deep": Effort((192, 256, 448, 704, 960), 10, 18.0, 600_000),
}
# A rollout stops once a side's chance is this low, or this share of the underdog's at the start.
DECIDED, DECIDED_SHARE = 0.04, 0.15
PLAYED_OUT_AT = 16  # with so few cards left in all, rollouts run to the end and need no estimates


def played_out(view: View) -> bool:
    return sum(view.position.cards_left) <= PLAYED_OUT_AT


def decided_at(view: View, chance: float) -> float:
    if played_out(view):
        return TO_THE_END
    return min(DECIDED, DECIDED_SHARE * min(chance, 1 - chance))
