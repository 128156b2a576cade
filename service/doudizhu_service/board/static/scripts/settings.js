// The rules, the shape of the game under them, and the search, as the record gives them.

import { ask, recall } from "./api.js";
import { RANKS, rankOf, readCards } from "./cards.js";
import { damagedLink } from "./problems.js";
import { read, readNumber } from "./record.js";

const DEFAULT_WILDS = "59";
// Where each seat is, in order of play from the user's.
const PLACES = {
  2: ["me", "next"],
  3: ["me", "next", "previous"],
  4: ["me", "next", "opposite", "previous"],
};

export const presets = {};

/** `handSize`, `bottomSize`, the `deck` as ranks, its `ranks`, and a `preset` of that shape. */
export const shape = {};

export async function loadPresets(signal) {
  if (!presets.classic) Object.assign(presets, (await ask("rules", null, signal)).presets);
}

/** Rejects if the API refuses the rules. */
const checkRules = (given, signal) => recall("deal", { rules: given, seed: 0 }, signal);

/** Resolves to the API's refusal of the rules, if it makes one. Any other failure is ignored. */
export async function refusalOf(given) {
  const outcome = await checkRules(given).catch((error) => error);
  return outcome.refused && outcome;
}

/** Check the rules before the page relies on them, and take the game's shape from a deal. */
export async function loadShape(signal) {
  if (!Object.hasOwn(presets, presetName())) throw damagedLink("/preset");
  if (read("options")) await checkRules(rules(), signal);
  const preset = Object.keys(presets).find((name) => presets[name].players === seats().length);
  const { hands, bottom } = await checkRules(preset, signal);
  const dealt = readCards([...hands.flat(), ...bottom].join(" "));
  const decks = Math.max(...dealt.map((card) => dealt.filter((other) => other === card).length));
  const ranks = RANKS.slice(RANKS.findIndex((rank) => dealt.map(rankOf).includes(rank)));
  const deck = ranks.flatMap((rank) => Array(decks * ("BR".includes(rank) ? 1 : 4)).fill(rank));
  Object.assign(shape, {
    handSize: hands[0].length,
    bottomSize: bottom.length,
    deck,
    ranks,
    preset,
  });
}

export const presetName = (field = read) => field("rules").toLowerCase() || "classic";

/** The request's `rules`. `field` reads the record, or one that is being considered. */
export function rules(field = read) {
  if (!field("options")) return presetName(field);
  try {
    return { preset: presetName(field), ...JSON.parse(field("options")) };
  } catch {
    throw damagedLink("/rules");
  }
}

/** The options that the record sets. One that cannot be read sets none. */
export function changedOptions() {
  try {
    return { ...JSON.parse(read("options")) };
  } catch {
    return {};
  }
}

/** Every option's value. */
export function ruleOptions() {
  const given = (options) =>
    Object.fromEntries(Object.entries(options ?? {}).filter(([, value]) => value !== null));
  const [preset, changed] = [presets[presetName()], given(changedOptions())];
  return {
    ...preset,
    ...changed,
    multipliers: { ...preset?.multipliers, ...given(changed.multipliers) },
  };
}

export const seats = () => [...Array(ruleOptions().players).keys()];
export const places = () => PLACES[seats().length];
export const placeOf = (seat, me) => places().at(seat - me);

/** By seat, how many cards it holds before the first lead. */
export const dealtCounts = (landlord) =>
  seats().map((seat) => shape.handSize + (seat === landlord ? shape.bottomSize : 0));

/** The seat in a field. One that a larger table had is taken as the last of the `count` here. */
export function seatIn(name, count = seats().length) {
  const seat = readNumber(name);
  return Number.isInteger(seat) ? Math.min(seat, count - 1) : undefined;
}

/** The ranks that are wild in an example. */
export const defaultWild = () => DEFAULT_WILDS.slice(0, ruleOptions().wilds);

/** The request's `search`. */
export const search = () => ({
  level: read("level") || "normal",
  objective: read("objective") || undefined,
});

export const wantsAdvice = () => read("advice") !== "off";
