// What the owner and the hero have said to each other.

import { el, part, setText } from "./dom.js";
import { activity, number } from "./words.js";

/** @typedef {import("./state.js").Message} Message */

/** How near the end, in pixels, still counts as reading the newest line. */
const NEAR_END = 24;

export class Conversation {
  #log = part("conversation");
  #hint = el("p", "quiet", "Nothing has been said yet.", el("span", "live-only", " Give orders, or ask a question such as “what do you have?”"));
  /** Lines are kept between drawings, so that a screen reader hears only the new ones and a selection lasts. @type {Map<string, HTMLElement>} */
  #lines = new Map();
  /** False while somebody has scrolled back to read. */
  #atEnd = true;
  #scrolledTo = 0;
  #state;

  /** @param {import("./state.js").State} state */
  constructor(state) {
    const log = this.#log;
    this.#state = state;
    log.addEventListener("scroll", () => {
      // A log that shrinks is also far from its end, and so only a move upward counts as scrolling back.
      if (this.#nearEnd()) this.#atEnd = true;
      else if (log.scrollTop < this.#scrolledTo) this.#atEnd = false;
      this.#scrolledTo = log.scrollTop;
    });
    new ResizeObserver(() => this.#follow()).observe(log);
  }

  /** Scrolls to the newest line, and stays there. */
  showNewest() {
    this.#atEnd = true;
    this.#follow();
  }

  /** Adds a card after the lines so far, and shows it from its top. @param {HTMLElement} card */
  present(card) {
    this.update();
    this.#hint.remove();
    this.#log.append(card);
    this.#log.scrollTop = card.offsetTop;
    this.#atEnd = this.#nearEnd();
  }

  #nearEnd() {
    return this.#log.scrollHeight - this.#log.scrollTop - this.#log.clientHeight < NEAR_END;
  }

  /** Whether the hero has told of some trouble in these words. @param {string} words */
  holds(words) {
    return /** @type {Message[]} */ ([...this.#state.group("message").values()]).some((m) => m.kind === "trouble" && m.text.includes(words));
  }

  #follow() {
    if (this.#atEnd) this.#log.scrollTop = this.#log.scrollHeight;
  }

  update() {
    if (this.#state.touched("reading", "brains")) this.#drawReading();
    if (!this.#state.touched("message")) return;
    const messages = /** @type {Message[]} */ ([...this.#state.group("message").values()]).sort((a, b) => a.id - b.id);
    const wanted = new Map(messages.map((m) => [`${m.id} ${m.text}`, m]));
    for (const [key, line] of this.#lines) {
      if (wanted.has(key)) continue;
      line.remove();
      this.#lines.delete(key);
    }
    let next = null;
    for (const [key, message] of [...wanted].reverse()) {
      /** @type {HTMLElement} */
      const line = this.#lines.get(key) ?? this.#log.insertBefore(this.#line(message), next);
      this.#lines.set(key, line);
      next = line;
    }
    if (this.#log.querySelector(".message, #away")) this.#hint.remove();
    else this.#log.append(this.#hint);
    this.#follow();
  }

  /** @param {Message} message */
  #line({ tick, kind, text, player }) {
    const owner = kind === "owner", speaker = owner ? "You" : (this.#state.facts.name ?? "The hero");
    const label = player ? el("small", "", owner ? `${player}, in the game ` : `to ${player} `) : el("span", "unseen", `${speaker}: `);
    return Object.assign(el("p", `message ${kind}`, label, text), { title: `tick ${number(tick)}` });
  }

  #drawReading() {
    const { reading, brains } = this.#state.facts, sign = part("reading");
    const text = !reading ? "" : brains?.thinking ? `${brains.planner} is ${activity(brains.models) ?? "reading"}…` : "Waiting for a model to read that…";
    setText(sign, text);
  }
}
