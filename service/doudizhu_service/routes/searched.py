"""The routes that search. Their docstrings describe them in the API reference."""

import doudizhu_engine as engine
from doudizhu_client import results
from doudizhu_engine import PASS, IllegalError, Play, Position, Text, advice
from doudizhu_engine.game.cards import LETTERS, NO_CARDS
from doudizhu_engine.game.scoring import shared_multiplier
from doudizhu_engine.notation.turns import WrittenTurn
from doudizhu_engine.notation.written import Written
from doudizhu_service import limits
from doudizhu_service.problems import Cause, Json, ProblemError
from doudizhu_service.routes.other_hands import OtherHands
from doudizhu_service.routes.plain import hints_for, judge, ruling_on, selection
from doudizhu_service.routes.query import Query
from doudizhu_service.routes.render import Renderer, role, viewpoint
from doudizhu_service.routes.searching import Search
from doudizhu_service.routes.spelling import Speller


def analyze(query: Query, search: Search) -> Json:
    """Analyse a position.

    Everything in one call: the hand's best split, the type of the selected cards, the hints, the
    score, the card counter and searched suggestions. A legal selection is considered too.
    """
    search = search.for_plays()
    search.refuse_if_busy(heavy=bool(query.fields.get("explain")))
    hand, selected = query.required_cards("hand"), selection(query)
    position = query.position(hand.cards, held="/hand")
    speller = Speller(hand, query.language)
    render = Renderer(query.language, speller).reply
    suggested = _suggestions(query, search, position, hand, selected)
    splitter = Speller(hand, query.language)
    plays = engine.best_split(hand.cards, position.seat_rules, position.wild)
    split, count = [*map(splitter.spend, plays)], engine.count_cards(position)
    whole = engine.classify(hand.cards, query.rules, position.wild)
    unseen = dict(zip(LETTERS, count.unseen.counts, strict=True))
    return render(
        results.Analysis,
        **viewpoint(position),
        hand=render(
            results.HandAnalysis, ranks=hand.cards, play=whole, min_plays=len(split), split=split
        ),
        selected=selected and ruling_on(query, position, selected, hand),
        hints=hints_for(query, position, selected, speller),
        score=engine.score(position),
        counter=render(results.CardCounter, count, unseen=unseen),
        advice=suggested,
        assumptions=suggested["assumptions"],
    )


def suggest(query: Query, search: Search) -> Json:
    """Suggest plays.

    Ranks the legal moves, best first, from what the seat on turn can see.
    """
    search = search.for_plays()
    search.refuse_if_busy(heavy=bool(query.fields.get("explain")))
    hand = query.required_cards("hand")
    position = query.position(hand.cards, held="/hand")
    return _suggestions(query, search, position, hand, None)


def _suggestions(
    query: Query, search: Search, position: Position, hand: Written, selected: WrittenTurn | None
) -> Json:
    asked = _considered(query, position, hand, selected)
    others = OtherHands(query, position) if query.fields.get("explain") else None
    with search.run(heavy=bool(others)) as options:
        plays, held = [play for play, _ in asked], others.bottom_held if others else NO_CARDS
        found = advice.suggest(position, options, plays, explain=bool(others), bottom_held=held)
    speller = Speller(hand, query.language)

    def own_speller(preferred: Written | None) -> Speller:
        fresh = Speller(hand, query.language)
        if preferred:
            fresh.prefer(preferred)
        return fresh

    def suggestion(one: advice.Suggestion, written: Written | None = None) -> Json:
        line = others.line(one.line, own_speller(written)) if others and one.line else None
        render = Renderer(query.language, own_speller(written) if written else speller).reply
        return render(results.Suggestion, one, line=line)

    considered = [*map(suggestion, found.considered, [written for _, written in asked])]
    return Renderer(query.language).reply(
        results.Advice,
        found,
        **viewpoint(position),
        suggestions=[*map(suggestion, found.suggestions)],
        considered=considered if asked or "consider" in query.fields else None,
        beliefs=others.beliefs(found.beliefs or ()) if others else None,
    )


def _considered(
    query: Query, position: Position, hand: Written, selected: WrittenTurn | None
) -> list[tuple[Play, Written]]:
    """The plays of `consider`, which must be legal, and then a selection that is."""
    asked = []
    for index, source in enumerate(query.fields.get("consider", ())):
        turn, written = query.declared(source, f"/consider/{index}")
        ruling = judge(turn, position)
        if ruling.reason is not None and ruling.play is not PASS:
            raise IllegalError(ruling.reason.text, f"/consider/{index}")
        asked.append((ruling.play or PASS, written))
    if selected is not None and selected.turn.cards in hand.cards:
        ruling = judge(selected.turn, position)
        legal = ruling.reason is None or ruling.play is PASS
        if legal and ruling.play not in [play for play, _ in asked]:
            asked.append((ruling.play or PASS, selected.written))
    return asked


