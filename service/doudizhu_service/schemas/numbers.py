"""Fields for a number that may have a fraction, and for factors by number of cards."""

from typing import Any

from marshmallow import ValidationError

from doudizhu_engine.game.options import is_within
from doudizhu_service.problems import Json
from doudizhu_service.schemas.base import invalid
from doudizhu_service.schemas.fields import Strict, Whole


class Number(Strict):
    def __init__(self, highest: int, about: str = "", **options: Any) -> None:
        super().__init__(about, **options)
        self.highest = highest

    def read(self, value: Any) -> float:
        if isinstance(value, bool) or not is_within(value, self.highest):
            en = f"must be a number from 0 to {self.highest}"
            raise invalid(en, f"应为 0 到 {self.highest} 之间的数")
        return float(value)

    def shape(self) -> Json:
        return {"type": "number", "minimum": 0, "maximum": self.highest}


class FactorsBySize(Strict):
    """An object whose keys are numbers of cards."""

    def __init__(self, sizes: range, factor: Whole) -> None:
        super().__init__()
        self.sizes, self.factor = [str(size) for size in sizes], factor

    def read(self, value: Any) -> dict[int, int]:
        given = {str(size): times for size, times in value.items() if times is not None}
        if given.keys() - set(self.sizes):
            sizes = ", ".join(self.sizes)
            en = f"each key must be a number of cards: {sizes}"
            raise invalid(en, f"每个键应为张数：{sizes}")
        factors = {}
        for size, times in given.items():
            try:
                factors[int(size)] = self.factor.read(times)
            except ValidationError as error:
                raise ValidationError({size: error.messages}) from None
        return factors

    def shape(self) -> Json:
        properties = {size: self.factor.describe() for size in self.sizes}
        return {"type": "object", "properties": properties, "additionalProperties": False}
