"""Building result classes from JSON, by their annotations."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cache
from types import NoneType, UnionType
from typing import Any, Self, dataclass_transform, get_args, get_origin, get_type_hints

_Reader = Callable[[Any], Any]


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Result:
    """Each subclass is a frozen dataclass. A field that is a keyword in Python ends in `_`."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """Read a parsed reply. Fields that a newer server has added are skipped."""
        result: type = cls
        readers = _field_readers(result)
        return cls(**{name: read(data[key]) for name, key, read in readers if key in data})


@cache
def _field_readers(result: Any) -> list[tuple[str, str, _Reader]]:
    hints = get_type_hints(result)
    names = [field.name for field in fields(result)]
    return [(name, name.removesuffix("_"), _reader(hints[name])) for name in names]


def _reader(hint: Any) -> _Reader:
    origin, inner = get_origin(hint), get_args(hint)
    if origin is list:
        read_item = _reader(inner[0])
        return lambda items: [read_item(item) for item in items]
    if origin is UnionType and NoneType in inner:
        read_value = _reader(inner[0])
        return lambda value: None if value is None else read_value(value)
    if origin is None and isinstance(hint, type) and issubclass(hint, Result):
        return hint.from_json
    return lambda value: value
