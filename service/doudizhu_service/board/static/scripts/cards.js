// A card is a suit letter and a rank, such as "hT", or a joker, "B" or "R".
// Suits are only for show: the API is sent ranks, and it decides which ranks a text names.

import { damagedLink } from "./problems.js";

export const RANKS = [..."3456789TJQKA2BR"];
const SUITS = {
  s: "S|♠|♤|黑桃",
  h: "H|♥|♡|❤|红桃|红心",
  c: "C|♣|♧|梅花|草花",
  d: "D|♦|♢|方块|方片",
};
const RANK_WORDS = { 10: "T", 勾: "J", 圈: "Q", 尖: "A" };
const PASS = /^(PASS|不出|不要|过|過|要不起)?$/;
const SUIT = `(?<suit>${Object.values(SUITS).join("|")})`;
const RANK = `(?<rank>${[...Object.keys(RANK_WORDS), ...RANKS].join("|")})`;

const isJoker = (rank) => "BR".includes(rank);
const DECK = RANKS.flatMap((rank) =>
  isJoker(rank) ? rank : Object.keys(SUITS).map((suit) => suit + rank),
);

export const isPass = (text) => PASS.test(text.trim().toUpperCase());
export const rankOf = (card) => card.at(-1);
export const suitOf = (card) => card.slice(0, -1);
export const without = (cards, gone) => cards.filter((card) => !gone.includes(card));

/** Two players do without the 3s and 4s. */
export const deckOf = (players) =>
  DECK.filter((card) => players > 2 || !"34".includes(rankOf(card)));

/** From high to low, as players hold them, after any cards of the `wild` ranks. */
export function sorted(cards, wild = "") {
  const place = (card) => DECK.indexOf(card) + (wild.includes(rankOf(card)) ? DECK.length : 0);
  return cards.toSorted((a, b) => place(b) - place(a));
}

/** The ranks, in the order given. */
export const spell = (cards) => cards.map(rankOf).join("");

/** The ranks as one might type them: from low to high, with a space between groups. */
export const typedOut = (cards) =>
  spell(sorted(cards).reverse())
    .match(/(.)\1*/g)
    .join(" ");

/** The cards in a link or a deal. One without a suit is only its rank. */
export function readCards(text) {
  const plain = text
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[\ufe0e\ufe0f]/g, "");
  const runs = plain.split(/[\s,+、\u200b]+/).filter((run) => !isPass(run));
  return runs.flatMap((run) => {
    const suitFirst = new RegExp(`^${SUIT}`).test(run);
    const card = new RegExp(suitFirst ? `${SUIT}?${RANK}` : `${RANK}${SUIT}?`, "g");
    return [...run.matchAll(card)].map(({ groups }) => {
      const suit = Object.keys(SUITS).find((key) => SUITS[key].split("|").includes(groups.suit));
      const rank = RANK_WORDS[groups.rank] ?? groups.rank;
      return suit && !isJoker(rank) ? suit + rank : rank;
    });
  });
}

/** The cards of `ranks`, each with a suit if `text` gives it one. */
export function suitedAsIn(text, ranks) {
  const suited = readCards(text).filter(suitOf);
  return [...ranks].map((rank) => {
    const index = suited.findIndex((card) => rankOf(card) === rank);
    return index < 0 ? rank : suited.splice(index, 1)[0];
  });
}

/** The `wanted` cards out of `held`: the very card if it is there, or else one of its rank. */
export function pick(held, wanted) {
  const spare = without(held, wanted);
  return wanted.map((card, place) => {
    if (held.includes(card) && wanted.indexOf(card) === place) return card;
    const index = spare.findIndex((other) => rankOf(other) === rankOf(card));
    if (index < 0) throw damagedLink();
    return spare.splice(index, 1)[0];
  });
}

/** Groups of cards, with a suit for each card that lacks one, and none of the cards `taken`. */
export function withSuits(groups, taken = []) {
  // Starting each rank on another suit makes a typed hand look like a dealt one.
  const turn = (card) => (DECK.indexOf(card) + 3 * RANKS.indexOf(rankOf(card))) % 4;
  const cards = pick(
    without(DECK, taken).sort((a, b) => turn(a) - turn(b)),
    groups.flat(),
  );
  return groups.map((group) => cards.splice(0, group.length));
}

/** The cards at a Play's `indices`, if `hand` is in the order in which the API was sent it. */
export const cardsAt = (play, hand) => play.indices.map((index) => hand[index]);

/** A Play from the API as cards of any hand that holds its ranks, body first. */
export const cardsOf = (play, hand) => pick(hand, readCards(play.cards.join(" ")));

/** A play laid out for the table: larger groups first, and each from low to high. */
export function laidOut(cards) {
  const size = (card) => cards.filter((other) => rankOf(other) === rankOf(card)).length;
  return sorted(cards)
    .reverse()
    .sort((a, b) => size(b) - size(a));
}
