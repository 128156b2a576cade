// A typed position: the table that the URL describes, and a game that can go on from it.
// The landlord is always seat 0, and the cards that the user cannot see are dealt at random.

import { read, readNumber } from "./address.js";
import { DECK, pick, readCards, spell, without, withSuits } from "./cards.js";
import { Game } from "./game.js";
import { ruleOptions } from "./settings.js";

export const SEATS = [0, 1, 2];
const DEALT = [20, 17, 17];
const seatAfter = (seat, steps = 1) => (seat + steps) % SEATS.length;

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

/** The request's `table`. */
export function typedTable() {
  const facts = { ...stakes(), bottom: read("bottom") || undefined };
  const history = read("history")
    .split(/[/／;；|]/)
    .map((turn) => turn.trim());
  if (!history.at(-1)) history.pop();
  if (history.length) return { ...facts, history };
  const seat = readNumber("seat") ?? 0;
  const seen = snapshot(seat);
  const untouched = seat === 0 && readCards(read("hand")).length === DEALT[0];
  const opening = untouched && Object.values(seen).every((value) => value === undefined);
  return opening ? { ...facts, history } : { ...facts, seat, ...seen };
}

/** The value that the API assumed for a field of the table, if it had to. */
export const assumed = ({ assumptions }, field) =>
  assumptions.find(({ pointer }) => pointer === `/table/${field}`)?.value;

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
  if (facts.blind && me !== 0) delete facts.bottom; // the API has not checked it either
  const free = [...hands[0], ...shuffled(hands.flat())];
  const bottom = pick(free, [...spell(readCards(facts.bottom ?? ""))]);
  hands[0].push(...without(bottom, hands[0]));
  const unseen = shuffled(hands.flat());
  hands.forEach((held, seat) => held.push(...unseen.splice(0, DEALT[seat] - held.length)));
  const game = new Game({ hands, landlord: 0, facts, whole: true });
  for (const cards of turns) game.play(cards);
  return game;
}

function fromSnapshot(table, analysis) {
  const { seat, score } = analysis;
  const [hand, cards] = withSuits([read("hand"), read("last")].map(readCards));
  const unseen = shuffled([...hand, ...cards]);
  const counts = assumed(analysis, "cards_left") ?? table.cards_left ?? DEALT;
  const hands = SEATS.map((one) =>
    one === seat ? hand : unseen.splice(0, counts[one] ?? DEALT[one]),
  );
  const last = cards.length ? { seat: table.last_seat ?? seatAfter(seat, 2), cards } : null;
  const onShow = score.factors.filter(({ reason }) => ["bomb", "rocket"].includes(reason));
  const facts = { ...stakes(), bombs: table.bombs ?? onShow.length };
  return new Game({ hands, landlord: 0, seat, last, facts });
}
