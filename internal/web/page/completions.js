// The list of names that could finish the word being typed. It changes the text only when one is picked.

import { fetchJSON } from "./api.js";
import { el, fill, part } from "./dom.js";
import { count } from "./words.js";

/** @typedef {{text: string, word: string, help?: string}} Completion */

export class Completions {
  #list = part("completions");
  /** @type {Completion[]} */
  #offered = [];
  /** The text that they complete. */
  #typed = "";
  /** The one that the arrows have reached, or -1. */
  #active = -1;
  /** Counts requests, so that a slow answer cannot replace a newer one or open a list that was closed. */
  #asked = 0;
  #field;

  /** @param {HTMLTextAreaElement} field */
  constructor(field) {
    this.#field = field;
    field.addEventListener("input", () => {
      const inWord = /[^\s,.?!]$/.test(field.value) && field.selectionStart === field.value.length;
      this.#activate(-1);
      if (inWord) void this.#fetch();
      else this.close();
    });
    field.addEventListener("blur", () => this.close());
    // The field keeps the focus, and a phone its keyboard.
    this.#list.addEventListener("mousedown", (event) => event.preventDefault());
  }

  close() {
    this.#asked++;
    this.#show([]);
  }

  /** Takes a key that is meant for the list. Enter is, only once an arrow has picked a name. @param {KeyboardEvent} event */
  press({ key, shiftKey }) {
    const field = this.#field, n = this.#typed === field.value ? this.#offered.length : 0;
    if (key === "Escape") this.close();
    if (!n && key === "ArrowDown" && field.selectionStart === field.value.length) void this.#fetch();
    if (!n || shiftKey) return false;
    if (key === "ArrowDown") this.#activate((this.#active + 1) % n);
    else if (key === "ArrowUp") this.#activate((Math.max(this.#active, 0) + n - 1) % n);
    else if (key === "Tab" || (key === "Enter" && this.#active >= 0)) this.#pick(this.#offered[Math.max(this.#active, 0)]);
    else return false;
    return true;
  }

  async #fetch() {
    const asked = ++this.#asked, text = this.#field.value;
    /** @type {Completion[]} */
    let found = [];
    this.#list.ariaBusy = "true";
    try {
      found = await fetchJSON("api/complete", { text });
    } catch {
      // The map already says that Errant cannot be reached.
    }
    if (asked !== this.#asked) return;
    this.#typed = text;
    this.#show(found.filter((c) => c.text.trimEnd().toLowerCase() !== text.toLowerCase()));
  }

  /** @param {Completion[]} offered */
  #show(offered) {
    this.#offered = offered;
    this.#list.ariaBusy = null;
    fill(this.#list, ...offered.map((c, i) => {
      const option = Object.assign(el("li", "", el("span", "code", c.word), c.help && el("span", "quiet", c.help)), { id: `completion-${i}`, role: "option", title: c.help ?? "" });
      option.addEventListener("click", () => this.#pick(c));
      return option;
    })).hidden = !offered.length;
    fill(part("completions-count"), offered.length > 0 && `${count(offered.length, "suggestion")}. Tab takes the first, and the arrows reach the rest.`);
    this.#activate(-1);
  }

  /** @param {number} index */
  #activate(index) {
    const options = [...this.#list.children];
    this.#active = index;
    for (const [i, option] of options.entries()) option.ariaSelected = String(i === index);
    if (index < 0) return this.#field.removeAttribute("aria-activedescendant");
    this.#field.setAttribute("aria-activedescendant", options[index].id);
    options[index].scrollIntoView({ block: "nearest" });
  }

  /** @param {Completion} completion */
  #pick({ text }) {
    this.close();
    this.#field.value = text;
    this.#field.dispatchEvent(new Event("input"));
  }
}
