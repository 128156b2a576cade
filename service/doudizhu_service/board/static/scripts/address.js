// The page's state is the fragment of its URL, so any position is a link. Session storage holds
// what is not on show: the other tabs, and text that was typed but not yet submitted.

export const RULES = ["rules", "options"];
export const NO_MOVES = { calls: "", turns: "", as: "" };
const SETTINGS = ["v", "lang", ...RULES, "level", "objective", "skill", "advice"];
let listener = () => {};

const fields = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const ownNames = (values) => Object.keys(values).filter((name) => !SETTINGS.includes(name));
const subset = (values, names) => Object.fromEntries(names.map((name) => [name, values[name]]));

function fragment(changes) {
  const values = Object.entries({ ...fields(), ...changes });
  return `#${new URLSearchParams(values.filter(([, value]) => (value ?? "") !== ""))}`;
}

export const read = (name) => fields()[name] ?? "";

export const readList = (name) => (read(name) ? read(name).split(".") : []);

/** A number if the field is one. Other text is kept, for the API to refuse by name. */
export function readNumber(name) {
  const text = read(name).normalize("NFKC").trim();
  return /^\d+$/.test(text) ? Number(text) : text || undefined;
}

/** Whether the tab has been given nothing but settings. */
export const isBlank = () => ownNames(fields()).every((name) => name === "tab");

export const hasMoves = (values = fields()) => Object.keys(NO_MOVES).some((name) => values[name]);

const stored = (item) => JSON.parse(sessionStorage.getItem(item)) ?? {};
const store = (item, values) => sessionStorage.setItem(item, JSON.stringify(values));
const tabItem = (tab) => `doudizhu-tab-${tab || "analyse"}`;
const draftItem = () => `doudizhu-draft${fragment(NO_MOVES)}`;
const keepTab = () => store(tabItem(read("tab")), fields());

/** Record an edit of the form. It outlasts any redrawing, and the moves made meanwhile. */
export const edit = (changes) => store(draftItem(), { ...stored(draftItem()), ...changes });

/** A field as it stands in the form. */
export const drafted = (name) => stored(draftItem())[name] ?? read(name);

/** The edits, as changes to the URL. Moves made from another position do not carry over. */
function takeDraft() {
  const edits = Object.entries(stored(draftItem())).filter(([name, text]) => text !== read(name));
  sessionStorage.removeItem(draftItem());
  return edits.length ? { ...Object.fromEntries(edits), ...NO_MOVES } : {};
}

/** Record a change that is already on show. */
export function note(changes) {
  history.replaceState(null, "", fragment(changes));
  keepTab();
}

/** Move to a new state, which Back undoes. Resolves to whether that state came to be shown. */
export function go(changes) {
  if (fragment(changes) !== location.hash) history.pushState(null, "", fragment(changes));
  return listener();
}

/** Like `go`, with the form's edits taken in. */
export const submit = (changes) => go({ ...takeDraft(), ...changes });

/** Like `go`, keeping only the settings. */
export const start = (tab, changes) => go({ ...subset({}, ownNames(fields())), ...changes, tab });

/** Open a tab as it was left. If moves were made there, that includes its rules. */
export function reopen(tab) {
  note(takeDraft());
  const kept = stored(tabItem(tab));
  return start(tab, subset(kept, [...ownNames(kept), ...(hasMoves(kept) ? RULES : [])]));
}

export function onChange(callback) {
  listener = () => {
    keepTab();
    return callback();
  };
  addEventListener("popstate", listener);
  listener();
}
