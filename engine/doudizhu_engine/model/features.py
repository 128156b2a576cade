"""Positions and moves as lists of embedding rows. `feature_layout` says what each row means.

`view_features` and `move_features` read the other hands only through `kernels.sight`.
"""

from doudizhu_engine.game.cards import RANK_COUNT
from doudizhu_engine.kernels.bits import at_least, count_of, holds, lowest_rank, size_of
from doudizhu_engine.kernels.jit import Record, inner, spliced, subroutine
from doudizhu_engine.kernels.machine import popcount, trailing_zeros
from doudizhu_engine.kernels.moves import PASS_MOVE, is_bomb, move_cards, move_rank, move_shape
from doudizhu_engine.kernels.shapes import BOMB_SHAPE
from doudizhu_engine.kernels.sight import known_cards, unseen_cards
from doudizhu_engine.kernels.state import (
    GROUP_WIDTHS,
    LANDLORD,
    SKIPS,
    TRAIL_CODES,
    TRAIL_LENGTH,
    WHOLE_HISTORY,
    allowance,
    bomb_ranks,
    enemies,
    group_width,
    has_two_decks,
    kicker_ranks,
    other_seat,
    others,
)
from doudizhu_engine.model import feature_layout as rows
from doudizhu_engine.model.hand_features import (
    add_hand,
    add_public,
    add_ranks,
    add_row,
    answer_kind,
    clumping,
    family,
)
from doudizhu_engine.model.outline import MOST_QUOTA, outline_of
from doudizhu_engine.model.styles import RANDOM_SKILL, SLIPS
from doudizhu_engine.model.threats import (
    COPIES,
    LEVELS,
    MOST_COPIES,
    NONE,
    WIDTHS,
    Threats,
    group_level,
    move_level,
    open_threats,
    threats_from,
    trick_relation,
)

_OFTEN = 0.3  # of a seat's slips


@inner
def _known_hand(game: Record, seat: int) -> int:
    """Another seat's hand if all of it is known, or else nothing."""
    known = known_cards(game, seat) if game.shown else 0
    return known if size_of(known) == game.left[seat] else 0


@subroutine
def _threats_to(game: Record, seat: int, own: Threats) -> Threats:
    """The threats to another seat, from the cards that the seat on turn knows of or fears."""
    if not enemies(seat, game.turn):
        return threats_from(game, own.hands)
    one = other = NONE
    for farmer in range(1, game.seats if seat == LANDLORD else 0):
        if farmer != game.turn:
            one, other = _known_hand(game, farmer), one
    return threats_from(game, (game.hands[game.turn], one, other))


