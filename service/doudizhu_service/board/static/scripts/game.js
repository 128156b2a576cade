// A game at one of its turns. It knows whose turn it is and who holds how many cards; every ruling
// on a play comes from the API.

import { recall } from "./api.js";
import { rankOf, sorted, spell, take, without } from "./cards.js";
import { inWords, t } from "./language.js";
import { declared, readingOf, ruleOn, writeReadings, writeTurns } from "./log.js";
import { Problem, reworded } from "./problems.js";
import { ruleOptions, rules, shape } from "./settings.js";

const BOMBS = /bomb|rocket/;
const PLAIN_BOMB_SIZE = 4;

export const playedBy = (seat, turns) =>
  turns.flatMap((one) => (one.seat === seat ? one.cards : []));

export class Game {
  /**
   * The game after the first `count` of `recorded` turns, or before the first that cannot be.
   *
   * `start` is how it stood before them all:
   * - `hands` by seat, null where unknown, with the `counts` of their cards. Those of the `guessed`
   *   seats are only guesses, and the `shown` seats hold theirs face up.
   * - `landlord`, the `seat` on turn, and the `last` turn for it to beat, with its own `seat`.
   * - `facts`, the table's fields for the deal and the bidding, and a farmer's `handicap`.
   * - `whole` at the opening lead, so that the API can be sent a history and not only snapshots.
   * - The `field` of the record that has the turns, but for the first `fixed` of them, and any
   *   fields to write `alongside` it.
   */
  constructor(start, recorded = [], count = recorded.length) {
    const { last, ...setting } = start;
    const { hands, landlord, seat = landlord, facts } = setting;
    Object.assign(this, { guessed: [], shown: [], fixed: 0, ...setting, start, recorded, seat });
    this.hands = hands.map((hand) => hand && sorted(hand, facts.wild));
    this.counts = [...(start.counts ?? hands.map(({ length }) => length))];
    this.turns = [];
    for (let other = last?.seat ?? seat; other !== seat; other = this.#after(other))
      this.turns.push(other === last.seat ? last : { seat: other, cards: [] });
    this.made = [];
    for (const turn of recorded.slice(0, count)) {
      this.fault = this.#whyNot(turn);
      if (this.fault) break;
      this.#make(turn);
    }
  }

  #after(seat) {
    return (seat + 1) % this.hands.length;
  }

