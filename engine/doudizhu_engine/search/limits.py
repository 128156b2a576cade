"""How much work a search does."""

from typing import NamedTuple

from doudizhu_engine.beliefs.view import View
from doudizhu_engine.search.rollouts import TO_THE_END


class Effort(NamedTuple):
    """A fixed amount of work."""

    nodes: int = 0  # the most positions that the network is given
    first_round: int = 0  # worlds; trailing moves drop out between rounds
    margin: float = 1.0  # a move that has won the race is searched on until its margin is this low
    contenders: int = 1  # the most moves that start the race
    reach: float = 0.0  # how many logits below the policy's favourite a contender may be
    listed: int = 0  # with no more worlds than this, all are searched
    proof_nodes: int = 0


NO_SEARCH = Effort()
EFFORTS = {
    "normal": Effort(20_000, 24, 0.068, 6, 14.0, 200, 30_000),
    "deep": Effort(240_000, 160, 0.015, 10, 18.0, 2000, 600_000),
}
WILD_SHARE = 0.65  # of the nodes: with wild cards a position has more moves to weigh
GROWTH = 2  # the most, of each round over the last
# Worlds drawn for each one that is rolled out: about as many as make one effective world, since
# weighing a history costs as much as a rollout does. With no history to weigh they are cheap.
FIRST_SPREAD, LEAST_SPREAD, MOST_SPREAD = 8.0, 3.0, 10.0
NODES_TO_WEIGH = 7  # all worlds are weighed if the work allows this many positions for each
# A rollout stops once a side's chance is this low, or this share of the underdog's at the start.
DECIDED, DECIDED_SHARE = 0.04, 0.15
PLAYED_OUT_AT = 16  # with so few cards left in all, rollouts run to the end and need no estimates


def fitted(effort: Effort, view: View) -> Effort:
    wilds = view.position.rules.wilds
    return effort._replace(nodes=round(WILD_SHARE * effort.nodes)) if wilds else effort


def played_out(view: View) -> bool:
    return sum(view.position.cards_left) <= PLAYED_OUT_AT


def decided_at(view: View, chance: float) -> float:
    if played_out(view):
        return TO_THE_END
    return min(DECIDED, DECIDED_SHARE * min(chance, 1 - chance))
