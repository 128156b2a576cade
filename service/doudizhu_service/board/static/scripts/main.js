// Draws the page for the URL, and again whenever that changes.

import { go, onChange, read, start, submit } from "./address.js";
import { button, draw, region, reveal } from "./dom.js";
import { language, t } from "./language.js";
import { upgradeLink } from "./links.js";
import { Problem } from "./problems.js";
import { loadPresets } from "./settings.js";
import { showAnalysis } from "./tabs/analysis.js";
import { showDealtGame } from "./tabs/dealt.js";
import { showPuzzle } from "./tabs/puzzle.js";
import { markWild } from "./views/cards.js";
import { alertView } from "./views/controls.js";
import { drawFooter, drawHeader } from "./views/header.js";
import { drawSettings, openOptions } from "./views/options.js";

const TABS = { analyse: showAnalysis, play: showDealtGame, puzzle: showPuzzle };
const RESULTS = ["table", "below", "side"];
// By the first step of a fault's pointer, the settings that starting over must drop.
const AT_FAULT = {
  v: { v: "" },
  preset: { rules: "" },
  rules: { options: "" },
  search: { level: "", objective: "", skill: "" },
};
let running = new AbortController();

/** Resolves to whether the page was drawn to the end. */
async function show() {
  running.abort();
  const { signal } = (running = new AbortController());
  const tab = Object.hasOwn(TABS, read("tab")) ? read("tab") : "analyse";
  document.documentElement.lang = language() === "zh" ? "zh-CN" : "en";
  document.title = t("title");
  region("main").setAttribute("aria-busy", "true");
  draw("alert");
  markWild();
  for (const id of RESULTS) region(id).inert = true;
  try {
    upgradeLink();
    await loadPresets(signal).finally(() => drawHeader(Object.keys(TABS), tab));
    drawSettings();
    drawFooter();
    await TABS[tab](signal);
    return true;
  } catch (error) {
    if (!signal.aborted) report(error, tab);
    return false;
  } finally {
    if (!signal.aborted) region("main").removeAttribute("aria-busy");
  }
}

function report(error, tab) {
  if (!(error instanceof Problem)) console.error(error);
  for (const id of RESULTS) draw(id);
  draw("alert", alertView(error, !error.inForm && remedies(error, tab)));
  reveal("alert");
}

function remedies({ code, pointer = "", refused }, tab) {
  const settings = AT_FAULT[pointer.split("/")[1]];
  if (settings) return button(t("error.resetSettings"), () => submit(settings));
  return [
    code === "unauthorized" && button(t("options.key"), openOptions),
    !refused && button(t("error.retry"), () => submit()),
    refused && read("turns") && button(t("error.takeBack"), () => go({ turns: "" })),
    button(t("error.reset"), () => start(tab)),
  ].filter(Boolean);
}

onChange(show);
