// The formats of links. `v` gives the format, and a link without it is in format 1.

import { isPass, readCards } from "./cards.js";
import { t } from "./language.js";
import { typedCards, writeCalls, writeReadings, writeTurns } from "./log.js";
import { Problem } from "./problems.js";
import { isBlank, note, read } from "./record.js";
import { defaultWild, presetName, presets, ruleOptions, seats } from "./settings.js";
import { landlordsHand } from "./typed.js";
import { differences } from "./views/rule-options.js";

const FORMAT = 3;
const UPGRADES = { 1: toFormat2, 2: toFormat3 };
const SLASH = /[/／;；|]/;
const COMMA = /[,，、]/;

/** Bring the record one format nearer to the present one. Resolves to whether it was older. */
export async function upgradeLink(signal) {
  const format = Number(read("v") || 1);
  if (format === FORMAT) return false;
  if (!UPGRADES[format]) throw new Problem(t("error.newerLink"), { code: "link", pointer: "/v" });
  note(isBlank() ? { v: FORMAT, ...playersAsPreset() } : await UPGRADES[format](signal));
  return true;
}

/** Before format 3, turns were parted by slashes, or by commas if there was none. */
function partsOf(history) {
  const turns = history.split(SLASH.test(history) ? SLASH : COMMA).map((turn) => turn.trim());
  return (turns.at(-1) ? turns : turns.slice(0, -1)).map((turn) => turn || "pass");
}

/** In format 1 a history overrode the snapshot, commas parted cards, and the user was on turn. */
function toFormat2() {
  const text = read("history");
  if (!text) return { v: 2 };
  const items = text.split(COMMA);
  const onePlay = !SLASH.test(text) && items.length > 1 && !items.some(isPass);
  const history = onePlay ? `${text} /` : text;
  return { v: 2, way: "history", history, seat: partsOf(history).length % 3 };
}

/**
 * In format 2 the `turns` of a typed position were played against the advisor, so they are a trial.
 * They carried their own readings, and `as` was that of the play to beat.
 */
async function toFormat3(signal) {
  const tab = ["play", "puzzle"].includes(read("tab")) ? read("tab") : "analyse";
  const dealt = tab === "analyse" && read("seed") && !read("hand") && !read("seat");
  const parts = partsOf(read("history"));
  const history = parts.join(" / ") + (parts.length === 1 && COMMA.test(parts[0]) ? " /" : "");
  const moves = (read("turns").match(/[^.]+/g) ?? []).map((turn) => {
    const [cards, type, rank] = turn.split("*");
    return { cards: readCards(cards), reading: type && { type, rank } };
  });
  const wild = tab === "play" ? "" : read("wild").trim() || defaultWild();
  const typed = read("as") || moves.some(({ reading }) => reading) ? await chosen(signal) : [];
  return {
    v: 3,
    ...writeCalls(read("calls").match(/[^.]+/g) ?? []),
    history,
    wild,
    turns: "",
    [tab === "analyse" ? "trial" : "turns"]: writeTurns(moves),
    as: writeReadings([...typed, ...moves]),
    ...(tab === "analyse" && { seed: "" }),
    ...(dealt && (await landlordsHand(Number(read("seed")), signal))),
    ...playersAsPreset(),
  };
}

/** The typed turns, with `as` as the reading of the one to beat. */
async function chosen(signal) {
  const texts = read("way") === "history" ? partsOf(read("history")) : [read("last")];
  const turns = await Promise.all(
    texts.map((text) => typedCards(text, "", signal).catch(() => [])),
  );
  signal.throwIfAborted();
  const toBeat = turns.findLastIndex((cards) => cards.length);
  const [, type, rank] = read("as").split("*");
  return turns.map((cards, index) => ({
    cards,
    reading: index === toBeat && type && { type, rank },
  }));
}

/** The number of players could be an option. The same rules now start from a preset that has it. */
function playersAsPreset() {
  if (presets[presetName()].players === seats().length) return {};
  const rules = Object.keys(presets).find((name) => presets[name].players === seats().length);
  return { rules, options: differences(ruleOptions(), presets[rules]) };
}
