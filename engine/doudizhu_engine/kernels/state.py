"""A game in progress, as kernels hold it.

The landlord is always seat 0 here. Arrays by seat have room for four, and the spare ones are empty.
"""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from doudizhu_engine.game.cards import NO_CARDS, ONES, RANK_COUNT, Cards, Rank
from doudizhu_engine.game.catalog import forbidden
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.players import FULL_SKILL
from doudizhu_engine.game.rules import CLASSIC, Rules
from doudizhu_engine.game.shape import FOUR_PLAYERS, THREE_PLAYERS
from doudizhu_engine.kernels.bits import at_least, count_of, holds, lowest_rank, size_of, without
from doudizhu_engine.kernels.jit import Array, Record, inner, spliced, subroutine
from doudizhu_engine.kernels.moves import (
    PASS_MOVE,
    add_great_bombs,
    add_moves,
    factor_place,
    is_bomb,
    may_have_great_bomb,
    move_cards,
    move_rank,
    move_shape,
)
from doudizhu_engine.kernels.shapes import FACTORS, ROCKET_SHAPE, factors_of
from doudizhu_engine.kernels.wilds import add_wild_moves, may_bomb

SEATS = FOUR_PLAYERS.seats
LANDLORD = 0
NO_QUOTA = 99  # bombs left
IN_PLAY, LANDLORD_WON, FARMERS_WON = 0, 1, 2
WHOLE_HISTORY, NO_HISTORY, NO_PLAYED_CARDS = 0, 1, 2  # what the seats remember
BOMB, SPRING, ANTI_SPRING = map(FACTORS.index, ("bomb", "spring", "anti_spring"))
HASH = np.uint64(0x9E3779B97F4A7C15)  # spreads a word's bits upward when it multiplies it
GROUP_WIDTHS = 3  # singles, pairs and trios
_LAST_GROUP_SHAPE = 5  # the catalog's shapes up to here have one of those as their body
# A turn in a trail is a byte: a lead, an answer, or a pass on an enemy or on a teammate; the width
# of the group that was played or passed on; and its rank, in five bands.
_LEAD, _ANSWER, _PASS_ON_ENEMY, _PASS_ON_TEAMMATE = range(4)
TRAIL_LENGTH, TRAIL_CODES = 4, 4 * (GROUP_WIDTHS + 1) * 5
SKIPS = 4  # a single or a pair as an answer, then the same as a lead or as a kicker
_LEAST_RING, _BIG_JOKER = THREE_PLAYERS.seats, 1 << 4 * Rank.BIG_JOKER
_LOW_RANKS = int(Rank.TEN)  # nearly any hand can beat a single or a pair below this

GAME = np.dtype(
    [
        ("hands", np.int64, SEATS),
        ("left", np.int64, SEATS),
        ("played", np.int64, SEATS),
        ("untracked", np.int64),  # cards that are in no hand, though no seat knows which they are
        ("bottom", np.int64),  # shown bottom cards that the landlord must still hold
        ("shown", np.int64),  # a bit for each seat whose hand is face up
        ("turn", np.int64),
        ("last", np.int64),  # the move to beat
        ("last_seat", np.int64),
        ("winner", np.int64),
        ("multiple", np.float64),  # of the stake, from bombs and springs since this was set up
        ("spring", np.int64),  # 1 while a spring is possible
        ("anti_spring", np.int64),  # landlord plays until an anti-spring is impossible
        ("line", np.int64),  # a hash of the moves made
        ("bombs_left", np.int8, SEATS),  # of each seat's quota
        # What the seats remember of earlier turns:
        ("memory", np.int64),
        ("recent", np.int64, SEATS),  # each seat's latest move
        ("led", np.int64, SEATS),  # and its latest lead
        ("skipped", np.int64, SEATS),  # by rank, SKIPS bits for the groups that it played above
        ("trail", np.uint32, SEATS),  # its latest turns, the last in the lowest byte
        ("kicked", np.int8, SEATS),  # 1 more than the rank of the lowest of its latest kickers
        ("declined", np.int8, (SEATS, GROUP_WIDTHS)),  # 15 less the lowest enemy rank passed on
        ("held_back", np.int8, SEATS),  # turns that a player of the lowest card would not have had
        ("overtook", np.int8, SEATS),  # plays over a teammate's
        ("boldness", np.int8, SEATS),  # of its calls, from `beliefs.auction_tree`; 0 if not known
        # The players:
        ("told", np.int8, SEATS),  # 1 more than the skill that the others take it to have, or 0
        ("skill", np.int8, SEATS),  # the skill that it has, which no policy sees
        ("style", np.int8, SEATS),  # and how it plays when it slips
        # The rules:
        ("seats", np.int64),
        ("rocket", np.int64),
        ("handicap", np.int64),
        ("forbidden", np.int64),
        ("wild", np.int64),  # a mask of the wild ranks that are known
        ("wild_ranks", np.int8),  # how many there are in all
        ("wilds_alone", np.bool_),  # wilds alone may be read as any rank
        ("long_bombs", np.bool_),
        ("great_bombs", np.int8),  # 0 if there are none, 1 below the rocket, 2 above it
        ("bombs_per_deal", np.float32),  # 0 for a fair shuffle
        ("for_score", np.int64),  # 1 if the seats play for points, 0 if only to win
        ("factors", np.float32, len(factors_of(CLASSIC))),
    ],
    align=True,
)


