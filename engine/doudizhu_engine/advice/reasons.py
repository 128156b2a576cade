"""Why a move is worth making, in a player's terms. Each reason is checked against the position."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from doudizhu_engine.cards import Cards, Rank
from doudizhu_engine.play_types import PlayType
from doudizhu_engine.plays import Play, bombs_in, classify, legal_plays, row_of
from doudizhu_engine.position import SEATS
from doudizhu_engine.search.answers import can_answer
from doudizhu_engine.search.moves import move_table
from doudizhu_engine.search.view import View
from doudizhu_engine.split import best_split
from doudizhu_engine.text import Reason, Text

MOST_REASONS = 3


def reason(code: str, en: str, zh: str) -> Reason:
    return Reason(code, Text(en, zh))


def count_plays(count: int) -> str:
    return "1 play" if count == 1 else f"{count} plays"


class Explainer:
    """Explains moves of one position, each against the `rivals` that were also considered."""

    def __init__(self, view: View, hand: Cards, rivals: Sequence[Play]) -> None:
        self._view, self._position, self._hand, self._rivals = view, view.position, hand, rivals
        self._splits: dict[Cards, int] = {}

    def explain(self, play: Play, sure_multiple: float | None) -> tuple[Reason, ...]:
        """`sure_multiple` is how many times its stake a proved win collects."""
        found = tuple(islice(self._reasons(play, sure_multiple), MOST_REASONS))
        if found:
            return found
        left = self._plays_after(play)
        return (reason("plays_left", f"Leaves {count_plays(left)}", f"还剩 {left} 手牌"),)

    def _reasons(self, play: Play, sure_multiple: float | None) -> Iterator[Reason]:
        out = play.cards == self._hand
        if out:
            yield reason("goes_out", "Goes out and wins the game", "一手出完，直接获胜")
        if sure_multiple is not None and sure_multiple > 1:
            yield reason(
                "doubles_sure_win",
                f"A sure win, at {sure_multiple:g} times the present stake",
                f"稳赢，还能翻到当前的 {sure_multiple:g} 倍",
            )
        elif sure_multiple is not None and not out:
            yield reason("sure_win", "Wins however the unseen cards lie", "无论余牌怎么分布都稳赢")
        if play.is_pass:
            yield from self._for_passing()
        elif not out:
            yield from self._for_playing(play)
        if not out:
            yield from self._for_what_is_kept(play)

    def _for_passing(self) -> Iterator[Reason]:
        position = self._position
        if not self._plays:
            yield reason("only_move", "Nothing in the hand beats it", "要不起")
        elif position.last_seat is not None and position.teammates(
            position.seat, position.last_seat
        ):
            yield reason("yields_to_teammate", "Lets your teammate's play stand", "不压队友的牌")
        elif all(play.is_bomb or max(play.body) >= Rank.ACE for play in self._plays):
            yield reason("saves_high_cards", "Saves your high cards for later", "大牌留到后面用")
        elif all(self._plays_after(play) >= self._plays_after(None) for play in self._plays):
            yield reason(
                "keeps_combinations", "Any answer would break up your hand", "要管就得拆牌"
            )

    def _for_playing(self, play: Play) -> Iterator[Reason]:
        rest = self._hand - play.cards
        if classify(rest, self._position.rules):
            yield reason(
                "goes_out_next",
                f"Leaves only {rest}, which goes out in one play",
                "只剩一手牌，再出一次就能走完",
            )
        if not self._position.counts_guessed:
            yield from self._for_last_cards(play)
        if not any(self._can_answer(seat, play) for seat in self._others(teammates=False)):
            yield reason("unbeatable", "No opponent can beat it", "对手管不上")

    def _for_last_cards(self, play: Play) -> Iterator[Reason]:
        position, single = self._position, play.type is PlayType.SINGLE
        left = position.cards_left
        for mate in self._others(teammates=True):
            leads = position.last_play is None
            if left[mate] == 1 and leads and single and play.rank == min(self._hand):
                if self._can_answer(mate, play):
                    yield reason(
                        "feeds_teammate",
                        "Feeds your lowest card to a teammate with one card left",
                        "队友报单，送最小的单张",
                    )
        threats = [seat for seat in self._others(teammates=False) if left[seat] == 1]
        highest = single and play.rank == max(self._hand) != min(self._hand)
        if threats and (highest or not self._can_answer(threats[0], play)):
            if position.seat == position.landlord:
                yield reason(
                    "blocks_farmer", "Blocks a farmer with one card left", "农民报单，顶住"
                )
            else:
                yield reason(
                    "blocks_landlord",
                    "Blocks the landlord, who has one card left",
                    "地主报单，顶住",
                )

    def _for_what_is_kept(self, play: Play) -> Iterator[Reason]:
        rest = self._hand - play.cards
        kept = [bomb for bomb in self._bombs if bomb.cards in rest]
        if len(kept) == len(self._bombs):
            for bomb in kept:
                if any(bomb.cards not in self._hand - other.cards for other in self._plays):
                    rocket = bomb.type is PlayType.ROCKET
                    en, zh = ("rocket", "王炸") if rocket else (f"bomb {bomb}", "炸弹")
                    yield reason("keeps_bomb", f"Keeps the {en} whole", f"留着{zh}不拆")
                    break
        left = self._plays_after(play)
        worst = max(self._rivals, key=self._plays_after, default=play)
        if (more := self._plays_after(worst)) > left:
            en, zh = ("a pass", "不出") if worst.is_pass else (str(worst), f"出 {worst} ")
            yield reason(
                "fewer_plays",
                f"Leaves {count_plays(left)} instead of {more} after {en}",
                f"只剩 {left} 手牌，{zh}则要 {more} 手",
            )
        lowest = min(self._hand)
        if not rest.count(lowest) and lowest < Rank.ACE and not play.is_bomb:
            yield reason("sheds_lowest", "Gets rid of your lowest rank", "先走掉最小的牌")

    @cached_property
    def _plays(self) -> list[Play]:
        return legal_plays(self._hand, self._position.last_play, self._position.rules)

    @cached_property
    def _bombs(self) -> list[Play]:
        return bombs_in(self._hand, self._position.rules)

    def _others(self, teammates: bool) -> list[int]:
        position = self._position
        seats = ((position.seat + step) % SEATS for step in range(1, SEATS))
        return [seat for seat in seats if position.teammates(position.seat, seat) == teammates]

    def _can_answer(self, seat: int, play: Play) -> bool:
        turned = (seat - self._position.landlord) % SEATS
        return can_answer(move_table(), self._view.certain_game, turned, row_of(play))

    def _plays_after(self, play: Play | None) -> int:
        rest = self._hand - play.cards if play else self._hand
        if rest not in self._splits:
            self._splits[rest] = len(best_split(rest, self._position.rules))
        return self._splits[rest]
