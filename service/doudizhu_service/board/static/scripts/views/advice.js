// The advisor's panels: its suggestions, the line that it expects, and the card counter.

import { cardsAt, deckOf, RANKS, rankOf, withSuits } from "../cards.js";
import { h } from "../dom.js";
import { percent, signed, t } from "../language.js";
import { seats } from "../settings.js";
import { isWild, playView, rankLabel, wildRanks } from "./cards.js";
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

/** The turns that are expected from a suggestion on. The other seats' suits are made up. */
export function likelyLine({ line, proof }, hand, me) {
  if (!line?.length) return null;
  const steps = line.map(({ seat, play }) => {
    const cards = seat === me ? cardsAt(play, hand) : withSuits([[...play.ranks]], hand)[0];
    return h("li", {}, h("small", {}, seatName(seat, me)), playView(play, cards, { named: false }));
  });
  return panel(t(proof === "win" ? "line.proved" : "line.likely"), h("ol.steps", {}, steps));
}

/** A bomb's rank, from its cards. One of wilds alone has none. */
const bombRank = (bomb) => [...bomb].find((rank) => !isWild(rank));

/** The API's count less the cards `gone`, which it was not told of. */
function recount(count, gone) {
  const unseen = { ...count.unseen };
  for (const card of gone) unseen[rankOf(card)]--;
  const wilds = wildRanks().reduce((sum, rank) => sum + unseen[rank], 0);
  const possible = (bomb) =>
    bomb === "BR"
      ? unseen.B && unseen.R
      : unseen[bombRank(bomb)] !== 0 && (unseen[bombRank(bomb)] ?? 0) + wilds >= 4;
  return { ...count, unseen, possible_bombs: count.possible_bombs.filter(possible) };
}

function bombName(bomb) {
  if (bomb === "BR") return t("type.rocket");
  return bombRank(bomb) ? rankLabel(bombRank(bomb)) : t("counter.allWild");
}

/** `beliefs` are by seat, if the advisor gave any. They are left out if it did not know of `gone`. */
export function counter(count, gone, beliefs, me) {
  const { unseen, possible_bombs, exact } = recount(count, gone);
  const inDeck = deckOf(seats().length).map(rankOf);
  const ranks = RANKS.filter((rank) => inDeck.includes(rank)).reverse();
  const bombs = possible_bombs.join("");
  const cells = ranks.map((rank) => {
    const state = bombs.includes(rank) ? "danger" : unseen[rank] ? "" : "gone";
    const label = "BR".includes(rank) ? t(`joker.short.${rank}`) : rankLabel(rank);
    const attributes = { "data-rank": rank, "data-wild": isWild(rank) };
    return h(`div.${state}`, attributes, h("dt", {}, label), h("dd", {}, unseen[rank]));
  });
  const names = [...new Set(possible_bombs.map(bombName))];
  const rows = (beliefs && !gone.length ? beliefs : []).flatMap((belief, seat) =>
    belief ? [beliefRow(belief, seatName(seat, me), ranks)] : [],
  );
  const notes = [
    rows.length > 0 && t("counter.beliefs"),
    t("counter.bombs", names),
    !exact && t("counter.inexact"),
  ];
  return panel(
    t("counter.title"),
    h("dl.counter", {}, cells),
    rows,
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
