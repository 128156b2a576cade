"""Whether some cards may be played, and the reason when they may not."""

from dataclasses import dataclass, replace

from doudizhu_engine.errors import IllegalError
from doudizhu_engine.game.cards import Cards, Rank
from doudizhu_engine.game.catalog import MAX_HAND
from doudizhu_engine.game.play_types import TYPE_NAMES, PlayType
from doudizhu_engine.game.plays import PASS, Play, classify
from doudizhu_engine.game.rules import CLASSIC, Rules
from doudizhu_engine.text import Reason, Text

REFUSALS = {
    "not_a_play": "The cards form no play.",
    "banned": "These rules ban the play's type.",
    "kickers_not_allowed": "These rules do not allow the play's kickers.",
    "must_lead": "The leader may not pass.",
    "passes": "A pass is allowed, and beats nothing.",
    "wrong_type": "The play is of another type than the one to beat.",
    "wrong_length": "The play is a chain of another length than the one to beat.",
    "too_low": "The play does not rank above the one to beat.",
}

_ANYTHING_GOES = Rules(rocket_as_kickers=True, bomb_as_kickers=True)


@dataclass(frozen=True, slots=True)
class Ruling:
    """The answer to "may I play these?"."""

    play: Play | None  # None if the cards are not valid
    beats: bool | None  # None on a free lead
    reason: Reason | None  # why they are not valid, or do not beat


def judge(cards: Cards, last: Play | None = None, rules: Rules = CLASSIC) -> Ruling:
    """Rule on `cards` as a lead, or as the answer to `last`. No cards are a pass."""
    if not cards:
        if last is None:
            text = Text("the leader may not pass", "轮到领出时不能不出")
            return Ruling(None, None, Reason("must_lead", text))
        return Ruling(
            PASS, False, Reason("passes", Text("a pass beats nothing", "不出，让过这一手"))
        )
    play = classify(cards, rules)
    if play is None:
        return Ruling(None, None if last is None else False, _why_invalid(cards, rules))
    if last is None:
        return Ruling(play, None, None)
    if play.beats(last):
        return Ruling(play, True, None)
    return Ruling(play, False, _why_weaker(play, last))


def legal_move(move: Play | Cards, last: Play | None, rules: Rules) -> Play:
    """The play or pass that `move` makes after `last`. If it may not be made, this raises."""
    ruling = judge(move.cards if isinstance(move, Play) else move, last, rules)
    if ruling.reason is not None and ruling.play is not PASS:
        raise IllegalError(ruling.reason.text)
    return ruling.play or PASS


def _why_invalid(cards: Cards, rules: Rules) -> Reason:
    play = classify(cards, _ANYTHING_GOES)
    if play is None:
        return Reason("not_a_play", _why_no_play(cards))
    if play.type in rules.banned:
        name = TYPE_NAMES[play.type]
        text = Text(
            f"{cards} is banned by these rules: {name}", f"当前规则不能出{name.zh}：{cards}"
        )
        return Reason("banned", text)
    allowing = {
        "kickers_may_repeat": replace(rules, kickers_may_repeat=True),
        "rocket_as_kickers": replace(rules, rocket_as_kickers=True),
        "bomb_as_kickers": replace(rules, bomb_as_kickers=True),
    }
    enough = [option for option, loosened in allowing.items() if classify(cards, loosened)]
    needed = ", ".join(enough or (option for option in allowing if not getattr(rules, option)))
    text = Text(
        f"{cards} is not a play here: the kickers {play.kickers} need the option {needed}",
        f"{cards} 不能这样带牌：带 {play.kickers} 需要开启 {needed}",
    )
    return Reason("kickers_not_allowed", text)


def _why_no_play(cards: Cards) -> Text:
    ranks = sorted(set(cards))
    en = zh = ""
    if len(cards) > MAX_HAND:
        en, zh = f": no play has more than {MAX_HAND} cards", f"：一手牌最多 {MAX_HAND} 张"
    elif len(ranks) > 1 and len({cards.count(rank) for rank in ranks}) == 1:
        if ranks[-1] >= Rank.TWO:
            en, zh = ": a chain never holds a 2 or a joker", "：连牌里不能有 2 或王"
        elif ranks[-1] - ranks[0] >= len(ranks):
            en, zh = ": its ranks are not in a row", "：点数不连续"
        elif cards.count(ranks[0]) < 3:
            en, zh = ": a chain needs five singles or three pairs", "：顺子至少五张，连对至少三对"
    return Text(f"{cards} is not a play{en}", f"{cards} 不成牌型{zh}")


def _why_weaker(play: Play, last: Play) -> Reason:
    en, zh = f"{play} does not beat {last}", f"{play} 管不上 {last}"
    if play.type is not last.type and not play.is_bomb:
        mine, theirs = TYPE_NAMES[play.type], TYPE_NAMES[last.type]
        text = Text(f"{en}: {mine} against {theirs}", f"{zh}：{mine.zh}不能管{theirs.zh}")
        return Reason("wrong_type", text)
    if play.length != last.length and last.type is not PlayType.ROCKET:
        return Reason("wrong_length", Text(f"{en}: the lengths differ", f"{zh}：张数不同"))
    return Reason("too_low", Text(en, zh))
