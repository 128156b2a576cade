// The page's whole state is the fragment of its URL, so any position is a link.

const SETTINGS = ["lang", "rules", "options", "level", "objective", "advice"];
const lastSeen = new Map(); // tab -> its fields
let listener = () => {};

const fields = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function fragment(values) {
  const given = Object.entries(values).filter(([, value]) => (value ?? "") !== "");
  return `#${new URLSearchParams(given)}`;
}

export const read = (name) => fields()[name] ?? "";

export const readList = (name) => (read(name) ? read(name).split(".") : []);

/** A number if the field is one. Other text is kept, for the API to refuse by name. */
export function readNumber(name) {
  const text = read(name).normalize("NFKC").trim();
  return /^\d+$/.test(text) ? Number(text) : text || undefined;
}

/** Record a change that is already on show. */
export function note(changes) {
  history.replaceState(null, "", fragment({ ...fields(), ...changes }));
}

/** Move to a new state, which the browser's Back button undoes. */
export function go(changes) {
  const target = fragment({ ...fields(), ...changes });
  if (target !== location.hash) history.pushState(null, "", target);
  listener();
}

/** Like `go`, keeping only the settings. */
export function start(tab, changes = {}) {
  const own = Object.keys(fields()).filter((name) => !SETTINGS.includes(name));
  go({ ...Object.fromEntries(own.map((name) => [name, ""])), ...changes, tab });
}

/** Switch tabs. The new one is as it was left, unless the rules have changed since. */
export function switchTab(from, to) {
  lastSeen.set(from, fields());
  const kept = { ...lastSeen.get(to) };
  if (["rules", "options"].some((name) => (kept[name] ?? "") !== read(name))) {
    kept.calls = kept.turns = "";
  }
  for (const name of SETTINGS) delete kept[name];
  start(to, kept);
}

export function onChange(callback) {
  listener = callback;
  addEventListener("popstate", callback);
}
