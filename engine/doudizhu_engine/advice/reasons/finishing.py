"""Reasons for the end of a game: going out, and seats that are down to their last cards."""

from collections.abc import Iterator

from doudizhu_engine.advice.reasons.situation import Move, Situation
from doudizhu_engine.advice.reasons.wording import count_cards, name_cards, reason
from doudizhu_engine.aids.split import lowest_rank
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.plays import classify, legal_plays
from doudizhu_engine.kernels.bits import at_least
from doudizhu_engine.text import Reason

CLOSE = 4  # a seat with no more cards than this to go is close to winning


def for_winning(at: Situation, move: Move, sure_multiple: float | None) -> Iterator[Reason]:
    if out := at.goes_out(move):
        zh = "出到让牌张数，直接获胜" if move.rest else "一手出完，直接获胜"
        yield reason("goes_out", "Goes out and wins the game", zh)
    if sure_multiple is not None and sure_multiple > 1:
        yield reason(
            "doubles_sure_win",
            f"A sure win, at {sure_multiple:g} times the present stake",
            f"稳赢，还能翻到当前的 {sure_multiple:g} 倍",
        )
    elif sure_multiple is not None and not out:
        yield reason("sure_win", "Wins however the unseen cards lie", "无论余牌怎么分布都稳赢")


def for_last_play(at: Situation, move: Move) -> Iterator[Reason]:
    rules, wild, rest = at.position.rules, at.position.wild, move.rest
    handicap = at.allowance(at.position.seat)
    if classify(rest, rules, wild):
        en = f"Leaves only {name_cards(rest)}, which goes out in one play"
        yield reason("goes_out_next", en, "只剩一手牌，再出一次就能走完")
    elif handicap and len(rest) - handicap <= CLOSE:
        naturals = Cards(rest.packed & ~at.wild_mask)
        leads = legal_plays(naturals, None, rules)
        if any(len(rest) - len(lead.cards) <= handicap for lead in leads):
            yield reason(
                "nears_handicap",
                f"One more play takes you down to the handicap of {count_cards(handicap)}",
                f"地主让 {handicap} 张，再出一手就赢",
            )


def for_feeding(at: Situation, move: Move) -> Iterator[Reason]:
    if at.teammate is None:
        return
    left, play = at.to_go(at.teammate), move.play
    may_follow = at.leading and move.answerable[at.teammate]
    if left == 1 and may_follow and move.width == 1 and move.rank == at.lowest:
        en = "Feeds your lowest card to a teammate with one card left"
        yield reason("feeds_teammate", en, "队友报单，送最小的单张")
    elif at.next_seat != at.teammate and at.to_go(at.next_seat) == left:
        return  # the landlord would be fed first
    elif left == 2 and may_follow and move.width == 2:
        pairs = at_least(at.hand.packed, 2)
        if pairs and move.rank <= lowest_rank(pairs):
            en = "Feeds your lowest pair to a teammate with two cards left"
            yield reason("feeds_pair", en, "队友报双，送最小的对子")
    elif left == 1 and at.against_opponent and (play.is_bomb or at.stands(move)):
        low = lowest_rank(move.rest.packed)
        if len(move.rest) > 1 and at.reach(at.teammate).packed >> 4 * (low + 1):
            card = name_cards(Cards(1 << 4 * low))
            en, zh = ("Bombs for", "炸下来") if play.is_bomb else ("Takes", "管住上手")
            yield reason(
                "wins_lead_to_feed",
                f"{en} the lead, to feed {card} to a teammate with one card left",
                f"队友报单，{zh}再送 {card.zh}",
            )


def for_blocking(at: Situation, move: Move) -> Iterator[Reason]:
    """Against an opponent with one or two cards to go."""
    position, who = at.position, at.opponent
    highest = move.width == 1 and move.rank == at.highest != at.lowest
    last_card = [seat for seat in at.opponents if at.to_go(seat) == 1]
    if last_card and (highest or not any(move.answerable[seat] for seat in last_card)):
        if position.seat != position.landlord:
            en = "Blocks a landlord with one card left"
            yield reason("blocks_landlord", en, "地主报单，顶住")
        elif position.handicap:
            en = "Blocks a farmer who is one card from the handicap"
            yield reason("blocks_handicap", en, "农民再出一张就到让牌张数，顶住")
        else:
            yield reason("blocks_farmer", "Blocks a farmer with one card left", "农民报单，顶住")
    elif at.leading and not last_card and any(at.to_go(seat) == 2 for seat in at.opponents):
        # With a handicap, following any longer play wins too.
        longer_wins = position.handicap and position.seat == position.landlord
        safe = move.width == 1 or not (longer_wins or move.play.type is PlayType.PAIR)
        if safe and not move.play.is_bomb and at_least(at.hand.packed, 2):
            yield reason(
                "avoids_pair",
                f"Leads no pair while {who} has two cards to go",
                f"{who.zh}再出两张就赢，不打对子" if longer_wins else f"{who.zh}报双，不打对子",
            )


def for_stopping(at: Situation, move: Move) -> Iterator[Reason]:
    left, who = at.to_go(at.holder), at.opponent
    if at.against_opponent and left is not None and left <= CLOSE:
        en, zh = ("Bombs", "炸住") if move.play.is_bomb else ("Beats", "管住")
        yield reason(
            "stops_opponent",
            f"{en} {who}, who has only {count_cards(left)} to go",
            f"{who.zh}只差 {left} 张就赢，先{zh}",
        )
