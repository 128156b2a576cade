"""Plain minimax: the solver's baseline, and the oracle for its tests.

It tries moves in catalog order and remembers exact values. It shares only the move generators and
a hash with the solver, and is compiled too, so that a ratio between them compares the searches.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from doudizhu_engine.game.cards import DECK
from doudizhu_engine.game.catalog import MAX_HAND, forbidden
from doudizhu_engine.game.position import Position
from doudizhu_engine.game.rules import CLASSIC
from doudizhu_engine.kernels.bits import size_of
from doudizhu_engine.kernels.catalog import CATALOG, catalog_for
from doudizhu_engine.kernels.jit import Record, kernel, new_record
from doudizhu_engine.kernels.moves import (
    PASS_MOVE,
    add_great_bombs,
    add_moves,
    encode,
    move_cards,
    move_rank,
    move_shape,
)
from doudizhu_engine.kernels.shapes import FACTORS, ROCKET_SHAPE, factors_of
from doudizhu_engine.solver.hashing import mix
from doudizhu_engine.solver.node import SEATS
from doudizhu_engine.solver.wild_moves import LISTED_SET, MAX_LISTED, add_every_move

_UNKNOWN = 0
_PLAYS = 64  # more than a side can make
_MAX_DEPTH = SEATS * len(DECK)
_MEMO_SIZE = 1 << 20
_SPRING, _ANTI_SPRING = FACTORS.index("spring"), FACTORS.index("anti_spring")
_RULES = "seats landlord handicap forbidden wild wilds_alone long_bombs chain_bombs"
_WORDS = f"{_RULES} for_score timed run nodes budget"
_GAME = np.dtype(
    [
        ("memo", np.int64, (_MEMO_SIZE, 5)),  # three hands, the rest of the position, its value
        ("moves", CATALOG),
        ("listed", np.int64, MAX_LISTED),
        ("listed_set", LISTED_SET),
        ("stack", np.int64, (_MAX_DEPTH, MAX_LISTED + MAX_HAND)),
        ("hands", np.int64, SEATS),
        ("plays_made", np.int64, SEATS),
        ("factors", np.int64, len(factors_of(CLASSIC))),
        *((name, np.int64) for name in _WORDS.split()),
    ],
    align=True,
)


@kernel
def _value(game: Record, seat: int, last: int, owner: int, depth: int) -> int:
    """Positive if the landlord wins. Its size is `_PLAYS` a multiple, less the winner's plays."""
    hands, own = game.hands, game.plays_made[game.landlord]
    theirs = game.plays_made[0] + game.plays_made[1] + game.plays_made[2] - own
    if owner == game.landlord and hands[owner] == 0:
        return _PLAYS * (int(game.factors[_SPRING]) if theirs == 0 else 1)
    if owner != game.landlord and size_of(hands[owner]) <= game.handicap:
        return -_PLAYS * (int(game.factors[_ANTI_SPRING]) if own == 1 else 1)
    if game.nodes >= game.budget:
        return _UNKNOWN
    game.nodes += 1
    last = PASS_MOVE if owner == seat else last
    springs = game.for_score * (2 * min(own, 2) + min(theirs, 1))
    rest = ((move_shape(last) * 16 + move_rank(last)) * 8 + springs) * 9 + seat * 3 + owner
    key = (hands[0], hands[1], hands[2], game.run << 20 | rest)
    entry = game.memo[mix(key[0], key[1], mix(key[2], rest, 0)) & _MEMO_SIZE - 1]
    if (entry[0], entry[1], entry[2], entry[3]) == key:
        return int(entry[4])
    moves, sign = game.stack[depth], 1 if seat == game.landlord else -1
    if game.wild or move_shape(last) > ROCKET_SHAPE:
        count = add_every_move(game, hands[seat], move_shape(last), move_rank(last))
        if count == MAX_LISTED:
            return _UNKNOWN
        for index in range(count):
            moves[index] = game.listed[index]
    else:
        count = add_moves(game.moves, hands[seat], last, game.forbidden, moves, 0)
    if game.chain_bombs:
        count = add_great_bombs(game.moves, hands[seat] & ~game.wild, last, moves, count)
    moves[count] = PASS_MOVE
    best = -(1 << 62)
    for move in moves[: count + (last != PASS_MOVE)]:
        played = move != PASS_MOVE
        hands[seat] -= move_cards(move)
        game.plays_made[seat] += played
        following = (seat + 1) % game.seats
        value = _value(
            game, following, move if played else last, seat if played else owner, depth + 1
        )
        hands[seat] += move_cards(move)
        game.plays_made[seat] -= played
        if value == _UNKNOWN:
            return _UNKNOWN
        plays, wins = -abs(value) % _PLAYS, sign * value > 0
        size = (abs(value) + plays) * game.factors[game.moves.factor[move_shape(move)]] - plays
        best = max(best, size - played if wins else -size)
        if best > 0 and not (game.for_score or game.timed):
            break
    entry[0], entry[1], entry[2], entry[3] = key
    entry[4] = sign * best
    return sign * best


class Ending(NamedTuple):
    landlord_wins: bool
    multiple: int  # of the factors still to come, if the search was for a score
    plays: int  # still to be made by the winning side, if it was timed


class Minimax:
    """One memo, emptied by each `start`."""

    def __init__(self) -> None:
        self._game = new_record(_GAME)
        self._catalog: Record = None

    @property
    def nodes(self) -> int:
        return int(self._game["nodes"])

    def start(
        self,
        position: Position,
        for_score: bool = False,
        timed: bool = False,
        budget: int = 1 << 62,
    ) -> None:
        game, rules = self._game, position.rules
        if self._catalog is not catalog_for(rules):
            game["moves"] = self._catalog = catalog_for(rules)
        game["run"] += 1
        game["seats"], game["landlord"] = len(position.cards_left), position.landlord
        game["forbidden"], game["handicap"] = forbidden(rules), position.handicap
        game["wild"], game["long_bombs"] = 7 * position.wild.packed, rules.long_bombs
        game["wilds_alone"] = rules.wilds_alone == "any"
        game["chain_bombs"] = rules.has_chain_bombs
        game["factors"] = factors_of(rules) if for_score else 1
        if not rules.spring:
            game["factors"][[_SPRING, _ANTI_SPRING]] = 1
        game["for_score"], game["timed"], game["nodes"], game["budget"] = (
            for_score,
            timed,
            0,
            budget,
        )

    def ending(self, hands: Sequence[int], position: Position) -> Ending | None:
        """For packed hands under the rules given to `start`. None once the budget is spent."""
        game = self._game
        game["hands"], game["plays_made"] = (*hands, 0)[:SEATS], (*position.plays_made, 0)[:SEATS]
        owner = position.seat if position.last_play is None else position.last_seat
        value = _value(game, position.seat, encode(position.last_play), owner or 0, 0)
        return Ending(value > 0, -(-abs(value) // _PLAYS), -abs(value) % _PLAYS) if value else None