def new_game(rules: Rules, for_score: bool, wild: Cards = NO_CARDS, handicap: int = 0) -> Record:
    """A game before the first lead, with the whole deck `untracked`."""
    return copy_game(_opening(rules, for_score, wild, handicap))


def as_quotas(quotas: Iterable[int | None]) -> list[int]:
    """A game's `bombs_left`, from the quotas of its first seats."""
    return [*(NO_QUOTA if one is None else one for one in quotas), *[NO_QUOTA] * SEATS][:SEATS]


def copy_game(game: Record) -> Record:
    """NumPy's own `copy` goes field by field, and takes ten times as long."""
    return np.frombuffer(bytearray(game.tobytes()), GAME)[0]


@lru_cache(256)
def _opening(rules: Rules, for_score: bool, wild: Cards, handicap: int) -> Record:
    game, shape = np.zeros(1, GAME)[0], rules.shape
    game["seats"], game["left"][: shape.seats] = shape.seats, shape.dealt(LANDLORD)
    game["untracked"], game["handicap"] = shape.deck.packed, handicap
    game["forbidden"], game["for_score"], game["multiple"] = forbidden(rules), for_score, 1
    game["wild"], game["wild_ranks"] = 7 * wild.packed, rules.wilds
    game["wilds_alone"], game["long_bombs"] = rules.wilds_alone == "any", rules.long_bombs
    game["rocket"], game["bombs_left"] = shape.rocket.packed, NO_QUOTA
    if rules.has_chain_bombs or (shape.decks > 1 and PlayType.BOMB not in rules.banned):
        game["great_bombs"] = 1 + (rules.chain_bombs == "above_rocket")
    game["bombs_per_deal"], game["skill"] = rules.bombs_per_deal or 0, FULL_SKILL
    game["factors"] = factors_of(rules)
    game["spring"] = rules.spring and rules.multipliers.spring > 1
    game["anti_spring"] = 2 * (rules.spring and rules.multipliers.anti_spring > 1)
    return game


@inner
def has_two_decks(game: Record) -> bool:
    return bool(game["seats"] == SEATS)


@inner
def others(game: Record) -> int:
    """How many other seats there are. A game of two is seen as one of three with a seat empty."""
    return int(max(game["seats"], _LEAST_RING) - 1)


@inner
def other_seat(game: Record, which: int) -> int:
    """From the seat on turn: the next one for 0, the one before for 1, and the opposite for 2."""
    ring = others(game) + 1
    seat = game["turn"] + (ring - which if which else 1)
    return int(seat - ring if seat >= ring else seat)


@inner
def enemies(one: int, other: int) -> bool:
    return (one == LANDLORD) != (other == LANDLORD)


@inner
def allowance(game: Record, seat: int) -> int:
    """How many cards `seat` may still hold when it wins."""
    return 0 if seat == LANDLORD else int(game.handicap)


@inner
def ends_game(game: Record, move: int) -> bool:
    return bool(game.left[game.turn] - size_of(move_cards(move)) <= allowance(game, game.turn))


@inner
def spring_factor(game: Record, seat: int) -> float:
    """What a spring would add if `seat` went out before the other side played again."""
    if seat == LANDLORD:
        return float(game.factors[SPRING]) if game.spring else 1.0
    return float(game.factors[ANTI_SPRING]) if game.anti_spring else 1.0


@inner
def group_width(catalog: Record, move: int) -> int:
    """1 to 3 for a move built on one single, pair or trio; otherwise 0."""
    shape = move_shape(move)
    return int(catalog.body_width[shape]) if shape <= _LAST_GROUP_SHAPE else 0


@inner
def kicker_ranks(catalog: Record, game: Record, move: int) -> int:
    """The set of a move's natural ranks that lie outside its body."""
    body = catalog.body[move_shape(move), move_rank(move)]
    return at_least(without(move_cards(move) & ~game.wild, body), 1)


@inner
def set_hands(game: Record, hands: Array) -> None:
    """Deal from the `untracked` cards."""
    for seat in range(game.seats):
        game.untracked -= hands[seat] - game.hands[seat]
        game.hands[seat] = hands[seat]


