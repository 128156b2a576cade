"""The time of /v1/hints on a lead from the worst hands: with eight wilds, and of two decks."""

import random
from itertools import product
from operator import mul
from statistics import fmean

from benchmarks.measuring import new_parser, print_table, timed
from doudizhu_engine import PRESETS, deal
from doudizhu_engine.game.cards import LETTERS, Rank
from doudizhu_engine.game.shape import FOUR_PLAYERS
from doudizhu_service.app import create_app
from doudizhu_service.problems import Json
from doudizhu_service.settings import Settings

_REPEATS = 3  # a hand's time is the least of these, which leaves out the machine's noise
_SIZE = FOUR_PLAYERS.landlord_size


def _wild(source: random.Random) -> Json:
    """Twelve different natural cards give the most plays."""
    ranks = LETTERS[: Rank.SMALL_JOKER]
    wild = source.sample(ranks, 2)
    pool = [rank for rank in ranks if rank not in wild] * source.choice((1, 1, 2, 4))
    hand = "".join(wild * 4 + source.sample([*pool, "B", "R"], 12))
    return {"hand": hand, "table": {"wild": "".join(wild)}}


def _dealt(source: random.Random) -> Json:
    dealt = deal(source.getrandbits(32), rules=PRESETS["four_player"])
    return {"hand": [*dealt.hands[0], *dealt.bottom]}


def _dense(source: random.Random) -> Json:
    """Trios in a row among pairs give the most plays, and the most ways to split a hand."""
    trios = source.randint(3, 11)
    first = source.randint(0, 12 - trios)
    counts = [3 if first <= rank < first + trios else 2 for rank in range(len(LETTERS))]
    while sum(counts) > _SIZE:
        rank = source.choice([rank for rank, count in enumerate(counts) if 0 < count < 3])
        counts[rank] -= min(counts[rank], sum(counts) - _SIZE, source.choice((1, 2, 2)))
    return {"hand": "".join(map(mul, LETTERS, counts))}


def main() -> None:
    options = new_parser(__doc__, deals=100, jobs=False).parse_args()
    client, rows = create_app(Settings(access_log=False)).test_client(), []
    for preset, draw in (
        ("two_wilds", _wild),
        *product(("four_player", "shanghai"), (_dealt, _dense)),
    ):
        source, times, most = random.Random(options.seed), [], 0
        for _ in range(options.deals):
            body, spent = {"rules": preset, **draw(source)}, list[float]()
            for _ in range(_REPEATS):
                with timed(spent):
                    reply = client.post("/v1/hints", json=body)
            times.append(min(spent))
            most = max(most, len((reply.json or {})["responses"]))
        rows.append((preset, draw.__name__[1:], most, f"{fmean(times):.1f}", f"{max(times):.1f}"))
    print_table(("rules", "hands", "most plays", "mean ms", "worst ms"), rows)


if __name__ == "__main__":
    main()
