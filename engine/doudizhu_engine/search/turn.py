"""The whole search for one turn: the policy's first look, proofs, then rollouts."""

import math
from collections.abc import Sequence

from doudizhu_engine.aids.hint_cycle import hints
from doudizhu_engine.beliefs.posterior import Beliefs, effective_size
from doudizhu_engine.beliefs.view import View
from doudizhu_engine.game.plays import Play
from doudizhu_engine.kernels.moves import encode, is_bomb, move_reading
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.search.calibration import calibrate
from doudizhu_engine.search.first_look import WASTE, first_look
from doudizhu_engine.search.limits import (
    FIRST_SPREAD,
    GROWTH,
    LEAST_LEFT,
    LEAST_SPREAD,
    MOST_SPREAD,
    NODES_TO_WEIGH,
    Effort,
    fitted,
    played_out,
)
from doudizhu_engine.search.open_hands import OpenHands, open_hands
from doudizhu_engine.search.proofs import (
    find_runs,
    find_wins,
    nothing_to_gain,
    weigh_against_sure_wins,
    worth_racing,
)
from doudizhu_engine.search.race import Race
from doudizhu_engine.search.second_look import second_look


def assess(scratch: Scratch, view: View, effort: Effort, also: Sequence[Play] = ()) -> Assessment:
    """Estimate each move. The legal plays in `also` are searched as fully as the best."""
    with open_hands(scratch, view, effort) as solved:
        winning = solved.winning if solved else []
        found = first_look(scratch, view, [*map(encode, also), *_rare_answers(view), *winning])
        find_wins(scratch, found, effort.proof_nodes)
        if solved:
            solved.find_wins(found)
        find_runs(scratch, found)
        settled = nothing_to_gain(view, found.sure.max())
        if effort.nodes:
            kept = sorted({found.place_of(play) for play in also})
            brief = effort._replace(nodes=0, listed=effort.first_round // 2)
            work = brief if settled and not kept else fitted(effort, view)
            _search(scratch, found, solved, work, kept)
        else:
            second_look(scratch, found)
            _correct(found, solved)
        found.nodes += solved.nodes if solved else 0
    if effort.nodes:
        found.margins[(found.sure > 0) | found.hopeless] = 0
        found.stopped_by = "time" if scratch.expired() else "proof" if settled else "work"
    found.nodes += int(scratch.work["nodes"])
    return found


def _correct(found: Assessment, solved: OpenHands | None, exact: bool = False) -> None:
    """From raw estimates to those that are shown."""
    if not exact:
        calibrate(found)
    if solved:
        solved.refine(found)
    weigh_against_sure_wins(found)


def _rare_answers(view: View) -> list[int]:
    """Answers that need wild cards as kickers, which the kernels do not list."""
    last = view.position.last_play
    if last is None or not last.kickers or not view.known[view.seat] & view.game["wild"]:
        return []
    return [*map(encode, hints(view.position).responses)]


def _search(
    scratch: Scratch, found: Assessment, solved: OpenHands | None, effort: Effort, kept: list[int]
) -> None:
    view = found.view
    beliefs = Beliefs(scratch, view, effort.nodes // NODES_TO_WEIGH)
    contenders = worth_racing(found, _contenders(found, effort), effort.contenders)
    race, running = Race(scratch, found, beliefs, effort), sorted({*contenders, *kept})
    if (every := beliefs.every(effort.listed, played_out(view))) is None:
        _race(scratch, found, beliefs, race, effort, running, kept)
    elif len(every.worlds):
        race.run_all(every, effort.listed, running)
    found.slips = beliefs.slips
    _correct(found, solved, race.exact)
    # The corrections may put a move first that was not in the race.
    while found.worlds and not scratch.expired():
        best = found.figures().ranking[0]
        if found.sure[best] or found.hopeless[best] or not math.isnan(found.margins[best]):
            return
        race.recall(best)
        _correct(found, solved, race.exact)


def _race(
    scratch: Scratch,
    found: Assessment,
    beliefs: Beliefs,
    race: Race,
    effort: Effort,
    running: list[int],
    kept: list[int],
) -> None:
    """Run rounds until one move is left with its chance well known, or the work is spent."""
    cheap = len(found.view.history) <= len(found.view.seats)
    count, spread = effort.first_round, MOST_SPREAD if cheap else FIRST_SPREAD
    if beliefs.listed:  # weighing every world must not take all the work
        least = int(scratch.work["nodes"] + LEAST_LEFT * effort.nodes)
        effort = effort._replace(nodes=max(effort.nodes, least))
    while count >= effort.first_round:
        before, drawn = int(scratch.work["nodes"]), round(spread * count)
        race.run_some(sample := beliefs.draw(drawn), count, running)
        for move in race.misjudged():
            if scratch.work["nodes"] < effort.nodes:
                race.recall(move)
                running = [*running, move]
        if scratch.expired():
            return
        rivals = race.rivals(running)
        shortfall = (found.margins[[race.leader, *kept]].max() / effort.margin) ** 2 - 1
        if not rivals and shortfall <= 0:
            return
        running, spent = sorted({race.leader, *rivals, *kept}), int(scratch.work["nodes"])
        wanted = math.inf if rivals else max(shortfall * found.worlds, effort.first_round)
        affordable = count * (effort.nodes - spent) / max(spent - before, count)
        if not cheap:
            spread = min(max(drawn / effective_size(sample.weights), LEAST_SPREAD), MOST_SPREAD)
        count = int(min(GROWTH * count, wanted, affordable))


def _contenders(found: Assessment, effort: Effort) -> list[int]:
    """The policy's favourites, always with one that is no bomb, a proved win and a run.

    At most half of the places go to one body's choices of kickers.
    """
    # Rollouts to the end of a short game are cheap and exact, so they may overrule the policy.
    reach, places = (
        (WASTE / 2, 2 * effort.contenders)
        if played_out(found.view)
        else (effort.reach, effort.contenders)
    )
    chosen: list[int] = []
    bodies: list[int] = []
    for index, move in enumerate(found.moves.tolist()):
        body = move_reading(move)
        liked = found.preferences[index] > -reach and len(chosen) < places
        if (liked and bodies.count(body) < places // 2) or all(map(is_bomb, bodies)):
            chosen.append(index)
            bodies.append(body)
    return [*chosen, int(found.sure.argmax()), int(found.runs.argmax())]
