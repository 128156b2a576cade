// Cards, calls and turns as the record has them. The API decides what typed text means.
// A turn is its `cards`, with the `reading` that was chosen for them, if any: `{type, rank}`.

import { recall } from "./api.js";
import { isPass, laidOut, readCards, sorted, spell, suitedAsIn, suitOf, written } from "./cards.js";
import { t } from "./language.js";
import { read } from "./record.js";
import { changedOptions, presetName, ruleOptions, rules, seats, shape } from "./settings.js";

const BETWEEN = " / ";
const AS_WRITTEN_HERE = /^([♠♥♣♦]?(10|[2-9JQKA]) ?|[BR] ?(?!J))+$/;
const TURN_END = /[/／;；]/;
const COMMA_OUTSIDE_BRACKETS = /[,，](?![^[(【（]*[\])】）])/;
const CALL_END = /[/／;；,，、|→]|->/;
const CALL =
  /(\S+[:：] *)?(I +)?((bids?|super|no) +|calls? +(?=\d))?\S+( +(points?|分|landlord))?/gi;
const SPARE_CARDS = [..."RBA"]; // no play has all the cards of these three ranks

export const readingOf = ({ type, rank }) => ({ type, rank });
export const isReadAs = (play, reading) =>
  play.type === reading?.type && play.rank === reading.rank;

/** A turn as the API takes it. */
export const declared = ({ cards, reading }) =>
  reading ? { cards: spell(cards), ...reading } : spell(cards) || "pass";

/** A fault in the cards gets `pointer`, the place that they will have in the real request. */
async function classify(body, pointer, signal) {
  try {
    return await recall("classify", body, signal);
  } catch (error) {
    throw error.pointer?.startsWith("/cards") ? error.at(pointer) : error;
  }
}

/** The cards that `text` names, with any suits that it gives them. */
export async function typedCards(text, pointer, signal) {
  if (!text.trim()) return [];
  const { ranks } = await classify({ rules: shape.preset, cards: text }, pointer, signal);
  return suitedAsIn(text, ranks);
}

/** The wild ranks in the order typed, or undefined if the rules have none. */
export async function typedWild(text, signal) {
  if (!ruleOptions().wilds) return undefined;
  const ranks = spell(await typedCards(text, "/table/wild", signal));
  const order = spell(readCards(text));
  return [...ranks].sort((a, b) => order.indexOf(a) - order.indexOf(b)).join("");
}

/** The API's ruling on a turn that answers `last`, if any. */
export function ruleOn(turn, last, wild, signal, under = rules()) {
  const table = { wild, last_play: last && declared(last) };
  return recall("classify", { rules: under, cards: declared(turn), table }, signal);
}

/** The turn for `text`, given the API's `play`. It may declare a reading, as by a type's name. */
async function turnOf(text, { ranks, play }, wild, signal) {
  const turn = { cards: suitedAsIn(text, ranks) };
  const usual = play && ranks && (await ruleOn(turn, null, wild, signal)).play;
  return usual && !isReadAs(usual, play) ? { ...turn, reading: readingOf(play) } : turn;
}

export async function typedTurn(text, wild, pointer, signal) {
  if (isPass(text) || AS_WRITTEN_HERE.test(text)) return { cards: readCards(text) };
  const ruling = await classify({ rules: rules(), cards: text, table: { wild } }, pointer, signal);
  return turnOf(text, ruling, wild, signal);
}

/**
 * The turn in a line that has more than cards, such as a name or the time. The API reads such a
 * line as a play to beat, for which it needs a hand. It refuses a pass there, whatever the hand.
 */
async function labelledTurn(line, table, signal) {
  const under = { preset: presetName(), ...changedOptions(), base_handicap: 0 };
  for (const hand of SPARE_CARDS) {
    try {
      const body = { rules: under, hand, table: { ...table, last_play: line } };
      const { last_play: play } = await recall("hints", body, signal);
      return await turnOf(play.cards.join(" "), { ranks: play.ranks, play }, table.wild, signal);
    } catch (error) {
      if (error.code !== "impossible") throw error.refused ? error.at("/table/history") : error;
    }
  }
  return { cards: [] };
}

/** Cut a log as the API does: at line ends, slashes and semicolons, or else at commas. */
function itemsOf(text) {
  const lines = text.split(/[\r\n]/).filter((line) => line.trim());
  const atCommas = lines.length === 1 && !TURN_END.test(text);
  const items = lines.flatMap((line) => {
    const parts = line.split(atCommas ? COMMA_OUTSIDE_BRACKETS : TURN_END);
    return atCommas || parts.at(-1).trim() ? parts : parts.slice(0, -1);
  });
  return items.map((item) => item.trim());
}

/**
 * The turns of a log. If it is a `whole` history, a turn may name its seat and the passes before it
 * may be left out: the API then says who is on turn after each, given the `calls`.
 */
export async function readTurns(text, { wild, calls, whole }, signal) {
  const items = itemsOf(text);
  const seatAfter = async (count) => {
    const table = { wild, calls, history: items.slice(0, count) };
    return (await recall("classify", { rules: rules(), cards: "pass", table }, signal)).seat;
  };
  const withPassesBefore = async (item, index) => {
    try {
      return await typedTurn(item, wild, "/table/history", signal);
    } catch (error) {
      if (!whole || error.code !== "unreadable") throw error;
    }
    const [second, before, seat] = await Promise.all([1, index, index + 1].map(seatAfter));
    const turn = await labelledTurn(item, { wild, landlord: seats().at(second - 1), seat }, signal);
    return [...Array(index && seats().at(seat - before - 1)).fill({ cards: [] }), turn];
  };
  return (await Promise.all(items.map(withPassesBefore))).flat();
}

export function writeTurns(turns) {
  const spaced = (cards) => cards.some(suitOf) || spell(cards).includes("T");
  const text = ({ cards }) => written(laidOut(cards)).join(spaced(cards) ? " " : "");
  return turns.map((turn) => text(turn) || t("position.pass")).join(BETWEEN);
}

const ranksOf = ({ cards }) => spell(sorted(cards).reverse());

/**
 * The field `as`. A reading is kept by its cards, not by its place, so it outlasts any edit of the
 * other turns. Turns that have the same cards take their items in order.
 */
export function writeReadings(turns) {
  const chosen = turns.filter(({ reading }) => reading).map(ranksOf);
  const item = (turn) => [ranksOf(turn), ...Object.values(turn.reading || {})].join("*");
  return turns
    .filter((turn) => chosen.includes(ranksOf(turn)))
    .map(item)
    .join(".");
}

/** Give turns the readings in `as`, where their cards can still be read so. */
export function withReadings(turns, wild, signal) {
  const items = (read("as").match(/[^.]+/g) ?? []).map((item) => item.split("*"));
  const chosen = async (turn) => {
    const place = items.findIndex(([ranks]) => ranks === ranksOf(turn));
    const [, type, rank] = place < 0 ? [] : items.splice(place, 1)[0];
    if (!type || turn.reading) return turn;
    const { readings } = await ruleOn(turn, null, wild, signal);
    const reading = { type, rank };
    return readings.some((play) => isReadAs(play, reading)) ? { ...turn, reading } : turn;
  };
  return Promise.all(turns.map(chosen));
}

/** The calls as they were written, which the API reads. */
export function readCalls() {
  const items = read("calls").split(CALL_END);
  if (!items.at(-1).trim()) items.pop();
  return items.flatMap((item) => item.match(CALL) ?? "pass");
}

export const writeCalls = (calls) => ({ calls: calls.join(BETWEEN) });
