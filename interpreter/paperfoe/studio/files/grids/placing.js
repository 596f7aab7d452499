// Spaces are dragged over the board, and their places are written into their own rows.

import { centreOf, pointWords, snapped, thingsOn } from "play/board-geometry.js";
import { button, element, fill, message } from "play/dom.js";
import { complain } from "../shell/dialogs.js";
import { Refusal } from "../shell/lane.js";
import { failure } from "../shell/work.js";
import { holdPlaces } from "./pending.js";
import { Plan, put, settleLayout, standing, stepOn } from "./plan.js";

/** @import { Pair } from "play/board-geometry.js" */
/** @import { Thing } from "play/messages.js" */
/** @import { Files } from "../keeping/types.js" */
/** @import { Studio } from "../types.js" */

/** @type {Record<string, Pair>} */
const STEPS = { ArrowUp: [0, 1], ArrowDown: [0, -1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const LONG_STEP = 5;
/** Pixels. Less than this is a tap. */
const LEAST_DRAG = 4;
const HELP =
  "Drag a space to its place, or pick it and use the arrow keys. With Shift it goes further. If two stand close, players see all of them smaller.";

/**
 * @param {HTMLElement} parent
 * @param {Studio} studio
 * @param {() => void} leave
 * @param {AbortSignal} shut
 */
export async function showBoard(parent, studio, leave, shut) {
  const { project, lanes, closed } = studio;
  let known = await lanes.typing.ask("placing.plan", { scenario: null, may_pick: true });
  if (shut.aborted) return;
  /** Those that are not yet in the text, by id. @type {Record<string, Pair>} */
  let waiting = {};
  /** @type {{before: Files, texts: [string, string][]}[]} */
  const done = [];
  /** @type {typeof done} */
  const undone = [];
  let { scenario } = known;
  let [isBusy, isStale, isDragging, step] = [false, false, false, 1];
  const plan = new Plan(dress);
  const about = element("div", { class: "about", role: "status", id: "plan-help" });
  const tray = element("div", { class: "keys tray" });
  const undo = button("Undo", () => takeStep(true), { class: "quiet" });
  const redo = button("Redo", () => takeStep(false), { class: "quiet" });
  const scenarios = element(
    "select",
    { onchange: () => pick(scenarios.value || null) },
    element("option", { value: "" }, "None"),
    known.scenarios.map((path) =>
      element("option", { value: path, selected: path === scenario }, path.replace(/^.*\/|\.\w+$/g, "")),
    ),
  );

  /** @param {string} id */
  const find = (id) => thingsOn(known.board).find((thing) => thing.id === id);
  /** @param {string} words */
  const say = (words) => fill(about, message(words));
  const laidOut = () => standing(known.board).filter(({ id, at }) => !at && !(id in known.stuck));

  /** @param {string | null} path */
  function pick(path) {
    [scenario, isStale] = [path, true];
    catchUp();
  }

  /** @param {Thing} thing */
  function tellOf({ id, name, at }) {
    say(known.stuck[id] ?? (at ? `${name} is at ${pointWords(at)}.` : invitation()));
  }

  function invitation() {
    const { board, stuck, additions } = known;
    if (!thingsOn(board).length)
      return "Nothing stands on this board before a game. List its spaces under `pieces of`, or in a scenario.";
    if (thingsOn(board).every(({ id }) => id in stuck)) return Object.values(stuck)[0];
    if (!laidOut().length) return HELP;
    const adds = additions.length ? ` That also adds ${additions.join("; ")}.` : "";
    return `This map has been laid out for you. Move a space, and each is given its own place.${adds}`;
  }

  function draw() {
    const { board, stuck } = known;
    const spare = board.unplaced.filter(({ id }) => !(id in stuck));
    const { left, right, bottom, top } = board.extent;
    /** @param {Thing} thing */
    const putDown = (thing) => {
      move(thing, snapped([(left + right) / 2, (bottom + top) / 2], board, step));
      draw();
      plan.focus(thing.id);
    };
    fill(
      tray,
      spare.length > 0 && "Put down:",
      spare.map((thing) => button(thing.name, () => putDown(thing))),
    );
    plan.show(board, stuck);
    [undo.disabled, redo.disabled] = [!done.length, !undone.length];
  }

  /** @type {(thing: Thing, at: Pair) => void} */
  function move(thing, at) {
    for (const other of laidOut()) waiting[other.id] = snapped(other.centre ?? [], known.board, step);
    waiting = { ...waiting, [thing.id]: at };
    for (const each of thingsOn(known.board))
      if (each.id in waiting) put(known.board, each, waiting[each.id]);
    holdPlaces(studio, { scenario: known.scenario, places: waiting });
    plan.move(known.board);
    tellOf(thing);
    catchUp();
  }

  /** @type {(token: HTMLElement, id: string) => void} */
  function dress(token, id) {
    const movable = () => (id in known.stuck ? undefined : find(id));
    token.addEventListener("focus", () => [find(id)].map((thing) => thing && tellOf(thing)));
    token.addEventListener("keydown", (event) => {
      const [thing, way] = [movable(), STEPS[event.key]];
      if (!thing?.centre || !way) return;
      event.preventDefault();
      const to = (thing.at ?? thing.centre).map(
        (value, axis) => value + way[axis] * step * (event.shiftKey ? LONG_STEP : 1),
      );
      move(thing, snapped(centreOf(to, known.board.grid), known.board, step));
    });
    token.addEventListener("pointerdown", (down) => {
      const thing = movable();
      if (!thing?.centre || down.button || isDragging) return;
      const [from, dragging] = [thing.centre, new AbortController()];
      /** @type {Pair | null} */
      let to = null;
      /** @param {PointerEvent} event */
      const follow = ({ clientX, clientY }) => {
        const by = [clientX - down.clientX, clientY - down.clientY];
        if (!to && Math.hypot(...by) < LEAST_DRAG) return;
        to = plan.placeNear(known.board, from, by, step);
        thing.centre = centreOf(to, known.board.grid);
        plan.move(known.board);
        tellOf({ ...thing, at: to });
      };
      const drop = () => {
        dragging.abort();
        isDragging = false;
        if (to) move(thing, to);
        else catchUp();
      };
      isDragging = true;
      token.setPointerCapture(down.pointerId);
      token.addEventListener("pointermove", follow, { signal: dragging.signal });
      for (const name of ["pointerup", "pointercancel"])
        token.addEventListener(name, drop, { signal: dragging.signal });
    });
  }

  /** @param {boolean} isBack */
  function takeStep(isBack) {
    const last = Object.keys(waiting).length ? undefined : (isBack ? done : undone).pop();
    if (!last) return;
    (isBack ? undone : done).push(last);
    project.change(
      last.texts.map(([path, text]) => [path, isBack ? (last.before.get(path) ?? null) : text]),
      { by: plan },
    );
  }

  async function write() {
    const [places, before] = [waiting, project.files];
    const texts = Object.entries(
      await lanes.typing.ask("placing.place", { scenario: known.scenario, places }),
    );
    if (before !== project.files || closed.aborted) return;
    done.push({ before, texts });
    undone.length = 0;
    project.change(texts, { by: plan });
    if (waiting !== places) return;
    waiting = {};
    holdPlaces(studio, null);
  }

  /** What is shown in the end is always what the files say. */
  async function read() {
    const [before, asked] = [project.files, scenario];
    const found = await lanes.typing.ask("placing.plan", { scenario, may_pick: false });
    if (before !== project.files || asked !== scenario || Object.keys(waiting).length || isDragging) return;
    const isNews = found.scenario !== known.scenario || plan.element.hidden || found.additions.length > 0;
    [known, isStale, plan.element.hidden] = [found, false, false];
    take();
    if (isNews || !plan.element.contains(document.activeElement)) say(invitation());
  }

  function take() {
    settleLayout(known.board);
    step = stepOn(known.board);
    draw();
  }

  async function catchUp() {
    if (isBusy) return;
    isBusy = true;
    try {
      while (!closed.aborted && !isDragging && (Object.keys(waiting).length || (isStale && !shut.aborted)))
        await (Object.keys(waiting).length ? write() : read());
    } catch (error) {
      if (error instanceof Refusal) {
        waiting = {};
        holdPlaces(studio, null);
        plan.element.hidden = true;
        fill(about, failure(studio, error));
      } else complain(error);
    }
    isBusy = false;
  }

  project.signals.on(
    "changed",
    ({ by, paths }) => {
      const isTouched = [...done, ...undone].some(({ texts }) =>
        texts.some(([path]) => paths.includes(path)),
      );
      if (by !== plan && isTouched) done.length = undone.length = 0;
      isStale = true;
      catchUp();
    },
    shut,
  );
  plan.element.addEventListener("keydown", ({ key, ctrlKey, metaKey, shiftKey }) => {
    if ((ctrlKey || metaKey) && /^[yz]$/i.test(key)) takeStep(/z/i.test(key) && !shiftKey);
  });
  fill(
    parent,
    element("div", { class: "top keys" }, element("h2", {}, "The board"), button("Back to the text", leave)),
    element(
      "div",
      { class: "tools" },
      undo,
      redo,
      known.scenarios.length > 0 && element("label", {}, "Scenario ", scenarios),
    ),
    tray,
    plan.element,
    about,
  );
  const sizes = new ResizeObserver(() => plan.element.hidden || isDragging || draw());
  sizes.observe(plan.element);
  shut.addEventListener("abort", () => sizes.disconnect());
  take();
  say(invitation());
  parent.querySelector("button")?.focus();
}
