// The end of a game: its settlement, then its review.

import { ask } from "./api.js";
import { spell } from "./cards.js";
import { announce, button, draw, h, reveal } from "./dom.js";
import { Game } from "./game.js";
import { t } from "./language.js";
import { Problem } from "./problems.js";
import { rules, search } from "./settings.js";
import { idleHand } from "./views/cards.js";
import { alertView, dealAgain } from "./views/controls.js";
import { drawFelt, seatsOf, settlement } from "./views/felt.js";
import * as panels from "./views/panels.js";
import { reviewPanels, summaryPanel, turnCaption } from "./views/review.js";

export async function showEnd(game, view, undo, signal) {
  const scoring = { rules: rules(), table: game.table(view.guessed) };
  const score = await ask("score", scoring, signal);
  const outcome = settlement(score, view.me);
  const drawEnd = () => {
    const mine = [outcome, idleHand(game.hands[view.me], null, dealAgain("primary"), undo)];
    drawFelt({ ...view, seats: seatsOf(game, { open: true }), score, mine });
  };
  drawEnd();
  announce(outcome.textContent);
  draw("side", panels.multiplier(score, view.me), panels.request("score", scoring));
  if (game.whole) await tryReview(game, view, score, drawEnd, signal);
  else draw("below", h("p.note", {}, t("review.needsHistory")));
}

/** The settlement stands whatever becomes of the review. */
async function tryReview(game, view, score, drawEnd, signal) {
  draw("below", h("p.note", {}, t("review.working")));
  try {
    await showReview(game, view, score, drawEnd, signal);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Problem)) throw error;
    const retry = button(t("error.retry"), () => tryReview(game, view, score, drawEnd, signal));
    const failure = { message: t("review.failed", error.message) };
    draw("below", h("div", { role: "alert" }, alertView(failure, retry)));
  }
}

async function showReview(game, view, score, drawEnd, signal) {
  // Typed turns were made from real hands, and not from those that the board dealt afterwards.
  const hands = game.firstHands.map((hand, seat) =>
    seat === view.me || !game.given ? spell(hand) : null,
  );
  const body = { rules: rules(), table: game.table(), hands, search: search() };
  const review = byTurn(await ask("review", body, signal), game);
  review.opening = await openingChance(game, view.me, signal);
  const drawTurn = (index) => {
    const step = (name, to) =>
      button(t(`review.${name}`), () => select(to), {
        disabled: !review.turns[to],
        "data-focus": name,
        "data-repeats": true,
      });
    const back = button(t("review.toEnd"), drawEnd, { kind: "quiet" });
    const then = before(game, index);
    const caption = turnCaption(review.turns[index], index, view.me);
    const steps = [step("earlier", index - 1), step("later", index + 1), back];
    const mine = idleHand(then.hands[view.me], caption, steps);
    drawFelt({ ...view, seats: seatsOf(then, { open: true }), mine });
    reveal("table");
  };
  const { chart, turns, select } = reviewPanels(review, game, view, drawTurn);
  draw("below", chart, summaryPanel(review.summary, view.me, body, select));
  draw("side", panels.multiplier(score, view.me), turns, panels.request("review", body));
}

/** The review with an item for each turn: the API has none for a trusted play that has no type. */
function byTurn({ calls, turns, summary, thrown_away_at }, game) {
  const waiting = turns.map((turn, place) => ({
    ...turn,
    place,
    thrownAway: place === thrown_away_at,
  }));
  const items = game.turns.map(({ seat, cards }) => {
    if (waiting[0]?.seat === seat) return waiting.shift();
    const play = { ranks: spell(cards), cards };
    return { seat, play, verdict: null, win_probability: null };
  });
  const indexOf = (place) =>
    place === null ? null : items.findIndex((item) => item.place === place);
  return {
    calls,
    turns: items,
    summary: summary.map((one) => ({ ...one, costliest_turn: indexOf(one.costliest_turn) })),
  };
}

/** The game as it stood before a turn. */
function before(game, index) {
  const then = new Game({ ...game, hands: game.firstHands, seat: game.landlord });
  for (const turn of game.turns.slice(0, index)) then.play(turn);
  return then;
}

/** The chance of the user's side with the best play at their first turn, where the chart starts. */
async function openingChance(game, me, signal) {
  const first = game.turns.findIndex(({ seat }) => seat === me);
  if (first < 0) return 0; // the landlord went out in one play
  const then = before(game, first);
  const body = { rules: rules(), hand: spell(then.hand), table: then.table(), search: search() };
  return (await ask("suggest", body, signal)).suggestions[0].win_probability;
}
