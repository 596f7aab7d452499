// The second half of a double tap must not land on whatever the first half brought under the finger.
// So the controls are disabled while an action is on its way, and for a moment after the page has changed.
// `aria-disabled` tells screen readers and test drivers so, and unlike `disabled` it leaves the focus alone.

/** Milliseconds: longer than a double tap, and shorter than reading a question. */
const MOMENT = 400;
let isWaiting = false;
let isByKeys = false;
let isTouchScreen = false;
/** @type {number | undefined} */
let timer;

export const isActing = () => isWaiting;

const isPaused = () => isWaiting || timer !== undefined;

/** Call this when a control is about to appear, vanish or move. At a keyboard there is no finger to mind. */
export function pause() {
  clearTimeout(timer);
  timer = isByKeys ? undefined : setTimeout(resume, MOMENT);
  showPause();
}

/** @param {boolean} now Whether an action is on its way. */
export function setActing(now) {
  isWaiting = now;
  document.body.classList.toggle("busy", now);
  pause();
}

function resume() {
  clearTimeout(timer);
  timer = undefined;
  showPause();
}

function showPause() {
  if (isPaused()) document.body.setAttribute("aria-disabled", "true");
  else document.body.removeAttribute("aria-disabled");
}

/** @param {Event} event */
function refuse(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** A fresh key press is always meant, but a held Enter is one press. @param {KeyboardEvent} event */
function onKey(event) {
  if (event.repeat) return event.key === "Enter" && refuse(event);
  // A phone's keyboard slides away from over the buttons, as a sheet does.
  isByKeys = !isTouchScreen || event.key === "Tab";
  resume();
}

/** @param {PointerEvent} event */
function onPointer({ pointerType }) {
  [isByKeys, isTouchScreen] = [false, pointerType !== "mouse"];
}

addEventListener("click", (event) => isPaused() && refuse(event), true);
addEventListener("keydown", onKey, true);
addEventListener("pointerdown", onPointer, true);
