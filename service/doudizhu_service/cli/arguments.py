"""The commands and their options.

An option that sets a field of the request has that field's JSON Pointer as its `dest`.
"""

import re
from argparse import Action, ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from functools import partial
from typing import Any, NoReturn, Protocol

from doudizhu_service.cli.failure import CommandError

_EXAMPLES = """\
examples:
  doudizhu analyze "3 44 555 10 J Q K A" --last 9
  doudizhu analyze 479KK --rules wild --wild 7 --last 88
  doudizhu hints 3445559JJ --last 33
  doudizhu hints 345A22777788 --rules shanghai
  doudizhu score --bid 3 --bombs 1 --left 0,17,17
  doudizhu solve 3355K 44A --every-move
  doudizhu bid 3455678TTJQKAA22R --calls 1
  doudizhu review game.json
  doudizhu review games.jsonl more/*.json > reviews.jsonl
  doudizhu serve --port 8000
"""
_MOST_JOBS = 256
NOT_KNOWN = ("?", "？")
_FROM_FILE = "a request in JSON, or - for standard input; other options override its fields"


class Options(Protocol):
    """A parser, or a group of its options."""

    def add_argument(self, *names: str, **more: Any) -> Action: ...


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CommandError(f"{message}; see {self.prog} --help")


class _Version(Action):
    """Reads the package's metadata only when asked, since that is slow."""

    def __call__(self, parser: ArgumentParser, *_: object) -> None:
        from importlib.metadata import version

        print(version("doudizhu-advisor"))
        parser.exit()


