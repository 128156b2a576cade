"""Why one move is worse than another."""

from collections.abc import Callable, Iterator
from itertools import islice

from doudizhu_engine.advice.reasons import finishing, tempo
from doudizhu_engine.advice.reasons.figures import CLEAR_GAP, NOTABLE_CHANCE, compare_beaten
from doudizhu_engine.advice.reasons.situation import Move, Situation
from doudizhu_engine.advice.reasons.wording import MOST_REASONS, count_plays, name, percent, reason
from doudizhu_engine.game.cards import Rank
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.text import Reason, Text

Figures = tuple[float, float]  # a chance to win, and expected points


def why_worse(scratch: Scratch, found: Assessment, played: int, best: int) -> tuple[Reason, ...]:
    """What the move at index `played` of `found` gives up against `best`. The figures come last."""
    chances, points, _ = found.figures()
    at = Situation(scratch, found, chances, [played, best])
    move, better = at.moves[played], at.moves[best]
    made, other = ((chances[index], points[index]) for index in (played, best))
    last = by_the_figures(name(better.play), made, other, found.view.for_score)
    return (*islice(faults(at, move, better), MOST_REASONS - 1), last)


def faults(at: Situation, move: Move, best: Move) -> Iterator[Reason]:
    """Every fault of `move` that `best` does not have, the gravest first."""
    found, better = at.found, name(best.play)
    if found.proves_win(best.index) and not found.proves_win(move.index):
        en, zh = ("gone out", "直接走完") if at.goes_out(best) else ("won for sure", "稳赢")
        yield reason("misses_sure_win", f"{better} would have {en}", f"{better.zh} 就能{zh}")
    if found.lost[move.index] and not found.lost[best.index]:
        en = "Loses to best play however the unseen cards lie"
        yield reason("sure_loss", en, "对手不出错的话，无论余牌怎么分布都输")
    if not at.goes_out(move):
        yield from _in_tactics(at, move, best)
        yield from _in_material(at, move, best)


def _in_tactics(at: Situation, move: Move, best: Move) -> Iterator[Reason]:
    better, who = name(best.play), at.opponent

    def only_best(idea: Callable[[Situation, Move], Iterator[Reason]], code: str = "") -> bool:
        fits = [
            not (one.play.is_pass or at.goes_out(one))
            and any(found.code.startswith(code) for found in idea(at, one))
            for one in (move, best)
        ]
        return fits == [False, True]

    if only_best(finishing.for_feeding):
        en = f"Does not feed your teammate, as {better} would"
        yield reason("misses_feed", en, f"没给队友送牌，应该出 {better.zh}")
    too_low = move.play.is_pass or (move.width == best.width and move.rank < best.rank)
    if only_best(finishing.for_blocking) or (too_low and only_best(tempo.for_the_seat, "blocks")):
        en = f"Does not block {who}, as {better} would"
        yield reason("misses_block", en, f"没顶住{who.zh}，应该出 {better.zh}")
    if best.play.is_pass and not at.against_opponent:
        yield reason("overtakes_teammate", "Takes the trick from your teammate", "压了队友的牌")
    if move.play.is_pass and at.against_opponent:
        en = f"Lets the play of {who} stand, where {better} would beat it"
        yield reason("gives_up_trick", en, f"能用 {better.zh} 管却放过了{who.zh}")
    shares = at.beaten.get(move.index), at.beaten.get(best.index)
    if shares[0] and shares[1] and shares[0][0] - shares[1][0] >= CLEAR_GAP:
        yield reason("easier_to_beat", *compare_beaten(at, move, best))


def _in_material(at: Situation, move: Move, best: Move) -> Iterator[Reason]:
    play, better = name(move.play), name(best.play)
    if (bomb := at.broken_bomb(move)) and bomb.cards in best.rest:
        yield reason("wrecks_bomb", f"Breaks up {name(bomb)}", f"拆了 {name(bomb).zh}")
    elif move.play.is_bomb and not best.play.is_bomb:
        chance = percent(at.chances[move.index])
        en = f"Spends a bomb, with a {chance} chance to win after it"
        yield reason("wastes_bomb", en, f"炸得不是时候，炸完胜率是 {chance}")
    elif at.wilds_in(move) > at.wilds_in(best):
        en = f"Spends a wild that {better} would keep"
        yield reason("wastes_wild", en, f"多用了癞子，{better.zh} 就能留着")
    elif move.width and move.rank > max(best.rank, Rank.KING) and _keeps(best, move):
        en = f"Spends {play}, which {better} would keep for later"
        yield reason("wastes_high_cards", en, f"{play.zh} 出早了，{better.zh} 就能留着大牌")
    left, fewer = at.plays_in(move.rest), at.plays_in(best.rest)
    if left > fewer and not at.goes_out(best):
        yield reason(
            "more_plays",
            f"Leaves {count_plays(left)}, where {better} would leave {fewer}",
            f"还剩 {left} 手牌，{better.zh} 则只剩 {fewer} 手",
        )


def _keeps(best: Move, move: Move) -> bool:
    return move.play.stands_for is None and move.play.body in best.rest


def by_the_figures(best: Text, made: Figures, better: Figures, for_score: bool) -> Reason:
    """For a play or a call: the chance, unless it is points that make the difference."""
    (chance, points), (best_chance, best_points) = made, better
    if best_chance - chance >= NOTABLE_CHANCE or not for_score:
        return reason(
            "lower_chance",
            f"Wins {percent(chance)} of the time, where {best} wins {percent(best_chance)}",
            f"胜率是 {percent(chance)}，{best.zh} 则有 {percent(best_chance)}",
        )
    return reason(
        "fewer_points",
        f"Worth {points:+.2f} points, where {best} is worth {best_points:+.2f}",
        f"期望得分是 {points:+.2f}，{best.zh} 则有 {best_points:+.2f}",
    )
