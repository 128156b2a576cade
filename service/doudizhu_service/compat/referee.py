"""The plays that DouZero's referee offers. Its wings are looser than any rule option's."""

from dataclasses import replace

from doudizhu_engine import Cards, Play, PlayType, Rank, Rules, Table, hints, judge, read_table
from doudizhu_engine.game.shape import BOMB_SIZE
from doudizhu_service.compat.forms import Status, StatusError

RULES = Rules(rocket_as_kickers=True, bomb_as_kickers=True, spring=False)

_ANY_WINGS = replace(RULES, any_wings=True)
_TRIO = 3
_MOST_TRIOS = 4  # in a plane that has one of them as its wings


def offered(hand: Cards, rival: Cards) -> list[Cards]:
    """What `hand` may lead, or play on `rival`, in hint order."""
    last = play_to_beat(rival)
    winged = last is not None and last.type is PlayType.PLANE_SINGLES
    lowest = replace(last, rank=Rank.THREE) if last and winged else last
    position = replace(read_table(Table(), _ANY_WINGS, hand), last_play=lowest)
    plays = [play for play in hints(position).responses if _is_made(play)]
    if last and winged:
        plays = [play for play in plays if play.is_bomb or _top_trio(play) > (last.rank or 0)]
    return list(dict.fromkeys(play.cards for play in plays))


def play_to_beat(cards: Cards) -> Play | None:
    """`cards` as the referee reads them. Only a bomb beats those that it cannot read."""
    if not cards:
        return None
    ruling = judge(cards, None, _ANY_WINGS)
    if ruling.reason is not None:
        raise StatusError(Status.OTHER, ruling.reason.text.en, ruling.reason.text.zh)
    usual = [play for play in ruling.readings if play.type is not PlayType.PLANE_SINGLES]
    play = (usual or ruling.readings)[-1]
    if play.type not in (PlayType.PLANE_SINGLES, PlayType.PLANE_PAIRS):
        return play
    trios = cards.counts.count(_TRIO)
    if BOMB_SIZE in cards.counts or trios > max(play.length, _MOST_TRIOS):
        return replace(play, rank=Rank.TWO)
    return replace(play, rank=_top_trio(play))


def _is_made(play: Play) -> bool:
    """Its kickers share no rank with the body, and its pairs are of different ranks."""
    paired = play.type in (PlayType.FOUR_PAIRS, PlayType.PLANE_PAIRS)
    shared = set(play.body) & set(play.kickers)
    return not shared and not (paired and BOMB_SIZE in play.kickers.counts)


def _top_trio(play: Play) -> Rank:
    """The referee ranks a plane by its highest trio, even if that is among the wings."""
    return max(rank for rank in play.cards if play.cards.count(rank) == _TRIO)