  #whyNot({ cards }) {
    const { lacking } = take(this.stock, cards);
    const named = inWords(spell(lacking));
    let cause = lacking.length > 0 && t(this.hand ? "error.notHeld" : "error.notUnseen", named);
    if (cards.length > this.most) cause ||= t("error.tooFew", this.most);
    if (this.finished) cause = t("error.ended");
    return cause ? t("error.turn", this.made.length + 1, cause) : undefined;
  }

  #make(turn) {
    const { seat } = this;
    const { taken, rest } = take(this.hand ?? [], turn.cards);
    this.made.push({ ...turn, seat, cards: taken, answers: this.last });
    this.turns.push(this.made.at(-1));
    if (this.hand) this.hands[seat] = rest;
    const fewest = this.hand || !this.guessed.includes(seat) ? 0 : 1 + this.#outAt(seat);
    this.counts[seat] = Math.max(this.counts[seat] - taken.length, fewest);
    this.seat = this.#after(seat);
  }

  #outAt(seat) {
    return seat === this.landlord ? 0 : (this.handicap ?? 0);
  }

  isOut(seat) {
    return this.counts[seat] <= this.#outAt(seat);
  }

  get finished() {
    return this.counts.some((_, seat) => this.isOut(seat));
  }

  get hand() {
    return this.hands[this.seat];
  }

  /** The ranks that are neither played nor in any of `hands`. */
  unseen(hands) {
    const seen = [...hands.filter(Boolean), ...this.turns.map(({ cards }) => cards)];
    return without(shape.deck, seen.flat());
  }

  /** The cards that the seat on turn may hold. */
  get stock() {
    return this.hand ?? this.unseen(this.hands);
  }

  /** How many cards the seat on turn may hold. */
  get most() {
    return !this.hand && this.guessed.includes(this.seat) ? Infinity : this.counts[this.seat];
  }

  /** The turn to beat, or undefined on a free lead. */
  get last() {
    return this.turns.slice(1 - this.hands.length).findLast(({ cards }) => cards.length);
  }

  role(seat) {
    return seat === this.landlord ? "landlord" : "farmer";
  }

  at(count) {
    return new Game(this.start, this.recorded, count);
  }

  /** With a turn here, in place of any that is recorded: its `cards`, and the API's `play`. */
  after({ cards, play }) {
    const { any_wings, bomb_as_kickers } = ruleOptions();
    const wild = cards.some((card) => this.facts.wild?.includes(rankOf(card)));
    const winged = (any_wings || bomb_as_kickers) && /plane|four|chain_bomb/.test(play?.type);
    const turn = { cards, play, reading: play && (wild || winged) ? readingOf(play) : undefined };
    return new Game(this.start, this.recorded.toSpliced(this.made.length, 1, turn));
  }

  /** With `play` as the reading of the turn to beat. */
  readAs(play) {
    const index = this.made.indexOf(this.last);
    const turn = { ...this.last, reading: readingOf(play) };
    if (index < 0) return new Game({ ...this.start, last: turn }, this.recorded);
    return new Game(this.start, this.recorded.with(index, turn));
  }

  /** The record's fields for the first `count` turns. */
  fields(count) {
    const turns = this.recorded.slice(0, count);
    return {
      ...this.alongside,
      [this.field]: writeTurns(turns.slice(this.fixed)),
      as: writeReadings([this.start.last, ...turns].filter(Boolean)),
      edit: "",
    };
  }

  /** The request's `table`. With `counted`, guessed counts are given as if they were known. */
  table({ counted = false } = {}) {
    const shown = this.hands.map((hand, seat) =>
      this.shown.includes(seat) && hand.length ? spell(hand) : null,
    );
    const facts = { ...this.facts, shown: shown.some(Boolean) ? shown : undefined };
    if (this.whole) return { ...facts, history: this.turns.map(declared) };
    const guessed = (seat) => !counted && this.guessed.includes(seat) && !this.isOut(seat);
    return {
      ...facts,
      seat: this.seat,
      last_play: this.last && declared(this.last),
      last_seat: this.last?.seat,
      cards_left: this.counts.map((count, seat) => (guessed(seat) ? null : count)),
      ...this.#bombs(),
    };
  }

  /** A snapshot counts its earlier bombs as plain ones, so the other kinds go as factors. */
  #bombs() {
    const bombs = this.turns.filter(({ pays }) => pays);
    const made = this.made.filter(({ pays }) => pays).length;
    const { bomb_quota } = ruleOptions();
    const plain = ({ cards, pays }) =>
      (pays.reason === "bomb" && cards.length === PLAIN_BOMB_SIZE) ||
      (bomb_quota && pays.times === 1);
    const others = bombs.filter((turn) => turn !== this.last && !plain(turn));
    if (!made && !others.length) return {};
    const counted = (seat) =>
      bombs.filter((turn) => turn.seat === seat && !others.includes(turn)).length;
    const factors = others.map(({ pays }) => ({
      name: t(`factor.${pays.reason}`),
      times: pays.times,
    }));
    return {
      bombs: (this.facts.bombs ?? bombs.length - made) + made - others.length,
      bombs_made: bomb_quota ? this.counts.map((_, seat) => counted(seat) || null) : undefined,
      factors: [...(this.facts.factors ?? []), ...factors],
    };
  }

  /** With the API's `play` for each turn that needs one, and before the first that it refuses. */
  async checked(signal) {
    const { wild } = this.facts;
    let refusal = this.whole ? await this.#refusedInHistory(signal) : undefined;
    const judge = async (turn, index) => {
      // Of a history, only the turns that can be on the table need to be read.
      const end = refusal?.index ?? this.made.length;
      if (this.whole && (index >= end || index < end - this.hands.length)) return turn;
      const { play, valid, reason } = await ruleOn(turn, turn.answers, wild, signal);
      const pays =
        !this.whole && BOMBS.test(play?.type) && (await paidFor(turn, play, wild, signal));
      return { ...turn, play, pays, wrong: (turn.cards.length || !valid) && reason?.text };
    };
    const given = this.start.last && (await judge(this.start.last, -1));
    const made = await Promise.all(this.made.map(judge));
    const index = this.whole ? -1 : made.findIndex(({ wrong }) => wrong);
    if (index >= 0)
      refusal = { index, text: t("error.turn", index + 1, reworded(made[index].wrong)) };
    const recorded = [...made, ...this.recorded.slice(made.length)];
    const game = new Game({ ...this.start, last: given }, recorded, refusal?.index ?? made.length);
    return Object.assign(game, { fault: refusal?.text ?? this.fault });
  }

  async #refusedInHistory(signal) {
    try {
      await recall("score", { rules: rules(), table: this.table() }, signal);
    } catch (error) {
      const index = error.pointer?.match(/^\/table\/history\/(\d+)/)?.[1];
      if (!index) throw error;
      return { index: Number(index), text: error.message };
    }
  }

  /** The same for moves that were made on the board, where a fault means a damaged link. */
  async sound(signal) {
    const game = await this.checked(signal);
    if (game.fault) throw new Problem(t("error.moves", game.fault), { code: "link" });
    return game;
  }
}

/** What a bomb multiplies the stake by, and under which `reason`. */
async function paidFor({ cards }, play, wild, signal) {
  const table = { wild, seat: 1, last_play: declared({ cards, reading: readingOf(play) }) };
  const { factors } = await recall("score", { rules: rules(), table }, signal);
  return factors.find(({ reason }) => BOMBS.test(reason)) ?? { reason: play.type, times: 1 };
}
