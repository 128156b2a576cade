// A game's review: the chart, each turn with its verdict, and each seat's tally.

import { h, region } from "../dom.js";
import { percent, t } from "../language.js";
import { search } from "../settings.js";
import { playView, rankLabel } from "./cards.js";
import { chart, MARKS } from "./chart.js";
import { seatName } from "./felt.js";
import { panel, reasonList } from "./panels.js";

const PANEL_PADDING = 32;

/** `opening` is the chance at the start. `onSelect` is given the index of a turn that is picked. */
export function reviewPanels({ turns, thrown_away_at }, opening, game, me, onSelect) {
  const points = turns.map(({ seat, verdict, win_probability }, index) => {
    const ally = game.role(seat) === game.role(me);
    const chance = ally ? win_probability : 1 - win_probability;
    const label = `${index + 1}. ${seatName(seat, me)}: ${percent(chance)}`;
    return { chance, own: seat === me, verdict, label };
  });
  const select = (index) => {
    for (const views of [rows, [...drawing.querySelectorAll(".dot")]]) {
      views.forEach((view, place) => view.setAttribute("aria-current", place === index));
    }
    onSelect(index);
  };
  const rows = turns.map((turn, index) =>
    h(
      "button.row.turn",
      { onclick: () => select(index), title: points[index].label },
      h("small", {}, index + 1),
      h("small", {}, seatName(turn.seat, me)),
      playView(turn.play, game.turns[index].cards, { named: false }),
      h(`span.tag.${turn.verdict}`, {}, t(`verdict.${turn.verdict}`)),
      turn.verdict in MARKS && better(turn, game.firstHands[turn.seat]),
      index === thrown_away_at && h("span.remark", {}, t("review.thrownAway")),
    ),
  );
  const selectAndScroll = (index) => {
    list.scrollTop = rows[index].offsetTop - list.clientHeight / 3;
    select(index);
  };
  const width = region("below").clientWidth - PANEL_PADDING;
  const drawing = chart(opening, points, width, selectAndScroll);
  const list = h(
    "ol.rows.scrolling",
    {},
    rows.map((row) => h("li", {}, row)),
  );
  return {
    chart: panel(t("review.title"), h("p.note", {}, t("review.chart")), drawing),
    turns: panel(t("review.turns"), list),
    select: selectAndScroll,
  };
}

/** What is about to be played, for the table as it stood before a turn. */
export function turnCaption({ seat, play, verdict }, index, me) {
  const what = play.type === "pass" ? t("passed") : [...play.ranks].map(rankLabel).join(" ");
  const turn = t("labelled", seatName(seat, me), what);
  return [t("review.before", index + 1), turn, t(`verdict.${verdict}`)].join(" · ");
}

function better({ best, loss, reasons }, hand) {
  const cost = search().objective === "win" ? percent(loss) : t("points", loss.toFixed(1));
  const view = playView(best, hand, { named: false });
  return h("span.remark", {}, t("review.better", cost), view, reasonList(reasons.slice(0, 1)));
}

/** `game` is the review's request, which `doudizhu review` can read once it is saved. */
export function summaryPanel({ summary }, me, game) {
  const heads = Object.keys(MARKS).map((verdict) =>
    h("th", { scope: "col" }, t(`verdict.${verdict}`)),
  );
  const rows = summary.map(({ seat, inaccuracies, mistakes, blunders }) => {
    const counts = [inaccuracies, mistakes, blunders].map((count) => h("td", {}, count));
    return h("tr", {}, h("th", { scope: "row" }, seatName(seat, me)), counts);
  });
  const href = `data:application/json,${encodeURIComponent(JSON.stringify(game))}`;
  return panel(
    t("review.summary"),
    h("table", {}, h("thead", {}, h("tr", {}, h("td"), heads)), h("tbody", {}, rows)),
    h("a", { href, download: "game.json" }, t("review.save")),
  );
}
