"""Guessing how many cards a seat holds. A guess is one that the order of play allows."""

from collections.abc import Sequence

from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.catalog import SHAPES
from doudizhu_engine.game.plays import Play
from doudizhu_engine.game.position import Assumption
from doudizhu_engine.table.bombs import most_bombs
from doudizhu_engine.table.fields import Setting
from doudizhu_engine.table.tallies import Tally
from doudizhu_engine.text import Text

PLAY_SIZES = frozenset(shape.size for shape in SHAPES)
_STEP = 0.05  # of a hand, by which guesses are lowered to make room for bombs
_GUESSED = Text(
    "The numbers of cards left were not all given, so the missing ones were estimated.",
    "没有给全各家的剩余张数，缺少的按牌局进度估计。",
)


def fill_counts(
    tallies: Sequence[Tally],
    setting: Setting,
    seat: int,
    bombs: int,
    known: Cards,
    guesses: list[Assumption],
) -> tuple[int, ...]:
    """Cards left by seat. A missing count is as far along as the known ones."""
    shares = [tally.left / tally.dealt for tally in tallies if tally.left is not None]
    if len(shares) == len(tallies):
        return tuple([tally.left or 0 for tally in tallies])
    share = sum(shares) / len(shares) if shares else 1.0
    holder = _holder(tallies, setting.landlord, seat, bombs)
    unseen = len(setting.rules.shape.deck) - len(known)
    counts = _estimate(tallies, setting, holder, share, unseen)
    while bombs and share > 0 and most_bombs(tallies, counts, setting) < bombs:
        share -= _STEP
        counts = _estimate(tallies, setting, holder, share, unseen)
    guesses.append(Assumption("/table/cards_left", counts, _GUESSED))
    return counts


def _holder(tallies: Sequence[Tally], landlord: int, seat: int, bombs: int) -> Tally | None:
    """The seat that made the latest play, unless this may be the opening lead."""
    begun = seat != landlord or bombs > 0
    for tally in tallies:
        if tally.last or (tally.left is not None and tally.left <= tally.goal):
            return tally
        begun = begun or bool(tally.plays) or tally.left not in (None, tally.dealt)
    return tallies[seat] if begun else None


def _estimate(
    tallies: Sequence[Tally], setting: Setting, holder: Tally | None, share: float, unseen: int
) -> tuple[int, ...]:
    """The farmers come first, since what the landlord must have played depends on them."""
    landlord = tallies[setting.landlord]
    spent = [None if tally.left is None else tally.dealt - tally.left for tally in tallies]
    missing = [tally for tally in tallies if tally.left is None and tally is not landlord]
    missing += [landlord] * (landlord.left is None)
    unseen -= sum([tally.left or 0 for tally in tallies if tally.hand is None])
    for place, tally in enumerate(missing, 1):
        fewest, most = tally.fewest_spent, tally.dealt - tally.goal - 1
        if tally is landlord:
            fewest = max(fewest, _landlord_fewest(landlord, holder, spent))
        elif holder is landlord and _played_once(landlord, spent[landlord.seat]):
            most = fewest  # had this farmer played, the landlord would have had to play again
        elif holder is tally:
            fewest = max(fewest, _farmer_fewest(tally, spent[landlord.seat], setting))
        fewest = max(fewest, tally.dealt - (unseen - (len(missing) - place)))
        guess = min(max(tally.dealt - round(tally.dealt * share), fewest), most)
        if tally.plays == 1 + bool(tally.last):  # its one play that is not on show has some size
            while guess - tally.last_size not in PLAY_SIZES:
                guess -= 1
        spent[tally.seat] = guess
        unseen -= tally.dealt - guess
    return tuple([tally.dealt - (used or 0) for tally, used in zip(tallies, spent, strict=True)])


def _played_once(tally: Tally, spent: int | None) -> bool:
    """Whether a seat that has played is known to have done so only once."""
    return tally.plays == 1 or spent == (tally.last_size or 1)


def _landlord_fewest(landlord: Tally, holder: Tally | None, spent: Sequence[int | None]) -> int:
    if holder is None:
        return 0
    if holder is landlord:  # if a farmer has played, the landlord played before it and after it
        return (landlord.last_size or 1) + (landlord.plays != 1 and any(spent))
    if holder.last and not holder.last.is_bomb and _played_once(holder, spent[holder.seat]):
        return holder.last_size  # the farmer's only play was an answer
    return 1


def _farmer_fewest(farmer: Tally, by_landlord: int | None, setting: Setting) -> int:
    """A farmer's latest play is an answer, or else it won a trick before."""
    last = farmer.last
    if last is None or last.is_bomb:
        return farmer.last_size or 1
    if by_landlord is not None and by_landlord < farmer.last_size:
        return farmer.last_size + by_landlord
    return farmer.last_size + _is_lowest(last, setting)


def _is_lowest(play: Play, setting: Setting) -> bool:
    """Whether no play of its shape ranks below it."""
    below = (play.rank or 0) - play.length
    return below < 0 or not setting.rules.shape.deck.count(below)
