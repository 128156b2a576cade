// The one record of the game: fields of text, as they are in a link. The form, the link and the
// table are views of it, and each change to any of them is made here.

const RULES = ["rules", "options"];
const SETTINGS = ["v", "lang", ...RULES, "level", "objective", "skill", "advice"];
const MOVES = ["calls", "history", "turns"];
const TYPING_PAUSE_MS = 300; // browsers limit how often the address may change

let record = {};
let listeners = {};
let saving = 0;
let typing = false; // whether the present entry of the browser's history is for text being typed
let uncover = null;

export const read = (name) => record[name] ?? "";

/** A number if the field is one. Other text is kept, for the API to refuse by name. */
export function readNumber(name) {
  const text = read(name).normalize("NFKC").trim();
  return /^\d+(\.\d+)?$/.test(text) ? Number(text) : text || undefined;
}

const gameNames = (fields) => Object.keys(fields).filter((name) => !SETTINGS.includes(name));
const subset = (fields, names) => Object.fromEntries(names.map((name) => [name, fields[name]]));

/** Whether the user has given the tab nothing. `example` lasts until the game is changed. */
export const isBlank = () => "example" in record || gameNames(record).every((one) => one === "tab");

export const hasMoves = (fields = record) => !fields.example && MOVES.some((name) => fields[name]);

/** Whether `changes` would alter the rules. */
export const altersRules = (changes) =>
  RULES.some((name) => (changes[name] ?? read(name)) !== read(name));

export function link() {
  const fields = Object.entries(record).filter(([name]) => name !== "example");
  return new URL(`#${new URLSearchParams(fields)}`, location).href;
}

function apply(changes) {
  const alters = gameNames(changes).some((name) => String(changes[name] ?? "") !== read(name));
  const fields = Object.entries({ ...record, ...(alters && { example: "" }), ...changes });
  const texts = fields.map(([name, value]) => [name, String(value ?? "")]);
  record = Object.fromEntries(texts.filter(([, text]) => text));
}

const tabItem = (tab) => `doudizhu-tab-${tab || "analyse"}`;

/** Write the link. A `step` is one that Back undoes. */
function save(step) {
  clearTimeout(saving);
  const method = step && link() !== location.href ? "pushState" : "replaceState";
  history[method]({ example: record.example }, "", link());
  sessionStorage.setItem(tabItem(read("tab")), JSON.stringify(record));
}

/** Record a change that is already on show. */
export function note(changes) {
  apply(changes);
  save(false);
}

/** Record text as it is typed. It is shown at the next `go`. */
export function type(changes) {
  apply(changes);
  clearTimeout(saving);
  saving = setTimeout(() => {
    save(!typing);
    typing = true;
  }, TYPING_PAUSE_MS);
  listeners.onTyping();
}

/** Record a change and show it. Resolves to whether it came to be shown. */
export function go(changes = {}) {
  apply(changes);
  save(!typing || Object.keys(changes).length > 0);
  typing = false;
  return listeners.onChange();
}

/** Like `go`, keeping only the settings. */
export const start = (tab, changes) => go({ ...subset({}, gameNames(record)), ...changes, tab });

/** Open a tab as it was left. A game that is under way there keeps its own rules. */
export function reopen(tab) {
  save(!typing);
  const kept = JSON.parse(sessionStorage.getItem(tabItem(tab))) ?? {};
  return start(tab, subset(kept, [...gameNames(kept), ...(hasMoves(kept) ? RULES : [])]));
}

/** Give a dialog an entry in the browser's history. Resolves once that entry has been left. */
export function cover() {
  save(!typing);
  history.replaceState({ ...history.state, covered: true }, "");
  history.pushState({ example: record.example }, "");
  return new Promise((resolve) => (uncover = resolve));
}

function openLink() {
  const closing = uncover && history.state?.covered;
  uncover?.();
  [uncover, typing] = [null, false];
  if (closing) return save(false); // robots may have moved meanwhile
  record = {};
  const fields = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  note({ ...fields, example: history.state?.example });
  listeners.onChange();
}

export function listen(given) {
  listeners = given;
  addEventListener("popstate", openLink);
  openLink();
}
