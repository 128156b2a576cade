"""Strict marshmallow fields that complain in both languages and describe themselves."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from marshmallow import ValidationError, fields, missing

from doudizhu_engine.errors import quote
from doudizhu_engine.game.auction import TOP_BID
from doudizhu_engine.game.calls import CALLS
from doudizhu_service import limits
from doudizhu_service.problems import Json
from doudizhu_service.schemas.base import Incoming, invalid

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")  # JSON can escape one, but UTF-8 cannot hold it
_DIGITS = re.compile(r"([+-]?[0-9]+)(?:\.0+)?")


def reference(component: str) -> Json:
    return {"$ref": f"#/components/schemas/{component}"}


def or_null(schema: Json) -> Json:
    if "type" not in schema:
        return {"anyOf": [*schema.get("anyOf", [schema]), {"type": "null"}]}
    kinds = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
    choices = {"enum": [*schema["enum"], None]} if "enum" in schema else {}
    return schema | {"type": [*kinds, "null"]} | choices


class Strict(fields.Field[Any]):
    """A field for which `null` means absent, unless it is required."""

    def __init__(self, about: str = "", *, required: bool = False, default: object = None) -> None:
        self.about, self.default = about, default
        super().__init__(required=required, allow_none=not required)

    def read(self, value: Any) -> Any:
        raise NotImplementedError

    def shape(self) -> Json:
        """The JSON Schema of a value that is not null."""
        raise NotImplementedError

    def describe(self) -> Json:
        schema = or_null(self.shape()) if self.allow_none else self.shape()
        # Client generators make a field with a `default` required, so it is told in words.
        default = "" if self.default is None else f" Default: `{self.default}`."
        return schema | ({"description": self.about + default} if self.about else {})

    def deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if value is not None and value is not missing:
            return self.read(value)
        if self.required:
            raise invalid("this field is required", "缺少必填字段")
        return missing


class Whole(Strict):
    """A number, or its digits as text, as forms and spreadsheets give them."""

    def __init__(self, lowest: int, highest: int, about: str = "", **options: Any) -> None:
        super().__init__(about, **options)
        self.lowest, self.highest = lowest, highest

    def read(self, value: Any) -> int:
        if isinstance(value, str) and (digits := _DIGITS.fullmatch(_plain(value))):
            value = int(digits[1])
        if type(value) is float and value.is_integer():
            value = int(value)
        if type(value) is not int or not self.lowest <= value <= self.highest:
            raise invalid(
                f"must be a whole number from {self.lowest} to {self.highest}",
                f"应为 {self.lowest} 到 {self.highest} 之间的整数",
            )
        return value

    def shape(self) -> Json:
        wide = {"format": "int64"} if self.highest >= 2**31 else {}
        return {"type": "integer", **wide, "minimum": self.lowest, "maximum": self.highest}


class Bid(Whole):
    """Calls are strings, so the spec lets a bid be one too."""

    def shape(self) -> Json:
        spelled = Choice(map(str, range(self.lowest, self.highest + 1)))
        return {"anyOf": [super().shape(), spelled.shape()]}


class Flag(Strict):
    def read(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise invalid("must be true or false", "应为 true 或 false")
        return value

    def shape(self) -> Json:
        return {"type": "boolean"}


class Choice(Strict):
    """One of some names, in any letter case."""

    def __init__(self, names: Iterable[str], about: str = "", **options: Any) -> None:
        super().__init__(about, **options)
        self.names = [str(name) for name in names]

    def read(self, value: Any) -> str:
        if isinstance(value, str) and (name := _plain(value)) in self.names:
            return name
        names = ", ".join(self.names)
        if isinstance(value, str):
            shown = quote(value)
            raise invalid(f"{shown} is not one of {names}", f"{shown} 无效，可选值有 {names}")
        raise invalid(f"must be one of {names}", f"应为 {names} 之一")

    def shape(self) -> Json:
        return {"type": "string", "enum": self.names}


class Call(Strict):
    """The engine reads the spelling; this bounds it."""

    def read(self, value: Any) -> str | int:
        if isinstance(value, str) and len(value) <= limits.CARD_TEXT:
            return value
        if type(value) in (int, float) and value in range(TOP_BID + 1):
            return int(value)
        names = ", ".join(CALLS)
        raise invalid(f"must be a call: {names}", f"应为叫牌动作：{names}")

    def shape(self) -> Json:
        return {"anyOf": [Choice(CALLS).shape(), Whole(0, TOP_BID).shape()]}


class Words(Strict):
    """The caller's own text."""

    def __init__(self, longest: int, about: str = "", **options: Any) -> None:
        super().__init__(about, **options)
        self.longest = longest

    def read(self, value: Any) -> str:
        if not isinstance(value, str) or len(value) > self.longest:
            en = f"must be a string of at most {self.longest} characters"
            raise invalid(en, f"应为不超过 {self.longest} 个字符的字符串")
        if _HALF_CHARACTER.search(value):
            raise invalid("has half of a surrogate pair", "含有不完整的代理对字符")
        return value

    def shape(self) -> Json:
        return {"type": "string", "maxLength": self.longest}


class Items(Strict):
    """A list whose length is checked before its items are."""

    def __init__(
        self, item: Strict, fewest: int, most: int, about: str = "", **options: Any
    ) -> None:
        super().__init__(about, **options)
        self.item, self.fewest, self.most = item, fewest, most

    def read(self, value: Any) -> list[Any]:
        if not isinstance(value, list) or not self.fewest <= len(value) <= self.most:
            count = f"{self.fewest} to {self.most}" if self.fewest < self.most else f"{self.most}"
            raise invalid(
                f"must be a list of {count} items", f"应为有 {count.replace('to', '到')} 项的列表"
            )
        items, errors = [], {}
        for index, item in enumerate(value):
            try:
                absent = item is None and self.item.allow_none
                items.append(None if absent else self.item.read(item))
            except ValidationError as error:
                errors[index] = error.messages
                if len(errors) == limits.ERRORS:
                    break
        if errors:
            raise ValidationError(errors)
        return items

    def shape(self) -> Json:
        items = self.item.describe()
        return {"type": "array", "items": items, "minItems": self.fewest, "maxItems": self.most}


class Part(Strict):
    """A nested object, loaded as a dict of the fields that are given."""

    def __init__(self, schema: type[Incoming], about: str = "", **options: Any) -> None:
        super().__init__(about, **options)
        self.schema = schema()

    def read(self, value: Any) -> Any:
        return self.schema.load_given(value)

    def shape(self) -> Json:
        return reference(type(self.schema).__name__)


class Either(Strict):
    """`special` reads a value of the type `kind`, and `usual` reads or refuses any other."""

    def __init__(
        self, usual: Strict, kind: type, special: Strict, about: str = "", **options: Any
    ) -> None:
        super().__init__(about, **options)
        self.usual, self.kind, self.special = usual, kind, special

    def read(self, value: Any) -> Any:
        return (self.special if isinstance(value, self.kind) else self.usual).read(value)

    def shape(self) -> Json:
        return {"anyOf": [self.usual.shape(), self.special.shape()]}


class Calls(Either):
    """A list of calls, or one string of them, which the engine splits."""

    def __init__(self, about: str) -> None:
        listed = Items(Call(required=True), 0, limits.CALLS)
        super().__init__(listed, str, Words(limits.CALLS * limits.CARD_TEXT), about)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text[: limits.CARD_TEXT * 2]).strip().lower()
