// The Analyse tab: a typed position, which can be played on against the advisor.

import { note, read } from "../address.js";
import { ask } from "../api.js";
import { readCards, sorted, typedOut, withSuits } from "../cards.js";
import { playOn } from "../playing.js";
import { rules } from "../settings.js";
import { assumed, typedGame, typedTable } from "../typed.js";
import { drawPositionForm } from "../views/position-form.js";

const EXAMPLE = {
  hand: "33 55 8 9 10 J QQ A 22 R",
  history: "34567 / pass / pass / 4 / 9 / K",
};

export async function showAnalysis(signal) {
  if (!read("hand")) note(read("seed") ? await landlordsHand(signal) : EXAMPLE);
  drawPositionForm();
  const table = typedTable();
  const check = { rules: rules(), hand: read("hand"), table, search: { level: "instant" } };
  const analysis = await ask("analyze", check, signal);
  const game = typedGame(table, analysis).resume();
  const bottom = table.bottom && sorted(withSuits([readCards(table.bottom)])[0]);
  const asTyped = game.made.length ? {} : { table, guessed: assumed(analysis, "cards_left") };
  await playOn(game, { me: analysis.seat, advised: true, bottom, ...asTyped }, signal);
}

async function landlordsHand(signal) {
  const { hands, bottom } = await ask("deal", { seed: Number(read("seed")) }, signal);
  const typed = (cards) => typedOut(readCards(cards.join(" ")));
  return { hand: typed([...hands[0], ...bottom]), bottom: typed(bottom) };
}
