// The form of a real game.

import { button, draw, h, region } from "../dom.js";
import { t } from "../language.js";
import { mayLeave } from "../leaving.js";
import { go, read, readNumber, start } from "../record.js";
import { placeOf, places, ruleOptions, seats } from "../settings.js";
import {
  doublers,
  factorNumbers,
  landlordsHand,
  MOST_FACTORS,
  mySeat,
  seatFields,
  way,
  WAYS,
} from "../typed.js";
import {
  checkbox,
  choiceField,
  form,
  logField,
  move,
  newSeed,
  numberField,
  skillChoices,
  textField,
  wildField,
} from "./controls.js";
import { placeName } from "./felt.js";

const at = (field) => ({ pointer: `/table/${field}` });
const roleName = (seat) => t(`position.roles.${seats().length}`)[seat];
const others = () => seats().filter((seat) => seat !== mySeat());
const nameOf = (seat) => placeName(placeOf(seat, mySeat()));

/** Starts on the next game at the same table. A `score` settles the balances. */
export function nextGameButton(score, kind = "primary") {
  const next = async () => {
    if (!(await mayLeave())) return;
    const kept = seatFields("skill-").map((name) => [name, read(name)]);
    const balances = seatFields("balance-").map((name, seat) => {
      const balance = readNumber(name);
      return [name, Number.isInteger(balance) ? balance + (score?.scores[seat] ?? 0) : balance];
    });
    move({ way: "calls", ...Object.fromEntries([...kept, ...balances]) }, (fields) =>
      start("analyse", fields),
    );
  };
  return button(t(score ? "follow.next" : "follow.start"), next, { kind });
}

/** A value is never applied unseen, so a part that has one is open. */
function folded(name, ...fields) {
  const body = h(
    "div.groups",
    {},
    fields.map((row) => h("div.fields", {}, row)),
  );
  const filled = [...body.querySelectorAll("[name]")].some((control) => read(control.name));
  const open = filled || region("form").querySelector("details")?.open;
  return h("details", { open }, h("summary", {}, t(name)), body);
}

export function drawGameForm() {
  const byCalls = way() === "calls";
  const roles = seats().map((seat) => [seat, byCalls ? t("position.order")[seat] : roleName(seat)]);
  const ways = WAYS.map((one) => [one, t(`position.ways.${one}`)]);
  const first = [
    textField("hand", t("position.hand"), { pointer: "/hand", size: "wide" }),
    wildField(),
    choiceField("seat", t("position.role"), roles, { value: mySeat(), ...at("seat") }),
    choiceField("way", t("position.way"), ways, { value: way() }),
  ];
  const bottom = textField("bottom", t("bottom"), at("bottom"));
  const history = { ...at("history"), placeholder: t("position.historyExample") };
  const play = {
    calls: () => [
      textField("calls", t("position.calls"), { ...at("calls"), autocapitalize: "none" }),
      bottom,
      logField("history", t("position.history"), history),
    ],
    history: () => logField("history", t("position.history"), history),
    snapshot: snapshotFields,
  }[way()]();
  const deal = async () => (await mayLeave()) && start("analyse", await landlordsHand(newSeed()));
  const last = [
    folded("position.more", !byCalls && [bottom, stakeFields()], ...roomFields()),
    h(
      "div.buttons",
      {},
      button(t("position.deal"), () => deal().catch(() => go())),
      nextGameButton(null, ""),
      h("button.primary", { "data-focus": "submit" }, t("position.analyse")),
    ),
  ];
  draw(
    "form",
    form(
      { edit: "" },
      h("div.fields", {}, first),
      h("div.fields", {}, play),
      h("div.form-end", {}, last),
    ),
  );
}

function snapshotFields() {
  const fromLeft = places().slice(1).reverse();
  const players = fromLeft.map((place, index) => [index ? place : "", placeName(place)]);
  const count = (place) => {
    const seat = others().find((one) => placeOf(one, mySeat()) === place);
    return numberField(place, t("position.holds", placeName(place)), {
      ...at(`cards_left/${seat}`),
      placeholder: "?",
    });
  };
  return [
    textField("last", t("position.last"), { ...at("last_play"), placeholder: t("position.lead") }),
    players.length > 1 && choiceField("by", t("position.by"), players, at("last_seat")),
    fromLeft.map(count),
    numberField("bombs", t("position.bombs"), { ...at("bombs"), placeholder: "?" }),
    read("turns") && textField("turns", t("position.since"), { ...at("history"), size: "wide" }),
  ];
}

function stakeFields() {
  const { bidding, doubling } = ruleOptions();
  const flag = (name) =>
    checkbox(name, t(`position.${name}`), Boolean(read(name)), {
      "data-pointer": at(name).pointer,
    });
  const sets = seats()
    .slice(1)
    .reduce((all, seat) => [...all, ...all.map((set) => [...set, seat])], [[]]);
  const whoDoubled = sets.map((set) => [set.join(""), t("position.doublers", set)]);
  const factors = [
    ["", t("position.noDouble")],
    [2, t("call.double")],
    [4, t("call.super_double")],
  ];
  const double = (seat) =>
    choiceField(`double${seat}`, roleName(seat), factors, at(`doubles/${seat}`));
  return [
    bidding === "points" &&
      numberField("bid", t("position.bid"), { ...at("bid"), placeholder: "1" }),
    bidding === "rob" && [
      numberField("robs", t("position.robs"), { ...at("robs"), placeholder: "0" }),
      ruleOptions().multipliers.forced_take && flag("forced"),
    ],
    bidding === "chengdu" && flag("blind"),
    doubling === "everyone" && seats().map(double),
    ["per_farmer", "table"].includes(doubling) && [
      choiceField("doubled", t("position.doubled"), whoDoubled, {
        value: doublers().join(""),
        ...at("doubled"),
      }),
      flag("redoubled"),
    ],
  ];
}

/** A row for the skills, one for the balances, one for shown hands, and one for each factor. */
function roomFields() {
  const [skills, balances, shown] = ["skill-", "balance-", "shown-"].map(seatFields);
  const label = (key, seat) => t("room.of", t(`room.${key}`), nameOf(seat));
  const skill = (seat) => {
    const choices = [["", t("room.unknown")], ...skillChoices(0)];
    return choiceField(skills[seat], label("skill", seat), choices, at(`skills/${seat}`));
  };
  const balance = (seat) =>
    numberField(balances[seat], label("balance", seat), {
      ...at(`balances/${seat}`),
      size: "",
      placeholder: t("room.noLimit"),
    });
  const hand = (seat) =>
    textField(shown[seat], label("shown", seat), { ...at(`shown/${seat}`), size: "long" });
  const used = factorNumbers();
  const free = [...Array(MOST_FACTORS).keys()].find((number) => !used.includes(number));
  const whose = [["", t("room.everyone")], ...places().map((place) => [place, placeName(place)])];
  const factor = (number, index) => [
    textField(`factor${number}`, t("room.factor"), {
      ...at(`factors/${index}/name`),
      placeholder: t("room.factorExample"),
      autocapitalize: "none",
    }),
    numberField(`times${number}`, t("room.times"), {
      ...at(`factors/${index}/times`),
      placeholder: "2",
    }),
    choiceField(`for${number}`, t("room.raises"), whose, at(`factors/${index}/seat`)),
  ];
  return [
    others().map(skill),
    [mySeat(), ...others()].map(balance),
    [others().map(hand), checkbox("shown-me", t("room.ownShown"), Boolean(read("shown-me")))],
    ...[...used, ...(free === undefined ? [] : [free])].map(factor),
  ];
}
