// The table of each memory.

import { copyOf } from "./art.js";
import { openDecision } from "./decision.js";
import { button, chooser, el } from "./dom.js";
import { SIDE } from "./state.js";
import { count, latency, number, spaced } from "./words.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./dom.js").Child} Child */
/**
 * @template Row
 * @typedef {{group: string, columns: string[], cells: (row: Row, state: State) => Child[]}} Sheet
 */

/** @param {string} text */
function outcome(text) {
  const tone = text.startsWith("done") ? "good" : /^(failed|refused|late)/.test(text) ? "bad" : text ? "quiet" : "";
  return el("span", tone, text || "running");
}

/** @param {number} n */
function times(n) {
  return n > 1 ? ` ×${n}` : "";
}

/**
 * Shows a run of the built-in policy's reflexes, such as the blows of one fight, as its latest.
 * @param {import("./state.js").Brief[]} rows newest first
 */
export function foldReflexes(rows) {
  /** @type {import("./state.js").Brief[]} */
  const folded = [];
  for (const row of rows) {
    const last = folded.at(-1), reflex = (/** @type {typeof row} */ d) => d.slot === "reflex" && d.by === "rules";
    if (last && reflex(last) && reflex(row) && last.tick - row.tick < 30) last.before = (last.before ?? 0) + 1;
    else folded.push({ ...row });
  }
  return folded;
}

export const SHEETS = {
  /** @type {Sheet<import("./state.js").Brief>} */
  decisions: {
    group: "decision",
    columns: ["Tick", "Slot", "By", "Choice", "Took", "How it ended"],
    cells: (d, state) => [
      number(d.tick), el("span", "quiet", d.slot), chooser(d.by, d.stands_in),
      button(String(d.id), "link", () => openDecision(state, d), d.choice || "no usable answer"),
      el("span", "quiet", d.millis ? latency(d.millis) : "at once"),
      d.before ? el("span", "quiet", `after ${d.before} more like it`) : outcome(d.outcome),
    ],
  },
  /** @type {Sheet<import("./state.js").GameEvent>} */
  events: {
    group: "event",
    columns: ["Tick", "Kind", "Who", "What"],
    cells: (e) => [number(e.tick), el("span", "quiet", e.kind), e.name || e.from, e.text + times(e.count)],
  },
  /** @type {Sheet<import("./state.js").Action>} */
  actions: {
    group: "action",
    columns: ["Tick", "Kind", "By", "What", "Ticks", "How it ended"],
    cells: (a) => [
      number(a.tick), el("span", "quiet", a.kind), chooser(a.by), el("span", a.kind === "goal" ? "code" : "code quiet", a.what + times(a.count)),
      a.last - a.tick || "", outcome(a.outcome + (a.why ? `: ${a.why}` : "")),
    ],
  },
  /** @type {Sheet<import("./state.js").Shortage>} */
  shortages: {
    group: "shortage",
    columns: ["Tick", "Missing", "For", "Option removed", "Found by", "Made good"],
    cells: (s) => [
      number(s.tick), `${s.count} ${spaced(s.item)}`, spaced(s.for.slice(s.for.indexOf(":") + 1)), el("span", "code", s.for),
      el("span", "quiet", s.found_by === "refusal" ? "the server" : "its own check"),
      s.made_good === null ? el("span", "bad", "not yet") : el("span", "good", `tick ${number(s.made_good)}, after ${count(s.made_good - s.tick, "tick")}`),
    ],
  },
};

export const CELL_COLUMNS = ["", "What", "Cells", "Nearest", "Last seen"];

/**
 * The cell memory: rumours, marks and things, then each kind of tile, rarest first.
 * @param {State} state
 * @param {import("./map.js").MapView} map
 * @param {(text: string) => boolean} wanted
 * @returns {Child[][]}
 */
export function cellRows(state, map, wanted) {
  const { at: [heroX, heroY] = [0, 0], tick = 0, rumours = [], marks = [] } = state.facts, { art } = map.terrain;
  const far = (/** @type {import("./state.js").Pos} */ [x, y]) => Math.abs(x - heroX) + Math.abs(y - heroY);
  /** @param {string} key @param {import("./state.js").Pos} at */
  const place = (key, at) => button(key, "link", () => {
    map.camera.lookAt(at[0] + 0.5, at[1] + 0.5);
    map.cursor = at;
  }, `${at.join(", ")} (${far(at)} away)`);
  const when = (/** @type {number} */ seen) => (seen === tick ? "in sight" : `tick ${number(seen)}`);

  /** @type {Map<number, {cells: number, at: import("./state.js").Pos, seen: number}>} */
  const tiles = new Map();
  for (const chunk of state.chunks.values()) {
    if (!state.isHere(chunk.area)) continue;
    chunk.tiles.forEach((id, i) => {
      /** @type {import("./state.js").Pos} */
      const at = [chunk.x + (i % SIDE), chunk.y + Math.floor(i / SIDE)];
      const tile = tiles.get(id) ?? { cells: 0, at, seen: chunk.seen[i] };
      if (far(at) < far(tile.at)) Object.assign(tile, { at, seen: chunk.seen[i] });
      tile.cells++;
      if (id) tiles.set(id, tile);
    });
  }
  /** @type {[Child, string, Child, Child, Child][]} */
  const rows = [];
  for (const r of rumours) rows.push(["?", `rumour of ${spaced(r.subject)}`, "", place(`rumour ${r.subject}`, r.guess), `heard from ${r.by}`]);
  for (const m of marks) rows.push(["◎", `mark: ${spaced(m.name)}`, "", place(`mark ${m.name}`, m.at), ""]);
  for (const [id, tile] of [...tiles].sort(([, a], [, b]) => a.cells - b.cells)) {
    rows.push([copyOf(art.tile(id, 0)), art.title(id), number(tile.cells), place(`tile ${id}`, tile.at), when(tile.seen)]);
  }
  for (const t of state.things()) {
    rows.push([copyOf(art.figure(t)), t.name ? `${t.name} (${spaced(t.kind)})` : spaced(t.kind), "", place(`thing ${t.id}`, t.at), when(t.seen ?? tick)]);
  }
  return rows.filter((row) => wanted(row[1]));
}
