"""The routes that search. Their docstrings describe them in the API reference."""

from dataclasses import asdict

import doudizhu_engine as engine
from doudizhu_engine import Auction, Cards, Position, Table, Text, advice
from doudizhu_engine.advice.results import MoveResult, TurnReview
from doudizhu_engine.game.cards import LETTERS
from doudizhu_engine.game.scoring import shared_multiplier
from doudizhu_service import limits
from doudizhu_service.problems import Cause, Json, ProblemError
from doudizhu_service.routes import render
from doudizhu_service.routes.plain import hints_for, ruling_on
from doudizhu_service.routes.query import Query
from doudizhu_service.routes.spelling import Speller


def analyze(query: Query) -> Json:
    """Analyse a position.

    Everything in one call: the hand's best split, the type of the selected cards, the hints, the
    score, the card counter and searched suggestions.
    """
    query.refuse_if_busy()
    hand, selected = query.required_cards("hand"), query.cards("selected")
    position = query.position(hand.cards, held="/hand")
    speller = Speller(hand, query.language)
    suggested = _suggestions(query, position, speller)
    whole = engine.classify(hand.cards, query.rules)
    split = engine.best_split(hand.cards, query.rules)
    splitter = Speller(hand, query.language)
    count = engine.count_cards(position)
    return render.viewpoint(position) | {
        "hand": {
            "ranks": str(hand.cards),
            "play": whole and speller.play(whole),
            "min_plays": len(split),
            "split": [splitter.spend(play) for play in split],
        },
        "selected": selected and ruling_on(query, position, selected, hand),
        "hints": hints_for(query, position, speller),
        "score": render.score(engine.score(position), query.language),
        "counter": {
            "unseen": dict(zip(LETTERS, count.unseen.counts, strict=True)),
            "possible_bombs": [str(bomb) for bomb in count.possible_bombs],
            "exact": count.exact,
        },
        "advice": suggested,
        "assumptions": suggested["assumptions"],
    }


def suggest(query: Query) -> Json:
    """Suggest plays.

    Ranks the legal moves, best first, from what the seat on turn can see.
    """
    query.refuse_if_busy()
    hand = query.required_cards("hand")
    position = query.position(hand.cards, held="/hand")
    return _suggestions(query, position, Speller(hand, query.language))


def _suggestions(query: Query, position: Position, speller: Speller) -> Json:
    with query.search() as options:
        found = advice.suggest(position, options)
    return render.viewpoint(position) | {
        "suggestions": [
            {"play": speller.play(one.play), "proof": one.proof}
            | render.estimate(one, query.language)
            for one in found.suggestions
        ],
        "search": render.search(found.search),
        "assumptions": render.assumptions(found.assumptions, query.language),
    }


def bid(query: Query) -> Json:
    """Follow the bidding, and advise on it.

    Replays the calls so far and says who may call what. With the hand of the seat on turn, it
    ranks every legal call. The choice of `blind` or `look` is ranked without reading any hand.
    """
    written, table = query.cards("hand"), query.table()
    hand = written.cards if written else None
    auction = engine.read_auction(table, query.rules, hand)
    seat = query.position().seat if auction.phase == "play" else auction.seat
    landlord = auction.landlord
    reply = {
        "phase": auction.phase,
        "seat": seat,
        "role": None if seat is None or landlord is None else render.role(seat, landlord),
        "legal_calls": auction.legal_calls,
        "landlord": landlord,
        "base": auction.stakes.bid,
        "multiplier": shared_multiplier(query.rules, auction.stakes),
        "bottom_visible": auction.bottom_visible,
    }
    if "blind" in auction.legal_calls:
        return reply | _call_advice(query, table, auction, None)
    if hand is None:
        return reply
    if not auction.legal_calls:
        return reply | {"suggestions": []}
    return reply | _call_advice(query, table, auction, hand)


def _call_advice(query: Query, table: Table, auction: Auction, hand: Cards | None) -> Json:
    bottom = table.bottom if auction.bottom_visible or auction.seat == auction.landlord else None
    first_bidder = table.first_bidder or 0
    with query.search() as options:
        found = advice.advise_call(query.rules, first_bidder, auction.calls, hand, options, bottom)
    return {
        "suggestions": [
            {"call": one.call} | render.estimate(one, query.language) for one in found.suggestions
        ],
        "search": render.search(found.search),
    }


def solve(query: Query) -> Json:
    """Solve a position with open hands.

    Gives the result of perfect play for two or three hands, the best play and a line to the end.
    With two hands, one pass ends a trick. What is not proved within `time_ms` is `unknown`.
    """
    query.refuse_if_busy(heavy=True)
    hands = query.hands()
    held = [hand.cards for hand in hands]
    position = query.position(open_hands=held, held="/hands/")
    with query.search(heavy=True) as options:
        solution = advice.solve(held, position, options, bool(query.fields.get("every_move")))
    for_score = options.objective == "score"
    needed = ("last_play", "bombs", "plays_made") if for_score else ("last_play",)
    mover = Speller(hands[position.seat], query.language)
    spellers = [Speller(hand, query.language) for hand in hands]
    reply = render.viewpoint(position) | {
        "result": solution.result,
        "best": solution.best and mover.play(solution.best),
        "line": [
            {"seat": step.seat, "play": spellers[step.seat].spend(step.play)}
            for step in solution.line
        ],
        "search": render.search(solution.search),
        "assumptions": render.assumptions(position.assumed(*needed), query.language),
    }
    if solution.moves is not None:
        reply["moves"] = [_move(move, mover, for_score) for move in solution.moves]
    if for_score:
        reply["scores"] = solution.scores
    return reply


def _move(move: MoveResult, speller: Speller, for_score: bool) -> Json:
    points = {"score": move.score} if for_score else {}
    return {"play": speller.play(move.play), "result": move.result, **points}


def review(query: Query) -> Json:
    """Review a game.

    For each turn of a finished or unfinished game: the best play from what that seat could see,
    what the actual play gave up, and the result with open hands before and after it.
    """
    query.refuse_if_busy(heavy=True)
    hands = query.hands()
    position = query.position()
    if position.history is None:
        text = Text("a review needs the game's history", "复盘需要完整的出牌记录 history")
        raise ProblemError("invalid_request", [Cause("/table/history", text)])
    with query.search(limits.TIME_MS, heavy=True) as options:
        found = advice.review([hand.cards for hand in hands], position, options)
    spellers = [Speller(hand, query.language) for hand in hands]
    return {
        "turns": [
            _turn(query, index, turn, spellers[turn.seat]) for index, turn in enumerate(found.turns)
        ],
        "summary": [
            asdict(seat) | {"total_loss": round(float(seat.total_loss), render.DIGITS)}
            for seat in found.summary
        ],
        "thrown_away_at": found.thrown_away_at,
        "score": render.score(engine.score(position), query.language),
        "search": render.search(found.search),
    }


def _turn(query: Query, index: int, turn: TurnReview, speller: Speller) -> Json:
    speller.prefer(query.turn(index))
    best = speller.play(turn.best)
    return {
        "seat": turn.seat,
        "play": speller.spend(turn.play),
        "best": best,
        "loss": round(float(turn.loss), render.DIGITS),
        "verdict": turn.verdict,
        "win_probability": round(float(turn.win_probability), render.DIGITS),
        "reasons": [render.reason(found, query.language) for found in turn.reasons],
        "open_hand": asdict(turn.open_hand),
        "stopped_by": turn.stopped_by,
    }
