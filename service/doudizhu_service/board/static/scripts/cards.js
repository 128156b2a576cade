// A card is a rank, such as "T" or "B", after a suit letter if its suit is known, as in "hT".
// Suits are only for show: the API is sent ranks, and it decides which ranks a text names.

export const RANKS = [..."3456789TJQKA2BR"];
export const SYMBOLS = { s: "♠", h: "♥", c: "♣", d: "♦" };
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

export const isJoker = (rank) => "BR".includes(rank);
export const isPass = (text) => PASS.test(text.trim().toUpperCase());
export const rankOf = (card) => card.at(-1);
export const suitOf = (card) => card.slice(0, -1);
export const countOf = (cards, rank) => cards.filter((card) => rankOf(card) === rank).length;

/** From high to low, as players hold them, after any cards of the `wild` ranks. */
export function sorted(cards, wild = "") {
  const place = (rank) => RANKS.indexOf(rank) + (wild.includes(rank) ? RANKS.length : 0);
  const suit = (card) => Object.keys(SUITS).indexOf(suitOf(card));
  return cards.toSorted((a, b) => place(rankOf(b)) - place(rankOf(a)) || suit(b) - suit(a));
}

/** A play laid out for the table: larger groups first, and each from low to high. */
export const laidOut = (cards) =>
  sorted(cards)
    .reverse()
    .sort((a, b) => countOf(cards, rankOf(b)) - countOf(cards, rankOf(a)));

/** The ranks, in the order given. */
export const spell = (cards) => cards.map(rankOf).join("");

/** The cards as one might type them. */
export const written = (cards) =>
  cards.map((card) => (SYMBOLS[suitOf(card)] ?? "") + rankOf(card).replace("T", "10"));

/** The same for a hand: from low to high, with a space between ranks. */
export const writtenHand = (cards) =>
  RANKS.map((rank) => written(cards.filter((card) => rankOf(card) === rank)))
    .filter((group) => group.length)
    .map((group) => group.join(group.some((card) => card.length > 1) ? " " : ""))
    .join(" ");

/** The cards in a link or a deal. */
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

/**
 * Take the `wanted` cards out of `held`: the very card if it is there, or else one of its rank.
 * Gives those `taken`, with each that is `lacking` as it was wanted, and the `rest`.
 */
export function take(held, wanted) {
  const rest = [...held];
  const remove = (fits) => (rest.some(fits) ? rest.splice(rest.findIndex(fits), 1)[0] : undefined);
  const found = wanted
    .map((card) => remove((other) => other === card))
    .map((card, place) => card ?? remove((other) => rankOf(other) === rankOf(wanted[place])));
  return {
    taken: found.map((card, place) => card ?? wanted[place]),
    lacking: wanted.filter((_, place) => !found[place]),
    rest,
  };
}

export const without = (cards, gone) => take(cards, gone).rest;

/** The cards of `ranks`, each with a suit if `text` gives it one. */
export const suitedAsIn = (text, ranks) => take(readCards(text).filter(suitOf), [...ranks]).taken;

/** A Play from the API, body first, with the suits that `hand` has for it. */
export const cardsOf = (play, hand) => take(hand, readCards(play.cards.join(" "))).taken;
