"""Guessing how many cards a seat holds. A guess is one that some order of play leads to."""

from collections.abc import Sequence

from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.plays import Play
from doudizhu_engine.game.position import Assumption
from doudizhu_engine.game.shape import BOMB_SIZE
from doudizhu_engine.table.bombs import most_bombs
from doudizhu_engine.table.fields import Setting
from doudizhu_engine.table.order import Course, nearest_possible, play_sizes
from doudizhu_engine.table.tallies import Tally
from doudizhu_engine.text import Text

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

    def left(spent: Sequence[int]) -> tuple[int, ...]:
        return tuple([tally.dealt - used for tally, used in zip(tallies, spent, strict=True)])

    def will_do(spent: Sequence[int]) -> bool:
        return not bombs or share <= 0 or most_bombs(tallies, left(spent), setting) >= bombs

    while True:
        spent: Sequence[int] = _estimate(tallies, setting, holder, share, unseen)
        if holder and will_do(spent):
            spent = _made_possible(spent, tallies, holder, setting)
        if will_do(spent):
            guesses.append(Assumption("/table/cards_left", counts := left(spent), _GUESSED))
            return counts
        share -= _STEP


def _fewest(tally: Tally) -> int:
    """The cards that a seat must have played, if each of its stated bombs took four."""
    if not (bombs := tally.earlier_bombs):
        return tally.fewest_spent
    return max(tally.fewest_spent, tally.last_size + bombs) + (BOMB_SIZE - 1) * bombs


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
) -> list[int]:
    """How many cards each seat has played, if the missing ones hold this `share` of their hands."""
    missing = 0
    for tally in tallies:
        missing += tally.left is None
        unseen -= (tally.left or 0) if tally.hand is None else 0
    spent = []
    for tally in tallies:
        left = tally.left
        if left is None:
            missing, fewest = missing - 1, _fewest(tally)
            if holder and (tally is holder or tally.seat == setting.landlord):
                # Early on, a farmer's play most likely answers one of the landlord's.
                answered = tally.plays is None and holder.last and not holder.last.is_bomb
                fewest = max(fewest, holder.last_size if answered else 1)
            most = min(tally.dealt - fewest, unseen - missing)
            left = max(tally.goal + 1, min(round(tally.dealt * share), most))
            unseen -= left
        spent.append(tally.dealt - left)
    return spent


def _made_possible(
    spent: Sequence[int], tallies: Sequence[Tally], holder: Tally, setting: Setting
) -> Sequence[int]:
    spans = [
        range(_fewest(tally), tally.dealt - tally.goal)
        if tally.left is None
        else range(used, used + 1)
        for tally, used in zip(tallies, spent, strict=True)
    ]
    plays, answers = tuple([tally.plays for tally in tallies]), _answers(holder.last, setting)
    sizes = play_sizes(setting.rules.shape.decks)
    course = Course(setting.landlord, holder.seat, holder.last_size, answers, plays, sizes)
    return nearest_possible(tuple(spent), tuple(spans), course)


def _answers(play: Play | None, setting: Setting) -> frozenset[int]:
    """The sizes of the plays that `play` can beat."""
    if play is None or play.is_bomb:
        return play_sizes(setting.rules.shape.decks)
    below = play.height - play.length
    lowest = below < 0 or not setting.rules.shape.deck.count(below)
    return frozenset(() if lowest else (len(play.cards),))
