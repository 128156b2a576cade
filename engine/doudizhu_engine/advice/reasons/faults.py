"""Why one move is worse than another."""

from collections.abc import Callable, Iterator
from itertools import islice

from doudizhu_engine.advice.reasons import finishing, tempo
from doudizhu_engine.advice.reasons.figures import CLEAR_GAP, by_the_figures, compare_beaten
from doudizhu_engine.advice.reasons.material import LIKELY_LOST, LIKELY_WON, compare_plays
from doudizhu_engine.advice.reasons.situation import Move, Situation
from doudizhu_engine.advice.reasons.wording import MOST_REASONS, reason
from doudizhu_engine.game.cards import Rank
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.text import Reason


def why_worse(scratch: Scratch, found: Assessment, played: int, best: int) -> tuple[Reason, ...]:
    """What the move at index `played` of `found` gives up against `best`. The figures come last."""
    at = Situation(scratch, found, found.figures().chances, [played, best])
    move, better = at.moves[played], at.moves[best]
    last = by_the_figures(at.worth(move), better.play, at.worth(better), found.view.for_score)
    return (*islice(faults(at, move, better), MOST_REASONS - 1), last)


def faults(at: Situation, move: Move, best: Move) -> Iterator[Reason]:
    """Every fault of `move` that `best` does not have, the gravest first."""
    found = at.found
    if found.proves_win(best.index) and not found.proves_win(move.index):
        en, zh = ("at once", "直接获胜") if at.goes_out(best) else ("for sure", "稳赢")
        en, zh = f"{{rival:move}} would have won {en}", f"{{rival:move}} 就能{zh}"
        yield reason("misses_sure_win", en, zh, rival=best.play)
    if found.lost[move.index] and not found.lost[best.index]:
        yield finishing.for_losing(at)
    yield from _in_the_stake(at, move, best)
    if not (at.goes_out(move) or at.goes_out(best)):
        yield from _in_tactics(at, move, best)
        yield from _in_material(at, move, best)


def _in_the_stake(at: Situation, move: Move, best: Move) -> Iterator[Reason]:
    chance = at.chances[move.index]
    own, other = (one.play.factor(at.position.rules) for one in (move, best))
    if not at.view.for_score:
        return
    if own > other and chance <= LIKELY_LOST and at.raises_stake(move.play, won=False):
        en = "Raises the stake in a game that you win only {chance:%} of the time"
        yield reason("raises_lost_stake", en, "胜率只有 {chance:%}，炸了多输", chance=chance)
    gone = own < other and (best.play.cards not in move.rest or at.goes_out(move))
    if gone and at.chances[best.index] >= LIKELY_WON and at.raises_stake(best.play, won=True):
        en, zh = "Gives up raising the stake with {rival}", "本可以用 {rival} 翻倍"
        yield reason("misses_stake", en, zh, rival=best.play)


def _in_tactics(at: Situation, move: Move, best: Move) -> Iterator[Reason]:
    def only_best(idea: Callable[[Situation, Move], Iterator[Reason]]) -> bool:
        fits = [not one.play.is_pass and any(idea(at, one)) for one in (move, best)]
        return fits == [False, True]

    if only_best(finishing.for_feeding):
        en = "Does not feed {teammates}, as {rival} would"
        zh = "没给 {teammates} 送牌，应该出 {rival}"
        yield reason("misses_feed", en, zh, teammates=at.partner, rival=best.play)
    too_low = move.play.is_pass or (move.width == best.width and move.rank < best.rank)
    lets_through = too_low and tempo.is_block(at, best) and not tempo.is_block(at, move)
    if lets_through or only_best(finishing.for_blocking):
        en = "Does not block {opponents}, as {rival} would"
        zh = "没顶住 {opponents}，应该出 {rival}"
        yield reason("misses_block", en, zh, opponents=at.opponent, rival=best.play)
    if best.play.is_pass and at.against_teammate:
        en = "Plays over {teammates}, where a pass is better"
        yield reason("overtakes_teammate", en, "不该压 {teammates} 的牌", teammates=at.partner)
    if move.play.is_pass and at.against_opponent:
        yield reason(
            "gives_up_trick",
            "Lets {opponents} through, where {rival} would beat the play",
            "能用 {rival} 管，却放过了 {opponents}",
            opponents=at.name_opponents(at.holder),
            rival=best.play,
        )
    shares = at.beaten.get(move.index), at.beaten.get(best.index)
    if shares[0] and shares[1] and shares[0][0] - shares[1][0] >= CLEAR_GAP:
        yield compare_beaten("easier_to_beat", at, move, best)


def _in_material(at: Situation, move: Move, best: Move) -> Iterator[Reason]:
    if (bomb := at.broken_bomb(move)) and bomb.cards in best.rest:
        yield reason("wrecks_bomb", "Breaks up {broken}", "拆了 {broken}", broken=bomb)
    elif _grade(move) > _grade(best):
        en, zh = "Spends {play} at the wrong time", "{play} 出得不是时候"
        yield reason("wastes_bomb", en, zh, play=move.play)
    elif at.wilds_in(move) > at.wilds_in(best):
        en, zh = "Spends a wild that {rival:move} would keep", "多用了癞子，{rival:move} 就能留着"
        yield reason("wastes_wild", en, zh, rival=best.play)
    elif move.width and move.rank > max(best.rank, Rank.KING) and _keeps(best, move):
        en = "Spends {cards}, which {rival:move} would keep"
        zh = "{cards} 出早了，{rival:move} 就能留着大牌"
        yield reason("wastes_high_cards", en, zh, cards=move.play.body, rival=best.play)
    gives_up = move.play.is_pass and at.against_opponent  # which is said already
    if not gives_up and at.plays_in(move.rest) > at.plays_in(best.rest):
        yield compare_plays("more_plays", at, move, best)


def _grade(move: Move) -> int:
    return move.play.is_bomb + (move.play.type is PlayType.CHAIN_BOMB)


def _keeps(best: Move, move: Move) -> bool:
    return move.play.stands_for is None and move.play.body in best.rest
