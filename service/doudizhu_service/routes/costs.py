"""Which requests are dear: they can take over about 15 ms with no search, and so need a slot.

The row `slotless` of `benchmarks.http_load` measures the dearest requests that these let by.
"""

from doudizhu_engine import Cards
from doudizhu_engine.advice.budget import DEFAULTS
from doudizhu_service.routes.query import Query

_MOST_CARDS = 22  # a hand's plays multiply with its size
_CARDS_A_WILD = 4  # and a wild card adds about as many plays as this many others do
# Plays that are given figures and reasons. Each needs a split of the rest, which wilds make slow.
_MOST_DESCRIBED, _MOST_DESCRIBED_WITH_WILDS = 10, 3


def dear_hints(query: Query) -> bool:
    """Hints give a reading with wilds only once, and few plays answer another."""
    hand = query.required_cards("hand").cards
    if len(hand) <= _MOST_CARDS:
        return False
    return query.position(hand, held="/hand", estimate=False).last_play is None


def dear_plays(query: Query) -> bool:
    """A hand that is face up may give away the layout, which brings in the solver."""
    fields = query.fields
    described = fields.get("search", {}).get("top", DEFAULTS.top) + len(fields.get("consider", ()))
    return (
        described > (_MOST_DESCRIBED_WITH_WILDS if query.wild else _MOST_DESCRIBED)
        or any(fields.get("table", {}).get("shown", ()))
        or _is_large(query.required_cards("hand").cards, query.wild)
    )


def dear_calls(query: Query) -> bool:
    """Doubling multiplies the ways in which an auction can end, and each is valued."""
    rules = query.rules
    return rules.doubling != "off" or rules.wilds > 0 or rules.shape.landlord_size > _MOST_CARDS


def _is_large(hand: Cards, wild: Cards) -> bool:
    """The other hands' wilds slow a search too, so each wild rank counts as one more held."""
    wilds = sum(hand.count(rank) + 1 for rank in wild)
    return len(hand) + (_CARDS_A_WILD - 1) * wilds > _MOST_CARDS
