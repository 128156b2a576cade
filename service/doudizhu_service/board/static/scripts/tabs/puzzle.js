// The Puzzle tab: two or three open hands, solved exactly and explored move by move.

import { ask, recall } from "../api.js";
import { cardsOf, spell } from "../cards.js";
import { announce, button, draw, h } from "../dom.js";
import { undo } from "../following.js";
import { Game } from "../game.js";
import { t } from "../language.js";
import { declared, readTurns, typedCards, typedTurn, typedWild, withReadings } from "../log.js";
import { readingsPanel } from "../playing.js";
import { impossible } from "../problems.js";
import { go, isBlank, note, read, readNumber, start } from "../record.js";
import { defaultWild, ruleOptions, rules, seatIn, seats } from "../settings.js";
import { cardRow, markWild, playView, stepsView } from "../views/cards.js";
import { choiceField, form, move, numberField, textField, wildField } from "../views/controls.js";
import { saying, seatsOf, variantChips, who } from "../views/felt.js";
import { panel, request } from "../views/panels.js";

const SOLVE_MS = 10_000;
const RESULT_ORDER = ["win", "unknown", "loss"];
// By the number of players that the rules have.
const EXAMPLES = {
  2: [
    { hand0: "55 77 9 J K 2 R", hand1: "6 88 10 10 Q AA B" },
    { hand0: "5 66 7 8 9 10 JJ 22", hand1: "77 8 9 QQ KK A R" },
  ],
  3: [
    { hand0: "33 55 7 9 10 K B R", hand1: "6 99 10 10 J A" },
    { hand0: "3 7 88 9 10 JJ 2", hand1: "7 8 9 10 A", hand2: "55 8 9 2" },
    { hand0: "4 66 7 8 9 10 10 JJ AAA", hand1: "6 77 8 KK A R" },
  ],
};

const hasHandicap = () => ruleOptions().players === 2;

/** The seats that have a field for a hand, less a third that is left empty. */
const seatsInUse = () => seats().filter((seat) => seat < 2 || read(`hand${seat}`).trim());

export async function showPuzzle(signal) {
  const examples = EXAMPLES[seats().length];
  if (!examples) {
    const classic = button(t("preset.classic"), () => go({ rules: "", options: "" }));
    draw("form", h("div.panel.toolbar", {}, h("span", {}, t("puzzle.noSolver")), classic));
    return ["table", "below", "side"].forEach((id) => draw(id));
  }
  const example = readNumber("example") ?? 0;
  if (isBlank()) note({ hand2: "", ...examples[example % examples.length], example });
  drawForm();
  const game = await (await typedPuzzle(signal)).sound(signal);
  markWild(game.facts.wild);
  if (!game.finished) return solve(game, signal);
  const winner = game.turns.at(-1).seat;
  const side =
    game.role(winner) === "farmer" && game.hands.length > 2 ? "farmers" : game.role(winner);
  const outcome = t("puzzle.out", winner, game.hands[winner].length, t(`puzzle.winners.${side}`));
  drawHands(game, outcome);
  announce(outcome);
  draw("side");
  draw("below");
}

async function typedPuzzle(signal) {
  const hands = await Promise.all(
    seatsInUse().map((seat) => typedCards(read(`hand${seat}`), `/hands/${seat}`, signal)),
  );
  const empty = hands.findIndex((hand) => !hand.length);
  if (empty >= 0) throw impossible(t("error.noHand"), `/hands/${empty}`);
  const wild = await typedWild(read("wild").trim() || defaultWild(), signal);
  const given = read("last").trim()
    ? [await typedTurn(read("last").trim(), wild, "/table/last_play", signal)]
    : [];
  const turns = await withReadings(
    [...given, ...(await readTurns(read("turns"), { wild }, signal))],
    wild,
    signal,
  );
  const [landlord, seat] = ["landlord", "seat"].map((name) => seatIn(name, hands.length) ?? 0);
  const by = (hands.length > 2 ? seatIn("by") : undefined) ?? seatsInUse().at(seat - 1);
  if (given.length && by === seat) throw impossible(t("error.ownPlay"), "/table/last_seat");
  const last = given.length ? { ...turns.shift(), seat: by } : undefined;
  const facts = { landlord, wild, robs: hasHandicap() ? readNumber("robs") : undefined };
  const table = { ...facts, seat, last_play: last && declared(last), last_seat: last?.seat };
  await recall(
    "solve",
    { rules: rules(), hands: hands.map(spell), table, search: { time_ms: 1 } },
    signal,
  );
  const { handicap } = await recall("score", { rules: rules(), table: facts }, signal);
  return new Game({ hands, landlord, seat, last, facts, handicap, field: "turns" }, turns);
}

