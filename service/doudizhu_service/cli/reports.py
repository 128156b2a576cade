"""The API's replies as text for a terminal. Each report is a list of paragraphs."""

import math
from collections.abc import Iterator, Sequence

from doudizhu_client import results
from doudizhu_engine.advice.reviewing.verdicts import FAULTS
from doudizhu_engine.game.cards import LETTERS
from doudizhu_engine.text import Language, Text
from doudizhu_service.cli.plays import PlayPrinter
from doudizhu_service.cli.terminal import align, escaped
from doudizhu_service.cli.wording import CODES, PASSING
from doudizhu_service.problems import Json


class Reporter:
    def __init__(self, language: Language, plays: PlayPrinter) -> None:
        self._language = language
        self._named, self._short, self._compact = plays.named, plays.short, plays.compact

    def report(self, command: str, reply: Json) -> str:
        paragraphs = {
            "analyze": lambda: self._analysis(results.Analysis.from_json(reply)),
            "hints": lambda: self._hints(results.Hints.from_json(reply)),
            "score": lambda: self._score(results.Score.from_json(reply)),
            "solve": lambda: self._solution(results.Solution.from_json(reply)),
            "bid": lambda: self._bidding(results.Bidding.from_json(reply)),
            "review": lambda: self._review(results.Review.from_json(reply)),
        }[command]()
        return "\n\n".join(filter(None, paragraphs))

    def _analysis(self, found: results.Analysis) -> Iterator[str]:
        say = self._say
        facts = [
            *self._trick(found.hints),
            (say("Best split", "最佳拆法"), " / ".join(map(self._compact, found.hand.split))),
            (say("Multiplier", "倍数"), self._multiplier(found.score)),
        ]
        facts += self._handicap(found.score.handicap)
        if found.counter.exact:
            unseen = "".join(rank * count for rank, count in found.counter.unseen.items())
            facts.append((say("Unseen", "未见的牌"), unseen))
        if selected := found.selected:
            verdict = selected.reason.text if selected.reason else self._named(selected.play)
            facts.append((say("Selected", "所选"), verdict))
            if others := [self._named(one) for one in selected.readings if one != selected.play]:
                facts.append((say("Also reads as", "也可当作"), " / ".join(others)))
        yield align(facts)
        for head, plays in (
            (say("Play", "出牌"), found.advice.suggestions),
            (say("Considered", "另行评估"), found.advice.considered),
        ):
            if plays:
                yield self._estimates(head, [(self._named(one.play), one) for one in plays])
        yield self._lines([*found.advice.suggestions, *(found.advice.considered or ())])
        yield self._beliefs(found.advice.beliefs or ())
        yield self._notes(found.assumptions, found.advice.search)

    def _trick(self, hints: results.Hints) -> list[tuple[str, str]]:
        say = self._say
        to_beat = self._named(hints.last_play) or say("nothing: you lead", "自由出牌")
        seat = f"{hints.seat} ({self._word(hints.role)})"
        return [(say("Seat", "座位"), seat), (say("To beat", "要管"), to_beat)]

    def _hints(self, found: results.Hints) -> Iterator[str]:
        say = self._say
        advised = say(", and advised: a teammate holds the trick", "，建议让队友走")
        passing = PASSING[found.pass_].render(self._language) + found.pass_advised * advised
        facts = [*self._trick(found), (say("Pass", "不出"), passing)]
        if found.next is not None:
            facts.append((say("Next hint", "下一个提示"), self._named(found.responses[found.next])))
        yield align(facts)
        if found.responses:
            rows = [(str(n), self._named(play)) for n, play in enumerate(found.responses, 1)]
            yield align([("#", say("Play", "出牌")), *rows], right=(0,))
        yield self._notes(found.assumptions, None)

    def _score(self, found: results.Score) -> Iterator[str]:
        yield self._settlement(found)
        yield self._notes(found.assumptions, None)

    def _settlement(self, score: results.Score) -> str:
        say, stake = self._say, self._multiplier(score)
        if score.winner and score.scores:
            winner = self._word(score.winner)
            lines = [
                say(f"Won by the {winner}. Multiplier: {stake}", f"{winner}获胜。倍数：{stake}")
            ]
            lines.append(self._points(score.scores))
            return "\n".join([*lines, *(cut.text for cut in score.cuts)])
        lines = [say(f"Not finished. Multiplier: {stake}", f"牌局未结束。倍数：{stake}")]
        lines += [f"{name}: {cards}" for name, cards in self._handicap(score.handicap)]
        for side, head, points in (
            ("landlord", say("If the landlord wins: ", "若地主获胜："), score.if_landlord_wins),
            ("farmers", say("If the farmers win: ", "若农民获胜："), score.if_farmers_win),
        ):
            lines.append(head + _signed(points or ()))
            lines += [f"  {cut.text}" for cut in score.cuts if cut.winner == side]
        return "\n".join(lines)

    def _lines(self, suggestions: Sequence[results.Suggestion]) -> str:
        rows = {
            self._short(one.play): " / ".join(
                f"{s.seat}: {self._short(s.play)}" for s in one.line[1:]
            )
            for one in suggestions
            if one.line and one.line[1:]
        }
        heads = (
            self._say("After", "出牌"),
            self._say("Likely turns (seat: play)", "可能的后续（座位: 出牌）"),
        )
        return align([heads, *rows.items()]) if rows else ""

    def _beliefs(self, beliefs: Sequence[results.Belief | None]) -> str:
        """The mean count of each rank that may be out."""
        seats = {seat: belief for seat, belief in enumerate(beliefs) if belief}
        if not seats:
            return ""
        ranks = [rank for rank in LETTERS if any(one.expected[rank] for one in seats.values())]
        seat, bomb, known = self._say("Seat Bomb Known", "座位 炸弹 必有").split()
        rows = [[seat, *ranks, bomb, known]]
        for number, one in seats.items():
            counts = [f"{one.expected[rank]:.1f}" for rank in ranks]
            rows.append([str(number), *counts, f"{one.bomb:.0%}", " ".join(map(str, one.known))])
        title = self._say("Likely cards of each rank", "各家每种牌的估计张数")
        return f"{title}\n{align(rows, right=range(len(ranks) + 2))}"

    def _solution(self, found: results.Solution) -> Iterator[str]:
        say, role = self._say, self._word(found.role)
        mover, zh_mover = f"Seat {found.seat} ({role})", f"{found.seat} 号位（{role}）"
        best, quick = self._named(found.best), self._quickest(found.plays_to_win)
        yield {
            "win": say(
                f"{mover} wins with {best}{quick}.", f"{zh_mover}必胜，先出 {best}{quick}。"
            ),
            "loss": say(f"{mover} loses against best play.", f"对方应对正确时，{zh_mover}必败。"),
        }.get(found.result, say("Not solved in time.", "限时内没有解出。"))
        if found.scores:
            yield self._points(found.scores)
        if found.line:
            steps = [(str(step.seat), self._named(step.play)) for step in found.line]
            yield align([(say("Seat", "座位"), say("Line", "走法")), *steps])
        if found.moves:
            moves = [(self._named(move.play), self._outcome(move)) for move in found.moves]
            yield align([(say("Move", "出牌"), say("Result", "结果")), *moves])
        if found.moves_listed == "hints":
            yield say(
                "There are too many moves to list, so these are the hints.",
                "可出的牌太多，这里只列出提示中的出法。",
            )
        yield self._notes(found.assumptions, found.search)

    def _outcome(self, move: results.MoveResult) -> str:
        points = "" if move.score is None else f" {move.score:+}"
        return self._word(move.result) + points + self._quickest(move.plays_to_win)

    def _quickest(self, plays: int | None) -> str:
        if plays is None:
            return ""
        return self._say(f", in {plays} play" + "s" * (plays != 1), f"，共 {plays} 手")

    def _bidding(self, found: results.Bidding) -> Iterator[str]:
        say = self._say
        if found.phase == "redeal":
            yield say("Everyone passed: deal again.", "无人叫地主，重新发牌。")
            return
        calls = ", ".join(map(self._word, found.legal_calls))
        facts = [
            (say("Seat", "座位"), str(found.seat)),
            (say("May call", "可叫"), calls or say("nothing: play has begun", "叫牌已结束")),
            (say("Stake", "底分×倍数"), f"{found.base} × {found.multiplier}"),
        ]
        facts += self._handicap(found.handicap)
        if found.landlord is not None:
            facts.append((say("Landlord", "地主"), str(found.landlord)))
        yield align(facts)
        if found.suggestions:
            named = [(self._word(one.call), one) for one in found.suggestions]
            yield self._estimates(say("Call", "叫牌"), named)
        yield self._notes([], found.search)

    def _review(self, found: results.Review) -> Iterator[str]:
        say = self._say
        heads = say("Win Verdict Loss Better Why", "胜率 评价 损失 更好的选择 原因").split()
        calls = [
            [str(one.seat), self._word(one.call), *self._verdict(one, self._word(one.best or ""))]
            for one in found.calls
        ]
        if calls:
            yield align([say("Seat Call", "座位 叫牌").split() + heads, *calls], right=(0, 2, 4))
        turns = [
            [
                str(number),
                str(one.seat),
                self._short(one.play),
                *self._verdict(one, self._short(one.best)),
            ]
            for number, one in enumerate(found.turns, 1)
        ]
        yield align([say("# Seat Play", "# 座位 出牌").split() + heads, *turns], right=(0, 1, 3, 5))
        heads = say(
            "Seat Decisions Inaccuracies Mistakes Blunders Loss Accuracy Costliest Skill",
            "座位 决策 欠佳 失误 败着 损失 准确率 损失最大 水平",
        ).split()
        yield align([heads, *map(_summary, found.summary)], right=range(len(heads)))
        if found.thrown_away_at is not None:
            number = found.thrown_away_at + 1
            yield say(
                f"With open hands, turn {number} was the last to turn a win into a loss.",
                f"按明牌计算，最后一次由胜转负是第 {number} 手。",
            )
        if found.score.finished:
            yield self._settlement(found.score)
        yield self._notes(found.score.assumptions, found.search)

    def _verdict(self, one: results.TurnReview | results.CallReview, best: str) -> list[str]:
        if one.verdict is None:
            return [""] * 5
        why = self._say("; ", "；").join(reason.text for reason in one.why_worse)
        costly = one.verdict in (*FAULTS, "unclear")
        fault = [f"{one.loss:.2f}", best, why] if costly else [""] * 3
        return [f"{one.win_probability:.0%}", self._word(one.verdict), *fault]

    def _estimates(self, head: str, named: Sequence[tuple[str, results.Estimate]]) -> str:
        rows = [[head, *self._say("Win Points Why", "胜率 期望得分 理由").split()]]
        for name, one in named:
            first, *more = [reason.text for reason in one.reasons] or [""]
            rows.append([name, _chance(one), f"{one.expected_score:+.2f}", first])
            rows += [["", "", "", reason] for reason in more]
        return align(rows, right=(1, 2))

    def _multiplier(self, score: results.Score) -> str:
        parts = [self._say(f"base {score.base}", f"底分 {score.base}")]
        parts += [f"{self._cause(factor)} ×{factor.times}" for factor in score.factors]
        if score.cap:
            parts.append(self._say(f"capped at ×{score.cap}", f"封顶 ×{score.cap}"))
        return f"×{score.multiplier} ({', '.join(parts)})"

    def _cause(self, factor: results.Factor) -> str:
        name = escaped(factor.name or "") or self._word(factor.reason)
        if len(factor.seats) == 1:
            return self._say(f"{name} for seat {factor.seats[0]}", f"{factor.seats[0]} 号位{name}")
        return name

    def _handicap(self, cards: int | None) -> list[tuple[str, str]]:
        return [(self._say("Handicap", "让牌"), str(cards))] if cards else []

    def _points(self, scores: Sequence[int]) -> str:
        return self._say("Points by seat: ", "各家得分：") + _signed(scores)

    def _notes(
        self, assumptions: Sequence[results.Assumption], search: results.SearchReport | None
    ) -> str:
        notes = [assumption.text for assumption in assumptions]
        if search and search.stopped_by == "time":
            en, zh = "The search ran out of time; see --time-ms.", "搜索超时，可用 --time-ms 调整。"
            notes.append(self._say(en, zh))
        return "\n".join(f"* {note}" for note in notes)

    def _say(self, en: str, zh: str) -> str:
        return Text(en, zh).render(self._language)

    def _word(self, code: str) -> str:
        return CODES[code].render(self._language) if code in CODES else code


def _chance(one: results.Estimate) -> str:
    """A play's chance has its margin, or a tilde if it was not searched."""
    chance = f"{one.win_probability:.0%}"
    if not isinstance(one, results.Suggestion):
        return chance
    return f"~{chance}" if one.margin is None else f"{chance} ±{math.ceil(one.margin * 100)}"


def _signed(points: Sequence[int]) -> str:
    return ", ".join(f"{number:+}" for number in points)


def _summary(seat: results.SeatSummary) -> list[str]:
    counts = (seat.seat, seat.decisions, seat.inaccuracies, seat.mistakes, seat.blunders)
    accuracy = "" if seat.accuracy is None else f"{seat.accuracy:.0%}"
    costliest = "" if seat.costliest_turn is None else f"#{seat.costliest_turn + 1}"
    low, high = seat.skill_interval or (0, 0)
    skill = "" if seat.skill is None else f"{seat.skill:g} ({low:g}-{high:g})"
    return [*map(str, counts), f"{seat.total_loss:.2f}", accuracy, costliest, skill]
