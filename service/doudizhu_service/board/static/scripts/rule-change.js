// Changing the rules. A dealt game goes on if it can, and otherwise the user is asked.

import { mayLeave } from "./leaving.js";
import { altersRules, go, hasMoves, read } from "./record.js";
import { changedOptions, refusalOf, rules } from "./settings.js";

const NO_MOVES = { calls: "", turns: "", as: "" };
let dealt = null;

/** Name the dealt game on show, until `signal` aborts. `check` rejects rules that it does not fit. */
export function protect(check, signal) {
  dealt = { check, signal };
}

/** Apply `changes` to the settings, which may include the preset and its options. */
export async function changeSettings(changes) {
  if (read("tab") !== "play" || !altersRules(changes) || !hasMoves()) return go(changes);
  const game = dealt?.signal.aborted ? null : dealt;
  const others = rules((name) => changes[name] ?? read(name));
  const [fit] = await Promise.allSettled([game?.check(others)]);
  if (game && fit.status === "fulfilled") return go(changes);
  return (await mayLeave("restart")) ? go({ ...changes, ...NO_MOVES }) : go();
}

/** Choose a preset. Those of the changed options that it allows carry over. */
export async function changePreset(preset) {
  const kept = {};
  for (const [name, value] of Object.entries(changedOptions()))
    if (!(await refusalOf({ preset, ...kept, [name]: value }))) kept[name] = value;
  return changeSettings({
    rules: preset,
    options: Object.keys(kept).length ? JSON.stringify(kept) : "",
  });
}
