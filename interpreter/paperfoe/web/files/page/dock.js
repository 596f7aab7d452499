// What the player is to do next, under their thumb: one question, or the bot's next turn.

import { chooseEvent } from "./bar.js";
import { control, helpWith } from "./controls.js";
import { button, element, fill, folded } from "./dom.js";
import { Filling, holding, isOneTap } from "./filling.js";
import { askNewGame } from "./more.js";
import { leading } from "./origins.js";
import { worded } from "./pictures.js";
import { complaints } from "./problems.js";
import { plainReasons, reasons } from "./reasons.js";

/** @import { FormField, QuestionView, Reply, State } from "./messages.js" */
/** @import { Child, Context } from "./types.js" */

/** @type {Partial<Record<QuestionView["kind"], string>>} */
const LEAVE_IT = { roll: "Roll for me", draw: "Draw for me" };
/** A word with a letter at its start, and a digit in it or after it. */
const LINE = /^\s*\p{L}.*\d/u;

export class Dock {
  element = element("div", { id: "dock" });
  complaint = element("div", { class: "complaint", role: "alert" });
  /** @type {State | null} */
  #state = null;
  /** What each form was sent with, so that Undo gives it back filled in. @type {Map<string, Record<string, string>>} */
  #sent = new Map();
  #context;
  #start;

