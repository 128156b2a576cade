// What has been entered of a real game. Tapping an entry opens it for correction.

import { callName } from "../auction.js";
import { laidOut } from "../cards.js";
import { draw, h, region } from "../dom.js";
import { t } from "../language.js";
import { read } from "../record.js";
import { cardRow } from "./cards.js";
import { move } from "./controls.js";
import { seatName } from "./felt.js";
import { panel } from "./panels.js";

const cardsView = (cards) =>
  cards.length ? cardRow(laidOut(cards), "mini") : h("span.passing", {}, t("passed"));

/** `game` is at the turn on show, once play has begun. */
export function drawLog({ me, held, bottom, facts }, auction, game) {
  const entry = (edit, label, content) => {
    const current = edit === read("edit") || (game?.fault && edit === `turn${game.made.length}`);
    const attributes = { onclick: () => move({ edit }), "aria-current": current && "true" };
    return h("li", {}, h("button.row", attributes, h("small", {}, label), content));
  };
  const words = (text) => h("span.passing", {}, text);
  const mover = (index) => ((game.start.seat ?? game.landlord) + index) % held.length;
  const entries = [
    held[me].length > 0 &&
      entry("hand", t("position.hand"), words(t("cardCount", held[me].length))),
    auction.made.map((one, index) =>
      entry(`call${index}`, seatName(one.seat, me), words(callName(one.call, one))),
    ),
    auction.landlord !== null &&
      read("bottom") &&
      entry("bottom", t("bottom"), bottom.length ? cardsView(bottom) : words("?")),
    facts.wild && entry("wild", t("position.wild"), cardRow([...facts.wild], "mini")),
    game?.recorded.map(({ cards }, index) =>
      entry(`turn${index}`, seatName(mover(index), me), cardsView(cards)),
    ),
  ]
    .flat()
    .filter(Boolean);
  const list = h("ol.steps.log", {}, entries);
  draw("log", entries.length > 0 && panel(t("log.title"), list));
  const { offsetLeft } = region("log").querySelector("[aria-current]") ?? {};
  list.scrollLeft = offsetLeft === undefined ? list.scrollWidth : offsetLeft - list.clientWidth / 2;
}
