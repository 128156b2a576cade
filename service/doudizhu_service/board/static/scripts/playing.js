// The turns of a game: the user's, which are analysed, and the other seats', which are entered by
// the user or made by the advisor.
//
// A `view` has the user's seat `me`, whether it is `advised`, the `bottom` cards on show, and the
// `tools` for a game. `robots` is the search of the other seats, unless their turns are entered.

import { ask, pause, recall } from "./api.js";
import { cardsOf, spell } from "./cards.js";
import { announce, button, draw, h, region } from "./dom.js";
import { inWords, t } from "./language.js";
import { declared, isReadAs, readingOf } from "./log.js";
import { go, note } from "./record.js";
import { showEnd } from "./reviewing.js";
import { rules, search } from "./settings.js";
import {
  bestPlay,
  chanceView,
  likelyLine,
  noAdvice,
  otherHands,
  pendingAdvice,
  playSuggestions,
} from "./views/advice.js";
import { idleHand } from "./views/cards.js";
import { move } from "./views/controls.js";
import { drawGame, seatName } from "./views/felt.js";
import { turnPad } from "./views/keypad.js";
import * as panels from "./views/panels.js";
import { Picker } from "./views/picker.js";
import { legalReadings } from "./views/selection.js";

export const ADVISOR_PAUSE_MS = 600;

export async function playOn(game, view, signal) {
  while (view.robots && !game.finished && game.seat !== view.me)
    game = await advisorTurn(game, view, signal);
  if (game.finished) await showEnd(game, view, signal);
  else await (game.seat === view.me ? userTurn : enteredTurn)(game, view, signal);
}

/** Takes back the user's last turn against the advisor, and the answers to it. */
export function undoButton(game, me) {
  const own = game.made.findLastIndex((turn) => turn.seat === me);
  const undo = () => move(game.fields(own));
  return button(t("undo"), undo, { kind: "quiet", disabled: own < game.fixed });
}

const scoreOf = (game, signal) => recall("score", { rules: rules(), table: game.table() }, signal);

async function advisorTurn(game, view, signal) {
  region("side").inert = true;
  drawGame(game, view, await scoreOf(game, signal), idleHand(game.hands[view.me], t("waiting")));
  const table = game.table({ counted: true });
  const body = { rules: rules(), hand: spell(game.hand), table, search: view.robots };
  const thinking = [ask("suggest", body, signal), pause(ADVISOR_PAUSE_MS, signal)];
  const [{ seat, suggestions }] = await Promise.all(thinking);
  const { play } = suggestions[0];
  announce(`${seatName(seat, view.me)}: ${play.name} ${inWords(play.ranks)}`);
  const next = await game.after({ cards: cardsOf(play, game.hand), play }).sound(signal);
  note(next.fields());
  return next;
}

/** The ways to read the turn to beat, if the user entered it and it has several. */
export async function readingsPanel(game, signal) {
  if (!game.last) return null;
  const { answers, cards, play } = game.last;
  const table = { wild: game.facts.wild, last_play: answers && declared(answers) };
  const readings = await legalReadings({ rules: rules(), table }, cards, signal);
  return panels.readings(readings, play, (chosen) => move(game.readAs(chosen).fields()));
}

async function enteredTurn(game, view, signal) {
  const [score, readings] = await Promise.all([scoreOf(game, signal), readingsPanel(game, signal)]);
  const request = { rules: rules(), table: game.table() };
  // The keypad stays under the thumb for as long as it is needed.
  const onPlay = (turn) => {
    const next = game.after(turn);
    (next.finished || next.seat === view.me ? move : go)(next.fields());
  };
  drawGame(game, view, score, turnPad(game, view.me, request, onPlay, signal));
  draw("side", panels.multiplier(score, view.me, game.landlord), panels.request("score", request));
  draw("below", readings, h("p.keys", {}, t("keypad.keys")));
}

/** The table is ready before the advice is, and can be played on without it. */
async function userTurn(game, view, signal) {
  const { advised, me } = view;
  const position = { rules: rules(), hand: spell(game.hand), table: game.table() };
  const body = { ...position, search: search(), explain: true };
  const [hints, score, readings] = await Promise.all([
    ask("hints", position, signal),
    scoreOf(game, signal),
    !view.robots && readingsPanel(game, signal),
  ]);
  const picker = new Picker(
    game.hand,
    position,
    hints,
    (turn) => move(game.after(turn).fields()),
    signal,
  );
  const choose = (play) => picker.choose(play);
  const drawPanels = (side, below) => {
    const shared = advised ? panels.request("analyze", body) : panels.request("hints", position);
    draw("side", side, panels.multiplier(score, me, game.landlord), shared);
    draw("below", readings, below, h("p.keys", {}, t("keys")));
  };
  const drawAdvice = ({ advice, counter, hand, assumptions }) => {
    const line = h("div", {});
    picker.selection.assessWith(async (play, until) => {
      const one = play ? await estimateOf(play, advice, body, until) : advice.suggestions[0];
      line.replaceChildren(likelyLine(one, game.hand, me) ?? "");
      return play ? chanceView(one) : bestPlay(one, game.hand, choose);
    });
    // A snapshot does not tell the API of the cards before its last play.
    const informed =
      game.whole || game.turns.every((turn) => turn === game.last || !turn.cards.length);
    drawPanels(
      [
        playSuggestions(advice, game.hand, choose),
        informed && otherHands(counter, advice.beliefs, me),
      ],
      [line, panels.split(hand, game.hand, choose), panels.assumptions(assumptions)],
    );
  };
  drawGame(game, view, score, picker.render());
  drawPanels(advised && pendingAdvice());
  if (advised)
    await ask("analyze", body, signal).then(drawAdvice, (error) => drawPanels(noAdvice(error)));
}

/** The advisor's figures for any legal play: those on show, or else from a search of their own. */
async function estimateOf(play, advice, body, signal) {
  const same = (one) => one.play.ranks === play.ranks && isReadAs(one.play, play);
  const consider = [{ cards: play.ranks, ...readingOf(play) }];
  return (
    advice.suggestions.find(same) ??
    (await ask("suggest", { ...body, consider }, signal)).considered[0]
  );
}
