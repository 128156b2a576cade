// A typed position: the table that the URL describes, and a game that can go on from it.
// The landlord is always seat 0, and the cards that the user cannot see are dealt at random.

import { read, readNumber } from "./address.js";
import { deckOf, pick, rankOf, spell, without, withSuits } from "./cards.js";
import { bombKind, declared, Game, turnsInUrl } from "./game.js";
import { readAsChosen, typedCards, typedTurn, typedTurns, typedWild } from "./reading.js";
import { ruleOptions, seats } from "./settings.js";

const dealtTo = (seat) => (seat === 0 ? 20 : 17);

export const seatAfter = (seat, steps = 1) => (seat + steps) % seats().length;
export const seatBefore = (seat) => seatAfter(seat, seats().length - 1);
export const mySeat = () => readNumber("seat") ?? 0;

function stakes() {
  const { bidding, doubling } = ruleOptions();
  const byFarmers = ["per_farmer", "table"].includes(doubling);
  return {
    bid: bidding === "points" ? readNumber("bid") : undefined,
    robs: bidding === "rob" ? readNumber("robs") : undefined,
    blind: bidding === "chengdu" && read("blind") ? true : undefined,
    doubled: byFarmers && read("doubled") ? [...read("doubled")].map(Number) : undefined,
    redoubled: byFarmers && read("redoubled") ? true : undefined,
    doubles:
      doubling === "everyone" ? seats().map((seat) => readNumber(`double${seat}`) ?? 1) : undefined,
  };
}

function snapshot(seat, last) {
  const left = {
    [seatBefore(seat)]: readNumber("previous"),
    [seatAfter(seat)]: readNumber("next"),
  };
  const counted = Object.values(left).some((count) => count !== undefined);
  return {
    last_play: last && declared(last),
    last_seat: last && read("by") ? seatAfter(seat) : undefined,
    cards_left: counted ? seats().map((one) => left[one]) : undefined,
    bombs: readNumber("bombs"),
  };
}

/** The form's cards, its `turns` (a history, or the one to beat) and the request's `table`. */
export async function typedPosition(signal) {
  const wild = await typedWild(signal);
  const whole = read("way") === "history";
  const texts = whole ? typedTurns(read("history")) : [read("last").trim()].filter(Boolean);
  const pointer = (index) => (whole ? `/table/history/${index}` : "/table/last_play");
  const [hand, bottom, ...turns] = await Promise.all([
    typedCards(read("hand"), "/hand", signal),
    typedCards(read("bottom"), "/table/bottom", signal),
    ...texts.map((text, index) => typedTurn(text, wild, pointer(index), signal)),
  ]);
  const toBeat = turns.slice(1 - seats().length).findLast(({ cards }) => cards.length);
  readAsChosen(toBeat);
  const facts = { ...stakes(), wild, bottom: read("bottom").trim() || undefined };
  const seen = snapshot(mySeat(), turns[0]);
  const untouched = mySeat() === 0 && hand.length === dealtTo(0);
  const opening = untouched && Object.values(seen).every((value) => value === undefined);
  const play = whole || opening ? { history: turns.map(declared) } : { seat: mySeat(), ...seen };
  return { hand, bottom, turns, toBeat, table: { ...facts, ...play } };
}

/** The counts that the API used, if it had to guess any. */
const assumedCounts = ({ assumptions }) =>
  assumptions.find(({ pointer }) => pointer === "/table/cards_left")?.value;

/** The seats whose counts were not given, and do not follow from what was. */
export const guessedSeats = (table, analysis) =>
  seats().filter(
    (seat) => assumedCounts(analysis) && seat !== analysis.seat && !table.cards_left?.[seat],
  );

/** The game at a typed `position`, given the API's `analysis` of it. */
export function typedGame(position, analysis) {
  const [hand, ...played] = withSuits([position.hand, ...position.turns.map(({ cards }) => cards)]);
  // Only the turn to beat is bound to a reading: the API fits the others to their neighbours.
  const turns = position.turns.map((turn, index) => ({
    text: turn.text,
    cards: played[index],
    play: turn === position.toBeat ? analysis.hints.last_play : undefined,
  }));
  const from = position.table.history ? fromHistory : fromSnapshot;
  return from({ ...position, hand, turns }, analysis);
}

/** The cards not among `known`, in an order that the URL fixes. */
function shuffled(known) {
  let state = Number(read("seed")) || 1;
  const random = () => (state = (state * 48271) % 2147483647); // Park and Miller's generator
  const drawn = without(deckOf(seats().length), known).map((card) => [random(), card]);
  return drawn.sort(([a], [b]) => a - b).map(([, card]) => card);
}

function fromHistory(position, { seat: me, score: { handicap } }) {
  const { hand, turns, table } = position;
  const hands = seats().map((seat) =>
    turns.flatMap(({ cards }, index) => (seatAfter(0, index) === seat ? cards : [])),
  );
  hands[me].push(...hand);
  const bottom = bottomAmong([...hands[0], ...shuffled(hands.flat())], position, me);
  hands[0].push(...without(bottom, hands[0]));
  const unseen = shuffled(hands.flat());
  hands.forEach((held, seat) => held.push(...unseen.splice(0, dealtTo(seat) - held.length)));
  const facts = { ...stakes(), wild: table.wild, bottom: spell(bottom) || undefined };
  const game = new Game({ hands, landlord: 0, facts, whole: true, handicap });
  for (const turn of turns) game.play(turn);
  return game;
}

function fromSnapshot(position, analysis) {
  const { hand, turns, table } = position;
  const { seat, score } = analysis;
  const last = turns[0] && { ...turns[0], seat: table.last_seat ?? seatBefore(seat) };
  const counts = assumedCounts(analysis) ?? table.cards_left ?? [];

  // Each seat gets the cards that the link has it play, and only the landlord the bottom cards.
  const hands = seats().map((one) => (one === seat ? hand : []));
  const deck = shuffled([...hand, ...(last?.cards ?? [])]);
  turnsInUrl().forEach(({ cards }, index) => {
    const mover = seatAfter(seat, index);
    if (mover !== seat) hands[mover].push(...pick(without(deck, hands.flat()), cards));
  });
  const landlords = [...hands[0], ...(last?.seat === 0 ? last.cards : [])];
  const bottom = bottomAmong([...landlords, ...without(deck, hands.flat())], position, seat);
  const unseen = without(deck, [...hands.flat(), ...bottom]);
  hands.forEach((held, one) => {
    const kept = one === 0 ? without(bottom, landlords) : [];
    const lacking = one === seat ? 0 : Math.max((counts[one] ?? dealtTo(one)) - held.length, 0);
    held.push(...[...kept, ...unseen.splice(0, lacking - kept.length)].slice(0, lacking));
  });

  const bombs = table.bombs ?? (bombKind(last?.play) ? 1 : 0);
  const facts = { ...stakes(), wild: table.wild, bottom: spell(bottom) || undefined, bombs };
  return new Game({ hands, landlord: 0, seat, last, facts, handicap: score.handicap });
}

/** The bottom cards, taken from the front of `free`, if they are there and the user has seen them. */
function bottomAmong(free, { bottom, table }, me) {
  const ranks = bottom.map(rankOf);
  const count = (cards, rank) => cards.filter((card) => rankOf(card) === rank).length;
  const there = ranks.every((rank) => count(ranks, rank) <= count(free, rank));
  return there && !(table.blind && me !== 0) ? pick(free, ranks) : [];
}
