// The text of a game of rooms, and the line for typing commands into it.

import { el, find, part } from "./dom.js";
import { steer } from "./steer.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {{spans: {text: string, color?: string, bold?: boolean}[] | null, sent?: boolean, prompt?: boolean}} TextLine */

/** How many lines are kept, and how many commands can be recalled. */
const MOST_LINES = 1000, MOST_TYPED = 50;
/** How near its end, in pixels, the text must be scrolled to keep following. */
const NEAR_END = 40;

export class Console {
  #text = part("game-text");
  #line = find("command-text", HTMLInputElement);
  /** The number of the last line that is drawn. */
  #last = -1;
  /** @type {string[]} */
  #typed = [];
  #recalled = 0;
  #state;

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    part("command-form").addEventListener("submit", async (event) => {
      event.preventDefault();
      const command = this.#line.value;
      this.#line.value = "";
      if (command && this.#line.type === "text") this.#typed = [...this.#typed.slice(-MOST_TYPED), command];
      this.#recalled = this.#typed.length;
      this.#text.scrollTop = this.#text.scrollHeight;
      if (!(await steer({ act: { do: "type", command } }))) this.#line.value ||= command;
    });
    this.#line.addEventListener("keydown", (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (event.key === "Escape") this.#line.blur();
      if (!step) return;
      event.preventDefault();
      this.#recalled = Math.min(Math.max(this.#recalled + step, 0), this.#typed.length);
      this.#line.value = this.#typed[this.#recalled] ?? "";
    });
  }

  update() {
    const state = this.#state, { console: game, mode } = state.facts;
    if (state.touched("console", "mode")) {
      document.body.classList.toggle("mud", Boolean(game));
      document.body.classList.toggle("asking", Boolean(game?.question));
      part("mud").hidden = !game;
      this.#line.type = game?.secret ? "password" : "text";
      this.#line.disabled = Boolean(game?.outside && !game.question);
      this.#line.placeholder = game?.question ? "Answer the game's question" : game?.outside ? "Logging in" : mode === "manual" ? "Type a command" : "Typing here takes over";
      if (game && mode === "manual" && state.changed.has("mode") && !this.#line.disabled) this.#line.focus({ preventScroll: true });
    }
    if (game && state.touched("text")) this.#draw();
  }

  #draw() {
    const text = this.#text, following = text.scrollHeight - text.scrollTop - text.clientHeight < NEAR_END;
    if (this.#state.touched()) {
      text.replaceChildren();
      this.#last = -1;
    }
    const lines = [.../** @type {Map<string, TextLine>} */ (this.#state.group("text"))].filter(([n]) => Number(n) > this.#last);
    for (const [n, line] of lines.sort(([a], [b]) => Number(a) - Number(b))) {
      text.append(el("div", line.sent ? "sent" : line.prompt ? "prompt" : "", ...(line.spans ?? []).map(paint)));
      this.#last = Number(n);
    }
    while (following && text.childElementCount > MOST_LINES || text.childElementCount > 4 * MOST_LINES) text.firstElementChild?.remove();
    if (following) text.scrollTop = text.scrollHeight;
  }
}

/** @param {{text: string, color?: string, bold?: boolean}} span */
function paint({ text, color = "", bold }) {
  const span = el("span", "", text);
  span.style.color = color;
  span.style.fontWeight = bold ? "bold" : "";
  return span;
}
