// Reading what was typed. The API decides which cards a text names, and how they may be played.

import { read } from "./address.js";
import { recall } from "./api.js";
import { suitedAsIn } from "./cards.js";
import { readingInUrl } from "./game.js";
import { ruleOptions, rules } from "./settings.js";

export const SLASH = /[/／;；|]/;
export const COMMA = /[,，、]/;
const DEFAULT_WILDS = "59";

/** The turns of a history, which are parted by slashes, or by commas if it has none. */
export function typedTurns(text) {
  const turns = text.split(SLASH.test(text) ? SLASH : COMMA).map((turn) => turn.trim());
  return turns.at(-1) ? turns : turns.slice(0, -1);
}

/** A fault in the cards gets `pointer`, the place that they will have in the real request. */
async function classify(body, pointer, signal) {
  try {
    return await recall("classify", body, signal);
  } catch (error) {
    if (error.pointer?.startsWith("/cards")) error.pointer = pointer;
    throw error;
  }
}

/** The cards that `text` names, with any suits that it gives them. */
export async function typedCards(text, pointer, signal) {
  return text ? suitedAsIn(text, (await classify({ cards: text }, pointer, signal)).ranks) : [];
}

/** The same for a turn, with its `readings` and the `play` among them that would be assumed. */
export async function typedTurn(text, wild, pointer, signal) {
  const body = { rules: rules(), cards: text, table: { wild } };
  const { ranks, play, readings = [] } = await classify(body, pointer, signal);
  return {
    cards: suitedAsIn(text, ranks),
    text: text || "pass",
    play: play ?? undefined,
    readings,
  };
}

/** Give a turn to beat the reading that the URL asks for, if it has that one. */
export function readAsChosen(turn) {
  const play = turn?.readings.find((one) => readingInUrl(one) === read("as"));
  if (play) Object.assign(turn, { play, reading: { type: play.type, rank: play.rank } });
}

/** The ranks that are wild while the form names none. */
export const defaultWild = () => DEFAULT_WILDS.slice(0, ruleOptions().wilds);

/** The wild ranks, or undefined if the rules have none. */
export async function typedWild(signal) {
  if (!ruleOptions().wilds) return undefined;
  const cards = read("wild").trim() || defaultWild();
  return (await classify({ cards }, "/table/wild", signal)).ranks;
}
