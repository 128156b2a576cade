"""Where each kind of feature lies in the network's embeddings.

A position is a short list of rows. Weights made for another layout are refused, and
`python -m training.play --start-from` carries them over by the names of the kinds.
"""

from math import prod

import numpy as np

from doudizhu_engine.game.cards import RANK_COUNT
from doudizhu_engine.game.catalog import BOMB_SHAPE, MAX_HAND
from doudizhu_engine.game.play_types import TYPE_INDEX
from doudizhu_engine.game.players import FULL_SKILL
from doudizhu_engine.kernels.moves import ALL_SHAPES
from doudizhu_engine.kernels.state import GROUP_WIDTHS, SEATS, SKIPS, TRAIL_CODES, TRAIL_LENGTH
from doudizhu_engine.model.styles import STYLE_SHARES
from doudizhu_engine.model.threats import COPIES, LEVELS

INPUT_VERSION = 3
MAX_ACTIVE = 256  # rows in one list. A hand gives under 40, and a view with its clues under 256
SIZES = MAX_HAND + 1
TYPES = len(TYPE_INDEX)
TYPE_OF_SHAPE = np.array([TYPE_INDEX[shape.type] for shape in ALL_SHAPES])
# Types that play alike: pass, single, pair, trio, straight, pair chain, plane, four, bomb.
FAMILY_OF_SHAPE = np.array([0, 1, 2, 3, 3, 3, 4, 5, 6, 6, 6, 7, 7, 8, 8, 8])[TYPE_OF_SHAPE]
FAMILIES = 9
BOMB_KINDS = len(ALL_SHAPES) - BOMB_SHAPE
MOST_PLAYS = 12
MOST_HANDICAP = 6
ORDINALS = 3
ANSWERS = 2 + LEVELS
SKILLS, STYLES = FULL_SKILL + 1, len(STYLE_SHARES)
MOST_BOLDNESS = 6
TALLIES, STAGES = 5, 4  # a count of a seat's turns of some kind, beside how far it has played
CLUMPINGS, BOMBS_A_CLUMPING = 7, 0.9  # bands of `bombs_per_deal`
UNSEEN_FOURS = 7


class _Rows:
    """The rows of one embedding, or of a block that several of them include."""

    def __init__(self) -> None:
        self.size = 0
        self.kinds: list[tuple[str, int]] = []

    def take(self, name: str, *dimensions: int) -> int:
        self.kinds.append((name, prod(dimensions)))
        self.size += prod(dimensions)
        return self.size - prod(dimensions)

    def include(self, block: "_Rows", *names: str) -> int:
        start = self.size
        for name in names:
            for kind, size in block.kinds:
                self.take(f"{name} {kind}", size)
        return start


# One hand.
_hand = _Rows()
HELD = _hand.take("held", RANK_COUNT, COPIES, 2)  # rank, copies, whether any are loose
GROUP = _hand.take("group", COPIES, ORDINALS, LEVELS)  # width, place from the lowest, threat
CHAIN = _hand.take("chain", GROUP_WIDTHS, LEVELS)
PLAYS_AND_CONTROLS = _hand.take("plays and controls", MOST_PLAYS, 4)
LOSERS_AND_BOMBS = _hand.take("losers and bombs", 10, 3)
FEWEST = _hand.take("fewest", MOST_PLAYS)
SIZE = _hand.take("size", SIZES)  # the cards that it must yet play
WILDS_HELD = _hand.take("wilds", 5, 3)  # how many, and how many fill chains
SOFT_BOMB = _hand.take("soft bomb", 3, 5)  # how many its spare wilds make, and the top one's band
FOURS = _hand.take("fours", 4, 2)  # how many, if there are several, and whether two are adjacent
HAND_ROWS = _hand.size

# The table as all see it.
_public = _Rows()
TURN = _public.take("turn", SEATS, SEATS)  # on turn, and who holds the trick
TRICK = _public.take("trick", FAMILIES, RANK_COUNT)
STAKE = _public.take("stake", 2, 2, 2)  # playing for points, spring possible, anti-spring possible
KICKER_BANS = _public.take("kicker bans", 2, 2)
TRICK_BOMB = _public.take("trick bomb", BOMB_KINDS)
BOMB_FACTOR = _public.take("bomb factor", 4)
SHOWN = _public.take("shown", 1 << SEATS)
HANDICAP = _public.take("handicap", MOST_HANDICAP + 1)
WILD_RULES = _public.take("wild rules", 2, 2)  # two ranks, long bombs
WILD_RANK = _public.take("wild rank", RANK_COUNT)
CLUMPING = _public.take("clumping", CLUMPINGS + 1)  # the last is for any
CHAIN_BOMBS = _public.take("chain bombs", 2)

