// Every element is made here. A string only ever becomes a text node, so a pack's words are never markup.

export const byId = (id) => document.getElementById(id);

/** Children may be nested in lists. Those that are false, null or empty are left out, as are such attributes. */
export function element(tag, attributes = {}, ...children) {
  return dressed(document.createElement(tag), attributes, children);
}

export function shape(tag, attributes = {}, ...children) {
  return dressed(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label, onclick, attributes = {}) {
  return element("button", { type: "button", onclick, ...attributes }, label);
}

export function form(submitted, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submitted();
  };
  return element("form", { onsubmit, novalidate: true }, children);
}

/** What is inside is made when it is first opened: most are never opened, and some are very long. */
export function folded(summary, inside, attributes = {}) {
  const details = element("details", attributes, element("summary", {}, summary));
  const unfold = () => details.children.length === 1 && details.append(...nodes([inside()]));
  details.firstChild.addEventListener("click", unfold);
  details.addEventListener("toggle", unfold);
  if (details.open) unfold();
  return details;
}

export function fill(parent, ...children) {
  parent.replaceChildren(...nodes(children));
}

/** One of paperfoe's messages, in which `these marks` stand round the designer's or player's own words. */
export function message(text, attributes = {}) {
  const parts = text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? element("code", {}, part) : part));
  return element("p", attributes, parts);
}

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const spaced = (name) => name.replaceAll("_", " ");

export const fileAndLine = ({ file, line }) => `${file.split(/[\\/]/).pop()}:${line}`;

function dressed(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name.replace(/^on/, ""), value);
    else if (value !== false && value != null) made.setAttribute(name, value === true ? "" : value);
  }
  fill(made, children);
  return made;
}

const nodes = (children) => children.flat(Infinity).filter((child) => child);
