// Tells an owner who has asked for it when orders end or the hero needs them. It runs on frames, since a hidden page draws nothing.

import { part } from "./dom.js";
import { saved } from "./saved.js";
import { toast } from "./toast.js";

/** A trouble that comes and goes, as a connection may, is told once in this many milliseconds. */
const QUIET = 600_000;
/** Each of these is about one mission, and so is always news. */
const ALWAYS = ["done", "orders", "question", "result"];

export class Notifier {
  #wanted = saved("notify") === "on";
  /** What held at the frame before, by kind. It is null before the first, whose news is old. @type {Map<string, string> | null} */
  #held = null;
  /** @type {Map<string, number>} */
  #toldAt = new Map();
  /** The id of the latest message that says that orders are done. @type {number | undefined} */
  #told;
  /** How many have been told while the page was out of sight. The title shows it. */
  unseen = 0;

  constructor() {
    part("notify").ariaPressed = String(this.#wanted);
    part("notify").addEventListener("click", () => void this.#toggle());
    document.addEventListener("visibilitychange", () => (this.unseen = 0));
  }

  async #toggle() {
    this.#wanted = !this.#wanted;
    saved("notify", this.#wanted ? "on" : "off");
    part("notify").ariaPressed = String(this.#wanted);
    if (!this.#wanted) return toast("You will not be notified.");
    if (!isSecureContext || !("Notification" in window)) return toast("This browser notifies only on localhost or https. The tab's title will count the news.", true);
    if ((await Notification.requestPermission()) !== "granted") return toast("This browser blocks notifications. The tab's title will count the news.", true);
    toast("While this page is open, you will be notified when orders end or the hero needs you.");
  }

  /** Follows each live frame. @param {import("./state.js").State} state */
  observe(state) {
    const { name = "", tick, status, mission, result } = state.facts;
    if (tick === undefined) return;
    const held = new Map(status?.attention.map(({ kind, text }) => [kind, text])), before = this.#held;
    // The same orders may be given and done again between two frames, and then only the conversation shows it.
    const told = /** @type {import("./state.js").Message[]} */ ([...state.group("message").values()]).findLast(({ kind }) => kind === "done")?.id;
    if (told !== this.#told) before?.delete("done");
    this.#told = told;
    if (mission?.status === "done") held.set("done", `Its orders are done: ${mission.text}`);
    if (result) held.set("result", `It has ${result.won ? "won" : "lost"} the game. ${result.text}`);
    this.#held = held;
    for (const [kind, text] of before && this.#wanted ? held : []) {
      const news = ALWAYS.includes(kind) ? before?.get(kind) !== text : !before?.has(kind) && this.#due(kind);
      if (news) this.#tell(name, kind, text);
    }
  }

  /** Is called for as long as no frames come. @param {import("./state.js").State} state */
  silence({ facts: { name = "", result } }) {
    if (!this.#wanted || result || !this.#held || this.#held.has("errant")) return;
    this.#held.set("errant", "");
    if (this.#due("errant")) this.#tell(name, "errant", "Errant has stopped, or cannot be reached.");
  }

  /** @param {string} kind */
  #due(kind) {
    return Date.now() - (this.#toldAt.get(kind) ?? 0) > QUIET;
  }

  /** @param {string} name @param {string} kind @param {string} body */
  #tell(name, kind, body) {
    this.#toldAt.set(kind, Date.now());
    if (document.hidden) this.unseen++;
    try {
      if (Notification.permission === "granted") new Notification(name, { body, icon: "icon.svg" }).addEventListener("click", () => focus());
    } catch {
      navigator.vibrate?.(200); // A phone's browser has none for a page like this.
    }
  }
}
