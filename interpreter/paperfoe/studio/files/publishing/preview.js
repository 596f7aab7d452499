// Printed pages in a frame. The frame may run no script, so nothing that a pack says can.

import { element } from "play/dom.js";

/** On a screen the cards flow, so that they keep their size in a narrow panel. */
const ON_SCREEN = `@media screen {
  html { background: white; color: black; color-scheme: light; }
  main, .with-aid { padding: 3mm; }
  .cards { top: 0; display: flex; flex-wrap: wrap; justify-content: center; gap: 3mm; width: auto; margin: 3mm; direction: ltr; }
  .cards > article { width: 63mm; height: 88mm; border-radius: 3mm; outline: 1px solid #888; }
  .cards > :not(article) { display: none; }
  .wide, .drawn, .handout { overflow-x: auto; }
}`;

export class Preview {
  /** Of one origin with the studio, which keeps the reader's place and starts the printing. */
  frame = element("iframe", {
    title: "The pages as they will be printed",
    sandbox: "allow-same-origin allow-modals",
  });
  #html = "";
  #loaded = Promise.resolve();

  get isEmpty() {
    return !this.#html;
  }

  /** Resolves once it is shown. @param {string} html */
  show(html) {
    const { frame } = this;
    if (html === this.#html) return this.#loaded;
    this.#html = html;
    const top = frame.contentWindow?.scrollY ?? 0;
    // A link to one of its own entries would otherwise lead to the studio's address.
    const linked = html.replaceAll('<a href="#', '<a href="about:srcdoc#');
    frame.srcdoc = linked.replace("</head>", `<style>${ON_SCREEN}</style></head>`);
    this.#loaded = new Promise((resolve) => {
      frame.addEventListener("load", () => resolve(frame.contentWindow?.scrollTo(0, top)), { once: true });
    });
    return this.#loaded;
  }

  print() {
    this.frame.contentWindow?.print();
  }
}
