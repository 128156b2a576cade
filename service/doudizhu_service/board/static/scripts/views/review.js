// A game's review: the chart, each call and turn with its verdict, and each seat's tally.
// A move that was not judged has null for its verdict and its figures.

import { callName } from "../auction.js";
import { button, h, region } from "../dom.js";
import { inWords, percent, t } from "../language.js";
import { search } from "../settings.js";
import { playView } from "./cards.js";
import { chart, MARKS } from "./chart.js";
import { seatName } from "./felt.js";
import { panel, reasonList } from "./panels.js";

const PANEL_PADDING = 32;

/**
 * `turns` has the review's item for each turn of `game`, and `opening` is the chance at the start.
 * `onSelect` is given the index of a turn that is picked, by the user or through `select`.
 */
export function reviewPanels({ calls, turns, opening }, game, { me, calls: made }, onSelect) {
  const points = turns.map(({ seat, verdict, win_probability }, index) => {
    const movers = index === turns.length - 1 ? 1 : win_probability;
    const chance = movers === null || game.role(seat) === game.role(me) ? movers : 1 - movers;
    const label = `${index + 1}. ${seatName(seat, me)}${chance === null ? "" : `: ${percent(chance)}`}`;
    return { chance, own: seat === me, verdict, label };
  });
  const mark = (index) => {
    for (const views of [turnRows, [...drawing.querySelectorAll(".dot")]]) {
      views.forEach((view, place) => view.setAttribute("aria-current", place === index));
    }
    onSelect(index);
  };
  const select = (index) => {
    list.scrollTop = turnRows[index].offsetTop - list.clientHeight / 3;
    mark(index);
  };
  const callRows = calls.map((item, index) => {
    const view = (call) => h("span.play", {}, h("span.passing", {}, callName(call, made[index])));
    return h("div.row.call", {}, h("small"), judged(item, item.call, view, me));
  });
  const turnRows = turns.map((item, index) => {
    const view = (play) => {
      const held = play === item.play ? game.turns[index].cards : game.at(index).hand;
      return playView(play, held, { named: false });
    };
    return h(
      "button.row.turn",
      { onclick: () => mark(index), title: points[index].label },
      h("small", {}, index + 1),
      judged(item, item.play, view, me),
      item.thrownAway && h("span.remark", {}, t("review.thrownAway")),
    );
  });
  const drawing = chart(opening, points, region("below").clientWidth - PANEL_PADDING, select);
  const rows = [...callRows, ...turnRows].map((row) => h("li", {}, row));
  const list = h("ol.rows.scrolling", {}, rows);
  return {
    chart: panel(t("review.title"), h("p.note", {}, t("review.chart")), drawing),
    turns: panel(t("review.turns"), list),
    select,
  };
}

/** A call or a turn with its verdict, and what was wrong with it. `view` draws a move. */
function judged({ seat, verdict, best, loss, reasons, why_worse }, move, view, me) {
  const cost = () => (search().objective === "win" ? percent(loss) : t("points", loss.toFixed(1)));
  return [
    h("small", {}, seatName(seat, me)),
    view(move),
    verdict && h(`span.tag.${verdict}`, {}, t(`verdict.${verdict}`)),
    verdict in MARKS && [
      why_worse.length > 0 && h("span.remark", {}, reasonList(why_worse)),
      h("span.remark", {}, t("review.better", cost()), view(best), reasonList(reasons.slice(0, 1))),
    ],
  ];
}

/** What is about to be played, for the table as it stood before a turn. */
export function turnCaption({ seat, play, verdict }, index, me) {
  const turn = t("labelled", seatName(seat, me), inWords(play.ranks) || t("passed"));
  const parts = [t("review.before", index + 1), turn, verdict && t(`verdict.${verdict}`)];
  return parts.filter(Boolean).join(" · ");
}

/** Each seat's skill as the game suggests it. `keep` takes them by seat, for the games to come. */
function skills(summary, me, keep) {
  const known = summary.filter(({ skill }) => skill !== null);
  const items = known.map(({ seat, skill, skill_interval }) =>
    t(
      "review.skill",
      seatName(seat, me),
      ...[skill, ...skill_interval].map((one) => one.toFixed(1)),
    ),
  );
  const others = summary.map(({ seat, skill }) => (seat === me ? null : skill));
  return [
    known.length > 0 && h("p.note", {}, t("labelled", t("review.skills"), t("list", items))),
    keep &&
      others.some((skill) => skill !== null) &&
      h(
        "div.buttons",
        {},
        button(t("review.keepSkills"), () => keep(others)),
      ),
  ];
}

/** `game` is the review's request, which `doudizhu review` can read once it is saved. */
export function summaryPanel(summary, { me, keepSkills }, game, select) {
  const names = [
    t("review.accuracy"),
    ...Object.keys(MARKS).map((verdict) => t(`verdict.${verdict}`)),
    t("review.costliest"),
  ];
  const heads = names.map((name) => h("th", { scope: "col" }, name));
  const rows = summary
    .filter(({ accuracy }) => accuracy !== null)
    .map(({ seat, accuracy, inaccuracies, mistakes, blunders, costliest_turn: worst }) => {
      const costliest =
        worst === null ? "–" : button(t("review.turn", worst + 1), () => select(worst));
      const cells = [percent(accuracy), inaccuracies, mistakes, blunders, costliest];
      return h(
        "tr",
        {},
        h("th", { scope: "row" }, seatName(seat, me)),
        cells.map((cell) => h("td", {}, cell)),
      );
    });
  const href = `data:application/json,${encodeURIComponent(JSON.stringify(game))}`;
  return panel(
    t("review.summary"),
    h("table", {}, h("thead", {}, h("tr", {}, h("td"), heads)), h("tbody", {}, rows)),
    skills(summary, me, keepSkills),
    h("a", { href, download: "game.json" }, t("review.save")),
  );
}
