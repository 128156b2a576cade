// A game's cards and turns. It knows whose turn it is; every ruling comes from the API.

import { readList } from "./address.js";
import { recall } from "./api.js";
import { pick, readCards, sorted, spell, without } from "./cards.js";
import { t } from "./language.js";
import { damagedLink, Problem } from "./problems.js";

const PASS_IN_URL = "-";
const BOMBS = ["bomb", "rocket"];

export class Game {
  /**
   * `hands` are by seat, as `seat` is about to move. `facts` are the table's fields for the deal
   * and the bidding. `last` is a play to beat, `{seat, cards}`. With `whole`, this is the opening
   * lead, so the API can be sent a history; otherwise it is sent snapshots.
   */
  constructor({ hands, landlord, seat = landlord, facts = {}, last = null, whole = false }) {
    Object.assign(this, { landlord, seat, facts, whole });
    this.firstHands = hands.map(sorted);
    this.hands = [...this.firstHands];
    this.turns = last ? [last] : [];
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

  get finished() {
    return this.hands.some((hand) => hand.length === 0);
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

  /** `play` is how the API reads the cards, if it has been asked. */
  play(wanted, play) {
    if (this.finished) throw damagedLink();
    const cards = pick(this.hand, wanted);
    this.turns.push({ seat: this.seat, cards, play, answers: this.last });
    this.hands[this.seat] = without(this.hand, cards);
    this.seat = this.after(this.seat);
    return this;
  }

  /** Take the turns so far as given, and replay those in the URL. */
  resume() {
    this.given = this.turns.length;
    for (const turn of readList("turns")) this.play(readCards(turn));
    return this;
  }

  /** Have the API rule on each turn made, since a snapshot or a puzzle shows it only the last. */
  async check(rules, signal) {
    const ruleOn = async (turn, index) => {
      const table = { last_play: turn.answers && spell(turn.answers.cards) };
      const ruling = await recall("classify", { rules, cards: spell(turn.cards), table }, signal);
      if (ruling.reason && (turn.cards.length || !ruling.valid))
        throw new Problem(t("error.turn", index + 1, ruling.reason.text), { code: "link" });
      turn.play = ruling.play;
    };
    await Promise.all(this.made.map(ruleOn));
  }

  /** The URL's field for the first `count` turns made. */
  inUrl(count) {
    const turns = this.made.slice(0, count).map(({ cards }) => cards.join("") || PASS_IN_URL);
    return { turns: turns.join(".") };
  }

  /** The request's `table`. It leaves out the counts of the `guessed` seats while they play on. */
  table(guessed = []) {
    if (this.whole) {
      return { ...this.facts, history: this.turns.map(({ cards }) => spell(cards) || "pass") };
    }
    const bombs = this.made.filter(({ play }) => BOMBS.includes(play?.type)).length;
    return {
      ...this.facts,
      seat: this.seat,
      last_play: this.last && spell(this.last.cards),
      last_seat: this.last?.seat,
      cards_left: this.hands.map(({ length }, seat) =>
        length && guessed.includes(seat) ? null : length,
      ),
      bombs: "bombs" in this.facts ? this.facts.bombs + bombs : undefined,
    };
  }
}
