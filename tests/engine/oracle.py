"""The rules of wild cards by brute force, on RLCard's table of plays."""

from collections import Counter
from dataclasses import replace
from itertools import combinations_with_replacement, product

from rlcard.games.doudizhu.utils import CARD_TYPE

from doudizhu_engine import PRESETS, Cards, PlayType
from doudizhu_engine.game.cards import DECK, LETTERS

# RLCard's name for a type, less any length: ours, and how many of each rank the body has.
TYPES = {
    "solo": ("single", 1),
    "pair": ("pair", 2),
    "trio": ("trio", 3),
    "trio_solo": ("trio_single", 3),
    "trio_pair": ("trio_pair", 3),
    "solo_chain": ("straight", 1),
    "pair_chain": ("pair_chain", 2),
    "trio_chain": ("plane", 3),
    "trio_solo_chain": ("plane_singles", 3),
    "trio_pair_chain": ("plane_pairs", 3),
    "four_two_solo": ("four_singles", 4),
    "four_two_pair": ("four_pairs", 4),
    "rocket": ("rocket", 1),
}
TIERS = ("soft", "hard", "mixed", "pure")


def natural_reading(letters, rules):
    """The type and the ranks of the body, by RLCard. Bombs are left to `bomb_reading`."""
    [(name, _)] = CARD_TYPE[0].get("".join(sorted(letters, key=LETTERS.index)), [("bomb", 0)])
    if name == "bomb":
        return None
    kind, width = TYPES[name.rstrip("_0123456789")]
    length, counts = int(name.split("_")[-1]) if "chain" in name else 1, Counter(letters)
    runs = (LETTERS[low : low + length] for low in range(15 - length + 1))
    runs = [run for run in runs if all(counts[letter] == width for letter in run)]
    body = runs[-1] if kind == "rocket" else runs[0]
    repeats = any(count > 1 for letter, count in counts.items() if letter not in body)
    if kind.endswith("_singles") and repeats and not rules.kickers_may_repeat:
        return None
    return None if kind in rules.banned else (kind, body)


def bomb_reading(naturals, wilds, rules):
    size = len(naturals + wilds)
    if size < 4 or (size > 4 and not rules.long_bombs) or "bomb" in rules.banned:
        return None
    if not naturals:
        return "bomb", wilds[-1], "pure" if len(set(wilds)) == 1 else "mixed"
    if len(set(naturals)) == 1 and naturals[0] not in "BR":
        return "bomb", naturals[0], "soft" if wilds else "hard"
    return None


def oracle_readings(cards, rules, wild):
    """Each type, rank and tier: every wild is tried as every rank."""
    naturals = "".join(letter for letter in str(cards) if letter not in str(wild))
    wilds = "".join(letter for letter in str(cards) if letter in str(wild))
    found = {bomb_reading(naturals, wilds, rules)} - {None}
    if not naturals and len(wilds) >= 4:
        return found
    for ranks in combinations_with_replacement(LETTERS[:13], len(wilds)):
        if reading := natural_reading(naturals + "".join(ranks), rules):
            kind, body = reading
            if len(body) > 1 or body in str(cards) or rules.wilds_alone == "any":
                found.add((kind, body[-1], None))
    return found


def reading_of(play):
    return play.type, str(play.rank), play.tier


def subsets(hand):
    held = Counter(hand)
    for counts in product(*(range(count + 1) for count in held.values())):
        if any(counts):
            yield Cards.of([rank for rank, n in zip(held, counts, strict=True) for _ in range(n)])


def wild_rules(random):
    """A preset with wilds and its wild ranks, half of the time with options changed."""
    rules = PRESETS[random.choice(("wild", "two_wilds"))]
    if random.random() < 0.5:
        rules = replace(
            rules,
            banned=frozenset(random.sample(list(PlayType)[2:], random.randrange(3))),
            kickers_may_repeat=random.random() < 0.5,
            wilds_alone=random.choice(("own", "any")),
            long_bombs=random.random() < 0.5,
        )
    return rules, Cards.of(random.sample(range(13), rules.wilds))


def wild_hand(random, wild, size, most_wilds=8):
    """Its natural cards often come from a few neighbouring ranks, where plays are dense."""
    wilds = [rank for rank in DECK if wild.count(rank)]
    wilds = random.sample(wilds, random.randint(0, min(size, most_wilds, len(wilds))))
    width = random.choice((7, 9, 15))
    low = random.randint(0, 15 - width)
    pool = [rank for rank in DECK if low <= rank < low + width and not wild.count(rank)]
    return Cards.of(wilds + random.sample(pool, min(size - len(wilds), len(pool))))
