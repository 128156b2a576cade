// The options of the rules. Each kind has a control, is read back from the form, and is put in words.

import { h } from "../dom.js";
import { t } from "../language.js";
import { checkbox, choiceField, field, group } from "./controls.js";

// An option inside `multipliers` is named as in "multipliers.bomb".
const TIMES = "multipliers.";

const label = (name) =>
  name.startsWith(TIMES)
    ? t("options.times", t(`factor.${name.slice(TIMES.length)}`))
    : t(`options.${name}`);

const valueOf = (name, values) => name.split(".").reduce((within, key) => within[key], values);

const choice = (...values) => ({
  control(name, value) {
    const choices = values.map((one) => [one, this.text(one)]);
    return choiceField(name, label(name), choices, { value: String(value) });
  },
  read: (name, form) => values.find((one) => String(one) === form.get(name)),
  text: (value) => t(`options.values.${value}`),
});

const number = (limits) => ({
  control: (name, value) =>
    field(label(name), h("input", { name, type: "number", value, ...limits })),
  read: (name, form) => (form.get(name) ? Number(form.get(name)) : null),
  text: (value) => value ?? t("options.values.none"),
});

/** One factor, or factors by number of cards, as in "4:1 6:2". Other text is for the API to refuse. */
const bySize = {
  control(name, value) {
    const attributes = {
      name,
      value: value === null ? "" : this.text(value),
      title: t("options.bySize"),
    };
    return field(label(name), h("input", attributes));
  },
  read(name, form) {
    const text = form.get(name).normalize("NFKC").trim();
    if (!/^(\d+ ?: ?\d+[\s,]*)+$/.test(text)) return text ? Number(text) || text : null;
    const pairs = [...text.matchAll(/(\d+) ?: ?(\d+)/g)];
    return Object.fromEntries(pairs.map(([, size, times]) => [size, Number(times)]));
  },
  text: (value) =>
    value instanceof Object
      ? Object.entries(value)
          .map((pair) => pair.join(":"))
          .join(" ")
      : (value ?? t("options.values.none")),
};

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
      doubling: choice("off", "per_farmer", "table", "everyone"),
      max_multiplier: number({ min: 1, max: 1e9 }),
      unit: number({ min: 1, max: 1e6, required: true }),
      bombs_per_deal: number({ min: 0, max: 6, step: "any" }),
    },
  },
  {
    layout: "checks",
    options: {
      spring: flag,
      three_twos_force: flag,
      cap_winnings: flag,
      bomb_quota: flag,
      opening_bonus: flag,
      hidden_bottom: flag,
    },
  },
  {
    title: "kickers",
    layout: "checks",
    options: {
      rocket_as_kickers: flag,
      bomb_as_kickers: flag,
      any_wings: flag,
      low_chains: flag,
      consecutive_wings: flag,
      trust_history: flag,
    },
  },
  {
    layout: "fields",
    options: {
      kickers_may_repeat: choice(true, false, ["plane_singles"], ["four_singles"]),
      chain_bombs: choice("off", "above_rocket", "below_rocket"),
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
  {
    title: "robbing",
    layout: "fields",
    options: {
      max_robs: number({ min: 0, max: 10, required: true }),
      base_handicap: number({ min: 0, max: 6, required: true }),
      last_word: {
        ...choice(true, false, "first_bidder"),
        text: (value) => t(`options.lastWord.${value}`),
      },
    },
  },
  { layout: "checks", options: { passers_may_rob: flag } },
  {
    title: "wildCards",
    layout: "fields",
    options: { wilds: choice(0, 1, 2), wilds_alone: choice("own", "any"), long_bombs: flag },
  },
  {
    title: "multipliers",
    layout: "fields",
    options: {
      [`${TIMES}bomb`]: bySize,
      [`${TIMES}chain_bomb`]: bySize,
      ...Object.fromEntries(
        "rocket spring anti_spring take forced_take rob soft_bomb pure_bomb long_bomb"
          .split(" ")
          .map((name) => [TIMES + name, number({ min: 1, max: 100 })]),
      ),
    },
  },
];
const OPTIONS = GROUPS.flatMap(({ options }) => Object.entries(options));

// The options that only some games have, by the numbers of players in those.
const ONLY_WITH = {
  2: "base_handicap",
  3: "bidding three_twos_force last_word",
  4: "low_chains consecutive_wings bomb_quota opening_bonus hidden_bottom",
  23: `bombs_per_deal rocket_as_kickers bomb_as_kickers any_wings kickers_may_repeat chain_bombs
    max_robs passers_may_rob wilds wilds_alone long_bombs
    chain_bomb take forced_take rob soft_bomb pure_bomb long_bomb`,
};

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

const applying = (options, { players }) =>
  options.filter(([name]) =>
    Object.entries(ONLY_WITH).every(
      ([counts, names]) =>
        counts.includes(players) || !names.split(/\s+/).includes(name.replace(TIMES, "")),
    ),
  );

/** The controls of the options that a game of this many players has. */
export const ruleFields = (values) =>
  GROUPS.flatMap(({ title, layout, options }) => {
    const controls = applying(Object.entries(options), values).map(([name, kind]) =>
      kind.control(name, valueOf(name, values)),
    );
    return controls.length ? [group(title && label(title), layout, controls)] : [];
  });

/** The record's field `options`: each value that differs from the preset's. */
function changes(preset, given) {
  const changed = {};
  for (const [name, kind] of applying(OPTIONS, preset)) {
    const value = given(name, kind);
    if (value === null || same(value, valueOf(name, preset))) continue;
    if (name.startsWith(TIMES)) (changed.multipliers ??= {})[name.slice(TIMES.length)] = value;
    else changed[name] = value;
  }
  return Object.keys(changed).length ? JSON.stringify(changed) : "";
}

export const overrides = (form, preset) => changes(preset, (name, kind) => kind.read(name, form));
export const differences = (values, preset) => changes(preset, (name) => valueOf(name, values));

/** A label and a text for each option that differs from the preset's, and for any bans. */
export function notableRules(values, preset) {
  const usual = (name) => (name === "banned" && values.banned.length ? [] : valueOf(name, preset));
  const notable = applying(OPTIONS, values).filter(
    ([name]) => !same(valueOf(name, values), usual(name)),
  );
  return notable.map(([name, kind]) => [label(name), kind.text(valueOf(name, values))]);
}
