"""`read_table`: every fact given, checked against every other."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from doudizhu_engine.game.auction import TOP_BID
from doudizhu_engine.game.cards import NO_CARDS, Cards
from doudizhu_engine.game.players import read_skills
from doudizhu_engine.game.position import Assumption, Position, is_over
from doudizhu_engine.game.progress import Progress
from doudizhu_engine.game.rules import CLASSIC, Rules
from doudizhu_engine.game.scoring import check_stakes
from doudizhu_engine.notation.logs import parse_history, settle
from doudizhu_engine.notation.turns import Turn
from doudizhu_engine.table import guesses, snapshot
from doudizhu_engine.table.bombs import fill_bombs
from doudizhu_engine.table.counts import fill_counts
from doudizhu_engine.table.fields import (
    Setting,
    Table,
    as_turn,
    check_fields,
    empty_hand,
    impossible,
)
from doudizhu_engine.table.history import Replayed, replay
from doudizhu_engine.table.holdings import check_bottom, known_cards
from doudizhu_engine.table.quotas import fill_bombs_made, guess_quotas
from doudizhu_engine.table.readings import Read
from doudizhu_engine.table.seating import first_leader
from doudizhu_engine.table.stakes import read_stakes
from doudizhu_engine.table.tallies import Tally


class _Facts(NamedTuple):
    """All that is given, once it has been checked."""

    tallies: list[Tally]
    seat: int
    latest: Read | None  # the latest play, even if the others have since passed
    known: Cards  # every card that is held or played
    replayed: Replayed | None


def read_table(
    table: Table,
    rules: Rules = CLASSIC,
    hand: Cards | None = None,
    open_hands: Sequence[Cards] | None = None,
) -> Position:
    """The position that `table` describes, for the seat on turn.

    `hand` is what that seat holds now. `open_hands` gives every seat's instead.
    With either, the game must still be under way.
    """
    if not isinstance(table.history, str):
        return read_position(table, rules, hand, open_hands, estimate=True)
    return settle(
        table.history,
        lambda log: read_position(replace(table, history=log), rules, hand, open_hands, True),
    )


def read_position(
    table: Table,
    rules: Rules,
    hand: Cards | None,
    open_hands: Sequence[Cards] | None,
    estimate: bool,
) -> Position:
    """Hints and rulings need no `estimate`, and take a stake of any size. All else is checked.

    Without it, a snapshot's missing counts of cards, plays and bombs stay as play began.
    """
    seats, wild = _count_seats(rules, hand, open_hands), table.wild or NO_CARDS
    check_fields(table, rules, seats)
    if wild or rules.wilds:
        rules.check_wild(wild)
    turns = turns_of(table, rules)
    landlord, stakes, calls = read_stakes(table, rules, seats, first_leader(turns, seats))
    shape = rules.shape
    dealt = shape.dealt(landlord) if seats == shape.seats else (len(shape.deck),) * seats
    setting = Setting(rules, wild, landlord, rules.handicap(stakes.robs), dealt, stakes.bomb_quotas)

    assumed: list[Assumption] = []
    facts = _check_facts(table, turns, setting, hand, open_hands, assumed)
    tallies, seat, replayed = facts.tallies, facts.seat, facts.replayed
    now = _progress(facts, setting, table, estimate, assumed)
    if calls is None and rules.bomb_quota and (stakes.bid < TOP_BID or not stakes.bomb_quotas):
        stakes = guess_quotas(stakes, landlord, now.bombs_made, assumed)
    if (
        calls is None
        and rules.opening_bonus
        and stakes.bid == TOP_BID
        and table.first_bidder is None
    ):
        assumed.append(guesses.OPENING_GUESSED)
    bottom_hidden = not stakes.bottom_shown and hand is not None and seat != landlord
    position = Position(
        **now._asdict(),
        rules=rules,
        landlord=landlord,
        hand=open_hands[seat] if open_hands else hand,
        counts_guessed=any(tally.left is None for tally in tallies),
        bottom=None if bottom_hidden else table.bottom,
        first_bidder=table.first_bidder or 0,
        calls=calls,
        stakes=stakes,
        assumptions=tuple(assumed),
        wild=wild,
        shown=tuple(table.shown) if table.shown and any(table.shown) else (),
        skills=read_skills(table.skills, seats),
        handicap=setting.handicap,
        trusted=replayed.trusted if replayed else None,
    )
    if estimate:
        check_stakes(rules, stakes, landlord, seats, position.bomb_factors().values())
    return position


def _check_facts(
    table: Table,
    turns: Sequence[Turn] | None,
    setting: Setting,
    hand: Cards | None,
    open_hands: Sequence[Cards] | None,
    assumed: list[Assumption],
) -> _Facts:
    tallies, replayed = snapshot.stated_tallies(table, setting), None
    if turns is None:
        seat = setting.landlord if table.seat is None else table.seat
        latest = snapshot.place_last_play(table, setting, tallies, seat, assumed)
        if latest is None and table.last_seat not in (None, seat):
            assumed.append(guesses.LEAD_GUESSED)
    else:
        replayed = replay(table, turns, setting, assumed)
        seat, latest = replayed.now.seat, replayed.latest
        _tally_history(tallies, replayed)
    under_way = hand is not None or open_hands is not None
    snapshot.check_stated(table, setting, tallies, seat, under_way)
    if open_hands is not None:
        snapshot.open_up(setting, tallies, open_hands)
    elif hand is not None:
        snapshot.give_hand(tallies[seat], hand, "hand")
    known = known_cards(tallies, turns, setting.rules)
    snapshot.add_up_all(table, setting, tallies, seat, under_way)
    if table.bottom is not None:
        check_bottom(table.bottom, tallies[setting.landlord], known, setting.rules)
    return _Facts(tallies, seat, latest, known, replayed)


def _progress(
    facts: _Facts, setting: Setting, table: Table, estimate: bool, assumed: list[Assumption]
) -> Progress:
    """How far the play has come, with whatever the facts leave open filled in."""
    tallies, seat, latest, known, replayed = facts
    made = replayed.now.bombs_made if replayed else (0,) * len(tallies)
    if not replayed and (estimate or table.bombs or table.bombs_made or setting.rules.bomb_quota):
        made = fill_bombs_made(table, tallies, setting, assumed)
    bombs = sum(made) if table.bombs_made and None not in table.bombs_made else table.bombs
    at_least = bombs or (sum(made) if table.bombs_made else 0)
    estimate = estimate or bombs is not None  # `bombs` is checked as the rest is estimated
    if estimate:
        counts = fill_counts(tallies, setting, seat, at_least, known, assumed)
    else:
        counts = tuple([tally.dealt if tally.left is None else tally.left for tally in tallies])
    holder = next((tally.seat for tally in tallies if tally.last), None)
    to_beat = holder != seat or is_over(counts, setting.landlord, setting.handicap)
    last = latest.play if latest and to_beat and not latest.lacking else None
    last_seat = holder if last else None
    if replayed:
        return replayed.now._replace(last_play=last, last_seat=last_seat, cards_left=counts)
    played = guesses.fill_played(tallies, assumed)
    if not estimate:
        plays = tuple([tally.plays or 0 for tally in tallies])
        return Progress(seat, last, last_seat, counts, played, plays, 0, (), made, None)
    plays = guesses.fill_plays(tallies, counts, setting, at_least, assumed)
    bombs, known_bombs = fill_bombs(tallies, bombs, sum(made), setting, assumed)
    return Progress(seat, last, last_seat, counts, played, plays, bombs, known_bombs, made, None)


def turns_of(table: Table, rules: Rules) -> list[Turn] | None:
    if isinstance(table.history, str):
        return parse_history(table.history, wild=table.wild or NO_CARDS, decks=rules.shape.decks)
    return None if table.history is None else list(map(as_turn, table.history))


def _count_seats(rules: Rules, hand: Cards | None, open_hands: Sequence[Cards] | None) -> int:
    if open_hands is not None and len(open_hands) != rules.players:
        if rules.players != 3:
            players = rules.players
            en, zh = (
                f"{players} players have {players} hands",
                f"{players} 人的牌局应给出 {players} 手牌",
            )
            raise impossible("/hands", en, zh)
        if len(open_hands) != 2:
            raise impossible("/hands", "give two or three hands", "请给出两手或三手牌")
    for seat, cards in enumerate(open_hands or (hand,)):
        if cards is not None and not cards:
            raise empty_hand(f"/hands/{seat}" if open_hands else "/hand")
    return len(open_hands) if open_hands else rules.players


def _tally_history(tallies: Sequence[Tally], replayed: Replayed) -> None:
    now = replayed.now
    for tally, played, plays in zip(tallies, now.played, now.plays_made, strict=True):
        tally.played, tally.plays = played, plays
    if replayed.latest:
        tallies[now.seat if now.last_seat is None else now.last_seat].made(replayed.latest.play)
