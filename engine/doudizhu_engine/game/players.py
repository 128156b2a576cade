"""What a room knows of its players: how well each plays, and how much each can pay."""

from collections.abc import Sequence
from typing import TypeVar

from doudizhu_engine.errors import ImpossibleError
from doudizhu_engine.game.options import is_within
from doudizhu_engine.text import Text

FULL_SKILL = 10  # 0 moves at random
_Item = TypeVar("_Item")


def read_skills(skills: Sequence[float | None] | None, seats: int) -> tuple[float | None, ...]:
    """The skills by seat, checked. It is empty if none is known."""
    for seat, skill in enumerate(skills or ()):
        if skill is not None and not is_within(skill, FULL_SKILL):
            en = f"a skill is a number from 0 to {FULL_SKILL}"
            text = Text(en, f"水平应是 0 到 {FULL_SKILL} 之间的数")
            raise ImpossibleError(text, f"/table/skills/{seat}")
    return _known(skills, seats, "skills")


def read_balances(balances: Sequence[int | None] | None, seats: int) -> tuple[int | None, ...]:
    """The balances by seat, checked. It is empty if no seat has a limit."""
    for seat, balance in enumerate(balances or ()):
        if balance is not None and not (isinstance(balance, int) and balance >= 0):
            text = Text("a balance is a whole number, 0 or more", "余额应是不小于 0 的整数")
            raise ImpossibleError(text, f"/table/balances/{seat}")
    return _known(balances, seats, "balances")


def check_one_each(items: Sequence[object], seats: int, name: str) -> None:
    """Refuse a field of the table that does not have one item for each seat."""
    if len(items) != seats:
        en = f"{name} needs one item for each of the {seats} seats, not {len(items)}"
        zh = f"{name} 应按座位给出 {seats} 项，现在是 {len(items)} 项"
        raise ImpossibleError(Text(en, zh), f"/table/{name}")


def _known(items: Sequence[_Item | None] | None, seats: int, name: str) -> tuple[_Item | None, ...]:
    if not items:
        return ()
    check_one_each(items, seats, name)
    return tuple(items) if any(item is not None for item in items) else ()
