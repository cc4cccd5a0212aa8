// The tabs below the map: the timeline of decisions, the four memories, the players and the hero's property.

import { el, find, part, refill } from "./dom.js";
import { LISTS, SHEETS, foldReflexes } from "./sheets.js";
import { spaced } from "./words.js";

/** @typedef {keyof typeof SHEETS | keyof typeof LISTS} Tab */

/** @type {Tab[]} */
const TABS = ["decisions", "cells", "events", "actions", "shortages", "players", "property"];
const MOST_ROWS = 200;
/** The least time between two drawings, in milliseconds. */
const EVERY = 500;

/** @param {Tab} tab @returns {tab is keyof typeof LISTS} */
function isList(tab) {
  return Object.hasOwn(LISTS, tab);
}

export class Tabs {
  /** @type {Tab} */
  #tab = "decisions";
  #search = find("search", HTMLInputElement);
  #sheet = part("sheet");
  #stale = true;
  #drawnAt = -Infinity;
  /** Counts drawings, so that a slow answer cannot replace a newer one. */
  #asked = 0;
  #pressed = false;
  /** The decisions made before the page was opened. @type {{world?: string, rows: {id: number}[]}} */
  #earlier = { rows: [] };
  #state;
  #map;
  #live;

  /**
   * A live hero is searched in its database, and a replay in what has been played of it.
   * @param {import("./state.js").State} state @param {import("./map.js").MapView} map @param {boolean} live
   */
  constructor(state, map, live) {
    this.#state = state;
    this.#map = map;
    this.#live = live;
    for (const [i, tab] of TABS.entries()) {
      part(`tab-${tab}`).addEventListener("click", () => this.#show(tab));
      part(`tab-${tab}`).addEventListener("keydown", (event) => {
        const step = { ArrowLeft: TABS.length - 1, ArrowRight: 1 }[event.key];
        if (!step) return;
        event.stopPropagation();
        this.#show(TABS[(i + step) % TABS.length]);
        part(`tab-${this.#tab}`).focus();
      });
    }
    this.#search.addEventListener("input", () => this.#show(this.#tab));
    this.#sheet.addEventListener("click", ({ target }) => {
      if (target instanceof Element && !target.closest("button")) target.closest("tr")?.querySelector("button")?.click();
    });
    // A row that is replaced between press and release would lose its click.
    this.#sheet.addEventListener("pointerdown", () => (this.#pressed = true));
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (this.#pressed = false));
    this.#show(this.#tab);
  }

  /** @param {Tab} tab */
  #show(tab) {
    if (tab !== this.#tab) this.#search.value = "";
    this.#tab = tab;
    for (const other of TABS) Object.assign(part(`tab-${other}`), { ariaSelected: String(other === tab), tabIndex: other === tab ? 0 : -1 });
    this.#sheet.setAttribute("aria-labelledby", `tab-${tab}`);
    Object.assign(this.#sheet, { className: tab, scrollTop: 0 });
    void this.#draw();
  }

  /** Redraws if there is news, but not under somebody who has scrolled down to read. @param {number} now */
  update(now) {
    const tab = this.#tab;
    this.#stale ||= this.#state.touched(isList(tab) || tab === "actions" ? "tick" : SHEETS[tab].group, "world");
    if (!this.#stale || this.#pressed || this.#sheet.scrollTop > 0 || now - this.#drawnAt < EVERY) return;
    this.#drawnAt = now;
    void this.#draw();
  }

  async #draw() {
    const tab = this.#tab, asked = ++this.#asked, words = spaced(this.#search.value).toLowerCase().split(/\s+/).filter(Boolean);
    const wanted = (/** @type {string} */ text) => words.every((word) => spaced(text).toLowerCase().includes(word));
    this.#stale = false;
    if (isList(tab)) return this.#table(LISTS[tab].columns, LISTS[tab].rows(this.#state, this.#map, wanted));
    const sheet = /** @type {import("./sheets.js").Sheet<{id: number}>} */ (/** @type {unknown} */ (SHEETS[tab]));
    // Decisions are long, and the frames keep the timeline up to date, so earlier ones are fetched only once.
    const timeline = tab === "decisions" && !words.length, { world } = this.#state.facts;
    if (this.#live && timeline && world !== undefined && this.#earlier.world !== world) {
      this.#earlier = { world, rows: [] };
      this.#earlier.rows = (await this.#fetch(tab, words)) ?? [];
    }
    const stored = this.#live && !timeline ? await this.#fetch(tab, words) : null;
    if (asked !== this.#asked || this.#pressed) {
      this.#stale = true;
      return;
    }
    const held = () => /** @type {{id: number}[]} */ ([...this.#state.group(sheet.group).values()]).filter((row) => wanted(Object.values(row).join(" ")));
    const byID = new Map([...(timeline ? this.#earlier.rows : []), ...(stored ?? held())].map((row) => [row.id, row]));
    const rows = [...byID.values()].sort((a, b) => b.id - a.id).slice(0, MOST_ROWS);
    this.#table(sheet.columns, (tab === "decisions" ? foldReflexes(/** @type {import("./state.js").Brief[]} */ (rows)) : rows).map((row) => sheet.cells(row, this.#state)));
  }

  /** @param {Tab} tab @param {string[]} words @returns {Promise<{id: number}[] | null>} null if the hero cannot be reached */
  async #fetch(tab, words) {
    try {
      const response = await fetch(`api/memory/${tab}?${new URLSearchParams({ q: words.join(" "), limit: String(MOST_ROWS) })}`);
      return response.ok ? await response.json() : null;
    } catch {
      return null;
    }
  }

  /** @param {string[]} columns @param {import("./dom.js").Child[][]} rows */
  #table(columns, rows) {
    refill(this.#sheet,
      !rows.length && el("p", "quiet", this.#search.value ? "Nothing matches." : "Nothing yet."),
      rows.length > 0 && el("table", "",
        el("thead", "", el("tr", "", ...columns.map((title) => el("th", "", title)))),
        el("tbody", "", ...rows.map((cells) => el("tr", "", ...cells.map((cell) => el("td", "", cell)))))),
      rows.length >= MOST_ROWS && el("p", "quiet", `These are the latest ${MOST_ROWS}. Search to reach older ones.`));
  }
}
