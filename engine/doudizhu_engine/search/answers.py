"""What a seat could play if the unseen cards lay as well for it as they can."""

from doudizhu_engine.game.cards import RANK_COUNT
from doudizhu_engine.kernels.bits import holds, size_of, without
from doudizhu_engine.kernels.jit import Record, constant, inner, subroutine
from doudizhu_engine.kernels.machine import leading_zeros
from doudizhu_engine.kernels.moves import (
    PASS_MOVE,
    any_tops,
    is_bomb,
    move_cards,
    move_rank,
    move_reading,
    move_shape,
    reading,
    tops_above,
    with_cards,
)
from doudizhu_engine.kernels.shapes import BOMB_SHAPE, ROCKET_SHAPE
from doudizhu_engine.kernels.state import LANDLORD, is_beyond_catalog
from doudizhu_engine.kernels.wilds import may_beat

FIRST_CURSOR = constant(reading(ROCKET_SHAPE, RANK_COUNT))  # after every move


@inner
def reach(game: Record, seat: int) -> int:
    """The cards that `seat` may hold, in a game that keeps the unseen ones as `untracked`."""
    if game.hands[seat]:
        return int(game.hands[seat])
    farmer_sees_landlord = seat != LANDLORD and game.hands[LANDLORD] == 0
    return int(game.untracked - (game.bottom if farmer_sees_landlord else 0))


@subroutine
def answer_below(catalog: Record, game: Record, seat: int, last: int, cursor: int) -> int:
    """The last move before `cursor`, in catalog order, that `seat` could play on `last`.

    `PASS_MOVE` if there is none.
    """
    cards, room = reach(game, seat), game.left[seat]
    bottom = game.bottom if seat == LANDLORD else 0
    shape, target = move_shape(cursor), move_shape(last)
    ranks = (2 << 4 * move_rank(cursor)) - 1
    while shape >= max(target, 1):
        fits = catalog.size[shape] <= room and (shape < BOMB_SHAPE or game.bombs_left[seat] > 0)
        tops = any_tops(catalog, cards, shape) & ranks if fits else 0
        if shape == target:
            tops &= tops_above(catalog, last)
        while tops:
            rank = 15 - (leading_zeros(tops) >> 2)
            tops -= 1 << 4 * rank
            read, first = reading(shape, rank), catalog.first_row[shape, rank]
            below = move_cards(cursor) if move_reading(cursor) == read else FIRST_CURSOR
            for row in range(catalog.end_row[shape, rank] - 1, first - 1, -1):
                play = catalog.cards[row]
                legal = holds(cards, play) and catalog.needs[row] & game.forbidden == 0
                if legal and play < below and size_of(play + without(bottom, play)) <= room:
                    return with_cards(read, play)
        shape = target if shape == BOMB_SHAPE and 0 < target < BOMB_SHAPE else shape - 1
        ranks = -1
    return PASS_MOVE


@subroutine
def may_answer(catalog: Record, game: Record, seat: int, last: int) -> bool:
    """False only if `seat` can beat `last` in no layout."""
    if game.bombs_left[seat] <= 0 and is_bomb(last):
        return False
    if game.bombs_left[seat] > 0 and is_beyond_catalog(game, reach(game, seat), last):
        return may_beat(catalog, game, reach(game, seat), game.left[seat], last)
    return answer_below(catalog, game, seat, last, FIRST_CURSOR) != PASS_MOVE
