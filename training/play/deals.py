"""The games that self-play trains on: random rules, deals, auctions and players."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from doudizhu_engine import PRESETS, Cards, PlayType, Rank, Rules
from doudizhu_engine.beliefs.auction_tree import Node, node_at
from doudizhu_engine.beliefs.callers import Deals
from doudizhu_engine.game.players import FULL_SKILL
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.state import GAME, LANDLORD, NO_QUOTA, SEATS, new_game
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.model.styles import STYLE_SHARES, UNKNOWN_SKILLS
from doudizhu_engine.model.weights import network_name
from training.play.shuffles import clumped_decks, fair_decks

# The share of games with each trait.
MIXES = {  # by network
    "classic": {"classic": 0.88, "chengdu": 0.12},
    "no_shuffle": {"no_shuffle": 1.0},
    "wild": {"wild": 0.55, "two_wilds": 0.45},
    "two_player": {"two_player": 1.0},
    "four_player": {"four_player": 0.55, "shanghai": 0.45},
}
OTHER_SHUFFLES, WILDS_FOR_TWO = 0.04, 0.03  # among games with wilds, or for two
CHAIN_BOMBS = 0.3  # among clumped deals
RANDOM_BANS, LOOSE_KICKERS, OTHER_MULTIPLIERS = 0.02, 0.03, 0.05
OTHER_OPTIONS = 0.1  # for each on which the presets for two decks differ
FOR_SCORE, SPRINGS = 0.5, 0.8
SHOWN_HANDS, HIDDEN_BOTTOM = 0.1, 0.1
AUCTIONS = 0.45  # in the rest, the landlord is chosen by chance
CALLS_KNOWN = 0.7  # among auctions
SKILLS_TOLD = 0.3  # among those, one seat has full skill and the others have any
SAME_SKILL, EACH_TOLD = 0.4, 0.9

ROOM_SIZE = 48  # games that share their rules
OPENING = np.dtype([("game", GAME), ("bottom", np.int64)], align=True)  # 0 after an auction
_AUCTIONS = ("classic", "classic", "rob", "happy")  # for the presets whose auction is the default
_HANDICAPS = (0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5)
_ONE_SHOWN = 0.6  # among games with shown hands; in the rest any may be
_QUOTAS = (1, 1, 1, 1, 2, NO_QUOTA)  # of a farmer, with no auction
_OPTIONS = (
    "low_chains",
    "consecutive_wings",
    "bomb_quota",
    "hidden_bottom",
    "multipliers",
    "spring",
)
_WEAK_SKILLS = np.array([1, 1.5, 2, 2.5, 2, 2, 2, 2, 1.5, 1, 1]) / 18.5


def openings(
    scratch: Scratch,
    generator: np.random.Generator,
    rooms: int,
    shares: Mapping[str, float],
) -> Array:
    """`ROOM_SIZE` games before their first lead in each of so many rooms, in a random order."""
    presets = generator.choice(list(shares), rooms, p=list(shares.values()))
    games = np.concatenate([_room(scratch, generator, str(preset)) for preset in presets])
    _seat_players(games["game"], generator)
    return games[generator.permutation(len(games))]


def plain_openings(rules: Rules, generator: np.random.Generator, count: int) -> Array:
    """Games of full skill, played to win, with a landlord by chance."""
    rooms = [_dealt(rules, generator, False, ROOM_SIZE)[0] for _ in range(-(-count // ROOM_SIZE))]
    return np.concatenate(rooms)[:count]


def _dealt(
    rules: Rules, generator: np.random.Generator, for_score: bool, count: int
) -> tuple[Array, Array]:
    """Games whose landlord is the first seat, and each one's bottom."""
    shape, size = rules.shape, rules.shape.hand_size
    if rules.bombs_per_deal:
        decks, bombs = clumped_decks(rules, generator, count)
        rules = replace(rules, bombs_per_deal=bombs)
    else:
        decks = fair_decks(shape.deck, generator, count)
    cards, dealt = 1 << 4 * decks, shape.seats * size
    ranks = sorted({rank for rank in shape.deck if rank <= Rank.TWO})
    wild = Cards.of(generator.choice(ranks, rules.wilds, replace=False).tolist())
    handicap = int(generator.choice(_HANDICAPS)) if shape.seats == 2 else 0
    for_score &= rules.play_raises_stake
    games = np.repeat(np.array([new_game(rules, for_score, wild, handicap)], GAME), count)
    games["hands"][:, : shape.seats] = cards[:, :dealt].reshape(count, -1, size).sum(2)
    games["bottom"] = bottoms = cards[:, dealt : dealt + shape.bottom_size].sum(1)
    games["hands"][:, LANDLORD] += bottoms
    games["untracked"] -= games["hands"].sum(1)
    games["bottom"] *= not rules.hidden_bottom
    if rules.bomb_quota:
        games["bombs_left"][:, 1:] = generator.choice(_QUOTAS, (count, SEATS - 1))
    return games, bottoms


def _two_deck_options(rules: Rules, generator: np.random.Generator) -> Rules:
    other = PRESETS["four_player" if rules.bomb_quota else "shanghai"]
    names = [name for name in _OPTIONS if generator.random() < OTHER_OPTIONS]
    return replace(rules, **{name: getattr(other, name) for name in names})


