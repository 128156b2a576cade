"""The routes that need only the rules. Their docstrings describe them in the API reference."""

import doudizhu_engine as engine
from doudizhu_client import results
from doudizhu_engine import Assumption, Position, Ruling, Turn
from doudizhu_engine.aids.hint_cycle import Kickers
from doudizhu_engine.notation.turns import WrittenTurn
from doudizhu_engine.notation.written import Written
from doudizhu_engine.table.holdings import check_could_hold
from doudizhu_service.problems import Json
from doudizhu_service.routes import render
from doudizhu_service.routes.query import Query
from doudizhu_service.routes.render import Renderer, viewpoint
from doudizhu_service.routes.spelling import Speller


def classify(query: Query) -> Json:
    """Name a play.

    Says whether some cards form a play and, if there is a play on the table, whether they beat
    it. Cards that form no play are not an error: `valid` is false and `reason` says why.
    """
    meant, hand = query.declared(query.fields["cards"], "/cards"), query.cards("hand")
    held, pointer = (None, "/cards") if hand is None else (hand.cards, "/hand")
    position = query.position(held, held=pointer, estimate=False)
    if hand is None:
        check_could_hold(position, meant.turn.cards)
    return ruling_on(query, position, meant, hand)


def judge(turn: Turn, position: Position) -> Ruling:
    table = position.last_play, position.rules, position.wild
    return engine.judge(
        turn.cards, *table, as_type=turn.type, as_rank=turn.rank, may_bomb=position.may_bomb
    )


def _legality_assumed(position: Position) -> tuple[Assumption, ...]:
    """The guesses on which it depends what the seat on turn may play."""
    limited = () if position.bombs_left(position.seat) is None else ("bombs_made",)
    return position.assumed("history", "last_play", "seat", "calls", *limited)


def selection(query: Query) -> WrittenTurn | None:
    source = query.fields.get("selected")
    return None if source is None else query.declared(source, "/selected")


def ruling_on(query: Query, position: Position, meant: WrittenTurn, hand: Written | None) -> Json:
    ruling, cards = judge(meant.turn, position), meant.written
    in_hand = hand and cards.cards in hand.cards
    speller = Speller(hand if hand and in_hand else cards, query.language, in_hand is not False)
    if in_hand:
        speller.prefer(cards)
    return Renderer(query.language, speller).reply(
        results.Classification,
        ruling,
        **viewpoint(position),
        valid=ruling.play is not None,
        ranks=cards.cards,
        in_hand=in_hand,
        assumptions=_legality_assumed(position),
    )


def hints(query: Query) -> Json:
    """List the legal plays.

    Gives every legal play once, in the order in which a hint button should cycle through them,
    with the one that follows the player's selection, and whether a pass is allowed or advised.
    """
    hand = query.required_cards("hand")
    position = query.position(hand.cards, held="/hand", estimate=False)
    return hints_for(query, position, selection(query), Speller(hand, query.language))


def hints_for(
    query: Query, position: Position, selected: WrittenTurn | None, speller: Speller
) -> Json:
    last, chosen = position.last_play, None
    if selected is not None:
        turn = selected.turn
        declared = turn.type is not None or turn.rank is not None
        chosen = judge(turn, position).play if declared else turn.cards
    kickers: Kickers = query.fields.get("kickers") or "all"
    cycle = engine.hints(position, chosen, kickers)
    return Renderer(query.language, speller).reply(
        results.Hints,
        cycle,
        **viewpoint(position),
        last_play=last and Speller(query.last_written(), query.language, placed=False).play(last),
        pass_=cycle.passing,
        assumptions=_legality_assumed(position),
    )


def score(query: Query) -> Json:
    """Score a game.

    Itemises the multiplier. A finished game is settled; one under way gets what each side would
    win at the present multiplier, with no spring.
    """
    return Renderer(query.language).reply(results.Score, engine.score(query.position()))


def deal(query: Query) -> Json:
    """Deal a game.

    In a first deal one card is turned face up, and its holder bids first. Later deals pass the
    first bid on by one seat. The rules decide the seats, the deck and how many ranks are wild.
    """
    seed, previous = query.fields.get("seed"), query.fields.get("previous_first_bidder")
    dealt = engine.deal(seed, previous, query.notation, query.rules)
    wild = "".join(map(str, dealt.wild)) or None
    return Renderer(query.language).reply(results.Deal, dealt, wild=wild)


def rules(query: Query) -> Json:
    """List the presets.

    Gives each preset with all its options. Any of them can be sent back as a request's `rules`.
    """
    presets = {name: render.rules(preset) for name, preset in engine.PRESETS.items()}
    return {"default": "classic", "presets": presets}
