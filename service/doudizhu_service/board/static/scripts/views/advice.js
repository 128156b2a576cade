// The advisor's panels: its suggestions, the line that it expects, and the other hands.

import { isJoker } from "../cards.js";
import { button, h } from "../dom.js";
import { percent, rankLabel, signed, t } from "../language.js";
import { Problem } from "../problems.js";
import { go } from "../record.js";
import { seats, shape } from "../settings.js";
import { isWild, playView, rankFace, stepsView } from "./cards.js";
import { alertView } from "./controls.js";
import { seatName } from "./felt.js";
import { panel, reasonList } from "./panels.js";

/** The chance to win, with its margin if it was sampled. */
export function chanceView({ win_probability, margin, searched }) {
  const spread = margin > 0 && t("margin", Math.max(Math.round(margin * 100), 1));
  const about = searched === false ? t("unsearched") : spread && t("marginMeans");
  return h(
    "span.chance",
    { title: [t("winChance"), about].filter(Boolean).join(" ") },
    h("b", {}, searched === false && "≈", percent(win_probability)),
    spread && h("small", {}, spread),
  );
}

function estimate(one, what, onclick) {
  const { win_probability, margin, expected_score, reasons, proof } = one;
  const figures = [proof && h(`span.tag.${proof}`, {}, t(`proof.${proof}`)), chanceView(one)];
  const bar = h("span.bar", { "--share": win_probability, "--margin": margin ?? 0 });
  const row = [
    h("span.heading", {}, what, h("span.figures", {}, figures)),
    h("span.heading", {}, bar, h("small", {}, t("points", signed(expected_score, 1)))),
    reasonList(reasons),
  ];
  return h("li", {}, h("button.row.estimate", { onclick }, row));
}

export const pendingAdvice = () => panel(t("suggestions"), h("p.note", {}, t("waiting")));

/** What stands in for advice that could not be had. A fault in the settings is the page's. */
export function noAdvice(error) {
  if (!(error instanceof Problem) || error.pointer.startsWith("/search")) throw error;
  const retry = !error.refused && button(t("error.retry"), () => go());
  return h("div", { role: "alert" }, alertView(t("noAdvice", error.message), retry));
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

/** The first suggestion, for the table itself on a screen where the panels are out of sight. */
export const bestPlay = (one, hand, choose) =>
  h(
    "button.advised",
    { onclick: () => choose(one.play) },
    t("advised"),
    playView(one.play, hand, { named: false }),
    chanceView(one),
  );

export const bestCall = (one, nameOf) =>
  h("span.advised", {}, t("labelled", t("advised"), nameOf(one.call)), chanceView(one));

/** The turns that are expected from a suggestion on. */
export function likelyLine({ line, proof }, hand, me) {
  if (!line?.length) return null;
  const hands = seats().map((seat) => (seat === me ? hand : null));
  const steps = stepsView(line, hands, (seat) => seatName(seat, me));
  return panel(t(proof === "win" ? "line.proved" : "line.likely"), steps);
}

/** A bomb by its ranks, of which a chain has several and wilds alone have none. */
function bombName(bomb) {
  if ([...bomb].every(isJoker)) return t("type.rocket");
  const ranks = [...new Set(bomb)].filter((rank) => !isWild(rank));
  return ranks.map(rankLabel).join("-") || t("counter.allWild");
}

/** The bombs that may be out, and by seat the advisor's `beliefs`, if it gave any. */
export function otherHands({ possible_bombs, exact }, beliefs, me) {
  const ranks = shape.ranks.toReversed();
  const heads = ranks.map((rank) => h("li", { "data-rank": rank }, rankFace(rank)));
  const rows = (beliefs ?? []).flatMap((belief, seat) =>
    belief ? [beliefRow(belief, seatName(seat, me), ranks)] : [],
  );
  const notes = [
    rows.length > 0 && t("counter.beliefs"),
    t("counter.bombs", [...new Set(possible_bombs.map(bombName))]),
    !exact && t("counter.inexact"),
  ];
  return panel(
    t("counter.hands"),
    rows.length > 0 && [h("ul.ranks", { "aria-hidden": "true" }, heads), rows],
    notes.map((note) => note && h("p.note", {}, note)),
  );
}

function beliefRow({ expected, holds, bomb, known_ranks }, name, ranks) {
  const cells = ranks.map((rank) => {
    const sure = known_ranks.includes(rank);
    const title = t(
      "counter.holds",
      rankLabel(rank),
      percent(holds[rank]),
      expected[rank].toFixed(1),
    );
    const shown = sure ? "✓" : holds[rank] > 0 && Math.min(Math.round(holds[rank] * 100), 99);
    return h(
      "li",
      { "--share": holds[rank], "data-rank": rank, title, "aria-label": title },
      shown,
    );
  });
  return h(
    "div.belief",
    {},
    h("p.heading", {}, name, h("small", {}, t("counter.bombChance", percent(bomb)))),
    h("ul", { "aria-label": name }, cells),
  );
}
