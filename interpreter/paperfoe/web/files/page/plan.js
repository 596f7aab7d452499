// A plan of the table, from whichever fields of the pieces are points. As on a graph, y grows upwards.

import { button, element, shape, spaced } from "./dom.js";

/** @import { PieceView, State } from "./messages.js" */
/** @import { Speech } from "./speech.js" */
/** @import { Attributes, Child } from "./types.js" */
/** @typedef {number[]} Point Its x and y. */
/** @typedef {{left: number, right: number, top: number, bottom: number}} Box */
/** @typedef {{at: (point: Point) => Point, lines: Child, width: number, height: number}} Grid */
/** @typedef {(piece: string) => void} Choose */

const SIZE = 320;
const MARGIN = { left: 30, right: 12, top: 12, bottom: 24 };
const MOST_LINES = 8;
const MOST_LABELLED = 60;
const LETTER = { width: 7.4, height: 14 };
// Kinds of piece differ in shape as well as in colour.
const MARKERS = [
  "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0",
  "M-5.5-5.5h11v11h-11z",
  "M0-7L7 6H-7z",
  "M0-7.5L7.5 0L0 7.5L-7.5 0z",
];

/** @param {State} state */
export const hasPlan = ({ board, pieces }) =>
  board !== null || pieces.some((piece) => Object.keys(piece.points).length > 0);

/**
 * @param {State} state
 * @param {Choose} choose
 * @param {Speech} speech
 */
export function planPanel({ pieces }, choose, speech) {
  const { tr } = speech;
  const placed = pieces.filter((piece) => Object.keys(piece.points).length > 0);
  const sides = [...new Set(placed.map(({ side }) => side))];
  /** @param {PieceView} piece */
  const kindOf = ({ side }) => sides.indexOf(side) % MARKERS.length;
  const grid = gridAround(placed.flatMap((piece) => Object.values(piece.points)));
  const taken = placed.map((piece) => boxAround(grid.at(Object.values(piece.points)[0]), 14, 14));
  /** @type {(name: string, spot: Point) => Child} */
  const label = (name, spot) => placed.length <= MOST_LABELLED && nameBeside(name, spot, taken, grid);
  const markers = placed.map((piece) => marker(piece, kindOf(piece), grid, label, choose));
  const picture = {
    class: "plan",
    viewBox: `0 0 ${grid.width} ${grid.height}`,
    role: "img",
    "aria-label": tr("The table, as listed below"),
  };
  return [
    shape("svg", picture, grid.lines, markers),
    placed.map((piece) => row(piece, kindOf(piece), choose, speech)),
  ];
}

/**
 * The corner (0, 0) is in it, unless that would crowd everything into a small part.
 * @param {Point[]} points
 * @returns {Grid}
 */
function gridAround(points) {
  const spans = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return [low > 0 && (low < 100 || low < 2 * (high - low)) ? 0 : low, high];
  });
  const longest = Math.max(...spans.map(([low, high]) => high - low), 1);
  const power = 10 ** Math.floor(Math.log10(longest / MOST_LINES));
  const step = Math.max(
    ([1, 2, 5].find((times) => longest / (times * power) <= MOST_LINES) ?? 10) * power,
    1,
  );
  const [across, up] = spans.map(([low, high]) => {
    const first = Math.floor(low / step);
    const count = Math.max(Math.floor(high / step) + 1 - first, 3);
    return Array.from({ length: count + 1 }, (_, at) => (first + at) * step);
  });
  const scale = SIZE / (Math.max(across.length, up.length) - 1) / step;
  /** @type {Grid["at"]} */
  const at = ([x, y]) => [MARGIN.left + (x - across[0]) * scale, MARGIN.top + (Math.max(...up) - y) * scale];
  const [right, bottom] = at([Math.max(...across), up[0]]);
  /** @type {(path: string, attributes: Attributes, value: number) => Child} */
  const ruled = (path, attributes, value) => [
    shape("path", { class: "grid", d: path }),
    shape("text", { class: "axis", ...attributes }, String(value)),
  ];
  const lines = [
    across
      .map((x) => [x, at([x, 0])[0]])
      .map(([value, x]) =>
        ruled(`M${x} ${MARGIN.top}V${bottom}`, { x, y: bottom + 17, "text-anchor": "middle" }, value),
      ),
    up
      .map((y) => [y, at([0, y])[1]])
      .map(([value, y]) =>
        ruled(`M${MARGIN.left} ${y}H${right}`, { x: MARGIN.left - 7, y: y + 4, "text-anchor": "end" }, value),
      ),
  ];
  return { at, lines, width: SIZE + MARGIN.left + MARGIN.right, height: bottom + MARGIN.bottom };
}

