"""One hand, and the table as all see it, as embedding rows. Several lists of rows share these."""

from doudizhu_engine.game.cards import ONES, RANK_COUNT
from doudizhu_engine.game.catalog import LOW_CHAIN, SCATTERED_WINGS
from doudizhu_engine.kernels.bits import at_least, count_of, lowest_rank, size_of
from doudizhu_engine.kernels.jit import Record, inner, spliced, subroutine
from doudizhu_engine.kernels.machine import leading_zeros, popcount
from doudizhu_engine.kernels.moves import (
    PASS_MOVE,
    body_tops,
    has_chain_bomb,
    is_bomb,
    move_rank,
    move_shape,
)
from doudizhu_engine.kernels.shapes import BOMB_SHAPE, FACTORS
from doudizhu_engine.kernels.state import BOMB, SEATS, group_width, has_two_decks
from doudizhu_engine.model import feature_layout as rows
from doudizhu_engine.model.outline import (
    CHAIN_BITS,
    MOST_QUOTA,
    NO_PAIR_KICKER,
    NO_SINGLE_KICKER,
    chain_parts,
)
from doudizhu_engine.model.threats import COPIES, LEVELS, WIDTHS, Threats, chain_level, group_level

_SIX = len(FACTORS) + 1  # the place of the factor for six of a rank


@inner
def add_row(work: Record, count: int, row: int) -> int:
    work.rows[count] = row
    return count + 1


@inner
def family(move: int) -> int:
    return int(rows.FAMILY_OF_SHAPE[move_shape(move)])


@inner
def clumping(game: Record) -> int:
    return int(game.bombs_per_deal / rows.BOMBS_A_CLUMPING)


@subroutine
def add_hand(work: Record, count: int, base: int, outline: Record, threats: Threats) -> int:
    hand, loose = outline.hand, outline.loose
    ranks = at_least(hand, 1)
    while ranks:
        rank = lowest_rank(ranks)
        ranks &= ranks - 1
        copies = count_of(hand, rank)
        held = (rank * COPIES + min(copies, COPIES) - 1) * 2 + (count_of(loose, rank) > 0)
        count = add_row(work, count, base + rows.HELD + held)
        if copies > COPIES:
            row = (copies - COPIES - 1) * RANK_COUNT + rank
            count = add_row(work, count, base + rows.LONG_BOMB + row)
    losers = controls = seen = 0  # `seen` counts the groups of each width, packed like a hand
    ranks = at_least(loose, 1)
    while ranks:
        rank = lowest_rank(ranks)
        ranks &= ranks - 1
        level = group_level(threats, count_of(loose, rank), rank)
        width = min(count_of(loose, rank), WIDTHS)
        place = (width - 1) * rows.ORDINALS + min(count_of(seen, width), rows.ORDINALS - 1)
        seen += 1 << 4 * width
        count = add_row(work, count, base + rows.GROUP + place * LEVELS + level)
        losers += (level > 0) & (width < COPIES)
        controls += (level == 0) & (width < COPIES)
    chains = outline.chains
    while chains:
        width, top, length = chain_parts(chains)
        chains >>= CHAIN_BITS
        level = chain_level(threats, width, top, length)
        count = add_row(work, count, base + rows.CHAIN + (width - 1) * LEVELS + level)
        losers += level > 0
    bombs = min(popcount(at_least(loose, COPIES)) + outline.rocket, 2)
    plays, fewest = (
        min(outline.plays, rows.MOST_PLAYS - 1),
        min(outline.fewest, rows.MOST_PLAYS - 1),
    )
    size = max(size_of(hand) + outline.wilds - outline.allowance, 0)
    count = add_row(work, count, base + rows.PLAYS_AND_CONTROLS + plays * 4 + min(controls, 3))
    count = add_row(work, count, base + rows.LOSERS_AND_BOMBS + min(losers, 9) * 3 + bombs)
    count = add_row(work, count, base + rows.FEWEST + fewest)
    count = add_row(work, count, base + rows.SIZE + size)
    if outline.quota < MOST_QUOTA:
        count = add_row(work, count, base + rows.QUOTA + outline.quota)
    fours = min(popcount(at_least(hand, COPIES)), 5)
    if fours > 1:
        count = add_row(work, count, base + rows.FOURS + (fours - 2) * 2 + has_chain_bomb(hand))
    return _add_wilds(work, count, base, outline) if outline.wilds else count


