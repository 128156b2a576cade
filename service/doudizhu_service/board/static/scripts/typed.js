// What the user has entered of a real game, as the start of a Game and the turns since.
// Seat 0 is the first to call, or the landlord if the calls are not entered.

import { ask, recall } from "./api.js";
import { rankOf, readCards, spell, writtenHand } from "./cards.js";
import { Game } from "./game.js";
import { t } from "./language.js";
import { declared, readTurns, typedCards, typedTurn, typedWild, withReadings } from "./log.js";
import { impossible } from "./problems.js";
import { read, readNumber } from "./record.js";
import { dealtCounts, placeOf, ruleOptions, rules, seatIn, seats, shape } from "./settings.js";

export const WAYS = ["calls", "history", "snapshot"];
export const UNSEEN_BOTTOM = "-";
export const MOST_FACTORS = 8;
const SNAPSHOT = ["last", "next", "opposite", "previous", "bombs"];

/** Where the record starts: at the first call, at the first lead, or at the play to beat. */
export const way = () => (WAYS.includes(read("way")) ? read("way") : "snapshot");
export const mySeat = () => seatIn("seat") ?? 0;

/** By seat, the name of its field. These go by place, so they stay with a player from game to game. */
export const seatFields = (prefix) => seats().map((seat) => prefix + placeOf(seat, mySeat()));

/** The numbers of the room's own factors that have anything in their fields. */
export function factorNumbers() {
  const numbers = Array.from({ length: MOST_FACTORS }, (_, number) => number);
  return numbers.filter((number) => read(`factor${number}`) || read(`times${number}`));
}

const seatAt = (place) => seats().find((seat) => placeOf(seat, mySeat()) === place);

function bySeat(prefix) {
  const values = seatFields(prefix).map((name) => readNumber(name) ?? null);
  return values.some((value) => value !== null) ? values : undefined;
}

function room() {
  const factors = factorNumbers().map((number) => ({
    name: read(`factor${number}`).trim() || t("room.factor"),
    times: readNumber(`times${number}`) ?? 2,
    seat: seatAt(read(`for${number}`)),
  }));
  return {
    factors: factors.length ? factors : undefined,
    skills: bySeat("skill-"),
    balances: bySeat("balance-"),
  };
}

/** The farmers who doubled, of those that the table has. */
export const doublers = () => [...read("doubled")].map(Number).filter((seat) => seat in seats());

/** The outcome of the bidding. */
export function stakes() {
  const { bidding, doubling, multipliers } = ruleOptions();
  const doubled = ["per_farmer", "table"].includes(doubling) && doublers().length > 0;
  return {
    bid: bidding === "points" ? readNumber("bid") : undefined,
    robs: bidding === "rob" ? readNumber("robs") : undefined,
    forced: bidding === "rob" && multipliers.forced_take && read("forced") ? true : undefined,
    blind: bidding === "chengdu" && read("blind") ? true : undefined,
    doubled: doubled ? doublers() : undefined,
    redoubled: doubled && read("redoubled") ? true : undefined,
    doubles:
      doubling === "everyone" ? seats().map((seat) => readNumber(`double${seat}`) ?? 1) : undefined,
  };
}

/** The cards that are known: by seat those `held`, of the user and any `shown` seat, and the `bottom`. */
export async function typedDeal(signal) {
  const me = mySeat();
  const names = seatFields("shown-");
  const cardsHeld = (seat) =>
    seat === me
      ? typedCards(read("hand"), "/hand", signal)
      : typedCards(read(names[seat]), `/table/shown/${seat}`, signal);
  const seen = read("bottom").trim() !== UNSEEN_BOTTOM;
  const [wild, bottom, ...held] = await Promise.all([
    typedWild(read("wild"), signal),
    typedCards(seen ? read("bottom") : "", "/table/bottom", signal),
    ...seats().map(cardsHeld),
  ]);
  const shown = seats().filter((seat) => read(names[seat]).trim());
  const facts = { wild: wild || undefined, bottom: spell(bottom) || undefined, ...room() };
  return { me, held, shown, bottom, facts };
}

/** A seat's cards once it has the bottom, if it was entered as dealt and is now the landlord. */
export const withBottom = ({ held, bottom }, seat, { landlord }) =>
  way() === "calls" && seat === landlord && held[seat].length === shape.handSize
    ? [...held[seat], ...bottom]
    : held[seat];