# What the seat on turn sees. "Others" are the next seat, then the one before.
_view = _Rows()
_view.include(_hand, "own")
_view.include(_public, "public")
UNSEEN = _view.take("unseen", RANK_COUNT, COPIES + 1)
OTHER_PLAYED = _view.take("played", 2, RANK_COUNT, 3)
BOTTOM = _view.take("bottom", 2, RANK_COUNT)
OTHER_LEFT = _view.take("left", 2, 2, SIZES)  # which other, whether an enemy, cards to play
OTHER_DECLINED = _view.take("declined", 2, GROUP_WIDTHS, RANK_COUNT)
OTHER_RECENT = _view.take("recent", 2, FAMILIES)
OTHER_LED = _view.take("led", 2, FAMILIES, 4)  # with the rank in four bands
UNSEEN_BOMBS = _view.take("unseen bombs", 4, 2)  # how many, and whether the rocket is one
MEMORY = _view.take("memory", 3)
OTHER_KICKED = _view.take("kicked", 2, RANK_COUNT)
UNSEEN_WILDS = _view.take("unseen wilds", 2 * COPIES + 1)
OTHER_WILDS_PLAYED = _view.take("wilds played", 2, COPIES + 1)
OTHER_TRAIL = _view.take("trail", 2, TRAIL_LENGTH, TRAIL_CODES)
OTHER_TOLD = _view.take("told", 2, 2, SKILLS)  # which other, whether an enemy
OTHER_WEAK = _view.take("weak", 2, 2)  # shared by the skills that often slip
OTHER_BOLDNESS = _view.take("boldness", 2, 2, MOST_BOLDNESS)  # which other, whether the landlord
OTHER_HELD_BACK = _view.take("held back", 2, TALLIES, STAGES)
OTHER_OVERTOOK = _view.take("overtook", 2, TALLIES)
CLUMPED_FOURS = _view.take("clumped fours", CLUMPINGS // 2 + 1, UNSEEN_FOURS)
OTHER_HAND = _view.include(_hand, "next", "previous")  # if it is known

# The same, and what else tells of the hidden hands, for the guess.
_clues = _Rows()
_clues.include(_view, "view")
SKIPPED = _clues.take("skipped", 2, RANK_COUNT, SKIPS)

# One move, and the hand that it leaves.
_move = _Rows()
_move.include(_hand, "own")
MOVE_RANK = _move.take("rank", FAMILIES, RANK_COUNT)
MOVE_THREAT = _move.take("threat", TYPES, LEVELS)
KICKER = _move.take("kicker", RANK_COUNT)
PLAYS_SAVED = _move.take("plays saved", 3, 6)  # by whose play it follows
COST_SAVED = _move.take("cost saved", 16)
FITS_OTHER = _move.take("fits", 2, 2, 3, 2)  # which, enemy, its cards against the move's, declined
MOVE_BOMB = _move.take("bomb", BOMB_KINDS)
WILDS_SPENT = _move.take("wilds spent", COPIES, FAMILIES)
OTHER_ANSWER = _move.take("answer", 2, 2, ANSWERS)  # which, enemy, what its known hand has

# Every hand open, for the value estimate.
_open = _Rows()
_open.include(_hand, "landlord", "down", "up")
OPEN_PUBLIC = _open.include(_public, "public")
ANSWER = _open.take("answer", SEATS, ANSWERS)  # none to the trick, one that splits, or a loose one
SKILL = _open.take("skill", SEATS, SKILLS)
STYLE = _open.take("style", SEATS, 2, STYLES)  # by whether it often slips
IS_TOLD = _open.take("told", SEATS)
# What the other seats have learned of each, which steers their play:
DECLINED = _open.take("declined", SEATS, GROUP_WIDTHS, 5)
LED = _open.take("led", SEATS, FAMILIES)
OPEN_BOTTOM = _open.take("bottom", RANK_COUNT)

# One hand before the first lead, for the bidding.
_dealt = _Rows()
_dealt.include(_hand, "own")
_dealt.include(_public, "public")

_EMBEDDINGS = {"seen": _view, "clues": _clues, "move": _move, "open": _open, "dealt": _dealt}
LAYOUT = {name: rows.kinds for name, rows in _EMBEDDINGS.items()}
ROWS = {name: rows.size for name, rows in _EMBEDDINGS.items()}
