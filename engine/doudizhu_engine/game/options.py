"""The checks that rule options share."""

from doudizhu_engine.errors import IllegalError
from doudizhu_engine.text import Text


def refuse(option: str, en: str, zh: str) -> IllegalError:
    return IllegalError(Text(en, zh), f"/rules/{option}")


def check_range(option: str, value: object, lowest: int, highest: int) -> None:
    if not isinstance(value, int) or not lowest <= value <= highest:
        en = f"{option} must be a whole number from {lowest} to {highest}"
        raise refuse(option, en, f"{option} 应是 {lowest} 到 {highest} 之间的整数")


def check_choice(option: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        names = ", ".join(map(str, choices))
        raise refuse(option, f"{option} must be one of {names}", f"{option} 应为 {names} 之一")


def is_within(value: object, highest: float) -> bool:
    """Whether it is a number from 0 to `highest`."""
    return isinstance(value, int | float) and 0 <= value <= highest
