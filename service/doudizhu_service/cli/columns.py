"""Aligning text in a terminal, where a Chinese character takes two cells."""

from collections.abc import Collection, Sequence
from unicodedata import combining, east_asian_width

_GAP = "  "


def align(rows: Sequence[Sequence[str]], right: Collection[int] = ()) -> str:
    """Rows of equal length as lines. The columns in `right` are aligned to the right."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        padding = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = [
            padding[index] + cell if index in right else cell + padding[index]
            for index, cell in enumerate(row)
        ]
        lines.append(_GAP.join(cells).rstrip())
    return "\n".join(lines)


def _width(text: str) -> int:
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in text if not combining(char))
