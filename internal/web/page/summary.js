// What has happened lately: on coming back to the page, and whenever it is asked for.

import { fetchJSON } from "./api.js";
import { el, fill, find, part } from "./dom.js";
import { saved } from "./saved.js";
import { duration } from "./words.js";

/**
 * @typedef {object} Digest
 * @property {string} headline
 * @property {number} ticks
 * @property {number} deaths
 * @property {unknown[]} orders
 * @property {unknown[]} stuck
 * @property {unknown[]} speakers
 * @property {{title: string, lines: {time?: string, text: string, bad?: boolean}[]}[]} sections
 */

/** In milliseconds: a gap in watching that counts as being away, one that is always reported on, and how far a first visit looks back. */
const AWAY = 30_000, LONG_AWAY = 600_000, FIRST_VISIT = 86_400_000;
/** So many ticks are worth a report, though nothing stands out in them. */
const MANY_TICKS = 500;

export class Summary {
  #span = find("summary-span", HTMLSelectElement);
  /** When this page last showed the hero, or 0 if it has yet to. */
  #watched = 0;
  #conversation;

  /** @param {import("./conversation.js").Conversation} conversation */
  constructor(conversation) {
    this.#conversation = conversation;
    part("open-summary").addEventListener("click", () => {
      find("summary", HTMLDialogElement).showModal();
      void this.#fillDialog();
    });
    this.#span.addEventListener("change", () => void this.#fillDialog());
  }

  async #fillDialog() {
    const since = this.#span.value;
    const body = await fetchJSON("api/summary", since ? { since } : {}).then(draw, () => el("p", "bad", "Errant cannot be reached. errant inspect summary prints the same."));
    if (since === this.#span.value) fill(part("summary-body"), body);
  }

  /** Follows each live frame. @param {import("./state.js").State} state */
  observe({ facts: { name, tick } }) {
    const now = Date.now(), gap = now - this.#watched, key = `watched ${name}`;
    if (tick === undefined || document.hidden || gap < 1000) return;
    const last = Number(saved(key));
    this.#watched = now;
    saved(key, String(now));
    if (gap >= AWAY) void this.#welcome(last ? Math.max(now - last, 1) : 0);
  }

  /** @param {number} away in milliseconds, or 0 if this browser has never shown the hero */
  async #welcome(away) {
    /** @type {Digest | null} */
    const d = await fetchJSON("api/summary", { since: `${away || FIRST_VISIT}ms` }).catch(() => null);
    if (!d || (away < LONG_AWAY && d.ticks < MANY_TICKS && !d.deaths && !d.orders.length && !d.stuck.length && !d.speakers.length)) return;
    document.getElementById("away")?.remove();
    const title = el("strong", "", away ? `While you were away (${duration(away)})` : "In the last day");
    this.#conversation.present(Object.assign(el("div", "", title, draw(d)), { id: "away" }));
  }
}

/** @param {Digest} digest */
function draw({ headline, sections }) {
  return el("div", "digest", el("p", "", headline), ...sections.flatMap(({ title, lines }) => [
    el("h3", "", title),
    ...lines.map(({ time, text, bad }) => el("p", bad ? "bad" : "", time && el("time", "", clock(new Date(time))), text)),
  ]));
}

/** @param {Date} time */
function clock(time) {
  const today = time.toDateString() === new Date().toDateString();
  return time.toLocaleString([], { hour: "2-digit", minute: "2-digit", ...(!today && { day: "numeric", month: "short" }) });
}
