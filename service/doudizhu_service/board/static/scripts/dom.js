// Building the page. Strings only ever become text nodes or attribute values.

const SVG = "http://www.w3.org/2000/svg";
const present = (value) => value !== null && value !== undefined && value !== false;
const nodes = (children) => children.flat(Infinity).filter(present);
let lastFocused = null;
addEventListener("pointerdown", () => (lastFocused = null));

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
  h(`button.${kind}`, { type: "button", onclick, "data-focus": label, ...attributes }, label);

export const region = (id) => document.getElementById(id);

/** Replace a region's content. Focus returns to the control with the same `data-focus`. */
export function draw(id, ...children) {
  if (document.activeElement !== document.body) lastFocused = document.activeElement?.dataset.focus;
  region(id).replaceChildren(...nodes(children));
  region(id).inert = false;
  if (lastFocused && document.activeElement === document.body) {
    const successor = region(id).querySelector(`[data-focus="${CSS.escape(lastFocused)}"]`);
    successor?.focus({ preventScroll: true });
  }
}

/** Tell a screen reader. */
export function announce(text) {
  region("announcer").textContent = text;
}