async function solve(game, signal) {
  drawHands(game, t("puzzle.solving"));
  const body = {
    rules: rules(),
    hands: game.hands.map(spell),
    table: { ...game.table(), cards_left: undefined, bombs: undefined, factors: undefined },
    every_move: true,
    search: { time_ms: SOLVE_MS },
  };
  const [solution, readings] = await Promise.all([
    ask("solve", body, signal),
    !game.made.length && readingsPanel(game, signal),
  ]);
  const { result, best, line, plays_to_win } = solution;
  const verdict = t(`puzzle.${result}`, game.seat, t(`role.${game.role(game.seat)}`), plays_to_win);
  const after = (play) => game.after({ cards: cardsOf(play, game.hand), play }).fields();
  drawHands(game, verdict, best, () => go(after(best)));
  announce(verdict);
  const steps = stepsView(line, game.hands, (seat) => t("seat.number", seat));
  draw("below", readings, line.length > 0 && panel(t("puzzle.line"), steps));
  draw(
    "side",
    movesPanel(solution, game.hand, (play) => move(after(play))),
    request("solve", body),
  );
}

function drawHands(game, status, best, step) {
  const rows = seatsOf(game, true).map(({ role, active, open, said }, seat) =>
    h(
      `div.open-seat.${active ? "active" : ""}`,
      {},
      who(role, t("seat.number", seat), t(`role.${role}`)),
      cardRow(open, "medium", active && best ? best.indices : []),
      saying(said),
    ),
  );
  // Neither button ever moves: both are always there, above all that changes size, and do not scroll.
  const actions = [
    undo(game.made.length > 0 && game.fields(-1)),
    button(t("puzzle.step"), step, {
      kind: "primary",
      "aria-disabled": String(!best),
      "data-focus": "step",
      "data-repeats": "step",
    }),
  ];
  const verdict = h(
    "div.verdict",
    {},
    h("div.actions", {}, actions),
    h("h2", { tabindex: -1, "data-home": true }, status),
  );
  draw("table", h("section.felt", {}, verdict, variantChips(game.handicap), rows));
}

function movesPanel({ moves, moves_listed }, hand, make) {
  const order = ({ result }) => RESULT_ORDER.indexOf(result);
  const rows = moves
    .toSorted((a, b) => order(a) - order(b) || a.plays_to_win - b.plays_to_win)
    .map(({ play, result, plays_to_win }) => {
      const tag = h(`span.tag.${result}`, {}, t(`result.${result}`, plays_to_win));
      return h("li", {}, h("button.row", { onclick: () => make(play) }, playView(play, hand), tag));
    });
  const only = moves_listed === "hints" && h("p.note", {}, t("puzzle.onlyHints"));
  return panel(t("puzzle.moves"), h("ul.rows.scrolling", {}, rows), only);
}

function drawForm() {
  const choices = seats().map((seat) => [seat, t("seat.number", seat)]);
  const seatField = (name, label, pointer, ...others) =>
    choiceField(name, t(label), [...others, ...choices], {
      pointer,
      value: seatIn(name, seatsInUse().length) ?? "",
    });
  const hands = seats().map((seat) => {
    const label = t(seat < 2 ? "puzzle.hand" : "puzzle.thirdHand", seat);
    return textField(`hand${seat}`, label, { pointer: `/hands/${seat}`, size: "long" });
  });
  const another = () => start("puzzle", { example: (readNumber("example") ?? -1) + 1 });
  const rest = [
    seatField("seat", "puzzle.onTurn", "/table/seat"),
    seatField("landlord", "role.landlord", "/table/landlord"),
    textField("last", t("position.last"), {
      pointer: "/table/last_play",
      placeholder: t("position.lead"),
    }),
    seats().length > 2 &&
      seatField("by", "position.by", "/table/last_seat", ["", t("puzzle.seatBefore")]),
    wildField(defaultWild()),
    hasHandicap() &&
      numberField("robs", t("position.robs"), { pointer: "/table/robs", placeholder: "0" }),
    h(
      "div.buttons",
      {},
      button(t("puzzle.another"), another, { "data-focus": "another", "data-repeats": "another" }),
      h("button.primary", { "data-focus": "submit" }, t("puzzle.solve")),
    ),
  ];
  draw("form", form({ turns: "" }, h("div.fields", {}, hands), h("div.fields", {}, rest)));
}
