// A game that is under way is not left without asking.

import { t } from "./language.js";
import { confirmed } from "./views/dialog.js";

let underWay = false;

/** Say whether the user has moved in the game on show, and it is not over. */
export function setUnderWay(value) {
  underWay = value;
}

/** Resolves to whether the game may be left. `question` names the words to ask in. */
export const mayLeave = async (question = "abandon") => !underWay || confirmed(t(question));
