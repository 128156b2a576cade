"""Positions and moves as lists of embedding rows. `feature_layout` says what each row means.

`view_features` and `move_features` read the other hands only through `unseen_cards`.
"""

from doudizhu_engine.game.cards import PACKED_DECK, RANK_COUNT
from doudizhu_engine.kernels.bits import at_least, count_of, lowest_rank, size_of
from doudizhu_engine.kernels.jit import Record, inner
from doudizhu_engine.kernels.machine import popcount
from doudizhu_engine.kernels.moves import PASS_MOVE, body_tops, move_cards, move_rank, move_shape
from doudizhu_engine.kernels.state import (
    GROUP_WIDTHS,
    LANDLORD,
    ROCKET_CARDS,
    SEATS,
    after,
    before,
    bomb_ranks,
    enemies,
    group_width,
)
from doudizhu_engine.model.feature_layout import (
    ANSWER,
    ANSWERS,
    BOTTOM,
    CARELESS,
    CHAIN,
    COST_SAVED,
    FAMILIES,
    FAMILY_OF_SHAPE,
    FEWEST,
    FITS_OTHER,
    GROUP,
    HAND_ROWS,
    HELD,
    KICKER,
    KICKER_BANS,
    LOSERS_AND_BOMBS,
    MEMORY,
    MOST_PLAYS,
    MOVE_RANK,
    MOVE_THREAT,
    ORDINALS,
    OTHER_DECLINED,
    OTHER_LED,
    OTHER_LEFT,
    OTHER_PLAYED,
    OTHER_RECENT,
    PLAYS_AND_CONTROLS,
    PLAYS_SAVED,
    SIZE,
    SIZES,
    STAKE,
    TRICK,
    TURN,
    TYPE_OF_SHAPE,
    UNSEEN,
    UNSEEN_BOMBS,
)
from doudizhu_engine.model.outline import (
    CHAIN_BITS,
    NO_PAIR_KICKER,
    NO_SINGLE_KICKER,
    chain_parts,
    outline_of,
)
from doudizhu_engine.model.threats import (
    COPIES,
    LEVELS,
    Threats,
    chain_level,
    group_level,
    move_level,
    open_threats,
    threats_from,
    trick_relation,
    unseen_cards,
)


@inner
def _add(work: Record, count: int, row: int) -> int:
    work.rows[count] = row
    return count + 1


@inner
def _add_hand(work: Record, count: int, base: int, outline: Record, threats: Threats) -> int:
    hand, loose = outline.hand, outline.loose
    ranks = at_least(hand, 1)
    while ranks:
        rank = lowest_rank(ranks)
        ranks &= ranks - 1
        held = (rank * COPIES + count_of(hand, rank) - 1) * 2 + (count_of(loose, rank) > 0)
        count = _add(work, count, base + HELD + held)
    losers = controls = seen = 0  # `seen` counts the groups of each width, packed like a hand
    ranks = at_least(loose, 1)
    while ranks:
        rank = lowest_rank(ranks)
        ranks &= ranks - 1
        width = count_of(loose, rank)
        level = group_level(threats, width, rank)
        ordinal = min(count_of(seen, width), ORDINALS - 1)
        seen += 1 << 4 * width
        count = _add(
            work, count, base + GROUP + ((width - 1) * ORDINALS + ordinal) * LEVELS + level
        )
        losers += (level > 0) & (width < COPIES)
        controls += (level == 0) & (width < COPIES)
    chains = outline.chains
    while chains:
        width, top, length = chain_parts(chains)
        chains >>= CHAIN_BITS
        level = chain_level(threats, width, top, length)
        count = _add(work, count, base + CHAIN + (width - 1) * LEVELS + level)
        losers += level > 0
    bombs = min(count_of(seen, COPIES) + (hand & ROCKET_CARDS == ROCKET_CARDS), 2)
    plays = min(outline.plays, MOST_PLAYS - 1)
    count = _add(work, count, base + PLAYS_AND_CONTROLS + plays * 4 + min(controls, 3))
    count = _add(work, count, base + LOSERS_AND_BOMBS + min(losers, 9) * 3 + bombs)
    count = _add(work, count, base + FEWEST + min(outline.fewest, MOST_PLAYS - 1))
    return _add(work, count, base + SIZE + size_of(hand))


@inner
def _family(move: int) -> int:
    return int(FAMILY_OF_SHAPE[move_shape(move)])


@inner
def _add_public(work: Record, count: int, base: int, game: Record) -> int:
    holder = game.turn if game.last == PASS_MOVE else game.last_seat
    count = _add(work, count, base + TURN + game.turn * SEATS + holder)
    trick = _family(game.last) * RANK_COUNT + move_rank(game.last)
    count = _add(work, count, base + TRICK + trick)
    stake = (game.spring * 2 + min(game.anti_spring, 1)) * game.for_score + game.for_score * 4
    count = _add(work, count, base + STAKE + stake)
    bans = (game.forbidden & NO_SINGLE_KICKER != 0) * 2 + (game.forbidden & NO_PAIR_KICKER != 0)
    return _add(work, count, base + KICKER_BANS + bans)


