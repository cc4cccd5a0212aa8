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
  observe({ facts: { name = "", tick, status, mission, result } }) {
    if (tick === undefined) return;
    const held = new Map(status?.attention.map(({ kind, text }) => [kind, text])), before = this.#held;
    if (mission?.status === "done") held.set("done", `Its orders are done: ${mission.text}`);
    if (result) held.set("result", `It has ${result.won ? "won" : "lost"} the game. ${result.text}`);
    this.#held = held;
    for (const [kind, text] of before && this.#wanted ? held : []) {
      const news = ALWAYS.includes(kind) ? before?.get(kind) !== text : !before?.has(kind) && Date.now() - (this.#toldAt.get(kind) ?? 0) > QUIET;
      if (news) this.#tell(name, kind, text);
    }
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
