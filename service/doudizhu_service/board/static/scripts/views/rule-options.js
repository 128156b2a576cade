// The options of the rules. Each kind has a control, is read back from the form, and is put in words.

import { h } from "../dom.js";
import { t } from "../language.js";
import { checkbox, choiceField, field, group } from "./controls.js";

const label = (name) => t(`options.${name}`);

const choice = (...values) => ({
  control(name, value) {
    const choices = values.map((one) => [one, t(`options.values.${one}`)]);
    return choiceField(name, label(name), choices, { value });
  },
  read: (name, form) => form.get(name),
  text: (value) => t(`options.values.${value}`),
});

const number = (limits) => ({
  control: (name, value) =>
    field(label(name), h("input", { name, type: "number", value, ...limits })),
  read: (name, form) => (form.get(name) ? Number(form.get(name)) : null),
  text: (value) => value ?? t("options.values.none"),
});

const flag = {
  control: (name, value) => checkbox(name, label(name), value),
  read: (name, form) => form.has(name),
  text: (value) => t(`options.values.${value}`),
};

const types = (names) => ({
  control: (name, chosen) =>
    names.map((value) => checkbox(name, t(`type.${value}`), chosen.includes(value), { value })),
  read: (name, form) => form.getAll(name),
  text: (chosen) =>
    t(
      "list",
      chosen.map((type) => t(`type.${type}`)),
    ) || t("options.values.none"),
});

const GROUPS = [
  {
    title: "rules",
    layout: "fields",
    options: {
      bidding: choice("points", "chengdu", "rob"),
      all_pass: choice("redeal", "first_bidder"),
      doubling: choice("off", "per_farmer", "table"),
      max_multiplier: number({ min: 1, max: 1e9 }),
      unit: number({ min: 1, max: 1e6, required: true }),
    },
  },
  {
    layout: "checks",
    options: {
      spring: flag,
      kickers_may_repeat: flag,
      rocket_as_kickers: flag,
      bomb_as_kickers: flag,
      three_twos_force: flag,
    },
  },
  {
    title: "banned",
    layout: "checks.short",
    options: {
      banned: types(
        `pair trio trio_single trio_pair straight pair_chain plane plane_singles plane_pairs
        four_singles four_pairs bomb rocket`.split(/\s+/),
      ),
    },
  },
];
const OPTIONS = GROUPS.flatMap(({ options }) => Object.entries(options));

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export const ruleFields = (values) =>
  GROUPS.map(({ title, layout, options }) => {
    const controls = Object.entries(options).map(([name, kind]) =>
      kind.control(name, values[name]),
    );
    return group(title && label(title), layout, controls);
  });

/** The options in `form` that differ from the preset's, for the URL. */
export function overrides(form, preset) {
  const chosen = OPTIONS.map(([name, kind]) => [name, kind.read(name, form)]);
  const changed = chosen.filter(([name, value]) => !same(value, preset[name]));
  return changed.length ? JSON.stringify(Object.fromEntries(changed)) : "";
}

/** A label and a text for each option that differs from the preset's, and for any bans. */
export function notableRules(values, preset) {
  const usual = (name) => (name === "banned" && values.banned.length ? [] : preset[name]);
  const notable = OPTIONS.filter(([name]) => !same(values[name], usual(name)));
  return notable.map(([name, kind]) => [label(name), kind.text(values[name])]);
}
