// The public API. Paths are relative, so the board also works under a prefix.

import { language, t } from "./language.js";

const KEY_ITEM = "doudizhu-api-key";
const BUSY = 503;
const BUSY_RETRIES = 3;

/** A fault to show to the user. `pointer` is its place in the request. */
export class Problem extends Error {
  constructor(detail, { code = "", pointer = "" } = {}) {
    super(detail);
    Object.assign(this, { code, pointer });
  }
}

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
  try {
    return await fetch(urlOf(route), { headers, signal, ...post });
  } catch {
    signal.throwIfAborted();
    throw new Problem(t("error.unreachable"));
  }
}

/** POST `body` to a route, or GET it if there is none. Rejects once `signal` is aborted. */
export async function ask(route, body, signal) {
  let response = await send(route, body, signal);
  for (let retry = 0; response.status === BUSY && retry < BUSY_RETRIES; retry++) {
    await pause(1000 * (Number(response.headers.get("Retry-After")) || 1), signal);
    response = await send(route, body, signal);
  }
  const reply = await response.json().catch(() => null);
  signal.throwIfAborted();
  if (response.ok && reply) return reply;
  const place = { code: reply?.code, pointer: reply?.errors?.[0]?.pointer };
  throw new Problem(reply?.detail ?? t("error.status", response.status), place);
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