def build_parser() -> ArgumentParser:
    parser = _Parser(
        prog="doudizhu",
        description="A Dou Dizhu (斗地主) advisor.",
        epilog=_EXAMPLES,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, about, add_options in (
        ("analyze", "suggest plays for a hand", _analyze),
        ("hints", "list the legal plays, as a hint button would", _hints),
        ("score", "settle a game, or show what is at stake", _score),
        ("solve", "solve a position with open hands", _solve),
        ("bid", "advise on a call", _bid),
        ("review", "judge each call and turn of a game", _review),
        ("serve", "run the HTTP service", _serve),
        ("mcp", "serve an assistant by the Model Context Protocol", _source),
    ):
        add_options(
            commands.add_parser(name, help=about, description=f"{about[0].upper()}{about[1:]}.")
        )
    return parser


def _analyze(parser: ArgumentParser) -> None:
    _hand_or_files(parser, "also say what these cards are")
    about = "plays to search as fully as the best, one an argument"
    _field(parser, "--consider", "/consider", "PLAY", about, nargs="+")
    about = "also show the likely next turns, and what the others are likely to hold"
    _flag(parser, "--explain", "/explain", about)
    _skills(_game(parser))
    _common(parser)
    number = partial(_field, _search(parser), type=int)
    number("--top", "/search/top", "N", "plays to suggest (default: 3)")
    number("--skill", "/search/skill", "N", "play as a robot of skill 1 to 10 (default: 10)")


def _hints(parser: ArgumentParser) -> None:
    _hand_or_files(parser, "the cards now selected, which the next hint follows")
    about = "all (default), or cheapest for one play of each type, length and rank"
    _field(parser, "--kickers", "/kickers", "NAME", about)
    _game(parser)
    _common(parser)


def _score(parser: ArgumentParser) -> None:
    about = 'a game in JSON, with its "table", or one a line'
    parser.add_argument("files", metavar="FILE", nargs="*", help=about)
    _files(parser)
    _game(parser)
    _common(parser)


def _hand_or_files(parser: ArgumentParser, selected: str) -> None:
    about = "the cards that you hold, such as 3 44 555 10 J Q K A, or .json and .jsonl files"
    parser.add_argument("/hand", metavar="CARDS", nargs="*", help=about)
    _files(parser)
    _field(parser, "--selected", "/selected", "CARDS", selected)


def _files(parser: ArgumentParser) -> None:
    about = f"{_FROM_FILE}; it may be JSON Lines, and the option may be repeated"
    parser.add_argument("--file", "-f", action="append", help=about)
    _jobs(parser)


def _solve(parser: ArgumentParser) -> None:
    about = "the hands by seat, one an argument"
    parser.add_argument("/hands", metavar="HAND", nargs="*", help=about)
    parser.add_argument("--file", "-f", help=_FROM_FILE)
    _flag(parser, "--every-move", "/every_move", "give a result for each legal move")
    _position(parser)
    _common(parser)
    _search(parser)


def _bid(parser: ArgumentParser) -> None:
    about = "your cards; without them, only the legal calls are given"
    parser.add_argument("/hand", metavar="CARDS", nargs="*", help=about)
    parser.add_argument("--file", "-f", help=_FROM_FILE)
    table = _table(parser)
    _calls(table)
    _skills(table)
    _common(parser)
    _search(parser)


def _review(parser: ArgumentParser) -> None:
    about = 'a game in JSON, with "hands" and "table", or one a line (default: standard input)'
    parser.add_argument("file", metavar="FILE", nargs="*", help=about)
    _jobs(parser)
    _skills(parser)
    _balances(parser)
    _common(parser)
    _search(parser)


def _serve(parser: ArgumentParser) -> None:
    parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
    parser.add_argument("--port", type=int, help="the port, or 0 for any free one (default: 8000)")
    parser.add_argument("--workers", type=int, help="worker processes (default: one a CPU)")


def _jobs(parser: ArgumentParser) -> None:
    about = "answer this many requests at once, in JSON Lines (default for several: one a CPU)"
    parser.add_argument("--jobs", "-j", metavar="N", type=_job_count, help=about)


def _source(parser: ArgumentParser) -> None:
    about = "the language of the answer (default: the locale's)"
    parser.add_argument("--lang", type=str.lower, choices=("en", "zh"), help=about)
    about = "ask this server, with the key in $DOUDIZHU_CLIENT_KEY if it needs one"
    parser.add_argument("--url", help=about)


def _table(parser: ArgumentParser) -> Options:
    table = parser.add_argument_group("the table", "Seats count from 0 in order of play.")
    _field(table, "--table", "/table", "JSON", "any fields of the API's table")
    _field(table, "--wild", "/table/wild", "RANKS", "the wild ranks, such as 7 or 59")
    about = "a multiplier of the room's own, or of one farmer's stake; may be repeated"
    _field(
        table, "--factor", "/table/factors", "NAME=N[@SEAT]", about, type=_factor, action="append"
    )
    _balances(table)
    return table


def _balances(table: Options) -> None:
    about = "by seat, the most that it can lose, with ? for no limit"
    _field(table, "--balances", "/table/balances", "N,N,...", about, type=_numbers)


def _skills(table: Options) -> None:
    about = "by seat, how well it plays, from 0 for at random to 10, with ? for not known"
    _field(table, "--skills", "/table/skills", "N,N,...", about, type=partial(_numbers, kind=float))


def _position(parser: ArgumentParser) -> Options:
    table = _table(parser)
    number = partial(_field, table, type=int)
    _field(table, "--last", "/table/last_play", "CARDS", "the play to beat (default: you lead)")
    number("--last-seat", "/table/last_seat", "SEAT", "who made it (default: the seat before)")
    number("--seat", "/table/seat", "SEAT", "the seat on turn (default: the landlord)")
    number("--landlord", "/table/landlord", "SEAT", "the landlord's seat (default: 0)")
    number("--bid", "/table/bid", "N", "the winning bid (default: 1)")
    number("--robs", "/table/robs", "N", "how many times a seat robbed")
    about = "by seat, 1, 2 or 4, when everyone may double"
    _field(table, "--doubles", "/table/doubles", "N,N,...", about, type=_numbers)
    _field(
        table, "--doubled", "/table/doubled", "SEAT,...", "the farmers who doubled", type=_numbers
    )
    _flag(table, "--redoubled", "/table/redoubled", "the landlord redoubled")
    _flag(table, "--blind", "/table/blind", "the landlord took blind")
    _flag(table, "--forced", "/table/forced", "the landlord was forced to take, as all passed")
    number("--bombs", "/table/bombs", "N", "bombs played, counting the rocket")
    return table


def _game(parser: ArgumentParser) -> Options:
    """A position, and all that may have led to it."""
    table = _position(parser)
    numbers = partial(_field, table, type=_numbers)
    numbers("--left", "/table/cards_left", "N,N,...", "cards left, by seat")
    numbers("--plays-made", "/table/plays_made", "N,N,...", "turns that were no pass, by seat")
    numbers("--bombs-made", "/table/bombs_made", "N,N,...", "bombs played, by seat")
    about = "every turn, one an argument, or a whole log as one"
    _field(table, "--history", "/table/history", "TURN", about, nargs="+")
    about = "by seat, the cards held face up, with ? for a hidden hand"
    _field(table, "--shown", "/table/shown", "CARDS", about, nargs="+")
    _field(table, "--bottom", "/table/bottom", "CARDS", "the bottom cards")
    _calls(table)
    return table


def _calls(table: Options) -> None:
    _field(table, "--calls", "/table/calls", "CALL", "the calls so far, as in: 1 pass", nargs="+")
    about = "the seat that called first (default: 0)"
    _field(table, "--first-bidder", "/table/first_bidder", "SEAT", about, type=int)


def _common(parser: ArgumentParser) -> None:
    parser.set_defaults(searches=False)
    about = (
        "classic (default), casual, chengdu, rob, happy, wild, two_wilds, two_player, "
        "no_shuffle, four_player, shanghai, or options in JSON"
    )
    _field(parser, "--rules", "/rules", "RULES", about)
    about = "standard (default), douzero, rlcard, botzone, ranks, openspiel, or a map in JSON"
    _field(parser, "--notation", "/notation", "NAME", about)
    parser.add_argument("--json", action="store_true", help="print the API's reply as JSON")
    _source(parser)


def _search(parser: ArgumentParser) -> Options:
    parser.set_defaults(searches=True)
    search = parser.add_argument_group("the search")
    _field(search, "--level", "/search/level", "NAME", "random, instant, normal (default) or deep")
    _field(search, "--objective", "/search/objective", "NAME", "score or win")
    _field(search, "--time-ms", "/search/time_ms", "MS", "a hard ceiling", type=int)
    _field(search, "--seed", "/search/seed", "N", "fixes its random choices", type=int)
    return search


def _field(to: Options, flag: str, pointer: str, shown: str, about: str, **more: Any) -> None:
    to.add_argument(flag, dest=pointer, metavar=shown, help=about, **more)


def _flag(to: Options, flag: str, pointer: str, about: str) -> None:
    to.add_argument(flag, dest=pointer, action="store_const", const=True, help=about)


def _numbers(text: str, kind: type[float] = int) -> list[float | None]:
    try:
        words = re.findall(r"[^\s,，、]+", text)
        return [None if word in NOT_KNOWN else kind(word) for word in words]
    except ValueError:
        raise ArgumentTypeError(
            "write numbers by seat, as 9,12,11, with ? for one not known"
        ) from None


def _job_count(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= _MOST_JOBS):
        raise ArgumentTypeError(f"write a number from 1 to {_MOST_JOBS}")
    return int(text)


def _factor(text: str) -> dict[str, object]:
    found = re.fullmatch(r"(.*)[=＝]\s*(\d{1,9})\s*(?:[@＠]\s*(\d{1,9})\s*)?", text)
    if found is None:
        raise ArgumentTypeError("write a factor as bottom=4, or as card=3@2 for seat 2 alone")
    return {"name": found[1].strip(), "times": int(found[2]), "seat": found[3] and int(found[3])}
