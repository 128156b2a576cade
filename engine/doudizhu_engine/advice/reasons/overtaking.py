"""Why a farmer plays over a teammate. Such a play looks wrong, so it always says what it is for."""

from doudizhu_engine.advice.reasons.finishing import CLOSE
from doudizhu_engine.advice.reasons.situation import Move, Situation
from doudizhu_engine.advice.reasons.tempo import is_block, is_spare
from doudizhu_engine.advice.reasons.wording import reason
from doudizhu_engine.text import Reason

FEW_PLAYS = 2  # a hand that needs no more can make a run of its own
_QUICK_SPLIT = 10  # cards; with wilds, a longer hand is slow to split


def for_overtaking(at: Situation, move: Move) -> Reason:
    landlord, teammates = at.position.landlord, at.partner
    left, blocks = at.to_go(landlord), at.next_seat == landlord
    urgent = blocks and left is not None and left <= CLOSE
    takes_trick = move.play.is_bomb or at.stands(move)
    sure, has_plans = at.found.sure[move.index], not (urgent or at.found.lost[move.index])
    if (has_plans or sure) and is_spare(at, move) and not is_block(at, move):
        return reason(
            "follows_with_spare",
            "Plays over {teammates} to shed {play}, which the rest of your hand does not need",
            "借 {teammates} 的牌顺过 {play}，不用拆牌",
            teammates=teammates,
            play=move.play,
        )
    countable = not at.wilds or len(move.rest) <= _QUICK_SPLIT
    short = has_plans and countable and at.plays_in(move.rest) <= FEW_PLAYS
    if sure or at.starts_run(move) or short:
        return reason(
            "overtakes_to_run",
            "Takes over from {teammates}, leaving yourself {plays:play} to go",
            "接过 {teammates} 的牌自己走，还剩 {plays} 手",
            teammates=teammates,
            plays=at.plays_in(move.rest),
        )
    if blocks and (urgent or not takes_trick):
        return reason(
            "blocks_before_landlord" if is_block(at, move) else "overtakes_to_block",
            "Plays over {teammates}, so that {opponents} faces {play} instead of {last}",
            "压 {teammates} 是为了顶牌：让 {opponents} 面对 {play}，而不是 {last}",
            teammates=teammates,
            opponents=at.opponent,
            play=move.play,
            last=at.position.last_play,
        )
    return reason(
        "overtakes_for_lead",
        "Plays over {teammates}, to choose the next lead yourself",
        "压 {teammates} 是为了争牌权，下一手由自己出",
        teammates=teammates,
    )
