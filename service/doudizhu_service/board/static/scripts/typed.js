// A typed position: the table that the URL describes, and a game that can go on from it.
// The landlord is always seat 0, and the cards that the user cannot see are dealt at random.

import { read, readList, readNumber } from "./address.js";
import { DECK, pick, rankOf, readCards, spell, without, withSuits } from "./cards.js";
import { Game } from "./game.js";
import { ruleOptions } from "./settings.js";

export const SLASH = /[/／;；|]/;
export const COMMA = /[,，、]/;
export const SEATS = [0, 1, 2];
const DEALT = [20, 17, 17];
export const seatAfter = (seat, steps = 1) => (seat + steps) % SEATS.length;

function stakes() {
  const { bidding, doubling } = ruleOptions();
  const doubles = doubling !== "off";
  return {
    bid: bidding === "points" ? readNumber("bid") : undefined,
    robs: bidding === "rob" ? readNumber("robs") : undefined,
    blind: bidding === "chengdu" && read("blind") ? true : undefined,
    doubled: doubles && read("doubled") ? [...read("doubled")].map(Number) : undefined,
    redoubled: doubles && read("redoubled") ? true : undefined,
  };
}

function snapshot(seat) {
  const [next, previous] = [readNumber("next"), readNumber("previous")];
  const left = { [seatAfter(seat)]: next, [seatAfter(seat, 2)]: previous };
  return {
    last_play: read("last") || undefined,
    last_seat: read("last") && read("by") ? seatAfter(seat) : undefined,
    cards_left: (next ?? previous) === undefined ? undefined : SEATS.map((one) => left[one]),
    bombs: readNumber("bombs"),
  };
}

export const mySeat = () => readNumber("seat") ?? 0;

/** The turns of a history, which are parted by slashes, or by commas if it has none. */
export function typedTurns(text) {
  const turns = text.split(SLASH.test(text) ? SLASH : COMMA).map((turn) => turn.trim());
  return turns.at(-1) ? turns : turns.slice(0, -1);
}

/** The request's `table`. */
export function typedTable() {
  const facts = { ...stakes(), bottom: read("bottom") || undefined };
  if (read("way") === "history") return { ...facts, history: typedTurns(read("history")) };
  const seat = mySeat();
  const seen = snapshot(seat);
  const untouched = seat === 0 && readCards(read("hand")).length === DEALT[0];
  const opening = untouched && Object.values(seen).every((value) => value === undefined);
  return opening ? { ...facts, history: [] } : { ...facts, seat, ...seen };
}

/** The counts that the API used, if it had to guess any. */
const assumedCounts = ({ assumptions }) =>
  assumptions.find(({ pointer }) => pointer === "/table/cards_left")?.value;

/** The seats whose counts were not given, and do not follow from what was. */
export const guessedSeats = (table, analysis) =>
  SEATS.filter(
    (seat) => assumedCounts(analysis) && seat !== analysis.seat && !table.cards_left?.[seat],
  );

/** The game at `table`, given the API's `analysis` of it. */
export const typedGame = (table, analysis) =>
  (table.history ? fromHistory : fromSnapshot)(table, analysis);

/** The cards not among `known`, in an order that the URL fixes. */
function shuffled(known) {
  let state = Number(read("seed")) || 1;
  const random = () => (state = (state * 48271) % 2147483647); // Park and Miller's generator
  const drawn = without(DECK, known).map((card) => [random(), card]);
  return drawn.sort(([a], [b]) => a - b).map(([, card]) => card);
}

function fromHistory({ history, ...facts }, { seat: me }) {
  const [hand, ...turns] = withSuits([read("hand"), ...history].map(readCards));
  const hands = SEATS.map((seat) => turns.filter((_, turn) => seatAfter(0, turn) === seat).flat());
  hands[me].push(...hand);
  const bottom = bottomAmong([...hands[0], ...shuffled(hands.flat())], facts, me);
  facts.bottom = bottom && spell(bottom);
  hands[0].push(...without(bottom ?? [], hands[0]));
  const unseen = shuffled(hands.flat());
  hands.forEach((held, seat) => held.push(...unseen.splice(0, DEALT[seat] - held.length)));
  const game = new Game({ hands, landlord: 0, facts, whole: true });
  for (const cards of turns) game.play(cards);
  return game;
}

function fromSnapshot(table, analysis) {
  const { seat, score } = analysis;
  const [hand, cards] = withSuits([read("hand"), read("last")].map(readCards));
  const last = cards.length ? { seat: table.last_seat ?? seatAfter(seat, 2), cards } : null;
  const counts = assumedCounts(analysis) ?? table.cards_left ?? DEALT;

  // Each seat gets the cards that the link has it play, and only the landlord the bottom cards.
  const hands = SEATS.map((one) => (one === seat ? hand : []));
  const deck = shuffled([...hand, ...cards]);
  readList("turns").forEach((turn, index) => {
    const mover = seatAfter(seat, index);
    if (mover !== seat) hands[mover].push(...pick(without(deck, hands.flat()), readCards(turn)));
  });
  const landlords = [...hands[0], ...(last?.seat === 0 ? cards : [])];
  const bottom = bottomAmong([...landlords, ...without(deck, hands.flat())], table, seat);
  const unseen = without(deck, [...hands.flat(), ...(bottom ?? [])]);
  hands.forEach((held, one) => {
    const kept = one === 0 ? without(bottom ?? [], landlords) : [];
    const lacking = one === seat ? 0 : Math.max((counts[one] ?? DEALT[one]) - held.length, 0);
    held.push(...[...kept, ...unseen.splice(0, lacking - kept.length)].slice(0, lacking));
  });

  const onShow = score.factors.filter(({ reason }) => ["bomb", "rocket"].includes(reason));
  const bombs = table.bombs ?? onShow.length;
  const facts = { ...stakes(), bottom: bottom && spell(bottom), bombs };
  return new Game({ hands, landlord: 0, seat, last, facts });
}

/** The bottom cards, taken from the front of `free`, if they are there and the user has seen them. */
function bottomAmong(free, { bottom, blind }, me) {
  const ranks = [...spell(readCards(bottom ?? ""))];
  const count = (cards, rank) => cards.filter((card) => rankOf(card) === rank).length;
  const there = ranks.every((rank) => count(ranks, rank) <= count(free, rank));
  return bottom && there && !(blind && me !== 0) ? pick(free, ranks) : undefined;
}
