// Every element is made here. A string only ever becomes a text node, so a pack's words are never markup.

/** @import { Attributes, Child } from "./types.js" */

/**
 * Children may be nested in lists. Those that are false, null or empty are left out, as are such attributes.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  return dressed(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function shape(tag, attributes = {}, ...children) {
  return dressed(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  return element("button", { type: "button", onclick, ...attributes }, label);
}

/**
 * @param {() => unknown} submitted
 * @param {Child[]} children
 */
export function form(submitted, ...children) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submitted();
  };
  return element("form", { onsubmit, novalidate: true }, children);
}

/**
 * What is inside is made when it is first opened: most are never opened, and some are very long.
 * @param {Child} label
 * @param {() => Child} inside
 * @param {Attributes} attributes
 */
export function folded(label, inside, attributes = {}) {
  const unfold = () => details.children.length === 1 && details.append(...nodes(inside()));
  const details = element("details", attributes, element("summary", { onclick: () => unfold() }, label));
  details.addEventListener("toggle", unfold);
  if (details.open) unfold();
  return details;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...nodes(children));
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function allIn(parent, selector) {
  return [...parent.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}

/**
 * One of paperfoe's messages, in which `these marks` stand round the designer's or player's own words.
 * @param {string} text
 * @param {Attributes} attributes
 */
export function message(text, attributes = {}) {
  const parts = text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? element("code", {}, part) : part));
  return element("p", attributes, parts);
}

/**
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string} name */
export const spaced = (name) => name.replaceAll("_", " ");

/** @param {{file?: string | null, line?: number | null}} place */
export const fileAndLine = ({ file, line }) => file && `${file.split(/[\\/]/).pop()}:${line}`;

/**
 * @template {Element} Made
 * @param {Made} made
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function dressed(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name.replace(/^on/, ""), value);
    else if (value !== false && value != null) made.setAttribute(name, value === true ? "" : String(value));
  }
  fill(made, children);
  return made;
}

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
const nodes = (child) => (Array.isArray(child) ? child.flatMap(nodes) : child ? [child] : []);
