"""Winning by waiting: the opponents are stuck with low plays, and each gives the hand a turn.

Both proofs hold whoever is on turn. The landlord speaks right after the last seat, so it sees every
low play from there. It may not see one from the seat before that, which a teammate can *shield* by
topping it.
"""

from doudizhu_engine.kernels.bits import at_least, size_of
from doudizhu_engine.kernels.jit import Record, inner
from doudizhu_engine.kernels.machine import popcount
from doudizhu_engine.solver.hands import (
    below_top,
    bombs_in,
    chained_ranks,
    lowest_card,
    rocket_in,
)
from doudizhu_engine.solver.node import (
    DOWN,
    LANDLORD,
    SINGLE_SHAPE,
    UP,
    excused,
    opponents_of,
    owner_of,
    rank_of,
    shape_of,
    turn_of,
)
from doudizhu_engine.solver.pruning.controls import TRIO_SINGLE


@inner
def _stuck(hand: int, split: Record, spared: int, singles_caught: int, pairs_caught: int) -> int:
    """At least how many singles or pairs `hand` must play within two masks, however it splits.

    Each of the `spared` cards that it may keep saves it one.
    """
    loose = at_least(hand, 1) & ~at_least(hand, 3) & ~chained_ranks(hand) & ~rocket_in(hand)
    caught = loose & singles_caught & (~at_least(hand, 2) | pairs_caught)
    kickers = popcount(at_least(hand, 3)) + popcount(at_least(hand, 4))
    return max(popcount(caught) - kickers - spared, popcount(split.stranded & singles_caught))


@inner
def ambushes(scratch: Record, node: Record, seat: int) -> bool:
    """Whether `seat`, with one exposed play at most, is sure to be given the lead.

    Each opponent has two plays that it can capture, so none goes out before making the first.
    """
    rest, (one, other) = node.splits[seat].rest, opponents_of(node, seat)
    if bombs_in(one) or bombs_in(other):
        return False
    groups = at_least(rest, 1) ^ at_least(rest, 3) ^ rocket_in(rest)
    top_singles = groups & ~below_top(at_least(one, 1) | at_least(other, 1))
    top_pairs = groups & at_least(rest, 2) & ~below_top(at_least(one, 2) | at_least(other, 2))
    singles_caught, pairs_caught = below_top(top_singles), below_top(top_pairs)
    first, spared = DOWN if seat == LANDLORD else LANDLORD, excused(scratch, seat)
    if other and _stuck(other, node.splits[UP], spared, singles_caught, pairs_caught) < 2:
        return False
    shields = size_of(other & ~(singles_caught & (pairs_caught or -1)))
    return _stuck(one, node.splits[first], spared, singles_caught, pairs_caught) - shields >= 2


@inner
def _cards_to_shed(scratch: Record, node: Record, seat: int) -> tuple[int, int]:
    """The cards that `seat` must play on others' singles to go out, and those plus its leads.

    That is all its cards, unless it has unbeatable singles. Each of those wins a lead, with which
    it plays everything else that is unbeatable and then its lowest exposed card.
    """
    hand, split, (one, other) = node.hands[seat], node.splits[seat], opponents_of(node, seat)
    rest, low = split.rest, below_top(at_least(one, 1) | at_least(other, 1))
    small = rest & 7 * (at_least(rest, 1) ^ at_least(rest, 3) ^ rocket_in(rest))
    if small & ~low == 0 or split.long_exposed or bombs_in(one) or bombs_in(other):
        return hand, hand
    safe_pairs = at_least(small, 2) & ~below_top(at_least(one, 2) | at_least(other, 2))
    singles = cards = small - (2 * safe_pairs & low)
    trios = 0 if scratch.forbidden & TRIO_SINGLE else at_least(rest, 3) ^ at_least(rest, 4)
    for _ in range(size_of(cards) - max(size_of(cards & low) - popcount(trios), 1)):
        cards -= lowest_card(cards)
    return cards, singles


@inner
def _down_is_late(node: Record, under: int, needed: int, singles: int) -> bool:
    """Whether the seat after the landlord cannot get rid of its singles in the mask `under`.

    The landlord holds a card that tops them all, and plays it by the time it has seen `needed`.
    """
    down, up, state = node.hands[DOWN], node.hands[UP], node.state
    stuck = popcount(node.splits[DOWN].stranded & under)
    if stuck - size_of(up & ~under) - bombs_in(up) > needed:
        return True
    # Shielded or not, it cannot play one without a turn to do so: now, on a single of the
    # landlord's, or on a lead, which it must first win with a high card or two or more low ones.
    now = turn_of(state) == DOWN or owner_of(state) == DOWN
    replies = min(size_of(singles & under), size_of(down & under & -16 * lowest_card(singles)))
    leads = size_of(down & ~under) + (size_of(down & under) - stuck) // 2
    return bool(stuck > now + replies + leads)


@inner
def wins_race(scratch: Record, node: Record, seat: int) -> bool:
    """Whether `seat` sheds its cards on the opponents' singles before they can go out.

    It always plays its lowest card that will do. So while it holds a card, every lower single that
    it has seen cost it one of the cards below that one. An opponent with more such singles than
    that, and one to spare for going out, is still in the game when the card is played.
    """
    first = DOWN if seat == LANDLORD else LANDLORD
    three_way = seat == LANDLORD and node.hands[UP] != 0
    seen = node.splits[UP if three_way else first].stranded
    playable = 0  # a mask of the singles that it can play at once
    if turn_of(node.state) == seat and shape_of(node.state) <= SINGLE_SHAPE:
        playable = -16 << 4 * rank_of(node.state) if shape_of(node.state) else -1
    if popcount(seen) + (playable != 0) <= max(node.splits[seat].exposed, 1):
        return False
    cards, singles = _cards_to_shed(scratch, node, seat)
    for index in range(size_of(cards)):
        card = lowest_card(cards)
        cards -= card
        needed = index + (card & playable == 0)  # singles to see, up to the one that it tops
        if needed and popcount(seen & card - 1) <= needed:
            return False
        if needed and three_way and not _down_is_late(node, card - 1, needed, singles):
            return False
    return True
