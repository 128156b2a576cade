// The review's chart: the chance that the user's side wins, turn by turn.

import { svg } from "../dom.js";
import { percent, t } from "../language.js";

export const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const HEIGHT = 200;
const MARGIN = { top: 14, right: 14, bottom: 26, left: 42 };
const TICK_EVERY = 10;

/**
 * `points` are `{chance, own, verdict, label}`, with a null chance for a turn that was not judged.
 * The line joins `opening` and the user's turns.
 */
export function chart(opening, points, width, onSelect) {
  const step = (width - MARGIN.left - MARGIN.right) / points.length;
  const x = (index) => MARGIN.left + (index + 1) * step;
  const y = (chance) => MARGIN.top + (1 - chance) * (HEIGHT - MARGIN.top - MARGIN.bottom);
  const grid = [0, 0.5, 1].map((chance) => [
    svg("line", {
      class: "grid",
      x1: MARGIN.left,
      x2: width - MARGIN.right,
      y1: y(chance),
      y2: y(chance),
    }),
    svg("text", { class: "axis end", x: MARGIN.left - 8, y: y(chance) }, percent(chance)),
  ]);
  const ticks = points.map((_, index) => {
    const labelled = (index + 1) % TICK_EVERY === 0;
    return labelled && svg("text", { class: "axis", x: x(index), y: HEIGHT - 8 }, index + 1);
  });
  const own = points.flatMap(({ own, chance }, index) =>
    chance !== null && (own || index === points.length - 1) ? [[x(index), y(chance)]] : [],
  );
  const joined = [[MARGIN.left, y(opening)], ...own];
  const area = [[MARGIN.left, y(0)], ...joined, [joined.at(-1)[0], y(0)]];
  const start = [
    svg("text", { class: "axis", x: MARGIN.left, y: HEIGHT - 8 }, t("review.start")),
    svg("circle", { class: "start", cx: MARGIN.left, cy: y(opening), r: 3.5 }),
  ];
  const dots = points.map(({ chance, own, verdict, label }, index) => {
    const mark = MARKS[verdict];
    return svg(
      "g",
      { class: `dot ${verdict} ${own ? "own" : ""}`, onclick: () => onSelect(index) },
      svg("title", {}, label),
      svg("rect", { x: x(index) - step / 2, y: y(1), width: step, height: y(0) - y(1) }),
      chance !== null &&
        svg("circle", { cx: x(index), cy: y(chance), r: mark ? 9 : own ? 3.5 : 2.5 }),
      mark && svg("text", { x: x(index), y: y(chance) }, mark),
    );
  });
  return svg(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${width} ${HEIGHT}`,
      role: "img",
      "aria-label": t("review.chart"),
    },
    grid,
    ticks,
    svg("polygon", { class: "area", points: area.join(" ") }),
    svg("polyline", { class: "line", points: joined.join(" ") }),
    start,
    dots,
  );
}