@inner
def _add_other(work: Record, count: int, game: Record, which: int) -> int:
    seat = before(game.turn) if which else after(game.turn)
    ranks = at_least(game.played[seat], 1)
    while ranks:
        rank = lowest_rank(ranks)
        ranks &= ranks - 1
        copies = min(count_of(game.played[seat], rank), 3)
        count = _add(work, count, OTHER_PLAYED + (which * RANK_COUNT + rank) * 3 + copies - 1)
    side = which * 2 + enemies(game.turn, seat)
    count = _add(work, count, OTHER_LEFT + side * SIZES + game.left[seat])
    for width in range(GROUP_WIDTHS):
        depth = game.declined[seat, width]
        if depth:
            row = OTHER_DECLINED + (which * GROUP_WIDTHS + width) * RANK_COUNT + depth - 1
            count = _add(work, count, row)
    count = _add(work, count, OTHER_RECENT + which * FAMILIES + _family(game.recent[seat]))
    led = (which * FAMILIES + _family(game.led[seat])) * 4 + move_rank(game.led[seat]) // 4
    return _add(work, count, OTHER_LED + led)


@inner
def view_features(catalog: Record, work: Record, game: Record, threats: Threats) -> int:
    """Put in `work.rows` what the seat on turn sees, and return how many rows that is."""
    outline = outline_of(work.outliner, game.hands[game.turn], game.forbidden)
    work.plays_before = outline.plays
    work.cost_before = outline.cost
    count = _add_hand(work, 0, 0, outline, threats)
    count = _add_public(work, count, HAND_ROWS, game)
    unseen = unseen_cards(game)
    for rank in range(RANK_COUNT):
        count = _add(work, count, UNSEEN + rank * (COPIES + 1) + count_of(unseen, rank))
    ranks = at_least(game.bottom, 1)
    while ranks:
        count = _add(
            work, count, BOTTOM + (game.turn == LANDLORD) * RANK_COUNT + lowest_rank(ranks)
        )
        ranks &= ranks - 1
    for which in range(2):
        count = _add_other(work, count, game, which)
    bombs = min(popcount(bomb_ranks(unseen)), 3) * 2 + (unseen & ROCKET_CARDS == ROCKET_CARDS)
    count = _add(work, count, UNSEEN_BOMBS + bombs)
    return _add(work, count, MEMORY + (2 if game.untracked else game.snapshot))


@inner
def move_features(catalog: Record, work: Record, game: Record, threats: Threats, move: int) -> int:
    """Put in `work.rows` a move and the hand that it leaves. Follows `view_features`."""
    cards, shape, rank = move_cards(move), move_shape(move), move_rank(move)
    outline = outline_of(work.outliner, game.hands[game.turn] - cards, game.forbidden)
    count = _add_hand(work, 0, 0, outline, threats)
    count = _add(work, count, MOVE_RANK + _family(move) * RANK_COUNT + rank)
    level = move_level(catalog, threats, move)
    count = _add(work, count, MOVE_THREAT + TYPE_OF_SHAPE[shape] * LEVELS + level)
    kickers = at_least(cards, 1) & ~at_least(cards, catalog.body_width[shape])
    while kickers:
        count = _add(work, count, KICKER + lowest_rank(kickers))
        kickers &= kickers - 1
    saved = min(max(work.plays_before - outline.plays + 3, 0), 5)
    count = _add(work, count, PLAYS_SAVED + trick_relation(game) * 6 + saved)
    count = _add(
        work, count, COST_SAVED + min(max(work.cost_before - outline.cost + 36, 0) // 4, 15)
    )
    if move == PASS_MOVE:
        return count
    size, width = size_of(cards), group_width(catalog, move)
    for which in range(2):
        seat = before(game.turn) if which else after(game.turn)
        fit = (game.left[seat] >= size) + (game.left[seat] > size)
        declined = width > 0 and game.declined[seat, width - 1] >= 15 - rank
        side = which * 2 + enemies(game.turn, seat)
        count = _add(work, count, FITS_OTHER + (side * 3 + fit) * 2 + declined)
    return count


@inner
def _answer(catalog: Record, last: int, outline: Record, threats: Threats) -> int:
    shape, above = move_shape(last), -1 << 4 * (move_rank(last) + 1)
    if not body_tops(catalog, outline.hand, shape) & above:
        return 0
    width = group_width(catalog, last)
    loose = at_least(outline.loose, width) & ~at_least(outline.loose, width + 1) & above
    return 2 + group_level(threats, width, lowest_rank(loose)) if width and loose else 1


@inner
def open_features(catalog: Record, work: Record, game: Record) -> int:
    """Put in `work.rows` the position with every hand open."""
    count = _add_public(work, 0, SEATS * HAND_ROWS, game)
    for seat in range(SEATS):
        outline = outline_of(work.outliner, game.hands[seat], game.forbidden)
        threats = open_threats(game, seat)
        count = _add_hand(work, count, seat * HAND_ROWS, outline, threats)
        if game.last != PASS_MOVE and seat != game.last_seat:
            answer = _answer(catalog, game.last, outline, threats)
            count = _add(work, count, ANSWER + seat * ANSWERS + answer)
    return _add(work, count, CARELESS + work.careless)


@inner
def dealt_features(catalog: Record, work: Record, game: Record, hand: int) -> int:
    """Put in `work.rows` seventeen cards, under the rules of a `game` about to begin."""
    outline = outline_of(work.outliner, hand, game.forbidden)
    count = _add_hand(work, 0, 0, outline, threats_from(PACKED_DECK - hand, 0))
    return _add_public(work, count, HAND_ROWS, game)