  /**
   * @param {Context} context
   * @param {() => unknown} start Leaves the set-up screen.
   */
  constructor(context, start) {
    this.#context = context;
    this.#start = start;
    // Folding "Why ask?" moves the answers.
    this.element.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("summary")) context.pause();
    });
  }

  /** @param {State} state */
  draw(state) {
    const { act, pointing } = this.#context;
    this.#state = state;
    pointing.want(state.question, (words) => act({ do: "answer", words }));
    this.#show(state.question ? this.#question(state.question, state) : this.#between(state));
  }

  /**
   * An event's form stands in for the question. Nothing reaches the game until it is sent.
   * @param {string} name
   * @param {Record<string, string>} given
   */
  async tell(name, given) {
    const { act, pause, pointing } = this.#context;
    const state = this.#state;
    const event = state && [...state.events, ...state.hidden.events].find((each) => each.name === name);
    if (!event?.parameters.length) return void act({ do: "event", name });
    /** @param {Record<string, string>} values */
    const narrow = (values) => act({ do: "form", event: name, values });
    /** @param {Record<string, string>} values */
    const send = (values) => act({ do: "event", name, values });
    const cancel = () => {
      pause();
      if (this.#state) this.draw(this.#state);
      this.focus();
    };
    const fields = (await narrow(given)).form?.map((field) =>
      Object.hasOwn(given, field.name) ? holding(field, given[field.name]) : field,
    );
    if (!fields) return;
    pause();
    this.#show([
      element("h3", { id: "prompt", class: "told", tabindex: -1, dir: "auto" }, event.title),
      event.about && element("p", { class: "hint", dir: "auto" }, event.about),
      isOneTap(fields)
        ? this.#oneTap({ ...fields[0], usual: null }, send, cancel)
        : new Filling(fields, pointing, { send, narrow, cancel }).element,
      this.complaint,
    ]);
    this.focus();
  }

  /**
   * @param {FormField} field
   * @param {(values: Record<string, string>) => Promise<Reply>} send
   * @param {(() => unknown) | undefined} cancel
   */
  #oneTap(field, send, cancel) {
    const { pointing, refuse } = this.#context;
    /** @param {string} words */
    const give = async (words) => {
      const reply = await send({ [field.name]: words });
      if (reply.field) refuse(complaints(reply.problems));
    };
    const { about, meanings } = helpWith(field);
    pointing.want(field, give);
    return [
      element("p", { id: "only-field", dir: "auto" }, element("b", {}, field.text)),
      about,
      control({ ...field, kind: "argument", give, refuse, labelledBy: "only-field" }),
      cancel && button("Cancel", cancel, { class: "minor" }),
      meanings,
    ];
  }

  /** @param {Child} parts */
  #show(parts) {
    fill(this.complaint);
    fill(this.element, element("div", { role: "group", "aria-labelledby": "prompt" }, parts));
    // Below many keys, a complaint would scroll its field out of sight.
    this.element.querySelector("form:has(+ .keys)")?.after(this.complaint);
    this.element.scrollTop = 0;
  }

  focus() {
    this.#context.focus.toControl(this.element, this.element.querySelector("#prompt"));
  }

  /**
   * @param {QuestionView} asked
   * @param {State} state
   */
  #question(asked, state) {
    const { act, refuse } = this.#context;
    /** No words would mean the last answer, which the player has rubbed out or not picked. @param {string} words */
    const give = (words) =>
      !words.trim() && asked.usual?.words && !asked.usual.is_none
        ? refuse(["Give an answer first."])
        : act({ do: "answer", words });
    const cancel = state.can_cancel ? () => act({ do: "cancel" }) : undefined;
    const leave = LEAVE_IT[asked.kind];
    const { about, meanings } = helpWith(asked);
    const steps = () => folded("Every step", () => reasons(asked.why), { class: "why" });
    const why = () => [plainReasons(asked), steps()];
    return [
      element(
        "h3",
        { id: "prompt", tabindex: -1, dir: "auto" },
        leading(worded(asked, state.pictures), asked.origin),
      ),
      asked.fields.length > 0
        ? this.#form(asked, give, cancel)
        : [about, control({ ...asked, give, refuse, labelledBy: "prompt" })],
      this.complaint,
      leave && button(leave, () => give("auto"), { class: "leave" }),
      cancel && asked.fields.length === 0 && button("Cancel", cancel, { class: "leave" }),
      meanings,
      asked.reasons.length > 0 ? folded("Why ask?", why, { class: "why" }) : asked.why.length > 1 && steps(),
    ];
  }

  /**
   * @param {QuestionView} asked
   * @param {(words: string) => unknown} give
   * @param {(() => unknown) | undefined} cancel
   */
  #form({ fields, about, optional, key, text }, give, cancel) {
    const asked = JSON.stringify([this.#state?.seed, this.#state?.turn, key, text]);
    const isOfPiece = fields.some((field) => field.can_wait);
    /** @param {Record<string, string>} values */
    const send = (values) => {
      // A whole line, such as `FS 21`, may be written where only its number was expected.
      const line = fields.find(({ name, control }) => control === "number" && LINE.test(values[name] ?? ""));
      if (line && !isOfPiece) return this.#context.act({ do: "answer", words: values[line.name] });
      this.#sent.set(asked, values);
      return this.#context.act({ do: "fill_in", values });
    };
    const sent = this.#sent.get(asked) ?? {};
    const held = fields.map((field) =>
      Object.hasOwn(sent, field.name) && field.control !== "point" ? holding(field, sent[field.name]) : field,
    );
    const help = about && element("p", { class: "hint", dir: "auto" }, about);
    const none = optional && button("None", () => give("none"), { class: "minor" });
    if (isOneTap(held)) return [help, this.#oneTap(held[0], send, cancel), none];
    const filling = new Filling(held, this.#context.pointing, { send, cancel });
    if (isOfPiece) {
      // Its first field is the question itself.
      filling.element.querySelector("legend")?.classList.add("unseen");
      const rest = element("p", { class: "hint" }, "The rest can wait until it matters.");
      filling.element.querySelector("fieldset")?.after(rest);
      return filling.element;
    }
    return [help, filling.element, none];
  }

  /** @param {State} state */
  #between(state) {
    const attributes = { class: "go first" };
    if (state.status === "choosing")
      return [button("Start", this.#start, { id: "prompt", ...attributes }), this.complaint];
    if (state.status === "finished") {
      const ending = element("h3", { id: "prompt", dir: "auto" }, `The game is over. ${state.finished}`);
      return [ending, button("New game", () => askNewGame(state, this.#context), attributes)];
    }
    if (state.can_cancel) {
      const cancel = () => this.#context.act({ do: "cancel" });
      return [button("Take that event back", cancel, { id: "prompt", ...attributes }), this.complaint];
    }
    const label = state.status === "failed" ? "Try the bot's turn" : `Bot's turn ${state.turn + 1}`;
    const go = button(label, () => this.#context.act({ do: "turn" }), { id: "prompt", ...attributes });
    const report = () => chooseEvent(state.events, this.#context);
    const tell = state.events.length > 0 && button("Tell the bot", report);
    return [element("div", { class: "between" }, tell, go), this.complaint];
  }
}
