"""Where each kind of feature lies in the network's embeddings.

A position is a short list of rows. Weights made for another layout are refused, and
`python -m training.play --start-from` carries them over by the names of the kinds.
"""

from math import prod

import numpy as np

from doudizhu_engine.game.cards import RANK_COUNT
from doudizhu_engine.game.play_types import TYPE_INDEX
from doudizhu_engine.game.players import FULL_SKILL
from doudizhu_engine.game.shape import FOUR_PLAYERS
from doudizhu_engine.kernels.shapes import ALL_SHAPES, BOMB_SHAPE
from doudizhu_engine.kernels.state import GROUP_WIDTHS, SEATS, SKIPS, TRAIL_CODES, TRAIL_LENGTH
from doudizhu_engine.model.outline import MOST_QUOTA
from doudizhu_engine.model.styles import STYLE_SHARES
from doudizhu_engine.model.threats import COPIES, LEVELS, MOST_COPIES, WIDTHS

INPUT_VERSION = 3
MAX_ACTIVE = 512  # rows in one list. A hand gives under 60, and a view with its clues under 450
SIZES = FOUR_PLAYERS.landlord_size + 1
OTHERS = SEATS - 1
TYPES = len(TYPE_INDEX)
TYPE_OF_SHAPE = np.array([TYPE_INDEX[shape.type] for shape in ALL_SHAPES])
# Types that play alike: pass, single, pair, trio, straight, pair chain, plane, four, bomb.
FAMILY_OF_SHAPE = np.array([0, 1, 2, 3, 3, 3, 4, 5, 6, 6, 6, 7, 7, 8, 8, 8])[TYPE_OF_SHAPE]
FAMILIES = 9
BOMB_KINDS = len(ALL_SHAPES) - BOMB_SHAPE
MOST_PLAYS = 16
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
        self.kinds: list[tuple[str, tuple[int, ...]]] = []

    def take(self, name: str, *dimensions: int) -> int:
        self.kinds.append((name, dimensions))
        self.size += prod(dimensions)
        return self.size - prod(dimensions)

    def include(self, block: "_Rows", *names: str) -> int:
        start = self.size
        for name in names:
            for kind, dimensions in block.kinds:
                self.take(f"{name} {kind}", *dimensions)
        return start


# One hand.
_hand = _Rows()
HELD = _hand.take("held", RANK_COUNT, COPIES, 2)  # rank, copies, whether any are loose
GROUP = _hand.take("group", WIDTHS, ORDINALS, LEVELS)  # width, place from the lowest, threat
CHAIN = _hand.take("chain", GROUP_WIDTHS, LEVELS)
PLAYS_AND_CONTROLS = _hand.take("plays and controls", MOST_PLAYS, 4)
LOSERS_AND_BOMBS = _hand.take("losers and bombs", 10, 3)
FEWEST = _hand.take("fewest", MOST_PLAYS)
SIZE = _hand.take("size", SIZES)  # the cards that it must yet play
WILDS_HELD = _hand.take("wilds", 5, 3)  # how many, and how many fill chains
SOFT_BOMB = _hand.take("soft bomb", 3, 5)  # how many its spare wilds make, and the top one's band
FOURS = _hand.take("fours", 4, 2)  # how many, if there are several, and whether two are adjacent
LONG_BOMB = _hand.take("long bomb", MOST_COPIES - COPIES, RANK_COUNT)
QUOTA = _hand.take("quota", MOST_QUOTA)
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
GREAT_BOMBS = _public.take("chain bombs", 2)
GREAT_FACTOR = _public.take("great factor", 4)  # of six of a rank
CHAIN_RULES = _public.take("chain rules", 2, 2)  # no low chains, no scattered wings

# What the seat on turn sees. "Others" are the next seat, the one before and the one opposite.
_view = _Rows()
_view.include(_hand, "own")
_view.include(_public, "public")
UNSEEN = _view.take("unseen", RANK_COUNT, MOST_COPIES + 1)
OTHER_PLAYED = _view.take("played", OTHERS, RANK_COUNT, 3)
BOTTOM = _view.take("bottom", 2, RANK_COUNT)
OTHER_LEFT = _view.take("left", OTHERS, 2, SIZES)  # which other, whether an enemy, cards to play
OTHER_DECLINED = _view.take("declined", OTHERS, GROUP_WIDTHS, RANK_COUNT)
OTHER_RECENT = _view.take("recent", OTHERS, FAMILIES)
OTHER_LED = _view.take("led", OTHERS, FAMILIES, 4)  # with the rank in four bands
UNSEEN_BOMBS = _view.take("unseen bombs", 4, 2)  # how many, and whether the rocket is one
MEMORY = _view.take("memory", 3)
OTHER_KICKED = _view.take("kicked", OTHERS, RANK_COUNT)
UNSEEN_WILDS = _view.take("unseen wilds", 2 * COPIES + 1)
OTHER_WILDS_PLAYED = _view.take("wilds played", OTHERS, COPIES + 1)
OTHER_TRAIL = _view.take("trail", OTHERS, TRAIL_LENGTH, TRAIL_CODES)
OTHER_TOLD = _view.take("told", OTHERS, 2, SKILLS)  # which other, whether an enemy
OTHER_WEAK = _view.take("weak", OTHERS, 2)  # shared by the skills that often slip
OTHER_BOLDNESS = _view.take("boldness", OTHERS, 2, MOST_BOLDNESS)  # whether the landlord
OTHER_HELD_BACK = _view.take("held back", OTHERS, TALLIES, STAGES)
OTHER_OVERTOOK = _view.take("overtook", OTHERS, TALLIES)
CLUMPED_FOURS = _view.take("clumped fours", CLUMPINGS // 2 + 1, UNSEEN_FOURS)
OTHER_QUOTA = _view.take("quota", OTHERS, MOST_QUOTA)
BOMB_THREAT = _view.take("bomb threat", WIDTHS - GROUP_WIDTHS, LEVELS)  # to the least of each size
OTHER_HAND = _view.include(_hand, "next", "previous", "opposite")  # if it is known

# The same, and what else tells of the hidden hands, for the guess.
_clues = _Rows()
_clues.include(_view, "view")
SKIPPED = _clues.take("skipped", OTHERS, RANK_COUNT, SKIPS)

# One move, and the hand that it leaves.
_move = _Rows()
_move.include(_hand, "own")
MOVE_RANK = _move.take("rank", FAMILIES, RANK_COUNT)
MOVE_THREAT = _move.take("threat", TYPES, LEVELS)
KICKER = _move.take("kicker", RANK_COUNT)
PLAYS_SAVED = _move.take("plays saved", 3, 6)  # by whose play it follows
COST_SAVED = _move.take("cost saved", 16)
FITS_OTHER = _move.take("fits", OTHERS, 2, 3, 2)  # which, enemy, room for the move, declined
MOVE_BOMB = _move.take("bomb", BOMB_KINDS)
WILDS_SPENT = _move.take("wilds spent", COPIES, FAMILIES)
OTHER_ANSWER = _move.take("answer", OTHERS, 2, ANSWERS)  # which, enemy, what its known hand has

# Every hand open, for the value estimate.
_open = _Rows()
_open.include(_hand, "landlord", "down", "up", "fourth")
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
