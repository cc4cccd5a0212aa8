// The table of each memory.

import { copyOf } from "./art.js";
import { openDecision } from "./decision.js";
import { button, chooser, el } from "./dom.js";
import { showMap } from "./panes.js";
import { areaTitle } from "./rooms.js";
import { IN_SIGHT, SIDE } from "./state.js";
import { count, latency, listed, number, spaced } from "./words.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./dom.js").Child} Child */
/**
 * @template Row
 * @typedef {{group: string, route: string, columns: string[], cells: (row: Row, source: import("./tabs.js").Source) => Child[]}} Sheet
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
    route: "api/timeline",
    columns: ["Tick", "Slot", "By", "Choice", "Took", "How it ended"],
    cells: (d, source) => [
      number(d.tick), el("span", "quiet", d.slot), chooser(d.by, d.stands_in),
      button(String(d.id), "link", () => void openDecision(source, d), d.choice || "no usable answer"),
      el("span", "quiet", d.millis ? latency(d.millis) : "at once"),
      d.before ? el("span", "quiet", `done, after ${d.before} more like it`) : outcome(d.outcome),
    ],
  },
  /** @type {Sheet<import("./state.js").GameEvent>} */
  events: {
    group: "event",
    route: "api/memory/events",
    columns: ["Tick", "Kind", "Who", "What"],
    cells: (e) => [number(e.tick), el("span", "quiet", e.kind), e.name || e.from, e.text + times(e.count)],
  },
  /** @type {Sheet<import("./state.js").Action>} */
  actions: {
    group: "action",
    route: "api/memory/actions",
    columns: ["Tick", "Kind", "By", "What", "Ticks", "How it ended"],
    cells: (a) => [
      number(a.tick), el("span", "quiet", a.kind), chooser(a.by), el("span", a.kind === "goal" ? "code" : "code quiet", a.what + times(a.count)),
      a.last - a.tick || "", outcome(a.outcome + (a.why ? `: ${a.why}` : "")),
    ],
  },
  /** @type {Sheet<import("./state.js").Shortage>} */
  shortages: {
    group: "shortage",
    route: "api/memory/shortages",
    columns: ["Tick", "Missing", "For", "Option removed", "Found by", "Made good"],
    cells: (s) => [
      number(s.tick), `${s.count} ${spaced(s.item)}`, spaced(s.for.slice(s.for.indexOf(":") + 1)), el("span", "code", s.for),
      el("span", "quiet", s.found_by === "refusal" ? "the server" : "its own check"),
      s.made_good === null ? el("span", "bad", "not yet") : el("span", "good", `tick ${number(s.made_good)}, after ${count(s.made_good - s.tick, "tick")}`),
    ],
  },
};

/** @typedef {import("./map.js").MapView} MapView */

/** The tables that the page makes from what it holds, and never fetches. */
export const LISTS = {
  cells: { columns: ["", "What", "Cells", "Nearest", "Last seen"], rows: cellRows },
  players: { columns: ["Name", "Where", "Last seen", "Gifts", "Last said"], rows: playerRows },
  property: { columns: ["", "What", "Where", "Last seen", "Holds"], rows: propertyRows },
};

/** @param {State} state @param {import("./state.js").Pos} at */
function stepsTo({ facts: { at: [heroX, heroY] = [0, 0] } }, [x, y]) {
  return Math.abs(x - heroX) + Math.abs(y - heroY);
}

/** A place, as a link that shows it if it is on this map. @param {State} state @param {MapView} map @param {string} key @param {import("./state.js").Place} place */
function placeLink(state, map, key, { at, area }) {
  if (state.facts.console) return areaTitle(state, area);
  if (!state.isHere(area)) return `${at.join(", ")} in ${area}`;
  return button(key, "link", () => {
    map.camera.lookAt(at[0] + 0.5, at[1] + 0.5);
    map.cursor = at;
    showMap();
  }, `${at.join(", ")} (${stepsTo(state, at)} away)`);
}

/** @param {number} seen */
function lastSeen(seen) {
  return seen === IN_SIGHT ? "in sight" : `tick ${number(seen)}`;
}

/** Other players, the last seen first. @param {State} state @param {MapView} map @returns {Child[][]} */
function playerRows(state, map) {
  const players = /** @type {import("./state.js").Player[]} */ ([...state.group("player").values()]);
  const recency = (/** @type {{seen?: number}} */ { seen = 0 }) => (seen === IN_SIGHT ? Number.MAX_SAFE_INTEGER : seen);
  return players.sort((a, b) => recency(b) - recency(a)).map(({ name, place, seen = 0, gave, got, said = "" }) => {
    const gifts = [gave && `gave ${listed(gave)}`, got && `got ${listed(got)}`].filter(Boolean).join("; ");
    return [el("strong", "", name), place && placeLink(state, map, name, place), place ? lastSeen(seen) : "never", gifts, said];
  });
}

/** The hero's stores, and then its buildings. @param {State} state @param {MapView} map @returns {Child[][]} */
function propertyRows(state, map) {
  const { stores = [], buildings = [], book } = state.facts, { art } = map.terrain;
  const picture = (/** @type {string} */ tile) => copyOf(art.tile(Math.max(book?.kinds.findIndex((k) => k.name === tile) ?? 0, 0), 0));
  /** @type {[Child, string, Child, Child, string][]} */
  const rows = [];
  for (const s of stores) {
    const pile = copyOf(art.figure({ id: "", kind: "pile", at: s.at }));
    rows.push([pile, `store: ${spaced(s.name)}`, placeLink(state, map, `store ${s.at}`, s), lastSeen(s.seen), listed(s.items) || "nothing"]);
  }
  for (const b of buildings) rows.push([picture(b.tile), spaced(b.tile), placeLink(state, map, `building ${b.at}`, b), "", ""]);
  return rows;
}

/**
 * The cell memory: rumours, marks, traps and things, then each kind of tile, rarest first.
 * @param {State} state
 * @param {MapView} map
 * @returns {Child[][]}
 */
function cellRows(state, map) {
  const { area, tick = 0, rumours = [], marks = [] } = state.facts, { art } = map.terrain;
  const far = (/** @type {import("./state.js").Pos} */ at) => stepsTo(state, at);
  /** @param {string} key @param {import("./state.js").Pos} at */
  const place = (key, at) => placeLink(state, map, key, { at, area });
  const when = (/** @type {number} */ seen) => lastSeen(seen === tick ? IN_SIGHT : seen);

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
  for (const t of state.traps()) rows.push(["✕", `${spaced(t.tile)} that ${t.does}`, "", place(`trap ${t.at}`, t.at), when(state.seenAt(...t.at))]);
  for (const [id, tile] of [...tiles].sort(([, a], [, b]) => a.cells - b.cells)) {
    const title = [art.title(id), state.tileEffect(id)].filter(Boolean).join(": ");
    rows.push([copyOf(art.tile(id, 0)), title, number(tile.cells), place(`tile ${id}`, tile.at), when(tile.seen)]);
  }
  for (const t of state.things()) {
    rows.push([copyOf(art.figure(t)), t.name ? `${t.name} (${spaced(t.kind)})` : spaced(t.kind), "", place(`thing ${t.id}`, t.at), when(t.seen ?? tick)]);
  }
  return rows;
}
