// The panels beside the table.

import { asCurl } from "../api.js";
import { button, h } from "../dom.js";
import { signed, t } from "../language.js";
import { isReadAs } from "../log.js";
import { reworded } from "../problems.js";
import { link } from "../record.js";
import { ruleOptions } from "../settings.js";
import { playView, readingName } from "./cards.js";
import { ownMultipliers, seatName } from "./felt.js";

export const panel = (title, ...content) =>
  h("section.panel", { "aria-label": title }, h("h2", {}, title), content);

export const reasonList = (reasons) =>
  h(
    "span.reasons",
    {},
    reasons.map(({ text }) => h("span", {}, text)),
  );

export function multiplier(score, me, landlord) {
  const line = (label, value, kind = "") =>
    h(`div.${kind}`, {}, h("dt", {}, label), h("dd", {}, value));
  const factor = ({ reason, times, name }, whose) =>
    line([name ?? t(`factor.${reason}`), whose], `×${times}`);
  const sides = score.finished ? [score.scores] : [score.if_landlord_wins, score.if_farmers_win];
  const shared = score.factors.filter(({ seats }) => seats.length === sides[0].length);
  const personal = score.factors.filter((one) => !shared.includes(one));
  // One that raises both farmers' stakes is the landlord's, and needs no names.
  const names = ({ seats }) =>
    seats.length === 1 && seats.map((seat) => h("small", {}, seatName(seat, me)));
  const points = sides.map((scores) => scores[me]).sort((a, b) => b - a);
  const own = ownMultipliers(score, me, landlord).map((times) => `×${times}`);
  const { unit } = ruleOptions();
  const lines = [
    line(t("score.base"), score.base),
    unit > 1 && line(t("options.unit"), unit),
    shared.map((one) => factor(one)),
    line(t("score.multiplier"), `×${score.multiplier}`, "total"),
    personal.map((one) => factor(one, names(one))),
    personal.length > 0 && line(t("score.own"), own.join(" / "), "total"),
    line(
      t(score.finished ? "score.result" : "score.atStake"),
      points.map((n) => signed(n)).join(" / "),
    ),
  ];
  return panel(
    t("score.title"),
    h("dl.sums", {}, lines),
    score.cap && h("p.note", {}, t("score.capped", score.cap)),
    score.cuts.map(({ text }) => h("p.note", {}, text)),
    !score.exact && h("p.note", {}, t("score.inexact")),
  );
}

export function split({ split: plays, min_plays }, hand, choose) {
  const items = plays.map((play) => {
    const view = playView(
      play,
      play.indices.map((place) => hand[place]),
      { named: false },
    );
    return h("li", {}, h("button.row", { onclick: () => choose(play) }, view));
  });
  return panel(t("split", min_plays), h("ul.steps", {}, items));
}

/** The ways to read the turn to beat, if it has several. `play` is the one in use. */
export function readings(plays, play, choose) {
  const buttons = plays.map((one) =>
    button(readingName(one), () => choose(one), { "aria-pressed": String(isReadAs(one, play)) }),
  );
  return plays.length > 0 && panel(t("wild.toBeat"), h("div.buttons", {}, buttons));
}

export const assumptions = (guesses) =>
  guesses.length > 0 &&
  panel(
    t("assumptions"),
    h(
      "ul.notes",
      {},
      guesses.map(({ text }) => h("li", {}, reworded(text))),
    ),
  );

/** Shows and copies `text`. With no clipboard, as over plain HTTP, it is left selected. */
function copyButton(label, text, shown) {
  return button(label, async ({ target }) => {
    Object.assign(shown, { hidden: false, textContent: text });
    try {
      await navigator.clipboard.writeText(text);
      target.textContent = t("copied");
      target.addEventListener("blur", () => (target.textContent = label), { once: true });
    } catch {
      getSelection().selectAllChildren(shown);
    }
  });
}

export function request(route, body) {
  const shown = h("pre", { hidden: true });
  const buttons = [
    copyButton(t("copyCurl"), asCurl(route, body), shown),
    copyButton(t("copyLink"), link(), shown),
  ];
  return panel(t("share"), h("div.buttons", {}, buttons), shown);
}
