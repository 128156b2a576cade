// Form controls. Each is named after the field of the URL that it shows and sets.

import { drafted, edit, go, NO_MOVES, start, submit } from "../address.js";
import { button, h, reveal } from "../dom.js";
import { t } from "../language.js";
import { Problem } from "../problems.js";
import { defaultWild, typedTurns } from "../reading.js";
import { ruleOptions } from "../settings.js";

const LONGEST_TEXT = 1000;
const SEEDS = 1_000_000_000;

export const newSeed = () => 1 + Math.floor(Math.random() * SEEDS);

export const dealAgain = (kind) =>
  button(t("play.deal"), () => start("play", { seed: newSeed() }), { kind });

/** Make a move, or take one back, where the user can see it. */
export async function move(changes) {
  reveal("table");
  if (await go(changes)) reveal("table");
}

export const alertView = ({ message }, remedies) =>
  h("div.alert", {}, h("p", {}, message), remedies);

export const group = (title, layout, ...controls) =>
  h("fieldset", {}, title && h("legend", {}, title), h(`div.${layout}`, {}, controls));

export const field = (label, control, size = "") =>
  h(`label.field.${size}`, {}, h("span", {}, label), control);

/** `pointer` is where the value goes in a request, so that an error can be shown at it. */
export function textField(name, label, { pointer, size, ...attributes } = {}) {
  const input = h("input", {
    name,
    value: drafted(name),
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

export const wildField = () =>
  ruleOptions().wilds > 0 &&
  textField("wild", t("position.wild"), {
    pointer: "/table/wild",
    placeholder: defaultWild(),
    size: "narrow",
  });

/** `choices` are pairs of a value and its label. */
export function select(name, choices, { value = drafted(name), pointer, ...attributes } = {}) {
  const options = choices.map(([choice, label]) =>
    h("option", { value: String(choice), selected: String(choice) === value }, label),
  );
  return h("select", { name, "data-focus": name, "data-pointer": pointer, ...attributes }, options);
}

export const choiceField = (name, label, choices, attributes) =>
  field(label, select(name, choices, attributes));

export function checkbox(name, label, checked, attributes) {
  const input = h("input", { type: "checkbox", name, checked, "data-focus": name, ...attributes });
  return h("label.check", {}, input, h("span", {}, label));
}

const valueOf = ({ type, checked, value }) => (type === "checkbox" && !checked ? "" : value);

/** A form that puts its fields in the URL, hidden ones too, and starts from there with no moves. */
export function form(...children) {
  const oninput = ({ target }) => edit({ [target.name]: valueOf(target) });
  const onsubmit = async (event) => {
    event.preventDefault();
    const controls = [...event.target.elements].filter(({ name }) => name);
    const values = controls.map((control) => [control.name, valueOf(control).trim()]);
    if (await submit({ ...Object.fromEntries(values), ...NO_MOVES })) reveal("table");
  };
  return h("form.panel", { oninput, onsubmit }, children);
}

/** Run a check of what was typed. A fault that it finds is marked at its field, and named by it. */
export async function checkForm(check) {
  try {
    return await check();
  } catch (error) {
    const controls = error instanceof Problem ? controlsAt(error.pointer) : [];
    for (const control of controls) {
      control.setAttribute("aria-invalid", "true");
      control.closest("details")?.setAttribute("open", "");
    }
    if (!controls.length) throw error;
    const labels = controls.map(({ labels: [label] }) => label.querySelector("span").textContent);
    const text = error.code === "unreadable" ? unreadable(controls[0], error) : error.message;
    throw Object.assign(new Problem(t("labelled", t("list", labels), text)), { inForm: true });
  }
}

function controlsAt(pointer) {
  const within = (inner, outer) => `${inner}/`.startsWith(`${outer}/`);
  const controls = [...document.querySelectorAll("[data-pointer]:enabled")];
  const inField = pointer.split("/").length > 2; // not the whole table
  return controls.filter(
    ({ dataset }) =>
      within(pointer, dataset.pointer) || (inField && within(dataset.pointer, pointer)),
  );
}

function unreadable({ name, value }, { pointer }) {
  const turn = name === "history" && typedTurns(value)[pointer.split("/")[3]];
  return t("error.cards", turn || value);
}
