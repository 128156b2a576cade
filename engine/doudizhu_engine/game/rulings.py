"""Whether some cards may be played, and the reason when they may not."""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from doudizhu_engine.errors import IllegalError
from doudizhu_engine.game.cards import DECK, NO_CARDS, RANKS, Cards, Rank, beyond_decks
from doudizhu_engine.game.play_types import TYPE_NAMES, PlayType
from doudizhu_engine.game.plays import PASS, Play, classify, readings, strongest
from doudizhu_engine.game.rules import CLASSIC, Rules
from doudizhu_engine.game.shape import BOMB_SIZE, Tier
from doudizhu_engine.text import Reason, Text

REFUSALS = {
    "not_a_play": "The cards form no play.",
    "banned": "These rules ban the play's type.",
    "kickers_not_allowed": "These rules do not allow the play's kickers.",
    "no_bombs_left": "The seat has played as many bombs as its call allows.",
    "wrong_reading": "The cards cannot be read as the type and rank that were declared.",
    "must_lead": "The leader may not pass.",
    "passes": "A pass is allowed, and beats nothing.",
    "wrong_type": "The play is of another type than the one to beat.",
    "wrong_length": "The play is a chain of another length than the one to beat.",
    "too_low": "The play does not rank above the one to beat.",
}

NO_BOMBS_LEFT = Text(
    "this farmer has played as many bombs as its call allows", "这个农民的炸弹限额已经用完"
)

_KICKER_OPTIONS = ("kickers_may_repeat", "rocket_as_kickers", "bomb_as_kickers", "any_wings")
_WITH_CHAINS = Rules(chain_bombs="above_rocket")
_TIER_NAMES = {
    Tier.SOFT: Text("soft bomb", "软炸"),
    Tier.HARD: Text("hard bomb", "硬炸"),
    Tier.MIXED: Text("bomb of mixed wilds", "混合癞子炸"),
    Tier.PURE: Text("bomb of one wild rank", "纯癞子炸"),
}


@dataclass(frozen=True, slots=True)
class Ruling:
    """The answer to "may I play these?"."""

    play: Play | None  # None if the cards are not valid
    beats: bool | None  # None on a free lead
    reason: Reason | None  # why they are not valid, or do not beat
    readings: tuple[Play, ...]  # every way to read the cards


def judge(
    cards: Cards,
    last: Play | None = None,
    rules: Rules = CLASSIC,
    wild: Cards = NO_CARDS,
    *,
    as_type: PlayType | None = None,
    as_rank: int | None = None,
    may_bomb: bool = True,
) -> Ruling:
    """Rule on `cards` as a lead, or as the answer to `last`. No cards are a pass.

    `as_type` and `as_rank` declare a reading. Of those that are left, the strongest one that beats
    `last` is taken. `may_bomb` is false for a seat that has used up its bomb quota.
    """
    if not cards:
        if last is None:
            text = Text("the leader may not pass", "轮到领出时不能不出")
            return Ruling(None, None, Reason("must_lead", text), ())
        text = Text("a pass beats nothing", "不出，让过这一手")
        return Ruling(PASS, False, Reason("passes", text), ())
    every = tuple(readings(cards, rules, wild))
    meant = every
    if as_type is not None or as_rank is not None:
        meant = tuple(p for p in every if as_type in (None, p.type) and as_rank in (None, p.rank))
    if not meant:
        reason = _why_not_so(every, as_type, as_rank) if every else _why_invalid(cards, rules, wild)
        return Ruling(None, None if last is None else False, reason, every)
    play = meant[0] if len(meant) == 1 else _best_answer(meant, last)
    if play.is_bomb and not may_bomb:
        reason = Reason("no_bombs_left", NO_BOMBS_LEFT)
        return Ruling(None, None if last is None else False, reason, every)
    if last is None:
        return Ruling(play, None, None, every)
    if play.beats(last):
        return Ruling(play, True, None, every)
    return Ruling(play, False, _why_weaker(play, last), every)


