// The user's turn: picking cards, the hint cycle, and the buttons to play or pass.

import { ask } from "../api.js";
import { cardsAt, spell } from "../cards.js";
import { button, h } from "../dom.js";
import { t } from "../language.js";
import { cardView, handArea, readingName, standsFor } from "./cards.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

const declared = (cards, play) => ({ cards: spell(cards), type: play?.type, rank: play?.rank });
const alike = (one, other) =>
  ["type", "rank", "length", "tier"].every((name) => one[name] === other[name]);

export class Picker {
  #selected = [];
  #pending = Promise.resolve();
  #play = null; // the selection's reading, once it is legal and chosen
  #failed = false; // whether the API could not be asked about the selection
  #assessing = new AbortController();

  /**
   * `request` got `hints` for `hand`. `onPlay` is given a turn, `{cards, play}`. `assess`, if any, is
   * given the legal turn that is selected or null, with a signal, and resolves to what to show by it.
   */
  constructor(hand, request, hints, { onPlay, assess }, signal) {
    Object.assign(this, { hand, hints, signal, onPlay, assess });
    this.request = { rules: request.rules, hand: request.hand, table: request.table };
    this.status = h("p.status", { role: "status" });
    this.chance = h("span", { role: "status" });
    this.readings = h("div.actions.readings", { role: "group", "aria-label": t("wild.which") });
    this.cards = hand.map((card, index) => {
      const tabindex = index ? -1 : 0;
      const onclick = () => this.#toggle(card);
      return cardView(card, "button", { onclick, tabindex });
    });
    const stuck = hints.pass === "forced";
    this.buttons = {
      p: button(t(stuck ? "cannotBeat" : "pass"), () => onPlay({ cards: [] }), {
        kind: stuck ? "primary" : "",
        disabled: hints.pass === "not_allowed",
      }),
      h: button(t("hint"), () => this.#change(() => this.#hint()), { disabled: stuck }),
      c: button(t("clear"), () => this.#change(() => this.#select([]))),
      enter: button(t("playCards"), () => this.#playCards(), { kind: "primary" }),
    };
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
    this.#select([]);
  }

  render(...extraButtons) {
    const status = [h("div.selection", {}, this.status, this.chance), this.readings];
    return handArea(this.cards, status, [...extraButtons, ...Object.values(this.buttons)]);
  }

  /** Select a Play from the API. */
  choose(play) {
    this.#change(() => this.#select(cardsAt(play, this.hand), play));
    this.status.scrollIntoView({ block: "nearest" });
  }

  /** Change the selection. The focus joins it, so that Enter plays it. */
  #change(action) {
    if (!this.cards.includes(document.activeElement))
      this.cards[0].parentElement.focus({ preventScroll: true });
    this.#inTurn(action);
  }

  /** Quick presses take effect in order, each after the API has answered the last. */
  #inTurn(action) {
    this.#pending = this.#pending.then(action).catch((error) => this.#tell(error.message, "wrong"));
  }

  #toggle(card) {
    const others = this.#selected.filter((other) => other !== card);
    const selecting = this.#select(
      others.length < this.#selected.length ? others : [...others, card],
    );
    this.#inTurn(() => selecting);
  }

  async #hint() {
    const selected = this.#selected.length ? declared(this.#selected, this.#play) : undefined;
    const { responses, next } = await ask("hints", { ...this.request, selected }, this.signal);
    await this.#select(cardsAt(responses[next], this.hand), responses[next]);
  }

  #playCards() {
    this.#inTurn(async () => {
      if (this.#failed) await this.#select(this.#selected);
      if (this.signal.aborted) return;
      if (this.#play) this.onPlay({ cards: this.#selected, play: this.#play });
      else this.readings.firstChild?.focus();
    });
  }

  /** `meant` is the reading, if the cards were picked as a Play. */
  async #select(cards, meant) {
    this.#selected = cards;
    this.#settle(null);
    this.readings.replaceChildren();
    this.cards.forEach(
      (view, index) => (view.ariaPressed = String(cards.includes(this.hand[index]))),
    );
    if (!cards.length) return this.#tell(this.#prompt());
    const body = { ...this.request, cards: spell(cards) };
    const ruling = await ask("classify", body, this.signal).catch((error) => {
      if (cards === this.#selected) this.#settle(null, { failed: true });
      throw error;
    });
    if (cards !== this.#selected) return; // a later click has overtaken this one
    if (ruling.reason) return this.#tell(ruling.reason.text, "wrong");
    // The hints have every legal reading, if not always with these cards.
    const legal = ruling.readings.filter((one) =>
      this.hints.responses.some((hint) => alike(one, hint)),
    );
    if (legal.length > 1) this.#offer(legal);
    const play = legal.length > 1 ? meant && legal.find((one) => alike(one, meant)) : ruling.play;
    if (play) this.#settle(play);
    else this.#tell(t("wild.which"));
  }

  #offer(readings) {
    const buttons = readings.map((play) =>
      Object.assign(
        button(readingName(play), () => this.#change(() => this.#settle(play)), {
          "aria-pressed": "false",
        }),
        { play },
      ),
    );
    this.readings.replaceChildren(...buttons);
  }

  /** Take `play` as what the selection is, or null while it cannot be played. */
  #settle(play, { failed = false } = {}) {
    [this.#play, this.#failed] = [play, failed];
    this.buttons.enter.ariaDisabled = String(!play && !failed);
    for (const one of this.readings.children) one.ariaPressed = String(one.play === play);
    if (play) this.#tell(standsFor(play) ? readingName(play) : play.name, "right");
    if (this.assess) this.#showChance(play && { cards: this.#selected, play });
  }

  /** This never holds up a play, and a chance that cannot be had is left out. */
  async #showChance(turn) {
    this.#assessing.abort();
    this.#assessing = new AbortController();
    const signal = AbortSignal.any([this.signal, this.#assessing.signal]);
    this.chance.replaceChildren();
    const shown = await this.assess(turn, signal).catch(() => null);
    if (shown && !signal.aborted) this.chance.append(shown);
  }

  #prompt() {
    const { pass, pass_advised, last_play } = this.hints;
    if (!last_play) return t("prompt.lead");
    return t(
      `prompt.${pass === "forced" ? "stuck" : pass_advised ? "yield" : "beat"}`,
      last_play.name,
    );
  }

  #tell(text, tone = "") {
    this.status.textContent = text;
    this.status.dataset.tone = tone;
  }

  #onKey(event) {
    const { target, key } = event;
    const typing = target.closest("dialog, form :is(input, select)");
    if (event.ctrlKey || event.metaKey || event.altKey || typing) return;
    const place = this.cards.indexOf(target);
    const control = this.buttons[key.toLowerCase()];
    if (key in STEPS) this.#focus(place < 0 ? 0 : (place + STEPS[key]) % this.cards.length);
    else if (!control) return;
    else if (key === "Enter" && place < 0 && target.closest("button, a, summary, select")) return;
    else if (!event.repeat) control.click(); // a key held down must not run on into the next turn
    event.preventDefault();
  }

  #focus(index) {
    for (const card of this.cards) card.tabIndex = card === this.cards.at(index) ? 0 : -1;
    this.cards.at(index).focus();
  }
}
