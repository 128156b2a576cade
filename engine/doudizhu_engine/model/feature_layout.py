"""Where each kind of feature lies in the network's embedding tables.

A position is a short list of table rows. Any change here needs newly trained weights.
"""

from math import prod

from doudizhu_engine.game.cards import RANK_COUNT
from doudizhu_engine.game.catalog import MAX_HAND, SHAPES
from doudizhu_engine.game.play_types import TYPE_INDEX, PlayType
from doudizhu_engine.kernels.state import GROUP_WIDTHS, SEATS
from doudizhu_engine.model.threats import COPIES, LEVELS

INPUT_VERSION = 1
MAX_ACTIVE = 160  # rows in one list: a hand gives under 40, a view under 120, three hands under 140
SIZES = MAX_HAND + 1
TYPES = len(PlayType)
TYPE_OF_SHAPE = tuple(TYPE_INDEX[shape.type] for shape in SHAPES)
# Types that play alike: pass, single, pair, trio, straight, pair chain, plane, four, bomb.
FAMILY_OF_TYPE = (0, 1, 2, 3, 3, 3, 4, 5, 6, 6, 6, 7, 7, 8, 8)
FAMILY_OF_SHAPE = tuple(FAMILY_OF_TYPE[index] for index in TYPE_OF_SHAPE)
FAMILIES = 9
MOST_PLAYS = 12
ORDINALS = 3
ANSWERS = 2 + LEVELS
LAYOUT: list[tuple[str | int, ...]] = []  # each kind's name, first row and dimensions


class _Rows:
    def __init__(self, size: int = 0) -> None:
        self.size = size

    def take(self, name: str, *dimensions: int) -> int:
        start = self.size
        LAYOUT.append((name, start, *dimensions))
        self.size += prod(dimensions)
        return start


# One hand. The view's and the move's tables begin with this block, and the open table with three.
_hand = _Rows()
HELD = _hand.take("held", RANK_COUNT, COPIES, 2)  # rank, copies, whether any are loose
GROUP = _hand.take("group", COPIES, ORDINALS, LEVELS)  # width, place from the lowest, threat
CHAIN = _hand.take("chain", GROUP_WIDTHS, LEVELS)
PLAYS_AND_CONTROLS = _hand.take("plays_and_controls", MOST_PLAYS, 4)
LOSERS_AND_BOMBS = _hand.take("losers_and_bombs", 10, 3)
FEWEST = _hand.take("fewest", MOST_PLAYS)
SIZE = _hand.take("size", SIZES)
HAND_ROWS = _hand.size

# The table as all see it. The view's and the open table's hand blocks are followed by this one.
_public = _Rows()
TURN = _public.take("turn", SEATS, SEATS)  # on turn, and who holds the trick
TRICK = _public.take("trick", FAMILIES, RANK_COUNT)
STAKE = _public.take("stake", 2, 2, 2)  # playing for points, spring possible, anti-spring possible
KICKER_BANS = _public.take("kicker_bans", 2, 2)
PUBLIC_ROWS = _public.size

# What the seat on turn sees. "Others" are the next seat, then the one before.
_view = _Rows(HAND_ROWS + PUBLIC_ROWS)
UNSEEN = _view.take("unseen", RANK_COUNT, COPIES + 1)
OTHER_PLAYED = _view.take("other_played", 2, RANK_COUNT, 3)
BOTTOM = _view.take("bottom", 2, RANK_COUNT)
OTHER_LEFT = _view.take("other_left", 2, 2, SIZES)  # which other, whether an enemy, cards
OTHER_DECLINED = _view.take("other_declined", 2, GROUP_WIDTHS, RANK_COUNT)
OTHER_RECENT = _view.take("other_recent", 2, FAMILIES)
OTHER_LED = _view.take("other_led", 2, FAMILIES, 4)  # with the rank in four bands
UNSEEN_BOMBS = _view.take("unseen_bombs", 4, 2)  # how many, and whether the rocket is one
MEMORY = _view.take("memory", 3)  # a whole history, a snapshot, or one without the played cards
VIEW_ROWS = _view.size

# One move, after the block for the hand that it leaves.
_move = _Rows(HAND_ROWS)
MOVE_RANK = _move.take("move_rank", FAMILIES, RANK_COUNT)
MOVE_THREAT = _move.take("move_threat", TYPES, LEVELS)
KICKER = _move.take("kicker", RANK_COUNT)
PLAYS_SAVED = _move.take("plays_saved", 3, 6)  # by whose play it follows
COST_SAVED = _move.take("cost_saved", 16)
FITS_OTHER = _move.take(
    "fits_other", 2, 2, 3, 2
)  # which, enemy, cards against the move's, declined such a move
MOVE_ROWS = _move.size

# Every hand open, for the value estimate.
_open = _Rows(SEATS * HAND_ROWS + PUBLIC_ROWS)
ANSWER = _open.take(
    "answer", SEATS, ANSWERS
)  # no answer to the trick, one that splits, or a loose one
CARELESS = _open.take("careless", 3)  # in training: neither side, the landlord, the farmers
OPEN_ROWS = _open.size

# Seventeen cards as dealt, for the bidding.
DEALT_ROWS = HAND_ROWS + PUBLIC_ROWS
