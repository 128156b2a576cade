"""From what is said of some cards to the type and the rank of the reading that is meant."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache

from doudizhu_engine.errors import ImpossibleError, quote
from doudizhu_engine.game.cards import Cards, Rank
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.plays import Play, readings, strength
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.game.shape import FOUR_PLAYERS
from doudizhu_engine.notation.phrases import Phrase
from doudizhu_engine.notation.refusals import unreadable
from doudizhu_engine.notation.written import Written


@cache
def loosest_rules(wilds: int, decks: int = 1) -> Rules:
    """Rules that allow every play that any options allow."""
    if decks > 1:
        return Rules(players=FOUR_PLAYERS.seats, low_chains=True)
    return Rules(
        rocket_as_kickers=True,
        bomb_as_kickers=True,
        any_wings=True,
        wilds=wilds,
        wilds_alone="any",
        long_bombs=True,
        chain_bombs="below_rocket",
    )


def possible_plays(cards: Cards, wild: Cards, decks: int = 1) -> list[Play]:
    """The readings that `cards` could have under any options."""
    return readings(cards, loosest_rules(len(wild), decks), wild)


def declared_by(phrases: Sequence[Phrase], written: Written, wild: Cards, decks: int) -> Written:
    """`written`, which has the cards of `phrases`, with the reading that they declare."""
    named = [_named(phrase, wild, decks) for phrase in phrases]
    fitting = named[0] if len(named) == 1 else []
    if stand_ins := [one for phrase in phrases for one in phrase.stand_ins]:
        untold = Counter(written.cards) - Counter(rank for one in stand_ins for rank in one.real)
        meant = [rank for rank in untold.elements() if not wild.count(rank)]
        meant += [rank for one in stand_ins for rank in one.meant]
        return standing_for(written, meant, wild, decks, fitting)
    unchanged = [play for play in fitting if not play.stands_for and phrases[0].printed]
    if unchanged and any(map(wild.count, written.cards)):
        return standing_for(written, list(written.cards), wild, decks, unchanged)
    return replace(written, type=fitting[0].type) if fitting else written


def standing_for(
    written: Written, meant: Sequence[Rank], wild: Cards, decks: int, among: Sequence[Play] = ()
) -> Written:
    """`written` as the reading that has the ranks `meant`, of the first such type in any `among`.

    If its cards cannot be those, it gets a reading that they lack, for the rules to refuse.
    """
    cards = written.cards
    possible, natural = possible_plays(cards, wild, decks), _natural_plays(meant, decks)
    if not possible:
        return written
    # A wild kicker may be any rank, so such a play is known by its body.
    spare = Counter(meant) - Counter(rank for rank in cards if not wild.count(rank))
    could_be = len(meant) == len(cards) and spare.total() == sum(map(cards.count, wild))
    bodies = _bodies(natural) if could_be and max(spare, default=0) <= Rank.TWO else set()
    letters = Counter(map(str, meant))
    matching = [
        play
        for play in among or possible
        if letters <= Counter(play.stands_for or str(cards)) or (play.type, play.rank) in bodies
    ]
    if among:
        matching = [play for play in matching if play.type is matching[0].type]
    elif len(matching) == len(possible) > 1:
        return written
    if matching:
        usual = _bodies(readings(cards, Rules(wilds=len(wild)), wild))
        play = max(matching, key=lambda one: ((one.type, one.rank) in usual, strength(one)))
        return replace(written, type=play.type, rank=play.rank)
    for play in natural:
        if (play.type, play.rank) not in _bodies(possible):
            return replace(written, type=play.type, rank=play.rank)
    for rank, _ in Counter(sorted(meant, reverse=True)).most_common():
        if all(play.rank != rank for play in possible) and not among:
            return replace(written, type=None, rank=rank)
    ranks = "".join(map(str, meant))
    raise unreadable(
        f"{cards} cannot stand for {ranks} as this play", f"这样出的 {cards} 不能当作 {ranks}"
    )


def _named(phrase: Phrase, wild: Cards, decks: int) -> list[Play]:
    """The readings that fit the phrase's name, in the order of the name's types."""
    if phrase.name is None:
        return []
    (types, tiers), cards = phrase.name, Cards.of([card.rank for card in phrase.cards])
    possible = [p for p in possible_plays(cards, wild, decks) if not tiers or p.tier in tiers]
    if fitting := [play for kind in types for play in possible if play.type is kind]:
        return fitting
    shown = quote(phrase.written_name)
    raise unreadable(f"{cards} does not fit the name {shown}", f"{cards} 不是所写的牌型 {shown}")


def _natural_plays(ranks: Sequence[Rank], decks: int) -> list[Play]:
    with suppress(ImpossibleError):  # wilds can make more of a rank than a deck has
        return possible_plays(Cards.of(ranks, decks), Cards(), decks)
    return []


def _bodies(plays: Sequence[Play]) -> set[tuple[PlayType, Rank | None]]:
    return {(play.type, play.rank) for play in plays}
