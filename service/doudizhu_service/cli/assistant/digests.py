"""The API's replies, cut to what an assistant needs: a kilobyte or two each."""

from collections.abc import Sequence

from doudizhu_engine.advice.reviewing.verdicts import FAULTS
from doudizhu_service.problems import Json

_SUGGESTIONS, _WORST, _MOVES, _READINGS = 5, 5, 30, 10  # the most that are listed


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
        length = "" if move["plays_to_win"] is None else f" in {move['plays_to_win']}"
        moves.setdefault(move["result"], []).append(_named(move["play"]) + points + length)
    return _digest(
        reply,
        "seat role result plays_to_win scores",
        best=reply["best"] and _named(reply["best"]),
        line=" / ".join(f"{step['seat']}: {_named(step['play'])}" for step in reply["line"]),
        moves={result: _some(plays) for result, plays in moves.items()},
        only_hints_listed=reply.get("moves_listed") == "hints" or None,
    )


def score(reply: Json) -> Json:
    names = "finished winner base multiplier factors cap scores if_landlord_wins if_farmers_win"
    return _digest(reply, f"{names} handicap", cuts=_cuts(reply))


def review(reply: Json) -> Json:
    numbered = [
        {f"{kind}_number": number} | one
        for kind in ("call", "turn")
        for number, one in enumerate(reply[f"{kind}s"], 1)
    ]
    faults = [one for one in numbered if one["verdict"] in FAULTS]
    faults.sort(key=lambda one: (FAULTS.index(one["verdict"]), one["loss"]), reverse=True)
    thrown = reply["thrown_away_at"]
    return _digest(
        reply | {"assumptions": reply["score"]["assumptions"]},
        "",
        seats=[
            _digest(seat, "seat accuracy decisions inaccuracies mistakes blunders skill")
            for seat in reply["summary"]
            if seat["accuracy"] is not None
        ],
        worst=[_fault(one) for one in faults[:_WORST]],
        more_faults=len(faults[_WORST:]) or None,
        unclear=sum(one["verdict"] == "unclear" for one in numbered) or None,
        open_hand_win_lost_at_turn=None if thrown is None else thrown + 1,
        winner=reply["score"]["winner"],
        scores=reply["score"]["scores"],
        cuts=_cuts(reply["score"]) if reply["score"]["finished"] else None,
    )


def _cuts(score: Json) -> list[Json]:
    return [{"winner": cut["winner"], "text": cut["text"]} for cut in score["cuts"]]


def _fault(one: Json) -> Json:
    is_turn = "play" in one
    return _digest(
        one,
        "turn_number call_number seat call verdict loss",
        play=_named(one["play"]) if is_turn else None,
        better=_named(one["best"]) if is_turn else one["best"],
        why_worse=[reason["text"] for reason in one["why_worse"][:2]],
    )


def _estimate(one: Json, reasons: int | None = None) -> Json:
    named = {"play": _named(one["play"])} if "play" in one else {}
    why = [reason["text"] for reason in one["reasons"][:reasons]]
    return named | _digest(one, "call win_probability margin expected_score proof", why=why)


def _digest(source: Json, names: str, **more: object) -> Json:
    """The fields of `source` with these `names`, then `more`, then any warnings; nothing empty."""
    fields = {name: source.get(name) for name in names.split()} | more
    fields["assumed"] = _some([one["text"] for one in source.get("assumptions", ())], _WORST)
    fields["out_of_time"] = source.get("search", {}).get("stopped_by") == "time" or None
    return {name: value for name, value in fields.items() if value not in (None, "", [], {})}


def _some(items: Sequence[str], most: int = _MOVES) -> list[str]:
    return [*items[:most], *([f"and {len(items) - most} more"] if items[most:] else [])]


def _named(play: Json) -> str:
    """As the command line prints it, which reads back as the same play."""
    meant = f" = {play['stands_for']}" if "stands_for" in play else ""
    return f"{play['ranks']}{meant} ({play['name']})" if play["ranks"] else "pass"
