"""How a searched move differs from its rivals, in figures from the deals that were searched."""

from collections.abc import Iterator

from doudizhu_engine.advice.reasons.situation import Move, Situation, Worth
from doudizhu_engine.advice.reasons.wording import Named, percent, reason
from doudizhu_engine.game.cards import Rank
from doudizhu_engine.game.plays import Play
from doudizhu_engine.text import Reason

CLEAR_GAP = 0.1  # between two shares of deals
NOTABLE_CHANCE = 0.02  # between two chances to win
SELDOM = 0.35


def compare_chances(code: str, own: Worth, rival: Play | Named, other: Worth) -> Reason:
    return reason(
        code,
        "Wins {chance:%} of the time, where {rival:move} wins {rival_chance:%}",
        "胜率是 {chance:%}，{rival:move} 则是 {rival_chance:%}",
        chance=own.chance,
        rival=rival,
        rival_chance=other.chance,
    )


def compare_points(code: str, own: Worth, rival: Play | Named, other: Worth) -> Reason:
    en = "Averages {points:+.2f} points, where {rival:move} averages {rival_points:+.2f}"
    zh = "平均得 {points:+.2f} 分，{rival:move} 则是 {rival_points:+.2f} 分"
    if other.points < own.points < 0:
        en, zh = f"Loses less: it a{en[1:]}", f"输得更少：{zh}"
    return reason(code, en, zh, points=own.points, rival=rival, rival_points=other.points)


def by_the_figures(own: Worth, best: Play | Named, better: Worth, for_score: bool) -> Reason:
    """Why a move is worse: its chance, unless it is points that make the difference."""
    if better.chance - own.chance >= NOTABLE_CHANCE or not for_score:
        return compare_chances("lower_chance", own, best, better)
    return compare_points("fewer_points", own, best, better)


def for_the_deals(at: Situation, move: Move, rivals: list[Move]) -> Iterator[Reason]:
    if move.index not in at.beaten:
        return
    beaten, followed = at.beaten[move.index]
    if at.to_go(at.teammate) == len(move.play.cards) <= 2 and followed >= CLEAR_GAP:
        yield reason(
            "teammate_may_go_out",
            "{teammates} can go out on it in {share:%} of likely deals",
            "{teammates} 有 {share:%} 的可能接住走完",
            teammates=at.partner,
            share=followed,
        )
    for rival in (one for one in rivals if one.index in at.beaten):
        gap = at.beaten[rival.index][0] - beaten
        if gap >= CLEAR_GAP and not at.stands(move):
            yield compare_beaten("harder_to_beat", at, move, rival)
            return
        dearer = rival.play.type is move.play.type and rival.rank > move.rank
        dearer = dearer and at.chances[move.index] >= at.chances[rival.index]  # and gains nothing
        telling = beaten < 1 - CLEAR_GAP or rival.rank >= Rank.ACE  # any low card gets beaten
        if dearer and telling and move.width and gap > -CLEAR_GAP and rival.play.body in move.rest:
            yield _saves_higher_play(at, move, rival)
            return
    if beaten <= SELDOM and not at.stands(move):
        en, zh = "in only {share:%} of likely deals", "只有 {share:%} 的可能管得上"
        if percent(beaten) == percent(0):
            en, zh = "in none of the likely deals", "几乎不可能管得上"
        yield reason(
            "likely_to_hold",
            f"Likely to hold the trick: {{opponents}} can beat it {en}",
            f"多半能拿到牌权：{{opponents}} {zh}",
            opponents=at.opponent,
            share=beaten,
        )


def _saves_higher_play(at: Situation, move: Move, rival: Move) -> Reason:
    share, other = (at.beaten[one.index][0] for one in (move, rival))
    en, zh = "no", "一样"
    if share > other and percent(share) != percent(other):
        en, zh = "hardly", "差不多"
    return reason(
        "saves_higher_play",
        f"Keeps {{rival}}, which would be {en} harder to beat than {{play}}",
        f"留着 {{rival}}：出 {{play}} 被管住的可能{zh}，出小的就够",
        play=move.play,
        rival=rival.play,
        share=share,
        rival_share=other,
    )


def compare_beaten(code: str, at: Situation, move: Move, rival: Move) -> Reason:
    share, other = (at.beaten[one.index][0] for one in (move, rival))
    en, zh = ("Harder", "难") if share < other else ("Easier", "容易")
    return reason(
        code,
        f"{en} to beat than {{rival}}: {{opponents}} has an answer in {{share:%}} of likely deals, "
        "against {rival_share:%}",
        f"比 {{rival}} 更{zh}管："
        "{opponents} 管得上的可能是 {share:%}，后者是 {rival_share:%}",
        opponents=at.opponent,
        share=share,
        rival=rival.play,
        rival_share=other,
    )


def for_the_points(at: Situation, best: Move, rivals: list[Move]) -> Iterator[Reason]:
    """Why the best move comes before one that clearly wins more often."""
    for rival in rivals:
        own, other = at.worth(best), at.worth(rival)
        if own.points > other.points and _wins_clearly_more(at, rival, best):
            yield compare_points("scores_more", own, rival.play, other)
            return


def for_the_result(at: Situation, best: Move, rival: Move) -> Iterator[Reason]:
    if not at.found.sure[best.index] and _wins_clearly_more(at, best, rival):
        yield compare_chances("wins_more", at.worth(best), rival.play, at.worth(rival))


def _wins_clearly_more(at: Situation, move: Move, rival: Move) -> bool:
    """Whether both were searched, and the intervals that are shown with them do not meet."""
    margins = at.found.margins[move.index] + at.found.margins[rival.index]
    gap = at.chances[move.index] - at.chances[rival.index]
    return bool(gap > margins and gap >= NOTABLE_CHANCE)
