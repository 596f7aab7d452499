// The events that a tap on the board offers: those that take the piece, and those that go from one space to the next.

import { button, element } from "./dom.js";

/** @import { BoardEvent, BoardView, FormField, Reply, Request, Thing } from "./messages.js" */
/** @import { Child, Context } from "./types.js" */

/**
 * An event with two of its `values` given by taps, and the fields that are still `lacking`.
 * @typedef {{event: BoardEvent, values: Record<string, string>, lacking: FormField[]}} Offer
 */

const MOST_KEYS = 12;

/** @type {(thing: Thing, board: BoardView, context: Context, onTold: () => void) => Child} */
export function eventKeys(thing, { events }, context, onTold) {
  return events.map((event) => {
    const parameter = event.parameters.find(
      ({ type, refused }) => type === thing.type && !refused.includes(thing.id),
    );
    const isFirst = parameter === event.parameters.find(({ type }) => type === thing.type);
    return (
      parameter &&
      isFirst &&
      button(event.title, () => tell(event, { [parameter.name]: thing.name }, context, onTold))
    );
  });
}

/** Whether an event takes this figure, and then a space of the kind that it stands in. @type {(thing: Thing, board: BoardView) => boolean} */
export const hasOwnMove = ({ id, type, goes_in }, { events }) =>
  events.some(
    ({ parameters: [who, where] }) =>
      goes_in && who?.type === type && where?.type === goes_in && !who.refused.includes(id),
  );

/**
 * Only those that the rules would accept.
 * @param {Thing[]} ends
 * @param {BoardView} board
 * @param {(request: Request) => Promise<Reply>} send
 */
export async function offersBetween(ends, { events }, send) {
  /** @type {Offer[]} */
  const offers = [];
  for (const event of events) {
    const taking = event.parameters.filter(({ type }) => type);
    const fits = taking.every(
      ({ type, refused }, at) => type === ends[at]?.type && !refused.includes(ends[at].id),
    );
    if (taking.length !== ends.length || !fits) continue;
    const values = Object.fromEntries(taking.map(({ name }, at) => [name, ends[at].name]));
    const { form } = await send({ do: "form", event: event.name, values });
    const isGiven = (/** @type {FormField} */ { name }) => Object.hasOwn(values, name);
    if (form?.filter(isGiven).every(({ name, options }) => options.includes(values[name])))
      offers.push({ event, values, lacking: form.filter((field) => !isGiven(field)) });
  }
  return offers;
}

/** If only a number is lacking, a third tap gives it. @type {(offer: Offer, context: Context, onTold: () => void) => Child} */
export function offerKeys({ event, values, lacking }, context, onTold) {
  const { tr } = context.speech;
  const title = `${event.title}: ${Object.values(values).join(" → ")}`;
  const open = () => tell(event, values, context, onTold);
  const [{ name = "", text = "", whole = false, many = false, low = null, high = null } = {}] = lacking;
  if (lacking.length !== 1 || !whole || many || low === null)
    return element("div", { class: "board-deeds" }, button(title, open));
  const count = (high ?? Infinity) - low + 1;
  const keys = Array.from({ length: count > MOST_KEYS ? MOST_KEYS - 1 : count }, (_, at) =>
    button(String(low + at), () => tell(event, { ...values, [name]: String(low + at) }, context, onTold)),
  );
  return element(
    "div",
    { class: "board-offer", role: "group", "aria-label": title },
    element("p", {}, element("b", {}, title), ". ", text),
    element(
      "div",
      { class: "keys digits" },
      keys,
      count > MOST_KEYS && button("…", open, { "aria-label": tr("More") }),
    ),
  );
}

/** It needs no form if nothing is lacking. @type {(event: BoardEvent, values: Record<string, string>, context: Context, onTold: () => void) => void} */
function tell({ name, parameters }, values, context, onTold) {
  onTold();
  if (parameters.every((parameter) => Object.hasOwn(values, parameter.name)))
    context.act({ do: "event", name, values });
  else context.tell(name, values);
}
