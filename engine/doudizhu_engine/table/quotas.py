"""Who played a snapshot's bombs, and how many each farmer may play."""

from collections.abc import Sequence
from dataclasses import replace

from doudizhu_engine.game.position import Assumption, Stakes
from doudizhu_engine.table.bombs import bomb_on_show, room_for_bombs
from doudizhu_engine.table.fields import Setting, Table, impossible
from doudizhu_engine.table.tallies import Tally
from doudizhu_engine.text import Text

_QUOTAS_GUESSED = Text(
    "The calls were not given, so each farmer may play one bomb, or as many as it has played.",
    "没有给出叫牌过程，按每个农民限出一个炸弹处理；已经多出的，按已出的个数算。",
)
_BOMBERS_GUESSED = Text(
    "Who played the bombs was not given, so only those on show count against a farmer's quota.",
    "没有给出各家已出的炸弹数，只把能确定的炸弹计入农民的限额。",
)


def fill_bombs_made(
    table: Table, tallies: Sequence[Tally], setting: Setting, guesses: list[Assumption]
) -> tuple[int, ...]:
    """By seat, the bombs that it is known to have played."""
    made, unclear = [], False
    for tally in tallies:
        made.append(int(bomb_on_show(tally, setting) is not None))
        if (given := tally.bombs) is None and not setting.rules.bomb_quota:
            continue
        seat, fewest, quota = tally.seat, made[-1], setting.quota(tally.seat)
        most = room_for_bombs(tally, tally.left, setting, True) + (fewest if tally.last else 0)
        most = max(fewest, most if quota is None else min(most, quota))
        if given is None:
            unlimited = seat == setting.landlord or (quota is None and bool(setting.quotas))
            unclear |= most > fewest and not unlimited
        elif fewest <= given <= most:
            made[-1] = given
        else:
            raise impossible(
                f"/table/bombs_made/{seat}",
                f"seat {seat} can have played {fewest} to {most} bombs, not {given}",
                f"{seat} 号位只可能出过 {fewest} 到 {most} 个炸弹，而不是 {given} 个",
            )
    bombs, total = table.bombs, sum(made)
    complete = None not in (table.bombs_made or ())
    if table.bombs_made and bombs is not None and (bombs < total or (bombs > total and complete)):
        en = f"bombs is {bombs}, but by bombs_made {total} were played"
        raise impossible("/table/bombs", en, f"bombs 是 {bombs}，但按 bombs_made 已出 {total} 个")
    if unclear and bombs != total:
        guesses.append(Assumption("/table/bombs_made", tuple(made), _BOMBERS_GUESSED))
    return tuple(made)


def guess_quotas(
    stakes: Stakes, landlord: int, made: Sequence[int], guesses: list[Assumption]
) -> Stakes:
    """The stakes of a game with a bomb quota, whose calls are not known."""
    quotas = tuple([None if seat == landlord else max(n, 1) for seat, n in enumerate(made)])
    guesses.append(Assumption("/table/calls", None, _QUOTAS_GUESSED))
    return replace(stakes, bomb_quotas=quotas)
