// The user's turn: picking cards from the hand, the hint cycle, and the buttons to play or pass.

import { ask } from "../api.js";
import { spell } from "../cards.js";
import { button } from "../dom.js";
import { t } from "../language.js";
import { readingOf } from "../log.js";
import { cardView, handArea } from "./cards.js";
import { bindKeys } from "./controls.js";
import { Selection } from "./selection.js";

function promptOf({ pass, pass_advised, last_play }) {
  if (!last_play) return t("prompt.lead");
  const kind = pass === "forced" ? "stuck" : pass_advised ? "yield" : "beat";
  return t(`prompt.${kind}`, last_play.name);
}

export class Picker {
  #picked = []; // places in the hand

  /** `request` got `hints` for `hand`. `onPlay` is as for a Selection. */
  constructor(hand, request, hints, onPlay, signal) {
    Object.assign(this, { hand, signal, request });
    this.selection = new Selection(this.request, { prompt: promptOf(hints), onPlay }, signal);
    this.cards = hand.map((card, place) =>
      cardView(card, "button", {
        onclick: () => this.#toggle(place),
        tabindex: place ? -1 : 0,
        "aria-pressed": "false",
      }),
    );
    const stuck = hints.pass === "forced";
    this.buttons = {
      p: button(t(stuck ? "cannotBeat" : "pass"), () => onPlay({ cards: [] }), {
        kind: stuck ? "primary" : "",
        disabled: hints.pass === "not_allowed",
      }),
      h: button(t("hint"), () => this.#change(() => this.#hint()), { disabled: stuck }),
      c: button(t("clear"), () => this.#change(() => this.selection.select(this.#pick([])))),
      enter: this.selection.button,
    };
    bindKeys(
      { ...this.buttons, arrowleft: () => this.#step(-1), arrowright: () => this.#step(1) },
      signal,
    );
  }

  render() {
    return handArea(this.cards, this.selection.view, Object.values(this.buttons));
  }

  /** Select a Play from the API. */
  choose(play) {
    this.#change(() => this.#select(play));
    this.selection.status.scrollIntoView({ block: "nearest" });
  }

  #select(play) {
    return this.selection.select(this.#pick(play.indices), play);
  }

  /** Raise the cards at `places`, and give them. */
  #pick(places) {
    this.#picked = places;
    this.cards.forEach((view, place) => (view.ariaPressed = String(places.includes(place))));
    return places.map((place) => this.hand[place]);
  }

  /** Change the selection. The focus joins it, so that Enter plays it. */
  #change(action) {
    if (!this.cards.includes(document.activeElement))
      this.cards[0].parentElement.focus({ preventScroll: true });
    this.selection.inTurn(action);
  }

  #toggle(place) {
    const others = this.#picked.filter((other) => other !== place);
    this.selection.change(this.#pick(this.#picked.includes(place) ? others : [...others, place]));
  }

  async #hint() {
    const { cards, play } = this.selection;
    const selected = cards.length
      ? { cards: spell(cards), ...(play && readingOf(play)) }
      : undefined;
    const { responses, next } = await ask("hints", { ...this.request, selected }, this.signal);
    await this.#select(responses[next]);
  }

  #step(step) {
    const place = this.cards.indexOf(document.activeElement);
    const next = this.cards.at(place < 0 ? 0 : (place + step) % this.cards.length);
    for (const card of this.cards) card.tabIndex = card === next ? 0 : -1;
    next.focus();
  }
}
