// The lines between and round tokens: links, moves, arcs and range rings.

import { apart, bearing, centreOf, clamp, towards } from "./board-geometry.js";
import { cellOutline, lineThrough } from "./board-ground.js";
import { shape } from "./dom.js";

/** @import { BoardView, Move } from "./messages.js" */
/** @import { Camera } from "./board-camera.js" */
/** @import { Pair } from "./board-geometry.js" */
/** @import { Token } from "./board-pieces.js" */
/** @import { Speech } from "./speech.js" */
/** @import { Child } from "./types.js" */

/** Pixels. */
const KNOB = 44;
const ARCS_ALONE = 80;
const LEAST_TETHER = 6;

/** Where a line from here meets the token. @type {(token: Token | undefined, to: Pair, from: Pair) => Pair} */
function rim(token, to, from) {
  const way = [from[0] - to[0], from[1] - to[1]];
  if (!token || !apart(to, from)) return to;
  const share = token.isSpace
    ? Math.min(...way.map((length, axis) => token.half[axis] / Math.abs(length)))
    : (token.half[0] + 3) / apart(to, from);
  return way.map((length, axis) => to[axis] + length * Math.min(share, 0.9));
}

/** @type {(from: Pair, tip: Pair, size: number) => string} */
function head(from, tip, size) {
  const back = bearing(tip, from);
  return `${lineThrough([towards(tip, back - 28, size), tip, towards(tip, back + 28, size)])}z`;
}

/**
 * One that goes only one way has an arrow's head.
 * @param {BoardView} board
 * @param {Map<string, Token>} tokens
 * @param {string | undefined} chosen Its links stand out.
 */
export function links(board, tokens, chosen) {
  return board.links.map(({ start, end, both_ways }) => {
    const [from, to] = [tokens.get(start), tokens.get(end)];
    if (!from || !to) return null;
    const [tail, tip] = [rim(from, from.at, to.at), rim(to, to.at, from.at)];
    const d = lineThrough([tail, tip]) + (both_ways ? "" : head(from.at, tip, 7));
    return shape("path", { class: [start, end].includes(chosen ?? "") ? "link chosen" : "link", d });
  });
}

/**
 * @param {Move} move
 * @param {Map<string, Token>} tokens
 * @param {Camera} camera
 * @param {boolean} isLit Whether the orders in hand name it. The turn's other moves are fainter.
 * @returns {Child}
 */
export function arrow({ pieces, path, amount }, tokens, camera, isLit) {
  const [first, last] = [tokens.get(pieces[0]), tokens.get(pieces[pieces.length - 1])];
  const points = path.map((centre) => camera.onScreen(centre));
  if (!last) return null;
  // A figure in a space stands below its middle.
  const drop = last.thing.inside ? last.at[1] - points[points.length - 1][1] : 0;
  for (const point of points) point[1] += drop;
  const [before, start] = [points[points.length - 2], points[0]];
  let [tail, tip] = [start, rim(last, last.at, before)];
  if (amount) {
    const way = bearing(start, last.at);
    [tail, tip] = [towards(rim(first, start, last.at), way, -4), towards(tip, way, 6)];
  }
  const d = lineThrough([tail, ...points.slice(1, -1), towards(tip, bearing(tip, before), 6)]);
  // The amount stands beside the arrow, since the gap between two spaces may be no longer than it is wide.
  const [x, y] = amount
    ? towards([(tail[0] + tip[0]) / 2, (tail[1] + tip[1]) / 2], bearing(tail, tip) + 90, 15)
    : tail;
  return shape(
    "g",
    { class: isLit ? "move" : "move faint" },
    shape("path", { class: "casing", d }),
    shape("path", { class: "shaft", d }),
    shape("path", { class: "head", d: head(before, tip, 12) }),
    shape("circle", { class: amount ? "amount" : "origin", cx: x, cy: y, r: amount ? 8 : 4 }),
    amount && shape("text", { x, y }, amount),
  );
}

/** A figure that has stood aside is tied to where it really is. @param {Token} token */
export function tether({ at, place }) {
  if (apart(at, place) < LEAST_TETHER) return null;
  return shape(
    "g",
    { class: "tether" },
    shape("path", { d: lineThrough([at, place]) }),
    shape("circle", { cx: place[0], cy: place[1], r: 2 }),
  );
}

/** A point that an order names, or that the player has tapped. @type {(at: Pair, board: BoardView, camera: Camera) => Child} */
export function spot(at, board, camera) {
  const centre = centreOf(at, board.grid);
  const [x, y] = camera.onScreen(centre);
  const cross = `M${x - 7} ${y}a7 7 0 1 0 14 0a7 7 0 1 0-14 0M${x} ${y - 11}v22M${x - 11} ${y}h22`;
  return shape("path", { class: "spot", d: board.grid ? cellOutline(centre, board, camera) : cross });
}

/** @type {(token: Token, camera: Camera, speech: Speech) => Child} */
export function ranges({ thing: { arcs, rings, facing, centre } }, camera, speech) {
  const at = camera.onScreen(centre ?? []);
  const far = (rings.at(-1) ?? 0) * camera.scale || ARCS_ALONE;
  const each = 360 / arcs.length;
  const wedges = (facing === null ? [] : arcs).map((name, index) => {
    const middle = (facing ?? 0) + index * each;
    const [x, y] = towards(at, middle, clamp(far * 0.8, 30, 66));
    return [
      shape("path", { d: lineThrough([at, towards(at, middle + each / 2, far)]) }),
      shape("text", { x, y }, name),
    ];
  });
  const circles = rings.map((range) => {
    const [x, y] = towards(at, (facing ?? 0) + (arcs.length ? each / 2 : 0), range * camera.scale);
    return [
      shape("circle", { cx: at[0], cy: at[1], r: range * camera.scale }),
      shape("text", { class: "scale", x, y }, speech.point([range])),
    ];
  });
  return shape("g", { class: "ranges" }, circles, wedges);
}

/** Where the handle is by which a figure is turned, if it has one. @param {Token | undefined} token */
export function knobOf(token) {
  const facing = token?.thing.turnings.length ? token.thing.facing : null;
  return token && facing !== null ? towards(token.at, facing, token.half[0] + KNOB - 14) : null;
}

/** @param {Token} token */
export function knob(token) {
  const at = knobOf(token);
  if (!at) return null;
  const turning = "M-4.5 2.5A5 5 0 1 1 4.5 2.5M4.5 2.5l-.6-4M4.5 2.5l3.4-2";
  return shape(
    "g",
    { class: "knob" },
    shape("path", { d: lineThrough([rim(token, token.at, at), at]) }),
    shape("circle", { cx: at[0], cy: at[1], r: 10 }),
    shape("path", { d: turning, transform: `translate(${at})` }),
  );
}
