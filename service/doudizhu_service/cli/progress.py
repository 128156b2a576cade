"""Saying on standard error what slow work is under way. Quick work stays silent."""

import sys
from threading import Event, Thread
from typing import Self, TextIO

from doudizhu_engine.text import Language, Text

_TERMINAL_TICK_SECONDS = 1.0
_LOG_TICK_SECONDS = 5.0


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

    def write(self, line: str, stream: TextIO) -> None:
        """Print a line without spoiling the one that counts."""
        from tqdm import tqdm

        tqdm.write(line, stream, nolock=not stream.isatty())
        stream.flush()

    def _redraw(self) -> None:
        if self._done.wait(_TERMINAL_TICK_SECONDS):
            return
        from tqdm import tqdm

        with tqdm(desc=self._step, bar_format="{desc} ... {elapsed}", leave=False) as line:
            while not self._done.wait(_TERMINAL_TICK_SECONDS):
                line.set_description_str(self._step)

    def _log(self) -> None:
        logged = ""
        while not self._done.wait(_LOG_TICK_SECONDS):
            if self._step != logged:
                logged = self._step
                print(f"doudizhu: {logged}", file=sys.stderr, flush=True)
