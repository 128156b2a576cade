// The table, seen from the user's seat. Play runs counter-clockwise, so the next seat is on the right.

import { laidOut } from "../cards.js";
import { draw, h } from "../dom.js";
import { signed, t } from "../language.js";
import { ruleOptions, seats } from "../settings.js";
import { cardRow, rankLabel, standsFor, wildRanks } from "./cards.js";

const PLACES = { 2: ["me", "opponent"], 3: ["me", "next", "previous"] };

/** The seats in order of play, from the user's on. */
const seatsFrom = (me) => seats().map((step) => (me + step) % seats().length);
const placeOf = (seat, me) => PLACES[seats().length][seatsFrom(me).indexOf(seat)];

export const seatName = (seat, me) => t(`seat.${placeOf(seat, me)}`);

export const avatar = (role) =>
  h(`span.avatar.${role ?? ""}`, { "aria-hidden": "true" }, role ? t(`avatar.${role}`) : "?");

/** What each seat of a game shows. `open` turns the hands face up. */
export function seatsOf(game, { open = false } = {}) {
  const recent = game.turns.slice(game.finished ? -1 : 1 - game.hands.length);
  return game.hands.map((hand, seat) => {
    const turn = recent.find((one) => one.seat === seat);
    return {
      role: game.role(seat),
      count: hand.length,
      active: seat === game.seat && !game.finished,
      said: turn && (turn.cards.length ? turn : t("passed")),
      open: open ? hand : [],
    };
  });
}

/** A seat's latest turn, or its words. */
export function saying(said) {
  if (!said?.cards) return h("div.said", {}, said && h("span.bubble", {}, said));
  const reading = standsFor(said.play);
  return h(
    "div.said",
    {},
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

function opponent({ role, count, active, said, open = [] }, seat, me, guessed) {
  const name = h("b", {}, seatName(seat, me), h("small", {}, t("seat.number", seat)));
  const facts = [
    role && t(`role.${role}`),
    t(count && guessed?.includes(seat) ? "aboutCards" : "cardsLeft", count),
  ];
  return h(
    `div.seat.${placeOf(seat, me)}.${active ? "active" : ""}`,
    {},
    h("div.who", {}, avatar(role), h("div", {}, name, facts.filter(Boolean).join(" · "))),
    open.length > 0 && cardRow(open, "mini"),
    saying(said),
  );
}

/** The multipliers that the user plays for: a farmer's own, or the landlord's with each farmer. */
export function ownMultipliers(score, me) {
  const points = score.scores ?? score.if_landlord_wins;
  if (!points) return [score.multiplier];
  const landlord = points.indexOf(
    score.winner === "farmers" ? Math.min(...points) : Math.max(...points),
  );
  const stakes = points.filter((_, seat) => (me === landlord ? seat !== me : seat === me));
  return [...new Set(stakes)].map((stake) => Math.abs(stake) / score.base / ruleOptions().unit);
}

/** `score` has the base and the multiplier. `mine` is the user's side of the table. */
export function drawFelt({ me, seats: shown, score, bottom, guessed, mine }) {
  const [left, right] = seatsFrom(me)
    .slice(1)
    .reverse()
    .map((seat) => opponent(shown[seat], seat, me, guessed));
  const { role, said, active } = shown[me];
  const centre = h(
    "div.stakes",
    {},
    bottom && h("span", { role: "group", "aria-label": t("bottom") }, cardRow(bottom, "mini")),
    score && h("span.chip", {}, t("stakes", score.base, ownMultipliers(score, me))),
    variantChips(score?.handicap),
  );
  const name = h("b", {}, t("seat.me"), h("small", {}, t("seat.number", me)));
  draw(
    "table",
    h(
      "section.felt",
      { "aria-label": t("table") },
      h("div.across", {}, left, centre, right),
      h("div.mine", {}, saying(said), mine),
      h(
        `div.who.own.${active ? "active" : ""}`,
        {},
        avatar(role),
        h("div", {}, name, role && t(`role.${role}`)),
      ),
    ),
  );
}

export function settlement({ winner, scores, handicap }, me) {
  const points = seatsFrom(me).map((seat) =>
    h("li", {}, `${seatName(seat, me)} `, h("b", {}, `${signed(scores[seat])} `)),
  );
  const title = `${t(scores[me] > 0 ? "end.won" : "end.lost")} `;
  return h(
    "div.settlement",
    {},
    h("h2", {}, title),
    h("p", {}, `${t(`end.${winner}`, handicap)} `),
    h("ul", {}, points),
  );
}
