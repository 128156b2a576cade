// Playing a game out: the advisor takes the other seats' turns, and the user's is analysed.

import { note } from "./address.js";
import { ask, pause } from "./api.js";
import { cardsOf, rankOf, spell } from "./cards.js";
import { announce, button, draw, h, region } from "./dom.js";
import { t } from "./language.js";
import { showEnd } from "./reviewing.js";
import { rules, search, wantsAdvice } from "./settings.js";
import { idleHand } from "./views/cards.js";
import { move } from "./views/controls.js";
import { drawFelt, seatName, seatsOf } from "./views/felt.js";
import * as panels from "./views/panels.js";
import { Picker } from "./views/picker.js";

export const ADVISOR_PAUSE_MS = 600;

/**
 * `view` has the user's seat `me`, the `bottom` cards on show and `advised`, which overrides the
 * setting. A typed position also has its own `table`, and the seats whose counts are `guessed`.
 */
export async function playOn(game, view, signal) {
  while (!game.finished && game.seat !== view.me) await advisorTurn(game, view, signal);
  if (game.finished) await showEnd(game, view, undoButton(game, view), signal);
  else await userTurn(game, view, signal);
}

const request = (game, table) => ({
  rules: rules(),
  hand: spell(game.hand),
  table,
  search: search(),
});

async function advisorTurn(game, view, signal) {
  region("side").inert = true;
  const score = await ask("score", { rules: rules(), table: game.table(view.guessed) }, signal);
  drawTable(game, view, score, idleHand(game.hands[view.me], t("waiting")));
  const thinking = [
    ask("suggest", request(game, game.table()), signal),
    pause(ADVISOR_PAUSE_MS, signal),
  ];
  const [{ seat, suggestions }] = await Promise.all(thinking);
  const { play } = suggestions[0];
  announce(`${seatName(seat, view.me)}: ${play.name} ${play.ranks}`);
  note(game.play(cardsOf(play, game.hand), play).inUrl());
}

async function userTurn(game, view, signal) {
  const body = request(game, view.table ?? game.table(view.guessed));
  const analysis = await ask("analyze", body, signal);
  const advised = view.advised ?? wantsAdvice();
  const onPlay = (cards) => move(game.play(cards).inUrl());
  const picker = new Picker(game.hand, body, analysis.hints, onPlay, signal);
  const choose = (play) => picker.choose(play);
  drawTable(game, view, analysis.score, picker.render(undoButton(game, view)));
  draw(
    "side",
    advised && panels.playSuggestions(analysis.advice, game.hand, choose),
    panels.counter(withoutSeen(analysis.counter, game)),
    panels.multiplier(analysis.score, view.me),
    panels.request("analyze", body),
  );
  draw(
    "below",
    advised && panels.split(analysis.hand, game.hand, choose),
    panels.assumptions(analysis.assumptions),
    h("p.keys", {}, t("keys")),
  );
}

function drawTable(game, view, score, mine) {
  drawFelt({ ...view, seats: seatsOf(game), score, mine });
}

function undoButton(game, { me }) {
  const own = game.made.findLastIndex((turn) => turn.seat === me);
  return own >= 0 && button(t("undo"), () => move(game.inUrl(own)), { kind: "quiet" });
}

/** A snapshot tells the API of only the last play, so the earlier ones are taken off here. */
function withoutSeen(counter, game) {
  if (game.whole) return counter;
  const unseen = { ...counter.unseen };
  const earlier = game.turns.filter((turn) => turn !== game.last);
  for (const card of earlier.flatMap((turn) => turn.cards)) unseen[rankOf(card)]--;
  const whole = (bomb) => [...bomb].every((rank) => unseen[rank] === counter.unseen[rank]);
  return { ...counter, unseen, possible_bombs: counter.possible_bombs.filter(whole) };
}
