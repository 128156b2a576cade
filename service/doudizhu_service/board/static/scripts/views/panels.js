// The panels beside the table.

import { asCurl } from "../api.js";
import { cardsAt, RANKS } from "../cards.js";
import { button, h } from "../dom.js";
import { percent, signed, t } from "../language.js";
import { reworded } from "../problems.js";
import { ruleOptions } from "../settings.js";
import { playView, rankLabel } from "./cards.js";
import { ownMultipliers, seatName } from "./felt.js";

export const panel = (title, ...content) =>
  h("section.panel", { "aria-label": title }, h("h2", {}, title), content);

export const reasonList = (reasons) =>
  h(
    "span.reasons",
    {},
    reasons.map(({ text }) => h("span", {}, text)),
  );

function estimate({ win_probability, expected_score, reasons, proof }, what, onclick) {
  const figures = [
    proof && h(`span.tag.${proof}`, {}, t(`proof.${proof}`)),
    h("b", { title: t("winChance") }, percent(win_probability)),
  ];
  const points = h("small", {}, t("points", signed(expected_score, 1)));
  const row = [
    h("span.heading", {}, what, h("span.figures", {}, figures)),
    h("span.heading", {}, h("span.bar", { "--share": win_probability }), points),
    reasonList(reasons),
  ];
  return h("li", {}, h("button.row.estimate", { onclick }, row));
}

export function playSuggestions({ suggestions, search }, hand, choose) {
  const rows = suggestions.map((one) =>
    estimate(one, playView(one.play, hand), () => choose(one.play)),
  );
  const work = t(`searched.${search.stopped_by}`, search.worlds, Math.ceil(search.elapsed_ms));
  return panel(t("suggestions"), h("ol.rows", {}, rows), h("p.note", {}, work));
}

export function callSuggestions(suggestions, nameOf, choose) {
  const rows = suggestions.map((one) =>
    estimate(one, h("span.passing", {}, nameOf(one.call)), () => choose(one.call)),
  );
  return panel(t("suggestions"), h("ol.rows", {}, rows));
}

export function counter({ unseen, possible_bombs, exact }) {
  const bombs = possible_bombs.join("");
  const cells = RANKS.toReversed().map((rank) => {
    const state = bombs.includes(rank) ? "danger" : unseen[rank] ? "" : "gone";
    const label = "BR".includes(rank) ? t(`joker.short.${rank}`) : rankLabel(rank);
    return h(`div.${state}`, { "data-rank": rank }, h("dt", {}, label), h("dd", {}, unseen[rank]));
  });
  const names = possible_bombs.map((bomb) =>
    bomb === "BR" ? t("type.rocket") : rankLabel(bomb[0]),
  );
  const notes = [t("counter.bombs", names), !exact && t("counter.inexact")];
  return panel(
    t("counter.title"),
    h("dl.counter", {}, cells),
    notes.map((note) => note && h("p.note", {}, note)),
  );
}

export function multiplier(score, me) {
  const line = (label, value, kind = "") =>
    h(`div.${kind}`, {}, h("dt", {}, label), h("dd", {}, value));
  const factor = ({ reason, times }, whose) => line([t(`factor.${reason}`), whose], `×${times}`);
  const sides = score.finished ? [score.scores] : [score.if_landlord_wins, score.if_farmers_win];
  const shared = score.factors.filter(({ seats }) => seats.length === sides[0].length);
  const personal = score.factors.filter((one) => !shared.includes(one));
  const names = ({ seats }) => seats.map((seat) => h("small", {}, seatName(seat, me)));
  const points = sides.map((scores) => scores[me]).sort((a, b) => b - a);
  const own = ownMultipliers(score, me).map((times) => `×${times}`);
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
    !score.exact && h("p.note", {}, t("score.inexact")),
  );
}

export function split({ split: plays, min_plays }, hand, choose) {
  const items = plays.map((play) => {
    const view = playView(play, cardsAt(play, hand), { named: false });
    return h("li", {}, h("button.row", { onclick: () => choose(play) }, view));
  });
  return panel(t("split", min_plays), h("ul.steps", {}, items));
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
    copyButton(t("copyLink"), location.href, shown),
  ];
  return panel(t("share"), h("div.buttons", {}, buttons), shown);
}
