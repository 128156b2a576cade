// The Play tab: a dealt game against robots, from the first call on.

import { ask, pause, recall } from "../api.js";
import {
  auctionOf,
  callName,
  callRequest,
  drawAuction,
  handAt,
  isBlind,
  stateOf,
  userCall,
} from "../auction.js";
import { readCards, sorted, spell } from "../cards.js";
import { announce, button, draw, h } from "../dom.js";
import { Game } from "../game.js";
import { t } from "../language.js";
import { mayLeave, setUnderWay } from "../leaving.js";
import { readCalls, readTurns, withReadings } from "../log.js";
import { ADVISOR_PAUSE_MS, playOn, undoButton } from "../playing.js";
import { damagedLink } from "../problems.js";
import { go, note, read, readNumber, start } from "../record.js";
import { protect } from "../rule-change.js";
import { rules, seats, wantsAdvice } from "../settings.js";
import { idleHand, markWild } from "../views/cards.js";
import { checkbox, newSeed, select, skillChoices, TOP_SKILL } from "../views/controls.js";
import { seatName } from "../views/felt.js";

const ME = 0;

/** The robots play at the skill on show, whatever the advisor's strength. */
const robots = () => ({ skill: readNumber("skill") ?? TOP_SKILL });

export async function showDealtGame(signal) {
  if (!read("seed")) note({ seed: newSeed() });
  drawToolbar();
  const deal = new Deal(await dealt(rules(), signal));
  const auction = await bidOn(deal, signal);
  if (auction.phase !== "play") return;
  const { landlord, handicap } = auction;
  const { facts, ...view } = deal.viewAt(auction);
  markWild(facts.wild);
  const hands = seats().map((seat) => deal.handOf(seat, auction));
  const begun = {
    hands,
    landlord,
    facts: { ...auction.table, ...facts },
    whole: true,
    handicap,
    field: "turns",
  };
  const turns = await withReadings(
    await readTurns(read("turns"), facts, signal),
    facts.wild,
    signal,
  );
  const game = await new Game(begun, turns).sound(signal);
  const tools = (now) => {
    protect((others) => checkUnder(others, now.table(), signal), signal);
    return [undoButton(now, ME)];
  };
  setUnderWay(true);
  const atEnd = { bottom: sorted(deal.bottom) };
  const next = () => dealButton("primary");
  await playOn(
    game,
    { ...view, calls: auction.made, robots: robots(), tools, atEnd, next },
    signal,
  );
}

function dealButton(kind) {
  const again = async () => {
    if (await mayLeave()) await start("play", { seed: newSeed() });
  };
  return button(t("play.deal"), again, { kind });
}

function drawToolbar() {
  const setAdvice = ({ target }) => go({ advice: target.checked ? "" : "off" });
  const advice = checkbox("advice", t("play.showAdvice"), wantsAdvice(), { onchange: setAdvice });
  const onchoice = ({ target }) => go({ skill: target.value });
  const skill = select("skill", skillChoices(1), { value: robots().skill, onchoice });
  const controls = [h("label.check", {}, t("play.skill"), skill), advice, dealButton()];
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
    Object.assign(this, { firstBidder: first_bidder, wild });
  }

  handOf(seat, { landlord }) {
    return [...this.hands[seat], ...(seat === landlord ? this.bottom : [])];
  }

  /**
   * What the user sees. The last wild rank is turned up once there is a landlord, and the API
   * ignores the bottom for a seat that may not see it.
   */
  viewAt(auction) {
    const { landlord, bottom_visible } = auction;
    const wild = (landlord === null ? this.wild?.slice(0, -1) : this.wild) || undefined;
    const skills = seats().map((seat) => (seat === ME ? null : robots().skill));
    return {
      me: ME,
      advised: wantsAdvice(),
      hand: isBlind(auction) ? [] : this.handOf(ME, auction),
      bottom: bottom_visible || landlord === ME ? sorted(this.bottom) : this.bottom.map(() => null),
      facts: { wild, bottom: spell(this.bottom), skills },
    };
  }
}

/** Take the robots' calls until the user is on turn or the bidding is over. */
async function bidOn(deal, signal) {
  for (let called = false; ; called = true) {
    const auction = await auctionOf(deal.firstBidder, readCalls(), signal);
    if (auction.fault) throw damagedLink();
    if (auction.phase === "play" && !called) return auction;
    const { seat, phase, made, table } = auction;
    setUnderWay(phase !== "redeal" && made.some((one) => one.seat === ME));
    protect((others) => checkUnder(others, table, signal), signal);
    const view = deal.viewAt(auction);
    const show = (...rest) =>
      drawAuction(auction, view, idleHand(handAt(auction, view), ...rest), signal);
    if (!auction.legal_calls.length) {
      const redeal = phase === "redeal";
      const outcome = redeal
        ? t("play.redeal")
        : t("play.landlordIs", seatName(auction.landlord, ME));
      await show(outcome, redeal && dealButton("primary"));
      announce(outcome);
      if (!redeal) await pause(ADVISOR_PAUSE_MS, signal);
      return auction;
    }
    if (seat === ME) {
      await userCall(auction, view, signal);
      return auction;
    }
    await show(t("waiting"));
    const body = callRequest(auction, deal.handOf(seat, auction), view.facts, robots());
    const [{ suggestions }] = await Promise.all([
      ask("bid", body, signal),
      pause(ADVISOR_PAUSE_MS, signal),
    ]);
    announce(`${seatName(seat, ME)}: ${callName(suggestions[0].call, auction)}`);
    note(auction.entering(suggestions[0].call));
  }
}
