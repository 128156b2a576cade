"""Checks that one deck can supply every card that is named."""

from collections.abc import Sequence

from doudizhu_engine.game.cards import DECK, RANKS, Cards, too_many
from doudizhu_engine.table.fields import impossible
from doudizhu_engine.table.tallies import Tally
from doudizhu_engine.text import Text

_SOURCES = {
    "hand": Text("hand", "手牌"),
    "hands": Text("hands", "各家手牌"),
    "cards": Text("cards", "所选的牌"),
    "history": Text("history", "出牌记录"),
    "played": Text("played", "已出的牌"),
    "last_play": Text("last_play", "上一手牌"),
    "bottom": Text("bottom", "底牌"),
    "table": Text("the table", "牌桌上的牌"),
    "rest": Text("the other cards given", "给出的其他牌"),
}


def gather(
    known: Cards, more: Cards, pointer: str, sources: Sequence[str], turn: int | None = None
) -> Cards:
    """Both sets of cards together, unless that takes more of a rank than a deck holds."""
    if more in DECK - known:
        return Cards(known.packed + more.packed)
    rank = next(rank for rank in RANKS if known.count(rank) + more.count(rank) > rank.copies)
    excess = too_many(rank, known.count(rank) + more.count(rank))
    names = [_SOURCES[source] for source in sources]
    where = ("between " if len(names) > 1 else "in ") + " and ".join(name.en for name in names)
    en, zh = ("", "") if turn is None else (f"turn {turn}: ", f"第 {turn} 手：")
    raise impossible(
        pointer,
        f"{en}{excess} {where}",
        f"{zh}{'和'.join(name.zh for name in names)}里共有 {excess.zh}，超出了一副牌",
    )


def check_bottom(bottom: Cards, landlord: Tally, known: Cards) -> None:
    """The landlord took the bottom cards. `known` is every card that is held or played."""
    its_own = landlord.known_played + (landlord.hand or Cards())
    elsewhere = bottom - its_own
    if len(its_own) + len(elsewhere) > landlord.dealt:
        raise impossible(
            "/table/bottom",
            f"the landlord took the bottom cards, but cannot hold or have played {elsewhere}",
            f"底牌归地主，但地主不可能持有或出过 {elsewhere}",
        )
    gather(known, elsewhere, "/table/bottom", ("bottom", "rest"))
