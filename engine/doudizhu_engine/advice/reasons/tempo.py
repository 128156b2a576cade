"""Reasons about the lead: what to lead, how high to follow, and how to get the lead back."""

from collections.abc import Iterator

from doudizhu_engine.advice.reasons.situation import Move, Situation
from doudizhu_engine.advice.reasons.wording import reason
from doudizhu_engine.game.cards import Cards, Rank
from doudizhu_engine.game.plays import Play, legal_plays
from doudizhu_engine.kernels.bits import at_least
from doudizhu_engine.kernels.moves import move_rank, move_shape
from doudizhu_engine.text import Reason

FEW_HIGHER = 2  # a way back to the lead has no more ranks than this above it


def for_holding_the_trick(at: Situation, move: Move) -> Iterator[Reason]:
    if at.stands(move):
        yield reason("unbeatable", "No opponent can beat it", "对手管不上")
    elif move.width and move.rank >= Rank.TEN:
        above = at.ranks_above(move.rank, move.width)
        stand_ins = at.wilds_out and at.position.rules.wilds_alone == "any"
        if not above:
            en = "The best of its type still out: only a bomb beats it"
            yield reason("top_of_type", en, "已是最大，不炸就管不上")
        elif above[0] >= Rank.TWO and move.width < 3 and not stand_ins:
            yield reason(
                "draws_out_trump",
                "Holds the trick, or draws out {higher:threats}",
                f"逼{'王' if above[0] > Rank.TWO else ' 2'}：要管就得用 {{higher:threats}}",
                higher=_groups(above, move.width),
            )


def for_the_seat(at: Situation, move: Move) -> Iterator[Reason]:
    """The farmer before the landlord plays high, and the one after it plays low."""
    if is_block(at, move) and not (at.against_teammate or at.stands(move)):
        yield reason(
            "blocks_before_landlord",
            "Blocks with {play}, so that {opponents} cannot shed a low card next",
            "用 {play} 顶牌，不让 {opponents} 过小牌",
            play=move.play,
            opponents=at.opponent,
        )
    low = at.leading and move.width in (1, 2) and move.rank < Rank.TEN
    to_teammate = at.teammate_is_next and move.answerable[at.next_seat]
    if low and to_teammate and not at.found.sure[move.index]:
        yield reason(
            "leads_low_to_teammate",
            "Leads low, so that {teammates} can shed before {opponents} plays",
            "出小牌，让 {teammates} 在 {opponents} 之前过牌",
            teammates=at.name_teammate(at.next_seat),
            opponents=at.opponent,
        )


def is_block(at: Situation, move: Move) -> bool:
    """A high single or pair just before the landlord, over a teammate or in place of a lower."""
    if not at.teammates or at.teammate_is_next or move.width not in (1, 2):
        return False
    if at.found.sure[move.index] or not Rank.TEN <= move.rank <= Rank.TWO:
        return False
    shape = move_shape(at.codes[move.index])
    lower = (move_shape(code) == shape and move_rank(code) < move.rank for code in at.codes)
    return at.against_teammate or any(lower)


def for_the_record(at: Situation, move: Move) -> Iterator[Reason]:
    """A lead that the earlier tricks speak for."""
    play, seats = move.play, at.view.seats
    if not at.leading or play.is_bomb or move.rank >= Rank.ACE or at.stands(move):
        return  # so strong a lead does not count on a weakness
    declined: dict[int, Play] = {}  # by opponent, unless it has played the type since
    # A pass on a high play, or on any single, says little about lower ones.
    telling = move.rank if move.width == 1 else max(move.rank, Rank.QUEEN)
    last, holder, teammates_lead = None, seats[0], None
    for turn, earlier in enumerate(at.position.history or ()):
        seat = seats[turn % len(seats)]
        if earlier.rank is not None:
            if seat == at.teammate and (last is None or holder == seat):
                teammates_lead = earlier
            if _same_type(earlier, play):
                declined.pop(seat, None)
            last, holder = earlier, seat
        elif seat in at.opponents and holder not in at.opponents and last:
            passed_low = (last.rank or 0) <= telling
            if passed_low and _same_type(last, play):
                declined[seat] = last
    if declined:
        seat = min(declined, key=lambda seat: declined[seat].rank or 0)
        yield reason(
            "leads_passed_type",
            "Leads a {type}, since {opponents} passed on {last}",
            "{opponents} 之前不要 {last}，接着打 {type}",
            type=play.type,
            opponents=at.name_opponents(seat),
            last=declined[seat],
        )
    feeds = at.teammate is not None and move.answerable[at.teammate]
    if feeds and teammates_lead and move.width != 1 and _same_type(teammates_lead, play):
        yield reason(
            "returns_teammates_type",
            "Returns the type that {teammates} last led: a {type}",
            "{teammates} 上次出的是 {type}，照样回牌",
            teammates=at.partner,
            type=play.type,
        )