def _one_deck_options(rules: Rules, generator: np.random.Generator) -> Rules:
    chance = generator.random
    if rules.wilds and chance() < WILDS_FOR_TWO:
        rules = replace(rules, players=2)
    may_clump = network_name(rules) != "classic"
    if rules.bombs_per_deal or (may_clump and chance() < OTHER_SHUFFLES):
        rules = replace(rules, bombs_per_deal=generator.triangular(0.3, 2.5, 6))
        if chance() < CHAIN_BOMBS:
            rules = replace(rules, chain_bombs="above_rocket" if chance() < 0.7 else "below_rocket")
    if chance() < LOOSE_KICKERS:
        rules = replace(rules, rocket_as_kickers=True, bomb_as_kickers=True)
    return replace(rules, spring=chance() < SPRINGS)


def _varied(rules: Rules, generator: np.random.Generator) -> Rules:
    chance = generator.random
    rules = (_one_deck_options if rules.shape.decks == 1 else _two_deck_options)(rules, generator)
    if chance() < RANDOM_BANS:
        banned = (kind for kind in list(PlayType)[2:] if chance() < 0.25)
        rules = replace(rules, banned=frozenset(banned))
    if chance() < OTHER_MULTIPLIERS:
        factor = int(generator.integers(1, 5)) if rules.shape.decks == 1 else 2
        rules = replace(rules, multipliers=replace(rules.multipliers, bomb=factor, rocket=factor))
    return rules


def _room(scratch: Scratch, generator: np.random.Generator, preset: str) -> Array:
    rules, room = _varied(PRESETS[preset], generator), np.zeros(ROOM_SIZE, OPENING)
    games, bottoms = _dealt(rules, generator, generator.random() < FOR_SCORE, ROOM_SIZE)
    if generator.random() < AUCTIONS:
        bidding = PRESETS[generator.choice(_AUCTIONS) if preset == "classic" else preset]
        root = node_at(replace(bidding, players=rules.players, bomb_quota=rules.bomb_quota), 0, ())
        _hold_auctions(scratch, generator, rules, root, games, bottoms)
    else:
        room["bottom"] = bottoms
    shown = np.where(
        generator.random(ROOM_SIZE) < _ONE_SHOWN,
        1 << generator.integers(rules.players, size=ROOM_SIZE),
        generator.integers(1, 1 << rules.players, ROOM_SIZE),
    )
    games["shown"] = shown * (generator.random(ROOM_SIZE) < SHOWN_HANDS)
    games["bottom"] *= generator.random(ROOM_SIZE) >= HIDDEN_BOTTOM
    room["game"] = games
    return room


def _hold_auctions(
    scratch: Scratch,
    generator: np.random.Generator,
    rules: Rules,
    root: Node,
    games: Array,
    bottoms: Array,
) -> None:
    """Let the calling network choose each game's landlord. A void deal keeps the one it has."""
    seats = rules.shape.seats
    hands, wild = games["hands"].T[:seats].copy(), games["wild"] // 7
    hands[LANDLORD] -= bottoms
    deals = Deals(scratch, rules, hands, bottoms, np.array([wild & wild - 1, wild]))
    pending = [(root, np.arange(len(games)))]
    for node, places in pending:
        if calls := node.auction.legal_calls:
            marks = deals.chances(node)[:-1, places].cumsum(0) < generator.random(len(places))
            made = marks.sum(0)
            pending += [(node.after(calls[at]), places[made == at]) for at in np.unique(made)]
        elif contract := node.contract:
            order = (contract.landlord + np.arange(seats)) % seats
            games["hands"][places, :seats] = hands[order][:, places].T
            games["hands"][places, LANDLORD] += bottoms[places]
            games["handicap"][places] = contract.handicap
            games["bombs_left"][places] = contract.bombs_left(order)
            known = places[generator.random(len(places)) < CALLS_KNOWN]
            games["boldness"][known, :seats] = np.array(node.boldness)[order]


def _seat_players(games: Array, generator: np.random.Generator) -> None:
    count, chance = len(games), generator.random
    skills = generator.choice(FULL_SKILL + 1, (count, SEATS), p=UNKNOWN_SKILLS)
    weak = generator.choice(FULL_SKILL + 1, (count, SEATS), p=_WEAK_SKILLS)
    weak = np.where(chance((count, 1)) < SAME_SKILL, weak[:, :1], weak)
    told = (chance((count, 1)) < SKILLS_TOLD) & (chance((count, SEATS)) < EACH_TOLD)
    # Often the farmer of full skill has a teammate like itself.
    strong = np.arange(SEATS) == generator.integers(games["seats"])[:, None]
    strong[:, 1:] |= strong[:, 1:].any(1, keepdims=True) & (chance((count, 1)) < 0.35)
    games["skill"] = np.where(told, np.where(strong, FULL_SKILL, weak), skills)
    # The advised seat's own skill is never told, so the others must also play without it.
    told &= ~strong | (chance((count, 1)) < 0.4)
    games["told"] = told * (np.arange(SEATS) < games["seats"][:, None]) * (games["skill"] + 1)
    styles = generator.choice(len(STYLE_SHARES), (count, SEATS), p=STYLE_SHARES)
    games["style"] = np.where(chance((count, 1)) < SAME_SKILL, styles[:, :1], styles)
