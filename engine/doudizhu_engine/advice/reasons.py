"""Why a move is worth making, in a player's terms. Each reason is checked against the position."""

from collections.abc import Iterator
from itertools import islice

from doudizhu_engine.beliefs.view import View
from doudizhu_engine.game.cards import ONES, RANKS, ROCKET, Cards, Rank
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.plays import Play, classify
from doudizhu_engine.kernels.bits import at_least
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.moves import PASS_MOVE, is_bomb, move_cards, move_rank
from doudizhu_engine.kernels.state import LANDLORD
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.facts import MoveFacts, move_facts
from doudizhu_engine.text import Reason, Text

MOST_REASONS = 3
RIVALS = 3  # a move is compared with this many of the best


def reason(code: str, en: str, zh: str) -> Reason:
    return Reason(code, Text(en, zh))


def count_plays(count: int) -> str:
    return "1 play" if count == 1 else f"{count} plays"


class Explainer:
    """Explains those at `places` among a position's `moves`, which are ranked."""

    def __init__(self, scratch: Scratch, view: View, moves: Array, places: list[int]) -> None:
        self._view, self._position, self._moves = view, view.position, moves.tolist()
        self._hand = hand = Cards(view.known[view.seat])
        self._lowest = RANKS[((hand.packed & -hand.packed).bit_length() - 1) // 4]
        self._highest = RANKS[(hand.packed.bit_length() - 1) // 4]
        every = PASS_MOVE in moves[places]
        needed = range(len(moves)) if every else sorted({*places, *range(len(moves))[:RIVALS]})
        self._facts = dict(zip(needed, move_facts(scratch, view, moves[needed]), strict=True))
        self._others = [
            view.seats[(view.seat + step) % len(view.seats)] for step in range(1, len(view.seats))
        ]
        self._allowance = 0 if view.seat == LANDLORD else view.position.handicap

    def explain(self, place: int, sure_multiple: float | None) -> tuple[Reason, ...]:
        """`sure_multiple` is how many times its stake a proved win collects."""
        play, facts = self._view.play(self._moves[place]), self._facts[place]
        found = tuple(islice(self._reasons(play, facts, sure_multiple), MOST_REASONS))
        left = facts.plays_left
        return found or (reason("plays_left", f"Leaves {count_plays(left)}", f"还剩 {left} 手牌"),)

    def _reasons(
        self, play: Play, facts: MoveFacts, sure_multiple: float | None
    ) -> Iterator[Reason]:
        rest = self._hand - play.cards
        if len(rest) <= self._allowance:
            rest = Cards()
            yield reason("goes_out", "Goes out and wins the game", "一手出完，直接获胜")
        if sure_multiple is not None and sure_multiple > 1:
            yield reason(
                "doubles_sure_win",
                f"A sure win, at {sure_multiple:g} times the present stake",
                f"稳赢，还能翻到当前的 {sure_multiple:g} 倍",
            )
        elif sure_multiple is not None and rest:
            yield reason("sure_win", "Wins however the unseen cards lie", "无论余牌怎么分布都稳赢")
        if rest:
            yield from (
                self._for_passing(facts) if play.is_pass else self._for_playing(play, rest, facts)
            )
            yield from self._for_what_is_kept(play, rest, facts)

    def _for_passing(self, facts: MoveFacts) -> Iterator[Reason]:
        position = self._position
        answers = [
            pair
            for pair in zip(self._moves, self._facts.values(), strict=True)
            if pair[0] != PASS_MOVE
        ]
        if not answers:
            yield reason("only_move", "Nothing in the hand beats it", "要不起")
        elif position.teammates(position.seat, position.last_seat or 0):
            yield reason("yields_to_teammate", "Lets your teammate's play stand", "不压队友的牌")
        elif all(is_bomb(move) or move_rank(move) >= Rank.ACE for move, _ in answers):
            yield reason("saves_high_cards", "Saves your high cards for later", "大牌留到后面用")
        elif all(other.plays_left >= facts.plays_left for _, other in answers):
            yield reason(
                "keeps_combinations", "Any answer would break up your hand", "要管就得拆牌"
            )

    def _for_playing(self, play: Play, rest: Cards, facts: MoveFacts) -> Iterator[Reason]:
        position = self._position
        if classify(rest, position.rules, position.wild):
            en = f"Leaves only {rest}, which goes out in one play"
            yield reason("goes_out_next", en, "只剩一手牌，再出一次就能走完")
        answerable = dict(zip(self._others, facts.answerable, strict=True))
        if not position.counts_guessed:
            yield from self._for_last_cards(play, answerable)
        if not any(
            can for seat, can in answerable.items() if not position.teammates(position.seat, seat)
        ):
            yield reason("unbeatable", "No opponent can beat it", "对手管不上")

    def _for_last_cards(self, play: Play, answerable: dict[int, bool]) -> Iterator[Reason]:
        position, single = self._position, play.type is PlayType.SINGLE
        lowest_lead = single and play.rank == self._lowest and position.last_play is None
        highest = single and play.rank == self._highest != self._lowest
        feeds = blocks = False
        for seat, can_answer in answerable.items():
            if position.cards_left[seat] == 1 and position.teammates(position.seat, seat):
                feeds = lowest_lead and can_answer
            elif position.cards_left[seat] == 1:
                blocks = highest or not can_answer
        if feeds:
            en = "Feeds your lowest card to a teammate with one card left"
            yield reason("feeds_teammate", en, "队友报单，送最小的单张")
        if blocks and position.seat == position.landlord:
            yield reason("blocks_farmer", "Blocks a farmer with one card left", "农民报单，顶住")
        elif blocks:
            yield reason(
                "blocks_landlord", "Blocks a landlord with one card left", "地主报单，顶住"
            )

    def _for_what_is_kept(self, play: Play, rest: Cards, facts: MoveFacts) -> Iterator[Reason]:
        if bomb := self._bomb_kept(rest):
            en, zh = (
                ("rocket", "王炸") if bomb.type is PlayType.ROCKET else (f"bomb {bomb}", "炸弹")
            )
            yield reason("keeps_bomb", f"Keeps the {en} whole", f"留着{zh}不拆")
        left = facts.plays_left
        more, move = max(
            zip(
                (rival.plays_left for rival in islice(self._facts.values(), RIVALS)),
                self._moves,
                strict=False,
            )
        )
        if more > left:
            en, zh = (
                ("passing", "不出")
                if move == PASS_MOVE
                else (f"playing {self._view.play(move)}", f"出 {self._view.play(move)} ")
            )
            yield reason(
                "fewer_plays",
                f"Leaves {count_plays(left)}, where {en} would leave {more}",
                f"只剩 {left} 手牌，{zh}则要 {more} 手",
            )
        if not rest.count(self._lowest) and self._lowest < Rank.ACE and not play.is_bomb:
            yield reason("sheds_lowest", "Gets rid of your lowest rank", "先走掉最小的牌")

    def _bomb_kept(self, rest: Cards) -> Play | None:
        """A bomb that some other move would break or spend, if `rest` still has every bomb."""
        fours = self._hand.packed & 4 * ONES
        held = [ROCKET] if ROCKET in self._hand else []
        held += [Cards(4 << 4 * rank) for rank in RANKS if fours >> 4 * rank & 4] if fours else []
        bombs = [
            bomb
            for group in held
            if (bomb := classify(group, self._position.rules, self._position.wild))
        ]
        if all(bomb.cards in rest for bomb in bombs):
            for bomb in bombs:
                if any(
                    move_cards(move) & 7 * at_least(bomb.cards.packed, 1) for move in self._moves
                ):
                    return bomb
        return None
