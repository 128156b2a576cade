// Playing a game out: the advisor takes the other seats' turns, and the user's is analysed.

import { note } from "./address.js";
import { ask, pause } from "./api.js";
import { cardsOf, spell } from "./cards.js";
import { announce, button, draw, h, region } from "./dom.js";
import { t } from "./language.js";
import { showEnd } from "./reviewing.js";
import { rules, search, wantsAdvice } from "./settings.js";
import { chanceView, counter, likelyLine, playSuggestions } from "./views/advice.js";
import { idleHand } from "./views/cards.js";
import { move } from "./views/controls.js";
import { drawFelt, seatName, seatsOf } from "./views/felt.js";
import * as panels from "./views/panels.js";
import { Picker } from "./views/picker.js";

export const ADVISOR_PAUSE_MS = 600;

/**
 * `view` has the user's seat `me`, the `bottom` cards on show, and `advised`, which overrides the
 * setting. A dealt game adds the `robots`' search and `nameCall(call, index)`. A typed position
 * adds its own `table`, the panel of `readings`
 * of its play to beat, and the seats whose counts are `guessed`.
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
  const body = { ...request(game, game.table()), search: view.robots ?? search() };
  const thinking = [ask("suggest", body, signal), pause(ADVISOR_PAUSE_MS, signal)];
  const [{ seat, suggestions }] = await Promise.all(thinking);
  const { play } = suggestions[0];
  announce(`${seatName(seat, view.me)}: ${play.name} ${play.ranks}`);
  note(game.play({ cards: cardsOf(play, game.hand), play }).inUrl());
}

async function userTurn(game, view, signal) {
  const advised = view.advised ?? wantsAdvice();
  const body = { ...request(game, view.table ?? game.table(view.guessed)), explain: advised };
  const analysis = await ask("analyze", body, signal);
  const { advice, hints, score } = analysis;
  const line = h("div", {});
  const showLine = (one) => line.replaceChildren(likelyLine(one, game.hand, view.me) ?? "");
  const assess = async (turn, until) => {
    const one = turn ? await estimateOf(turn.play, advice, body, until) : advice.suggestions[0];
    showLine(one);
    return turn && chanceView(one);
  };
  const onPlay = (turn) => move(game.play(turn).inUrl());
  const picker = new Picker(game.hand, body, hints, { onPlay, assess: advised && assess }, signal);
  const choose = (play) => picker.choose(play);
  drawTable(game, view, score, picker.render(undoButton(game, view)));
  draw(
    "side",
    advised && playSuggestions(advice, game.hand, choose),
    counter(analysis.counter, unsent(game), advice.beliefs, view.me),
    panels.multiplier(score, view.me),
    panels.request("analyze", body),
  );
  draw(
    "below",
    view.readings,
    line,
    advised && panels.split(analysis.hand, game.hand, choose),
    panels.assumptions(analysis.assumptions),
    h("p.keys", {}, t("keys")),
  );
}

/** The advisor's figures for any legal play: those on show, or else from a search of their own. */
async function estimateOf({ ranks, type, rank }, advice, body, signal) {
  const same = ({ play }) => play.ranks === ranks && play.type === type && play.rank === rank;
  const consider = [{ cards: ranks, type, rank }];
  return (
    advice.suggestions.find(same) ??
    (await ask("suggest", { ...body, consider }, signal)).considered[0]
  );
}

function drawTable(game, view, score, mine) {
  drawFelt({ ...view, seats: seatsOf(game), score, mine });
}

function undoButton(game, { me }) {
  const own = game.made.findLastIndex((turn) => turn.seat === me);
  return own >= 0 && button(t("undo"), () => move(game.inUrl(own)), { kind: "quiet" });
}

/** The cards that a snapshot does not tell the API of, since it has only the last play. */
const unsent = (game) =>
  game.whole ? [] : game.turns.flatMap((turn) => (turn === game.last ? [] : turn.cards));
