"""Playing a proved claim out, move by move, to the end of the game."""

from doudizhu_engine.game.cards import Cards, size_of
from doudizhu_engine.game.plays import PASS, Play, classify
from doudizhu_engine.game.position import is_over
from doudizhu_engine.kernels.deadline import NO_DEADLINE, expired
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.moves import PASS_MOVE, decode, encode, is_bomb, move_cards
from doudizhu_engine.solver.claims import Claim, Judge, Turn
from doudizhu_engine.solver.driver import UNLIMITED, Answer

_GRACE = 3000  # nodes that lines may still take once the time is up
_RIVALS, _RIVAL_NODES = 4, 500  # how far to look for a defence more stubborn than the proof's

Line = tuple[tuple[int, Play], ...]  # seats and their moves


class Tracer:
    """Following a proof again takes little work, so it may run a little past the deadline."""

    def __init__(self, judge: Judge, deadline: Array) -> None:
        self._judge, self._deadline, self._grace = judge, deadline, _GRACE

    def trace(self, turn: Turn, made: Claim, denied: Claim | None = None) -> tuple[Line, bool]:
        """A line, and whether it reaches the end.

        Each of the winner's moves is proved to keep `made`, and each of the loser's to stop
        `denied`, which is the next better claim.
        """
        at, steps = self._judge.position, list[tuple[int, Play]]()
        while not is_over(turn.progress.cards_left, at.landlord, at.handicap):
            seat = turn.progress.seat
            winning = (seat == at.landlord) == made.by_landlord
            move = self._winning_move(turn, made) if winning else self._defence(turn, made, denied)
            if move is None:
                return tuple(steps), False
            steps.append((seat, play := decode(move, at.rules, at.wild)))
            turn = turn.after(play)
        return tuple(steps), True

    def _winning_move(self, turn: Turn, made: Claim) -> int | None:
        at, winner = self._judge.position, made.by_landlord
        whole = classify(Cards(turn.hands[turn.progress.seat]), at.rules, at.wild)
        goes_out = whole and whole.beats(turn.progress.last_play or PASS)
        if whole and goes_out and self._retrace(turn.after(whole), made).landlord_wins == winner:
            return encode(whole)
        answer = self._retrace(turn, made)
        return answer.move if answer.landlord_wins == winner else None

    def _defence(self, turn: Turn, made: Claim, denied: Claim | None) -> int | None:
        """The move that is hardest to refute, of those that give nothing away."""
        judge, at, loser = self._judge, self._judge.position, not made.by_landlord
        if self._retrace(turn, made).too_large:
            return None
        work, owner = judge.solver.resistance(), turn.progress.last_seat
        yields = owner is not None and at.teammates(owner, turn.progress.seat)

        def merit(move: int) -> tuple[int, ...]:
            cards = size_of(move_cards(move))
            return work[move], not is_bomb(move), (move == PASS_MOVE) == yields, cards

        moves = sorted(work, key=merit, reverse=True)
        if len(moves) == 1 or not denied:
            return moves[0]
        holding = self._retrace(turn, denied)
        for move in moves[:_RIVALS]:
            if move == holding.move or expired(self._deadline):
                break
            following = turn.after(decode(move, at.rules, at.wild))
            if judge.ask(following, denied, _RIVAL_NODES, self._deadline).landlord_wins == loser:
                return move
        return holding.move if holding.landlord_wins == loser else None

    def _retrace(self, turn: Turn, claim: Claim) -> Answer:
        if not expired(self._deadline):
            answer = self._judge.ask(turn, claim, UNLIMITED, self._deadline)
            if answer.landlord_wins is not None:
                return answer
        answer = self._judge.ask(turn, claim, self._grace, NO_DEADLINE)
        self._grace -= answer.nodes
        return answer
