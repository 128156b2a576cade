"""Reasons about the lead: what to lead, how high to follow, and how to get the lead back."""

from collections.abc import Iterator

from doudizhu_engine.advice.reasons.situation import Move, Situation
from doudizhu_engine.advice.reasons.wording import name, name_cards, name_groups, reason
from doudizhu_engine.aids.split import lowest_rank
from doudizhu_engine.game.cards import JOKERS, ROCKET, Cards, Rank
from doudizhu_engine.game.play_types import TYPE_NAMES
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
            trumps = name_groups(above, move.width)
            yield reason(
                "draws_out_trump",
                f"Holds the trick, or draws out {trumps} or a bomb",
                f"逼{'王' if above[0] > Rank.TWO else ' 2'}：要管就得用 {trumps.zh} 或炸弹",
            )


def for_the_seat(at: Situation, move: Move) -> Iterator[Reason]:
    """The farmer before the landlord plays high, and the one after it plays low."""
    if at.teammate is None or move.width not in (1, 2) or at.found.sure[move.index]:
        return
    if at.next_seat == at.teammate:
        if at.leading and move.rank < Rank.TEN and move.answerable[at.teammate]:
            en = "Leads low, so that your teammate can shed before the landlord plays"
            yield reason("leads_low_to_teammate", en, "出小牌，让队友先过牌")
    elif Rank.TEN <= move.rank <= Rank.TWO:
        shape = move_shape(at.codes[move.index])
        lower = (move_shape(code) == shape and move_rank(code) < move.rank for code in at.codes)
        if at.holder == at.teammate or any(lower):
            play = name(move.play)
            yield reason(
                "blocks_before_landlord",
                f"Blocks with {play}: the landlord plays next, and must follow higher",
                f"用 {play.zh} 顶牌，不让地主过小牌",
            )


def for_the_record(at: Situation, move: Move) -> Iterator[Reason]:
    """A lead that the earlier tricks speak for."""
    play, seats = move.play, at.view.seats
    if not at.leading or play.is_bomb:
        return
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
    kind = TYPE_NAMES[play.type]
    if declined:
        passed = name(min(declined.values(), key=lambda one: one.rank or 0))
        yield reason(
            "leads_passed_type",
            f"Leads a {kind}, since {at.opponent} passed on {passed}",
            f"{at.opponent.zh}之前不要 {passed.zh}，接着打{kind.zh}",
        )
    if teammates_lead and move.width != 1 and _same_type(teammates_lead, play):
        en = f"Returns the type that your teammate last led: a {kind}"
        yield reason("returns_teammates_type", en, f"队友上次出的是{kind.zh}，给队友回牌")


def _same_type(one: Play, other: Play) -> bool:
    return one.type is other.type and one.length == other.length


def for_the_way_back(at: Situation, move: Move) -> Iterator[Reason]:
    """A higher play of the same type, which breaks no bomb, stays in the hand."""
    if any(at.to_go(seat) in range(len(move.play.cards) + 1) for seat in at.opponents):
        return  # an answer would end the game
    spare = move.rest.packed & ~at.wild_mask
    spare &= ~(15 * at_least(spare, 4) | (JOKERS if ROCKET in move.rest else 0))
    top = (at_least(spare, move.width).bit_length() - 1) // 4 if move.width else -1
    if top <= move.rank or len(above := at.ranks_above(top, move.width)) > FEW_HIGHER:
        return
    if len(move.play.cards) == move.width or legal_plays(
        Cards(spare), move.play, at.position.rules
    ):
        kept, higher = name_cards(Cards(move.width << 4 * top)), name_groups(above, move.width)
        en, zh = (f"{higher} or ", f" {higher.zh} 和") if above else ("", "")
        yield reason(
            "keeps_way_back",
            f"Keeps {kept} to win the lead back: only {en}a bomb can top it",
            f"留着 {kept.zh} 回手，只怕{zh}炸弹",
        )


def for_shedding(at: Situation, move: Move) -> Iterator[Reason]:
    play = move.play
    if at.leading and play.length > 1:
        kind, size = TYPE_NAMES[play.type], len(play.cards)
        yield reason(
            "leads_chain",
            f"Uses the lead for a {kind}, shedding {size} cards at once",
            f"趁有牌权先走{kind.zh}，一手出掉 {size} 张",
        )
    kickers = play.cards.packed - play.body.packed
    natural_and_low = 0 < kickers < 1 << 4 * Rank.JACK and not kickers & at.wild_mask
    if natural_and_low and not at_least(kickers, 1) & at_least(move.rest.packed, 1):
        low = name_cards(Cards(kickers))
        yield reason("carries_low_cards", f"Takes the low {low} along", f"顺便带走小牌 {low.zh}")
    follows = not (at.leading or play.is_bomb or at.wilds_in(move)) and move.rank <= Rank.KING
    if follows and at.plays_in(move.rest) < at.plays_in(at.hand):
        spare = name(play)
        en = f"Follows with {spare}, which the rest of your hand does not need"
        yield reason("follows_with_spare", en, f"顺过 {spare.zh}，不用拆牌")


def for_contesting(at: Situation, move: Move) -> Iterator[Reason]:
    if at.against_opponent and at.next_seat == at.holder:
        who = at.opponent
        en = f"A pass would give {who} a free lead"
        yield reason("denies_free_lead", en, f"不管的话，{who.zh}就能随意出牌")


def for_the_lowest(at: Situation, move: Move) -> Iterator[Reason]:
    gone = not move.rest or lowest_rank(move.rest.packed) > at.lowest
    if gone and at.lowest < Rank.ACE and not move.play.is_bomb:
        yield reason("sheds_lowest", "Gets rid of your lowest rank", "先走掉最小的牌")
