// The Analyse tab: a typed position, which can be played on against the advisor.

import { isBlank, note, read } from "../address.js";
import { ask } from "../api.js";
import { readCards, sorted, typedOut, withSuits } from "../cards.js";
import { t } from "../language.js";
import { playOn } from "../playing.js";
import { Problem } from "../problems.js";
import { protect } from "../rule-change.js";
import { rules } from "../settings.js";
import { guessedSeats, mySeat, SEATS, typedGame, typedTable } from "../typed.js";
import { checkForm } from "../views/controls.js";
import { drawPositionForm } from "../views/position-form.js";

const EXAMPLE_HAND = "33 55 8 9 10 J QQ A 22 R";
const exampleHistory = (pass) => `34567 / ${pass} / ${pass} / 4 / 9 / K`;

export async function showAnalysis(signal) {
  if (isBlank()) note({ hand: EXAMPLE_HAND, way: "history", history: exampleHistory("pass") });
  if (
    ["pass", "不出"].map(exampleHistory).includes(read("history")) &&
    read("hand") === EXAMPLE_HAND
  )
    note({ history: exampleHistory(t("position.pass")) });
  if (read("seed") && !read("hand") && !read("seat")) note(await landlordsHand(signal));
  drawPositionForm();
  const table = typedTable();
  const analysis = await checkForm(() => analyse(table, signal));
  const game = typedGame(table, analysis).resume();
  await game.check(rules(), signal);
  protect({ check: (others) => game.check(others, signal) }, signal);
  const view = {
    me: analysis.seat,
    advised: true,
    bottom: table.bottom && sorted(withSuits([readCards(table.bottom)])[0]),
    guessed: guessedSeats(table, analysis),
    table: game.made.length ? undefined : table,
  };
  await playOn(game, view, signal);
}

async function analyse(table, signal) {
  if (!read("hand").trim()) throw new Problem(t("error.noHand"), { pointer: "/hand" });
  const onTurn = table.history ? table.history.length % SEATS.length : mySeat();
  if (onTurn !== mySeat()) {
    await ask("score", { rules: rules(), table }, signal); // a fault in the turns comes first
    throw new Problem(t("error.notYourTurn", onTurn), { pointer: "/table/history" });
  }
  const body = { rules: rules(), hand: read("hand"), table, search: { level: "instant" } };
  return ask("analyze", body, signal);
}

async function landlordsHand(signal) {
  const { hands, bottom } = await ask("deal", { seed: Number(read("seed")) }, signal);
  const typed = (cards) => typedOut(readCards(cards.join(" ")));
  return { hand: typed([...hands[0], ...bottom]), bottom: typed(bottom), seat: 0 };
}
