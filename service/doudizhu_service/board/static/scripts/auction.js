// The calls of a game, the table while they are made, and the advice on the user's.

import { ask, recall } from "./api.js";
import { sorted, spell, without } from "./cards.js";
import { button, draw, h } from "./dom.js";
import { t } from "./language.js";
import { writeCalls } from "./log.js";
import { dealtCounts, ruleOptions, rules, search, shape } from "./settings.js";
import { bestCall, callSuggestions, noAdvice, pendingAdvice } from "./views/advice.js";
import { idleHand, markWild } from "./views/cards.js";
import { move } from "./views/controls.js";
import { drawFelt } from "./views/felt.js";
import * as panels from "./views/panels.js";

export const stateOf = (table, signal, under = rules()) =>
  recall("bid", { rules: under, table, search: { level: "instant" } }, signal);

/**
 * The bidding after the first `count` of `calls`, or before the first that the API refuses, which
 * is then its `fault`. It is the API's state, with the calls `made`, each with its `seat`.
 */
export async function auctionOf(first_bidder, calls, signal, count = calls.length) {
  const table = (made) => ({ first_bidder, calls: calls.slice(0, made) });
  const asking = Array.from({ length: count + 1 }, (_, made) => stateOf(table(made), signal));
  const replies = await Promise.allSettled(asking);
  const refusal = replies.find(({ reason }) => reason)?.reason;
  if (refusal && !refusal.pointer?.startsWith("/table/calls")) throw refusal;
  const states = replies.flatMap(({ value }) => value ?? []);
  const made = states.slice(0, -1).map((state, index) => ({ ...state, call: calls[index] }));
  return {
    ...states.at(-1),
    made,
    fault: refusal?.message,
    table: table(made.length),
    entering: (call) => ({ ...writeCalls(calls.toSpliced(made.length, 1, call)), edit: "" }),
  };
}

/** Whether the seat on turn has yet to look at its cards. */
export const isBlind = (auction) => auction.legal_calls.includes("blind");

/** Chinese names a pass after what it declines, and Chengdu has words of its own. */
export function callName(call, { legal_calls }) {
  const group = ruleOptions().bidding === "chengdu" ? "chengduCall" : "call";
  if (!legal_calls.includes(call)) return call; // as it was typed
  return call === "pass" ? t(`${group}.declining`, legal_calls.at(-1)) : t(`${group}.${call}`);
}

export const callButtons = (auction) =>
  auction.legal_calls.map((call) =>
    button(callName(call, auction), () => move(auction.entering(call)), {
      kind: call === "pass" ? "" : "primary",
    }),
  );

/** The score if nobody raises it further. Unlike the auction, it has each seat's own doubles. */
async function scoreSoFar(auction, { wild, factors }, signal) {
  if (auction.landlord === null || (wild ?? "").length < ruleOptions().wilds) return auction;
  const table = structuredClone(auction.table);
  for (let state = auction; state.phase !== "play"; state = await stateOf(table, signal))
    table.calls.push("pass");
  return recall("score", { rules: rules(), table: { ...table, wild, factors } }, signal);
}

/**
 * `view` has the user's seat `me` and `hand`, the `bottom` cards on show, the table's `facts`, and
 * any `tools`. `mine` is the user's side of the table.
 */
export async function drawAuction(auction, view, mine, signal) {
  const score = await scoreSoFar(auction, view.facts, signal);
  const { landlord, legal_calls, made } = auction;
  const seats = dealtCounts(landlord).map((count, seat) => {
    const active = seat === auction.seat && legal_calls.length > 0;
    const latest = !active && made.findLast((one) => one.seat === seat);
    return {
      role: landlord === null ? null : seat === landlord ? "landlord" : "farmer",
      count,
      active,
      said: latest && callName(latest.call, latest),
    };
  });
  const unseen = without(shape.deck, view.hand.filter(Boolean));
  drawFelt({ ...view, seats, score, unseen, tools: view.tools?.(), mine });
  draw("side");
  draw("below");
}

/** The user's hand, held for the wild ranks that are known. */
export function handAt(auction, view) {
  markWild(view.facts.wild);
  const hidden = isBlind(auction) && !view.hand.length;
  return hidden ? Array(shape.handSize).fill(null) : sorted(view.hand, view.facts.wild);
}

/** The request for a seat's call. */
export const callRequest = (auction, hand, facts, searching = search()) => ({
  rules: rules(),
  hand: isBlind(auction) || !hand.length ? undefined : spell(hand),
  table: { ...auction.table, ...facts },
  search: searching,
});

export async function userCall(auction, view, signal) {
  const body = callRequest(auction, view.hand, view.facts);
  const best = h("span", {});
  const status = [t(`play.${auction.phase}`), best];
  await drawAuction(
    auction,
    view,
    idleHand(handAt(auction, view), status, callButtons(auction)),
    signal,
  );
  const drawSide = (advice) => draw("side", advice, panels.request("bid", body));
  const drawAdvice = ({ suggestions }) => {
    const name = (call) => callName(call, auction);
    best.append(bestCall(suggestions[0], name));
    drawSide(callSuggestions(suggestions, name, (call) => move(auction.entering(call))));
  };
  drawSide(view.advised && pendingAdvice());
  if (view.advised)
    await ask("bid", body, signal).then(drawAdvice, (error) => drawSide(noAdvice(error)));
}