def _same_type(one: Play, other: Play) -> bool:
    return one.type is other.type and one.length == other.length


def for_the_way_back(at: Situation, move: Move) -> Iterator[Reason]:
    """A higher play of the same type, which breaks no bomb, stays in the hand."""
    if any(at.to_go(seat) in range(len(move.play.cards) + 1) for seat in at.opponents):
        return  # an answer would end the game
    spare, rocket = move.rest.packed & ~at.wild_mask, at.position.rules.shape.rocket
    spare &= ~(15 * at_least(spare, 4) | (rocket.packed if rocket in move.rest else 0))
    top = (at_least(spare, move.width).bit_length() - 1) // 4 if move.width else -1
    if top <= move.rank or len(above := at.ranks_above(top, move.width)) > FEW_HIGHER:
        return
    if len(move.play.cards) == move.width or legal_plays(
        Cards(spare), move.play, at.position.rules
    ):
        yield reason(
            "keeps_way_back",
            "Keeps {cards} to win the lead back: only {higher:threats} can top it",
            "留着 {cards} 回手，只怕 {higher:threats}",
            cards=Cards(move.width << 4 * top),
            higher=_groups(above, move.width),
        )


def _groups(ranks: list[Rank], width: int) -> tuple[Cards, ...]:
    return tuple(Cards(width << 4 * rank) for rank in ranks)


def for_shedding(at: Situation, move: Move) -> Iterator[Reason]:
    play = move.play
    if at.leading and play.length > 1 and not play.is_bomb:
        yield reason(
            "leads_chain",
            "Uses the lead for a {type}, shedding {count:card} at once",
            "趁有牌权先走 {type}，一手出掉 {count} 张",
            type=play.type,
            count=len(play.cards),
        )
    kickers = play.cards.packed - play.body.packed
    natural_and_low = 0 < kickers < 1 << 4 * Rank.JACK and not kickers & at.wild_mask
    if natural_and_low and not at_least(kickers, 1) & at_least(move.rest.packed, 1):
        en, zh = "Takes {cards} along, to be rid of low cards", "顺便带走小牌：{cards}"
        yield reason("carries_low_cards", en, zh, cards=Cards(kickers))
    if at.against_opponent and is_spare(at, move):
        en = "Follows with {play}, which the rest of your hand does not need"
        yield reason("follows_with_spare", en, "顺过 {play}，不用拆牌", play=play)


def is_spare(at: Situation, move: Move) -> bool:
    cheap = move.rank <= Rank.KING and not (move.play.is_bomb or at.wilds_in(move))
    return cheap and at.plays_in(move.rest) < at.plays_in(at.hand)


def for_contesting(at: Situation, move: Move) -> Iterator[Reason]:
    if at.against_opponent and at.next_seat == at.holder:
        en, zh = "A pass would give {opponents} a free lead", "不管的话，{opponents} 就能随意出牌"
        yield reason("denies_free_lead", en, zh, opponents=at.name_opponents(at.holder))


def for_the_lowest(at: Situation, move: Move) -> Iterator[Reason]:
    """As a kicker, the lowest rank has a reason of its own."""
    gone = move.play.body.count(at.lowest) and not move.rest.count(at.lowest)
    if gone and at.lowest < Rank.ACE and not (move.play.is_bomb or at.wilds.count(at.lowest)):
        cards = Cards(at.hand.count(at.lowest) << 4 * at.lowest)
        en, zh = "Gets rid of your lowest rank: {cards}", "先走掉最小的 {cards}"
        yield reason("sheds_lowest", en, zh, cards=cards)
