"""Saying on standard error what slow work is under way. Quick work stays silent."""

import sys
from threading import Event, Thread
from time import monotonic
from typing import Self

from doudizhu_engine.text import Language, Text

_TERMINAL_TICK_SECONDS = 1.0
_LOG_TICK_SECONDS = 5.0
_ERASE_LINE = "\r\x1b[K"


class Progress:
    """A terminal gets one line that counts the seconds; a log gets a line for each slow step."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._step = ""
        self._done = Event()
        self._ticker = Thread(target=self._redraw if sys.stderr.isatty() else self._log)

    def __enter__(self) -> Self:
        self._ticker.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._ticker.join()

    def show(self, step: Text) -> None:
        self._step = step.render(self._language)

    def _redraw(self) -> None:
        started, erase = monotonic(), ""
        while not self._done.wait(_TERMINAL_TICK_SECONDS):
            erase = _ERASE_LINE
            _write(f"{erase}{self._step} ... {monotonic() - started:.0f} s")
        _write(erase)

    def _log(self) -> None:
        logged = ""
        while not self._done.wait(_LOG_TICK_SECONDS):
            if self._step != logged:
                logged = self._step
                _write(f"doudizhu: {logged}\n")


def _write(text: str) -> None:
    print(text, end="", file=sys.stderr, flush=True)