def bid(query: Query, search: Search) -> Json:
    """Follow the bidding, and advise on it.

    Replays the calls so far and says who may call what. With the hand of the seat on turn, it
    ranks every legal call. The choice of `blind` or `look` is ranked without reading any hand.
    """
    written, table = query.cards("hand"), query.table()
    hand = written.cards if written else None
    auction = engine.read_auction(table, query.rules, hand)
    # The last wild rank is revealed only after the calls, so play may have to wait for it.
    begun = len(query.wild) == query.rules.wilds or table.history or table.last_play
    seat = query.position().seat if auction.phase == "play" and begun else auction.seat
    landlord, found = auction.landlord, None
    blind = "blind" in auction.legal_calls
    if blind or (hand is not None and auction.legal_calls):
        held, first = None if blind else hand, table.first_bidder or 0
        bottom = table.bottom if auction.bottom_visible or auction.seat == landlord else None
        with search.run() as options:
            asked = query.rules, first, auction.calls, held, options, bottom
            found = advice.advise_call(
                *asked,
                wild=table.wild,
                shown=table.shown,
                factors=table.factors,
                skills=table.skills,
                balances=table.balances,
            )
    return Renderer(query.language).reply(
        results.Bidding,
        auction,
        seat=seat,
        role=None if seat is None or landlord is None else role(seat, landlord),
        base=auction.stakes.bid,
        multiplier=shared_multiplier(query.rules, auction.stakes, auction.taken),
        handicap=query.rules.handicap(auction.stakes.robs) if query.rules.players == 2 else None,
        suggestions=found.suggestions if found else None if hand is None else (),
        search=found and found.search,
    )


def solve(query: Query, search: Search) -> Json:
    """Solve a position with open hands.

    Gives the result of perfect play for two or three hands, the best play and a line to the end.
    With two hands, one pass ends a trick. What is not proved within `time_ms` is `unknown`.
    """
    search.refuse_if_busy(heavy=True)
    hands = [hand for hand in query.hands() if hand is not None]
    held = [hand.cards for hand in hands]
    position = query.position(open_hands=held, held="/hands/")
    with search.run(heavy=True) as options:
        solution = advice.solve(held, position, options, bool(query.fields.get("every_move")))
    for_score = options.objective == "score"
    needed = ("last_play", "bombs", "plays_made") if for_score else ("last_play",)
    spellers = [Speller(hand, query.language) for hand in hands]
    reply = Renderer(query.language, Speller(hands[position.seat], query.language)).reply(
        results.Solution,
        solution,
        **viewpoint(position),
        line=[
            {"seat": one.seat, "play": spellers[one.seat].spend(one.play)} for one in solution.line
        ],
        assumptions=position.assumed("history", "seat", *needed),
    )
    if for_score:  # points that were asked for, and not proved, are null
        reply.setdefault("scores", None)
        for move in reply.get("moves", ()):
            move.setdefault("score", None)
    return reply


def review(query: Query, search: Search) -> Json:
    """Review a game.

    For each call and turn of a finished or unfinished game: the best from what that seat could see,
    what the actual one gave up and why, and the result with open hands before and after a turn.
    """
    search.refuse_if_busy(heavy=True)
    hands, position = query.hands(), query.position()
    if position.history is None and position.trusted is None:
        text = Text("a review needs the game's history", "复盘需要完整的出牌记录 history")
        raise ProblemError("invalid_request", [Cause("/table/history", text)])
    held = [None if hand is None else hand.cards for hand in hands]
    with search.run(limits.TIME_MS, heavy=True) as options:
        found = advice.review(held, position, options, first_wild=query.first_wild)
    spellers = {
        seat: Speller(query.with_bottom(hand, seat, position), query.language)
        for seat, hand in enumerate(hands)
        if hand is not None
    }
    render, turns = Renderer(query.language).reply, []
    for turn, written in zip(found.turns, query.turns(position), strict=True):
        speller = spellers.get(turn.seat) or Speller(written, query.language, placed=False)
        speller.prefer(written)
        best = None if turn.best is None else speller.play(turn.best)
        turns.append(render(results.TurnReview, turn, best=best, play=speller.spend(turn.play)))
    return render(results.Review, found, turns=turns, score=engine.score(position))
