// The tabs below the map: the timeline of decisions, the four memories, the players and the hero's property.

import { el, find, part, refill, setText, textOf } from "./dom.js";
import { ROOM_LIST } from "./rooms.js";
import { LISTS, SHEETS, foldReflexes } from "./sheets.js";
import { holdsWords, wordsOf } from "./words.js";

/** @typedef {keyof typeof SHEETS | keyof typeof LISTS} Tab */
/** @typedef {{id: number}} Row */
/**
 * Where the rows come from: a hero that is playing, or a recording.
 * @typedef {object} Source
 * @property {(sheet: {group: string, route: string}, words: string[], matches: (row: Row) => boolean, most: number) => Promise<{rows: Row[], note: string}>} rows
 *   at least the latest so many that hold the words, and a note if some may be missing
 * @property {(id: number) => Promise<import("./state.js").Decision | undefined>} decision with its prompt and options
 */

/** @type {Tab[]} */
const TABS = ["decisions", "cells", "events", "actions", "shortages", "players", "property"];
const MOST_ROWS = 200;
/** The least time between two drawings, in milliseconds. A search may read every row, and so is repeated less often. */
const EVERY = 500, EVERY_SEARCH = 2000;

/** @param {Tab} tab @returns {tab is keyof typeof LISTS} */
function isList(tab) {
  return Object.hasOwn(LISTS, tab);
}

export class Tabs {
  /** @type {Tab} */
  #tab = "decisions";
  #search = find("search", HTMLInputElement);
  #sheet = part("sheet");
  /** Stale rows are behind, and void ones may be wrong. */
  #stale = true;
  #void = false;
  /** How many drawings are waiting for their rows. */
  #drawing = 0;
  #drawnAt = -Infinity;
  /** Counts drawings, so that a slow answer cannot replace a newer one. */
  #asked = 0;
  #pressed = false;
  /** What each row shows, for searching. @type {WeakMap<Row, string>} */
  #texts = new WeakMap();
  #state;
  #map;

  /** @param {import("./state.js").State} state @param {import("./map.js").MapView} map @param {Source} source */
  constructor(state, map, source) {
    this.#state = state;
    this.#map = map;
    this.source = source;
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
    Object.assign(this.#sheet, { className: tab, scrollTop: 0, ariaBusy: "true" });
    void this.#draw();
  }

  /** Redraws if there is news, but not under somebody who has scrolled down to read. @param {number} now */
  update(now) {
    const tab = this.#tab;
    setText(part("tab-cells"), this.#state.facts.console ? "Rooms" : "Cells");
    this.#stale ||= this.#state.touched(isList(tab) ? "tick" : SHEETS[tab].group, "link", "end");
    const due = now - this.#drawnAt >= (this.#search.value ? EVERY_SEARCH : EVERY);
    // After a key frame, as on a restart or a jump, the rows that somebody is reading may no longer be true.
    this.#void ||= this.#state.touched();
    const reading = this.#sheet.scrollTop > 0 && !this.#void;
    this.#sheet.ariaBusy = this.#stale || this.#drawing ? "true" : null;
    if (!this.#stale || this.#drawing || this.#pressed || reading || !due || !this.#sheet.checkVisibility()) return;
    this.#drawnAt = now;
    void this.#draw();
  }

  async #draw() {
    const tab = this.#tab, asked = ++this.#asked, words = wordsOf(this.#search.value);
    this.#stale = this.#void = false;
    if (isList(tab)) {
      const { columns, rows } = tab === "cells" && this.#state.facts.console ? ROOM_LIST : LISTS[tab];
      return this.#table(columns, rows(this.#state, this.#map).map((cells) => line(columns, cells)).filter((row) => holdsWords(textOf(row), words)), "");
    }
    const sheet = /** @type {import("./sheets.js").Sheet<Row>} */ (/** @type {unknown} */ (SHEETS[tab]));
    this.#drawing++;
    const found = await this.#find(sheet, words).catch(() => null);
    this.#drawing--;
    if (!found || asked !== this.#asked || this.#pressed) this.#stale = true;
    else this.#table(sheet.columns, found.rows.map((row) => line(sheet.columns, sheet.cells(row, this.source))), found.note);
  }

  /** A search finds whatever the table shows without one, and the older rows that the source can find. @param {import("./sheets.js").Sheet<Row>} sheet @param {string[]} words */
  async #find(sheet, words) {
    const latest = (/** @type {Iterable<Row>} */ rows) => [...rows].sort((a, b) => b.id - a.id).slice(0, MOST_ROWS);
    const matches = (/** @type {Row} */ row) => {
      if (!this.#texts.has(row)) this.#texts.set(row, textOf(line(sheet.columns, sheet.cells(row, this.source))));
      return holdsWords(this.#texts.get(row) ?? "", words);
    };
    let { rows, note } = await this.source.rows(sheet, [], matches, MOST_ROWS);
    let more = rows.length >= MOST_ROWS;
    rows = latest(rows);
    if (sheet.group === "decision") rows = foldReflexes(/** @type {import("./state.js").Brief[]} */ (rows));
    if (words.length) {
      const older = await this.source.rows(sheet, words, matches, MOST_ROWS);
      rows = latest(new Map([...older.rows, ...rows.filter(matches)].map((row) => [row.id, row])).values());
      [more, note] = [rows.length >= MOST_ROWS, older.note];
    }
    return { rows, note: more ? `These are the latest ${MOST_ROWS}. Search to reach older ones.` : note };
  }

  /** @param {string[]} columns @param {HTMLElement[]} rows @param {string} note */
  #table(columns, rows, note) {
    refill(this.#sheet,
      !rows.length && el("p", "quiet", this.#search.value ? "Nothing matches." : "Nothing yet."),
      rows.length > 0 && el("table", "", el("thead", "", el("tr", "", ...columns.map((title) => el("th", "", title)))), el("tbody", "", ...rows)),
      note && el("p", "quiet", note));
  }
}

/** @param {string[]} columns @param {import("./dom.js").Child[]} cells */
function line(columns, cells) {
  return el("tr", "", ...cells.map((cell, i) => {
    const element = el("td", "", cell instanceof Node || !cell ? cell : el("span", "", cell));
    element.dataset.column = columns[i];
    return element;
  }));
}
