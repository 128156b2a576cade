// Faults to show to the user, in the page's own terms.

import { inWords, language, t } from "./language.js";

const REFUSALS = ["invalid_request", "unreadable", "illegal", "impossible", "link"];
// What the page calls the API's fields, where that is not the label of an option.
const LABELS = {
  hand: "position.hand",
  history: "position.turns",
  seat: "position.role",
  last_play: "position.last",
  last_seat: "position.by",
  cards_left: "position.counts",
  bombs: "position.bombs",
  bottom: "bottom",
  landlord: "role.landlord",
  wild: "position.wild",
  bid: "position.bid",
  robs: "position.robs",
  calls: "position.calls",
  shown: "room.shown",
  skills: "room.skill",
  balances: "room.balance",
  factors: "room.factor",
};
const CARDS = /\b[2-9TJQKABR]+\b/g;
// In English, most fields are also plain words.
const API_NAMES = { en: /\b[a-z]+(_[a-z]+)+\b|^[a-z]+(?= (is|must) )/g, zh: /\b[a-z_]{3,}\b/g };

/** `code` is the API's, or "link". `pointer` is the fault's place in the request. */
export class Problem extends Error {
  constructor(message, { code = "", pointer = "" } = {}) {
    super(message);
    Object.assign(this, { code, pointer });
  }

  at(pointer) {
    return new Problem(this.message, { code: this.code, pointer });
  }

  /** Whether the fault is in what was asked, so that asking again cannot help. */
  get refused() {
    return REFUSALS.includes(this.code);
  }
}

export const impossible = (text, pointer) => new Problem(text, { code: "impossible", pointer });
export const damagedLink = (pointer) => new Problem(t("error.link"), { code: "link", pointer });

/** The Problem for an error of the API. `reply` is null if its body was not JSON. */
export function problemOf(status, reply) {
  const place = { code: reply?.code, pointer: reply?.errors?.[0]?.pointer };
  const cause = () => reply.detail.split(/[;；]/)[0]; // the rest is advice to programmers
  const messages = {
    unauthorized: () => t("error.key"),
    busy: () => t("error.busy"),
    unreadable: () => reply.detail,
    invalid_request: () => reworded(cause().replace(/^[\w/]+[:：] ?/, "")),
    illegal: () => reworded(cause()),
    impossible: () => reworded(cause()),
  };
  return new Problem(messages[place.code]?.() ?? t("error.status", status), place);
}

/** The API's text with the ten and the jokers as on the cards, and with labels for its names. */
export const reworded = (text) =>
  text
    .replace(CARDS, (ranks) => (/[TBR]/.test(ranks) ? inWords(ranks) : ranks))
    .replace(API_NAMES[language()], (name) => {
      const keys = [LABELS[name], `options.${name}`, `options.values.${name}`, `type.${name}`];
      const label = keys
        .map((key) => key && t(key))
        .find((one) => typeof one === "string" && one !== name);
      return label ? t("quoted", label) : name;
    });
