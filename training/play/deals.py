"""The games that self-play trains on: random deals, rules, objectives and lapses of memory."""

from doudizhu_engine.beliefs.worlds import draw
from doudizhu_engine.game.cards import PACKED_DECK
from doudizhu_engine.game.catalog import forbidden
from doudizhu_engine.game.play_types import TYPE_INDEX, PlayType
from doudizhu_engine.game.rules import PRESETS
from doudizhu_engine.kernels.bits import size_of
from doudizhu_engine.kernels.jit import Record, inner
from doudizhu_engine.kernels.state import GROUP_WIDTHS, LANDLORD, SEATS
from doudizhu_engine.model.outline import outline_of
from doudizhu_engine.model.workspace import below, uniform

# The share of games with each trait.
CHENGDU, RANDOM_BANS = 0.15, 0.03
HIDDEN_BOTTOM = 0.12
FOR_SCORE = 0.5
SPRINGS = 0.5
BEST_HAND_IS_LANDLORD = 0.25

_CLASSIC_MASK, _CHENGDU_MASK = forbidden(PRESETS["classic"]), forbidden(PRESETS["chengdu"])
_FIRST_BANNABLE = TYPE_INDEX[PlayType.PAIR]
_TWOS_AND_JOKERS = 48  # the bit at which they start
_TRUMP_WORTH = 30  # against an outline's cost


@inner
def _strength(work: Record, game: Record, seat: int) -> int:
    hand = game.hands[seat]
    cost = outline_of(work.outliner, hand, game.forbidden).cost
    return int(_TRUMP_WORTH * size_of(hand >> _TWOS_AND_JOKERS) - cost)


@inner
def deal(work: Record, game: Record) -> int:
    """Deal into a zeroed `game`. Returns the bottom cards, or 0 if the landlord was chosen."""
    kind = uniform(work)
    game.forbidden = _CHENGDU_MASK if kind < CHENGDU else _CLASSIC_MASK
    if kind > 1 - RANDOM_BANS:
        game.forbidden = below(work, 1 << 16) & below(work, 1 << 16)
        game.forbidden <<= _FIRST_BANNABLE
    game.for_score = uniform(work) < FOR_SCORE
    game.spring = uniform(work) < SPRINGS
    game.anti_spring = 2 * game.spring
    deck = PACKED_DECK
    for seat in range(SEATS):
        game.hands[seat] = draw(work, deck, 17)
        game.left[seat] = 17
        deck -= game.hands[seat]
    chosen = uniform(work) < BEST_HAND_IS_LANDLORD
    if chosen:
        for seat in range(1, SEATS):
            if _strength(work, game, seat) > _strength(work, game, LANDLORD):
                game.hands[LANDLORD], game.hands[seat] = game.hands[seat], game.hands[LANDLORD]
    game.hands[LANDLORD] += deck
    game.left[LANDLORD] += 3
    game.bottom = 0 if uniform(work) < HIDDEN_BOTTOM else deck
    return 0 if chosen else deck


@inner
def forget(work: Record, game: Record) -> None:
    """Leave the seats with only a snapshot: half the time, not even of the played cards."""
    game.snapshot = 1
    cards_too = uniform(work) < 0.5
    for seat in range(SEATS):
        game.recent[seat] = game.led[seat] = 0
        for width in range(GROUP_WIDTHS):
            game.declined[seat, width] = 0
        if cards_too:
            game.untracked += game.played[seat]
            game.played[seat] = game.bottom = 0
