// The end of a game: its settlement, then its review.

import { ask } from "./api.js";
import { spell } from "./cards.js";
import { announce, button, draw, h } from "./dom.js";
import { Game } from "./game.js";
import { t } from "./language.js";
import { rules, search } from "./settings.js";
import { dealAgain } from "./views/controls.js";
import { idleHand } from "./views/cards.js";
import { drawFelt, seatsOf, settlement } from "./views/felt.js";
import * as panels from "./views/panels.js";
import { reviewPanels, summaryPanel } from "./views/review.js";

export async function showEnd(game, view, undo, signal) {
  const scoring = { rules: rules(), table: game.table() };
  const score = await ask("score", scoring, signal);
  const outcome = settlement(score, view.me);
  const drawEnd = () => {
    const mine = [outcome, idleHand(game.hands[view.me], null, dealAgain("primary"), undo)];
    drawFelt({ ...view, seats: seatsOf(game, { open: true }), score, mine });
  };
  drawEnd();
  announce(outcome.textContent);
  draw("side", panels.multiplier(score, view.me), panels.request("score", scoring));
  draw("below", h("p.note", {}, t(game.whole ? "review.working" : "review.needsHistory")));
  if (!game.whole) return;

  const body = { ...scoring, hands: game.firstHands.map(spell), search: search() };
  const review = await ask("review", body, signal);
  const back = button(t("review.toEnd"), drawEnd, { kind: "quiet" });
  const drawTurn = (index) => {
    const then = new Game({ ...game, hands: game.firstHands, seat: game.landlord });
    for (const { cards } of game.turns.slice(0, index)) then.play(cards);
    const mine = idleHand(then.hands[view.me], t("review.before", index + 1), back);
    drawFelt({ ...view, seats: seatsOf(then, { open: true }), mine });
  };
  const { chart, turns } = reviewPanels(review, game, view.me, drawTurn);
  draw("below", chart, summaryPanel(review, view.me, body));
  draw("side", panels.multiplier(score, view.me), turns, panels.request("review", body));
}
