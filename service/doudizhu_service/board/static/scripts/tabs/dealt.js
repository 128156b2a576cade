// The Play tab: a dealt game against the advisor, from the first call on.

import { go, note, read, readList, readNumber } from "../address.js";
import { ask, pause, recall } from "../api.js";
import { readCards, sorted, spell } from "../cards.js";
import { announce, button, draw, h, region } from "../dom.js";
import { Game } from "../game.js";
import { t } from "../language.js";
import { ADVISOR_PAUSE_MS, playOn } from "../playing.js";
import { damagedLink } from "../problems.js";
import { protect } from "../rule-change.js";
import { robotSearch, ruleOptions, rules, search, wantsAdvice } from "../settings.js";
import { callSuggestions } from "../views/advice.js";
import { idleHand, markWild } from "../views/cards.js";
import { checkbox, dealAgain, move, newSeed, select } from "../views/controls.js";
import { drawFelt, seatName } from "../views/felt.js";
import * as panels from "../views/panels.js";

const ME = 0;
const SKILLS = 10;
const FACE_DOWN = [null, null, null];

export async function showDealtGame(signal) {
  if (!read("seed")) note({ seed: newSeed() });
  drawToolbar();
  const deal = new Deal(await dealt(rules(), signal));
  const auction = await bidOn(deal, signal);
  if (auction.phase !== "play") return;
  markWild(deal.wild);
  const { landlord, handicap } = auction;
  const hands = deal.hands.map((_, seat) => deal.handOf(seat, auction));
  const facts = { ...deal.table(), wild: deal.wild };
  const game = new Game({ hands, landlord, facts, whole: true, handicap }).resume();
  if (deal.wild) await game.check(rules(), signal); // to learn what the wilds stand for
  protect({ check: (others) => checkUnder(others, game.table(), signal) }, signal);
  const states = await statesBeforeCalls(deal, signal);
  const nameCall = (call, index) => callName(call, states[index]);
  const bottom = deal.bottomOnShow(auction);
  await playOn(game, { me: ME, bottom, robots: robotSearch(), nameCall }, signal);
}

function drawToolbar() {
  const setAdvice = ({ target }) => go({ advice: target.checked ? "" : "off" });
  const advice = checkbox("advice", t("play.showAdvice"), wantsAdvice(), { onchange: setAdvice });
  const skills = Array.from({ length: SKILLS }, (_, index) => [
    index + 1,
    t("play.skills", index + 1),
  ]);
  const onchange = ({ target }) => go({ skill: target.value });
  const skill = select("skill", skills, { value: read("skill") || String(SKILLS), onchange });
  const controls = [h("label.check", {}, t("play.skill"), skill), advice, dealAgain()];
  draw("form", h("div.panel.toolbar", {}, h("p", {}, t("play.about")), controls));
}

const dealt = (under, signal) => recall("deal", { rules: under, seed: readNumber("seed") }, signal);

/** Reject unless other rules deal the same cards, and allow all that `table` has. */
async function checkUnder(others, table, signal) {
  const deals = await Promise.all([rules(), others].map((under) => dealt(under, signal)));
  if (JSON.stringify(deals[0]) !== JSON.stringify(deals[1])) throw damagedLink();
  await stateOf(table, signal, others);
}

class Deal {
  constructor({ hands, bottom, first_bidder, wild }) {
    [this.bottom, ...this.hands] = [bottom, ...hands].map((cards) => readCards(cards.join(" ")));
    this.firstBidder = first_bidder;
    this.wild = wild ?? undefined;
    this.calls = readList("calls");
  }

  /** The last wild rank is turned up once there is a landlord. */
  wildOnShow({ landlord }) {
    return (landlord === null ? this.wild?.slice(0, -1) : this.wild) || undefined;
  }

  handOf(seat, auction) {
    const cards = [...this.hands[seat], ...(seat === auction.landlord ? this.bottom : [])];
    return sorted(cards, this.wildOnShow(auction));
  }

  bottomOnShow({ landlord, bottom_visible }) {
    return bottom_visible || landlord === ME ? sorted(this.bottom) : FACE_DOWN;
  }

  /** The table after `count` calls. The API ignores the bottom for a seat that may not see it. */
  table(count) {
    const calls = this.calls.slice(0, count);
    return { first_bidder: this.firstBidder, calls, bottom: spell(this.bottom) };
  }

  /** Make a call, and give the URL's field. */
  call(call) {
    this.calls.push(call);
    return { calls: this.calls.join(".") };
  }
}

const stateOf = (table, signal, under = rules()) =>
  recall("bid", { rules: under, table, search: { level: "instant" } }, signal);

