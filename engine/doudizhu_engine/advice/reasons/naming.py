"""Cards, plays and calls as a sentence names them: never as bare digits, which read as counts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from doudizhu_engine.game.cards import Cards, in_chain
from doudizhu_engine.game.play_types import TYPE_NAMES, PlayType
from doudizhu_engine.game.plays import Play
from doudizhu_engine.game.shape import BOMB_SIZE
from doudizhu_engine.text import Text

_WORDS = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_JOKERS = {"B": Text("small joker", "小王"), "R": Text("big joker", "大王")}
_GROUPS = {2: Text("pair of", "对"), 3: Text("trio of", "三个")} | {
    size: Text(en, f"{zh}个")
    for size, en, zh in zip(
        range(4, 9), ["four", "five", "six", "seven", "eight"], "四五六七八", strict=True
    )
}
_WINGED = (PlayType.PLANE_SINGLES, PlayType.PLANE_PAIRS)
_CALLS = {
    "look": Text("looking first", "看牌"),
    "blind": Text("taking blind", "闷抓"),
    "take": Text("taking", "叫地主"),
    "rob": Text("robbing", "抢地主"),
    "double": Text("doubling", "加倍"),
    "redouble": Text("redoubling", "再加倍"),
    "super_double": Text("a super double", "超级加倍"),
}
_DECLINING = {"rob": "不抢", "double": "不加倍", "redouble": "不再加倍"}


def join(names: Sequence[Text], en: str = " and ", zh: str = "和") -> Text:
    """A list, with these words before its last item."""
    *first, last = names
    if not first:
        return last
    return Text(
        f"{', '.join(one.en for one in first)}{en}{last.en}",
        f"{'、'.join(one.zh for one in first)} {zh} {last.zh}",
    )


def name_cards(cards: Cards | str, definite: bool = True) -> Text:
    """Rank by rank, as in "the 4 and the pair of kings"."""
    return join([_group(letter, size, definite) for letter, size in Counter(str(cards)).items()])


def name_threats(groups: Iterable[Cards]) -> Text:
    """As in "a 2, a joker or a bomb"."""
    names = [name_cards(group, definite=False) for group in groups]
    if names[-2:] == [*map(name_cards, _JOKERS)]:
        names[-2:] = [Text("a joker", "大小王")]
    return join([*names, Text("a bomb", "炸弹")], " or ", "或")


@lru_cache(1024)
def name_play(play: Play) -> Text:
    """As it is read, with a word on any wilds that stand for other ranks."""
    if play.rank is None:
        return Text("a pass", "不出")
    if play.type is PlayType.ROCKET:
        return Text("the rocket", "王炸" if len(play.cards) == 2 else "天王炸")
    ranks = (str(in_chain(play.height - below)) for below in reversed(range(play.length)))
    body = "".join(letter * (len(play.body) // play.length) for letter in ranks)
    if play.length > 1 or play.is_bomb:
        kind = TYPE_NAMES[PlayType.PLANE if play.type in _WINGED else play.type]
        faces = "-".join(map(_face, body))
        en, zh = f"the {kind} {faces}", f"{kind.zh} {faces}"
    else:
        group = name_cards(body)
        en, zh = group.en, group.zh
    read = Counter(play.stands_for or str(play.cards))
    if kickers := "".join((read - Counter(body)).elements()):
        carried = name_cards(kickers, definite=False)
        en, zh = f"{en} with {carried}", f"{zh} 带{carried.zh}"
    if wilds := (read - Counter(str(play.cards))).total():
        en, zh = f"{en} (using {'a wild' if wilds == 1 else f'{wilds} wilds'})", f"{zh}（用癞子）"
    return Text(en, zh)


def name_move(play: Play) -> Text:
    """As in "playing the 9", or "passing"."""
    if play.is_pass:
        return Text("passing", "不出")
    name = name_play(play)
    return Text(f"playing {name}", f"出{name.zh}")


def name_call(call: str, legal_calls: Sequence[str]) -> Text:
    """As in "bidding 2". In Chinese a pass is named for what it declines."""
    if call == "pass":
        declined = (word for bold, word in _DECLINING.items() if bold in legal_calls)
        return Text("passing", next(declined, "不叫"))
    return _CALLS.get(call) or Text(f"bidding {call}", f"叫 {call} 分")


def _face(letter: str) -> str:
    return "10" if letter == "T" else letter


def _group(letter: str, size: int, definite: bool) -> Text:
    word, face = _WORDS.get(letter, letter), _face(letter)
    if joker := _JOKERS.get(letter):
        word, face = joker.en, joker.zh
        if size == 1:
            return Text(f"the {word}", face)
    if size == 1:
        article = "the" if definite else "an" if letter in "8A" else "a"
        return Text(f"{article} {word}", f"单 {face}")
    kind = _GROUPS[size]
    article = "the " if definite else "" if size >= BOMB_SIZE else "a "
    return Text(f"{article}{kind} {word}s", f"{kind.zh} {face}")
