"""`proof` in every variant, against the true deal: a plain minimax over `Game`."""

import random
from collections import Counter
from functools import cache

import pytest

from doudizhu_engine import PRESETS, Cards, Game, Table, read_table
from doudizhu_engine.advice import SearchOptions, suggest
from tests.search.positions import endgame

EVERY_PLAY = SearchOptions(top=100, time_ms=1e6)


def ending(source, rules, shown):
    """A short game whose other cards have all been played, with a wild among those left."""
    shape, seat = rules.shape, source.randrange(rules.shape.seats)
    ranks = source.sample(sorted(set(shape.deck)), 5 if shape.decks == 1 else 4)
    wild = Cards.of([rank for rank in ranks if rank.copies > 1][: rules.wilds])
    cards = source.sample(pool := [rank for rank in shape.deck if rank in ranks], len(pool))
    fewest = rules.handicap(0) + 1
    sizes = [
        source.randint(3, 3 + 2 * shape.decks)
        if at == seat
        else source.randint(fewest, 4 - shape.decks)
        for at in range(shape.seats)
    ]
    hands = [Cards.of(cards.pop() for _ in range(size)) for size in sizes]
    gone = iter(shape.deck - sum(hands, Cards()))
    played = [
        Cards.of(next(gone) for _ in range(dealt - size))
        for dealt, size in zip(shape.dealt(0), sizes, strict=True)
    ]
    table = Table(seat=seat, played=played, wild=wild or None, bombs=0)
    game = Game.resume(read_table(table, rules, hands[seat]), hands)
    return game.show((seat + 1) % shape.seats) if shown else game


def points(game, seat, helped):
    """What `seat` scores with best play. Its teammate is on its side only if `helped`."""
    games = {}

    def key(game):
        at = game.view()
        found = game.hands, at.seat, at.last_play, at.last_seat, at.play_multiplier, at.bombs_made
        games[found] = game
        return found

    @cache
    def value(found):
        game = games[found]
        if game.finished:
            return game.score().scores[seat]
        ours = game.seat == seat or (helped and game.view().teammates(seat, game.seat))
        return (max if ours else min)(value(key(game.after(move))) for move in game.legal_moves())

    return value(key(game))


@pytest.mark.parametrize("shown", [False, True])
@pytest.mark.parametrize(
    "preset", ["classic", "wild", "two_wilds", "two_player", "four_player", "shanghai"]
)
def test_a_proof_holds_on_the_true_deal(preset, shown):
    source, seen = random.Random(preset), Counter()
    for _ in range(16):
        game = ending(source, PRESETS[preset], shown)
        for one in suggest(game.view(), EVERY_PLAY).suggestions:
            seen[one.proof] += 1
            if one.proof == "win":
                result = points(game.after(one.play), game.seat, helped=False)
                assert result > 0, (game, one)
                # Another seat may lose at a higher stake, but never at a lower one.
                assert result >= one.expected_score, (game, one)
            elif one.proof == "loss":
                assert points(game.after(one.play), game.seat, helped=True) < 0, (game, one)
    assert seen["win"] > 2


@pytest.mark.parametrize(("call", "proof"), [("pass", None), ("2", "win")])
def test_a_proved_win_keeps_to_the_quota_of_bombs(call, proof):
    """With one bomb, the other four leaves a second low single."""
    hands, calls = ["KK4", "355556666", "7", "8"], [call, "pass", "pass", "3"]
    table = {"calls": calls, "first_bidder": 1, "bombs_made": [0] * 4}
    position = endgame(hands, 1, "AA", rules=PRESETS["shanghai"], **table)
    assert suggest(position, EVERY_PLAY).suggestions[0].proof == proof
