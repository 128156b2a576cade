// The form in which a position is typed.

import { drafted, start } from "../address.js";
import { button, draw, h } from "../dom.js";
import { t } from "../language.js";
import { ruleOptions, seats } from "../settings.js";
import { mySeat, seatAfter, seatBefore } from "../typed.js";
import {
  checkbox,
  choiceField,
  form,
  newSeed,
  numberField,
  textField,
  wildField,
} from "./controls.js";

const STAKES = [
  "bottom",
  "bid",
  "robs",
  "blind",
  "doubled",
  "redoubled",
  "double0",
  "double1",
  "double2",
];
let stakesOpen = false;

const at = (field) => ({ pointer: `/table/${field}` });

export const roleName = (seat) => t(`position.roles.${seats().length}`)[seat];

export function drawPositionForm() {
  const history = { ...at("history"), placeholder: t("position.historyExample") };
  const ways = {
    snapshot: h("fieldset.fields", {}, snapshotFields()),
    history: h("fieldset.fields", {}, textField("history", t("position.history"), history)),
  };
  const use = (way) => {
    for (const [name, fields] of Object.entries(ways))
      fields.hidden = fields.disabled = name !== way;
  };
  const value = drafted("way") === "history" ? "history" : "snapshot";
  use(value);
  const choices = Object.keys(ways).map((way) => [way, t(`position.ways.${way}`)]);
  const roles = seats().map((seat) => [seat, roleName(seat)]);
  const first = [
    textField("hand", t("position.hand"), { pointer: "/hand", size: "wide", required: true }),
    wildField(),
    choiceField("seat", t("position.role"), roles, at("seat")),
    choiceField("way", t("position.way"), choices, {
      value,
      onchange: ({ target }) => use(target.value),
    }),
  ];
  const ontoggle = ({ target }) => (stakesOpen = target.open);
  const stakes = h("div.fields", {}, stakeFields());
  const open = stakesOpen || STAKES.some((name) => drafted(name)); // never apply a value unseen
  const last = [
    h("details", { open, ontoggle }, h("summary", {}, t("position.stakes")), stakes),
    h(
      "div.buttons",
      {},
      button(t("position.deal"), () => start("analyse", { seed: newSeed() })),
      h("button.primary", { "data-focus": "submit" }, t("position.analyse")),
    ),
  ];
  draw("form", form(h("div.fields", {}, first), Object.values(ways), h("div.form-end", {}, last)));
}

function snapshotFields() {
  const players = [
    ["", t("seat.previous")],
    ["next", t("seat.next")],
  ];
  const count = (name, label, seat) =>
    numberField(name, t(`position.${label}Holds`), {
      ...at(`cards_left/${seat}`),
      placeholder: "?",
    });
  const others =
    seats().length === 2
      ? count("next", "opponent", seatAfter(mySeat()))
      : [
          choiceField("by", t("position.by"), players, at("last_seat")),
          count("previous", "previous", seatBefore(mySeat())),
          count("next", "next", seatAfter(mySeat())),
        ];
  return [
    textField("last", t("position.last"), { ...at("last_play"), placeholder: t("position.lead") }),
    others,
    numberField("bombs", t("position.bombs"), { ...at("bombs"), placeholder: "?" }),
  ];
}

function stakeFields() {
  const { bidding, doubling } = ruleOptions();
  const flag = (name) =>
    checkbox(name, t(`position.${name}`), Boolean(drafted(name)), {
      "data-pointer": at(name).pointer,
    });
  const doublers = (seats().length === 2 ? ["", "1"] : ["", "1", "2", "12"]).map((who) => [
    who,
    t("position.doublers", who),
  ]);
  const factors = [
    ["", t("position.noDouble")],
    [2, t("call.double")],
    [4, t("call.super_double")],
  ];
  const double = (seat) =>
    choiceField(`double${seat}`, roleName(seat), factors, at(`doubles/${seat}`));
  return [
    textField("bottom", t("bottom"), at("bottom")),
    bidding === "points" &&
      numberField("bid", t("position.bid"), { ...at("bid"), placeholder: "1" }),
    bidding === "rob" &&
      numberField("robs", t("position.robs"), { ...at("robs"), placeholder: "0" }),
    bidding === "chengdu" && flag("blind"),
    doubling === "everyone" && seats().map(double),
    ["per_farmer", "table"].includes(doubling) && [
      choiceField("doubled", t("position.doubled"), doublers, at("doubled")),
      flag("redoubled"),
    ],
  ];
}
