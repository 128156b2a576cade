// Controls. One in a form is named after the field of the record that it shows and sets.

import { h, region, reveal } from "../dom.js";
import { t } from "../language.js";
import { go, read, type } from "../record.js";
import { ruleOptions } from "../settings.js";

export const TOP_SKILL = 10;
const LONGEST_TEXT = 1000;
const LONGEST_LOG = 16_384;
const SEEDS = 1_000_000_000;
const TYPE_AHEAD_MS = 700;

export const newSeed = () => 1 + Math.floor(Math.random() * SEEDS);

/** Make a move, or take one back, where the user can see it. */
export async function move(changes, apply = go) {
  reveal("table");
  if (await apply(changes)) reveal("table");
}

/**
 * Until `signal` aborts, each of `keys` presses its button or calls its function. A key that means
 * something to the control in focus is left to it.
 */
export function bindKeys(keys, signal) {
  const onKey = (event) => {
    const { target, key } = event;
    const bound = keys[key?.toLowerCase()];
    const typing = target.closest("dialog, select, textarea, input:not([type=checkbox])");
    const pressing =
      key === "Enter" &&
      target.closest("button, a, summary, input") &&
      !target.closest("[data-home]");
    if (!bound || event.ctrlKey || event.metaKey || event.altKey || typing || pressing) return;
    event.preventDefault();
    if (typeof bound === "function") bound();
    else if (!event.repeat) bound.click(); // a key held down must not run on into the next turn
  };
  addEventListener("keydown", onKey, { signal });
}

export const alertView = (message, remedies) => h("div.alert", {}, h("p", {}, message), remedies);

export const group = (title, layout, ...controls) =>
  h("fieldset", {}, title && h("legend", {}, title), h(`div.${layout}`, {}, controls));

export const field = (label, control, size = "") =>
  h(`label.field.${size}`, {}, h("span", {}, label), control);

/** `pointer` is where the value goes in a request, so that an error can be shown at it. */
const textAttributes = (name, { pointer, ...attributes }) => ({
  name,
  maxlength: LONGEST_TEXT,
  autocomplete: "off",
  autocapitalize: "characters",
  spellcheck: "false",
  "data-focus": name,
  "data-pointer": pointer,
  ...attributes,
});

export const textField = (name, label, { size, ...attributes } = {}) =>
  field(label, h("input", textAttributes(name, { value: read(name), ...attributes })), size);

export const numberField = (name, label, attributes) =>
  textField(name, label, { inputmode: "numeric", size: "narrow", ...attributes });

/** A field that keeps the lines of a pasted log. Enter submits it, as it does the others. */
export function logField(name, label, attributes) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    event.target.form.requestSubmit();
  };
  const own = { rows: 2, maxlength: LONGEST_LOG, onkeydown, ...attributes };
  return field(label, h("textarea", textAttributes(name, own), read(name)), "whole");
}

export const wildField = (placeholder) =>
  ruleOptions().wilds > 0 &&
  textField("wild", t("position.wild"), { pointer: "/table/wild", placeholder, size: "narrow" });

/**
 * `choices` are pairs of a value and its label. The event `choice` is like `change`, but it
 * waits until a name that is being typed is complete.
 */
export function select(name, choices, { value = read(name), pointer, ...attributes } = {}) {
  const options = choices.map(([choice, label]) =>
    h("option", { value: String(choice), selected: String(choice) === String(value) }, label),
  );
  const view = h(
    "select",
    { name, "data-focus": name, "data-pointer": pointer, ...attributes },
    options,
  );
  let [spelling, changed] = [0, false];
  const finish = () => {
    if (changed) view.dispatchEvent(new Event("choice", { bubbles: true }));
    [spelling, changed] = [0, false];
  };
  view.addEventListener("keydown", ({ key }) => {
    if (key?.length !== 1) return;
    clearTimeout(spelling);
    spelling = setTimeout(finish, TYPE_AHEAD_MS);
  });
  view.addEventListener("change", () => {
    changed = true;
    if (!spelling) finish();
  });
  return view;
}

export const choiceField = (name, label, choices, attributes) =>
  field(label, select(name, choices, attributes));

export const skillChoices = (lowest) =>
  [...Array(TOP_SKILL + 1).keys()].slice(lowest).map((skill) => [skill, t("play.skills", skill)]);

export function checkbox(name, label, checked, attributes) {
  const input = h("input", { type: "checkbox", name, checked, "data-focus": name, ...attributes });
  return h("label.check", {}, input, h("span", {}, label));
}

/** A form whose every edit goes straight into the record, along with the fields of `resets`. */
export function form(resets, ...children) {
  const oninput = ({ target: { name, type: kind, checked, value } }) => {
    type({ ...resets, [name]: kind === "checkbox" && !checked ? "" : value });
    if (kind === "checkbox") go();
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    if (await go()) reveal("table");
  };
  return h("form.panel", { oninput, onsubmit, onchoice: () => go() }, children);
}

/** Mark the form's controls for a place in a request. Gives their labels, if there are any. */
export function markField(pointer) {
  const within = (inner, outer) => `${inner}/`.startsWith(`${outer}/`);
  const inField = pointer.split("/").length > 2; // not the whole table
  const controls = [...region("form").querySelectorAll("[data-pointer]")].filter(
    ({ dataset }) =>
      within(pointer, dataset.pointer) || (inField && within(dataset.pointer, pointer)),
  );
  for (const control of controls) {
    control.setAttribute("aria-invalid", "true");
    control.closest("details")?.setAttribute("open", "");
  }
  return t(
    "list",
    controls.map(({ labels: [label] }) => label.querySelector("span").textContent),
  );
}
