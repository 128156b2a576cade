"""What is known of each seat's cards, and the checks that its numbers add up."""

from dataclasses import dataclass

from doudizhu_engine.game.cards import NO_CARDS, Cards
from doudizhu_engine.game.plays import Play, classify
from doudizhu_engine.table.fields import Setting, impossible


@dataclass(slots=True)
class Tally:
    """One seat, filled in as facts are read. `None` is "not known"."""

    seat: int
    dealt: int
    goal: int = 0  # it is out on coming down to this many cards
    dealt_guessed: bool = False  # a two-hand puzzle does not say how many cards were dealt
    hand: Cards | None = None
    hand_source: str = "hand"  # the field that gave it: "hand", "hands" or "shown"
    left: int | None = None
    played: Cards | None = None  # everything that it has played
    plays: int | None = None
    bombs: int | None = None  # among its plays
    last: Play | None = None  # the table's latest play, if this seat made it
    last_size: int = 0

    @property
    def hand_pointer(self) -> str:
        if self.hand_source == "hand":
            return "/hand"
        return f"/hands/{self.seat}" if self.hand_source == "hands" else f"/table/shown/{self.seat}"

    @property
    def stated_left(self) -> int | None:
        """Its count by the first of the table's fields that gives it."""
        if self.left is not None:
            return self.left
        if self.played is not None:
            return self.dealt - len(self.played)
        if self.hand is not None:
            return len(self.hand)
        return self.dealt if self.plays == 0 else None

    @property
    def stated_out(self) -> bool:
        left = self.stated_left
        return left is not None and 0 <= left <= self.goal

    def made(self, latest: Play) -> None:
        self.last, self.last_size = latest, len(latest.cards)

    @property
    def known_played(self) -> Cards:
        return self.played or (self.last.cards if self.last else NO_CARDS)

    @property
    def fewest_spent(self) -> int:
        """How many cards its plays must have taken."""
        if self.last is None:
            return self.plays or 0
        return self.last_size + max((self.plays or 0) - 1, 0)

    @property
    def earlier_bombs(self) -> int:
        """How many bombs it is said to have played before the table's latest play."""
        return self.bombs - bool(self.last and self.last.is_bomb) if self.bombs else 0

    @property
    def all_on_show(self) -> bool:
        """Whether it has made no play, or only the one on the table."""
        return self.plays == (self.last is not None)

    @property
    def untouched(self) -> bool:
        """Whether it is known to have played nothing."""
        return self.left == self.dealt and not self.dealt_guessed


def add_up(tally: Tally, setting: Setting) -> None:
    """Check a seat's stated numbers against each other, and derive its count where they fix it."""
    stated = "cards_left" if tally.left is not None else None
    if tally.left is not None and tally.left > tally.dealt:
        raise _overdealt(tally, tally.left, f"/table/cards_left/{tally.seat}")
    if tally.played is not None:
        _add_played(tally, tally.played)
    if tally.hand is not None:
        _add_hand(tally, len(tally.hand), stated)
    if tally.last is not None or tally.plays is not None:
        _add_plays(tally, setting, stated)


def _overdealt(tally: Tally, count: int, pointer: str) -> Exception:
    return impossible(
        pointer,
        f"seat {tally.seat} starts with {tally.dealt} cards, so it cannot have {count}; "
        "check seat and landlord",
        f"{tally.seat} 号位起手只有 {tally.dealt} 张牌，不可能有 {count} 张；"
        "请核对 seat 和 landlord",
    )


def _add_played(tally: Tally, played: Cards) -> None:
    seat, spent, pointer = tally.seat, len(played), f"/table/played/{tally.seat}"
    if spent > tally.dealt:
        raise _overdealt(tally, spent, pointer)
    if tally.last is not None and tally.last.cards not in played:
        raise impossible(
            pointer,
            f"seat {seat} made the last play, so its played cards must include {tally.last}",
            f"上一手是 {seat} 号位出的，它的 played 应包含 {tally.last}",
        )
    if tally.left is not None and tally.left + spent != tally.dealt:
        raise impossible(
            pointer,
            f"seat {seat} has played {spent} cards and has {tally.left} left, which is not "
            f"{tally.dealt}; list all that it has played, or give null for it",
            f"{seat} 号位出了 {spent} 张、还剩 {tally.left} 张，合计不是 {tally.dealt} 张；"
            "请列全它出过的牌，记不全就填 null",
        )
    tally.left = tally.dealt - spent


def _add_hand(tally: Tally, size: int, stated: str | None) -> None:
    seat, shown = tally.seat, tally.hand_source == "shown"
    if size > tally.dealt:
        raise _overdealt(tally, size, tally.hand_pointer)
    if tally.left is not None and tally.left != size:
        raise impossible(
            f"/table/cards_left/{seat}" if stated and not shown else tally.hand_pointer,
            f"by the table seat {seat} has {tally.left} cards left, but its hand has {size}",
            f"按牌桌信息 {seat} 号位还剩 {tally.left} 张，但它的手牌有 {size} 张",
        )
    tally.left = size


def _add_plays(tally: Tally, setting: Setting, stated: str | None) -> None:
    seat, fewest, fixed = tally.seat, tally.fewest_spent, tally.all_on_show
    if tally.left is None and (fixed or fewest >= tally.dealt - tally.goal):
        tally.left = max(tally.dealt - fewest, 0)
    spent = tally.dealt - (tally.left or 0)
    if tally.last is not None and spent < tally.last_size:
        raise impossible(
            f"/table/cards_left/{seat}" if stated else "/table/last_play",
            f"seat {seat} starts with {tally.dealt} cards and has {tally.left} left, "
            f"so it cannot have played {tally.last}; check last_seat",
            f"{seat} 号位起手 {tally.dealt} 张、还剩 {tally.left} 张，"
            f"不可能出过 {tally.last}；请核对 last_seat",
        )
    if tally.plays == 0 and tally.last is not None:
        raise impossible(
            f"/table/plays_made/{seat}",
            f"seat {seat} made the last play, so its plays_made cannot be 0",
            f"上一手是 {seat} 号位出的，它的 plays_made 不能是 0",
        )
    only = tally.played if tally.plays == 1 and not setting.rules.trust_history else None
    no_one_play = only and not classify(only, setting.rules, setting.wild)
    if spent < fewest or (fixed and spent > fewest) or no_one_play:
        raise impossible(
            f"/table/plays_made/{seat}",
            f"the {spent} cards that seat {seat} has played do not make {tally.plays} plays",
            f"{seat} 号位出过的 {spent} 张牌不可能正好是 {tally.plays} 手",
        )
