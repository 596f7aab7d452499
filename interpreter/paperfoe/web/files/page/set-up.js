// The screen before a new game: its scenario and the pack's options. Each change is saved as it is made.

import { element, fill, form } from "./dom.js";
import { Form } from "./form.js";
import { ownSwitches, scenarioMenu } from "./more.js";
import { complaints, packProblems } from "./problems.js";

/** @import { Reply, Request, State } from "./messages.js" */
/** @import { Act, Context } from "./types.js" */

export class SetUp {
  element = element("div", { id: "set-up", hidden: true });
  #problems = element("div");
  /** @type {Form | null} */
  #form = null;
  #drawn = "";
  #unsaved = 0;
  /** @type {State | null} */
  #state = null;
  #context;
  #keep;

  /**
   * @param {Context} context
   * @param {Act} keep Sends a change without holding up the player.
   */
  constructor(context, keep) {
    this.#context = context;
    this.#keep = keep;
  }

  /** The form is left alone while the changes are its own, so that typing goes on. @param {State} state */
  draw(state) {
    const isChoosing = state.status === "choosing";
    const shown = [
      state.language,
      state.options,
      state.scenario_labels,
      state.scenario,
      state.own_dice,
      state.own_cards,
    ];
    const content = isChoosing ? JSON.stringify(shown) : "";
    const isOwn = isChoosing && (content === this.#drawn || this.isSaving);
    const isNew = isChoosing && this.element.hidden;
    [this.#state, this.#drawn, this.element.hidden] = [state, content, !isChoosing];
    fill(this.#problems, isChoosing && packProblems(state, this.#context.speech));
    if (!isChoosing) fill(this.element);
    else if (isOwn) this.#form?.follow(state.options);
    else this.#drawForm(state);
    if (isNew) this.element.scrollTop = 0;
  }

  get isSaving() {
    return this.#unsaved > 0;
  }

  start() {
    return this.#context.act({ do: "start", values: this.#form?.changed });
  }

  /** @param {Reply} reply It names a field. */
  refuse({ field = "", problems }) {
    this.#form?.complain(field, complaints(problems));
    this.#form?.bringIntoSight(field);
  }

  /** @param {State} state */
  #drawForm(state) {
    const { speech } = this.#context;
    const { tr } = speech;
    this.#form = new Form("option", state.options, speech, (...change) => this.#save(...change));
    const scenario = scenarioMenu(state, speech);
    scenario.select.addEventListener("change", () => this.#startFrom(scenario.select.value));
    // A form needs a button before Enter will send it.
    const byEnter = element("button", { hidden: true });
    const own = element(
      "fieldset",
      {},
      element("legend", {}, state.has_cards ? tr("Dice and cards") : tr("Dice")),
      ownSwitches(state, this.#context),
    );
    const fields = form(() => this.start(), scenario.label, this.#form.parts, own, byEnter);
    fill(this.element, this.#problems, fields);
  }

  /** @param {string} scenario */
  #startFrom(scenario) {
    const { seed, own_dice, own_cards } = this.#state ?? {};
    this.#context.act({ do: "new", scenario, seed, own_dice, own_cards });
  }

  /**
   * @param {string} name
   * @param {string} words
   * @param {boolean} isDone
   */
  async #save(name, words, isDone) {
    /** @type {Request} */
    const request = { do: "choose", values: { [name]: words } };
    this.#unsaved += 1;
    const { ok, field, problems } = await this.#keep(request);
    this.#unsaved -= 1;
    if (ok || (isDone && field)) this.#form?.complain(name, complaints(problems));
    // Another screen had changed the game meanwhile.
    else if (!field && problems.length && this.#state?.status === "choosing") this.#drawForm(this.#state);
  }
}
