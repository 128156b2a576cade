// The Analyse tab: a typed position, which can be played on against the advisor.

import { isBlank, note, read } from "../address.js";
import { ask } from "../api.js";
import { readCards, sorted, typedOut, withSuits } from "../cards.js";
import { t } from "../language.js";
import { playOn } from "../playing.js";
import { Problem } from "../problems.js";
import { protect } from "../rule-change.js";
import { rules, seats } from "../settings.js";
import { guessedSeats, mySeat, seatAfter, typedGame, typedPosition } from "../typed.js";
import { markWild } from "../views/cards.js";
import { checkForm } from "../views/controls.js";
import { readingsPanel } from "../views/panels.js";
import { drawPositionForm, roleName } from "../views/position-form.js";

// By the number of seats.
const EXAMPLES = {
  2: { hand: "55 8 9 10 J QQ KK A 22 R", history: "56789 / pass / 6 / J", seat: "0" },
  3: { hand: "33 55 8 9 10 J QQ A 22 R", history: "34567 / pass / pass / 4 / 9 / K", seat: "0" },
};

export async function showAnalysis(signal) {
  noteExample();
  if (read("seed") && !read("hand") && !read("seat")) note(await landlordsHand(signal));
  drawPositionForm();
  const { position, analysis } = await checkForm(() => analyse(signal));
  const { table, bottom, toBeat } = position;
  markWild(table.wild);
  const game = typedGame(position, analysis).resume();
  await game.check(rules(), signal);
  protect({ check: (others) => game.check(others, signal) }, signal);
  const view = {
    me: analysis.seat,
    advised: true,
    bottom: bottom.length > 0 && sorted(withSuits([bottom])[0]),
    guessed: guessedSeats(table, analysis),
  };
  const asTyped = { table, readings: readingsPanel(toBeat, analysis.hints.last_play) };
  await playOn(game, { ...view, ...(game.made.length ? {} : asTyped) }, signal);
}

/** A blank tab gets the example, and one that still shows it follows the language and the rules. */
function noteExample() {
  const shown = ({ hand, history }) =>
    read("hand") === hand && read("history").replaceAll("不出", "pass") === history;
  const example = EXAMPLES[seats().length];
  if (isBlank() || Object.values(EXAMPLES).some((one) => one !== example && shown(one)))
    note({ ...example, way: "history" });
  if (shown(example)) note({ history: example.history.replaceAll("pass", t("position.pass")) });
}

async function analyse(signal) {
  if (!read("hand").trim()) throw new Problem(t("error.noHand"), { pointer: "/hand" });
  const position = await typedPosition(signal);
  const { table } = position;
  const onTurn = table.history ? seatAfter(0, table.history.length) : mySeat();
  if (onTurn !== mySeat()) {
    await ask("score", { rules: rules(), table }, signal); // a fault in the turns comes first
    throw new Problem(t("error.notYourTurn", roleName(onTurn)), { pointer: "/table/history" });
  }
  const body = { rules: rules(), hand: read("hand"), table, search: { level: "instant" } };
  return { position, analysis: await ask("analyze", body, signal) };
}

async function landlordsHand(signal) {
  const body = { rules: rules(), seed: Number(read("seed")) };
  const { hands, bottom, wild } = await ask("deal", body, signal);
  const typed = (cards) => typedOut(readCards(cards.join(" ")));
  return { hand: typed([...hands[0], ...bottom]), bottom: typed(bottom), wild, seat: 0 };
}
