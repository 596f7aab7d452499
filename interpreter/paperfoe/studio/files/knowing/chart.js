// A line for each outcome, across the values of a sweep.

import { element, shape } from "play/dom.js";

/** @import { SweepCurve, Swept } from "../declarations/knowing.js" */

const [WIDTH, HEIGHT] = [340, 224];
const PLOT = { left: 44, right: 332, top: 10, bottom: 180 };
const MARGIN = 18;
const LETTER = 8;
const LONGEST_TICK = 12;
const KINDS = 8;

/**
 * @param {Swept} swept
 * @param {SweepCurve[]} curves
 * @param {{share: number, value: string, curve: SweepCurve}} [aim]
 */
export function lineChart({ name, values, along }, curves, aim) {
  const [least, most] = [Math.min(...along), Math.max(...along)];
  const room = PLOT.right - PLOT.left - 2 * MARGIN;
  const xs = along.map(
    (each) => PLOT.left + MARGIN + room * (most > least ? (each - least) / (most - least) : 0.5),
  );
  const y = (/** @type {number} */ share) => PLOT.bottom - share * (PLOT.bottom - PLOT.top);
  const points = (/** @type {number[]} */ shares) => shares.map((share, at) => `${xs[at]},${y(share)}`);
  /**
   * @param {number} share
   * @param {string} kind
   */
  const level = (share, kind) =>
    shape("line", { x1: PLOT.left, x2: PLOT.right, y1: y(share), y2: y(share), class: kind });
  const grid = [0, 0.25, 0.5, 0.75, 1].map((share) => [
    level(share, "grid"),
    shape("text", { x: PLOT.left - 5, y: y(share) + 4, "text-anchor": "end" }, `${share * 100}%`),
  ]);
  const lines = curves.map(({ bars }, at) => {
    const [lows, highs] = [0, 1].map((end) => points(bars.map(({ interval }) => interval[end])));
    return shape(
      "g",
      { class: `curve curve-${at % KINDS}` },
      shape("polygon", { points: [...lows, ...highs.reverse()].join(" ") }),
      shape("polyline", { points: points(bars.map(({ share }) => share)).join(" ") }),
      bars.map(({ share, label, figure }, index) =>
        shape(
          "circle",
          { cx: xs[index], cy: y(share), r: bars.length > 30 ? 1.5 : 3 },
          shape("title", {}, `${name}=${label}: ${figure}`),
        ),
      ),
    );
  });
  const best = aim ? values.indexOf(aim.value) : 0;
  const target = aim && [
    level(aim.share, "aim"),
    shape("circle", { cx: xs[best], cy: y(aim.curve.bars[best].share), r: 7, class: "nearest" }),
  ];
  const title = shape(
    "text",
    { x: (PLOT.left + PLOT.right) / 2, y: HEIGHT - 5, "text-anchor": "middle", class: "axis" },
    name,
  );
  const label = `A chart of each outcome's share of the games, by ${name}. A table below has its figures.`;
  const picture = shape(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    grid,
    ticks(values, xs),
    title,
    lines,
    target,
  );
  return element("figure", { class: "chart" }, picture, legend(curves));
}

/**
 * As many as have room.
 * @param {string[]} values
 * @param {number[]} xs
 */
function ticks(values, xs) {
  const labels = values.map((words) =>
    words.length > LONGEST_TICK ? `${words.slice(0, LONGEST_TICK - 1)}…` : words,
  );
  const widest = LETTER * (Math.max(...labels.map(({ length }) => length)) + 1);
  const every = Math.ceil(widest / (Math.abs(xs[1] - xs[0]) || widest));
  return labels.map(
    (words, at) =>
      at % every === 0 && shape("text", { x: xs[at], y: PLOT.bottom + 16, "text-anchor": "middle" }, words),
  );
}

/** @param {SweepCurve[]} curves */
function legend(curves) {
  const items = curves.map(({ label }, at) => {
    const sample = shape(
      "svg",
      { viewBox: "0 0 28 12", class: `curve curve-${at % KINDS}`, "aria-hidden": "true" },
      shape("polyline", { points: "0,6 28,6" }),
    );
    return element("li", {}, sample, label);
  });
  return element(
    "figcaption",
    {},
    element("ul", {}, items),
    element("small", {}, "The true share is likely to lie in the band around each line."),
  );
}
