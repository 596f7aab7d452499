// The top of the game: its title and turn, and what the player may do at any moment.

import { button, element, fill, shape } from "./dom.js";
import { LanguageMenu } from "./languages.js";

/** @import { State } from "./messages.js" */
/** @import { Context } from "./types.js" */

const ARROWS = {
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5l-5 5M20 10H10a5 5 0 0 0 0 10h3",
};

/** @type {(events: State["events"], context: Context) => void} */
export function chooseEvent(events, { sheet, tell, speech: { tr } }) {
  /** @param {State["events"][number]} event */
  const choice = ({ name, title, about, refused }) =>
    button(
      [title, (refused ?? about) && [" ", element("small", {}, refused ?? about)]],
      () => tell(name, {}),
      {
        class: refused !== undefined && "refused",
      },
    );
  const [now, notNow] = [false, true].map((isRefused) =>
    events.filter(({ refused }) => (refused !== undefined) === isRefused).map(choice),
  );
  const heading = notNow.length > 0 && element("p", { class: "hint" }, tr("Not possible now:"));
  sheet.open(tr("What has happened?"), element("div", { class: "stack" }, now, heading, notNow));
}

export class Bar {
  /** @type {State | null} */
  #state = null;
  #title;
  #heading = element("h2", { id: "heading" });
  #events;
  #redo;
  #undo;
  #viewing;
  #speech;
  #languages;

  /**
   * @param {Context} context
   * @param {string} title
   */
  constructor(context, title) {
    const { act, viewing, speech } = context;
    const { tr, trIn } = speech;
    const choose = () => chooseEvent(this.#offered, context);
    const undo = () => this.#state?.can_undo && act({ do: "undo" });
    this.#viewing = viewing;
    this.#speech = speech;
    this.#languages = new LanguageMenu(context);
    this.#title = element("h1", { id: "title" }, title);
    this.#events = button("", choose, { id: "events", hidden: true });
    this.#redo = button("", () => act({ do: "redo" }), { id: "redo", hidden: true });
    this.#undo = button("", undo, { id: "undo", "aria-disabled": "true" });
    const waking = element("p", { id: "waking" });
    speech.follow(() => {
      fill(this.#heading, tr("Starting…"));
      fill(waking, tr("Starting the bot…"));
      fill(this.#events, tr("Events"));
      fill(this.#redo, withArrow(trIn("a button", "Redo"), ARROWS.redo));
      fill(this.#undo, withArrow(trIn("a button", "Undo"), ARROWS.undo));
    });
    this.parts = [
      element("div", {}, this.#title, waking, this.#heading),
      this.#languages.element,
      this.#events,
      this.#redo,
      this.#undo,
    ];
  }

  get #offered() {
    const { events = [], hidden } = this.#state ?? {};
    return this.#viewing.bookkeeping && hidden ? [...events, ...hidden.events] : events;
  }

  /** All that is known before the first reply. @type {(title: string, languages: State["languages"]) => void} */
  greet(title, languages) {
    this.#title.textContent = title;
    this.#languages.draw(languages);
  }

  /** @param {State} state */
  draw(state) {
    const { tr } = this.#speech;
    this.#state = state;
    this.greet(state.title, state.languages);
    this.#heading.textContent = state.status === "finished" ? tr("Game over") : state.heading || tr("Ready");
    // Never "false", which would overrule a pause.
    this.#undo.ariaDisabled = state.can_undo ? null : "true";
    this.#redo.hidden = !state.can_redo;
    this.#events.hidden = this.#offered.length === 0 || state.status === "finished";
  }
}

/** The style sheet shows the arrow where a translation has too little room. @type {(words: string, d: string) => Node[]} */
const withArrow = (words, d) => [
  shape("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, shape("path", { d })),
  element("span", {}, words),
];
