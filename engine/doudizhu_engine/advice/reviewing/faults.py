"""Why a decision was worse than the best, in the search's own figures."""

from doudizhu_engine.text import Reason, Text

Figures = tuple[float, float]  # a chance to win, and expected points
_NOTABLE_CHANCE = 0.02


def by_the_figures(best: object, made: Figures, better: Figures, for_score: bool) -> tuple[Reason]:
    """The chance, unless it is points that make the difference."""
    (chance, points), (best_chance, best_points) = made, better
    if best_chance - chance >= _NOTABLE_CHANCE or not for_score:
        en = f"Wins about {chance:.0%} of games, where {best} wins {best_chance:.0%}"
        zh = f"胜率约 {chance:.0%}，最佳选择有 {best_chance:.0%}"
        return (Reason("lower_chance", Text(en, zh)),)
    en = f"Worth {points:+.2f} points, where {best} is worth {best_points:+.2f}"
    zh = f"期望得分 {points:+.2f}，最佳选择有 {best_points:+.2f}"
    return (Reason("fewer_points", Text(en, zh)),)
