"""The plays that a snapshot leaves out. What cannot be derived is reported as a guess."""

from collections.abc import Sequence
from itertools import repeat

from doudizhu_engine.game.cards import NO_CARDS, Cards
from doudizhu_engine.game.plays import classify
from doudizhu_engine.game.position import Assumption, is_over
from doudizhu_engine.game.shape import BOMB_SIZE
from doudizhu_engine.table.bombs import room_for_bombs
from doudizhu_engine.table.fields import Setting
from doudizhu_engine.table.order import play_sizes
from doudizhu_engine.table.tallies import Tally
from doudizhu_engine.text import Text

_CARDS_PER_PLAY = 2.3  # a typical game's average

_PLAYED_UNKNOWN = Text(
    "The cards played were not all given, so any card not seen may still be in a hand.",
    "没有给全已出的牌，没见过的牌都视为可能还在别人手里。",
)
_NO_SPRING = Text(
    "The numbers of plays made were not given, so they were estimated; they decide a spring.",
    "没有给出各家的出牌手数，已按剩余张数估计；它决定春天和反春。",
)
LEAD_GUESSED = Assumption(
    "/table/last_play",
    None,
    Text(
        "last_seat was given without last_play, so this was taken as a free lead.",
        "给了 last_seat 却没有 last_play，按自由出牌处理。",
    ),
)
OPENING_GUESSED = Assumption(
    "/table/first_bidder",
    None,
    Text(
        "With no calls or first_bidder, the bid of 3 was not taken to be the first call.",
        "没有给出 calls 或 first_bidder，叫的 3 分不按头撂处理。",
    ),
)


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
    setting: Setting,
    bombs: int,
    guesses: list[Assumption],
) -> tuple[int, ...]:
    """Plays made by seat. An estimate is reported only if a spring or anti-spring hangs on it."""
    shares = _share_bombs(tallies, counts, setting, bombs)
    plays = tuple(map(_plays, tallies, counts, shares, repeat(setting.rules.shape.rocket)))
    if setting.rules.spring:
        landlord = setting.landlord
        landlord_out = counts[landlord] == 0
        farmer_out = not landlord_out and is_over(counts, landlord, setting.handicap)
        farmers = [tally for tally in tallies if tally.seat != landlord]
        if (not farmer_out and _spring_unclear(farmers)) or (
            not landlord_out and _anti_spring_unclear(tallies[landlord], setting)
        ):
            guesses.append(Assumption("/table/plays_made", plays, _NO_SPRING))
    return plays


def _share_bombs(
    tallies: Sequence[Tally], counts: Sequence[int], setting: Setting, bombs: int
) -> list[int]:
    """By seat, how many of the bombs before the latest play it is taken to have played."""
    shares = [tally.earlier_bombs for tally in tallies]
    if bombs := bombs and bombs - sum(shares) - any(t.last and t.last.is_bomb for t in tallies):
        rooms = [
            room_for_bombs(tally, counts[tally.seat], setting, False) if tally.bombs is None else 0
            for tally in tallies
        ]
        for _ in range(min(bombs, sum(rooms))):
            shares[max(range(len(rooms)), key=lambda seat: rooms[seat] - shares[seat])] += 1
    return shares


def _plays(tally: Tally, left: int, bombs: int, rocket: Cards) -> int:
    """A number of plays that its cards can make, and that is above 1 if it can be."""
    if tally.plays is not None:
        return tally.plays
    spent, latest = tally.dealt - left, tally.last is not None
    if tally.played is None:
        loose = max(spent - tally.last_size - BOMB_SIZE * bombs, 0)
        fewest, most = latest + bombs + (loose > 0), latest + bombs + loose
        return min(most, max(2, fewest, round(spent / _CARDS_PER_PLAY)))
    earlier = tally.played - (tally.last.cards if tally.last else NO_CARDS)
    # Each rank is one play, but four or more that are no bomb are several, and a rocket is one.
    more = sorted([(count - 1) // 3 for count in earlier.counts if count >= BOMB_SIZE])
    extra = sum(more[: len(more) - bombs]) if bombs <= len(more) else -(rocket in earlier)
    plays = latest + len(set(earlier)) + extra
    return plays + (plays == 1 and not bombs and len(earlier) > 1)


def _spring_unclear(farmers: Sequence[Tally]) -> bool:
    unclear = False
    for farmer in farmers:
        counted = farmer.left is not None and not farmer.dealt_guessed
        if farmer.last or farmer.plays or (counted and not farmer.untouched):
            return False
        unclear |= not farmer.untouched
    return unclear


def _anti_spring_unclear(landlord: Tally, setting: Setting) -> bool:
    """Whether the landlord may have made just one play, and may have made more."""
    if landlord.plays is not None or landlord.untouched:
        return False
    if landlord.left is None or landlord.dealt_guessed:
        return True
    spent = landlord.dealt - landlord.left
    if landlord.last or spent == 1 or spent not in play_sizes(setting.rules.shape.decks):
        return False
    return (
        landlord.played is None
        or classify(landlord.played, setting.rules, setting.wild) is not None
    )