def legal_move(
    move: Play | Cards,
    last: Play | None,
    rules: Rules,
    wild: Cards = NO_CARDS,
    may_bomb: bool = True,
) -> Play:
    """The play or pass that `move` makes after `last`. If it may not be made, this raises."""
    if last is not None and not (move.cards if isinstance(move, Play) else move):
        return PASS
    cards, kind, rank = (
        (move.cards, move.type, move.rank) if isinstance(move, Play) else (move, None, None)
    )
    ruling = judge(cards, last, rules, wild, as_type=kind, as_rank=rank, may_bomb=may_bomb)
    if ruling.reason is not None:
        raise IllegalError(ruling.reason.text)
    return ruling.play or PASS


def name_reading(play_type: PlayType | None, rank: int | None) -> Text:
    """A reading in words, as in "straight (rank J)"."""
    name = Text("play", "牌型") if play_type is None else TYPE_NAMES[play_type]
    if rank is None:
        return name
    return Text(f"{name} (rank {RANKS[rank]})", f"{name.zh}（点数 {RANKS[rank]}）")


def _best_answer(plays: tuple[Play, ...], last: Play | None) -> Play:
    """The strongest reading that beats `last`, or failing that, one of its type if possible."""
    beating = (play for play in plays if play.beats(last or PASS))
    alike = (play for play in plays if last and play.type is last.type)
    return strongest(beating) or strongest(alike) or strongest(plays) or PASS


def _why_not_so(plays: tuple[Play, ...], play_type: PlayType | None, rank: int | None) -> Reason:
    cards, meant = plays[0].cards, name_reading(play_type, rank)
    names = [name_reading(play.type, play.rank) for play in plays]
    text = Text(
        f"{cards} cannot be read as {meant}, only as {' or '.join(name.en for name in names)}",
        f"{cards} 不能当作{meant.zh}，只能是{'或'.join(name.zh for name in names)}",
    )
    return Reason("wrong_reading", text)


def _why_invalid(cards: Cards, rules: Rules, wild: Cards) -> Reason:
    def allowing(*options: str) -> Rules:
        changes: dict[str, Any] = dict.fromkeys(options, True)
        return replace(rules, banned=frozenset(), **changes)

    if rules.shape.decks > 1:
        return _why_invalid_of_two_decks(cards, rules)
    if extra := cards - DECK:
        return Reason("not_a_play", beyond_decks(max(extra), cards.count(max(extra)), 1))
    loosest = readings(cards, allowing(*_KICKER_OPTIONS), wild)
    play = classify(cards, allowing(), wild) or strongest(
        [play for play in loosest if play.type not in rules.banned] or loosest
    )
    if play is None:
        return Reason("not_a_play", _or_chained(_why_no_play(cards, rules, wild), cards, rules))
    if play.type in rules.banned:
        return _banned(play)
    options, play = next(
        (options, found)
        for count in range(1, len(_KICKER_OPTIONS) + 1)
        for options in combinations(_KICKER_OPTIONS, count)
        if (found := classify(cards, replace(allowing(*options), banned=rules.banned), wild))
    )
    needed = ", ".join(options)
    text = Text(
        f"{cards} is not a play here: the kickers {play.kickers} need the option {needed}",
        f"{cards} 不能这样带牌：带 {play.kickers} 需要开启 {needed}",
    )
    return Reason("kickers_not_allowed", _or_chained(text, cards, rules))


def _why_invalid_of_two_decks(cards: Cards, rules: Rules) -> Reason:
    loosest = replace(rules, banned=frozenset(), low_chains=True, consecutive_wings=False)
    if (play := classify(cards, loosest)) is None:
        return Reason("not_a_play", _why_no_play(cards, rules, NO_CARDS))
    if play.type in rules.banned:
        return _banned(play)
    if not classify(cards, replace(rules, consecutive_wings=False)):
        en = f"{cards} is not a play here: a low ace or 2 needs the option low_chains"
        return Reason("not_a_play", Text(en, f"{cards} 不成牌型：A、2 当小牌需要开启 low_chains"))
    text = Text(
        f"{cards} is not a play here: under consecutive_wings, {play.kickers} must be in a row",
        f"{cards} 不能这样带牌：开启 consecutive_wings 时，所带的 {play.kickers} 必须相连",
    )
    return Reason("kickers_not_allowed", text)


