// Changing the rules during a game. The game goes on if it can, and otherwise the user is asked.

import { go, hasMoves, NO_MOVES, read, reopen, RULES, submit } from "./address.js";
import { t } from "./language.js";
import { rules } from "./settings.js";
import { confirmed } from "./views/dialog.js";

let onShow = null;

/**
 * Name the game on show, until `signal` aborts. `check(rules)` rejects if those rules do not allow
 * its moves. It is `begun` once the user has made one.
 */
export function protect({ check, begun = true }, signal) {
  onShow = { check, begun, signal };
}

/** Apply `changes` to the settings, which may include the preset and its options. */
export async function changeSettings(changes) {
  const field = (name) => changes[name] ?? read(name);
  const game = onShow?.signal.aborted ? null : onShow;
  const sameRules = RULES.every((name) => field(name) === read(name));
  if (sameRules || !hasMoves() || (await allows(game, field))) return submit(changes);
  const agreed = game?.begun === false || (await confirmed(t("restart")));
  return agreed ? submit({ ...changes, ...NO_MOVES }) : go();
}

async function allows(game, field) {
  try {
    await game?.check(rules(field));
    return game !== null;
  } catch {
    return false;
  }
}

/** A game that was left under other rules opens under them, and is then offered the present ones. */
export async function switchTab(tab) {
  const present = Object.fromEntries(RULES.map((name) => [name, read(name)]));
  const shown = await reopen(tab);
  if (shown && RULES.some((name) => present[name] !== read(name))) await changeSettings(present);
}
