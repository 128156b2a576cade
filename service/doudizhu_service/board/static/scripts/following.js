// Following a real game up to its first lead, and taking back or correcting what was entered.

import { auctionOf, callButtons, drawAuction, handAt, isBlind, userCall } from "./auction.js";
import { isJoker, spell, without, writtenHand } from "./cards.js";
import { button, h } from "./dom.js";
import { t } from "./language.js";
import { setUnderWay } from "./leaving.js";
import { readCalls, writeCalls } from "./log.js";
import { impossible } from "./problems.js";
import { go, read } from "./record.js";
import { dealtCounts, ruleOptions, seats, shape } from "./settings.js";
import { mySeat, stakes, UNSEEN_BOTTOM, way, withBottom } from "./typed.js";
import { idleHand } from "./views/cards.js";
import { move } from "./views/controls.js";
import { seatName } from "./views/felt.js";
import { nextGameButton } from "./views/game-form.js";
import { cardPad } from "./views/keypad.js";
import { drawLog } from "./views/log.js";

const recordedCalls = () => (way() === "calls" ? readCalls() : []);

/** The index of the call or turn that is being corrected. */
export function editing(kind) {
  const index = read("edit").match(`^${kind}(\\d+)$`)?.[1];
  return index && Number(index);
}

/** The bidding at the call on show. A record with no calls has only its outcome. */
export function auctionNow(signal) {
  const over = { phase: "play", landlord: 0, base: 1, multiplier: 1, legal_calls: [], made: [] };
  if (way() !== "calls") return { ...over, table: stakes() };
  const calls = recordedCalls();
  return auctionOf(undefined, calls, signal, Math.min(editing("call") ?? Infinity, calls.length));
}

export const undo = (changes) =>
  button(t("undo"), () => go(changes), {
    kind: "quiet",
    disabled: !changes,
    "data-repeats": "undo",
  });

/** What takes back the latest entry before the first lead. */
export function lastBeforePlay({ facts: { wild } }, { made, landlord }) {
  if (!made.length) return null;
  const justFixed = landlord !== null && made.at(-1).landlord === null;
  if (justFixed && wild?.length === ruleOptions().wilds) return { wild: wild.slice(0, -1) };
  if (justFixed && read("bottom")) return { bottom: "" };
  return writeCalls(made.slice(0, -1).map(({ call }) => call));
}

/** The banner and the tools at an entry that is being corrected. `cut` drops it and all after it. */
export function correcting(fault, cut) {
  const tool = (label, changes) =>
    button(t(label), () => move({ ...changes, edit: "" }), { kind: "quiet" });
  return {
    banner: h(
      "div.banner",
      {},
      h("b", { role: fault && "alert" }, fault ?? t("log.correcting")),
      t("log.about"),
    ),
    tools: () => [!fault && tool("options.cancel"), cut && tool("log.cut", cut)],
  };
}

/** Who starts. That is seat 0, so the answer gives the user's own seat. */
export function seatChoice() {
  const choice = (seat) =>
    button(seatName(0, seat), () => move({ seat }), { "aria-pressed": String(seat === mySeat()) });
  const label = t(way() === "calls" ? "follow.firstBidder" : "follow.landlord");
  return h(
    "div.actions.choice",
    { role: "group", "aria-label": label },
    label,
    seats().map(choice),
  );
}

/** How many wild ranks are known at a call: the last is turned up once there is a landlord. */
const wildsAt = ({ landlord }) => Math.max(ruleOptions().wilds - (landlord === null ? 1 : 0), 0);

