// The Puzzle tab: two or three open hands, solved exactly and explored move by move.

import { isBlank, note, read, readNumber, start } from "../address.js";
import { ask, recall } from "../api.js";
import { cardsAt, cardsOf, spell, withSuits } from "../cards.js";
import { announce, button, draw, h } from "../dom.js";
import { declared, Game } from "../game.js";
import { t } from "../language.js";
import { Problem } from "../problems.js";
import { readAsChosen, typedCards, typedTurn, typedWild } from "../reading.js";
import { protect } from "../rule-change.js";
import { ruleOptions, rules, seats } from "../settings.js";
import { cardRow, markWild, playView } from "../views/cards.js";
import {
  checkForm,
  choiceField,
  form,
  move,
  numberField,
  textField,
  wildField,
} from "../views/controls.js";
import { avatar, saying, seatsOf, variantChips } from "../views/felt.js";
import { panel, readingsPanel, request } from "../views/panels.js";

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

const isShown = (example) =>
  [0, 1, 2].every((seat) => (example[`hand${seat}`] ?? "") === read(`hand${seat}`));

export async function showPuzzle(signal) {
  const examples = EXAMPLES[seats().length];
  const unfit = Object.values(EXAMPLES).some(
    (others) => others !== examples && others.some(isShown),
  );
  if (isBlank() || unfit) note({ hand2: "", ...examples[0] });
  drawForm(examples);
  const game = (await checkForm(() => typedPuzzle(signal))).resume();
  markWild(game.facts.wild);
  await game.check(rules(), signal);
  protect({ check: (others) => game.check(others, signal) }, signal);
  draw("side");
  draw("below");
  if (!game.finished) return solve(game, signal);
  const winner = game.turns.at(-1).seat;
  const side =
    game.role(winner) === "farmer" && game.hands.length > 2 ? "farmers" : game.role(winner);
  const outcome = t("puzzle.out", winner, game.hands[winner].length, t(`puzzle.winners.${side}`));
  drawHands(game, outcome);
  announce(outcome);
}

async function typedPuzzle(signal) {
  const texts = seats()
    .map((seat) => read(`hand${seat}`).trim())
    .filter((hand, seat) => hand || seat < 2);
  if (texts.includes(""))
    throw new Problem(t("error.noHand"), { pointer: `/hands/${texts.indexOf("")}` });
  const wild = await typedWild(signal);
  const [turn, ...hands] = await Promise.all([
    read("last").trim() && typedTurn(read("last"), wild, "/table/last_play", signal),
    ...texts.map((text, seat) => typedCards(text, `/hands/${seat}`, signal)),
  ]);
  readAsChosen(turn || undefined);
  const [landlord, seat] = [readNumber("landlord") ?? 0, readNumber("seat") ?? 0];
  const by = readNumber("by") ?? (seat + hands.length - 1) % hands.length;
  if (turn && by === seat) throw new Problem(t("error.ownPlay"), { pointer: "/table/last_seat" });
  const facts = { landlord, wild, robs: hasHandicap() ? readNumber("robs") : undefined };
  const table = { ...facts, seat, ...(turn && { last_play: declared(turn), last_seat: by }) };
  const check = { rules: rules(), hands: texts, table, search: { time_ms: 1 } };
  await recall("solve", check, signal);
  const { handicap } = await recall("score", { rules: rules(), table: facts }, signal);
  const [cards, ...held] = withSuits([turn ? turn.cards : [], ...hands]);
  const last = turn && { ...turn, seat: by, cards };
  return new Game({ hands: held, landlord, seat, last, facts, handicap });
}

const hasHandicap = () => ruleOptions().players === 2;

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
  const make = (play) => move(game.play({ cards: cardsOf(play, game.hand), play }).inUrl());
  drawHands(game, verdict, best, make);
  announce(verdict);
  const readings = !game.made.length && readingsPanel(game.last, game.last?.play);
  draw("below", readings, line.length > 0 && linePanel(line, game.hands));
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
  draw("table", h("section.felt", {}, verdict, variantChips(game.handicap), rows));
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

function drawForm(examples) {
  const choices = seats().map((seat) => [seat, t("seat.number", seat)]);
  const hands = seats().map((seat) => {
    const label = t(seat < 2 ? "puzzle.hand" : "puzzle.thirdHand", seat);
    return textField(`hand${seat}`, label, {
      pointer: `/hands/${seat}`,
      required: seat < 2,
      size: "long",
    });
  });
  const another = () =>
    start("puzzle", examples[(examples.findIndex(isShown) + 1) % examples.length]);
  const rest = [
    choiceField("seat", t("puzzle.onTurn"), choices, { pointer: "/table/seat" }),
    choiceField("landlord", t("role.landlord"), choices, { pointer: "/table/landlord" }),
    textField("last", t("position.last"), {
      pointer: "/table/last_play",
      placeholder: t("position.lead"),
    }),
    choiceField("by", t("position.by"), [["", t("puzzle.seatBefore")], ...choices], {
      pointer: "/table/last_seat",
    }),
    wildField(),
    hasHandicap() &&
      numberField("robs", t("position.robs"), { pointer: "/table/robs", placeholder: "0" }),
    h(
      "div.buttons",
      {},
      button(t("puzzle.another"), another, { "data-focus": "another" }),
      h("button.primary", { "data-focus": "submit" }, t("puzzle.solve")),
    ),
  ];
  draw("form", form(h("div.fields", {}, hands), h("div.fields", {}, rest)));
}
