// The public API. Paths are relative, so the board also works under a prefix.

import { language, t } from "./language.js";
import { Problem, problemOf } from "./problems.js";

const KEY_ITEM = "doudizhu-api-key";
const BUSY = 503;
const BUSY_RETRIES = 3;
const PATIENCE_MS = 15_000; // the longest search takes 10 s
const known = new Map();

export const apiKey = () => sessionStorage.getItem(KEY_ITEM) ?? "";
export const setApiKey = (key) => sessionStorage.setItem(KEY_ITEM, key.trim());

export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}

const urlOf = (route) => new URL(`v1/${route}`, document.baseURI);

async function send(route, body, signal) {
  const headers = { "Accept-Language": language(), ...(apiKey() && { "X-API-Key": apiKey() }) };
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const deadline = AbortSignal.timeout(PATIENCE_MS);
  try {
    const options = { headers, signal: AbortSignal.any([signal, deadline]), ...post };
    const response = await fetch(urlOf(route), options);
    const isJson = response.headers.get("Content-Type")?.includes("json");
    return { response, reply: isJson ? await response.json() : null };
  } catch {
    signal.throwIfAborted();
    throw new Problem(t(deadline.aborted ? "error.silent" : "error.unreachable"));
  }
}

/** POST `body` to a route, or GET it if there is none. Rejects once `signal` is aborted. */
export async function ask(route, body, signal = new AbortController().signal) {
  for (let retries = 0; ; retries++) {
    const { response, reply } = await send(route, body, signal);
    signal.throwIfAborted();
    if (response.ok && reply) return reply;
    if (response.status !== BUSY || retries === BUSY_RETRIES)
      throw problemOf(response.status, reply);
    await pause(1000 * (Number(response.headers.get("Retry-After")) || 1), signal);
  }
}

/** Like `ask`, for a ruling or a refusal that every redrawing needs again and that cannot change. */
export async function recall(route, body, signal) {
  const key = JSON.stringify([language(), route, body]);
  if (!known.has(key)) {
    const forget = (error) => error.refused || known.delete(key);
    known.set(key, ask(route, body));
    known.get(key).catch(forget);
  }
  return known.get(key).finally(() => signal?.throwIfAborted());
}

/** The same request as a shell command. It names a variable in place of any key. */
export function asCurl(route, body) {
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  return [
    `curl ${quoted(urlOf(route).href)}`,
    language() === "zh" && "-H 'Accept-Language: zh'",
    apiKey() && '-H "X-API-Key: $DOUDIZHU_CLIENT_KEY"',
    `-d ${quoted(JSON.stringify(body))}`,
  ]
    .filter(Boolean)
    .join(" \\\n  ");
}
