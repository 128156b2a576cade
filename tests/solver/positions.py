"""Seeded open-hand positions under random rules."""

from dataclasses import fields, replace

from benchmarks.solver_deals import deal, open_game
from doudizhu_engine.game.cards import DECK, NO_CARDS, RANKS, ROCKET, Cards, Rank
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.position import RoomFactor, Stakes
from doudizhu_engine.game.rules import Multipliers, Rules

BANNABLE = [each for each in PlayType if each not in (PlayType.PASS, PlayType.SINGLE)]
REPEATS = [
    True,
    True,
    False,
    frozenset([PlayType.PLANE_SINGLES]),
    frozenset([PlayType.FOUR_SINGLES]),
]


def random_rules(rng, players=3, wilds=0):
    odd = {field.name: rng.choice([1, 2, 3, 4, 7, 100]) for field in fields(Multipliers)}
    odd["bomb"] = rng.choice([odd["bomb"], {4: odd["bomb"], 5: 9}])
    odd["chain_bomb"] = rng.choice([None, odd["chain_bomb"], {8: 6, 12: 18}, {8: 50, 12: 3}])
    return Rules(
        bidding="rob",
        players=players,
        wilds=wilds,
        wilds_alone=rng.choice(["own", "any"]) if wilds else "own",
        long_bombs=bool(wilds) and rng.random() < 0.6,
        banned=frozenset(rng.sample(BANNABLE, rng.choice([0, 0, 1, 3, 6]))),
        kickers_may_repeat=rng.choice(REPEATS),
        rocket_as_kickers=rng.random() < 0.4,
        bomb_as_kickers=rng.random() < 0.4,
        any_wings=rng.random() < 0.3,
        spring=rng.random() < 0.8,
        multipliers=Multipliers(**odd) if rng.random() < 0.6 else Multipliers(),
        max_multiplier=rng.choice([None, None, None, 4, 50]),
        chain_bombs=rng.choice(["off", "above_rocket", "below_rocket"]),
        cap_winnings=rng.random() < 0.5,
        doubling=rng.choice(["per_farmer", "table"]),
    )


def random_deck(rng, rules, size):
    """Often a deck of few ranks, which makes bombs, planes and kickers common."""
    low, span = rng.randrange(9), rng.choice([4, 6, 8, 15])
    ranks = {*RANKS[low : low + span], *RANKS[rng.randint(12, 15) :]}
    deck = Cards.of(rank for rank in rules.shape.deck if rank in ranks)
    return deck if len(deck) >= max(size, 8) else rules.shape.deck


def random_wild(rng, rules, deck):
    ranks = sorted({rank for rank in deck if rank <= Rank.TWO})
    return Cards.of(rng.sample(ranks, rules.wilds)) if rules.wilds else NO_CARDS


def random_game(rng, seats, most_cards, rules, landlord=None, wild=None, handicap=None):
    """A few moves into a game. Two players have a handicap, and wilds are often in play."""
    landlord = rng.randrange(seats) if landlord is None else landlord
    handicap = rng.randrange(5) * (rules.players == 2) if handicap is None else handicap
    least = max(most_cards // 3, 1)
    sizes = [rng.randint(least, most_cards) + handicap * (s != landlord) for s in range(seats)]
    deck = random_deck(rng, rules, sum(sizes))
    wild = random_wild(rng, rules, deck) if wild is None else wild
    game = open_game(deal(rng, sizes, deck), rules, landlord, wild, handicap)
    farmer = (landlord + 1) % seats
    stakes = Stakes(
        bid=rng.randint(1, 3),
        doubled=frozenset([farmer][: rng.randrange(2)]),
        factors=(RoomFactor("bonus", 3, rng.choice([None, farmer])),)[: rng.randrange(2)],
        balances=tuple(rng.choices([None, 0, 6, 24, 120], k=seats)) * (rng.random() < 0.25),
    )
    return played_on(rng, game._replace(position=replace(game.position, stakes=stakes)))


def chained_game(rng, seats, rules):
    """Hands dealt by the four, in which chains meet bombs, the rocket and each other."""
    low, hands = rng.randrange(10), [NO_CARDS] * seats
    holder = rng.randrange(seats)
    for rank in RANKS[low : low + rng.randint(2, 4)]:
        holder = rng.randrange(seats) if rng.random() < 0.35 else holder
        hands[holder] += Cards.of([rank] * 4)
    hands[rng.randrange(seats)] += rng.choice([NO_CARDS, ROCKET])
    rest = deal(rng, rng.choices([1, 2], k=seats), DECK - sum(hands, NO_CARDS))
    hands = [hand + more for hand, more in zip(hands, rest, strict=True)]
    wild = random_wild(rng, rules, sum(hands, NO_CARDS))
    return played_on(rng, open_game(hands, rules, rng.randrange(seats), wild))


def played_on(rng, game):
    for _ in range(rng.randrange(5)):
        following = game.after(rng.choice(game.moves()))
        game = game if following.position.finished else following
    return game
