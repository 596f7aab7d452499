// The one dialog, for events, corrections and new games.

import { byId, button, element, fill } from "./dom.js";

const sheet = byId("sheet");

export function openSheet(title, ...body) {
  const inside = element("div", { class: "inside" }, body, element("div", { class: "complaint", role: "alert" }));
  const cross = button("×", closeSheet, { "aria-label": "Close", class: "plain" });
  fill(sheet, element("div", { class: "top" }, element("h2", { id: "sheet-title" }, title), cross), inside);
  sheet.showModal();
  focusControl(inside, cross);
}

export const closeSheet = () => sheet.close();

/** On a phone a text field is left alone, since its keyboard would hide the orders. */
export function focusControl(inside, otherwise) {
  const control = inside.querySelector(".first") ?? inside.querySelector("button, input, select");
  const raisesKeyboard = control?.matches("input") && matchMedia("(pointer: coarse)").matches;
  const target = control && !raisesKeyboard ? control : otherwise;
  target?.focus({ preventScroll: true });
  if (target?.matches("input")) target.select();
}

sheet.addEventListener("click", (event) => event.target === sheet && closeSheet());
