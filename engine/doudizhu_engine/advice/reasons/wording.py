"""The words that reasons share."""

import re
from collections.abc import Iterable
from functools import lru_cache

from doudizhu_engine.game.cards import Cards, Rank
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.plays import Play
from doudizhu_engine.text import Reason, Text

MOST_REASONS = 3
_WORDS = {
    "": Text("passing", "不出"),
    "T": Text("10", "10"),
    "B": Text("the small joker", "小王"),
    "R": Text("the big joker", "大王"),
    "BR": Text("the rocket", "王炸"),
}
_SPACE_IN_CHINESE = re.compile(r"(?<![!-~]) (?![!-~])|(?<=[，：]) | (?=[，：])")


@lru_cache(4096)
def reason(code: str, en: str, zh: str) -> Reason:
    """A name may begin `en`. In `zh` it stands between spaces, which stay only beside letters."""
    return Reason(code, Text(en[0].upper() + en[1:], _SPACE_IN_CHINESE.sub("", zh)))


def count_plays(count: int) -> str:
    return "1 play" if count == 1 else f"{count} plays"


def count_cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def percent(share: float) -> str:
    """Only what never happens reads 0%, and only what always does reads 100%."""
    return f"{min(max(share, 0.01), 0.99) if 1e-9 < share < 1 - 1e-9 else share:.0%}"


@lru_cache(1024)
def name_cards(cards: Cards) -> Text:
    letters = str(cards)
    if letters in _WORDS:
        return _WORDS[letters]
    is_pair = len(letters) == 2 and letters[0] == letters[1]
    return Text(letters, f"对 {_in_chinese(letters[0])}" if is_pair else _in_chinese(letters))


def _in_chinese(letters: str) -> str:
    faces = [_WORDS[letter].zh if letter in _WORDS else letter for letter in letters]
    return (" " if "T" in letters else "").join(faces)


def name(play: Play) -> Text:
    real = name_cards(play.cards)
    if play.stands_for is None or play.type is PlayType.BOMB:
        return real
    read = play.stands_for
    return Text(f"{real} as {read}", f"{real.zh} 当 {_in_chinese(read)}")


def name_groups(ranks: Iterable[Rank], width: int) -> Text:
    """As in "AA, 22", to be followed by "or a bomb"."""
    names = [name_cards(Cards(width << 4 * rank)) for rank in ranks]
    if names[-2:] == [_WORDS["B"], _WORDS["R"]]:
        names[-2:] = [Text("a joker", "大小王")]
    return Text(", ".join(one.en for one in names), "、".join(one.zh for one in names))