@spliced
def _add_wilds(work: Record, count: int, base: int, outline: Record) -> int:
    held = (min(outline.wilds, 5) - 1) * 3 + outline.wilds - outline.spare
    count = add_row(work, count, base + rows.WILDS_HELD + held)
    spare, bombs, top = outline.spare + 0, 0, 0
    for width in range(3, 0, -1):
        groups = (at_least(outline.hand, width) ^ at_least(outline.hand, width + 1)) & ONES >> 8
        made = min(popcount(groups), spare // (COPIES - width))
        if made and not bombs:
            top = 15 - (leading_zeros(groups) >> 2)
        spare, bombs = spare - made * (COPIES - width), bombs + made
    if bombs:
        count = add_row(work, count, base + rows.SOFT_BOMB + (min(bombs, 3) - 1) * 5 + top // 3)
    return count


@spliced
def _add_two_deck_rules(work: Record, count: int, base: int, game: Record) -> int:
    bans = (game.forbidden & LOW_CHAIN != 0) * 2 + (game.forbidden & SCATTERED_WINGS != 0)
    count = add_row(work, count, base + rows.CHAIN_RULES + bans)
    return add_row(work, count, base + rows.GREAT_FACTOR + min(int(game.factors[_SIX]), 4) - 1)


@subroutine
def add_public(work: Record, count: int, base: int, game: Record) -> int:
    holder = game.turn if game.last == PASS_MOVE else game.last_seat
    count = add_row(work, count, base + rows.TURN + game.turn * SEATS + holder)
    trick = family(game.last) * RANK_COUNT + move_rank(game.last)
    count = add_row(work, count, base + rows.TRICK + trick)
    stake = (game.spring * 2 + min(game.anti_spring, 1) + 4) * game.for_score
    count = add_row(work, count, base + rows.STAKE + stake)
    bans = (game.forbidden & NO_SINGLE_KICKER != 0) * 2 + (game.forbidden & NO_PAIR_KICKER != 0)
    count = add_row(work, count, base + rows.KICKER_BANS + bans)
    if is_bomb(game.last):
        count = add_row(work, count, base + rows.TRICK_BOMB + move_shape(game.last) - BOMB_SHAPE)
    if game.factors[BOMB] != 2:
        count = add_row(work, count, base + rows.BOMB_FACTOR + min(int(game.factors[BOMB]), 4) - 1)
    if game.shown:
        count = add_row(work, count, base + rows.SHOWN + game.shown)
    if has_two_decks(game):
        count = _add_two_deck_rules(work, count, base, game)
    if game.seats == 2:
        count = add_row(work, count, base + rows.HANDICAP + min(game.handicap, rows.MOST_HANDICAP))
    if game.wild_ranks:
        kind = (game.wild_ranks - 1) * 2 + game.long_bombs
        count = add_row(work, count, base + rows.WILD_RULES + kind)
    if game.bombs_per_deal:
        count = add_row(work, count, base + rows.CLUMPING + clumping(game))
        count = add_row(work, count, base + rows.CLUMPING + rows.CLUMPINGS)
    if game.great_bombs:
        count = add_row(work, count, base + rows.GREAT_BOMBS + game.great_bombs - 1)
    return add_ranks(work, count, base + rows.WILD_RANK, game.wild & ONES)


@subroutine
def add_ranks(work: Record, count: int, base: int, ranks: int) -> int:
    while ranks:
        count = add_row(work, count, base + lowest_rank(ranks))
        ranks &= ranks - 1
    return count


@subroutine
def answer_kind(catalog: Record, last: int, outline: Record, threats: Threats) -> int:
    """0 if the hand has no answer of the same shape, 1 if one splits it, else by a loose one."""
    shape, above = move_shape(last), -16 << 4 * move_rank(last)
    if not body_tops(catalog, outline.hand, shape) & above:
        return 0
    width = group_width(catalog, last)
    loose = at_least(outline.loose, width) & ~at_least(outline.loose, width + 1) & above
    return 2 + group_level(threats, width, lowest_rank(loose)) if width and loose else 1
