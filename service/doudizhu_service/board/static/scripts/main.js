// Draws the page for the record, and again whenever that changes.

import { button, draw, region, reveal, settle } from "./dom.js";
import { language, t } from "./language.js";
import { setUnderWay } from "./leaving.js";
import { upgradeLink } from "./links.js";
import { Problem } from "./problems.js";
import { go, hasMoves, listen, read, start } from "./record.js";
import { loadPresets, loadShape } from "./settings.js";
import { showAnalysis } from "./tabs/analysis.js";
import { showDealtGame } from "./tabs/dealt.js";
import { showPuzzle } from "./tabs/puzzle.js";
import { NO_TRIAL, onTrial } from "./trial.js";
import { markWild } from "./views/cards.js";
import { alertView, markField } from "./views/controls.js";
import { drawFooter, drawHeader } from "./views/header.js";
import { drawSettings, openOptions } from "./views/options.js";

const TABS = { analyse: showAnalysis, play: showDealtGame, puzzle: showPuzzle };
const RESULTS = ["table", "log", "below", "side"];
// By the first step of a fault's pointer, the settings that starting over must drop.
const AT_FAULT = {
  v: { v: "" },
  preset: { rules: "" },
  rules: { options: "" },
  search: { level: "", objective: "", skill: "" },
};
let running = new AbortController();
let typed = false; // whether text has been typed since the page was drawn
let onShow = null; // the tab

/** The results stay in sight, but no move can be made on them until they are drawn again. */
function suspend() {
  running.abort();
  for (const id of RESULTS) region(id).inert = true;
}

function onTyping() {
  suspend();
  typed = true;
  region("main").removeAttribute("aria-busy");
}

/** Resolves to whether the page was drawn to the end. */
async function show() {
  suspend();
  const { signal } = (running = new AbortController());
  const tab = Object.hasOwn(TABS, read("tab")) ? read("tab") : "analyse";
  if (tab !== onShow) for (const id of ["form", ...RESULTS]) draw(id);
  [onShow, typed] = [tab, false];
  document.documentElement.lang = language() === "zh" ? "zh-CN" : "en";
  document.title = t("title");
  region("main").setAttribute("aria-busy", "true");
  draw("alert");
  markWild();
  setUnderWay(hasMoves());
  try {
    await loadPresets(signal).finally(() => drawHeader(Object.keys(TABS), tab));
    await loadShape(signal);
    if (await upgradeLink(signal)) return await show();
    drawSettings();
    drawFooter();
    await TABS[tab](signal);
    return true;
  } catch (error) {
    if (!signal.aborted) report(error, tab);
    return false;
  } finally {
    if (!signal.aborted) {
      region("main").removeAttribute("aria-busy");
      settle();
    }
  }
}

function report(error, tab) {
  if (!(error instanceof Problem)) console.error(error);
  for (const id of RESULTS) region(id).inert = true;
  const label = error.refused && markField(error.pointer);
  const message = label ? t("labelled", label, error.message) : error.message;
  draw("alert", alertView(message, !label && remedies(error, tab)));
  reveal("alert");
}

function remedies({ code, pointer = "", refused }, tab) {
  const part = pointer.split("/")[1];
  const settings = AT_FAULT[part === "rules" && !read("options") ? "preset" : part];
  if (settings) return button(t("error.resetSettings"), () => go(settings));
  if (code === "unauthorized") return button(t("options.key"), openOptions);
  if (!refused) return button(t("error.retry"), () => go(), { kind: "primary" });
  const none = onTrial() ? NO_TRIAL : read("turns") && { turns: "" };
  return [
    none ? button(t("error.takeBack"), () => go(none)) : null,
    button(t("error.reset"), () => start(tab)),
  ];
}

addEventListener("click", ({ target }) => typed && !target.closest("form, header") && go());
listen({ onChange: show, onTyping });
