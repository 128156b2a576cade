"""Requests to send: real ones from random games, and damaged copies of them."""

import copy
import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from random import Random
from typing import Any, NamedTuple

from doudizhu_engine import PRESETS, Play, PlayType, Rules
from doudizhu_engine.game.auction import run_auction
from doudizhu_service.problems import Json
from doudizhu_service.routes import render
from tests.random_games import Game, random_game

_SEARCH_MS = 3
_ODD_VALUES: tuple[Any, ...] = (
    *(None, True, False, 0, 1, 2, 3, -1, 17, 20, 21, 2.5, 1e300, 2**63 - 1, 2**64),
    *("", " ", "pass", "3", "33", "2222", "BR", "X", "10", "♠", "王炸", "\ud800", "\0", "3" * 600),
    *([], [[]], [None], [0], [0, 0, 0], [1, 1, 1], [20, 17, 17], ["", "", ""], ["3", "4"], {}),
    *("take", "double", "chengdu", "douzero", "botzone", {"_schema": 1}, {"a/b~": {}}),
    *("7", "59", "对3", "3-7", "地主：3 / 农民：4", "3,,,4", "two_player", "two_wilds", "ranks"),
    *({"cards": "33", "seat": 1}, {"cards": "7", "type": "bomb"}, [{"name": "a", "times": 2}]),
)
_TABLE_FIELDS = (
    *("landlord", "bottom", "first_bidder", "calls", "bid", "blind", "robs", "doubled"),
    *("redoubled", "history", "seat", "last_play", "last_seat", "cards_left", "played"),
    *("plays_made", "bombs", "wild", "shown", "doubles", "factors"),
)


class Request(NamedTuple):
    path: str
    body: Json

    def encoded(self) -> bytes:
        return json.dumps(self.body).encode()


def random_rules(random: Random) -> Rules:
    """A preset for three with no wilds, half of the time with its options changed."""
    preset = PRESETS[random.choice(("classic", "casual", "chengdu", "rob"))]
    if random.random() < 0.5:
        return preset
    flags = ("kickers_may_repeat", "rocket_as_kickers", "bomb_as_kickers", "spring")
    options: Json = {name: random.random() < 0.5 for name in (*flags, "three_twos_force")}
    return replace(
        preset,
        banned=frozenset(random.sample(list(PlayType)[2:], random.randrange(4))),
        doubling=random.choice(("off", "per_farmer", "table")),
        max_multiplier=random.choice((None, 2, 6, 16)),
        unit=random.choice((1, 5, 1_000_000)),
        **options,
    )


def _any_rules(random: Random) -> Rules:
    """As `random_rules`, or half of the time a variant or a room's own kind of doubling."""
    if random.random() < 0.5:
        return random_rules(random)
    preset = PRESETS[random.choice(("happy", "wild", "two_wilds", "two_player"))]
    return replace(preset, any_wings=random.random() < 0.2, trust_history=random.random() < 0.3)


def _deal_table(game: Game) -> Json:
    table: Json = {"first_bidder": game.first_bidder, "calls": game.calls}
    wild = {"wild": "".join(map(str, game.wild))} if game.wild else {}
    return table | {"bottom": str(game.bottom)} | wild


def _turn(game: Game, play: Play) -> Json | str:
    """Declared, if the rules could give its cards another reading."""
    if play.is_pass or not (game.wild or game.rules.any_wings):
        return str(play)
    return {"cards": str(play), "type": str(play.type), "rank": str(play.rank)}


def history_table(game: Game, turn: int) -> Json:
    return _deal_table(game) | {"history": [_turn(game, play) for play in game.plays[:turn]]}


def snapshot_table(game: Game, turn: int) -> Json:
    seats, latest = range(len(game.hands)), game.latest(turn)
    last = {"last_play": _turn(game, game.plays[latest or 0]), "last_seat": game.seat(latest or 0)}
    return {
        **_deal_table(game),
        "seat": game.seat(turn),
        **({} if latest is None else last),
        "cards_left": [len(game.held(seat, turn)) for seat in seats],
        "played": [str(game.played(seat, turn)) for seat in seats],
        "plays_made": [len(game.plays_by(seat, turn)) for seat in seats],
        "bombs": sum(play.is_bomb for play in game.plays[:turn]),
    }


