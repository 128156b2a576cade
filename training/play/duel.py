"""A quick match between two networks with no search, to follow a run's progress."""

from doudizhu_engine.kernels.jit import Array, Record, kernel, new_record
from doudizhu_engine.kernels.moves import compiled_catalog
from doudizhu_engine.kernels.state import GAME, LANDLORD, LANDLORD_WON, make_move, next_decision
from doudizhu_engine.kernels.vectors import copy_record
from doudizhu_engine.model.network import weigh_moves
from doudizhu_engine.model.workspace import new_workspace
from training.play.deals import deal


@kernel
def _count_wins(
    catalog: Record, ours: Record, theirs: Record, work: Record, rooms: Array, start: Record
) -> int:
    deal(work, rooms, start)
    start.for_score = start.shown = wins = 0
    for we_are_landlord in (True, False):
        game = work.game
        copy_record(game, start)
        while True:
            count = next_decision(catalog, game, work.moves)
            if count == 0:
                break
            net = ours if (game.turn == LANDLORD) == we_are_landlord else theirs
            make_move(catalog, game, work.moves[weigh_moves(catalog, net, work, game, count)])
        wins += (game.winner == LANDLORD_WON) == we_are_landlord
    return wins


def win_share(ours: Record, theirs: Record, rooms: Array, deals: int) -> float:
    """The share of games that `ours` wins, playing each of the same deals from both sides."""
    catalog, work, start = compiled_catalog(), new_workspace(), new_record(GAME)
    wins = sum(_count_wins(catalog, ours, theirs, work, rooms, start) for _ in range(deals))
    return wins / (2 * deals)
