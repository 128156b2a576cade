"""Building result classes from JSON, by their annotations."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, fields
from functools import cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    NamedTuple,
    Self,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
)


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


class Says(dict[str, Any]):
    """In an annotation, JSON Schema keywords for the API's description. The client checks none.

    `of` names the server's list of the values. `nullable` says that a field which a reply may
    leave out may also be null.
    """

    __hash__ = object.__hash__  # type: ignore[assignment]


class Declared(NamedTuple):
    """An annotation, taken apart."""

    kinds: tuple[Any, ...]  # the types that it allows, other than None
    nullable: bool
    marks: dict[str, Any]  # what it `Says`, with a bare string as the `description`


def take_apart(hint: Any) -> Declared:
    if get_origin(hint) is Annotated:
        kinds, nullable, marks = take_apart(hint.__origin__)
        for mark in hint.__metadata__:
            marks |= {"description": mark} if isinstance(mark, str) else mark
        return Declared(kinds, nullable, marks)
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    kinds = tuple(option for option in options if option is not NoneType)
    if len(kinds) == 1 < len(options):
        return take_apart(kinds[0])._replace(nullable=True)
    return Declared(kinds, NoneType in options, {})


def members(result: Any) -> list[tuple[str, str, Any, bool]]:
    """Each field's name, its key in JSON, its annotation, and whether every reply has it."""
    return [
        (field.name, field.name.removesuffix("_"), field.type, field.default is MISSING)
        for field in fields(result)
    ]


@cache
def _field_readers(result: Any) -> list[tuple[str, str, Callable[[Any], Any]]]:
    return [(name, key, _reader(hint)) for name, key, hint, _ in members(result)]


def _reader(hint: Any) -> Callable[[Any], Any]:
    (kind, *_), nullable, _ = take_apart(hint)
    if nullable:
        read_value = _reader(kind)
        return lambda value: None if value is None else read_value(value)
    if get_origin(kind) is list:
        read_item = _reader(*get_args(kind))
        return lambda items: [read_item(item) for item in items]
    return getattr(kind, "from_json", lambda value: value)
