// The dialog for the rules' options, the search and the API key.

import { go, read } from "../address.js";
import { apiKey, setApiKey } from "../api.js";
import { button, h } from "../dom.js";
import { t } from "../language.js";
import { presetName, presets, ruleOptions, search } from "../settings.js";
import { checkbox, choiceField, field } from "./controls.js";

const CHOICES = {
  bidding: ["points", "chengdu", "rob"],
  all_pass: ["redeal", "first_bidder"],
  doubling: ["off", "per_farmer", "table"],
};
const NUMBERS = { max_multiplier: { max: 1e9 }, unit: { max: 1e6, required: true } };
const FLAGS = [
  "spring",
  "kickers_may_repeat",
  "rocket_as_kickers",
  "bomb_as_kickers",
  "three_twos_force",
];
const BANNABLE =
  `pair trio trio_single trio_pair straight pair_chain plane plane_singles plane_pairs
  four_singles four_pairs bomb rocket`.split(/\s+/);

function choice(name, values, value) {
  const choices = values.map((one) => [one, t(`options.values.${one}`)]);
  return choiceField(name, t(`options.${name}`), choices, { value });
}

const group = (title, layout, ...fields) =>
  h("fieldset", {}, h("legend", {}, t(`options.${title}`)), h(`div.${layout}`, {}, fields));

export function openOptions() {
  const preset = presets[presetName()]; // absent until a server that needs a key has one
  const key = h("input", {
    name: "key",
    type: "password",
    autocomplete: "off",
    value: apiKey(),
    pattern: "[ -~]*",
  });
  const { level, objective = "score" } = search();
  const content = h(
    "form",
    { method: "dialog", onsubmit: ({ target }) => apply(new FormData(target), preset) },
    h("h2", { id: "options-title" }, t("options.title")),
    preset && ruleFields(ruleOptions()),
    group(
      "advisor",
      "fields",
      choice("level", ["random", "instant", "normal", "deep"], level),
      choice("objective", ["score", "win"], objective),
      field(t("options.key"), key),
    ),
    h(
      "div.buttons",
      {},
      button(t("options.cancel"), () => dialog.close()),
      h("button.primary", {}, t("options.apply")),
    ),
  );
  const onclose = () => dialog.remove();
  const dialog = h("dialog", { onclose, "aria-labelledby": "options-title" }, content);
  document.body.append(dialog);
  dialog.showModal();
}

function ruleFields(now) {
  const choices = Object.entries(CHOICES).map(([name, values]) => choice(name, values, now[name]));
  const numbers = Object.entries(NUMBERS).map(([name, limits]) =>
    field(
      t(`options.${name}`),
      h("input", { name, type: "number", min: 1, value: now[name], ...limits }),
    ),
  );
  const flags = FLAGS.map((name) => checkbox(name, t(`options.${name}`), now[name]));
  const bans = BANNABLE.map((value) =>
    checkbox("banned", t(`type.${value}`), now.banned.includes(value), { value }),
  );
  return [
    group("rules", "fields", choices, numbers),
    h("div.checks", {}, flags),
    group("banned", "checks.short", bans),
  ];
}

/** The options that differ from the preset's, for the URL. */
function overrides(given, preset) {
  const chosen = [
    ...Object.keys(CHOICES).map((name) => [name, given.get(name)]),
    ...Object.keys(NUMBERS).map((name) => [name, Number(given.get(name)) || null]),
    ...FLAGS.map((name) => [name, given.has(name)]),
    ["banned", given.getAll("banned")],
  ];
  const changed = chosen.filter(([name, value]) => String(value) !== String(preset[name]));
  return changed.length ? JSON.stringify(Object.fromEntries(changed)) : "";
}

function apply(given, preset) {
  setApiKey(given.get("key"));
  const options = preset ? overrides(given, preset) : read("options");
  const restart = options !== read("options") && { calls: "", turns: "" };
  const unless = (name, usual) => (given.get(name) === usual ? "" : given.get(name));
  go({
    options,
    level: unless("level", "normal"),
    objective: unless("objective", "score"),
    ...restart,
  });
}
