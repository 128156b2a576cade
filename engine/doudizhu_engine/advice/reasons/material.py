"""Reasons about what a move keeps, spends or breaks up: bombs, chains, trumps and wild cards."""

from collections.abc import Iterator

from doudizhu_engine.advice.reasons.situation import Move, Situation
from doudizhu_engine.advice.reasons.wording import count_plays, name, name_cards, percent, reason
from doudizhu_engine.game.cards import Cards, Rank
from doudizhu_engine.game.play_types import TYPE_NAMES, PlayType
from doudizhu_engine.game.plays import classify
from doudizhu_engine.kernels.bits import at_least
from doudizhu_engine.kernels.moves import is_bomb, move_cards
from doudizhu_engine.text import Reason, Text

LIKELY_LOST, LIKELY_WON = 0.15, 0.8


def for_the_stake(at: Situation, move: Move) -> Iterator[Reason]:
    bombs = [code for code in at.codes if is_bomb(code)]
    if not bombs or at.view.ceiling <= 1:
        return
    rules, play = at.position.rules, move.play
    if play.is_bomb:
        chance = at.chances[move.index]
        if play.factor(rules) > 1 and LIKELY_WON <= chance < 1:
            yield reason(
                "raises_stake",
                f"Raises the stake in a game that you win {percent(chance)} of the time",
                f"胜率 {percent(chance)}，炸了多赢",
            )
    elif at.chances.max() <= LIKELY_LOST and at.view.play(bombs[0]).factor(rules) > 1:
        en, zh = ("lost", "已经输定") if at.found.lost.all() else ("probably lost", "多半要输")
        yield reason(
            "saves_stake",
            f"The game is {en}, and a bomb would raise what you pay",
            f"这局{zh}，不炸少输",
        )


def for_breaking(at: Situation, move: Move, is_best: bool) -> Iterator[Reason]:
    """Only the best move breaks something on purpose, unless it plainly saves plays."""
    if bomb := at.broken_bomb(move):
        broken = name(bomb)
        after, now = at.plays_in(move.rest) + 1, at.plays_in(at.hand)
        saving = Text(
            f"to need {count_plays(after)} in all, not {now}", f"总共 {after} 手，不拆要 {now} 手"
        )
        if aim := saving if after < now else is_best and _aim(at, move):
            yield reason("breaks_bomb", f"Breaks up {broken} {aim}", f"拆 {broken.zh}，{aim.zh}")
    elif is_best and move.width and (chain := _broken_chain(at, move)):
        aim = _aim(at, move)
        if aim and at.plays_in(move.rest) >= at.plays_in(at.hand):
            yield reason("breaks_chain", f"Breaks up {chain} {aim}", f"拆{chain.zh}，{aim.zh}")
    trump = move.width == 1 and move.rank in (Rank.ACE, Rank.TWO) and not at.wilds_in(move)
    if trump and at.against_opponent and (held := at.hand.count(move.rank)) in (2, 3):
        group = name_cards(Cards(held << 4 * move.rank))
        yield reason(
            "splits_trumps",
            f"Splits {group}, to fight for {held} tricks instead of one",
            f"{group.zh} 拆开打，能管 {held} 次",
        )


def _aim(at: Situation, move: Move) -> Text | None:
    if at.against_opponent and at.position.last_play:
        last = name(at.position.last_play)
        return Text(f"to beat {last}", f"管住{at.opponent.zh}的 {last.zh}")
    fits = at.leading and at.to_go(at.teammate) == len(move.play.cards) <= 2
    if fits and at.teammate is not None and move.answerable[at.teammate]:
        return Text("to feed your teammate", "给队友送牌")
    if at.holder == at.teammate and not at.leading and at.next_seat == at.position.landlord:
        return Text("to block the landlord", "顶住地主")
    return None


def _broken_chain(at: Situation, move: Move) -> Text | None:
    """The longest straight or pair chain through the play's rank, if the play breaks it."""
    for width in (2, 1):
        held = at_least(at.hand.packed & ~at.wild_mask, width) & (1 << 4 * Rank.TWO) - 1
        run = held & 1 << 4 * move.rank
        while (wider := (run | run << 4 | run >> 4) & held) != run:
            run = wider
        chain = classify(Cards(width * run), at.position.rules)
        if chain and chain.length > 1 and chain.cards not in move.rest:
            kind, cards = TYPE_NAMES[chain.type], name_cards(chain.cards)
            return Text(f"the {kind} {cards}", f"{kind.zh} {cards.zh}")
    return None


def for_keeping_bombs(at: Situation, move: Move) -> Iterator[Reason]:
    if not all(bomb.cards in move.rest for bomb in at.bombs):
        return
    for bomb in reversed(at.bombs):
        if any(move_cards(code) & 7 * at_least(bomb.cards.packed, 1) for code in at.codes):
            rocket = bomb.type is PlayType.ROCKET
            en, zh = ("rocket", "王炸") if rocket else (f"bomb {bomb}", "炸弹")
            yield reason("keeps_bomb", f"Keeps the {en} whole", f"留着{zh}不拆")
            return


def for_wilds(at: Situation, move: Move, rivals: list[Move]) -> Iterator[Reason]:
    play = move.play
    if play.stands_for and (play.length > 1 or play.is_bomb):
        kind = TYPE_NAMES[play.type]
        yield reason("uses_wild", f"Completes a {kind} with a wild", f"用癞子配成{kind.zh}")
    elif at.wilds and not at.wilds_in(move) and (spenders := list(filter(at.wilds_in, rivals))):
        other = name(spenders[0].play)
        en = f"Spends no wild, where {other} would"
        yield reason("keeps_wilds", en, f"留着癞子，出 {other.zh} 就得用掉")


def for_fewer_plays(at: Situation, move: Move, rivals: list[Move]) -> Iterator[Reason]:
    left = at.plays_in(move.rest)
    rival = max(rivals, key=lambda one: at.plays_in(one.rest), default=move)
    if (more := at.plays_in(rival.rest)) > left:
        other = name(rival.play)
        en, zh = ("", "") if rival.play.is_pass else ("playing ", "出 ")
        yield reason(
            "fewer_plays",
            f"Leaves {count_plays(left)}, where {en}{other} would leave {more}",
            f"只剩 {left} 手牌，{zh}{other.zh} 则要 {more} 手",
        )