@subroutine
def make_move(catalog: Record, game: Record, move: int) -> None:
    seat = game.turn
    _remember(catalog, game, move)
    if move != PASS_MOVE:
        cards, ends = move_cards(move), ends_game(game, move)
        game.last = move
        game.last_seat = seat
        game.hands[seat] -= cards
        game.played[seat] += cards
        game.left[seat] -= size_of(cards)
        game.bombs_left[seat] -= is_bomb(move)
        game.multiple *= game.factors[factor_place(catalog, move)]
        if seat == LANDLORD:
            game.bottom = without(game.bottom, cards)
            game.anti_spring = max(game.anti_spring - 1, 0)
        else:
            game.spring = 0
        if ends:
            game.winner = LANDLORD_WON if seat == LANDLORD else FARMERS_WON
            game.multiple *= spring_factor(game, seat)
    game.turn = seat + 1 if seat + 1 < game.seats else 0
    if game.turn == game.last_seat:
        game.last = PASS_MOVE


@inner
def _ranks_below(rank: int) -> int:
    return ONES & (1 << 4 * rank) - 1


@inner
def _skip_bit(width: int, answering: bool) -> int:
    """Which of a rank's SKIPS bits is for a single or a pair."""
    return width - 1 if answering else width + 1


@spliced
def _remember(catalog: Record, game: Record, move: int) -> None:
    seat, subject = game.turn, move or game.last
    width, rank = group_width(catalog, subject), move_rank(subject)
    line = (np.uint64(game.line) + np.uint64(move + 1)) * HASH
    game.line = np.int64(line ^ line >> np.uint64(29))
    game.recent[seat] = move
    if move == PASS_MOVE:
        action = _PASS_ON_ENEMY if enemies(seat, game.last_seat) else _PASS_ON_TEAMMATE
        if width and action == _PASS_ON_ENEMY:
            game.declined[seat, width - 1] = max(game.declined[seat, width - 1], RANK_COUNT - rank)
        game.held_back[seat] += 0 < width < GROUP_WIDTHS and rank < _LOW_RANKS
    else:
        action = _ANSWER if game.last else _LEAD
        game.overtook[seat] += action == _ANSWER and not enemies(seat, game.last_seat)
        if action == _LEAD:
            game.led[seat] = move
        if 0 < width < GROUP_WIDTHS:
            _remember_group(game, width, rank)
        kickers = kicker_ranks(catalog, game, move)
        if kickers:
            game.kicked[seat] = lowest_rank(kickers) + 1
            paired = kickers & at_least(move_cards(move), 2) != 0
            game.skipped[seat] |= _ranks_below(lowest_rank(kickers)) << _skip_bit(1 + paired, False)
    code = (action * (GROUP_WIDTHS + 1) + width) * 5 + rank // 3
    game.trail[seat] = np.int64(game.trail[seat]) << 8 | code + 1


@spliced
def _remember_group(game: Record, width: int, rank: int) -> None:
    """A single or a pair is played. Had its seat passed it over before? What does it pass over?"""
    seat, answering = game.turn, game.last != PASS_MOVE
    either_way = 1 << _skip_bit(width, True) | 1 << _skip_bit(width, False)
    declined = game.declined[seat, width - 1] > RANK_COUNT - rank
    game.held_back[seat] += declined or count_of(game.skipped[seat], rank) & either_way != 0
    too_low = _ranks_below(move_rank(game.last) + 1) if answering else 0
    game.skipped[seat] |= (_ranks_below(rank) & ~too_low) << _skip_bit(width, answering)


@inner
def bomb_ranks(game: Record, hand: int, size: int) -> int:
    """The set of ranks that make a bomb of this size. The big joker stands for the rocket."""
    return at_least(hand, size) | holds(hand, game.rocket) * _BIG_JOKER


@inner
def is_beyond_catalog(game: Record, cards: int, last: int) -> bool:
    """Whether `last`, or an answer from `cards`, may be a great bomb or use a wild card."""
    great = game["great_bombs"] > 0 and may_have_great_bomb(cards)
    return bool(cards & game["wild"] != 0 or move_shape(last) > ROCKET_SHAPE or great)


@subroutine
def add_choices(catalog: Record, game: Record, moves: Array) -> int:
    """Fill `moves` with what the seat on turn may do, any pass last."""
    hand = game.hands[game.turn]
    if hand & game.wild or move_shape(game.last) > ROCKET_SHAPE:
        count = add_wild_moves(catalog, game, moves)
    else:
        count = add_moves(catalog, hand, game.last, game.forbidden, moves, 0)
    if game.great_bombs:
        count = add_great_bombs(catalog, hand & ~game.wild, game.last, moves, count)
    while game.bombs_left[game.turn] <= 0 and count and is_bomb(moves[count - 1]):
        count -= 1
    moves[count] = PASS_MOVE
    return count + int(game.last != PASS_MOVE)


@spliced
def next_decision(catalog: Record, game: Record, moves: Array) -> int:
    """Play on through forced passes and plain wins. Returns the choices then open, or 0."""
    while game.winner == IN_PLAY:
        count = add_choices(catalog, game, moves)
        obvious = moves[0] if count == 1 else -1
        for index in range(count):
            move = moves[index]
            if ends_game(game, move) and (
                is_bomb(move) or not may_bomb(game.hands[game.turn], game.wild)
            ):
                obvious = move
        if obvious < 0:
            return count
        make_move(catalog, game, obvious)
    return 0
