"""Filling in what a snapshot leaves out. Whatever cannot be derived is reported as a guess."""

from collections.abc import Sequence

from doudizhu_engine.game.cards import NO_CARDS, ONES, ROCKET, Cards
from doudizhu_engine.game.catalog import SHAPES
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.plays import classify
from doudizhu_engine.game.position import Assumption
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.table.fields import impossible
from doudizhu_engine.table.tallies import Tally
from doudizhu_engine.text import Text

_CARDS_PER_PLAY = 2.3  # a typical game's average
_PLAY_SIZES = frozenset(shape.size for shape in SHAPES)

_COUNTS_GUESSED = Text(
    "The numbers of cards left were not all given, so the missing ones were estimated.",
    "没有给全各家的剩余张数，缺少的按牌局进度估计。",
)
_PLAYED_UNKNOWN = Text(
    "The cards played were not all given, so any card not seen may still be in a hand.",
    "没有给全已出的牌，没见过的牌都视为可能还在别人手里。",
)
_NO_SPRING = Text(
    "The numbers of plays made were not given, so they were estimated; they decide a spring.",
    "没有给出各家的出牌手数，已按剩余张数估计；它决定春天和反春。",
)
_BOMBS_GUESSED = Text(
    "The number of bombs played was not given, so only those on show were counted.",
    "没有给出已出的炸弹数，只计入了能确定的炸弹。",
)
LEAD_GUESSED = Assumption(
    "/table/last_play",
    None,
    Text(
        "last_seat was given without last_play, so this was taken as a free lead.",
        "给了 last_seat 却没有 last_play，按自由出牌处理。",
    ),
)


def fill_counts(
    tallies: Sequence[Tally], unseen: int, guesses: list[Assumption]
) -> tuple[int, ...]:
    """Cards left by seat. A missing count follows the known ones, within the `unseen` cards."""
    known = [tally.left / tally.dealt for tally in tallies if tally.left is not None]
    progress = sum(known) / len(known) if known else 1.0
    missing = len(tallies) - len(known)
    unseen -= sum(tally.left or 0 for tally in tallies if tally.hand is None)
    counts = []
    for tally in tallies:
        left = tally.left
        if left is None:
            missing -= 1
            most = min(tally.dealt - tally.fewest_spent, unseen - missing)
            left = max(1, min(round(tally.dealt * progress), most))
            unseen -= left
        counts.append(left)
    if len(known) < len(tallies):
        guesses.append(Assumption("/table/cards_left", tuple(counts), _COUNTS_GUESSED))
    return tuple(counts)


def fill_played(tallies: Sequence[Tally], guesses: list[Assumption]) -> tuple[Cards, ...]:
    """The cards known to be played, by seat."""
    played = tuple([tally.known_played for tally in tallies])
    for tally, cards in zip(tallies, played, strict=True):
        if tally.left is None or tally.left + len(cards) < tally.dealt:
            guesses.append(Assumption("/table/played", played, _PLAYED_UNKNOWN))
            break
    return played


def fill_plays(
    tallies: Sequence[Tally],
    counts: Sequence[int],
    landlord: int,
    rules: Rules,
    guesses: list[Assumption],
) -> tuple[int, ...]:
    """Plays made by seat. An estimate is reported only if a spring or anti-spring hangs on it."""
    plays = tuple([_plays(tally, left) for tally, left in zip(tallies, counts, strict=True)])
    if rules.spring:
        landlord_out = counts[landlord] == 0
        farmer_out = 0 in counts and not landlord_out
        farmers = [tally for tally in tallies if tally.seat != landlord]
        if (not farmer_out and _spring_unclear(farmers)) or (
            not landlord_out and _anti_spring_unclear(tallies[landlord], rules)
        ):
            guesses.append(Assumption("/table/plays_made", plays, _NO_SPRING))
    return plays


def _plays(tally: Tally, left: int) -> int:
    if tally.plays is not None:
        return tally.plays
    spent = tally.dealt - left
    most = spent - len(tally.last.cards) + 1 if tally.last else spent
    return min(most, max(2, round(spent / _CARDS_PER_PLAY)))


def _spring_unclear(farmers: Sequence[Tally]) -> bool:
    unclear = False
    for farmer in farmers:
        counted = farmer.left is not None and not farmer.dealt_guessed
        if farmer.last or farmer.plays or (counted and not farmer.untouched):
            return False
        unclear |= not farmer.untouched
    return unclear


def _anti_spring_unclear(landlord: Tally, rules: Rules) -> bool:
    """Whether the landlord may have made just one play, and may have made more."""
    if landlord.plays is not None or landlord.untouched:
        return False
    if landlord.left is None or landlord.dealt_guessed:
        return True
    spent = landlord.dealt - landlord.left
    if landlord.last or spent == 1 or spent not in _PLAY_SIZES:
        return False
    return landlord.played is None or classify(landlord.played, rules) is not None


def fill_bombs(
    tallies: Sequence[Tally], given: int | None, rules: Rules, guesses: list[Assumption]
) -> int:
    """The bombs played, rocket included: the number given if it can be true, or the fewest."""
    fewest = sum([_shows_bomb(tally, rules) for tally in tallies])
    if given == fewest:
        return fewest
    most = max(fewest, _most_bombs(tallies, rules))
    if given is None:
        if most > fewest:
            guesses.append(Assumption("/table/bombs", fewest, _BOMBS_GUESSED))
        return fewest
    if not fewest <= given <= most:
        raise impossible(
            "/table/bombs",
            f"bombs is {given}, but the cards played make at least {fewest} and at most {most}; "
            "count the rocket, and last_play if it is one",
            f"bombs 是 {given}，但已出的牌里至少有 {fewest} 个、至多有 {most} 个炸弹"
            "（王炸和 last_play 都要计入）",
        )
    return given


def _shows_bomb(tally: Tally, rules: Rules) -> bool:
    only_play = classify(tally.played, rules) if tally.played and tally.plays == 1 else None
    play = tally.last or only_play
    return play is not None and play.is_bomb


def _most_bombs(tallies: Sequence[Tally], rules: Rules) -> int:
    """An upper bound, from the cards that nobody is known to have and each seat's room for them."""
    free = rules.shape.deck.packed
    for tally in tallies:
        free -= tally.known_played.packed + (tally.hand or NO_CARDS).packed
    free_fours, free_rocket = _bombs_in(free, rules)
    listed = room = 0
    for tally in tallies:
        last = tally.last.cards if tally.last else NO_CARDS
        listed += tally.last is not None and tally.last.is_bomb
        dealt = len(rules.shape.deck) if tally.dealt_guessed else tally.dealt
        earlier = dealt if tally.plays is None else tally.plays - (tally.last is not None)
        if tally.played is not None:
            listed += min(earlier, sum(_bombs_in(tally.played.packed - last.packed, rules)))
        else:
            spent = dealt - len(last) - (1 if tally.left is None else tally.left)
            room += min(earlier, (spent + len(ROCKET) * free_rocket) // 4)
    return listed + min(room, free_fours + free_rocket)


def _bombs_in(packed: int, rules: Rules) -> tuple[int, bool]:
    """How many bombs these cards hold, and whether they hold the rocket."""
    fours = 0 if PlayType.BOMB in rules.banned else (packed & 4 * ONES).bit_count()
    return fours, packed & ROCKET.packed == ROCKET.packed and PlayType.ROCKET not in rules.banned
