"""Whatever is printed as a play reads back as that play."""

from dataclasses import replace
from random import Random

import pytest

from doudizhu_client import results
from doudizhu_engine import PRESETS, Cards, judge, legal_plays
from doudizhu_engine.game.cards import DECK, LETTERS
from doudizhu_engine.notation.reading import NOTATIONS, read_cards, write_deck
from doudizhu_engine.notation.turns import read_turn
from doudizhu_service.cli.assistant import digests
from doudizhu_service.cli.plays import PlayPrinter
from doudizhu_service.routes.spelling import Speller

WORDS = {
    f"{suit}: {rank}": suit[0] + rank
    for suit in ("spade", "heart", "club", "diamond")
    for rank in LETTERS[:13]
}
WORDS |= {"small joker": "B", "big joker": "R"}


def sampled_plays(random, rules, notation):
    """A few of each type, from hands of few ranks, where plays have the most readings."""
    deck = write_deck(DECK, notation)
    for _ in range(2):
        start = random.randrange(0, 32, 4)
        near = {*range(start, start + 20), 52, 53} & deck.keys()
        hand = read_cards([deck[n] for n in random.sample(sorted(near), 16)], notation)
        wild = Cards.of(random.sample(range(start // 4, start // 4 + 5), rules.wilds))
        by_type = {}
        for play in legal_plays(hand.cards, None, rules, wild):
            by_type.setdefault((play.type, bool(play.stands_for)), []).append(play)
        for plays in by_type.values():
            yield hand, wild, random.choice(plays)


@pytest.mark.parametrize("notation", [*NOTATIONS, WORDS], ids=[*NOTATIONS, "map"])
def test_a_play_reads_back(notation):
    random = Random(str(notation))
    chained = replace(PRESETS["classic"], chain_bombs="below_rocket", bomb_as_kickers=True)
    for rules in (chained, PRESETS["wild"], PRESETS["two_wilds"]):
        for hand, wild, play in sampled_plays(random, rules, notation):
            sent = Speller(hand, random.choice(("en", "zh"))).play(play)
            printer = PlayPrinter({"notation": notation, "table": {"wild": str(wild)}})
            result = results.Play.from_json(sent)
            forms = [form(result) for form in (printer.named, printer.short, printer.compact)]
            forms += [f"2: {forms[0]}", sent]
            for form in forms + [digests._named(sent)] * (notation == "standard"):
                turn = read_turn(form, notation, wild=wild).turn
                ruling = judge(turn.cards, None, rules, wild, as_type=turn.type, as_rank=turn.rank)
                assert ruling.play == play, (form, wild)
