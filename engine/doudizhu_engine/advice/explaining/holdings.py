"""What each other seat is likely to hold."""

from dataclasses import replace

import numpy as np

from doudizhu_engine.advice.results import Belief
from doudizhu_engine.beliefs.posterior import Beliefs, Sample, effective_size
from doudizhu_engine.beliefs.view import View, all_played_known
from doudizhu_engine.beliefs.worlds import sample_worlds
from doudizhu_engine.game.cards import LETTERS, NO_CARDS, RANK_COUNT, Cards, Rank
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.position import Position
from doudizhu_engine.game.shape import BOMB_SIZE
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.state import LANDLORD
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.assessment import DIGITS
from doudizhu_engine.search.limits import played_out

WORLDS = {"normal": 1536, "deep": 6144}  # the most, by level; any other gets one batch
BATCH = 128
_ENOUGH = 1 / 8  # of the most, as an effective size. Late in a game few worlds carry any weight.


def with_bottom_held(view: View, held: Cards) -> View:
    """`view`, knowing too that the landlord holds these bottom cards, if the table allows that."""
    at = view.position
    extra = held - Cards(view.known[LANDLORD])
    if not extra or not at.stakes.bottom_shown or held not in (at.bottom or NO_CARDS):
        return view
    tracked = all_played_known(at, at.landlord) and not at.counts_guessed
    if not tracked or extra not in Cards(view.pool) or len(extra) > view.hidden[LANDLORD]:
        return view
    return replace(
        view,
        pool=view.pool - extra.packed,
        known=(view.known[LANDLORD] + extra.packed, *view.known[1:]),
        hidden=(view.hidden[LANDLORD] - len(extra), *view.hidden[1:]),
    )


def likely_worlds(scratch: Scratch, view: View, count: int) -> Sample:
    """Every world if there are at most `count`, or else as many as are needed and time allows.

    These are drawn afresh, since a search that settles early has seen too few.
    """
    beliefs = Beliefs(scratch, view)
    every = beliefs.every(count, played_out(view))
    batches = [every] if every else [beliefs.draw(BATCH)]
    while not every and len(batches) * BATCH < count and not scratch.expired():
        if effective_size(np.concatenate([one.weights for one in batches])) >= _ENOUGH * count:
            break
        batches.append(beliefs.draw(BATCH))
    worlds, weights = map(np.concatenate, zip(*batches, strict=True))
    if not len(worlds):  # there was no time to weigh the history, so the network's guess stands
        return Sample(sample_worlds(scratch, view, BATCH)[0], np.ones(BATCH))
    return Sample(worlds, weights)


def holdings(view: View, sample: Sample) -> tuple[Belief | None, ...]:
    """By the position's seats."""
    weights = sample.weights / sample.weights.sum()
    beliefs: list[Belief | None] = [None] * len(view.seats)
    for place, seat in enumerate(view.seats):
        if place != view.seat:
            counts = sample.worlds[:, place, None] >> 4 * np.arange(RANK_COUNT) & 15
            beliefs[seat] = Belief(
                expected=_by_rank(weights @ counts),
                holds=_by_rank(weights @ (counts > 0)),
                bomb=round(float(weights @ _has_bomb(view.position, counts)), DIGITS),
                known=_surely_held(view, place),
            )
    return tuple(beliefs)


def _by_rank(figures: Array) -> dict[str, float]:
    return dict(zip(LETTERS, figures.round(DIGITS).tolist(), strict=True))


def _has_bomb(position: Position, counts: Array) -> Array:
    plain, jokers = np.hsplit(counts, [Rank.SMALL_JOKER])
    is_wild, banned = np.array(position.wild.counts[: Rank.SMALL_JOKER]), position.rules.banned
    fours = plain @ is_wild + (plain * (1 - is_wild)).max(axis=1) >= BOMB_SIZE
    rockets = jokers.min(axis=1) == position.rules.shape.decks
    return fours & (PlayType.BOMB not in banned) | rockets & (PlayType.ROCKET not in banned)


def _surely_held(view: View, place: int) -> Cards:
    """Cards that are face up, bottom cards, and those for which there is no room anywhere else."""
    if view.position.counts_guessed:
        return Cards(int(view.game["hands"][place]))
    pool = Cards(view.pool)
    elsewhere = len(pool) - view.hidden[place]
    surplus = (max(count - elsewhere, 0) << 4 * rank for rank, count in enumerate(pool.counts))
    return Cards(view.known[place] + sum(surplus))
