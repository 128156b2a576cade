"""Whatever is guessed of a snapshot could be true."""

from dataclasses import replace
from functools import cache

import pytest

from doudizhu_engine import PRESETS, Cards, Table, read_table, score
from tests.table.games import random_games, snapshot_of, table_of

PLAY_SIZES = (*range(1, 13), 14, 15, 16, 18, 20)
GAMES = list(random_games(2, 60))


def guessed(random, game):
    """The position from a true snapshot with parts left out, and what was left in."""
    fields = snapshot_of(game)
    for name in ("cards_left", "played", "plays_made"):
        keep = random.choice((0, 0, 0.5))
        fields[name] = [item if random.random() < keep else None for item in fields[name]]
    if random.random() < 0.5:
        del fields["bombs"]
    table = table_of(game, **fields)
    hand = random.choice((None, *[game.hands[game.seat]] * 3))
    return read_table(table, game.rules, hand), table, hand


def can_happen(position, plays_made):
    """Search for an order of play that leads to these counts, knowing plays only by their sizes."""
    dealt = position.rules.shape.dealt(position.landlord)
    seats, last = len(dealt), position.last_play
    long_bombs = range(5, 13) if position.rules.long_bombs else ()

    @cache
    def search(seat, holder, size, to_spend, to_make):
        """`size` is that of the trick's plays, or 0 once only bombs can follow."""
        if not any(to_spend):
            if last is None:
                return holder in (None, position.seat) and not any(to_make)
            return holder == position.last_seat and size == -1 and not any(to_make)
        if size == -1:
            return False
        leads = holder in (None, seat)
        following = (seat + 1) % seats
        if not leads and search(following, holder, size, to_spend, to_make):
            return True
        for spent in PLAY_SIZES if leads else {size, 2, 4, *long_bombs}:
            if not 0 < spent <= to_spend[seat] or to_make[seat] == 0:
                continue
            left = tuple(n - spent * (one == seat) for one, n in enumerate(to_spend))
            made = tuple(n and n - (one == seat) for one, n in enumerate(to_make))
            after = spent if leads or spent == size else 0
            if last and not any(left) and spent == len(last.cards) and (after or last.is_bomb):
                after = -1  # this can be the play on the table
            if search(following, seat, after, left, made):
                return True
        return False

    to_spend = tuple(size - left for size, left in zip(dealt, position.cards_left, strict=True))
    return search(position.landlord, None, 0, to_spend, tuple(plays_made))


def test_the_search_tells_possible_counts_from_impossible_ones():
    position = read_table(Table(seat=1, last_play=Cards.of("4"), cards_left=[19, 17, 17]))
    unknown = [None] * 3
    assert can_happen(position, unknown)
    assert can_happen(replace(position, cards_left=(18, 17, 16)), unknown)
    assert not can_happen(replace(position, cards_left=(19, 17, 16)), unknown)
    assert not can_happen(replace(position, cards_left=(20, 17, 17)), unknown)


def test_guessed_counts_follow_from_some_order_of_play():
    for random, states in GAMES:
        for game in states[: min(7, len(states) - 1)] * 3:
            position, table, _ = guessed(random, game)
            assert can_happen(position, table.plays_made), (table, position.cards_left)


def test_guesses_are_accepted_as_facts():
    for random, states in GAMES:
        for game in random.choices(states[:-1], k=15):
            position, table, hand = guessed(random, game)
            facts = {
                name: getattr(position, name) for name in ("cards_left", "plays_made", "bombs")
            }
            again = read_table(replace(table, **facts), game.rules, hand)
            assert not again.finished
            assert not again.counts_guessed
            assert sum(position.plays_made) >= position.bombs


@pytest.mark.parametrize(
    ("fields", "hand", "counts"),
    [
        ({"seat": 2, "last_play": "4"}, "55667788TTJJQQKKA", (19, 16, 17)),
        ({"seat": 2, "last_play": "44"}, "55667788TTJJQQKKA", (18, 15, 17)),
        ({"seat": 2, "last_play": "3"}, "55667788TTJJQQKKA", (19, 15, 17)),
        ({"seat": 1, "last_play": "4", "cards_left": [19, None, None]}, None, (19, 17, 17)),
        ({"seat": 1}, None, (19, 16, 17)),
    ],
)
def test_a_landlord_who_has_led_holds_19_at_most(fields, hand, counts):
    last = "last_play" in fields and Cards.of(fields["last_play"])
    table = Table(**fields | {"last_play": last or None})
    assert read_table(table, hand=hand and Cards.of(hand)).cards_left == counts


def test_guesses_leave_room_for_the_bombs_and_fit_the_cards_played():
    position = read_table(Table(bombs=2))
    assert sum(position.cards_left) <= 54 - 6
    played = read_table(Table(played=[Cards.of("34567"), Cards(), Cards()]))
    assert played.plays_made in ((1, 0, 0), (5, 0, 0))


def test_bombs_that_are_not_on_show_are_a_guess_where_bombs_differ():
    def exact(rules, **fields):
        table = Table(cards_left=[0, 5, 5], plays_made=[5, 5, 5], bombs=1, **fields)
        return score(read_table(table, rules)).exact

    classic = PRESETS["classic"]
    dearer = replace(classic, multipliers=replace(classic.multipliers, rocket=4))
    assert exact(classic)
    assert not exact(dearer)
    assert exact(dearer, last_play=Cards.of("BR"))
    assert not exact(PRESETS["wild"], wild=Cards.of("7"))
