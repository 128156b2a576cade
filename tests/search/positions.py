"""Seeded positions from real games, for the tests of the search and the advice."""

import random

from doudizhu_engine import PRESETS, Cards, Game, Table, legal_plays, read_table
from doudizhu_engine.game.cards import DECK

CLASSIC = PRESETS["classic"]


def random_game(seed, rules=CLASSIC, landlord=0, passing=0.3):
    """The hands as play began, the bottom cards, and the history of a game played at random."""
    source = random.Random(seed)
    deck = source.sample(list(DECK), 54)
    bottom = Cards.of(deck[51:])
    start = [Cards.of(deck[17 * seat : 17 * seat + 17]) for seat in range(3)]
    start[landlord] += bottom
    hands, history, seat, last, holder = list(start), [], landlord, None, landlord
    while all(hands):
        last = None if holder == seat else last
        plays = legal_plays(hands[seat], last, rules)
        if not plays or (last and source.random() < passing):
            history.append(Cards())
        else:
            last, holder = source.choice(plays), seat
            history.append(last.cards)
            hands[seat] -= last.cards
        seat = (seat + 1) % 3
    return start, bottom, history


def turns_of(seed, rules=CLASSIC, landlord=0):
    """Each turn of a random game: what its seat sees, and all three hands."""
    hands, bottom, history = random_game(seed, rules, landlord)
    for index, cards in enumerate(history):
        seat = (landlord + index) % 3
        table = Table(landlord=landlord, bottom=bottom, history=history[:index])
        yield read_table(table, rules, hands[seat]), tuple(hands)
        hands[seat] -= cards


def random_turns(seed, rules, shown=()):
    """Each turn of a random game under any rules: the game before it, the play, and after it."""
    source, game = random.Random(seed), Game.deal(seed=seed, rules=rules)
    while game.phase != "play":
        calls = game.legal_moves()
        if rules.bomb_quota and len(game.auction.calls) < 2:  # so that the quotas differ
            calls = calls[:2]
        game = game.after(
            source.choice(calls) if game.auction.calls[1:] and "rob" in calls else calls[-1]
        )
    for seat in shown:
        game = game.show(seat)
    while not game.finished:
        moves = game.legal_moves()
        play = moves[-1] if seed % 2 and game.last_play else source.choice(moves)
        yield game, play, (game := game.after(play))


def from_landlord(game):
    """The packed hands and the seat on turn, counting seats from the landlord."""
    first, seats = game.auction.landlord, len(game.hands)
    hands = [hand.packed for hand in game.hands[first:] + game.hands[:first]]
    return hands, (game.seat - first) % seats


def endgame(hands, seat=0, last=None, last_seat=None, rules=CLASSIC, **fields):
    """What `seat` sees when these hands are all the cards still out."""
    hands = [Cards.of(hand) if isinstance(hand, str) else hand for hand in hands]
    last = Cards.of(last) if isinstance(last, str) else last
    last_seat = (seat - 1) % len(hands) if last and last_seat is None else last_seat
    gone = iter(rules.shape.deck - sum(hands, last or Cards()))
    played = []
    for other, dealt in enumerate(rules.shape.dealt(0)):
        own = last if last and other == last_seat else Cards()
        played.append(
            own + Cards.of(next(gone) for _ in range(dealt - len(hands[other]) - len(own)))
        )
    table = Table(seat=seat, played=played, last_play=last, last_seat=last_seat, **fields)
    return read_table(table, rules, hands[seat])


def snapshot(hand, last=None, rules=CLASSIC, **fields):
    table = Table(last_play=Cards.of(last) if last else None, **fields)
    return read_table(table, rules, Cards.of(hand))


def cards(turns):
    """A history from turns with spaces between them, and `-` for a pass."""
    return [Cards.of(turn.strip("-")) for turn in turns.split()]
