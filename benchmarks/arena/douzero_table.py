"""Games against the `douzero` package's agents, on its referee: no bidding, no springs."""

import random
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from douzero.env.game import GameEnv
from douzero.evaluation.rlcard_agent import RLCardAgent

from benchmarks.arena.players import Player
from benchmarks.arena.referee import Deal
from doudizhu_engine import Cards, DoudizhuError, Rules, Table, read_table

_RULES = Rules(spring=False, rocket_as_kickers=True, bomb_as_kickers=True)
_PLAIN_KICKERS = Rules(spring=False)
_POSITIONS = ("landlord", "landlord_down", "landlord_up")
_NUMBERS = (*range(3, 15), 17, 20, 30)


def to_numbers(cards: Cards) -> list[int]:
    return [_NUMBERS[rank] for rank in cards]


def _cards(numbers: list[int]) -> Cards:
    return Cards.of(map(_NUMBERS.index, numbers))


class _Seat:
    """One of our players at that referee's table. It reads only the public parts of `infoset`."""

    def __init__(self, player: Player, seat: int, bottom: Cards) -> None:
        self._player, self._seat, self._bottom = player, seat, bottom

    def act(self, infoset: Any) -> list[int]:
        legal: list[list[int]] = infoset.legal_actions
        if len(legal) == 1:
            return legal[0]
        history = [_cards(move) for move in infoset.card_play_action_seq]
        back = next((back for back in (1, 2) if history[-back:] and history[-back]), None)
        # That referee allows a few kickers that our rules do not, and refuses a few that they do.
        snapshot = Table(
            bottom=self._bottom,
            seat=self._seat,
            played=[_cards(infoset.played_cards[name]) for name in _POSITIONS],
            last_play=history[-back] if back else None,
            last_seat=(self._seat - back) % len(_POSITIONS) if back else None,
        )
        hand = _cards(infoset.player_hand_cards)
        for table in (Table(bottom=self._bottom, history=history), snapshot):
            for rules in (_RULES, _PLAIN_KICKERS):
                with suppress(DoudizhuError):
                    play = self._player.choose(read_table(table, rules, hand))
                    if to_numbers(play.cards) in legal:
                        return to_numbers(play.cards)
        return legal[-1]  # a pass, after a play that we cannot read


def check(opponent: str) -> None:
    """DouZero would fill what a checkpoint lacks with random weights, and say nothing."""
    for position in _POSITIONS if opponent != "rlcard" else ():
        import torch
        from douzero.dmc.models import model_dict

        if not (path := _checkpoint(opponent, position)).is_file():
            raise ValueError(f"there is no checkpoint {path}")
        saved = torch.load(path, map_location="cpu")
        if odd := sorted(model_dict[position]().state_dict().keys() ^ saved.keys()):
            raise ValueError(f"{path} is not DouZero's {position} model: see its key {odd[0]}")


def _checkpoint(opponent: str, position: str) -> Path:
    return Path(opponent.removeprefix("douzero:"), f"{position}.ckpt")


@cache
def _agent(opponent: str, position: str) -> Any:
    if opponent == "rlcard":
        return RLCardAgent(position)
    from douzero.evaluation.deep_agent import DeepAgent  # needs PyTorch

    return DeepAgent(position, _checkpoint(opponent, position))


def play_against(
    opponent: str, deal: Deal, player: Player, as_landlord: bool, seed: str
) -> tuple[bool, int]:
    """Whether `player`'s side won, and the landlord's points at stake."""
    random.seed(seed)  # the agent draws on the global generator
    referee = GameEnv(
        {
            name: _Seat(player, seat, deal.bottom)
            if (seat == 0) == as_landlord
            else _agent(opponent, name)
            for seat, name in enumerate(_POSITIONS)
        }
    )
    hands = dict(zip(_POSITIONS, map(to_numbers, deal.for_landlord(0)), strict=True))
    referee.card_play_init(hands | {"three_landlord_cards": to_numbers(deal.bottom)})
    while not referee.game_over:
        referee.step()
    return (referee.get_winner() == "landlord") == as_landlord, 2 << referee.get_bomb_num()
