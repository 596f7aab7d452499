// Sends what the player does, and shows the state that comes back. The rules are all on the other side of the link.

import { drawDock, focusDock } from "./dock.js";
import { byId, button, element, fill, message } from "./dom.js";
import { drawFeed } from "./feed.js";
import * as link from "./link.js";
import { setNotice } from "./notices.js";
import { drawPanel, preparePanels, showPanel } from "./panels.js";
import { isActing, pause, setActing } from "./pause.js";
import { complain } from "./problems.js";
import { closeSheet, openSheet } from "./sheet.js";

let state = null;
let looking = null;
let explained = null;

/** Resolves to the reply. The controls are disabled until it has been shown. */
async function act(action) {
  if (isActing() || !state) return { ok: false };
  const at = state.at;
  setActing(true);
  await looking;
  const reply = await exchange({ ...action, at });
  setActing(false);
  if (reply.ok && reply.state) {
    closeSheet();
    if (!["set", "forget", "options", "export"].includes(action.do)) showPanel("play");
  }
  if (reply.state) draw(reply, action);
  if (reply.problems?.length) complain(reply.problems, showNotes);
  return reply;
}

/** Resolves to whether there is a game to show. */
async function look() {
  if (isActing() || looking) return state !== null;
  looking = exchange({ do: "look" }).then((reply) => reply.state && draw(reply, null));
  await looking;
  looking = null;
  return state !== null;
}

/** The reasons for this turn's orders are worked out only when the player asks for one. */
function explain() {
  explained ??= exchange({ do: "why", at: state.at }).then(({ why }) => why ?? (explained = null));
  return explained;
}

async function exchange(sent) {
  try {
    const reply = await link.send({ ...sent, stamp: state?.stamp });
    fill(byId("trouble"));
    return reply;
  } catch (error) {
    if (byId("trouble").textContent !== error.message) fill(byId("trouble"), element("p", {}, error.message));
    return { ok: false };
  }
}

/** `action` is null if the player did nothing here: a half-typed answer and the focus then stay. */
function draw(reply, action) {
  const before = state;
  state = reply.state;
  document.title = byId("title").textContent = state.title;
  byId("heading").textContent = state.heading || "Ready";
  // Never "false", which would overrule a pause.
  byId("undo").ariaDisabled = state.can_undo ? null : "true";
  byId("redo").hidden = !state.can_redo;
  showWaiting();
  byId("events").hidden = state.events.length === 0 || state.status === "finished";
  const isNews = state.at !== before?.at;
  if (isNews) explained = null;
  if (isNews || reply.notes.length) showNotes([...state.news, ...reply.notes]);
  const isAskedAnew = (action && reply.ok) || asked(state) !== asked(before);
  const wasInDock = byId("dock").contains(document.activeElement);
  // Another screen may change the question just as a finger comes down.
  if (isAskedAnew && before) pause();
  if (isAskedAnew) drawDock(state, act);
  drawFeed(state, reply.lines, isNews, { act, explain });
  if (isNews) drawPanel(state);
  const isLost = document.activeElement === document.body || document.activeElement.hidden;
  if (isAskedAnew && (wasInDock || isLost || action?.do === "event")) focusDock();
  const orders = reply.lines.map((line) => element("p", {}, line.text));
  fill(byId("spoken"), orders);
}

const asked = (shown) => shown && JSON.stringify([shown.status, shown.turn, shown.question, shown.finished]);

function showNotes(notes) {
  const dismiss = () => {
    pause();
    fill(byId("notes"));
    focusDock();
  };
  const paragraphs = notes.map((note) => message(note));
  const cross = button("×", dismiss, { "aria-label": "Dismiss", class: "plain" });
  const scroller = element("div", { tabindex: 0 }, paragraphs);
  fill(byId("notes"), notes.length > 0 && [scroller, cross]);
  if (scroller.scrollHeight > scroller.clientHeight)
    byId("notes").append(button("Read it all", () => readNotes(notes), { class: "all" }));
}

/** An undo may take back more than fits above the game. @param {string[]} notes */
function readNotes(notes) {
  const paragraphs = notes.map((note) => message(note));
  const redo = state.can_redo && button("Redo", () => act({ do: "redo" }), { class: "go pinned" });
  openSheet("Notes", element("div", { class: "first", tabindex: 0 }, paragraphs), redo);
}

function showWaiting() {
  const words = `Waiting until the bot has finished: ${state.waiting.join("; ")}`;
  const label = `${state.waiting.length > 1 ? "They" : "It"} happened before this turn`;
  const buttons = state.can_put_first ? { [label]: () => act({ do: "first" }) } : {};
  setNotice("waiting", state.waiting.length > 0 ? { words, buttons } : null);
}

function chooseEvent() {
  const choices = state.events.map(({ name, title }) => button(title, () => act({ do: "event", name })));
  openSheet("What has happened?", element("div", { class: "stack" }, choices));
}

byId("undo").addEventListener("click", () => state?.can_undo && act({ do: "undo" }));
byId("redo").addEventListener("click", () => act({ do: "redo" }));
byId("events").addEventListener("click", chooseEvent);
preparePanels(act);
link.start({ look, act });
