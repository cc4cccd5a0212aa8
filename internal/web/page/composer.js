// The field in which the owner talks to the hero, and the button that clears its orders.

import { Completions } from "./completions.js";
import { fill, find, part, setText } from "./dom.js";
import { send, steer } from "./steer.js";
import { toast } from "./toast.js";
import { number, spaced } from "./words.js";

/** The share of the most characters from which they are counted, so that a long paste is not cut unnoticed. */
const NEARLY_FULL = 0.9;

export class Composer {
  #field = find("mission-text", HTMLTextAreaElement);
  #completions = new Completions(this.#field);
  #sending = false;
  /** Why the latest line was refused, or "". */
  #refusal = "";
  #state;
  #conversation;

  /** @param {import("./state.js").State} state @param {import("./conversation.js").Conversation} conversation */
  constructor(state, conversation) {
    const form = find("mission-form", HTMLFormElement);
    this.#state = state;
    this.#conversation = conversation;
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#submit();
    });
    this.#field.addEventListener("keydown", (event) => {
      if (event.isComposing) return;
      if (this.#completions.press(event)) return event.preventDefault();
      if (event.key !== "Enter") return;
      event.preventDefault();
      form.requestSubmit();
    });
    // A message is one line, though the field wraps it.
    this.#field.addEventListener("beforeinput", (event) => {
      if (event.inputType === "insertLineBreak") event.preventDefault();
    });
    this.#field.addEventListener("input", () => {
      if (!this.#field.value) this.#refuse("");
      this.#fit();
    });
    part("clear-orders").addEventListener("click", async () => {
      await steer({ mission: "" });
      part("orders-body").focus({ preventScroll: true }); // The button is about to be hidden.
    });
  }

  async #submit() {
    const field = this.#field, typed = field.value;
    this.#completions.close();
    if (!typed.trim() || this.#sending) return;
    this.#sending = true;
    toast(""); // That was the answer to something else.
    const refusal = await send({ tell: typed });
    this.#sending = false;
    this.#refuse(refusal);
    // What has been typed since is the start of the next line.
    if (!refusal && field.value.startsWith(typed)) field.value = field.value.slice(typed.length);
    this.#fit();
    this.#conversation.showNewest();
  }

  /** Marks the field, and shows the reason above it unless the hero has given that in the conversation. @param {string} reason */
  #refuse(reason) {
    const note = part("refusal"), shown = reason && !this.#conversation.holds(reason) ? reason : "";
    this.#refusal = reason;
    this.#field.ariaInvalid = reason ? "true" : null;
    setText(note, shown);
  }

  /** Makes the field as tall as its text. */
  #fit() {
    const field = this.#field, { length } = field.value;
    field.style.height = "";
    if (length) field.style.height = `${field.scrollHeight + field.offsetHeight - field.clientHeight}px`;
    fill(part("mission-room"), length >= NEARLY_FULL * field.maxLength && `${number(length)} of ${number(field.maxLength)} characters`);
  }

  update() {
    // After a key frame, the reason may have been a connection that has mended.
    if (this.#state.touched("message")) this.#refuse(this.#state.touched() ? "" : this.#refusal);
    if (!this.#state.touched("brains", "book", "mission")) return;
    const { brains, book, mission } = this.#state.facts, item = book?.kinds.find((kind) => kind.gives)?.gives;
    const example = item ? `Try “fetch some ${spaced(item)}, then come back”` : "An order, or a question";
    this.#field.placeholder = mission?.question ? "Your answer" : brains?.reads ? "Say it in your own words" : example;
  }
}
