// Form controls. Each is named after the field of the URL that it shows and sets.

import { go, read, start } from "../address.js";
import { button, h } from "../dom.js";
import { t } from "../language.js";

const LONGEST_TEXT = 1000;
const SEEDS = 1_000_000_000;

export const newSeed = () => 1 + Math.floor(Math.random() * SEEDS);

export const dealAgain = (kind) =>
  button(t("play.deal"), () => start("play", { seed: newSeed() }), { kind });

export const field = (label, control, size = "") =>
  h(`label.field.${size}`, {}, h("span", {}, label), control);

/** `pointer` is where the value goes in a request, so that an error can be shown at it. */
export function textField(name, label, { pointer, size, ...attributes } = {}) {
  const input = h("input", {
    name,
    value: read(name),
    maxlength: LONGEST_TEXT,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    "data-focus": name,
    "data-pointer": pointer,
    ...attributes,
  });
  return field(label, input, size);
}

export const numberField = (name, label, attributes) =>
  textField(name, label, { inputmode: "numeric", size: "narrow", ...attributes });

/** `choices` are pairs of a value and its label. */
export function select(name, choices, { value = read(name), pointer, ...attributes } = {}) {
  const options = choices.map(([choice, label]) =>
    h("option", { value: String(choice), selected: String(choice) === value }, label),
  );
  return h("select", { name, "data-focus": name, "data-pointer": pointer, ...attributes }, options);
}

export const choiceField = (name, label, choices, attributes) =>
  field(label, select(name, choices, attributes));

export function checkbox(name, label, checked, attributes) {
  const input = h("input", { type: "checkbox", name, checked, "data-focus": name, ...attributes });
  return h("label.check", {}, input, label);
}

/** A form that puts its fields in the URL, and starts from there with no turns made. */
export function form(...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    const given = new FormData(event.target);
    const names = [...event.target.elements].map(({ name }) => name).filter(Boolean);
    const values = names.map((name) => [name, given.get(name)?.trim()]);
    go({ ...Object.fromEntries(values), turns: "" });
  };
  return h("form.panel", { onsubmit }, children);
}

/** Mark the controls that an error's pointer leads to. Returns whether there are any. */
export function markField(pointer) {
  const controls = [...document.querySelectorAll("[data-pointer]:enabled")].filter((control) =>
    `${pointer}/`.startsWith(`${control.dataset.pointer}/`),
  );
  for (const control of controls) {
    control.setAttribute("aria-invalid", "true");
    control.closest("details")?.setAttribute("open", "");
  }
  return controls.length > 0;
}
