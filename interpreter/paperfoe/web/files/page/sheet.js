// The one dialog, for events, corrections and new games.

import { byId, button, element, fill } from "./dom.js";
import { pause } from "./pause.js";

const sheet = byId("sheet");
let isByTouch = matchMedia("(pointer: coarse)").matches;

export function openSheet(title, ...body) {
  const inside = element(
    "div",
    { class: "inside" },
    body,
    element("div", { class: "complaint", role: "alert" }),
  );
  const cross = button("×", closeSheet, { "aria-label": "Close", class: "plain" });
  fill(sheet, element("div", { class: "top" }, element("h2", { id: "sheet-title" }, title), cross), inside);
  sheet.showModal();
  pause();
  focusControl(inside, cross);
}

export function closeSheet() {
  if (sheet.open) pause();
  sheet.close();
}

/** Under a finger no control takes the focus: a key would look chosen, and a keyboard would hide the orders. */
export function focusControl(inside, otherwise) {
  const control = inside.querySelector(".first") ?? inside.querySelector("button, input, select");
  const target = control && !isByTouch ? control : otherwise;
  target?.focus({ preventScroll: true });
  if (target?.matches("input")) target.select();
}

addEventListener("pointerdown", ({ pointerType }) => (isByTouch = pointerType !== "mouse"));
addEventListener("keydown", ({ key }) => key === "Tab" && (isByTouch = false));
sheet.addEventListener("click", (event) => event.target === sheet && closeSheet());
