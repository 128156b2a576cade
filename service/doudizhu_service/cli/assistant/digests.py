"""The API's replies, cut to what an assistant needs: a kilobyte or two each."""

from collections.abc import Sequence

from doudizhu_service.problems import Json

_SUGGESTIONS, _FAULTS, _MOVES, _READINGS = 5, 5, 30, 10  # the most that are listed
_BLAMED = ("inaccuracy", "mistake", "blunder")


def suggestions(reply: Json) -> Json:
    return _digest(
        reply,
        "seat role",
        suggestions=[_estimate(one) for one in reply["suggestions"][:_SUGGESTIONS]],
        considered=[_estimate(one, reasons=1) for one in reply.get("considered", ())],
    )


def ruling(reply: Json) -> Json:
    play = reply["play"]
    return _digest(
        reply,
        "valid ranks beats in_hand",
        play=play and _named(play),
        also_reads_as=[_named(one) for one in reply["readings"] if one != play][:_READINGS],
        reason=reply.get("reason", {}).get("text"),
    )


def bidding(reply: Json) -> Json:
    return _digest(
        reply,
        "phase seat legal_calls landlord base multiplier handicap",
        suggestions=[_estimate(one) for one in reply.get("suggestions", ())],
    )


def solution(reply: Json) -> Json:
    moves: dict[str, list[str]] = {}
    for move in reply.get("moves", ()):
        points = "" if move.get("score") is None else f" {move['score']:+}"
        moves.setdefault(move["result"], []).append(_short(move["play"]) + points)
    return _digest(
        reply,
        "seat role result scores",
        best=reply["best"] and _named(reply["best"]),
        line=", ".join(f"{step['seat']}:{_short(step['play'])}" for step in reply["line"]),
        moves={result: _some(plays) for result, plays in moves.items()},
    )


def score(reply: Json) -> Json:
    names = "finished winner base multiplier factors cap scores if_landlord_wins if_farmers_win"
    return _digest(reply, f"{names} handicap")


def review(reply: Json) -> Json:
    numbered = [
        {f"{kind}_number": number} | one
        for kind in ("call", "turn")
        for number, one in enumerate(reply[f"{kind}s"], 1)
    ]
    faults = [one for one in numbered if one["verdict"] in _BLAMED]
    faults.sort(key=lambda one: (_BLAMED.index(one["verdict"]), one["loss"]), reverse=True)
    thrown = reply["thrown_away_at"]
    return _digest(
        reply | {"assumptions": reply["score"]["assumptions"]},
        "",
        seats=[
            _digest(seat, "seat accuracy decisions inaccuracies mistakes blunders")
            for seat in reply["summary"]
            if seat["accuracy"] is not None
        ],
        worst=[_fault(one) for one in faults[:_FAULTS]],
        more_faults=len(faults[_FAULTS:]) or None,
        open_hand_win_lost_at_turn=None if thrown is None else thrown + 1,
        winner=reply["score"]["winner"],
        scores=reply["score"]["scores"],
    )


def _fault(one: Json) -> Json:
    is_turn = "play" in one
    return _digest(
        one,
        "turn_number call_number seat call verdict loss",
        play=_short(one["play"]) if is_turn else None,
        better=_short(one["best"]) if is_turn else one["best"],
        why_worse=[reason["text"] for reason in one["why_worse"][:2]],
    )


def _estimate(one: Json, reasons: int | None = None) -> Json:
    named = {"play": _named(one["play"])} if "play" in one else {}
    why = [reason["text"] for reason in one["reasons"][:reasons]]
    return named | _digest(one, "call win_probability margin expected_score proof", why=why)


def _digest(source: Json, names: str, **more: object) -> Json:
    """The fields of `source` with these `names`, then `more`, then any warnings; nothing empty."""
    fields = {name: source.get(name) for name in names.split()} | more
    fields["assumed"] = _some([one["text"] for one in source.get("assumptions", ())], _FAULTS)
    fields["out_of_time"] = source.get("search", {}).get("stopped_by") == "time" or None
    return {name: value for name, value in fields.items() if value not in (None, "", [], {})}


def _some(items: Sequence[str], most: int = _MOVES) -> list[str]:
    return [*items[:most], *([f"and {len(items) - most} more"] if items[most:] else [])]


def _short(play: Json) -> str:
    cards = play["ranks"] or "pass"
    return f"{cards} as {play['stands_for']}" if "stands_for" in play else cards


def _named(play: Json) -> str:
    return f"{_short(play)} ({play['name']})" if play["ranks"] else "pass"
