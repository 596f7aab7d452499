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
import { retold } from "./retelling.js";

/** @import { FormField, QuestionView, Reply, State } from "./messages.js" */
/** @import { Child, Context } from "./types.js" */

/** A word with a letter at its start, and a digit in it or after it. */
const LINE = /^\s*\p{L}.*\d/u;

/** @type {(state: State | null, question: QuestionView) => string} */
const askingOf = (state, { key, text }) => JSON.stringify([state?.seed, state?.turn, key, text]);

export class Dock {
  element = element("div", { id: "dock" });
  complaint = element("div", { class: "complaint", role: "alert" });
  /** @type {State | null} */
  #state = null;
  /** What each form was sent with, so that Undo gives it back filled in. @type {Map<string, Record<string, string>>} */
  #sent = new Map();
  /** The form that is open. @type {Filling | null} */
  #filling = null;
  /** The name of the event whose form stands in for the question. @type {string | null} */
  #event = null;
  #context;
  #start;

  /**
   * @param {Context} context
   * @param {() => unknown} start Leaves the set-up screen.
   */
  constructor(context, start) {
    this.#context = context;
    this.#start = start;
    // Folding tr("Why ask?") moves the answers.
    this.element.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("summary")) context.pause();
    });
  }

  /** @param {State} state */
  draw(state) {
    const { act, pointing } = this.#context;
    [this.#state, this.#filling, this.#event] = [state, null, null];
    pointing.want(state.question, (words) => act({ do: "answer", words }));
    this.#show(state.question ? this.#question(state.question, state) : this.#between(state));
  }

  /** The same question in another language, with what has been filled in so far. @param {State} state */
  async retell(state) {
    const [before, event, held] = [this.#state?.question, this.#event, this.#filling?.held ?? []];
    const typed = this.#typedFields.map(({ value, defaultValue }) => value !== defaultValue && value);
    const { question } = state;
    /** @type {Record<string, string>} */
    const values = {};
    for (const { field, words } of held) {
      // An event's later fields offer only what its earlier ones allow.
      const fields = event
        ? (await this.#context.consult({ do: "form", event, values })).form
        : question?.fields;
      values[field.name] = retold(words, field, fields?.find(({ name }) => name === field.name) ?? field);
    }
    if (question && !event) this.#sent.set(askingOf(state, question), values);
    this.draw(this.#context.shown() ?? state);
    if (event) return this.tell(event, values);
    if (this.#filling || !before || !question) return;
    for (const [at, field] of this.#typedFields.entries()) {
      const words = typed[at];
      if (typeof words !== "string") continue;
      field.value = retold(words, before, question);
      field.dispatchEvent(new Event("input"));
    }
  }

  get #typedFields() {
    return [...this.element.querySelectorAll("input")].filter(({ type }) => type === "text");
  }

  /**
   * An event's form stands in for the question. Nothing reaches the game until it is sent.
   * @param {string} name
   * @param {Record<string, string>} given
   */
  async tell(name, given) {
    const { act, pause } = this.#context;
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
    this.#event = name;
    this.#filling = isOneTap(fields) ? null : new Filling(fields, this.#context, { send, narrow, cancel });
    this.#show([
      element("h3", { id: "prompt", class: "told", tabindex: -1, dir: "auto" }, event.title),
      event.about && element("p", { class: "hint", dir: "auto" }, event.about),
      this.#filling?.element ?? this.#oneTap({ ...fields[0], usual: null }, send, cancel),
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
    const { pointing, refuse, speech } = this.#context;
    const { tr } = speech;
    /** @param {string} words */
    const give = async (words) => {
      const reply = await send({ [field.name]: words });
      if (reply.field) refuse(complaints(reply.problems));
    };
    const { about, meanings } = helpWith(field, speech);
    pointing.want(field, give);
    return [
      element("p", { id: "only-field", dir: "auto" }, element("b", {}, field.text)),
      about,
      control({ ...field, kind: "argument", give, refuse, speech, labelledBy: "only-field" }),
      cancel && button(tr("Cancel"), cancel, { class: "minor" }),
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
    const { act, refuse, speech } = this.#context;
    const { tr } = speech;
    /** No words would mean the last answer, which the player has rubbed out or not picked. @param {string} words */
    const give = (words) =>
      !words.trim() && asked.usual?.words && !asked.usual.is_none
        ? refuse([tr("Give an answer first.")])
        : act({ do: "answer", words });
    const cancel = state.can_cancel ? () => act({ do: "cancel" }) : undefined;
    const leave = asked.kind === "roll" ? tr("Roll for me") : asked.kind === "draw" && tr("Draw for me");
    const { about, meanings } = helpWith(asked, speech);
    const steps = () => folded(tr("Every step"), () => reasons(asked.why), { class: "why" });
    const why = () => [plainReasons(asked), steps()];
    return [
      element(
        "h3",
        { id: "prompt", tabindex: -1, dir: "auto" },
        leading(worded(asked, state.pictures), asked.origin),
      ),
      asked.fields.length > 0
        ? this.#form(asked, give, cancel)
        : [about, control({ ...asked, give, refuse, speech, labelledBy: "prompt" })],
      this.complaint,
      leave && button(leave, () => give("auto"), { class: "leave" }),
      cancel && asked.fields.length === 0 && button(tr("Cancel"), cancel, { class: "leave" }),
      meanings,
      asked.reasons.length > 0
        ? folded(tr("Why ask?"), why, { class: "why" })
        : asked.why.length > 1 && steps(),
    ];
  }

  /**
   * @param {QuestionView} question
   * @param {(words: string) => unknown} give
   * @param {(() => unknown) | undefined} cancel
   */
  #form(question, give, cancel) {
    const { fields, about, optional } = question;
    const { tr } = this.#context.speech;
    const asked = askingOf(this.#state, question);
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
      Object.hasOwn(sent, field.name) ? holding(field, sent[field.name]) : field,
    );
    const help = about && element("p", { class: "hint", dir: "auto" }, about);
    const none = optional && button(tr("None"), () => give("none"), { class: "minor" });
    if (isOneTap(held)) return [help, this.#oneTap(held[0], send, cancel), none];
    const filling = new Filling(held, this.#context, { send, cancel });
    this.#filling = filling;
    if (isOfPiece) {
      // Its first field is the question itself.
      filling.element.querySelector("legend")?.classList.add("unseen");
      const rest = element("p", { class: "hint" }, tr("The rest can wait until it matters."));
      filling.element.querySelector("fieldset")?.after(rest);
      return filling.element;
    }
    return [help, filling.element, none];
  }

  /** @param {State} state */
  #between(state) {
    const { tr, trIn } = this.#context.speech;
    const attributes = { class: "go first" };
    if (state.status === "choosing")
      return [
        button(trIn("a button", "Start"), this.#start, { id: "prompt", ...attributes }),
        this.complaint,
      ];
    if (state.status === "finished") {
      const ending = element(
        "h3",
        { id: "prompt", dir: "auto" },
        tr("The game is over. {result}", { result: state.finished ?? "" }),
      );
      return [ending, button(tr("New game"), () => askNewGame(state, this.#context), attributes)];
    }
    if (state.can_cancel) {
      const cancel = () => this.#context.act({ do: "cancel" });
      return [button(tr("Take that event back"), cancel, { id: "prompt", ...attributes }), this.complaint];
    }
    const label =
      state.status === "failed"
        ? tr("Try the bot's turn")
        : tr("Bot's turn {number}", { number: state.turn + 1 });
    const go = button(label, () => this.#context.act({ do: "turn" }), { id: "prompt", ...attributes });
    const report = () => chooseEvent(state.events, this.#context);
    const tell = state.events.length > 0 && button(tr("Tell the bot"), report);
    return [element("div", { class: "between" }, tell, go), this.complaint];
  }
}
