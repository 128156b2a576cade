// The rules and the search, as the URL gives them.

import { read, readNumber } from "./address.js";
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
export function ruleOptions() {
  const given = (options) =>
    Object.fromEntries(Object.entries(options ?? {}).filter(([, value]) => value !== null));
  const [preset, changed] = [presets[presetName()], given(read("options") && rules())];
  return {
    ...preset,
    ...changed,
    multipliers: { ...preset?.multipliers, ...given(changed.multipliers) },
  };
}

export const seats = () => [...Array(ruleOptions().players).keys()];

/** The request's `search`. */
export const search = () => ({
  level: read("level") || "normal",
  objective: read("objective") || undefined,
});

/** The `search` of the robots in a dealt game. */
export const robotSearch = () => ({ ...search(), skill: readNumber("skill") });

export const wantsAdvice = () => read("advice") !== "off";