def real_requests(random: Random) -> Iterator[Request]:
    """An endless mix over every POST route, all valid, with the searches kept cheap."""
    for seed in count():
        game = random_game(random, _any_rules(random))
        rules = {"rules": json.loads(json.dumps(render.rules(game.rules)))}
        hands = [str(hand) for hand in game.hands]
        yield Request("/v1/deal", {"seed": seed, "notation": random.choice(("rlcard", "botzone"))})
        for path, body in (
            _call_request(random, game),
            Request("/v1/score", {"table": snapshot_table(game, len(game.plays))}),
            Request(
                "/v1/review", {"hands": hands, "table": history_table(game, random.randrange(4))}
            ),
            *(one for _ in range(4) for one in _turn_requests(random, game)),
        ):
            cheap = path in ("/v1/classify", "/v1/hints", "/v1/score")
            yield Request(path, body | rules | ({} if cheap else {"search": _search(random)}))


def _search(random: Random) -> Json:
    return {
        "level": random.choice(("random", "instant", "instant", "instant", "normal")),
        "objective": random.choice(("score", "win")),
        "time_ms": _SEARCH_MS,
        "seed": random.getrandbits(63),
    }


def _call_request(random: Random, game: Game) -> Request:
    calls = game.calls[: random.randrange(len(game.calls))]
    auction = run_auction(game.rules, game.first_bidder, calls)
    hand = game.hands[auction.seat or 0]
    if auction.seat == game.landlord and auction.landlord is None:
        hand -= game.bottom
    known = game.wild[:-1] if auction.landlord is None else game.wild
    table = {"first_bidder": game.first_bidder, "calls": calls, "wild": "".join(map(str, known))}
    return Request("/v1/bid", {"hand": str(hand), "table": table})


def _turn_requests(random: Random, game: Game) -> Iterator[Request]:
    turn = random.randrange(len(game.plays))
    table = random.choice((history_table, snapshot_table))(game, turn)
    for name in ("bottom", "cards_left", "played", "plays_made", "bombs"):
        if random.random() < 0.4:
            table.pop(name, None)
    if random.random() < 0.2:
        seats, shown = range(len(game.hands)), random.randrange(len(game.hands))
        table["shown"] = [str(game.held(seat, turn)) if seat == shown else None for seat in seats]
        table["factors"] = [{"name": "open hand", "times": 2}]
    hand, play = str(game.held(game.seat(turn), turn)), str(game.plays[turn])
    yield Request("/v1/classify", {"cards": play, "table": table})
    yield Request("/v1/hints", {"hand": hand, "table": table, "selected": play})
    path = random.choice(("/v1/analyze", "/v1/suggest", "/v1/solve", "/v1/score"))
    if path == "/v1/solve":
        hands = [str(game.held(seat, turn)) for seat in range(len(game.hands))]
        yield Request(path, {"hands": hands, "table": table, "every_move": turn % 2 == 0})
    else:
        yield Request(path, {"table": table} | ({} if path == "/v1/score" else {"hand": hand}))


def damage(random: Random, request: Request) -> Request:
    """A copy with a value or two replaced, nudged, dropped or added. It may still be valid."""
    body = copy.deepcopy(request.body)
    for _ in range(random.randint(1, 2)):
        if isinstance(body.get("table"), dict) and random.random() < 0.3:
            body["table"][random.choice(_TABLE_FIELDS)] = copy.deepcopy(random.choice(_ODD_VALUES))
        elif places := list(_places(body)):
            _change(random, *random.choice(places))
    if "search" in request.body:  # keep it cheap whatever happened
        search = body.get("search") or {}
        body["search"] = search | {"time_ms": _SEARCH_MS} if isinstance(search, dict) else search
    return Request(request.path, body)


def _places(node: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(node, dict | list):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from _places(node[key])


def _change(random: Random, parent: Any, key: Any) -> None:
    value, roll = parent[key], random.random()
    if roll < 0.25:
        del parent[key]
    elif roll < 0.7 and type(value) is int:
        parent[key] = value + random.choice((-1, 1))
    elif roll < 0.7 and isinstance(value, str):
        parent[key] = value[random.randrange(2) :] + random.choice(("", *"3456789TJQKA2BR"))
    else:
        parent[key] = copy.deepcopy(random.choice(_ODD_VALUES))
