// The dialog for the rules' options, the search and the API key, and the line that sums it up.

import { apiKey, setApiKey } from "../api.js";
import { button, draw, h } from "../dom.js";
import { t } from "../language.js";
import { changeSettings } from "../rule-change.js";
import { presetName, presets, refusalOf, ruleOptions, search } from "../settings.js";
import { choiceField, field, group } from "./controls.js";
import { askInDialog } from "./dialog.js";
import { notableRules, overrides, ruleFields } from "./rule-options.js";

const SEARCH = {
  level: { usual: "normal", values: ["random", "instant", "normal", "deep"] },
  objective: { usual: "score", values: ["score", "win"] },
};

const chosen = (name) => search()[name] ?? SEARCH[name].usual;

export async function openOptions() {
  const preset = presets[presetName()]; // absent until a server that needs a key has one
  const ruleArea = h("div.groups", {}, preset && ruleFields(ruleOptions()));
  const reset = button(t("options.reset"), () => ruleArea.replaceChildren(...ruleFields(preset)));
  const check = async (given) => {
    const options = preset && JSON.parse(overrides(given, preset) || "null");
    // Only a refusal holds the dialog open: the key that a server wants may be in it.
    const refusal = options && (await refusalOf({ preset: presetName(), ...options }));
    if (refusal) throw refusal;
  };
  const form = await askInDialog(
    { title: t("options.title"), cancel: t("options.cancel"), accept: t("options.apply"), check },
    group(t("options.advisor"), "fields", searchFields(), keyField()),
    preset && [ruleArea, h("div", {}, reset)],
  );
  if (!form) return;
  setApiKey(form.get("key"));
  const searching = Object.entries(SEARCH).map(([name, { usual }]) => [
    name,
    form.get(name) === usual ? "" : form.get(name),
  ]);
  await changeSettings({
    ...Object.fromEntries(searching),
    ...(preset && { options: overrides(form, preset) }),
  });
}

const searchFields = () =>
  Object.entries(SEARCH).map(([name, { values }]) => {
    const choices = values.map((value) => [value, t(`options.values.${value}`)]);
    return choiceField(name, t(`options.${name}`), choices, { value: chosen(name) });
  });

function keyField() {
  const attributes = { name: "key", type: "password", autocomplete: "off", pattern: "[ -~]*" };
  return field(t("options.key"), h("input", { ...attributes, value: apiKey() }));
}

/** What the preset's name does not say. The API must have accepted the settings. */
export function drawSettings() {
  const searching = Object.keys(SEARCH)
    .filter((name) => chosen(name) !== SEARCH[name].usual)
    .map((name) => [t(`options.${name}`), t(`options.values.${chosen(name)}`)]);
  const notable = [...notableRules(ruleOptions(), presets[presetName()]), ...searching];
  const items = notable.map(([label, text]) => h("li", {}, t("labelled", label, text)));
  draw("settings", items.length > 0 && h("ul", { "aria-label": t("options.inForce") }, items));
}
