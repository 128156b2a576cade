// The cards that are picked for a turn: the API's ruling on them, the choice between their
// readings, and the button that plays them.

import { ask, recall } from "../api.js";
import { spell } from "../cards.js";
import { button, h } from "../dom.js";
import { t } from "../language.js";
import { isReadAs, readingOf } from "../log.js";
import { reworded } from "../problems.js";
import { ruleOptions } from "../settings.js";
import { readingName, standsFor } from "./cards.js";

/** The readings of `cards` that may be played at the table of `request`, if they have several. */
export async function legalReadings(request, cards, signal) {
  const rule = (reading) =>
    recall("classify", { ...request, cards: { cards: spell(cards), ...reading } }, signal);
  const { readings } = await rule();
  const rulings = readings.length > 1 ? await Promise.all(readings.map(readingOf).map(rule)) : [];
  const legal = rulings.flatMap(({ reason, play }) => (reason ? [] : [play]));
  return legal.length > 1 ? legal : [];
}

export class Selection {
  cards = [];
  play = null; // the cards' reading, once it is legal and chosen
  #pending = Promise.resolve();
  #failed = false; // whether the API could not be asked about the cards
  #assessing = new AbortController();

  /**
   * `request` has the table, and `prompt` is shown while no card is picked. `onPlay` is given a
   * turn, `{cards, play}`.
   */
  constructor(request, { prompt, onPlay }, signal) {
    Object.assign(this, { request, prompt, onPlay, signal });
    this.status = h("p.status", { role: "status" });
    this.chance = h("span", { role: "status" });
    this.readings = h("div.actions.readings", { role: "group", "aria-label": t("wild.which") });
    this.view = [h("div.selection", {}, this.status, this.chance), this.readings];
    this.button = button(t("playCards"), () => this.#playCards(), { kind: "primary" });
    this.select([]);
  }

  /** `assess` is given the legal play that is picked, or null, and resolves to what to show by it. */
  assessWith(assess) {
    this.assess = assess;
    this.#showChance(this.play);
  }

  /** Quick presses take effect in order, each after the API has answered the last. */
  inTurn(action) {
    this.#pending = this.#pending.then(action).catch((error) => this.#tell(error.message, "wrong"));
  }

  /** Pick `cards` at once. */
  change(cards) {
    const selecting = this.select(cards);
    selecting.catch(() => {}); // it is told in its turn
    this.inTurn(() => selecting);
  }

  /** `meant` is the reading, if the cards were picked as a Play. */
  async select(cards, meant) {
    this.cards = cards;
    this.#settle(null);
    this.readings.replaceChildren();
    if (!cards.length) return this.#tell(this.prompt);
    const { ruling, legal } = await this.#ruleOn(cards).catch((error) => {
      if (cards === this.cards) this.#settle(null, { failed: !error.refused });
      throw error;
    });
    if (cards !== this.cards) return; // a later click has overtaken this one
    const trusted = !this.request.hand && ruling.play && ruleOptions().trust_history;
    if (ruling.reason && !trusted) return this.#tell(reworded(ruling.reason.text), "wrong");
    this.#offer(legal);
    const play = legal.length ? legal.find((one) => isReadAs(one, meant)) : ruling.play;
    if (play) this.#settle(play);
    else this.#tell(t("wild.which"));
  }

  async #ruleOn(cards) {
    const ruling = await ask("classify", { ...this.request, cards: spell(cards) }, this.signal);
    const several = ruling.readings.length > 1;
    return { ruling, legal: several ? await legalReadings(this.request, cards, this.signal) : [] };
  }

  #playCards() {
    this.inTurn(async () => {
      if (this.#failed) await this.select(this.cards);
      if (this.signal.aborted) return;
      if (this.play) this.onPlay({ cards: this.cards, play: this.play });
      else this.readings.firstChild?.focus();
    });
  }

  #offer(readings) {
    const choice = (play) => {
      const choose = () => {
        document.querySelector("[data-home]").focus({ preventScroll: true });
        this.#settle(play);
      };
      return Object.assign(button(readingName(play), choose, { "aria-pressed": "false" }), {
        play,
      });
    };
    this.readings.replaceChildren(...readings.map(choice));
  }

  /** Take `play` as what the cards are, or null while they cannot be played. */
  #settle(play, { failed = false } = {}) {
    [this.play, this.#failed] = [play, failed];
    this.button.ariaDisabled = String(!play && !failed);
    for (const one of this.readings.children) one.ariaPressed = String(one.play === play);
    if (play) this.#tell(standsFor(play) ? readingName(play) : play.name, "right");
    if (this.assess) this.#showChance(play);
  }

  /** This never holds up a play, and a chance that cannot be had is left out. */
  async #showChance(play) {
    this.#assessing.abort();
    this.#assessing = new AbortController();
    const signal = AbortSignal.any([this.signal, this.#assessing.signal]);
    this.chance.replaceChildren();
    if (!play && this.cards.length) return;
    const shown = await this.assess(play, signal).catch(() => null);
    if (shown && !signal.aborted) this.chance.append(shown);
  }

  #tell(text, tone = "") {
    this.status.textContent = text;
    this.status.dataset.tone = tone;
  }
}
