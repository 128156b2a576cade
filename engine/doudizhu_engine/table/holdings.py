"""Checks that the deck can supply every card that is named."""

from collections.abc import Sequence

from doudizhu_engine.game.cards import NO_CARDS, RANKS, Cards, too_many
from doudizhu_engine.game.position import Position
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.notation.logs import at_turn
from doudizhu_engine.notation.turns import Turn
from doudizhu_engine.table.fields import impossible
from doudizhu_engine.table.tallies import Tally
from doudizhu_engine.text import Text

_SOURCES = {
    "hand": Text("hand", "手牌"),
    "hands": Text("hands", "各家手牌"),
    "shown": Text("shown", "明牌"),
    "cards": Text("cards", "所选的牌"),
    "history": Text("history", "出牌记录"),
    "played": Text("played", "已出的牌"),
    "last_play": Text("last_play", "上一手牌"),
    "bottom": Text("bottom", "底牌"),
    "table": Text("the table", "牌桌上的牌"),
    "rest": Text("the other cards given", "给出的其他牌"),
}


def gather(
    known: Cards,
    more: Cards,
    pointer: str,
    sources: Sequence[str],
    rules: Rules,
    turn: int | None = None,
) -> Cards:
    """Both sets of cards together, unless that takes more of a rank than the deck holds."""
    deck = rules.shape.deck
    if more in Cards(deck.packed - known.packed):
        return Cards(known.packed + more.packed)
    rank = next(rank for rank in RANKS if known.count(rank) + more.count(rank) > deck.count(rank))
    if deck.count(rank):
        excess = too_many(rank, known.count(rank) + more.count(rank))
        names = [_SOURCES[source] for source in sources]
        where = ("between " if len(names) > 1 else "in ") + " and ".join(name.en for name in names)
        zh = f"{'和'.join(name.zh for name in names)}里共有 {excess.zh}，没有这么多牌"
        text = Text(f"{excess} {where}", zh)
    else:
        players = rules.players
        text = Text(
            f"the deck for {players} players has no {rank}s", f"{players} 人玩的牌里没有 {rank}"
        )
    text = text if turn is None else at_turn(turn, text)
    raise impossible(pointer, text.en, text.zh)


def known_cards(tallies: Sequence[Tally], turns: Sequence[Turn] | None, rules: Rules) -> Cards:
    """Every card that is held or played, if the deck has them all."""
    known, sources = NO_CARDS, list[str]()

    def add(cards: Cards, pointer: str, source: str, turn: int | None = None) -> Cards:
        if source not in sources:
            sources.append(source)
        return gather(known, cards, pointer, sources, rules, turn)

    for tally in tallies:
        if tally.hand is not None:
            known = add(tally.hand, tally.hand_pointer, tally.hand_source)
    if turns is not None:
        gone = Cards(sum([tally.known_played.packed for tally in tallies]))
        if gone in rules.shape.deck - known:  # otherwise, find the turn at fault
            return Cards(known.packed + gone.packed)
        for index, turn in enumerate(turns):
            if turn.cards:
                known = add(turn.cards, f"/table/history/{index}", "history", index)
        return known
    for tally in tallies:
        if tally.played is not None:
            known = add(tally.played, f"/table/played/{tally.seat}", "played")
    for tally in tallies:
        if tally.last is not None and tally.played is None:
            known = add(tally.last.cards, "/table/last_play", "last_play")
    return known


def check_bottom(bottom: Cards, landlord: Tally, known: Cards, rules: Rules) -> None:
    """The landlord took the bottom cards. `known` is every card that is held or played."""
    its_own = landlord.known_played + (landlord.hand or Cards())
    elsewhere = bottom - its_own
    gather(NO_CARDS, bottom, "/table/bottom", ("bottom",), rules)
    if len(its_own) + len(elsewhere) > landlord.dealt:
        raise impossible(
            "/table/bottom",
            f"the landlord took the bottom cards, but cannot hold or have played {elsewhere}",
            f"底牌归地主，但地主不可能持有或出过 {elsewhere}",
        )
    gather(known, elsewhere, "/table/bottom", ("bottom", "rest"), rules)


def check_could_hold(position: Position, cards: Cards) -> None:
    """Refuse `cards` for a seat on turn whose hand is not given, if they must be elsewhere."""
    others = (hand for seat, hand in enumerate(position.shown) if hand and seat != position.seat)
    gone = sum((*position.played, *others), NO_CARDS)
    gather(gone, cards, "/cards", ("cards", "table"), position.rules)
