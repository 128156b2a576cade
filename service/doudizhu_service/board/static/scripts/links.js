// The format of links. `v` gives its version, and a link without one is in format 1.

import { note, read } from "./address.js";
import { isPass } from "./cards.js";
import { t } from "./language.js";
import { Problem } from "./problems.js";
import { COMMA, SLASH, typedTurns } from "./reading.js";

const VERSION = "2";
const FORMAT_1_SEATS = 3;

/** Bring the URL to the present format. */
export function upgradeLink() {
  if (read("v") === VERSION) return;
  if (read("v")) throw new Problem(t("error.newerLink"), { code: "link", pointer: "/v" });
  note({ v: VERSION, ...(read("history") && upgradedHistory(read("history"))) });
}

/** In format 1 a history overrode the snapshot, commas parted cards, and the user was on turn. */
function upgradedHistory(text) {
  const items = text.split(COMMA);
  const onePlay = !SLASH.test(text) && items.length > 1 && !items.some(isPass);
  const history = onePlay ? `${text} /` : text;
  return { way: "history", history, seat: typedTurns(history).length % FORMAT_1_SEATS };
}