/**
 * @param {PieceView} piece
 * @param {number} kind
 */
const looks = (piece, kind) => `kind-${kind}${piece.last_seen ? " last-seen" : ""}`;

/**
 * A piece stands at its first point. A dotted line leads to each other one, such as a goal.
 * @param {PieceView} piece
 * @param {number} kind
 * @param {Grid} grid
 * @param {(name: string, spot: Point) => Child} label
 * @param {Choose} choose
 */
function marker(piece, kind, grid, label, choose) {
  const [spot, ...others] = Object.values(piece.points).map(grid.at);
  const leads = others.map(([x, y]) => [
    shape("path", { class: "lead", d: `M${spot}L${x},${y}` }),
    shape("circle", { class: "lead", cx: x, cy: y, r: 3 }),
  ]);
  const token = shape("path", { d: MARKERS[kind], transform: `translate(${spot})` });
  return shape(
    "g",
    { class: looks(piece, kind), onclick: () => choose(piece.name) },
    leads,
    token,
    label(piece.name, spot),
  );
}

/**
 * On the first side where it covers nothing else.
 * @param {string} name
 * @param {Point} spot
 * @param {Box[]} taken
 * @param {Grid} grid
 */
function nameBeside(name, [x, y], taken, grid) {
  const text = name.length > 16 ? `${name.slice(0, 15)}…` : name;
  const width = text.length * LETTER.width;
  const sides = [0, -1, 1, -2, 2].flatMap((rows) =>
    [1, -1].map((side) => [x + side * (width / 2 + 9), y + rows * LETTER.height]),
  );
  const boxes = sides.map((centre) => boxAround(centre, width, LETTER.height));
  const inside = boxes.filter((box) => box.left >= MARGIN.left && box.right <= grid.width && box.top >= 0);
  const box = inside.find((one) => !taken.some((other) => overlap(one, other))) ?? inside[0] ?? boxes[0];
  taken.push(box);
  const isRight = box.left > x;
  return shape(
    "text",
    { x: isRight ? box.left : box.right, y: box.bottom - 3, "text-anchor": isRight ? "start" : "end" },
    text,
  );
}

/**
 * @param {Point} centre
 * @param {number} width
 * @param {number} height
 * @returns {Box}
 */
function boxAround([x, y], width, height) {
  return { left: x - width / 2, right: x + width / 2, top: y - height / 2, bottom: y + height / 2 };
}

/**
 * @param {Box} one
 * @param {Box} other
 */
const overlap = (one, other) =>
  one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

/**
 * @param {PieceView} piece
 * @param {number} kind
 * @param {Choose} choose
 * @param {Speech} speech
 */
function row(piece, kind, choose, { tr, point: rounded }) {
  const icon = shape(
    "svg",
    { class: `icon ${looks(piece, kind)}`, viewBox: "-8 -8 16 16", "aria-hidden": "true" },
    shape("path", { d: MARKERS[kind] }),
  );
  const places = Object.entries(piece.points).map(([field, point]) => `${spaced(field)} ${rounded(point)}`);
  const name = element(
    "span",
    {},
    icon,
    piece.name,
    " ",
    element("span", { class: "hint" }, spaced(piece.side)),
  );
  const all = places.join("; ");
  const where = element(
    "span",
    { class: "value" },
    piece.last_seen ? tr("last seen {where}", { where: all }) : all,
  );
  return button([name, " ", where], () => choose(piece.name), { class: "fact" });
}
