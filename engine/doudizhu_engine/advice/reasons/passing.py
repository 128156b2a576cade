"""Reasons to pass."""

from collections.abc import Iterator

from doudizhu_engine.advice.reasons.finishing import CLOSE
from doudizhu_engine.advice.reasons.situation import Situation
from doudizhu_engine.advice.reasons.wording import count_cards, reason
from doudizhu_engine.game.cards import Rank
from doudizhu_engine.game.plays import Play, legal_plays
from doudizhu_engine.text import Reason

_MOST_WILDS = 2  # with more, the answers are too many to list for the sake of a reason
_MOST_WILD_SPLITS = 3  # and with any, each answer's split is slow to find


def for_passing(at: Situation) -> Iterator[Reason]:
    if len(at.codes) == 1:
        yield reason("only_move", "Nothing in the hand beats it", "要不起")
    elif at.against_opponent:
        yield from _for_the_cost(at)
        if at.next_seat == at.teammate:
            en = "Leaves it to your teammate, who has yet to answer"
            yield reason("leaves_to_teammate", en, "队友还没表态，让队友去管")
    elif (left := at.to_go(at.teammate)) is not None and left <= CLOSE:
        en = f"Lets your teammate's play stand, with {count_cards(left)} to go"
        yield reason("yields_to_teammate", en, f"队友只剩 {left} 张，不压队友的牌")
    else:
        yield reason("yields_to_teammate", "Lets your teammate's play stand", "不压队友的牌")


def _for_the_cost(at: Situation) -> Iterator[Reason]:
    """What every answer would cost."""
    position = at.position
    if at.wilds and not legal_plays(at.hand - at.wilds, position.last_play, position.rules):
        yield reason("saves_wilds", "Any answer would spend a wild", "要管就得用癞子，先留着")
        return
    if len(at.wilds) > _MOST_WILDS:
        return
    answers = (
        legal_plays(at.hand, position.last_play, position.rules, position.wild)
        if at.wilds
        else [move.play for move in at.moves.values() if not move.play.is_pass]
    )
    if all(map(_is_high, answers)):
        yield reason("saves_high_cards", "Saves your high cards for later", "大牌留到后面用")
    elif not at.wilds or len(answers) <= _MOST_WILD_SPLITS:
        now = at.plays_in(at.hand)
        if all(at.plays_in(at.hand - one.cards) >= now for one in answers):
            en = "Any answer would break up your hand"
            yield reason("keeps_combinations", en, "要管就得拆牌")


def _is_high(play: Play) -> bool:
    return play.is_bomb or ((play.rank or 0) >= Rank.ACE and max(play.body) >= Rank.ACE)
