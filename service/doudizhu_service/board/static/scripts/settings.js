// The rules and the search, as the URL gives them.

import { read } from "./address.js";
import { ask, Problem } from "./api.js";
import { t } from "./language.js";

export const presets = {};

export async function loadPresets(signal) {
  if (!presets.classic) Object.assign(presets, (await ask("rules", null, signal)).presets);
}

export const presetName = () => read("rules").toLowerCase() || "classic";

/** The request's `rules`. */
export function rules() {
  if (!read("options")) return presetName();
  try {
    return { preset: presetName(), ...JSON.parse(read("options")) };
  } catch {
    throw new Problem(t("error.link"));
  }
}

/** Every option's value. */
export const ruleOptions = () => ({ ...presets[presetName()], ...(read("options") && rules()) });

/** The request's `search`. */
export const search = () => ({
  level: read("level") || "normal",
  objective: read("objective") || undefined,
});

export const wantsAdvice = () => read("advice") !== "off";
