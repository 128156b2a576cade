"""Reading the examples out of the Markdown pages."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]
EXAMPLE_URL = "http://127.0.0.1:8000"

_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_HEREDOC = re.compile(r"<<\s*'?(\w+)")


def blocks(page, url):
    """Each fenced block as (language, line number, code), addressed to the server at `url`."""
    text = page.read_text(encoding="utf-8")
    for match in _BLOCK.finditer(text):
        yield match[1], text.count("\n", 0, match.start(2)), match[2].replace(EXAMPLE_URL, url)


def prose(page):
    return _BLOCK.sub("", page.read_text(encoding="utf-8"))


def commands(script):
    """A shell script's commands, each with its continued lines or here-document."""
    command = ""
    for line in script.splitlines():
        command += line.removeprefix("" if command else "$ ") + "\n"
        if _is_complete(command):
            yield command.strip()
            command = ""


def _is_complete(command):
    if heredoc := _HEREDOC.search(command):
        return command.endswith(f"\n{heredoc[1]}\n")
    try:
        shlex.split(command, comments=True)
    except ValueError:
        return False
    return not command.endswith(("\\\n", "|\n"))
