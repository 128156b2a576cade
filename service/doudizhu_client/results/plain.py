"""The replies that follow from the rules alone, and the parts that all replies share."""

from typing import Annotated, Any

from doudizhu_client._decoding import Result, Says
from doudizhu_client.inputs import RuleOptions

_Long = Annotated[int, Says(format="int64")]
_Count = Annotated[int, Says(minimum=0)]
_Seat = Annotated[int, Says(minimum=0, maximum=3)]
_Chance = Annotated[float, Says(minimum=0, maximum=1)]
_Amount = Annotated[float, Says(minimum=0)]
_Role = Annotated[str, Says(of="Role")]
_Call = Annotated[str, Says(of="Call")]
_Outcome = Annotated[str, Says(of="Outcome")]
_StoppedBy = Annotated[str, Says(of="StoppedBy")]
_BY_SEAT, _BY_CARD, _BY_TURN = Says(maxItems=4), Says(maxItems=33), Says(maxItems=432)
_NULL = Says(nullable=True)
_Bid = Annotated[int, Says(minimum=1, maximum=3)]
_Multiplier = Annotated[_Long, Says(minimum=1)]
_Points = Annotated[list[_Long], _BY_SEAT]


class Cause(Result):
    pointer: Annotated[
        str, "A JSON Pointer into the request, such as `/table/history/4`; may be empty."
    ]
    detail: Annotated[str, "What is wrong there, and what to change."]


class Reason(Result):
    code: str
    text: str


class Assumption(Result):
    """A fact that the result needed, and that was not given."""

    pointer: Annotated[str, "The field that would have given it."]
    value: Annotated[Any, "The value that was used."]
    text: str


class Play(Result):
    """A play, or a pass."""

    type: Annotated[str, Says(of="PlayType")]
    name: Annotated[str, "The type, in the language of the reply."]
    rank: Annotated[str | None, Says(of="Rank"), "The highest rank of the body. Null for a pass."]
    length: Annotated[int, Says(minimum=0, maximum=13), "How many ranks the body has."]
    ranks: Annotated[str, "Standard letters from low to high, with no suits."]
    cards: Annotated[
        list[str | int], _BY_CARD, "The caller's own cards as they were written, body first."
    ]
    indices: Annotated[
        list[Annotated[int, Says(minimum=0, maximum=107)]] | None,
        _BY_CARD,
        "The places of `cards` in their hand, counted as parsed. Null if they come from none.",
    ]
    tier: Annotated[str | None, Says(of="Tier"), "Of a bomb. The tiers go from low to high."] = None
    stands_for: Annotated[
        str | None, "The ranks as they are read, if a wild is used as another rank."
    ] = None

    @property
    def is_pass(self) -> bool:
        return self.type == "pass"

    def __str__(self) -> str:
        return " ".join(map(str, self.cards)) or self.name


class _Viewed(Result):
    seat: Annotated[_Seat, "The seat on turn, from whose side the results are."]
    role: _Role


class Classification(_Viewed):
    valid: Annotated[
        bool, "The cards form a play. A pass is valid only when there is a play to beat."
    ]
    ranks: Annotated[str, "The cards in standard letters, even if they are no play."]
    play: Annotated[
        Play | None,
        "The reading that was declared, or else would be assumed. "
        "Without a `hand`, its `indices` are places in `cards`.",
    ]
    readings: Annotated[list[Play], "Every play that the cards form, by type and then by rank."]
    in_hand: Annotated[bool | None, "With a `hand`: whether it holds these ranks."] = None
    beats: Annotated[bool | None, "Present when there is a play to beat."] = None
    reason: Annotated[
        Reason | None, Says(of="Refusal"), "Present when the cards are not valid or do not beat."
    ] = None
    assumptions: list[Assumption]


