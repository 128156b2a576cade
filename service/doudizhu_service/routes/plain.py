"""The routes that need only the rules. Their docstrings describe them in the API reference."""

from dataclasses import asdict

import doudizhu_engine as engine
from doudizhu_engine import Position
from doudizhu_engine.aids.hint_cycle import Kickers
from doudizhu_engine.game.cards import DECK
from doudizhu_engine.table.holdings import gather
from doudizhu_engine.table.notation import Written
from doudizhu_service.problems import Json
from doudizhu_service.routes import render
from doudizhu_service.routes.query import Query
from doudizhu_service.routes.spelling import Speller, spell_alone


def classify(query: Query) -> Json:
    """Name a play.

    Says whether some cards form a play and, if there is a play on the table, whether they beat
    it. Cards that form no play are not an error: `valid` is false and `reason` says why.
    """
    cards, hand = query.required_cards("cards"), query.cards("hand")
    if hand is not None:
        return ruling_on(query, query.position(hand.cards, held="/hand"), cards, hand)
    position = query.position(held="/cards")
    gather(DECK - position.unseen, cards.cards, "/cards", ("cards", "table"))
    return ruling_on(query, position, cards, None)


def ruling_on(query: Query, position: Position, cards: Written, hand: Written | None) -> Json:
    ruling = engine.judge(cards.cards, position.last_play, position.rules)
    reply = render.viewpoint(position) | {"valid": ruling.play is not None, "play": None}
    if hand is not None:
        reply["in_hand"] = cards.cards in hand.cards
    if ruling.play is not None and reply.get("in_hand") is False:
        reply["play"] = spell_alone(ruling.play, cards, query.language)
    elif ruling.play is not None:
        speller = Speller(hand or cards, query.language)
        if hand is not None:
            speller.prefer(cards)
        reply["play"] = speller.play(ruling.play)
    if ruling.beats is not None:
        reply["beats"] = ruling.beats
    if ruling.reason is not None:
        reply["reason"] = render.reason(ruling.reason, query.language)
    reply["assumptions"] = render.assumptions(position.assumed("last_play"), query.language)
    return reply


def hints(query: Query) -> Json:
    """List the legal plays.

    Gives every legal play once, in the order in which a hint button should cycle through them,
    with the one that follows the player's selection, and whether a pass is allowed or advised.
    """
    hand = query.required_cards("hand")
    position = query.position(hand.cards, held="/hand")
    return hints_for(query, position, Speller(hand, query.language))


def hints_for(query: Query, position: Position, speller: Speller) -> Json:
    selected, last = query.cards("selected"), position.last_play
    kickers: Kickers = query.fields.get("kickers") or "all"
    cycle = engine.hints(position, selected.cards if selected else None, kickers)
    return render.viewpoint(position) | {
        "last_play": last and spell_alone(last, query.last_written(position), query.language),
        "responses": [speller.play(play) for play in cycle.responses],
        "next": cycle.next,
        "pass": cycle.passing,
        "pass_advised": cycle.pass_advised,
        "assumptions": render.assumptions(position.assumed("last_play"), query.language),
    }


def score(query: Query) -> Json:
    """Score a game.

    Itemises the multiplier. A finished game is settled; one under way gets what each side would
    win at the present multiplier, with no spring.
    """
    return render.score(engine.score(query.position()), query.language)


def deal(query: Query) -> Json:
    """Deal a game.

    In a first deal one card is turned face up, and its holder bids first. Later deals pass the
    first bid on by one seat.
    """
    seed, previous = query.fields.get("seed"), query.fields.get("previous_first_bidder")
    return asdict(engine.deal(seed, previous, query.notation))


def rules(query: Query) -> Json:
    """List the presets.

    Gives each preset with all its options. Any of them can be sent back as a request's `rules`.
    """
    presets = {name: render.rules(preset) for name, preset in engine.PRESETS.items()}
    return {"default": "classic", "presets": presets}
