"""A game in progress, as kernels hold it. The landlord is always seat 0 here."""

import numpy as np

from doudizhu_engine.game.cards import GUARDS, ONES, ROCKET
from doudizhu_engine.game.shape import THREE_PLAYERS
from doudizhu_engine.kernels.bits import at_least, size_of
from doudizhu_engine.kernels.jit import Array, Record, inner
from doudizhu_engine.kernels.moves import (
    PASS_MOVE,
    add_moves,
    is_bomb,
    move_cards,
    move_rank,
    move_shape,
)

SEATS = THREE_PLAYERS.seats
FARMER_CARDS, LANDLORD_CARDS = THREE_PLAYERS.hand_size, THREE_PLAYERS.landlord_size
LANDLORD = 0
IN_PLAY, LANDLORD_WON, FARMERS_WON = 0, 1, 2
ROCKET_CARDS = ROCKET.packed
HASH = np.uint64(0x9E3779B97F4A7C15)  # spreads a word's bits upward when it multiplies it
GROUP_WIDTHS = 3  # singles, pairs and trios
_LAST_GROUP_SHAPE = 5  # the catalog's shapes up to here have one of those as their body

GAME = np.dtype(
    [
        ("hands", np.int64, SEATS),
        ("left", np.int64, SEATS),
        ("played", np.int64, SEATS),
        ("untracked", np.int64),  # cards that are out, though no seat knows which they are
        ("bottom", np.int64),  # shown bottom cards that the landlord must still hold
        ("turn", np.int64),
        ("last", np.int64),  # the move to beat
        ("last_seat", np.int64),
        ("winner", np.int64),
        ("doublings", np.int64),  # bombs and springs since this record was set up
        ("spring", np.int64),  # 1 while a spring is possible
        ("anti_spring", np.int64),  # landlord plays until an anti-spring is impossible
        ("forbidden", np.int64),
        ("for_score", np.int64),  # 1 if the seats play for points, 0 if only to win
        ("line", np.int64),  # a hash of the moves made
        ("snapshot", np.int64),  # 1 if the three fields below miss earlier turns
        ("recent", np.int64, SEATS),  # each seat's latest move
        ("led", np.int64, SEATS),  # and its latest lead
        ("declined", np.int8, (SEATS, GROUP_WIDTHS)),  # 15 less the lowest enemy rank passed on
    ],
    align=True,
)


@inner
def after(seat: int) -> int:
    return 0 if seat == SEATS - 1 else seat + 1


@inner
def before(seat: int) -> int:
    return SEATS - 1 if seat == 0 else seat - 1


@inner
def enemies(one: int, other: int) -> bool:
    return (one == LANDLORD) != (other == LANDLORD)


@inner
def without(cards: int, gone: int) -> int:
    """`cards` less `gone`, stopping at none of a rank."""
    difference = (cards | GUARDS) - gone
    return difference & (difference >> 3 & ONES) * 7


@inner
def group_width(catalog: Record, move: int) -> int:
    """1 to 3 for a move built on one single, pair or trio; otherwise 0."""
    shape = move_shape(move)
    return int(catalog.body_width[shape]) if shape <= _LAST_GROUP_SHAPE else 0


@inner
def make_move(catalog: Record, game: Record, move: int) -> None:
    seat = game.turn
    game.recent[seat] = move
    line = (np.uint64(game.line) + np.uint64(move + 1)) * HASH
    game.line = np.int64(line ^ line >> np.uint64(29))
    if move == PASS_MOVE:
        width = group_width(catalog, game.last)
        if width and enemies(seat, game.last_seat):
            depth = 15 - move_rank(game.last)
            game.declined[seat, width - 1] = max(game.declined[seat, width - 1], depth)
    else:
        _lay_down(game, seat, move)
    game.turn = after(seat)
    if game.turn == game.last_seat:
        game.last = PASS_MOVE


@inner
def _lay_down(game: Record, seat: int, move: int) -> None:
    cards = move_cards(move)
    if game.last == PASS_MOVE:
        game.led[seat] = move
    game.last = move
    game.last_seat = seat
    game.hands[seat] -= cards
    game.played[seat] += cards
    game.left[seat] -= size_of(cards)
    game.doublings += is_bomb(move)
    if seat == LANDLORD:
        game.bottom = without(game.bottom, cards)
        game.anti_spring = max(game.anti_spring - 1, 0)
    else:
        game.spring = 0
    if game.left[seat] == 0:
        game.winner = LANDLORD_WON if seat == LANDLORD else FARMERS_WON
        game.doublings += game.spring if seat == LANDLORD else min(game.anti_spring, 1)


@inner
def bomb_ranks(hand: int) -> int:
    """The set of ranks held four times, with the big joker standing for the rocket."""
    rocket = hand & hand << 4 & ROCKET_CARDS & ROCKET_CARDS << 4
    return at_least(hand, 4) | rocket


@inner
def add_choices(catalog: Record, game: Record, moves: Array) -> int:
    """Fill `moves` with all that the seat on turn may do, any pass last."""
    count = add_moves(catalog, game.hands[game.turn], game.last, game.forbidden, moves, 0)
    moves[count] = PASS_MOVE
    return count + int(game.last != PASS_MOVE)


@inner
def next_decision(catalog: Record, game: Record, moves: Array) -> int:
    """Play on through forced passes and plain wins. Returns the choices then open, or 0."""
    while game.winner == IN_PLAY:
        hand = game.hands[game.turn]
        count = add_choices(catalog, game, moves)
        obvious = moves[0] if count == 1 else -1
        for index in range(count):
            move = moves[index]
            if move_cards(move) == hand and (is_bomb(move) or not bomb_ranks(hand)):
                obvious = move
        if obvious < 0:
            return count
        make_move(catalog, game, obvious)
    return 0
