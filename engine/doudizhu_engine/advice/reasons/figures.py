"""How a searched move differs from its rivals, in figures from the deals that were searched."""

from collections.abc import Iterator

from doudizhu_engine.advice.reasons.situation import Move, Situation
from doudizhu_engine.advice.reasons.wording import name, percent, reason
from doudizhu_engine.game.cards import Rank
from doudizhu_engine.text import Reason

CLEAR_GAP = 0.1  # between two shares of deals
NOTABLE_CHANCE = 0.02  # between two chances to win
SELDOM = 0.35


def for_the_deals(at: Situation, move: Move, rivals: list[Move]) -> Iterator[Reason]:
    if move.index not in at.beaten:
        return
    (beaten, followed), play, size = at.beaten[move.index], name(move.play), len(move.play.cards)
    if at.to_go(at.teammate) == size <= 2 and followed >= CLEAR_GAP:
        yield reason(
            "teammate_may_go_out",
            f"Your teammate can go out on {play} in {percent(followed)} of likely deals",
            f"队友有 {percent(followed)} 的可能接住 {play.zh} 走完",
        )
    for rival in (one for one in rivals if one.index in at.beaten):
        gap = at.beaten[rival.index][0] - beaten
        if gap >= CLEAR_GAP:
            yield reason("harder_to_beat", *compare_beaten(at, move, rival))
            return
        dearer = rival.play.type is move.play.type and rival.rank > move.rank
        dearer = dearer and at.chances[move.index] >= at.chances[rival.index]  # and gains nothing
        telling = beaten < 1 - CLEAR_GAP or rival.rank >= Rank.ACE  # any low card gets beaten
        if dearer and telling and move.width and gap > -CLEAR_GAP and rival.play.body in move.rest:
            en, zh = compare_beaten(at, move, rival)
            yield reason(
                "saves_higher_play", f"{en}, so the lower one will do", f"{zh}，出小的就够"
            )
            return
    if beaten <= SELDOM and not at.stands(move):
        yield reason(
            "likely_to_hold",
            f"{at.opponent} can beat {play} in {percent(beaten)} of likely deals",
            f"{at.opponent.zh}管得上 {play.zh} 的可能是 {percent(beaten)}",
        )


def compare_beaten(at: Situation, move: Move, rival: Move) -> tuple[str, str]:
    (one, first), (other, second) = (
        (name(each.play), percent(at.beaten[each.index][0])) for each in (move, rival)
    )
    return (
        f"{at.opponent} can beat {one} in {first} of likely deals, and {other} in {second}",
        f"{at.opponent.zh}管得上 {one.zh} 的可能是 {first}，{other.zh} 则是 {second}",
    )


def for_the_result(at: Situation, move: Move, rival: Move) -> Iterator[Reason]:
    """The best move against the next, if the search tells them apart."""
    found = at.found
    if found.margins[move.index] >= 0 and found.margins[rival.index] >= 0:
        gap = (found.prospects[move.index] - found.prospects[rival.index]) @ found.worth
        chance, other = at.chances[move.index], at.chances[rival.index]
        if gap > found.errors[rival.index] and chance - other >= NOTABLE_CHANCE:
            next_best = name(rival.play)
            yield reason(
                "wins_more",
                f"Wins {percent(chance)} of the time, where {next_best} wins {percent(other)}",
                f"胜率有 {percent(chance)}，{next_best.zh} 只有 {percent(other)}",
            )