class Hints(_Viewed):
    last_play: Annotated[Play | None, "The play to beat. Null on a free lead."]
    responses: Annotated[list[Play], "In cycle order, with no pass."]
    next: Annotated[_Count | None, "The index after `selected`. Null with no responses."]
    pass_: Annotated[str, Says(of="PassStatus"), "Whether the seat may pass."]
    pass_advised: Annotated[bool, "A teammate holds the trick and should be left with it."]
    assumptions: list[Assumption]


class Factor(Result):
    reason: Annotated[str, Says(of="FactorReason"), "A bomb that is not on show counts as `bomb`."]
    times: Annotated[_Long, Says(minimum=1), "What it multiplies by: two bombs give 4."]
    seats: Annotated[list[_Seat], _BY_SEAT, "Every seat, or the farmers whose own stake it raises."]
    name: Annotated[str | None, "With the reason `room`: its name, as it was given."] = None


class Cut(Result):
    """A seat's balance lowered what it pays or wins."""

    winner: Annotated[str, Says(of="Side"), "The outcome in which it does."]
    seat: Annotated[_Seat, "A cut of the landlord's is shared among the farmers in proportion."]
    reason: Annotated[str, Says(of="CutReason"), "It cannot pay more, or may not win more."]
    balance: _Long
    before: Annotated[_Long, "What it would have paid or won, after any earlier cuts."]
    after: Annotated[_Long, "Rounding down may leave the landlord's below its balance."]
    text: str


_Handicap = Annotated[
    _Count | None, "With two players: the farmer wins on coming down to this many cards."
]
_AtStake = Annotated[_Points | None, "Until finished: points by seat, with no spring."]


class Score(Result):
    finished: bool
    winner: Annotated[str | None, Says(of="Side")]
    base: Annotated[
        int, Says(minimum=1, maximum=4), "The winning bid, with any `opening_bonus` won."
    ]
    multiplier: Annotated[_Multiplier, "The one that all seats share, after any cap."]
    factors: Annotated[list[Factor], "Before any cap."]
    cap: Annotated[_Multiplier | None, "`max_multiplier`, if it lowered a stake."]
    cuts: Annotated[list[Cut], "In the order applied. Until finished, those of each winner."]
    scores: Annotated[_Points | None, "Points by seat. Null until finished."]
    if_landlord_wins: _AtStake = None
    if_farmers_win: _AtStake = None
    handicap: _Handicap = None
    exact: Annotated[bool, "False if a factor had to be assumed."]
    assumptions: list[Assumption]


class HandAnalysis(Result):
    ranks: Annotated[str, "Standard letters from low to high."]
    play: Annotated[Play | None, "The whole hand as one play, if it is one."]
    min_plays: Annotated[int, Says(minimum=1, maximum=33), "The length of `split`."]
    split: Annotated[list[Play], _BY_CARD, "The fewest plays, with each kind of bomb kept whole."]


class CardCounter(Result):
    unseen: Annotated[
        dict[str, Annotated[int, Says(minimum=0, maximum=8)]],
        "By standard letter, the cards neither in the hand nor known to be played.",
    ]
    possible_bombs: Annotated[
        list[str],
        "The ranks of each bomb or chained bomb, or the rocket, that another seat may hold.",
    ]
    exact: Annotated[bool, "Every unseen card is in another hand: all that was played is known."]


class Deal(Result):
    hands: Annotated[list[list[str | int]], _BY_SEAT, "By seat, its cards from low to high."]
    bottom: list[str | int]
    face_up: Annotated[str | int | None, "The card that chose the first bidder, in a first deal."]
    first_bidder: _Seat
    wild: Annotated[
        str | None,
        "With wild cards: their ranks in standard letters, as `table.wild` takes them. The last is "
        "revealed once the landlord is fixed, and any other before the bidding.",
    ] = None


class Presets(Result):
    default: Annotated[str, Says(of="Preset")]
    presets: Annotated[dict[str, RuleOptions], "By name."]


class Health(Result):
    status: Annotated[str, Says(of="Health")]
    version: str
    model: Annotated[str, "A digest of the weights in use."]
