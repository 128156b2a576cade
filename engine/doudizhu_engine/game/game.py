"""`Game`: one deal with every hand known, from the first call to the settlement."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from doudizhu_engine.errors import IllegalError, ImpossibleError
from doudizhu_engine.game.auction import Auction, Phase, run_auction
from doudizhu_engine.game.calls import parse_call
from doudizhu_engine.game.cards import NO_CARDS, Cards, Rank
from doudizhu_engine.game.dealing import cards_at, shuffle
from doudizhu_engine.game.players import read_balances, read_skills
from doudizhu_engine.game.plays import PASS, Play, legal_plays
from doudizhu_engine.game.position import Position, RoomFactor, bombs_left, check_hands, is_over
from doudizhu_engine.game.progress import Progress
from doudizhu_engine.game.rules import CLASSIC, Rules
from doudizhu_engine.game.rulings import legal_move
from doudizhu_engine.game.scoring import Score, score
from doudizhu_engine.text import Text


@dataclass(frozen=True, slots=True)
class Game:
    """An immutable game. Start one with `deal` or `resume`, and move with `after`."""

    rules: Rules
    hands: tuple[Cards, ...]  # as held now; the landlord's gains the bottom once it is settled
    bottom: Cards | None  # None if a resumed position did not give it
    first_bidder: int
    auction: Auction
    progress: Progress = field(repr=False)
    shown: frozenset[int] = frozenset()  # the seats that play with their hands face up
    factors: tuple[RoomFactor, ...] = ()
    skills: tuple[float | None, ...] = ()
    balances: tuple[int | None, ...] = ()
    _wild: tuple[Rank, ...] = field(default=(), repr=False)  # in the order revealed
    _resumed: Position | None = field(default=None, repr=False)

    @classmethod
    def deal(cls, seed: int | None = None, rules: Rules = CLASSIC) -> "Game":
        """A game before its first call, with the cards that `deal` gives for this `seed`."""
        piles, bottom, _, first, wild = shuffle(rules, seed)
        *hands, spare = (cards_at(pile, rules.shape.decks) for pile in (*piles, bottom))
        auction, waiting = run_auction(rules, first, ()), Progress.opening(first, ())
        return cls(rules, tuple(hands), spare, first, auction, waiting, _wild=wild)

    @classmethod
    def resume(cls, position: Position, hands: Sequence[Cards]) -> "Game":
        """Play on from `position`, with `hands` as they are held now."""
        at = position
        check_hands(hands, at)
        for seat, (hand, played) in enumerate(zip(hands, at.played, strict=True)):
            if extra := hand - (at.rules.shape.deck - played):
                en = f"seat {seat} cannot hold {extra} after playing {played}"
                zh = f"{seat} 号位出过 {played}，不可能还有 {extra}"
                raise ImpossibleError(Text(en, zh), f"/hands/{seat}")
        progress = Progress(*(getattr(at, name) for name in Progress._fields))
        progress = progress._replace(cards_left=tuple(map(len, hands)))
        auction = Auction.over(at.landlord, at.stakes, at.calls or ())
        game = at.rules, tuple(hands), at.bottom, at.first_bidder, auction, progress
        shown = frozenset(seat for seat, cards in enumerate(at.shown) if cards is not None)
        room = shown, at.stakes.factors, at.skills, at.stakes.balances
        return cls(*game, *room, tuple(at.wild), at)

    @property
    def phase(self) -> Phase:
        return self.auction.phase

    @property
    def seat(self) -> int:
        """The seat on turn. It means nothing once the game is finished."""
        return self.progress.seat if self.phase == "play" else self.auction.seat or 0

    @property
    def last_play(self) -> Play | None:
        """The play to beat, or None on a free lead."""
        return self.progress.last_play

    @property
    def finished(self) -> bool:
        if self.phase != "play":
            return self.phase == "redeal"
        return is_over(self.progress.cards_left, self.auction.landlord or 0, self.handicap)

    @property
    def wild(self) -> Cards:
        """One card of each wild rank known so far. The last is known once the landlord is."""
        return Cards.of(self._wild[:-1] if self.auction.landlord is None else self._wild)

    @property
    def handicap(self) -> int:
        """A farmer wins on coming down to this many cards."""
        if self._resumed:
            return self._resumed.handicap
        return self.rules.handicap(self.auction.stakes.robs)

    @property
    def _may_bomb(self) -> bool:
        return bombs_left(self.auction.stakes, self.progress.bombs_made, self.progress.seat) != 0

    def legal_moves(self) -> list[str | Play]:
        """The calls, or the plays and then any pass, that the seat on turn may make."""
        if self.finished:
            return []
        hand = self.hands[self.seat]
        if self.phase != "play":
            calls = self.auction.calls
            return [*run_auction(self.rules, self.first_bidder, calls, hand).legal_calls]
        plays = legal_plays(hand, self.last_play, self.rules, self.wild)
        if not self._may_bomb:
            plays = [play for play in plays if not play.is_bomb]
        return [*plays, PASS] if self.last_play else [*plays]

    def after(self, move: str | int | Play | Cards) -> "Game":
        """The game after a call or a play. An illegal move raises.

        Bare cards, as `Cards` or standard letters, are read as the strongest play that fits here.
        """
        if self.finished:
            raise IllegalError(Text("the game is over", "牌局已经结束"))
        if self.phase == "play" and isinstance(move, str):
            move = PASS if move == str(PASS) else Cards.of(move)
        if (self.phase == "play") != isinstance(move, Play | Cards):
            en, zh = ("a play", "出牌") if self.phase == "play" else ("a call", "叫牌")
            raise IllegalError(Text(f"it is time for {en}, not {move!r}", f"现在应该{zh}"))
        if not isinstance(move, Play | Cards):
            return self._after_call(parse_call(move))
        seat = self.seat
        play = legal_move(move, self.last_play, self.rules, self.wild, self._may_bomb)
        if missing := play.cards - self.hands[seat]:
            en = f"seat {seat} plays {play}, but its hand lacks {missing}"
            raise ImpossibleError(Text(en, f"{seat} 号位出了 {play}，但它的手牌里缺 {missing}"))
        hands = (*self.hands[:seat], self.hands[seat] - play.cards, *self.hands[seat + 1 :])
        return replace(self, hands=hands, progress=self.progress.after(play))

    def show(self, seat: int) -> "Game":
        """The game with a seat's hand face up from now on (明牌). See `with_factor` for a price."""
        self._check_seat(seat)
        return replace(self, shown=self.shown | {seat})

    def with_factor(self, name: str, times: int, seat: int | None = None) -> "Game":
        """The game with one more of the room's own factors, on all stakes or on one seat's."""
        if seat is not None:
            self._check_seat(seat)
        if times < 1:
            raise IllegalError(Text("a factor must be at least 1", "倍数至少是 1"))
        return replace(self, factors=(*self.factors, RoomFactor(name, times, seat)))

    def with_skills(self, skills: Sequence[float | None]) -> "Game":
        """The game with each seat's skill, from 0 to 10 or None, in every seat's view."""
        return replace(self, skills=read_skills(skills, len(self.hands)))

    def with_balances(self, balances: Sequence[int | None]) -> "Game":
        """The game with the most that each seat can lose, or None for no limit."""
        return replace(self, balances=read_balances(balances, len(self.hands)))

    def _check_seat(self, seat: int) -> None:
        if seat not in range(len(self.hands)):
            raise ImpossibleError(Text(f"there is no seat {seat}", f"没有 {seat} 号位"))

    def _after_call(self, call: str) -> "Game":
        auction = run_auction(self.rules, self.first_bidder, (*self.auction.calls, call))
        if call not in self.legal_moves():
            raise IllegalError(Text("this hand must take", "这手牌必抓"))
        hands, progress = list(self.hands), self.progress
        if auction.landlord is not None and self.auction.landlord is None:
            hands[auction.landlord] += self.bottom or NO_CARDS
            progress = Progress.opening(auction.landlord, self.rules.shape.dealt(auction.landlord))
        return replace(self, hands=tuple(hands), auction=auction, progress=progress)

    def view(self) -> Position:
        """What the seat on turn may see, once there is a landlord."""
        auction, seat, resumed = self.auction, self.seat, self._resumed
        if auction.landlord is None:
            raise IllegalError(Text("this game has no landlord yet", "还没有确定地主"))
        guesses = resumed.assumptions if resumed else ()
        return Position(
            **self.progress._replace(seat=seat)._asdict(),
            rules=self.rules,
            landlord=auction.landlord,
            hand=self.hands[seat],
            counts_guessed=False,
            bottom=self._seen_bottom(),
            first_bidder=self.first_bidder,
            calls=resumed.calls if resumed else auction.calls,
            stakes=replace(auction.stakes, factors=self.factors, balances=self.balances),
            assumptions=tuple(one for one in guesses if one.pointer != "/table/cards_left"),
            wild=self.wild,
            shown=self._shown_hands(),
            skills=self.skills,
            handicap=self.handicap,
        )

    def call_view(self) -> dict[str, Any]:
        """What the seat on turn may see before play, as the arguments of `advice.advise_call`."""
        hand = None if "blind" in self.auction.legal_calls else self.hands[self.seat]
        seen = {"calls": self.auction.calls, "hand": hand, "bottom": self._seen_bottom()}
        extras = {"wild": self.wild, "shown": self._shown_hands(), "factors": self.factors}
        extras |= {"skills": self.skills, "balances": self.balances}
        given = {name: value for name, value in extras.items() if value}
        return {"rules": self.rules, "first_bidder": self.first_bidder, **seen, **given}

    def _shown_hands(self) -> tuple[Cards | None, ...]:
        shown = tuple(hand if seat in self.shown else None for seat, hand in enumerate(self.hands))
        return shown if self.shown else ()

    def _seen_bottom(self) -> Cards | None:
        visible = self.auction.bottom_visible or self.seat == self.auction.landlord
        return self.bottom if visible else None

    def score(self) -> Score:
        """The settlement, or what is at stake so far. A void deal scores nothing."""
        if self.phase == "redeal":
            return Score(finished=True, scores=(0,) * len(self.hands))
        return score(self.view())
