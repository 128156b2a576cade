"""Reasons to pass."""

from collections.abc import Iterator

from doudizhu_engine.advice.reasons.finishing import CLOSE
from doudizhu_engine.advice.reasons.situation import Situation
from doudizhu_engine.advice.reasons.wording import reason
from doudizhu_engine.game.cards import Rank
from doudizhu_engine.game.plays import Play, bomb_order, legal_plays
from doudizhu_engine.text import Reason

_MOST_WILDS = 2  # with more, the answers are too many to list for the sake of a reason
_MOST_WILD_SPLITS = 3  # and with any, each answer's split is slow to find


def only_move(at: Situation) -> Reason:
    en, zh, last = "Nothing in your hand beats {last}", "要不起 {last}", at.position.last_play
    if not at.position.may_bomb and legal_plays(at.hand, last, at.position.rules):
        en, zh = "Only a bomb beats {last}, and your quota is spent", f"炸弹已经用完，{zh}"
    return reason("only_move", en, zh, last=last)


def for_passing(at: Situation) -> Iterator[Reason]:
    if len(at.codes) == 1:
        yield only_move(at)
    elif at.against_opponent:
        yield from _for_the_cost(at)
        if at.teammate_is_next:
            en = "Leaves it to {teammates}, who has yet to answer"
            zh = "{teammates} 还没表态，先让过去"
            yield reason("leaves_to_teammate", en, zh, teammates=at.name_teammate(at.next_seat))
    elif (left := at.to_go(at.teammate)) is not None and left <= CLOSE:
        en = "Leaves the trick to {teammates}, who has only {count:card} to go"
        zh = "{teammates} 只剩 {count} 张，不压自己人"
        yield reason("yields_to_teammate", en, zh, teammates=at.partner, count=left)
    else:
        en, zh = "Leaves the trick to {teammates}", "不压 {teammates} 的牌"
        yield reason("yields_to_teammate", en, zh, teammates=at.partner)


def _for_the_cost(at: Situation) -> Iterator[Reason]:
    """What every answer would cost."""
    position = at.position
    if at.wilds and not legal_plays(at.hand - at.wilds, position.last_play, position.rules):
        yield reason("saves_wilds", "Any answer would spend a wild", "要管就得用癞子")
        return
    if len(at.wilds) > _MOST_WILDS:
        return
    answers = (
        legal_plays(at.hand, position.last_play, position.rules, position.wild)
        if at.wilds
        else [move.play for move in at.moves.values() if not move.play.is_pass]
    )
    if all(map(_is_high, answers)):
        en = "Saves your high cards: even the cheapest answer is {rival}"
        zh = "留着大牌：要管至少得出 {rival}"
        cheapest = min(
            answers, key=lambda one: (one.is_bomb, bomb_order(one), bool(one.stands_for))
        )
        yield reason("saves_high_cards", en, zh, rival=cheapest)
    elif not at.wilds or len(answers) <= _MOST_WILD_SPLITS:
        now = at.plays_in(at.hand)
        if all(at.plays_in(at.hand - one.cards) >= now for one in answers):
            en = "Any answer would break up your hand"
            yield reason("keeps_combinations", en, "要管就得拆牌")


def _is_high(play: Play) -> bool:
    return play.is_bomb or ((play.rank or 0) >= Rank.ACE and max(play.body) >= Rank.ACE)
