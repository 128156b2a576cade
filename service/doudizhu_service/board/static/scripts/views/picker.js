// The user's turn: picking cards, the hint cycle, and the buttons to play or pass.

import { ask } from "../api.js";
import { cardsAt, spell } from "../cards.js";
import { button, h } from "../dom.js";
import { t } from "../language.js";
import { cardView, handArea } from "./cards.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

export class Picker {
  #selected = [];
  #pending = Promise.resolve();
  #legal = false; // undefined while the API could not be asked

  /** `request` got `hints` for `hand`. `onPlay` is given the cards, or none for a pass. */
  constructor(hand, request, hints, onPlay, signal) {
    Object.assign(this, { hand, hints, signal, onPlay });
    this.request = { rules: request.rules, hand: request.hand, table: request.table };
    this.status = h("p.status", { role: "status" });
    this.cards = hand.map((card, index) => {
      const tabindex = index ? -1 : 0;
      const onclick = () => this.#toggle(card);
      return cardView(card, "button", { onclick, tabindex });
    });
    const stuck = hints.pass === "forced";
    this.buttons = {
      p: button(t(stuck ? "cannotBeat" : "pass"), () => onPlay([]), {
        kind: stuck ? "primary" : "",
        disabled: hints.pass === "not_allowed",
      }),
      h: button(t("hint"), () => this.#change(() => this.#hint()), { disabled: stuck }),
      c: button(t("clear"), () => this.#change(() => this.#select([]))),
      enter: button(t("playCards"), () => this.#play(), { kind: "primary" }),
    };
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
    this.#select([]);
  }

  render(...extraButtons) {
    return handArea(this.cards, this.status, [...extraButtons, ...Object.values(this.buttons)]);
  }

  /** Select a Play from the API. */
  choose(play) {
    this.#change(() => this.#select(cardsAt(play, this.hand)));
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
    const body = { ...this.request, selected: spell(this.#selected) || undefined };
    const { responses, next } = await ask("hints", body, this.signal);
    await this.#select(cardsAt(responses[next], this.hand));
  }

  #play() {
    this.#inTurn(async () => {
      if (this.#legal === undefined) await this.#select(this.#selected);
      if (this.#legal && !this.signal.aborted) this.onPlay(this.#selected);
    });
  }

  async #select(cards) {
    this.#selected = cards;
    this.#allow(false);
    this.cards.forEach(
      (view, index) => (view.ariaPressed = String(cards.includes(this.hand[index]))),
    );
    if (!cards.length) return this.#tell(this.#prompt());
    const body = { ...this.request, cards: spell(cards) };
    const ruling = await ask("classify", body, this.signal).catch((error) => {
      if (cards === this.#selected) this.#allow(undefined);
      throw error;
    });
    if (cards !== this.#selected) return; // a later click has overtaken this one
    this.#allow(!ruling.reason);
    if (ruling.reason) this.#tell(ruling.reason.text, "wrong");
    else this.#tell(ruling.play.name, "right");
  }

  #allow(legal) {
    this.#legal = legal;
    this.buttons.enter.ariaDisabled = String(legal === false);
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
