// Which steps a history forgets, so that it does not grow for ever.

/** @import { Step } from "./types.js" */

const HOUR = 3_600_000;
const WHOLE = 100;
const HOURLY_DAYS = 3;
const MOST_STEPS = 300;
const MOST_MEGABYTES = 100;

export const THINNING =
  `The latest ${WHOLE} steps are all kept. Before those, the last of each hour is kept for ${HOURLY_DAYS} days, ` +
  "and then the last of each day, as well as each version that you published or set aside. " +
  `Past ${MOST_STEPS} steps or ${MOST_MEGABYTES} MB, the oldest go.`;

/**
 * The two last steps and the last published one stay, whatever their size.
 * @param {Step[]} steps The oldest first.
 * @param {number} now
 */
export function unwanted(steps, now) {
  const published = steps.findLast(({ mark }) => mark === "published");
  const periods = new Set();
  const tags = new Set();
  let [count, size] = [0, 0];
  return steps.toReversed().filter((step, at) => {
    const date = new Date(step.when);
    const period = `${date.toDateString()} ${now - step.when < HOURLY_DAYS * 24 * HOUR ? date.getHours() : ""}`;
    const isChosen = at < WHOLE || !periods.has(period) || !["", "outside"].includes(step.mark);
    if (step.mark !== "aside") periods.add(period);
    if (!isChosen) return true;
    count += 1;
    for (const file of step.files.values()) {
      if (!tags.has(file.tag)) size += file.size;
      tags.add(file.tag);
    }
    return at > 1 && step !== published && (count > MOST_STEPS || size > MOST_MEGABYTES * 1e6);
  });
}
