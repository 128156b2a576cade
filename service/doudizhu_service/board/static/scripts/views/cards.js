// Cards on the page.

import { cardsOf, isJoker, rankOf, suitOf, SYMBOLS, without } from "../cards.js";
import { h } from "../dom.js";
import { inWords, rankLabel, t } from "../language.js";

const AS_TEXT = "\ufe0e"; // or a phone draws the suit as an emoji
const RED = ["h", "d", "R"];
const LONGEST_PHONE_ROW = 11;
let wild = "";

/** Set the ranks that are drawn as wild from now on. */
export function markWild(ranks = "") {
  wild = ranks;
}

export const isWild = (rank) => wild.includes(rank);
export const wildRanks = () => [...wild];

/** A rank where there is room for one sign, as on a small card. */
export const rankFace = (rank) => (isJoker(rank) ? t(`joker.short.${rank}`) : rankLabel(rank));

const spoken = (card) =>
  suitOf(card) ? t("cardName", rankLabel(rankOf(card)), suitOf(card)) : rankLabel(card);

/** One card, with no suit unless that is known. `null` is a card face down. */
export function cardView(card, tag = "span", attributes = {}) {
  if (card === null) return h("span.card.back");
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const joker = isJoker(rank);
  const symbol = suit ? SYMBOLS[suit] + AS_TEXT : rankFace(rank);
  const classes = [
    tag,
    "card",
    RED.includes(suit || rank) && "red",
    joker ? "joker" : !suit && "plain",
  ];
  return h(
    classes.filter(Boolean).join("."),
    {
      "aria-label": isWild(rank) ? t("wild.card", spoken(card)) : spoken(card),
      role: tag === "span" && "img",
      "data-rank": rank,
      "data-wild": isWild(rank) && t("wild.mark"),
      ...attributes,
    },
    h("b", {}, joker ? t("joker.face") : rankLabel(rank)),
    h("i", { "data-pip": symbol }, (suit || joker) && symbol),
  );
}

/** A row of cards that overlap. `size` is "mini", "small" or "medium". `raised` are places in it. */
export function cardRow(cards, size, raised = []) {
  const views = cards.map((card, place) =>
    cardView(card, "span", { "data-raised": raised.includes(place) }),
  );
  return h(`span.cards.${size}`, {}, views);
}

/** What a Play is read as, if a wild in it stands for another rank. */
export const standsFor = (play) => play?.stands_for && t("wild.as", inWords(play.stands_for));

/** A Play's type, with what tells it from the other readings of its cards. */
export const readingName = ({ name, rank, ranks, stands_for = ranks }) =>
  t("wild.reading", name, inWords([...ranks].some(isWild) ? stands_for : rank));

/** A Play from the API, with the suits that it has in `hand`. */
export function playView(play, hand, { named = true } = {}) {
  if (play.type === "pass") return h("span.play", {}, h("span.passing", {}, t("passed")));
  const cards = cardRow(cardsOf(play, hand), "mini");
  const words = [named && play.name, standsFor(play)].filter(Boolean).join(" ");
  return h("span.play", { title: play.name }, cards, words && h("small", {}, words));
}

/** A line of play, each step of it out of what is left of its seat's hand in `hands`. */
export function stepsView(line, hands, nameOf) {
  const left = [...hands];
  const steps = line.map(({ seat, play }) => {
    const view = playView(play, left[seat] ?? [], { named: false });
    left[seat] &&= without(left[seat], cardsOf(play, left[seat]));
    return h("li", {}, h("small", {}, nameOf(seat)), view);
  });
  return h("ol.steps", {}, steps);
}

/** The user's side of the table: a line of status, the buttons and the cards. */
export function handArea(cards, status, actions) {
  const { length } = cards;
  const layout = {
    "--count": length,
    "--phone-count": Math.ceil(length / Math.ceil(length / LONGEST_PHONE_ROW)) || 1,
  };
  return [
    status,
    h("div.actions", {}, actions),
    h(
      "div.hand",
      {
        role: "group",
        "aria-label": t("position.hand"),
        tabindex: -1,
        "data-home": true,
        ...layout,
      },
      cards,
    ),
  ];
}

/** The same while the cards cannot be picked. */
export function idleHand(hand, status, ...actions) {
  const cards = hand.map((card) => cardView(card));
  return handArea(cards, status && h("p.status", {}, status), actions);
}
