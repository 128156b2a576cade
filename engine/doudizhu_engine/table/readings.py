"""Choosing how each play of a trick is read, where its cards can be read in several ways."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.plays import Play, readings, strongest
from doudizhu_engine.game.position import Assumption
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.game.rulings import judge, name_reading
from doudizhu_engine.notation.declaring import loosest_rules
from doudizhu_engine.notation.turns import Turn
from doudizhu_engine.table.fields import Setting
from doudizhu_engine.text import Text


class Read(NamedTuple):
    """How one turn was read."""

    play: Play
    others: tuple[Play, ...] = ()  # the other readings that would have fitted
    fault: Text | None = None  # why the rules do not allow it
    lacking: bool = False  # the rules have no such play, so `play` only stands in for it

    def assumption(self, pointer: str, rules: Rules) -> Assumption | None:
        play = self.play
        if self.fault:
            text = Text(
                f"{self.fault}; it was taken as played, since trust_history is set.",
                f"{self.fault.zh}；因为设置了 trust_history，仍视为已经打出。",
            )
            return Assumption(pointer, play.cards, text)
        if not self.others:
            return None
        name = name_reading(play.type, play.rank)
        text = Text(
            f"{play} can be read in several ways, and was taken as the strongest: {name}.",
            f"{play} 有多种读法，按最大的一种处理：{name.zh}。",
        )
        priced = any(other.factor(rules) != play.factor(rules) for other in self.others)
        return Assumption(pointer, {"type": str(play.type), "rank": str(play.rank)}, text, priced)


def read_trick(turns: Sequence[Turn], setting: Setting) -> list[Read]:
    """Read the plays of one trick, each as the strongest reading that fits those around it."""
    options = [_options(turn, setting) for turn in turns]
    if all(len(found) == 1 for found in options):  # the usual case, made quick
        plays = [play for (play,) in options]
        if all(map(Play.beats, plays[1:], plays)):
            return list(map(Read, plays))
    # Going forward, keep what can beat the play before. A play that cannot starts afresh.
    fresh = [True] * len(turns)
    for place in range(1, len(turns)):
        earlier = options[place - 1]
        if beating := [play for play in options[place] if any(map(play.beats, earlier))]:
            options[place], fresh[place] = beating, False
    # Going back, keep what the play after can beat.
    for place in range(len(turns) - 1, 0, -1):
        if not fresh[place]:
            later = options[place]
            options[place - 1] = [p for p in options[place - 1] if any(q.beats(p) for q in later)]
    reads: list[Read] = []
    for turn, fitting, afresh in zip(turns, options, fresh, strict=True):
        before = reads[-1].play if reads and not reads[-1].lacking else None
        if before and not afresh:
            fitting = [play for play in fitting if play.beats(before)]
        if (play := strongest(fitting)) is None:
            reads.append(Read(_stand_in(turn, setting), (), _fault(turn, before, setting), True))
        else:
            fault = _fault(turn, before, setting) if before and afresh else None
            reads.append(Read(play, tuple([one for one in fitting if one is not play]), fault))
    return reads


def _options(turn: Turn, setting: Setting) -> list[Play]:
    found = readings(turn.cards, setting.rules, setting.wild)
    if turn.type is None and turn.rank is None:
        return found
    return [one for one in found if turn.type in (None, one.type) and turn.rank in (None, one.rank)]


def _fault(turn: Turn, before: Play | None, setting: Setting) -> Text:
    rules, wild = setting.rules, setting.wild
    reason = judge(turn.cards, before, rules, wild, as_type=turn.type, as_rank=turn.rank).reason
    assert reason is not None
    return reason.text


def _stand_in(turn: Turn, setting: Setting) -> Play:
    """The cards as other options would read them, if any would, but as no bomb of a new kind."""
    rules = replace(
        loosest_rules(len(setting.wild), setting.rules.shape.decks),
        chain_bombs=setting.rules.chain_bombs,
    )
    loosest = setting._replace(rules=rules)
    return strongest(_options(turn, loosest)) or unread(turn.cards)


def unread(cards: Cards) -> Play:
    """Carries trusted cards that have no reading through the order of play. It has no rank."""
    return Play(PlayType.SINGLE, None, 0, cards, cards)
