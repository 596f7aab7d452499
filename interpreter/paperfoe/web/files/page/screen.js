// Puts the parts of one game together, and tells each what a reply means for it.

import { offerWithout } from "./addons.js";
import { Bar } from "./bar.js";
import { Board } from "./board.js";
import { Client } from "./client.js";
import { Dock } from "./dock.js";
import { element, fill, message } from "./dom.js";
import { Door } from "./door.js";
import { Feed } from "./feed.js";
import { Focus } from "./focus.js";
import { bestCode, wantedLanguages } from "./languages.js";
import { askNewGame } from "./more.js";
import { Notes } from "./notes.js";
import { Notices } from "./notices.js";
import { Panels } from "./panels.js";
import { Pause } from "./pause.js";
import { Pointing } from "./pointing.js";
import { complaints } from "./problems.js";
import { SetUp } from "./set-up.js";
import { Sheet } from "./sheet.js";
import { Speech } from "./speech.js";

/** @import { LanguageView, ProblemView, Reply, Request, State } from "./messages.js" */
/** @import { Attributes, Child, Context, Link, PlayOptions } from "./types.js" */

/** After any other action the player wants to see the bot's turn. @type {Request["do"][]} */
const DONE_IN_A_PANEL = ["set", "forget", "options", "export", "look"];

/** @param {State | null} state */
const asked = (state) =>
  state && JSON.stringify([state.status, state.turn, state.question, state.finished, state.events.length]);

export class Screen {
  #frame;
  #options;
  #pause;
  #context;
  #bar;
  #door;
  #board;
  #feed;
  #setUp;
  #dock;
  #notes;
  #panels;
  #trouble = element("div", { id: "trouble", role: "alert" });
  #kept = element("div", { id: "kept", role: "status" });
  #spoken = element("div", { id: "spoken", class: "unseen", "aria-live": "polite" });

