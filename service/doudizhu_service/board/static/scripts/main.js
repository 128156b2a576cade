// Draws the page for the URL, and again whenever that changes.

import { go, onChange, read, start } from "./address.js";
import { Problem } from "./api.js";
import { button, draw, h, region } from "./dom.js";
import { language, t } from "./language.js";
import { loadPresets } from "./settings.js";
import { showAnalysis } from "./tabs/analysis.js";
import { showDealtGame } from "./tabs/dealt.js";
import { showPuzzle } from "./tabs/puzzle.js";
import { markField } from "./views/controls.js";
import { drawFooter, drawHeader } from "./views/header.js";
import { openOptions } from "./views/options.js";

const TABS = { analyse: showAnalysis, play: showDealtGame, puzzle: showPuzzle };
const RESULTS = ["table", "below", "side"];
let running = new AbortController();

async function show() {
  running.abort();
  const { signal } = (running = new AbortController());
  const tab = Object.hasOwn(TABS, read("tab")) ? read("tab") : "analyse";
  document.documentElement.lang = language() === "zh" ? "zh-CN" : "en";
  document.title = t("title");
  region("main").setAttribute("aria-busy", "true");
  draw("alert");
  for (const id of RESULTS) region(id).inert = true;
  try {
    await loadPresets(signal).finally(() => drawHeader(Object.keys(TABS), tab));
    drawFooter();
    await TABS[tab](signal);
  } catch (error) {
    if (!signal.aborted) report(error, tab);
  } finally {
    if (!signal.aborted) region("main").removeAttribute("aria-busy");
  }
}

function report(error, tab) {
  if (!(error instanceof Problem)) console.error(error);
  for (const id of RESULTS) draw(id);
  const remedies = [
    error.code === "unauthorized" && button(t("options.key"), openOptions),
    button(t("error.retry"), () => go({})),
    button(t("error.reset"), () =>
      start(tab, { rules: "", options: "", level: "", objective: "" }),
    ),
  ];
  const marked = error.pointer && markField(error.pointer);
  draw("alert", h("div.alert", {}, h("p", {}, error.message), !marked && remedies));
}

onChange(show);
show();
