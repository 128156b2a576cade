// The end of a game: its settlement, then its review.

import { ask, recall } from "./api.js";
import { spell } from "./cards.js";
import { announce, button, draw, h, reveal } from "./dom.js";
import { Game, playedBy } from "./game.js";
import { t } from "./language.js";
import { setUnderWay } from "./leaving.js";
import { Problem } from "./problems.js";
import { rules, search } from "./settings.js";
import { idleHand } from "./views/cards.js";
import { alertView } from "./views/controls.js";
import { drawGame, settlement } from "./views/felt.js";
import * as panels from "./views/panels.js";
import { reviewPanels, summaryPanel, turnCaption } from "./views/review.js";

/** `view.next(score)` is the button for what comes after the game. */
export async function showEnd(played, seen, signal) {
  const [game, view] = [turnedUp(played), { ...seen, ...seen.atEnd, open: true }];
  const scoring = { rules: rules(), table: game.table() };
  const score = await recall("score", scoring, signal);
  const outcome = settlement(score, view.me, game.landlord);
  const drawEnd = () =>
    drawGame(game, view, score, [outcome, idleHand(game.hands[view.me], null, view.next(score))]);
  drawEnd();
  setUnderWay(false);
  announce(outcome.textContent);
  draw("side", panels.multiplier(score, view.me, game.landlord), panels.request("score", scoring));
  if (game.whole) await tryReview(game, view, score, drawEnd, signal);
  else draw("below", h("p.note", {}, t("review.needsHistory")));
}

/** With the hands that the end gives away: one that went out, and the last if no card is unseen. */
function turnedUp(game) {
  if (!game.whole) return game;
  const left = game.hands.map((hand, seat) => hand ?? (game.counts[seat] ? null : []));
  const unseen = game.unseen(left);
  const hands = left.map((hand, seat) => {
    const held = hand ?? (game.counts[seat] === unseen.length ? unseen : null);
    return held && [...held, ...playedBy(seat, game.made)];
  });
  return new Game({ ...game.start, hands }, game.recorded, game.made.length);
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
    draw("below", h("div", { role: "alert" }, alertView(t("review.failed", error.message), retry)));
  }
}

async function showReview(game, view, score, drawEnd, signal) {
  // The real turns before a trial were not made from the hands that it invented.
  const real = (seat) => !(game.fixed && game.invented.includes(seat));
  const hands = game.at(0).hands.map((hand, seat) => (hand && real(seat) ? spell(hand) : null));
  const body = { rules: rules(), table: game.table(), hands, search: search() };
  const review = byTurn(await ask("review", body, signal), game);
  review.opening = await openingChance(game, view.me, signal);
  const drawTurn = (index) => {
    const step = (name, to) =>
      button(t(`review.${name}`), () => select(to), {
        disabled: !review.turns[to],
        "data-focus": name,
        "data-repeats": name,
      });
    const back = button(t("review.toEnd"), drawEnd, { kind: "quiet" });
    const then = game.at(index);
    const caption = turnCaption(review.turns[index], index, view.me);
    const steps = [step("earlier", index - 1), step("later", index + 1), back];
    drawGame(then, { ...view, tools: null }, null, idleHand(then.hands[view.me], caption, steps));
    reveal("table");
  };
  const { chart, turns, select } = reviewPanels(review, game, view, drawTurn);
  draw("below", chart, summaryPanel(review.summary, view, body, select));
  draw(
    "side",
    panels.multiplier(score, view.me, game.landlord),
    turns,
    panels.request("review", body),
  );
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

/** The chance of the user's side with the best play at their first turn, where the chart starts. */
async function openingChance(game, me, signal) {
  const first = game.turns.findIndex(({ seat }) => seat === me);
  if (first < 0) return 0; // the landlord went out in one play
  const then = game.at(first);
  const body = { rules: rules(), hand: spell(then.hand), table: then.table(), search: search() };
  return (await ask("suggest", body, signal)).suggestions[0].win_probability;
}
