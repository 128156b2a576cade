// The Puzzle tab: two or three open hands, solved exactly and explored move by move.

import { isBlank, note, read, readNumber, start } from "../address.js";
import { ask, recall } from "../api.js";
import { cardsAt, cardsOf, readCards, spell, withSuits } from "../cards.js";
import { announce, button, draw, h } from "../dom.js";
import { Game } from "../game.js";
import { t } from "../language.js";
import { Problem } from "../problems.js";
import { protect } from "../rule-change.js";
import { rules } from "../settings.js";
import { cardRow, playView } from "../views/cards.js";
import { checkForm, choiceField, form, move, textField } from "../views/controls.js";
import { avatar, saying, seatsOf } from "../views/felt.js";
import { panel, request } from "../views/panels.js";

const SEATS = [0, 1, 2];
const SOLVE_MS = 10_000;
const RESULT_ORDER = ["win", "unknown", "loss"];
const EXAMPLES = [
  { hand0: "33 55 7 9 10 K B R", hand1: "6 99 10 10 J A" },
  { hand0: "3 7 88 9 10 JJ 2", hand1: "7 8 9 10 A", hand2: "55 8 9 2" },
  { hand0: "4 66 7 8 9 10 10 JJ AAA", hand1: "6 77 8 KK A R" },
];

export async function showPuzzle(signal) {
  if (isBlank()) note(EXAMPLES[0]);
  drawForm();
  const game = (await checkForm(() => typedPuzzle(signal))).resume();
  await game.check(rules(), signal);
  protect({ check: (others) => game.check(others, signal) }, signal);
  draw("side");
  draw("below");
  if (!game.finished) return solve(game, signal);
  const winner = game.turns.at(-1).seat;
  const outcome = t("puzzle.out", winner, game.role(winner), game.hands.length);
  drawHands(game, outcome);
  announce(outcome);
}

async function typedPuzzle(signal) {
  const hands = SEATS.map((seat) => read(`hand${seat}`).trim()).filter(
    (hand, seat) => hand || seat < 2,
  );
  if (hands.includes(""))
    throw new Problem(t("error.noHand"), { pointer: `/hands/${hands.indexOf("")}` });
  const [landlord, seat] = [readNumber("landlord") ?? 0, readNumber("seat") ?? 0];
  const by = readNumber("by") ?? (seat + hands.length - 1) % hands.length;
  const table = { landlord, seat, ...(read("last") && { last_play: read("last"), last_seat: by }) };
  await recall("solve", { rules: rules(), hands, table, search: { time_ms: 1 } }, signal); // checks it
  const [cards, ...held] = withSuits([read("last"), ...hands].map(readCards));
  if (cards.length && by === seat)
    throw new Problem(t("error.ownPlay"), { pointer: "/table/last_seat" });
  const last = cards.length ? { seat: by, cards } : null;
  return new Game({ hands: held, landlord, seat, last, facts: { landlord } });
}

async function solve(game, signal) {
  drawHands(game, t("puzzle.solving"));
  const body = {
    rules: rules(),
    hands: game.hands.map(spell),
    table: { ...game.table(), cards_left: undefined },
    every_move: true,
    search: { time_ms: SOLVE_MS },
  };
  const { result, best, line, moves } = await ask("solve", body, signal);
  const verdict = t(`puzzle.${result}`, game.seat, t(`role.${game.role(game.seat)}`));
  const make = (play) => move(game.play(cardsOf(play, game.hand)).inUrl());
  drawHands(game, verdict, best, make);
  announce(verdict);
  draw("below", line.length > 0 && linePanel(line, game.hands));
  draw("side", movesPanel(moves, game.hand, make), request("solve", body));
}

function drawHands(game, status, best, make) {
  const raised = best ? cardsOf(best, game.hand) : [];
  const rows = seatsOf(game, { open: true }).map(({ role, active, open, said }, seat) =>
    h(
      `div.open-seat.${active ? "active" : ""}`,
      {},
      h(
        "div.who",
        {},
        avatar(role),
        h("div", {}, h("b", {}, t("seat.number", seat)), t(`role.${role}`)),
      ),
      cardRow(open, "medium", raised),
      saying(said),
    ),
  );
  const actions = [
    game.made.length > 0 && button(t("undo"), () => move(game.inUrl(-1)), { kind: "quiet" }),
    best && button(t("puzzle.step"), () => make(best), { kind: "primary", "data-focus": "step" }),
  ];
  const verdict = h(
    "div.verdict",
    {},
    h("h2", { tabindex: -1, "data-home": true }, status),
    h("div.actions", {}, actions),
  );
  draw("table", h("section.felt", {}, verdict, rows));
}

function movesPanel(moves, hand, make) {
  const order = ({ result }) => RESULT_ORDER.indexOf(result);
  const rows = moves
    .toSorted((a, b) => order(a) - order(b))
    .map(({ play, result }) => {
      const tag = h(`span.tag.${result}`, {}, t(`result.${result}`));
      return h("li", {}, h("button.row", { onclick: () => make(play) }, playView(play, hand), tag));
    });
  return panel(t("puzzle.moves"), h("ul.rows.scrolling", {}, rows));
}

function linePanel(line, hands) {
  const steps = line.map(({ seat, play }) =>
    h(
      "li",
      {},
      h("small", {}, t("seat.number", seat)),
      playView(play, cardsAt(play, hands[seat]), { named: false }),
    ),
  );
  return panel(t("puzzle.line"), h("ol.steps", {}, steps));
}

function drawForm() {
  const seats = SEATS.map((seat) => [seat, t("seat.number", seat)]);
  const hands = SEATS.map((seat) => {
    const label = t(seat < 2 ? "puzzle.hand" : "puzzle.thirdHand", seat);
    return textField(`hand${seat}`, label, {
      pointer: `/hands/${seat}`,
      required: seat < 2,
      size: "long",
    });
  });
  const shown = EXAMPLES.findIndex(({ hand0 }) => hand0 === read("hand0"));
  const another = () => start("puzzle", EXAMPLES[(shown + 1) % EXAMPLES.length]);
  const rest = [
    choiceField("seat", t("puzzle.onTurn"), seats, { pointer: "/table/seat" }),
    choiceField("landlord", t("role.landlord"), seats, { pointer: "/table/landlord" }),
    textField("last", t("position.last"), {
      pointer: "/table/last_play",
      placeholder: t("position.lead"),
    }),
    choiceField("by", t("position.by"), [["", t("puzzle.seatBefore")], ...seats], {
      pointer: "/table/last_seat",
    }),
    h(
      "div.buttons",
      {},
      button(t("puzzle.another"), another, { "data-focus": "another" }),
      h("button.primary", { "data-focus": "submit" }, t("puzzle.solve")),
    ),
  ];
  draw("form", form(h("div.fields", {}, hands), h("div.fields", {}, rest)));
}
