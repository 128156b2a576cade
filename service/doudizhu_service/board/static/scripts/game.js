// A game's cards and turns. It knows whose turn it is; every ruling comes from the API.

import { readList } from "./address.js";
import { recall } from "./api.js";
import { pick, rankOf, readCards, sorted, spell, without } from "./cards.js";
import { t } from "./language.js";
import { damagedLink, Problem } from "./problems.js";
import { ruleOptions } from "./settings.js";

const PASS_IN_URL = "-";
const TIER_FACTORS = { soft: "soft_bomb", hard: "bomb", mixed: "pure_bomb", pure: "pure_bomb" };

/** A reading for the URL, where it follows a turn's cards. */
export const readingInUrl = ({ type, rank }) => `*${type}*${rank}`;

/** The cards of each turn in the URL, with its `{type, rank}` if that is given. */
export const turnsInUrl = () =>
  readList("turns").map((turn) => {
    const [cards, type, rank] = turn.split("*");
    return { cards: readCards(cards), reading: type && { type, rank } };
  });

/** A turn as the API takes it. One that was typed has its `text`, which may name its type. */
export const declared = ({ cards, reading, text = spell(cards) || "pass" }) =>
  reading ? { cards: spell(cards), ...reading } : text;

/** The key of `multipliers` that a Play is paid by, if it is a bomb or the rocket. */
export function bombKind({ type, tier = "hard", ranks } = {}) {
  if (type === "bomb") return ranks.length > 4 ? "long_bomb" : TIER_FACTORS[tier];
  return type === "rocket" ? type : undefined;
}

export class Game {
  /**
   * `hands` are by seat, as `seat` is about to move. `facts` are the table's fields for the deal
   * and the bidding. `last` is a turn to beat, `{seat, cards, play}`. With `whole`, this is the
   * opening lead, so the API can be sent a history; otherwise it is sent snapshots. A farmer wins
   * on coming down to `handicap` cards.
   */
  constructor({ hands, landlord, seat = landlord, facts = {}, last, whole = false, handicap }) {
    Object.assign(this, { landlord, seat, facts, whole, handicap: handicap ?? 0 });
    this.firstHands = hands.map((hand) => sorted(hand, facts.wild));
    this.hands = [...this.firstHands];
    this.turns = last ? [{ ...last, reading: this.readingOf(last.cards, last.play) }] : [];
    const between = last && this.after(last.seat);
    if (last && between !== seat) this.turns.push({ seat: between, cards: [] });
    this.given = this.turns.length;
  }

  after(seat) {
    return (seat + 1) % this.hands.length;
  }

  get hand() {
    return this.hands[this.seat];
  }

  isOut(seat) {
    return this.hands[seat].length <= (seat === this.landlord ? 0 : this.handicap);
  }

  get finished() {
    return this.hands.some((_, seat) => this.isOut(seat));
  }

  /** The turn to beat, or undefined on a free lead. */
  get last() {
    return this.turns.slice(1 - this.hands.length).findLast((turn) => turn.cards.length);
  }

  /** The turns made on the board, after those that the position was given with. */
  get made() {
    return this.turns.slice(this.given);
  }

  role(seat) {
    return seat === this.landlord ? "landlord" : "farmer";
  }

  /** The type and rank of `play`, if the cards alone might not settle them. */
  readingOf(cards, play) {
    const wild = cards.some((card) => this.facts.wild?.includes(rankOf(card)));
    const open = wild || (ruleOptions().any_wings && play?.type.startsWith("plane"));
    return open && play ? { type: play.type, rank: play.rank } : undefined;
  }

  /** Make a turn: its `cards`, and the API's `play` or the `reading` of them where known. */
  play({ cards: wanted, play, reading = this.readingOf(wanted, play), text }) {
    if (this.finished) throw damagedLink();
    const cards = pick(this.hand, wanted);
    this.turns.push({ seat: this.seat, cards, play, reading, text, answers: this.last });
    this.hands[this.seat] = without(this.hand, cards);
    this.seat = this.after(this.seat);
    return this;
  }

  /** Take the turns so far as given, and replay those in the URL. */
  resume() {
    this.given = this.turns.length;
    for (const turn of turnsInUrl()) this.play(turn);
    return this;
  }

  /** Have the API rule on each turn made, since a snapshot or a puzzle shows it only the last. */
  async check(rules, signal) {
    const ruleOn = async (turn, index) => {
      const table = { wild: this.facts.wild, last_play: turn.answers && declared(turn.answers) };
      const ruling = await recall("classify", { rules, cards: declared(turn), table }, signal);
      if (ruling.reason && (turn.cards.length || !ruling.valid))
        throw new Problem(t("error.turn", index + 1, ruling.reason.text), { code: "link" });
      turn.play = ruling.play;
    };
    await Promise.all(this.made.map(ruleOn));
  }

  /** The URL's field for the first `count` turns made. */
  inUrl(count) {
    const written = ({ cards, reading }) =>
      (cards.join("") || PASS_IN_URL) + (reading ? readingInUrl(reading) : "");
    return { turns: this.made.slice(0, count).map(written).join(".") };
  }

  /** The request's `table`. It leaves out the counts of the `guessed` seats while they play on. */
  table(guessed = []) {
    if (this.whole) return { ...this.facts, history: this.turns.map(declared) };
    return {
      ...this.facts,
      seat: this.seat,
      last_play: this.last && declared(this.last),
      last_seat: this.last?.seat,
      cards_left: this.hands.map(({ length }, seat) =>
        guessed.includes(seat) && !this.isOut(seat) ? null : length,
      ),
      ...("bombs" in this.facts && this.#bombs()),
    };
  }

  /** A snapshot counts its earlier bombs as plain ones, so any that pay otherwise go as factors. */
  #bombs() {
    const { multipliers } = ruleOptions();
    const others = this.turns
      .map((turn) => turn !== this.last && bombKind(turn.play))
      .filter((kind) => kind && multipliers[kind] !== multipliers.bomb);
    const made = this.made.filter(({ play }) => bombKind(play));
    return {
      bombs: this.facts.bombs + made.length - others.length,
      factors: others.map((kind) => ({ name: t(`factor.${kind}`), times: multipliers[kind] })),
    };
  }
}