@spliced
def _add_player(work: Record, count: int, game: Record, which: int, seat: int) -> int:
    """What is told of another seat's skill or else shown by its turns, and what it called."""
    if game.told[seat]:
        side, skill = which * 2 + enemies(game.turn, seat), game.told[seat] - 1
        count = add_row(work, count, rows.OTHER_TOLD + side * rows.SKILLS + skill)
        if SLIPS[skill] > _OFTEN:
            count = add_row(work, count, rows.OTHER_WEAK + side)
    if game.memory == WHOLE_HISTORY and game.played[seat]:
        stage = min(size_of(game.played[seat]) // 4, rows.STAGES - 1)
        tally = which * rows.TALLIES + min(game.held_back[seat], rows.TALLIES - 1)
        count = add_row(work, count, rows.OTHER_HELD_BACK + tally * rows.STAGES + stage)
    if game.overtook[seat]:
        tally = which * rows.TALLIES + min(game.overtook[seat], rows.TALLIES) - 1
        count = add_row(work, count, rows.OTHER_OVERTOOK + tally)
    if game.boldness[seat]:
        row = (which * 2 + (seat == LANDLORD)) * rows.MOST_BOLDNESS + game.boldness[seat] - 1
        count = add_row(work, count, rows.OTHER_BOLDNESS + row)
    return count


@subroutine
def _add_other(work: Record, count: int, game: Record, which: int, threats: Threats) -> int:
    seat = other_seat(game, which)
    if seat >= game.seats:
        return count
    played, led = game.played[seat], game.led[seat]
    ranks = at_least(played, 1)
    while ranks:
        rank = lowest_rank(ranks)
        ranks &= ranks - 1
        row = (which * RANK_COUNT + rank) * 3 + min(count_of(played, rank), 3) - 1
        count = add_row(work, count, rows.OTHER_PLAYED + row)
    side, left = which * 2 + enemies(game.turn, seat), game.left[seat] - allowance(game, seat)
    count = add_row(work, count, rows.OTHER_LEFT + side * rows.SIZES + max(left, 0))
    for width in range(GROUP_WIDTHS):
        if game.declined[seat, width]:
            row = (which * GROUP_WIDTHS + width) * RANK_COUNT + game.declined[seat, width] - 1
            count = add_row(work, count, rows.OTHER_DECLINED + row)
    first = which * rows.FAMILIES
    count = add_row(work, count, rows.OTHER_RECENT + first + family(game.recent[seat]))
    count = add_row(work, count, rows.OTHER_LED + (first + family(led)) * 4 + move_rank(led) // 4)
    trail, row = game.trail[seat] + 0, rows.OTHER_TRAIL + which * TRAIL_LENGTH * TRAIL_CODES
    while trail:
        count = add_row(work, count, row + (trail & 255) - 1)
        trail, row = trail >> 8, row + TRAIL_CODES
    if game.kicked[seat]:
        count = add_row(work, count, rows.OTHER_KICKED + which * RANK_COUNT + game.kicked[seat] - 1)
    if game.wild:
        row = which * (COPIES + 1) + min(size_of(played & game.wild), COPIES)
        count = add_row(work, count, rows.OTHER_WILDS_PLAYED + row)
    if 0 <= game.bombs_left[seat] < MOST_QUOTA:
        count = add_row(work, count, rows.OTHER_QUOTA + which * MOST_QUOTA + game.bombs_left[seat])
    count = _add_player(work, count, game, which, seat)
    hand = _known_hand(game, seat)
    if hand:
        outline, base = outline_of(work.outliner, game, seat, hand), which * rows.HAND_ROWS
        count = add_hand(
            work, count, rows.OTHER_HAND + base, outline, _threats_to(game, seat, threats)
        )
    return count


@subroutine
def view_features(work: Record, game: Record, threats: Threats) -> int:
    """Put in `work.rows` what the seat on turn sees, and return how many rows that is."""
    outline = outline_of(work.outliner, game, game.turn, game.hands[game.turn])
    work.plays_before = outline.plays
    work.cost_before = outline.cost
    count = add_hand(work, NONE, NONE, outline, threats)
    count = add_public(work, count, rows.HAND_ROWS, game)
    unseen = unseen_cards(game)
    for seat in range(game.seats if game.shown else 0):  # these rows count the cards face up too
        unseen += game.hands[seat] if game.shown >> seat & 1 and seat != game.turn else 0
    for rank in range(RANK_COUNT):
        row = rank * (MOST_COPIES + 1) + count_of(unseen, rank)
        count = add_row(work, count, rows.UNSEEN + row)
    base = rows.BOTTOM + (game.turn == LANDLORD) * RANK_COUNT
    count = add_ranks(work, count, base, at_least(game.bottom, 1))
    for which in range(others(game)):
        count = _add_other(work, count, game, which, threats)
    if game.wild:
        count = add_row(work, count, rows.UNSEEN_WILDS + size_of(unseen & game.wild))
    if game.bombs_per_deal:
        fours = min(popcount(at_least(unseen, COPIES)), rows.UNSEEN_FOURS - 1)
        row = clumping(game) // 2 * rows.UNSEEN_FOURS + fours
        count = add_row(work, count, rows.CLUMPED_FOURS + row)
    for place in range(WIDTHS - GROUP_WIDTHS if has_two_decks(game) else 0):
        level = group_level(threats, COPIES + place, 0)
        count = add_row(work, count, rows.BOMB_THREAT + place * LEVELS + level)
    bombs = min(popcount(bomb_ranks(game, unseen, COPIES)), 3) * 2 + holds(unseen, game.rocket)
    count = add_row(work, count, rows.UNSEEN_BOMBS + bombs)
    return add_row(work, count, rows.MEMORY + game.memory)


@spliced
def clue_features(work: Record, game: Record, count: int) -> int:
    """Add to the `count` rows of a view the unseen ranks that a seat played above."""
    ranks = 0 if game.shown else 15 * at_least(unseen_cards(game), 1)
    for which in range(others(game)):
        skipped = game.skipped[other_seat(game, which)] & ranks
        while skipped:
            row = which * RANK_COUNT * SKIPS + trailing_zeros(skipped)
            count = add_row(work, count, rows.SKIPPED + row)
            skipped &= skipped - 1
    return count


@subroutine
def move_features(catalog: Record, work: Record, game: Record, threats: Threats, move: int) -> int:
    """Put in `work.rows` a move and the hand that it leaves. Follows `view_features`."""
    cards, shape, rank = move_cards(move), move_shape(move), move_rank(move)
    outline = outline_of(work.outliner, game, game.turn, game.hands[game.turn] - cards)
    count = add_hand(work, NONE, NONE, outline, threats)
    count = add_row(work, count, rows.MOVE_RANK + family(move) * RANK_COUNT + rank)
    level = move_level(catalog, threats, move)
    count = add_row(work, count, rows.MOVE_THREAT + rows.TYPE_OF_SHAPE[shape] * LEVELS + level)
    count = add_ranks(work, count, rows.KICKER, kicker_ranks(catalog, game, move))
    saved = min(max(work.plays_before - outline.plays + 3, 0), 5)
    count = add_row(work, count, rows.PLAYS_SAVED + trick_relation(game) * 6 + saved)
    saved = min(max(work.cost_before - outline.cost + 36, 0) // 4, 15)
    count = add_row(work, count, rows.COST_SAVED + saved)
    if move == PASS_MOVE:
        return count
    if is_bomb(move):
        count = add_row(work, count, rows.MOVE_BOMB + shape - BOMB_SHAPE)
    if cards & game.wild:
        spent = min(size_of(cards & game.wild), COPIES) - 1
        count = add_row(work, count, rows.WILDS_SPENT + spent * rows.FAMILIES + family(move))
    size, width = size_of(cards), group_width(catalog, move)
    for which in range(others(game)):
        seat = other_seat(game, which)
        if seat < game.seats:
            fit = (game.left[seat] >= size) + (game.left[seat] - allowance(game, seat) > size)
            declined = width > 0 and game.declined[seat, width - 1] >= 15 - rank
            side, hand = which * 2 + enemies(game.turn, seat), _known_hand(game, seat)
            count = add_row(work, count, rows.FITS_OTHER + (side * 3 + fit) * 2 + declined)
            if hand:
                outline = outline_of(work.outliner, game, seat, hand)
                answer = answer_kind(catalog, move, outline, _threats_to(game, seat, threats))
                count = add_row(work, count, rows.OTHER_ANSWER + side * rows.ANSWERS + answer)
    return count


@spliced
def _add_open_player(work: Record, count: int, game: Record, seat: int) -> int:
    slips = SLIPS[game.skill[seat]]
    if slips:
        count = add_row(work, count, rows.SKILL + seat * rows.SKILLS + game.skill[seat])
    if slips and game.skill[seat] != RANDOM_SKILL:
        row = (seat * 2 + (slips > _OFTEN)) * rows.STYLES + game.style[seat]
        count = add_row(work, count, rows.STYLE + row)
    if slips and game.told[seat]:
        count = add_row(work, count, rows.IS_TOLD + seat)
    for width in range(GROUP_WIDTHS):
        if game.declined[seat, width]:
            row = (seat * GROUP_WIDTHS + width) * 5 + (game.declined[seat, width] - 1) // 3
            count = add_row(work, count, rows.DECLINED + row)
    if game.led[seat]:
        count = add_row(work, count, rows.LED + seat * rows.FAMILIES + family(game.led[seat]))
    return count


@spliced
def open_features(catalog: Record, work: Record, game: Record) -> int:
    """Put in `work.rows` the position with every hand open."""
    count = add_public(work, NONE, rows.OPEN_PUBLIC, game)
    for seat in range(game.seats):
        outline = outline_of(work.outliner, game, seat, game.hands[seat])
        threats = open_threats(game, seat)
        count = add_hand(work, count, seat * rows.HAND_ROWS, outline, threats)
        if game.last != PASS_MOVE and seat != game.last_seat:
            answer = answer_kind(catalog, game.last, outline, threats)
            count = add_row(work, count, rows.ANSWER + seat * rows.ANSWERS + answer)
        count = _add_open_player(work, count, game, seat)
    return add_ranks(work, count, rows.OPEN_BOTTOM, at_least(game.bottom, 1))


@inner
def dealt_features(work: Record, game: Record, hand: int) -> int:
    """Put in `work.rows` one hand, under the rules of a `game` about to begin."""
    outline = outline_of(work.outliner, game, game.turn, hand)
    rest = game.untracked - hand
    for seat in range(game.seats):
        rest += game.hands[seat]
    count = add_hand(work, NONE, NONE, outline, threats_from(game, (rest, NONE, NONE)))
    return add_public(work, count, rows.HAND_ROWS, game)
