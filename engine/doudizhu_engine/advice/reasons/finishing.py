"""Reasons for the end of a game: going out, and seats that are down to their last cards."""

from collections.abc import Iterator

from doudizhu_engine.advice.reasons.situation import Move, Situation
from doudizhu_engine.advice.reasons.wording import reason
from doudizhu_engine.aids.split import lowest_rank
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.plays import classify, legal_plays
from doudizhu_engine.kernels.bits import at_least
from doudizhu_engine.text import Reason

CLOSE = 4  # a seat with no more cards than this to go is close to winning


def for_winning(at: Situation, move: Move, sure_multiple: float | None) -> Iterator[Reason]:
    if (out := at.goes_out(move)) and move.rest:
        en = "Takes you down to the handicap, and wins the game"
        yield reason("goes_out", en, "出到让牌张数，直接获胜")
    elif out:
        yield reason("goes_out", "Goes out and wins the game", "一手出完，直接获胜")
    # Balances may leave the seat less to win than the stake.
    multiple = round(
        (sure_multiple or 0) * at.view.stake / max(at.view.payoff.points(True, 1), 1), 2
    )
    if multiple > 1:
        yield reason(
            "doubles_sure_win",
            "A sure win, for {multiple:g} times what you stand to win now",
            "稳赢，还能翻到当前的 {multiple:g} 倍",
            multiple=multiple,
        )
    elif sure_multiple is not None and not out:
        en = "A sure win, whatever your opponents hold and play"
        yield reason("sure_win", en, "无论对手有什么牌、怎么出，都稳赢")
    elif not out and not move.play.is_pass and at.starts_run(move):
        en = "Starts a run to the end that no opponent can stop"
        yield reason("starts_run", en, "接下来可以一路走完，对手拦不住")


def for_losing(at: Situation) -> Reason:
    """Of a move that is proved to lose."""
    if at.found.lost.all():
        en = "The game is lost whatever you do, unless an opponent slips"
        return reason("lost_anyway", en, "怎么出都是输，只能等对手失误")
    return reason("sure_loss", "Loses, unless an opponent slips", "对手不失误的话，这样必输")


def for_last_play(at: Situation, move: Move) -> Iterator[Reason]:
    rules, wild, rest = at.position.rules, at.position.wild, move.rest
    handicap = at.allowance(at.position.seat)
    kept, quota = classify(rest, rules, wild), at.position.bombs_left(at.position.seat)
    if kept and (quota is None or kept.is_bomb + move.play.is_bomb <= quota):
        en = "Leaves just one play to go out with: {kept}"
        yield reason("goes_out_next", en, "只剩一手牌：{kept}，再出一次就能走完", kept=kept)
    elif handicap and len(rest) - handicap <= CLOSE:
        naturals = Cards(rest.packed & ~at.wild_mask)
        leads = legal_plays(naturals, None, rules)
        if any(len(rest) - len(lead.cards) <= handicap for lead in leads):
            yield reason(
                "nears_handicap",
                "One more play takes you down to the handicap of {count:card}",
                "地主让 {count} 张，再出一手就赢",
                count=handicap,
            )


def for_feeding(at: Situation, move: Move) -> Iterator[Reason]:
    if at.teammate is None:
        return
    left, play = at.to_go(at.teammate), move.play
    may_follow = at.leading and move.answerable[at.teammate]
    if left == 1 and may_follow and move.width == 1 and move.rank == at.lowest:
        en = "Feeds your lowest card to {teammates}, who has one card left"
        yield reason("feeds_teammate", en, "{teammates} 报单，送最小的单张", teammates=at.partner)
    elif at.landlord_comes_before(at.teammate) and at.to_go(at.position.landlord) == left:
        return  # the landlord would be fed first
    elif left == 2 and may_follow and move.width == 2:
        pairs = at_least(at.hand.packed, 2)
        if pairs and move.rank <= lowest_rank(pairs):
            en = "Feeds your lowest pair to {teammates}, who has two cards left"
            yield reason("feeds_pair", en, "{teammates} 报双，送最小的对子", teammates=at.partner)
    elif left == 1 and at.against_opponent and (play.is_bomb or at.stands(move)):
        low = lowest_rank(move.rest.packed)
        if len(move.rest) > 1 and at.reach(at.teammate).packed >> 4 * (low + 1):
            en, zh = ("Bombs for", "炸下来") if play.is_bomb else ("Takes", "管住上手")
            yield reason(
                "wins_lead_to_feed",
                f"{en} the lead, to feed {{cards}} to {{teammates}}, who has one card left",
                f"{{teammates}} 报单，{zh}再送 {{cards}}",
                cards=Cards(1 << 4 * low),
                teammates=at.partner,
            )


def for_blocking(at: Situation, move: Move) -> Iterator[Reason]:
    """Against an opponent with one or two cards to go."""
    position = at.position
    highest = move.width == 1 and move.rank == at.highest != at.lowest
    last_card, last_two = ([s for s in at.opponents if at.to_go(s) == left] for left in (1, 2))
    handicapped = position.handicap and position.seat == position.landlord
    if last_card and (highest or not any(move.answerable[seat] for seat in last_card)):
        who = at.name_opponents(*last_card)
        if handicapped:
            en = "Blocks {opponents}, who is one card from the handicap"
            zh = "{opponents} 再出一张就到让牌张数，顶住"
            yield reason("blocks_handicap", en, zh, opponents=who)
        else:
            code = "blocks_farmer" if position.seat == position.landlord else "blocks_landlord"
            en = "Blocks {opponents}, who has one card left"
            yield reason(code, en, "{opponents} 报单，顶住", opponents=who)
    elif at.leading and last_two and not last_card:
        # With a handicap, following any longer play wins too.
        safe = move.width == 1 or not (handicapped or move.play.type is PlayType.PAIR)
        if safe and not move.play.is_bomb and at_least(at.hand.packed, 2):
            yield reason(
                "avoids_pair",
                "Leads no pair while {opponents} has two cards to go",
                f"{{opponents}} {'再出两张就赢' if handicapped else '报双'}，不打对子",
                opponents=at.name_opponents(*last_two),
            )


def for_stopping(at: Situation, move: Move) -> Iterator[Reason]:
    left = at.to_go(at.holder)
    if at.against_opponent and left is not None and left <= CLOSE:
        en, zh = ("Bombs", "炸住") if move.play.is_bomb else ("Beats", "管住")
        yield reason(
            "stops_opponent",
            f"{en} {{opponents}}, who has only {{count:card}} to go",
            f"{{opponents}} 只差 {{count}} 张就赢，先{zh}",
            opponents=at.name_opponents(at.holder),
            count=left,
        )
