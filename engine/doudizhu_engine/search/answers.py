"""What a seat could play if the unseen cards lay as well for it as they can."""

from doudizhu_engine.game.catalog import BOMB_SHAPE, PASS_ROW, ROCKET_SHAPE
from doudizhu_engine.kernels.bits import holds, lowest_rank, size_of
from doudizhu_engine.kernels.jit import Record, inner
from doudizhu_engine.kernels.machine import leading_zeros
from doudizhu_engine.kernels.moves import body_tops
from doudizhu_engine.kernels.state import LANDLORD, without

FIRST_CURSOR = 1 << 30  # above every row


@inner
def reach(game: Record, seat: int) -> int:
    """The cards that `seat` may hold, in a game that keeps the unseen ones as `untracked`."""
    if game.hands[seat]:
        return int(game.hands[seat])
    farmer_sees_landlord = seat != LANDLORD and game.hands[LANDLORD] == 0
    return int(game.untracked - (game.bottom if farmer_sees_landlord else 0))


@inner
def answer_below(catalog: Record, game: Record, seat: int, last: int, cursor: int) -> int:
    """The highest row under `cursor` that `seat` could play on `last`, or `PASS_ROW`."""
    cards, room = reach(game, seat), game.left[seat]
    bottom = game.bottom if seat == LANDLORD else 0
    shape = ROCKET_SHAPE if cursor == FIRST_CURSOR else catalog.shape_of[cursor] + 0
    target = catalog.shape_of[last] + 0
    while shape >= max(target, 1):
        tops = body_tops(catalog, cards, shape)
        if (
            size_of(catalog.cards[catalog.first_row[shape, lowest_rank(catalog.tops[shape])]])
            > room
        ):
            tops = 0
        if shape == target:
            tops &= -1 << 4 * (catalog.rank[last] + 1)
        while tops:
            rank = 15 - (leading_zeros(tops) >> 2)
            tops -= 1 << 4 * rank
            end = min(catalog.end_row[shape, rank] + 0, cursor)
            for row in range(end - 1, catalog.first_row[shape, rank] - 1, -1):
                play = catalog.cards[row]
                legal = holds(cards, play) and catalog.needs[row] & game.forbidden == 0
                if legal and size_of(play + without(bottom, play)) <= room:
                    return row
        shape = target if shape == BOMB_SHAPE and 0 < target < BOMB_SHAPE else shape - 1
    return PASS_ROW
