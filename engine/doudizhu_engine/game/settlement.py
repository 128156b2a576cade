"""From each farmer's stake to points by seat, within what each seat can pay or may win."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from doudizhu_engine.text import Text

Side = Literal["landlord", "farmers"]
CutReason = Literal["balance", "cap_winnings"]


@dataclass(frozen=True, slots=True)
class Cut:
    """A seat's balance lowered what it pays or wins from `before` to `after`."""

    winner: Side  # the outcome in which it does
    seat: int
    reason: CutReason
    balance: int
    before: int
    after: int

    @property
    def text(self) -> Text:
        seat, balance, before, after = self.seat, self.balance, self.before, self.after
        en, zh = ("pays", "输") if self.reason == "balance" else ("wins", "赢")
        return Text(
            f"Seat {seat} has a balance of {balance}, so it {en} {after} in place of {before}.",
            f"{seat} 号位的余额是 {balance}，本应{zh} {before}，实{zh} {after}。",
        )


def pay_out(
    owed: Sequence[int],
    landlord: int,
    winner: Side,
    balances: Sequence[int | None],
    cap_winnings: bool,
) -> tuple[tuple[int, ...], list[Cut]]:
    """Points by seat, and the cuts made. `owed` has each farmer's stake, and 0 for the landlord.

    Each farmer's limit applies to its own stake. Then the landlord's applies to their sum, in
    proportion and rounded down.
    """
    landlord_won, paid, cuts = winner == "landlord", list(owed), []
    for seat in sorted(range(len(balances)), key=lambda seat: seat == landlord):
        balance, won = balances[seat], (seat == landlord) == landlord_won
        before = sum(paid) if seat == landlord else paid[seat]
        if balance is None or before <= balance or (won and not cap_winnings):
            continue
        if seat == landlord:
            paid = [each * balance // before for each in paid]
            after = sum(paid)
        else:
            after = paid[seat] = balance
        cuts.append(Cut(winner, seat, "cap_winnings" if won else "balance", balance, before, after))
    paid[landlord] = -sum(paid)
    return tuple([-each for each in paid] if landlord_won else paid), cuts
