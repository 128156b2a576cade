// The rules and the search, as the URL gives them.

import { read } from "./address.js";
import { ask, recall } from "./api.js";
import { damagedLink } from "./problems.js";

export const presets = {};

/** Fetch the presets, and have the API check the settings before the page relies on them. */
export async function loadPresets(signal) {
  if (!presets.classic) Object.assign(presets, (await ask("rules", null, signal)).presets);
  if (!Object.hasOwn(presets, presetName())) throw damagedLink("/preset");
  if (read("options")) await recall("deal", { rules: rules(), seed: 0 }, signal);
}

export const presetName = (field = read) => field("rules").toLowerCase() || "classic";

/** The request's `rules`. `field` reads the URL, or one that is being considered. */
export function rules(field = read) {
  if (!field("options")) return presetName(field);
  try {
    return { preset: presetName(field), ...JSON.parse(field("options")) };
  } catch {
    throw damagedLink("/rules");
  }
}

/** Every option's value. */
export function ruleOptions(field = read) {
  const given = Object.entries(field("options") && rules(field)).filter(
    ([, value]) => value !== null,
  );
  return { ...presets[presetName(field)], ...Object.fromEntries(given) };
}

/** The request's `search`. */
export const search = () => ({
  level: read("level") || "normal",
  objective: read("objective") || undefined,
});

export const wantsAdvice = () => read("advice") !== "off";
