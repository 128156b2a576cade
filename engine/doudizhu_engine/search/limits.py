"""How much work a search does."""

from typing import NamedTuple

from doudizhu_engine.beliefs.view import View
from doudizhu_engine.search.rollouts import TO_THE_END, Depth


class Effort(NamedTuple):
    """A fixed amount of work."""

    nodes: int = 0  # the most positions that the network is given
    first_round: int = 0  # worlds; trailing moves drop out between rounds
    margin: float = 1.0  # a move that has won the race is searched on until its margin is this low
    contenders: int = 1  # the most moves that start the race
    reach: float = 0.0  # how many logits below the policy's favourite a contender may be
    horizon: float = 0.0  # the `weight` of a rollout's `Depth`
    listed: int = 0  # with no more worlds than this, all are searched, each several times
    proof_nodes: int = 0
    solved_worlds: int = 1  # with no more worlds than this, the solver is asked about them all
    solver_nodes: int = 0
    open_nodes: int = 2500  # in place of those, when the layout is known


NO_SEARCH = Effort()
EFFORTS = {
    "normal": Effort(
        nodes=20_000,
        first_round=24,
        margin=0.068,
        contenders=6,
        reach=14.0,
        horizon=0.5,
        listed=64,
        proof_nodes=30_000,
        solved_worlds=400,
        solver_nodes=20_000,
        open_nodes=300_000,
    ),
    "deep": Effort(
        nodes=240_000,
        first_round=160,
        margin=0.015,
        contenders=10,
        reach=18.0,
        horizon=0.25,
        listed=800,
        proof_nodes=600_000,
        solved_worlds=400,
        solver_nodes=300_000,
        open_nodes=500_000,
    ),
}
# Shares of the nodes. With wild cards a position has more moves to weigh. With two decks the worlds
# differ more.
WILD_SHARE, TWO_DECK_SHARE = 0.65, 1.6
GROWTH = 2  # the most, of each round over the last
# Worlds drawn for each one that is rolled out: about as many as make one effective world, since
# weighing a history costs as much as a rollout does. With no history to weigh they are cheap.
FIRST_SPREAD, LEAST_SPREAD, MOST_SPREAD = 8.0, 3.0, 10.0
NODES_TO_WEIGH = 7  # all worlds are weighed if the work allows this many positions for each
LEAST_LEFT = 0.15  # of the nodes, for the rollouts after that
# A rollout stops once a side's chance is this low, or this share of the underdog's at the start.
DECIDED, DECIDED_SHARE = 0.04, 0.15
PLAYED_OUT_AT = 16  # with so few cards left in all, rollouts run to the end and need no estimates


def fitted(effort: Effort, view: View) -> Effort:
    rules = view.position.rules
    share = WILD_SHARE if rules.wilds else TWO_DECK_SHARE if rules.shape.decks > 1 else 1
    return effort._replace(nodes=round(share * effort.nodes))


def played_out(view: View) -> bool:
    return sum(view.position.cards_left) <= PLAYED_OUT_AT


def depth_at(view: View, effort: Effort, chance: float) -> Depth:
    if played_out(view):
        return TO_THE_END
    return Depth(min(DECIDED, DECIDED_SHARE * min(chance, 1 - chance)), effort.horizon)
