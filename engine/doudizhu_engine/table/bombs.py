"""The bombs of a snapshot: those that it shows, and how many more it has room for."""

from collections.abc import Sequence

from doudizhu_engine.game.cards import GUARDS, NO_CARDS, ONES, ROCKET, Cards
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.plays import Play, every_bomb_in, readings
from doudizhu_engine.game.position import Assumption
from doudizhu_engine.game.shape import BOMB_SIZE
from doudizhu_engine.table.fields import Setting, impossible
from doudizhu_engine.table.tallies import Tally
from doudizhu_engine.text import Text

_NUMBER_GUESSED = Text(
    "The number of bombs played was not given, so only the known ones were counted.",
    "没有给出已出的炸弹数，只计入了能确定的炸弹。",
)
_KINDS_GUESSED = Text(
    "Bombs differ in worth here, and those not on show were counted as four of a kind.",
    "这里各种炸弹的倍数不同，看不到的炸弹都按普通炸弹（硬炸）计算。",
)


def fill_bombs(
    tallies: Sequence[Tally],
    given: int | None,
    made: int,
    setting: Setting,
    guesses: list[Assumption],
) -> tuple[int, tuple[Play, ...]]:
    """How many bombs were played, rocket included, and those of them whose cards are known.

    At least `made` were.
    """
    shown = tuple([bomb for tally in tallies if (bomb := bomb_on_show(tally, setting))])
    fewest = len(shown)
    if given == fewest:
        return fewest, shown
    most = max(fewest, most_bombs(tallies, [tally.left for tally in tallies], setting))
    if given is None:
        given = made
        if most > made:
            guesses.append(Assumption("/table/bombs", made, _NUMBER_GUESSED))
        if made == fewest:
            return fewest, shown
    if not fewest <= given <= most:
        raise impossible(
            "/table/bombs",
            f"bombs is {given}, but the cards played make at least {fewest} and at most {most}; "
            "count the rocket or a chain as one, and last_play if it is one",
            f"bombs 是 {given}，但已出的牌里至少有 {fewest} 个、至多有 {most} 个炸弹"
            "（王炸、连炸各算一个，last_play 也要计入）",
        )
    if setting.wild or _may_pay_otherwise(tallies, setting):
        guesses.append(Assumption("/table/bombs", given, _KINDS_GUESSED))
    return given, shown


def bomb_on_show(tally: Tally, setting: Setting) -> Play | None:
    """A seat's latest or only play, if that must be a bomb."""
    if tally.last or not (tally.played and tally.plays == 1):
        return tally.last if tally.last and tally.last.is_bomb else None
    found = readings(tally.played, setting.rules, setting.wild)
    return found[0] if found and all(play.is_bomb for play in found) else None


def most_bombs(tallies: Sequence[Tally], counts: Sequence[int | None], setting: Setting) -> int:
    """An upper bound, from the cards that nobody is known to have and each seat's room for them."""
    free_fours, free_rocket = _bombs_in(_free(tallies, setting), setting)
    listed = room = 0
    for tally, left in zip(tallies, counts, strict=True):
        listed += tally.last is not None and tally.last.is_bomb
        if tally.played is None:
            room += room_for_bombs(tally, left, setting, free_rocket)
        else:
            listed += room_for_bombs(tally, left, setting, free_rocket)
    return listed + min(room, free_fours + free_rocket)


def room_for_bombs(tally: Tally, left: int | None, setting: Setting, rocket: bool) -> int:
    """The most bombs that a seat can have played before the latest play.

    `rocket` says whether one of them may be a rocket that nobody is known to have.
    """
    dealt = len(setting.rules.shape.deck) if tally.dealt_guessed else tally.dealt
    earlier = dealt if tally.plays is None else tally.plays - (tally.last is not None)
    if tally.played is not None:
        last = tally.last.cards if tally.last else NO_CARDS
        return min(earlier, sum(_bombs_in(tally.played.packed - last.packed, setting)))
    spent = dealt - tally.last_size - (tally.goal + 1 if left is None else left)
    saved = BOMB_SIZE - len(setting.rules.shape.rocket) if rocket else 0
    return min(earlier, (spent + saved) // BOMB_SIZE)


def _free(tallies: Sequence[Tally], setting: Setting) -> int:
    """The packed cards that nobody is known to hold or to have played."""
    free = setting.rules.shape.deck.packed
    for tally in tallies:
        free -= tally.known_played.packed + (tally.hand or NO_CARDS).packed
    return free


def _bombs_in(packed: int, setting: Setting) -> tuple[int, bool]:
    """At most how many bombs these cards make, and whether they hold the rocket."""
    banned, wilds = setting.rules.banned, packed & 15 * setting.wild.packed
    fours = (packed - wilds & 4 * ONES).bit_count() + 2 * (packed & GUARDS).bit_count()
    if wilds:
        fours = min(fours + len(Cards(wilds)), len(Cards(packed) - ROCKET) // BOMB_SIZE)
    jokers = setting.rules.shape.rocket.packed
    rocket = packed & jokers == jokers and PlayType.ROCKET not in banned
    if PlayType.BOMB in banned:
        fours = fours // 2 if setting.rules.has_chain_bombs else 0
    return fours, rocket


def _may_pay_otherwise(tallies: Sequence[Tally], setting: Setting) -> bool:
    """Whether a bomb that is not on show may be of a kind or size that does not pay as four do."""
    rules, free = setting.rules, Cards(_free(tallies, setting))
    for tally in tallies:
        all_shown = tally.plays == 1 and bomb_on_show(tally, setting)
        if all_shown or not room_for_bombs(tally, tally.left, setting, rules.shape.rocket in free):
            continue
        last = tally.last.cards if tally.last else NO_CARDS
        bombs = every_bomb_in(
            free if tally.played is None else tally.played - last, rules, NO_CARDS
        )
        if any(bomb.factor(rules) != rules.multipliers.factor("bomb") for bomb in bombs):
            return True
    return False