  /**
   * @param {HTMLElement} frame
   * @param {Link} link
   * @param {PlayOptions} options
   * @param {AbortSignal} signal Aborting it takes the game off the screen.
   */
  constructor(frame, link, options, signal) {
    const { isWholePage = false, title = "" } = options;
    const input = isWholePage ? frame.ownerDocument.documentElement : frame;
    const game = element("div", { class: "game" });
    const focus = new Focus(input, signal);
    this.#frame = frame;
    this.#options = options;
    this.#pause = new Pause(frame, input, signal);
    const speech = new Speech();
    speech.follow(() => Object.assign(input, { lang: speech.language.code, dir: speech.language.direction }));
    this.client = new Client(link, this, speech, signal);
    const pause = () => this.#pause.begin();
    /** @type {Context} */
    const context = {
      act: (request) => this.client.act(request),
      consult: (request) => this.client.consult(request),
      shown: () => this.client.state,
      speech,
      speak: (code) => this.speak(code),
      refuse: (words) => this.#refuse(words),
      sheet: new Sheet(game, isWholePage, { focus, pause, speech }, signal),
      focus,
      pause,
      pointing: new Pointing(),
      tell: (name, given) => {
        context.sheet.close();
        this.#panels.show("play");
        return this.#dock.tell(name, given);
      },
      viewing: { bookkeeping: false, redraw: () => this.#redraw() },
    };
    this.#context = context;
    this.notices = new Notices(context);
    this.#bar = new Bar(context, title);
    this.#door = new Door(context, link, () => this.#enter());
    this.#feed = new Feed(context, () => this.client.explain(), link.whileStarting, signal);
    this.#setUp = new SetUp(context, (request) => this.client.keep(request));
    this.#dock = new Dock(context, () => this.#setUp.start());
    this.#notes = new Notes(context, () => this.#dock.focus());
    this.#board = new Board(context, (request) => this.client.keep(request), signal);
    this.#feed.further.addEventListener("click", () => this.#board.makeWay());
    this.#panels = new Panels(context, this.#board, frame, link, signal);
    fill(game, this.#laidOut(isWholePage ? element : group));
    const shown = [game, context.sheet.element];
    frame.classList.add("paperfoe");
    frame.prepend(...shown);
    signal.addEventListener("abort", () => {
      for (const part of shown) part.remove();
      frame.classList.remove("paperfoe", "busy", "waking");
    });
    this.speak(undefined);
  }

  /** @param {string | undefined} chosen With none, it is whichever the player is likeliest to want. */
  speak(chosen) {
    const { opening, isBeingWritten, onTitle } = this.#options;
    const wanted = isBeingWritten
      ? chosen
        ? [chosen]
        : []
      : wantedLanguages(opening?.start ?? null, chosen);
    this.client.want(wanted);
    if (this.client.state || !opening) return;
    const greeting = opening.greetings[bestCode([...wanted, "en"], Object.keys(opening.greetings)) ?? ""];
    this.#context.speech.adopt(greeting);
    this.#bar.greet(greeting.title, opening.languages);
    onTitle?.(greeting.title);
  }

  /** One that an add-on has brought is not among the site's own. @param {LanguageView} language */
  speakMeanwhile(language) {
    if (!this.client.state && !this.#options.opening?.greetings[language.code])
      this.#context.speech.adopt(language);
  }

  /** @param {typeof group} landmark */
  #laidOut(landmark) {
    const { tabs, panel } = this.#panels;
    const feed = landmark("section", { id: "play", "aria-labelledby": "heading" }, [
      this.#setUp.element,
      this.#board.strip,
      this.#feed.element,
      this.#feed.further,
      this.#dock.element,
    ]);
    const { speech } = this.#context;
    const { tr } = speech;
    const nav = landmark("nav", { class: "tabs" }, tabs);
    speech.follow(() => {
      nav.ariaLabel = tr("Panels");
      // The style sheet shows these words, but screen readers need not hear them.
      this.#dock.element.style.setProperty("--more-below", JSON.stringify(`${tr("More below")} ↓`));
    });
    const role = this.#options.isWholePage ? "region" : "group";
    for (const scroller of [this.#feed.element, panel]) scroller.setAttribute("role", role);
    return [
      landmark("header", { class: "bar" }, this.#bar.parts),
      landmark("main", { class: "areas" }, [
        this.#trouble,
        this.notices.element,
        this.#door.element,
        feed,
        this.#notes.element,
        nav,
        panel,
        this.#kept,
        this.#spoken,
      ]),
    ];
  }

  offerNewGame() {
    if (this.client.state) askNewGame(this.client.state, this.#context);
  }

  /** @param {boolean} isActing */
  onActing(isActing) {
    this.#frame.classList.toggle("busy", isActing);
    this.#pause.hold(isActing);
    const { tr } = this.#context.speech;
    if (isActing && this.#frame.classList.contains("waking"))
      fill(this.#kept, tr("The bot is still starting. It will take your tap in a moment."));
    else fill(this.#kept);
  }

  /** Nothing may move when this ends, as a finger may be on its way down. @param {boolean} isWaking */
  onWaking(isWaking) {
    this.#frame.classList.toggle("waking", isWaking);
  }

  /** The same words are not said twice, since an alert is read aloud. @param {string} words */
  onTrouble(words) {
    if (this.#trouble.textContent !== words) fill(this.#trouble, words && element("p", {}, words));
  }

  /**
   * @param {Reply} reply
   * @param {Request | null} action
   * @param {State | null} before
   */
  onReply(reply, action, before) {
    if (action && reply.ok && reply.state) {
      this.#context.sheet.close();
      if (!DONE_IN_A_PANEL.includes(action.do)) this.#panels.show("play");
    }
    if (reply.state) this.#draw(reply.state, reply, action, before);
    if (action?.do === "import" && reply.missing_addons) offerWithout(action, reply, this.#context);
    // Any other form tells of its own fields.
    else if (action && reply.field && this.client.state?.status === "choosing") this.#setUp.refuse(reply);
    else if (action && !reply.field && reply.problems.length) this.#complain(reply.problems);
  }

  /**
   * If the player did nothing here, a half-typed answer and the focus stay.
   * @param {State} state
   * @param {Reply} reply
   * @param {Request | null} action
   * @param {State | null} before
   */
  #draw(state, reply, action, before) {
    const { focus, pause, sheet, speech } = this.#context;
    const isNews = state.at !== before?.at;
    const hasNewWords = speech.adopt(state.language);
    // An add-on may bring other words for the pack alone. A remembered screen's edition is always an old one.
    const isNewEdition = state.edition !== before?.edition && !this.#frame.classList.contains("waking");
    const isRetold = !isNews && (hasNewWords || isNewEdition);
    const isAskedAnew = !isRetold && ((action && reply.ok) || hasNewWords || asked(state) !== asked(before));
    if (hasNewWords) sheet.close();
    if (state.title !== before?.title) this.#options.onTitle?.(state.title);
    this.#door.draw(state, action, before === null && !this.#options.isBeingWritten);
    this.#bar.draw(state);
    this.notices.showWaiting(state);
    this.notices.showWatching(state);
    // If the notes went when a box is ticked, the next box would move from under the finger.
    const hasMoved = isNews && !this.#setUp.isSaving;
    if (hasMoved || isRetold || reply.notes.length)
      this.#notes.show([...state.news, ...reply.notes], state.can_redo);
    const wasInDock = this.#dock.element.contains(focus.current);
    // Another screen may change the question just as a finger comes down.
    if (isAskedAnew && before) pause();
    if (isAskedAnew) this.#dock.draw(state);
    else if (isRetold) this.#dock.retell(state);
    this.#setUp.draw(state);
    if (isNews) this.#board.draw(state);
    else if (isRetold) this.#board.retell(state);
    const { scrollTop } = this.#feed.element;
    if (isRetold) this.#feed.retell(state);
    else this.#feed.draw(state, reply.lines, isNews);
    const isSameTurn = !action && before && !reply.lines.length && state.status === before.status;
    if (this.#options.isBeingWritten && isSameTurn) this.#feed.element.scrollTop = scrollTop;
    if (isNews || isRetold) this.#panels.draw(state);
    // Inside another page, a focus that is nowhere is not this game's to take unless the player is here.
    const isLost = focus.isLost && (action || this.#options.isWholePage);
    if (this.#door.isOpen && isLost) focus.toControl(this.#door.element, null);
    else if (isAskedAnew && (wasInDock || isLost || action?.do === "event")) this.#dock.focus();
    const spoken = reply.lines.map((line) => element("p", {}, line.text));
    fill(this.#spoken, spoken);
  }

  /** The feed measures itself, which it could not do behind the start screen. */
  #enter() {
    if (this.client.state) this.#feed.draw(this.client.state, [], true);
    this.#dock.focus();
  }

  #redraw() {
    const { state } = this.client;
    if (state) this.#bar.draw(state);
    this.#panels.draw(state);
  }

  /** Beside the control that was used, if that is in sight. @param {ProblemView[]} problems */
  #complain(problems) {
    const words = complaints(problems);
    if (this.#complaint.offsetParent && problems[0].code !== "bad-save") this.#refuse(words);
    else this.#notes.show(words, this.client.state?.can_redo ?? false);
  }

  get #complaint() {
    const { sheet } = this.#context;
    return sheet.element.open ? sheet.complaint : this.#dock.complaint;
  }

  /** @param {string[]} words */
  #refuse(words) {
    const paragraphs = words.map((text) => message(text));
    this.#pause.begin();
    fill(this.#complaint, paragraphs);
    this.#complaint.scrollIntoView({ block: "nearest" });
  }
}

/**
 * Stands in for a landmark inside another page, which has its own.
 * @param {"header" | "main" | "nav" | "section"} _
 * @param {Attributes} attributes
 * @param {Child} children
 * @returns {HTMLElement}
 */
function group(_, attributes, children) {
  return element("div", { ...attributes, role: "group" }, children);
}
