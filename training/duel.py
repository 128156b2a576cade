"""A quick match between two networks with no search, to follow a run's progress."""

from doudizhu_engine.search.game import GAME, LANDLORD, LANDLORD_WON, make_move, next_decision
from doudizhu_engine.search.jit import Record, kernel, new_record
from doudizhu_engine.search.moves import move_table
from doudizhu_engine.search.network import weigh_moves
from doudizhu_engine.search.vectors import copy_record
from doudizhu_engine.search.workspace import new_workspace
from training.deals import deal


@kernel
def _count_wins(table: Record, ours: Record, theirs: Record, work: Record, start: Record) -> int:
    deal(work, start)
    start.for_score = wins = 0
    for we_are_landlord in (True, False):
        game = work.game
        copy_record(game, start)
        while True:
            count = next_decision(table, game, work.moves)
            if count == 0:
                break
            net = ours if (game.turn == LANDLORD) == we_are_landlord else theirs
            make_move(table, game, work.moves[weigh_moves(table, net, work, game, count)])
        wins += (game.winner == LANDLORD_WON) == we_are_landlord
    return wins


def win_share(ours: Record, theirs: Record, deals: int) -> float:
    """The share of games that `ours` wins, playing each of the same deals from both sides."""
    table, work = move_table(), new_workspace()
    wins = sum(_count_wins(table, ours, theirs, work, new_record(GAME)) for _ in range(deals))
    return wins / (2 * deals)