/** The field that the keypad must fill before the game can go on, if any, and how. */
function cardsWanted({ me, held, bottom, facts }, auction) {
  const { landlord } = auction;
  const [hand, size, wanted] = [held[me], dealtCounts(landlord)[me], read("edit")];
  const asDealt = way() === "calls" && hand.length === shape.handSize;
  const midGame = way() === "snapshot" || read("history").trim();
  const whole = asDealt || hand.length >= (midGame ? 1 : size);
  if (wanted === "hand" || !(whole || isBlind(auction))) {
    const most = asDealt ? shape.handSize : size;
    return {
      name: "hand",
      stock: shape.deck,
      cards: hand,
      sizes: [midGame && !asDealt ? 1 : most, most],
    };
  }
  const lacking =
    landlord === me
      ? asDealt && !bottom.length
      : auction.bottom_visible && !midGame && !read("bottom");
  if (landlord !== null && (wanted === "bottom" || lacking)) {
    const unseen = () => move({ bottom: UNSEEN_BOTTOM, edit: "" });
    return {
      name: "bottom",
      stock: landlord === me && !asDealt ? shape.deck : without(shape.deck, hand),
      cards: bottom,
      sizes: [shape.bottomSize, shape.bottomSize],
      skip: landlord !== me && button(t("follow.noBottom"), unseen),
    };
  }
  const [wild, count] = [[...(facts.wild ?? "")], wildsAt(auction)];
  if (count && (wanted === "wild" || wild.length < count)) {
    const stock = shape.ranks.filter((rank) => !isJoker(rank));
    return {
      name: "wild",
      stock,
      cards: wild.slice(0, count),
      sizes: [count, count],
      write: spell,
    };
  }
}

/** What the user knew at a call, which may be less than has been entered since. */
function knownAt(auction, deal) {
  const { landlord } = auction;
  const hands = dealtCounts(landlord).map((size, seat) => {
    const held = withBottom(deal, seat, auction);
    return [held, without(held, deal.bottom)].find(({ length }) => length === size);
  });
  const shown = hands.map((hand, seat) => (hand && deal.shown.includes(seat) ? spell(hand) : null));
  const facts = {
    ...deal.facts,
    wild: deal.facts.wild?.slice(0, wildsAt(auction)) || undefined,
    bottom: landlord === null ? undefined : deal.facts.bottom,
    shown: shown.some(Boolean) ? shown : undefined,
  };
  return {
    hand: hands[deal.me] ?? deal.held[deal.me],
    facts,
    ...(landlord === null && { bottom: null }),
  };
}

/** Ask for the hand, a call, the bottom or a wild rank. Resolves to whether one was needed. */
export async function beforePlay(deal, auction, seen, signal) {
  const { me } = deal;
  const { made, phase, landlord } = auction;
  const calls = recordedCalls();
  const earlier = made.length < calls.length;
  const pad = cardsWanted(deal, auction);
  if (!pad && phase === "play" && !earlier) return false;
  const cut = earlier && { ...writeCalls(calls.slice(0, made.length)), history: "" };
  const view = {
    ...seen,
    ...knownAt(auction, deal),
    banner: !made.length && way() !== "snapshot" && seatChoice(),
    tools: () => [undo(lastBeforePlay(deal, auction))],
    ...((earlier || read("edit")) && correcting(auction.fault, cut)),
  };
  const [held, size] = [view.hand.length, dealtCounts(landlord)[me]];
  if (!pad && !earlier && held > size)
    throw impossible(t("error.handSize", held, size, size), "/hand");
  view.advised = held === size || isBlind(auction);
  drawLog(deal, auction);
  const show = (mine) => drawAuction(auction, view, mine, signal);
  const idle = (status, actions) => show(idleHand(handAt(auction, view), status, actions));
  if (pad) {
    const onDone = (cards) => move({ [pad.name]: (pad.write ?? writtenHand)(cards), edit: "" });
    await show(cardPad({ ...pad, prompt: t(`follow.${pad.name}`), onDone }, signal));
  } else if (!auction.legal_calls.length) {
    setUnderWay(earlier);
    await (earlier ? idle() : idle(t("play.redeal"), nextGameButton()));
  } else if (auction.seat === me) await userCall(auction, view, signal);
  else await idle(t("follow.call", seatName(auction.seat, me)), callButtons(auction));
  return true;
}