def _banned(play: Play) -> Reason:
    name = TYPE_NAMES[play.type]
    text = Text(f"{play} is banned by these rules: {name}", f"当前规则不能出{name.zh}：{play}")
    return Reason("banned", text)


def _or_chained(text: Text, cards: Cards, rules: Rules) -> Text:
    """Add why fours in a row are no chained bomb here."""
    chained = classify(cards, _WITH_CHAINS)
    if chained is None or chained.type is not PlayType.CHAIN_BOMB:
        return text
    if rules.chain_bombs == "off":
        en, zh = "a chained bomb needs the option chain_bombs", "连炸需要开启 chain_bombs"
    else:
        en, zh = "a chained bomb never holds a wild", "连炸里不能有癞子"
    return Text(f"{text.en}; {en}", f"{text.zh}；{zh}")


def _why_no_play(cards: Cards, rules: Rules, wild: Cards) -> Text:
    ranks = sorted(set(cards))
    en = zh = ""
    if len(cards) > (most := rules.shape.landlord_size):
        en, zh = f": no play has more than {most} cards", f"：一手牌最多 {most} 张"
    elif ranks[0] > Rank.TWO and rules.shape.decks > 1:
        en, zh = ": the rocket is all four jokers", "：四张王才是王炸"
    elif rules.shape.decks > 1 and max(cards.counts) > 2 and len(set(cards.counts)) > 2:
        en = ": with two decks, kickers are one pair of another rank for each trio"
        zh = "：两副牌时只有三张能带牌，每个三张带一个不同点数的对子"
    elif any(map(wild.count, ranks)):
        naturals = [rank for rank in ranks if not wild.count(rank)]
        if len(naturals) == 1 and naturals[0] > Rank.TWO:
            en, zh = ": a wild never stands for a joker", "：癞子不能当王"
        elif len(naturals) <= 1 and len(cards) > BOMB_SIZE and not rules.long_bombs:
            en = ": a bomb of more than four cards needs the option long_bombs"
            zh = "：超过四张的炸弹需要开启 long_bombs"
        else:
            en, zh = ", whatever its wilds stand for", "：癞子当作哪张牌都不行"
    elif len(ranks) > 1 and len({cards.count(rank) for rank in ranks}) == 1:
        if ranks[-1] is Rank.TWO and rules.low_chains:
            en, zh = ": a 2 in a chain comes under the 3", "：连牌里的 2 只能排在 3 前面"
        elif ranks[-1] >= Rank.TWO:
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
    if play.type is not last.type and PlayType.CHAIN_BOMB in (play.type, last.type):
        mine, theirs = TYPE_NAMES[play.type], TYPE_NAMES[last.type]
        text = Text(f"{en}: a {mine} is below a {theirs}", f"{zh}：{mine.zh}小于{theirs.zh}")
        return Reason("too_low", text)
    if play.type is PlayType.CHAIN_BOMB and play.length < last.length:
        return Reason("too_low", Text(f"{en}: a longer chain wins", f"{zh}：连数多的连炸大"))
    if play.tier and last.tier and (play.tier, len(play.cards)) != (last.tier, len(last.cards)):
        why = Text("a longer bomb wins", "张数多的炸弹大")
        if len(play.cards) == len(last.cards):
            mine, theirs = _TIER_NAMES[play.tier], _TIER_NAMES[last.tier]
            why = Text(f"a {mine} is below a {theirs}", f"{mine.zh}小于{theirs.zh}")
        return Reason("too_low", Text(f"{en}: {why}", f"{zh}：{why.zh}"))
    if play.length != last.length and last.type is not PlayType.ROCKET:
        return Reason("wrong_length", Text(f"{en}: the lengths differ", f"{zh}：张数不同"))
    return Reason("too_low", Text(en, zh))
