// Checks the bot whenever it changes, stage by stage. What comes back for older files is thrown away.

import { Signals } from "../shell/signals.js";

/** @import { Checked } from "../declarations/writing.js" */
/** @import { Studio } from "../types.js" */
/** @import { Known, Standing } from "./types.js" */

const STAGES = /** @type {const} */ (["errors", "traps", "proofs"]);
/** Milliseconds without typing after which the files are checked. */
const PAUSE = 200;
/** Stopping Python means starting it again, so outdated proofs get this long to end by themselves. */
const GRACE = 4000;

/** @type {WeakMap<Studio, Signals<{standing: Standing}>>} */
const checks = new WeakMap();

/** The bot's one check, which the list and the text both follow. @param {Studio} studio */
export function checkOf(studio) {
  const check = checks.get(studio) ?? startChecking(studio);
  checks.set(studio, check);
  return check;
}

/** @param {Studio} studio */
function startChecking({ project, lanes, signals, closed }) {
  /** @type {Signals<{standing: Standing}>} */
  const check = new Signals();
  /** @type {Known[]} */
  let known = [];
  let round = new AbortController();

  /** @param {number} pause */
  function again(pause) {
    round.abort();
    round = new AbortController();
    const outdated = AbortSignal.any([round.signal, closed]);
    known = known.map((each) => ({ ...each, isFresh: false }));
    check.tell("standing", { known, awaiting: "errors" });
    setTimeout(() => {
      run(outdated).catch((failure) => {
        if (outdated.aborted) return;
        round.abort();
        known = known.filter(({ isFresh }) => isFresh);
        check.tell("standing", { known, awaiting: null, failure, retry: () => again(0) });
      });
    }, pause);
  }

  /** @param {AbortSignal} outdated */
  async function run(outdated) {
    const { files } = project;
    const stopping = new AbortController();
    outdated.addEventListener("abort", () => setTimeout(() => stopping.abort(), GRACE));
    let reached = -1;

    /**
     * What a later stage found last time stays until that stage has spoken, so that nothing blinks.
     * @param {number} stage
     * @param {Checked} checked
     */
    function heed(stage, checked) {
      outdated.throwIfAborted();
      if (stage < reached) return;
      reached = stage;
      const before = new Map(known.filter((each) => each.isFresh).map((each) => [keyOf(each), each.stage]));
      const fresh = checked.findings.map((finding) => {
        return { ...finding, files, isFresh: true, stage: before.get(keyOf(finding)) ?? stage };
      });
      const words = new Set(fresh.map(({ trouble }) => trouble.message));
      const later = known.filter(
        (each) => !checked.is_final && each.stage > stage && !words.has(each.trouble.message),
      );
      known = [...fresh, ...later];
      check.tell("standing", { known, awaiting: checked.is_final ? null : STAGES[stage + 1], checked });
      if (!later.length)
        signals.tell("checked", { troubles: fresh.map(({ trouble }) => trouble), isFinal: checked.is_final });
    }

    const errors = await lanes.playing.ask("writing.check", { stage: "errors" }, { skip: outdated });
    heed(0, errors);
    if (errors.is_final) return;
    const traps = lanes.playing.ask("writing.check", { stage: "traps" }, { skip: outdated });
    const proofs = lanes.working.ask(
      "writing.check",
      { stage: "proofs" },
      { skip: outdated, stop: stopping.signal },
    );
    await Promise.all([
      traps.then((checked) => heed(1, checked)),
      proofs.then((checked) => heed(2, checked)),
    ]);
    const checked = await proofs;
    if (checked.held_up) return;
    const options = { skip: outdated, stop: stopping.signal };
    const failing = await lanes.working.ask("writing.failing_examples", {}, options);
    outdated.throwIfAborted();
    check.tell("standing", { known, awaiting: null, checked, failing });
  }

  project.signals.on("changed", () => again(PAUSE), closed);
  again(0);
  return check;
}

/** @param {Pick<Known, "trouble">} finding */
const keyOf = ({ trouble }) => JSON.stringify([trouble.message, trouble.spot]);
