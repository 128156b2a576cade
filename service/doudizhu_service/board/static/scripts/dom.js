// Building the page. Strings only ever become text nodes or attribute values.

const SVG = "http://www.w3.org/2000/svg";
const present = (value) => value !== null && value !== undefined && value !== false;
const nodes = (children) => children.flat(Infinity).filter(present);
let focused = null;
let clicked = null;
let waiting = []; // names of the controls that were tapped while the table was being drawn

addEventListener("focusin", ({ target }) => (focused = target));
addEventListener("pointerdown", () => (focused = null));
addEventListener("click", onClick, { capture: true });

const repeatName = (element) => element.closest("[data-repeats]")?.dataset.repeats;

/**
 * If the first of two quick taps redrew the page, the second would hit something unseen, so it is
 * dropped. A control with `data-repeats` is meant for such taps, and none on it is lost.
 */
function onClick(event) {
  const { target, detail, clientX: x, clientY: y } = event;
  const busy = [
    ...document.querySelectorAll(
      "[aria-busy] :is([inert] [data-repeats], [data-repeats][aria-disabled=true])",
    ),
  ].find((one) => {
    const { left, right, top, bottom } = one.getBoundingClientRect();
    return left <= x && x <= right && top <= y && y <= bottom;
  });
  const again = clicked && repeatName(clicked) && repeatName(clicked) === repeatName(target);
  if (busy && !target.closest("dialog")) waiting.push(repeatName(busy));
  else if (detail > 1 && clicked?.isConnected === false && !again) {
    event.preventDefault();
    event.stopPropagation();
  } else clicked = target;
}

/** Make the taps that were waiting for the page, on those of their controls that it still has. */
export function settle() {
  const busy = () => region("main").hasAttribute("aria-busy");
  while (waiting.length && !region("table").inert) {
    const control = document.querySelector(`[data-repeats="${waiting[0]}"]`);
    if (control?.ariaDisabled === "true" && busy()) return;
    waiting.shift();
    control?.click();
  }
  if (!busy()) waiting = [];
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (!present(value)) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

/** An element, from a tag with any classes, as in "div.seat.active". */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = fill(document.createElement(tag), attributes, children);
  element.classList.add(...classes.filter(Boolean));
  return element;
}

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);

export const button = (label, onclick, { kind = "", ...attributes } = {}) =>
  h(`button.${kind}`, { type: "button", onclick, ...attributes }, label);

export const region = (id) => document.getElementById(id);

/** Replace a region's content. */
export function draw(id, ...children) {
  region(id).replaceChildren(...nodes(children));
  region(id).inert = false;
  if (id === "table") queueMicrotask(settle);
  if (focused && document.activeElement === document.body) restoreFocus(focused);
}

/**
 * Focus goes to the control with the same `data-focus`, or else to the table's `data-home`. A
 * control that makes a move has no such name, so Enter never repeats it on the next turn.
 */
function restoreFocus({ dataset, selectionStart, selectionEnd }) {
  const successor = document.querySelector(`[data-focus="${CSS.escape(dataset.focus ?? "")}"]`);
  if (Number.isInteger(selectionStart)) successor?.setSelectionRange(selectionStart, selectionEnd);
  (successor ?? document.querySelector("[data-home]"))?.focus({ preventScroll: true });
}

export const reveal = (id) => region(id).scrollIntoView({ block: "nearest" });

/** Tell a screen reader. */
export function announce(text) {
  region("announcer").textContent = text;
}
