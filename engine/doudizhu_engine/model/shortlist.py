"""Cuts a long list of moves down before the policy weighs it, inside rollouts and likelihoods."""

from doudizhu_engine.kernels.jit import Record, spliced
from doudizhu_engine.kernels.moves import PASS_MOVE, is_bomb, move_cards, move_reading
from doudizhu_engine.model.outline import outline_of

SHORT_ENOUGH = 5
MOVES_A_NODE = 12  # so many count as a position in a search's work. A lead may have hundreds.
# How much dearer than the cheapest the outline of the hand left may be: over all moves, and among
# those that differ only in their kickers. A needless play costs about 20.
MARGIN, KICKER_MARGIN = 21, 2


@spliced
def shortlist(work: Record, game: Record, count: int) -> int:
    """Keep the pass, the bombs and the moves that do not wreck the hand. Returns how many."""
    if count <= SHORT_ENOUGH:
        return count
    work.nodes += count // MOVES_A_NODE
    hand, costs, moves = game.hands[game.turn], work.costs, work.moves
    cheapest = 1 << 14
    for index in range(count):
        costs[index] = outline_of(
            work.outliner, game, game.turn, hand - move_cards(moves[index])
        ).cost
        cheapest = min(cheapest, costs[index])
    kept = start = 0
    while start < count:
        body = move_reading(moves[start])
        end, least = start + 1, costs[start]
        while end < count and move_reading(moves[end]) == body:
            least = min(least, costs[end])
            end += 1
        limit = min(cheapest + MARGIN, least + KICKER_MARGIN)
        for index in range(start, end):
            move = moves[index]
            moves[kept] = move
            kept += costs[index] <= limit or move == PASS_MOVE or is_bomb(move)
        start = end
    return kept
