// The keypad of ranks, on which the user enters a hand, the bottom, or another seat's turn.

import { countOf, isJoker, laidOut, rankOf, sorted } from "../cards.js";
import { button, h } from "../dom.js";
import { rankLabel, t } from "../language.js";
import { shape } from "../settings.js";
import { cardRow, isWild, rankFace } from "./cards.js";
import { bindKeys } from "./controls.js";
import { seatName } from "./felt.js";
import { Selection } from "./selection.js";

/** Keys that take up to `most` cards out of `stock`, and a tray that shows them. */
function keypad({ stock, cards, most, arrange, onChange }) {
  const tray = h("div.tray", {});
  const keys = shape.ranks.map((rank) =>
    button(
      [h("b", { "data-face": isJoker(rank) && t("joker.face") }, rankFace(rank)), h("small")],
      () => left(rank) && cards.length < most && set([...cards, rank]),
      {
        "aria-label": rankLabel(rank),
        "data-rank": rank,
        "data-wild": isWild(rank),
        "data-repeats": `key-${rank}`,
      },
    ),
  );
  const left = (rank) => Math.max(countOf(stock, rank) - countOf(cards, rank), 0);
  const erase = button("⌫", () => set(cards.slice(0, -1)), { "aria-label": t("keypad.erase") });
  const set = (picked) => {
    cards = picked;
    for (const key of keys) {
      const { rank } = key.dataset;
      key.lastChild.textContent = left(rank);
      key.ariaDisabled = String(!left(rank) || cards.length >= most);
      key.classList.toggle("picked", cards.map(rankOf).includes(rank));
    }
    erase.ariaDisabled = String(!cards.length);
    tray.replaceChildren(cardRow(arrange(cards), "mini"));
    onChange(cards);
  };
  set(cards);
  const byKey = Object.fromEntries(keys.map((key) => [key.dataset.rank.toLowerCase(), key]));
  const group = { role: "group", "aria-label": t("keypad.title"), tabindex: -1, "data-home": true };
  return {
    tray,
    erase,
    view: h("div.keypad", group, keys),
    keys: { ...byKey, 0: byKey.t, backspace: erase },
  };
}

/** For entering between `sizes[0]` and `sizes[1]` cards. `skip` is a button, if they may be left out. */
export function cardPad({ prompt, stock, cards, sizes: [fewest, most], skip, onDone }, signal) {
  const status = h("p.status", { role: "status" });
  const enough = () => fewest <= cards.length && cards.length <= most;
  const enter = button(t("keypad.done"), () => enough() && onDone(cards), { kind: "primary" });
  const onChange = (picked) => {
    cards = picked;
    status.textContent = t("keypad.count", prompt, cards.length, fewest === most && most);
    enter.ariaDisabled = String(!enough());
  };
  const { tray, erase, view, keys } = keypad({ stock, cards, most, arrange: sorted, onChange });
  tray.classList.toggle("deep", most > shape.bottomSize);
  bindKeys({ ...keys, enter }, signal);
  return [status, tray, view, h("div.actions", {}, skip, erase, enter)];
}

/** For the turn of another seat than `me`. `request` has the game's table. */
export function turnPad(game, me, request, onPlay, signal) {
  const prompt = t(game.last ? "follow.answer" : "follow.lead", seatName(game.seat, me));
  const selection = new Selection(request, { prompt, onPlay }, signal);
  const onChange = (cards) => selection.change(cards);
  const pad = { stock: game.stock, cards: [], most: game.most, arrange: laidOut, onChange };
  const { tray, erase, view, keys } = keypad(pad);
  const pass = button(t("passed"), () => onPlay({ cards: [] }), {
    disabled: !game.last,
    "data-repeats": "pass",
  });
  bindKeys({ ...keys, p: pass, enter: selection.button }, signal);
  const hand = h(
    "div.held",
    { role: "group", "aria-label": t("position.hand") },
    cardRow(game.hands[me], "mini"),
  );
  return [selection.view, tray, view, h("div.actions", {}, pass, erase, selection.button), hand];
}
