// The table, seen from the user's seat. Play runs counter-clockwise, so the next seat is on the right.

import { countOf, laidOut } from "../cards.js";
import { draw, h } from "../dom.js";
import { rankLabel, signed, t } from "../language.js";
import { placeOf, ruleOptions, seats, shape } from "../settings.js";
import { cardRow, isWild, rankFace, standsFor, wildRanks } from "./cards.js";

/** The seats in order of play, from the user's on. */
const seatsFrom = (me) => seats().map((step) => (me + step) % seats().length);

export const placeName = (place) =>
  t(`seat.${place === "next" && seats().length === 2 ? "opponent" : place}`);

export const seatName = (seat, me) => placeName(placeOf(seat, me));

/** A seat's avatar, beside its `name` and some `facts`. */
export function who(role, name, facts, kind = "") {
  const face = role ? t(`avatar.${role}`) : "?";
  const avatar = h(`span.avatar.${role ?? ""}`, { "aria-hidden": "true" }, face);
  return h(`div.who.${kind}`, {}, avatar, h("div", {}, h("b", {}, name), facts));
}

const numbered = (seat, me) => [seatName(seat, me), h("small", {}, t("seat.number", seat))];

/** What each seat of a game shows. `open` turns the known hands face up. */
export function seatsOf(game, open) {
  const recent = game.turns.slice(game.finished ? -1 : 1 - game.hands.length);
  return game.hands.map((hand, seat) => {
    const turn = recent.find((one) => one.seat === seat);
    const invented = game.invented?.includes(seat);
    return {
      role: game.role(seat),
      count: game.counts[seat],
      guessed: game.guessed.includes(seat),
      active: seat === game.seat && !game.finished,
      said: turn && (turn.cards.length ? turn : t("passed")),
      open: ((open || game.shown.includes(seat)) && hand) || [],
      invented: { hand: invented, turn: invented && game.made.indexOf(turn) >= game.fixed },
    };
  });
}

/** A seat's latest turn, or its words. */
export function saying(said, invented) {
  const marks = { class: invented && "invented" };
  if (!said?.cards) return h("div.said", marks, said && h("span.bubble", {}, said));
  const reading = standsFor(said.play);
  return h(
    "div.said",
    marks,
    cardRow(laidOut(said.cards), "small"),
    reading && h("small", {}, reading),
  );
}

/** The wild ranks that are known, and the farmer's handicap. */
export function variantChips(handicap) {
  const wild = wildRanks().map(rankLabel);
  const chips = [
    wild.length > 0 && h("span.chip.wild", {}, t("labelled", t("position.wild"), t("list", wild))),
    handicap > 0 && h("span.chip", {}, t("handicap", handicap)),
  ].filter(Boolean);
  return chips.length > 0 && h("div.chips", {}, chips);
}

function opponent({ role, count, active, said, guessed, open = [], invented }, seat, me) {
  const facts = [
    role && h("span.role", {}, t(`role.${role}`), " · "),
    t(count && guessed ? "aboutCards" : "cardsLeft", count),
  ];
  return h(
    `div.seat.${placeOf(seat, me)}.${active ? "active" : ""}`,
    {},
    who(role, numbered(seat, me), facts),
    open.length > 0 && h("div", { class: invented?.hand && "invented" }, cardRow(open, "mini")),
    saying(said, invented?.turn),
  );
}

/** The multipliers that the user plays for: a farmer's own, or the landlord's with each farmer. */
export function ownMultipliers({ factors, multiplier }, me, landlord) {
  if (!factors) return [multiplier];
  const farmers = seats().filter((seat) => (me === landlord ? seat !== me : seat === me));
  const times = (seat) =>
    factors.reduce((product, one) => product * (one.seats.includes(seat) ? one.times : 1), 1);
  const cap = ruleOptions().max_multiplier ?? Infinity;
  return [...new Set(farmers.map((seat) => Math.min(times(seat), cap)))];
}

/** How many of each rank the user has not seen. A rank is marked while all of it is out. */
function counter(unseen) {
  const cells = shape.ranks.toReversed().map((rank) => {
    const count = countOf(unseen, rank);
    const state = count ? (count === countOf(shape.deck, rank) ? "whole" : "") : "gone";
    const attributes = { "data-rank": rank, "data-wild": isWild(rank), title: rankLabel(rank) };
    return h(`div.${state}`, attributes, h("dt", {}, rankFace(rank)), h("dd", {}, count));
  });
  return h("section", { "aria-label": t("counter.title") }, h("dl.counter", {}, cells));
}

/**
 * `score` has the base and the multiplier, and `mine` is the user's side of the table. A `banner`
 * goes above it all, and the two `tools` at either side of the user's own name.
 */
export function drawFelt({ me, seats: shown, score, bottom, unseen, banner, tools, mine, trial }) {
  const landlord = shown.findIndex(({ role }) => role === "landlord");
  const others = seatsFrom(me).slice(1).reverse();
  const { role, said, active } = shown[me];
  const stakes = h(
    "div.stakes",
    {},
    bottom && h("span", { role: "group", "aria-label": t("bottom") }, cardRow(bottom, "mini")),
    score && h("span.chip", {}, t("stakes", score.base, ownMultipliers(score, me, landlord))),
    variantChips(score?.handicap),
  );
  const [left, right] = tools || [];
  draw(
    "table",
    h(
      `section.felt.${trial ? "trial" : ""}`,
      { "aria-label": t("table") },
      banner,
      counter(unseen),
      h(
        `div.across.of-${others.length}`,
        {},
        stakes,
        others.map((seat) => opponent(shown[seat], seat, me)),
      ),
      h("div.mine", {}, saying(said), mine),
      h(
        "div.tools",
        {},
        h("div.actions", {}, left),
        who(role, numbered(me, me), role && t(`role.${role}`), active ? "own.active" : "own"),
        h("div.actions", {}, right),
      ),
    ),
  );
}

export function drawGame(game, view, score, mine) {
  const [seats, unseen] = [seatsOf(game, view.open), game.unseen([game.hands[view.me]])];
  drawFelt({
    ...view,
    seats,
    score,
    unseen,
    tools: view.tools?.(game),
    mine,
    trial: Boolean(game.invented),
  });
}

export function settlement({ winner, scores, handicap, cuts }, me, landlord) {
  const points = seatsFrom(me).map((seat) =>
    h("li", {}, `${seatName(seat, me)} `, h("b", {}, `${signed(scores[seat])} `)),
  );
  const title = `${t((winner === "landlord") === (me === landlord) ? "end.won" : "end.lost")} `;
  return h(
    "div.settlement",
    {},
    h("h2", {}, title),
    h("p", {}, `${t(`end.${winner}`, handicap)} `),
    h("ul", {}, points),
    cuts.length > 0 && h("small", {}, t("end.cut")),
  );
}