/** The game that follows the `auction`, with every turn that is recorded. */
export async function typedGame(deal, auction, signal) {
  const { me, held, facts } = deal;
  const untouched =
    held[me].length === dealtCounts(0)[me] && !SNAPSHOT.some((name) => read(name).trim());
  const whole = way() !== "snapshot" || untouched;
  const field = way() === "snapshot" ? "turns" : "history";
  const { wild } = facts;
  const last = !whole && (await typedTurn(read("last").trim(), wild, "/table/last_play", signal));
  const turns = await readTurns(read(field), { wild, calls: auction.table.calls, whole }, signal);
  const given = last && read("last").trim() ? [last] : [];
  const all = await withReadings([...given, ...turns], wild, signal);
  const start = {
    landlord: auction.landlord,
    shown: deal.shown,
    whole,
    field,
    facts: { ...auction.table, ...facts },
  };
  const from = whole
    ? fromFirstLead(deal, auction, turns)
    : await fromSnapshot(deal, start.facts, given.length ? all[0] : undefined, signal);
  const { handicap } = await recall(
    "score",
    { rules: rules(), table: { ...auction.table, wild } },
    signal,
  );
  return new Game({ ...start, ...from, handicap }, all.slice(given.length));
}

/**
 * A hand may be entered as it was at any turn: its size says which. The record gets it as play
 * began along with the next turn, so that earlier ones can be taken back.
 */
function fromFirstLead(deal, auction, turns) {
  const counts = dealtCounts(auction.landlord);
  const alongside = {};
  const hands = seats().map((seat) => {
    if (!deal.held[seat].length) return null;
    const held = withBottom(deal, seat, auction);
    const hand = [...held];
    const own = turns.filter((_, index) => (auction.landlord + index) % counts.length === seat);
    for (const { cards } of own) if (hand.length < counts[seat]) hand.push(...cards);
    const [name, pointer] =
      seat === deal.me ? ["hand", "/hand"] : [seatFields("shown-")[seat], `/table/shown/${seat}`];
    if (hand.length !== counts[seat]) {
      const left = counts[seat] - own.flatMap(({ cards }) => cards).length;
      throw impossible(t("error.handSize", held.length, counts[seat], left), pointer);
    }
    if (hand.length > held.length) alongside[name] = writtenHand(hand);
    return hand;
  });
  return { hands, counts, alongside };
}

async function fromSnapshot({ me, held, shown }, facts, toBeat, signal) {
  const hands = held.map((hand) => (hand.length ? hand : null));
  const stated = seats().map((seat) =>
    seat === me ? null : (readNumber(placeOf(seat, me)) ?? null),
  );
  const last = toBeat && { ...toBeat, seat: seatAt(read("by")) ?? seats().at(me - 1) };
  const bombs = readNumber("bombs");
  const table = {
    ...facts,
    seat: me,
    last_play: last && declared(last),
    last_seat: last?.seat,
    cards_left: stated,
    shown: shown.length
      ? hands.map((hand, seat) => (shown.includes(seat) ? spell(hand) : null))
      : undefined,
    bombs,
  };
  const body = { rules: rules(), hand: spell(hands[me]), table };
  const known = seats().map((seat) => hands[seat]?.length ?? stated[seat]);
  const asked = known.includes(null)
    ? ["suggest", { ...body, search: { level: "instant" } }]
    : ["hints", body];
  const { assumptions } = await recall(...asked, signal);
  const guesses = assumptions.find(({ pointer }) => pointer === "/table/cards_left")?.value;
  const counts = known.map((count, seat) => count ?? guesses?.[seat] ?? dealtCounts(0)[seat]);
  const guessed = seats().filter((seat) => guesses && known[seat] === null);
  return { hands, counts, guessed, seat: me, last, facts: { ...facts, bombs } };
}

/** The record's fields for the landlord's hand in a deal. */
export async function landlordsHand(seed, signal) {
  const { hands, bottom, wild } = await ask("deal", { rules: rules(), seed }, signal);
  const typed = (cards) => writtenHand(readCards(cards.join(" ")).map(rankOf));
  return { way: "history", hand: typed([...hands[0], ...bottom]), bottom: typed(bottom), wild };
}
