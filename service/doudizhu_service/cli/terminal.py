"""All that a command prints goes through here, so that no user's text can steer the terminal."""

import json
import sys
import unicodedata
from collections.abc import Collection, Sequence

_UNSAFE = ("Cc", "Cf", "Cs", "Zl", "Zp")  # controls, unseen formatting, half characters and breaks


def escaped(text: str) -> str:
    """`text` as one inert line. The escapes are JSON's, so JSON keeps its meaning."""
    return text if text.isprintable() else "".join(map(_escape, text))


def show(text: str) -> None:
    print(*map(escaped, text.split("\n")), sep="\n", flush=True)


def complaint(message: str) -> str:
    """A line for standard error."""
    return escaped(f"doudizhu: {message}")


def as_json(value: object, indent: int | None = None) -> str:
    ascii_only = not (sys.stdout.encoding or "").lower().startswith("utf")
    separators = None if indent else (",", ":")
    return json.dumps(value, ensure_ascii=ascii_only, indent=indent, separators=separators)


def align(rows: Sequence[Sequence[str]], right: Collection[int] = ()) -> str:
    """Rows of equal length as lines. The columns in `right` are aligned to the right."""
    from tabulate import tabulate

    sides = ["right" if column in right else "left" for column in range(len(rows[0]))]
    cells = [list(map(escaped, row)) for row in rows]
    return tabulate(cells, tablefmt="plain", colalign=sides, disable_numparse=True)


def _escape(character: str) -> str:
    if unicodedata.category(character) not in _UNSAFE:
        return character
    return json.dumps(character)[1:-1]
