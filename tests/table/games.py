"""Random games in every variant, and their tables as an app would report them."""

from dataclasses import replace
from random import Random

from doudizhu_engine import PASS, PRESETS, Game, Table, Turn, hints

VARIANTS = [
    *(PRESETS[name] for name in ("classic", "happy", "wild", "two_wilds", "two_player")),
    replace(PRESETS["two_player"], wilds=1, base_handicap=3),
    replace(PRESETS["rob"], any_wings=True),
]


def random_games(seed, count):
    """Each game as the list of its states, from the first lead to the end."""
    random = Random(seed)
    while count:
        game = Game.deal(random.getrandbits(32), random.choice(VARIANTS))
        while game.phase != "play" and not game.finished:
            game = game.after(random.choice(game.legal_moves()))
        states = [game]
        while not game.finished:
            moves = hints(game.view(), kickers="cheapest").responses
            passes = game.last_play and (not moves or random.random() < 0.3)
            states.append(game := game.after(PASS if passes else random.choice(moves)))
        if len(states) > 1:
            count -= 1
            yield random, states


def table_of(game, **fields):
    view = game.view()
    facts = {"calls": view.calls, "bottom": game.bottom, "wild": game.wild}
    return Table(first_bidder=view.first_bidder, **facts, **fields)


def seated(game):
    """The turns so far, each with its seat and its reading."""
    view = game.view()
    return [
        Turn(play.cards, (view.landlord + index) % len(game.hands), play.type, play.rank)
        for index, play in enumerate(view.history)
    ]


def snapshot_of(game):
    view = game.view()
    names = ("seat", "last_play", "last_seat", "cards_left", "played", "plays_made", "bombs")
    return {name: getattr(view, name) for name in (*names, "bombs_made")}
