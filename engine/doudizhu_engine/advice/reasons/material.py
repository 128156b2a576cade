"""Reasons about what a move keeps, spends or breaks up: bombs, chains, trumps and wild cards."""

from collections.abc import Iterator
from typing import Any

from doudizhu_engine.advice.reasons.situation import Move, Situation
from doudizhu_engine.advice.reasons.wording import reason
from doudizhu_engine.game.cards import Cards, Rank
from doudizhu_engine.game.plays import Play, classify
from doudizhu_engine.kernels.bits import at_least
from doudizhu_engine.kernels.moves import is_bomb, move_cards
from doudizhu_engine.text import Reason

LIKELY_LOST, LIKELY_WON = 0.15, 0.8

_Aim = tuple[str, str, dict[str, Any]]  # the end of a sentence in each language, and its values


def for_the_stake(at: Situation, move: Move) -> Iterator[Reason]:
    if move.play.is_bomb:
        chance = at.chances[move.index]
        if LIKELY_WON <= chance < 1 and at.raises_stake(move.play, won=True):
            yield reason(
                "raises_stake",
                "Raises the stake in a game that you win {chance:%} of the time",
                "胜率 {chance:%}，炸了多赢",
                chance=chance,
            )
    elif at.chances.max() <= LIKELY_LOST and (at.against_opponent or at.found.lost.all()):
        bombs = (at.view.play(code) for code in at.codes if is_bomb(code))
        if any(at.raises_stake(bomb, won=False) for bomb in bombs):
            en, zh = "The game is probably lost, and a bomb", "这局多半要输，不炸少输"
            if at.found.lost.all():
                en, zh = "A bomb", "炸了只会多输"
            yield reason("saves_stake", f"{en} would only raise what you pay", zh)


def for_breaking(at: Situation, move: Move, is_best: bool) -> Iterator[Reason]:
    """Only the best move breaks something on purpose, unless it plainly saves plays."""
    if bomb := at.broken_bomb(move):
        after, now = at.plays_in(move.rest) + 1, at.plays_in(at.hand)
        saving: _Aim = (
            "to need {plays:play} in all, not {rival_plays}",
            "总共 {plays} 手，不拆要 {rival_plays} 手",
            {"plays": after, "rival_plays": now},
        )
        if aim := saving if after < now else is_best and _aim(at, move):
            yield _breaks("breaks_bomb", bomb, aim)
    elif is_best and move.width and (chain := _broken_chain(at, move)):
        aim = _aim(at, move)
        if aim and at.plays_in(move.rest) >= at.plays_in(at.hand):
            yield _breaks("breaks_chain", chain, aim)
    trump = move.width == 1 and move.rank in (Rank.ACE, Rank.TWO) and not at.wilds_in(move)
    if trump and at.against_opponent and (held := at.hand.count(move.rank)) in (2, 3):
        yield reason(
            "splits_trumps",
            "Splits {cards}, to fight for {count} tricks instead of one",
            "{cards} 拆开打，能管 {count} 次",
            cards=Cards(held << 4 * move.rank),
            count=held,
        )


def _breaks(code: str, broken: Play, aim: _Aim) -> Reason:
    en, zh, values = aim
    return reason(
        code, f"Breaks up {{broken}} {en}", f"拆 {{broken}}，{zh}", broken=broken, **values
    )


def _aim(at: Situation, move: Move) -> _Aim | None:
    if at.against_opponent:
        return "to beat {last}", "管住 {last}", {"last": at.position.last_play}
    fits = at.leading and at.to_go(at.teammate) == len(move.play.cards) <= 2
    if fits and at.teammate is not None and move.answerable[at.teammate]:
        return "to feed {teammates}", "给 {teammates} 送牌", {"teammates": at.partner}
    if at.against_teammate and at.next_seat == at.position.landlord:
        return "to block {opponents}", "顶住 {opponents}", {"opponents": at.opponent}
    return None


def _broken_chain(at: Situation, move: Move) -> Play | None:
    """The longest straight or pair chain through the play's rank, if the play breaks it."""
    for width in (2, 1):
        held = at_least(at.hand.packed & ~at.wild_mask, width) & (1 << 4 * Rank.TWO) - 1
        run = held & 1 << 4 * move.rank
        while (wider := (run | run << 4 | run >> 4) & held) != run:
            run = wider
        chain = classify(Cards(width * run), at.position.rules)
        if chain and chain.length > 1 and chain.cards not in move.rest:
            return chain
    return None


def for_keeping_bombs(at: Situation, move: Move) -> Iterator[Reason]:
    if not all(bomb.cards in move.rest for bomb in at.bombs):
        return
    for bomb in at.bombs:
        if any(move_cards(code) & 15 * at_least(bomb.cards.packed, 1) for code in at.codes):
            yield reason("keeps_bomb", "Keeps {kept} in hand", "留着 {kept}", kept=bomb)
            return


def for_wilds(at: Situation, move: Move, rivals: list[Move]) -> Iterator[Reason]:
    play = move.play
    if play.stands_for and (play.length > 1 or play.is_bomb):
        en = f"Uses {'a wild' if at.wilds_in(move) == 1 else 'wilds'} to make a {{type}}"
        yield reason("uses_wild", en, "用癞子配成 {type}", type=play.type)
    elif at.wilds and not at.wilds_in(move) and (spenders := list(filter(at.wilds_in, rivals))):
        en, zh = "Spends no wild, unlike {rival}", "留着癞子，{rival:move} 就得用掉"
        yield reason("keeps_wilds", en, zh, rival=spenders[0].play)


def for_fewer_plays(at: Situation, move: Move, rivals: list[Move]) -> Iterator[Reason]:
    """A pass is no rival here: of course it leaves more to play."""
    plays = [one for one in rivals if not one.play.is_pass]
    rival = max(plays, key=lambda one: at.plays_in(one.rest), default=move)
    if at.plays_in(rival.rest) > at.plays_in(move.rest):
        yield compare_plays("fewer_plays", at, move, rival)


def compare_plays(code: str, at: Situation, move: Move, rival: Move) -> Reason:
    return reason(
        code,
        "Leaves {plays:play}, where {rival:move} would leave {rival_plays}",
        "还剩 {plays} 手牌，{rival:move} 则剩 {rival_plays} 手",
        plays=at.plays_in(move.rest),
        rival=rival.play,
        rival_plays=at.plays_in(rival.rest),
    )