const statesBeforeCalls = (deal, signal) =>
  Promise.all(deal.calls.map((_, count) => stateOf(deal.table(count), signal)));

/** Take the advisor's calls until the user is on turn or the bidding is over. */
async function bidOn(deal, signal) {
  let auction = await stateOf(deal.table(), signal);
  if (auction.phase === "play") return auction;
  const earlier = await statesBeforeCalls(deal, signal);
  const begun = earlier.some(({ seat }) => seat === ME);
  protect({ begun, check: (others) => checkUnder(others, deal.table(), signal) }, signal);
  const said = new Map(
    earlier.map((then, index) => [then.seat, callName(deal.calls[index], then)]),
  );
  while (auction.legal_calls.length && auction.seat !== ME) {
    const call = await advisorCall(deal, auction, said, signal);
    said.set(auction.seat, callName(call, auction));
    announce(`${seatName(auction.seat, ME)}: ${said.get(auction.seat)}`);
    note(deal.call(call));
    auction = await stateOf(deal.table(), signal);
  }
  if (auction.legal_calls.length) await userCall(deal, auction, said, signal);
  else await conclude(deal, auction, said, signal);
  return auction;
}

function request(deal, auction) {
  const hand = spell(deal.handOf(auction.seat, auction));
  return {
    rules: rules(),
    hand: isBlind(auction) ? undefined : hand,
    table: { ...deal.table(), wild: deal.wildOnShow(auction) },
    search: auction.seat === ME ? search() : robotSearch(),
  };
}

const isBlind = (auction) => auction.legal_calls.includes("blind");

/** Chinese names a pass after what it declines, and Chengdu has words of its own. */
function callName(call, { legal_calls }) {
  const group = ruleOptions().bidding === "chengdu" ? "chengduCall" : "call";
  return call === "pass" ? t(`${group}.declining`, legal_calls.at(-1)) : t(`${group}.${call}`);
}

async function advisorCall(deal, auction, said, signal) {
  region("side").inert = true;
  await drawAuction(deal, auction, said, signal, t("waiting"));
  const thinking = [ask("bid", request(deal, auction), signal), pause(ADVISOR_PAUSE_MS, signal)];
  const [{ suggestions }] = await Promise.all(thinking);
  return suggestions[0].call;
}

async function userCall(deal, auction, said, signal) {
  const body = request(deal, auction);
  const { phase, legal_calls, suggestions } = await ask("bid", body, signal);
  const choose = (call) => move(deal.call(call));
  const name = (call) => callName(call, auction);
  const buttons = legal_calls.map((call) => {
    const kind = call === "pass" ? "" : "primary";
    return button(name(call), () => choose(call), { kind });
  });
  await drawAuction(deal, auction, said, signal, t(`play.${phase}`), buttons);
  draw(
    "side",
    wantsAdvice() && callSuggestions(suggestions, name, choose),
    panels.request("bid", body),
  );
}

async function conclude(deal, auction, said, signal) {
  const redeal = auction.phase === "redeal";
  const outcome = redeal ? t("play.redeal") : t("play.landlordIs", seatName(auction.landlord, ME));
  await drawAuction(deal, auction, said, signal, outcome, redeal && dealAgain("primary"));
  announce(outcome);
  draw("side");
  if (!redeal) await pause(ADVISOR_PAUSE_MS, signal);
}

/** The score if nobody raises it further. Unlike the auction, it has each seat's own doubles. */
async function scoreSoFar(deal, auction, signal) {
  const table = deal.table();
  for (let state = auction; state.phase !== "play"; state = await stateOf(table, signal)) {
    if (state.phase !== "doubling") return auction;
    table.calls.push("pass");
  }
  return recall("score", { rules: rules(), table: { ...table, wild: deal.wild } }, signal);
}

async function drawAuction(deal, auction, said, signal, status, actions) {
  const score = await scoreSoFar(deal, auction, signal);
  markWild(deal.wildOnShow(auction));
  const { landlord, seat: onTurn } = auction;
  const seats = deal.hands.map((_, seat) => ({
    role: landlord === null ? null : seat === landlord ? "landlord" : "farmer",
    count: deal.handOf(seat, auction).length,
    active: seat === onTurn,
    said: seat === onTurn && auction.legal_calls.length ? null : said.get(seat),
  }));
  const hand = deal.handOf(ME, auction).map((card) => (isBlind(auction) ? null : card));
  const mine = idleHand(hand, status, actions);
  drawFelt({ me: ME, seats, score, bottom: deal.bottomOnShow(auction), mine });
  draw("below");
}
