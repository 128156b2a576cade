"""The server's settings, from `DOUDIZHU_*` variables."""

import difflib
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from marshmallow import ValidationError, fields, validate

from doudizhu_engine.errors import quote
from doudizhu_service.serving.cpus import usable_cpus

PREFIX = "DOUDIZHU_"

_SHORTEST_QUEUE, _LONGEST_QUEUE = 8, 64
_ORIGIN = re.compile(r"\*|https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d+)?")
_KEY = re.compile(r"[!-~]+")


class SettingsError(ValueError):
    """The server cannot start as it is set up. The message says what to change."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8000
    workers: int = field(default_factory=usable_cpus)
    search_slots: int | None = None
    search_queue: int | None = None
    api_keys: tuple[str, ...] = field(default=(), repr=False)
    cors_origins: tuple[str, ...] = ()
    access_log: bool = True

    @property
    def slots(self) -> int:
        """Searches at once over all workers: one a worker, and no more than there are CPUs."""
        return self.search_slots or min(self.workers, usable_cpus())

    @property
    def slots_per_worker(self) -> int:
        """One more than an even share, for a worker that has drawn more of the searches."""
        return min(math.ceil(self.slots / self.workers) + 1, self.slots)

    @property
    def queue(self) -> int:
        if self.search_queue is None:
            return min(max(2 * self.slots, _SHORTEST_QUEUE), _LONGEST_QUEUE)
        return self.search_queue


def load_settings(environ: Mapping[str, str], **options: object) -> Settings:
    """Settings from the environment. `options` are the command line's, and win unless None."""
    values = {}
    for name, kind in _FIELDS.items():
        source, text = PREFIX + name.upper(), environ.get(PREFIX + name.upper())
        if options.get(name) is not None:
            source, text = f"--{name}", str(options[name])
        # An empty list of keys is more likely a missing secret than a wish to be open.
        if text is not None and (text.strip() or name == "api_keys"):
            try:
                values[name] = kind.deserialize(text.strip())
            except ValidationError as error:
                raise SettingsError(" ".join([source, *error.messages])) from None
    return Settings(**values)


def misspelt(environ: Mapping[str, str]) -> list[str]:
    """A warning for each variable that is nearly a setting's name."""
    known = [name.upper() for name in (*_FIELDS, "cache_dir")]
    given = [name.removeprefix(PREFIX) for name in sorted(environ) if name.startswith(PREFIX)]
    return [
        f"{PREFIX}{name} is not a setting of the server; did you mean {PREFIX}{nearest}?"
        for name in given
        if name not in known
        for nearest in difflib.get_close_matches(name, known, n=1, cutoff=0.7)
    ]


def _whole(lowest: int, highest: int) -> fields.Integer:
    error = f"must be a whole number from {lowest} to {highest}, not {{input!r}}"
    within = validate.Range(lowest, highest, error=error)
    return fields.Integer(validate=within, error_messages={"invalid": error})


def _items(text: str) -> tuple[str, ...]:
    return tuple(item.strip() for item in text.split(",") if item.strip())


def _keys(text: str) -> tuple[str, ...]:
    keys = _items(text)
    if not keys or not all(map(_KEY.fullmatch, keys)):
        raise ValidationError("must list keys of visible ASCII characters, separated by commas")
    return keys


def _origins(text: str) -> tuple[str, ...]:
    origins = tuple(origin.lower().rstrip("/") for origin in _items(text))
    for origin in origins:
        if not _ORIGIN.fullmatch(origin):
            raise ValidationError(
                f"must list origins like https://example.com, or *: {quote(origin)}"
            )
    return origins


_FIELDS = {
    "host": fields.Function(deserialize=lambda text: text.strip("[]")),
    "port": _whole(0, 65535),
    "workers": _whole(1, 256),
    "search_slots": _whole(1, 256),
    "search_queue": _whole(0, 128),
    "api_keys": fields.Function(deserialize=_keys),
    "cors_origins": fields.Function(deserialize=_origins),
    "access_log": fields.Boolean(
        error_messages={"invalid": "must be true or false, not {input!r}"}
    ),
}
