// What the page knows: the frames applied so far, from a hero or from a recording.

import { lookUp } from "./words.js";

/** @typedef {[number, number]} Pos */
/** @typedef {Record<string, number>} Bag */
/**
 * @typedef {{name?: string, glyph: string, color?: string, walk?: boolean, gives?: string, tool?: string, restores?: Bag, score?: number,
 *   label?: string, fixture?: string, part?: Pos, look?: string[]}} Kind
 */
/** @typedef {{verb?: string, needs?: Bag, tool?: string, at?: string, gives?: Bag, builds?: string}} Recipe */
/** @typedef {{hostile?: boolean, deadly?: boolean, talks?: boolean, trades?: boolean, hp?: number, missile?: boolean}} Creature */
/**
 * @typedef {object} Book
 * @property {Kind[]} kinds indexed by tile number; 0 is the unknown
 * @property {Record<string, {value?: number, restores?: Bag, look?: string}>} [items]
 * @property {Record<string, Creature>} [creatures]
 * @property {Record<string, Recipe>} [recipes]
 * @property {{id: string, text?: string}[]} [milestones]
 * @property {Pos} [wrap]
 * @property {{restores: string}} [sleep]
 * @property {unknown} [art]
 */
/** @typedef {{id: string, kind: string, name?: string, at: Pos, hp?: number, facing?: string, state?: string, items?: Bag, price?: number, look?: string, area?: string, seen?: number}} Thing */
/** @typedef {{do: string, what: string, count?: number, needs?: Step[]}} Step */
/** @typedef {{brain: string, calls: number, daily: number, tokens_in: number, tokens_out: number, cost: number, resting?: string, until?: string, working?: string}} Model */
/** @typedef {{id: number, tick: number, last: number, count: number, kind: string, from: string, name: string, text: string}} GameEvent */
/** @typedef {{id: number, tick: number, last: number, count: number, kind: string, what: string, by: string, outcome: string, why: string}} Action */
/** @typedef {{id: number, tick: number, item: string, count: number, for: string, found_by: string, made_good: number | null}} Shortage */
/** @typedef {{id: number, tick: number, slot: string, by: string, stands_in?: string, choice: string, outcome: string, millis?: number, before?: number}} Brief */
/**
 * @typedef {Brief & {model: string, options: {id: string, score: number, text?: string, p?: number, spread?: number}[],
 *   then: string[] | null, error: string,
 *   thoughts: string, goal: string, plan: string, system: string, prompt: string, schema: string, chain: string,
 *   answer: string, tokens_in: number, tokens_out: number, cost: number,
 *   state?: string, cuts?: string[], order_spread?: number, side?: Bag, request?: string}} Decision
 */
/** @typedef {{state: string, attention: {kind: string, text: string}[]}} Status */
/** @typedef {{at: Pos, area?: string}} Place */
/** A cell that has done something to the hero. @typedef {Place & {tile: string, does: string}} Trap */
/** @typedef {{id: number, tick: number, kind: string, text: string, player?: string}} Message */
/** @typedef {{text: string, state: string, done?: number, of?: number, why?: string}} Entry */
/** Of a player or a store in sight, seen is IN_SIGHT. @typedef {{name: string, place?: Place, seen?: number, gave?: Bag, got?: Bag, said?: string}} Player */
/**
 * @typedef {object} Facts
 * @property {string} name
 * @property {string} world
 * @property {number} tick
 * @property {number} tick_ms
 * @property {{state: string, why?: string}} link
 * @property {{least: number, usual: number, most: number}} lag ticks by which acts arrive late
 * @property {string} mode
 * @property {Status} status
 * @property {{id: number, text: string, bad?: boolean}} response to the latest thing that the owner did
 * @property {{won: boolean, text: string}} result of a game that is over
 * @property {Book} book
 * @property {{outside?: boolean, question?: string, secret?: boolean}} console of a game of rooms
 * @property {{origin: Pos, runs: number[][]}} sight
 * @property {Pos} at
 * @property {string} area
 * @property {Record<string, Pos>} stats
 * @property {Bag} bag
 * @property {number} capacity
 * @property {number} busy
 * @property {number} score
 * @property {number} money
 * @property {string} look
 * @property {number} dark from 0 to 100
 * @property {string} facing
 * @property {boolean} asleep
 * @property {number} lives
 * @property {number} deaths
 * @property {Bag} effects
 * @property {Bag} reached
 * @property {string[]} worn
 * @property {{text: string, orders?: string, by?: string, status?: string, why?: string, question?: string}} mission
 * @property {{steps: Entry[], rules: Entry[], round?: number, rounds?: number}} checklist
 * @property {boolean} reading a language model has yet to read the owner's last message
 * @property {(Place & {tile: string})[]} buildings
 * @property {(Place & {name: string, items?: Bag, seen: number})[]} stores
 * @property {Record<string, string>} ground what each tile is expected to do to the hero, in words
 * @property {Trap[]} traps
 * @property {string[]} notes
 * @property {{name: string, at: Pos, area?: string}[]} marks
 * @property {{subject: string, by: string, guess: Pos, from: {at: Pos, area?: string}}[]} rumours
 * @property {{id: string, count: number, by: string, stands_in?: string, held?: boolean, interrupts?: string}} goal
 * @property {string[]} agenda
 * @property {Step} plan
 * @property {number} doing the number of a step of the plan, counted from the root down
 * @property {Pos} target
 * @property {string} route a letter for each step
 * @property {{by: string, tick: number, thoughts: string, goal: string, plan: string}} mind
 * @property {{planner: string, reflex: string, choices: string[], reads: boolean, thinking: boolean, models: Model[] | null}} brains
 * @property {Bag} decided
 * @property {Bag} ticks_by
 * @property {[number, number, number, number]} usage calls, tokens in, tokens out and dollars
 */
/** @typedef {{key?: number, time: number, set?: Record<string, unknown>, unset?: string[], cells?: {area?: string, origin: Pos, cells: number[]}[], marks?: {kind: string, text: string}[]}} Frame */
/** @typedef {{area: string, x: number, y: number, tiles: Uint16Array, seen: Float64Array, version: number}} Chunk */

export const SIDE = 16;
export const IN_SIGHT = -1;

/** How many rows of each kind the page keeps after the hero has let go of them. */
const HISTORY = 400;

/** @type {Record<string, Pos>} */
export const STEPS = { n: [0, -1], e: [1, 0], s: [0, 1], w: [-1, 0], 1: [1, -1], 2: [1, 1], 3: [-1, 1], 4: [-1, -1] };

let versions = 0;

export class State {
  /** @type {Partial<Facts>} */
  facts = {};
  /** @type {Map<string, Map<string, unknown>>} */
  #groups = new Map();
  /** @type {Map<string, Chunk>} */
  chunks = new Map();
  /** The names and groups that have changed since the panels were last drawn. @type {Set<string>} */
  changed = new Set();
  /** Counts key frames, after which nothing that was drawn can be trusted. */
  epoch = 0;
  /** The time in the latest frame, and in the latest that brought a tick. */
  time = 0;
  tickTime = 0;
  /** The milliseconds between ticks, smoothed, for a game in lockstep, which names none. */
  tickGap = 0;

  /** @param {Frame} frame */
  apply(frame) {
    if (frame.key) this.#reset();
    for (const [name, value] of Object.entries(frame.set ?? {})) this.#set(name, value);
    for (const name of frame.unset ?? []) this.#set(name, null);
    if (Object.keys(frame.set ?? {}).some((name) => name === "book" || name.startsWith("kinds/"))) this.#joinKinds();
    const tick = this.facts.tick ?? 0;
    for (const { area = "", origin, cells } of frame.cells ?? []) {
      const chunk = this.#ensure(area, origin[0], origin[1]);
      for (let i = 0; i < cells.length; i += 3) {
        chunk.tiles[cells[i]] = cells[i + 1];
        chunk.seen[cells[i]] = tick - cells[i + 2];
      }
      chunk.version = ++versions;
      this.changed.add("cells");
    }
    for (const [x, y] of this.inSight()) {
      const chunk = this.chunkAt(x, y);
      if (chunk) chunk.seen[indexOf(x, y)] = tick;
    }
    this.time = frame.time;
    if (frame.set?.tick === undefined) return;
    if (!frame.key) this.tickGap += (Math.min(Math.max(frame.time - this.tickTime, 0), 1000) - this.tickGap) / (this.tickGap ? 8 : 1);
    this.tickTime = frame.time;
  }

  /** A long list of tiles comes in parts, each named for the number of its first. */
  #joinKinds() {
    const kinds = this.facts.book?.kinds ?? [];
    for (const [first, part] of /** @type {Map<string, Kind[]>} */ (this.group("kinds"))) {
      for (const [i, kind] of part.entries()) kinds[Number(first) + i] = kind;
    }
  }

  /** No row outlasts a key frame, since what became of it may be in frames that were missed. */
  #reset() {
    this.#groups.clear();
    this.facts = {};
    this.chunks.clear();
    this.epoch++;
    this.changed.add("*");
  }

  /** @param {string} name @param {unknown} value */
  #set(name, value) {
    const slash = name.indexOf("/");
    if (slash < 0) {
      Object.defineProperty(this.facts, name, { value: value ?? undefined, configurable: true, enumerable: true });
      this.changed.add(name);
      return;
    }
    const kind = name.slice(0, slash), id = name.slice(slash + 1), group = this.group(kind);
    if (value !== null) group.set(id, value);
    else if (kind === "thing" || kind === "player" || kind === "room" || kind === "text") group.delete(id);
    if (group.size > HISTORY && kind !== "sprite" && kind !== "room") group.delete(group.keys().next().value ?? "");
    this.changed.add(kind);
  }

  /** @param {string} kind @returns {Map<string, unknown>} */
  group(kind) {
    const group = this.#groups.get(kind) ?? new Map();
    this.#groups.set(kind, group);
    return group;
  }

  /** The things of this area, in sight or remembered. @returns {Thing[]} */
  things() {
    return /** @type {Thing[]} */ ([...this.group("thing").values()]).filter((t) => !t.seen || this.isHere(t.area));
  }

  /** The traps of this area whose cells still look as they did. @returns {Trap[]} */
  traps() {
    return (this.facts.traps ?? []).filter((t) => this.isHere(t.area) && this.facts.book?.kinds[this.tileAt(...t.at)]?.name === t.tile);
  }

  /** What a tile is expected to do to the hero, or "". @param {number} id */
  tileEffect(id) {
    return lookUp(this.facts.ground, this.facts.book?.kinds[id]?.name ?? "") ?? "";
  }

  /** @param {string | undefined} area */
  isHere(area) {
    return (area ?? "") === (this.facts.area ?? "");
  }

  /** @param {string} area @param {number} x @param {number} y */
  #ensure(area, x, y) {
    const key = `${x},${y},${area}`;
    const chunk = this.chunks.get(key) ?? { area, x, y, tiles: new Uint16Array(SIDE * SIDE), seen: new Float64Array(SIDE * SIDE), version: 0 };
    this.chunks.set(key, chunk);
    return chunk;
  }

  /** @param {number} x @param {number} y */
  chunkAt(x, y) {
    return this.chunks.get(`${x & -SIDE},${y & -SIDE},${this.facts.area ?? ""}`);
  }

  /** The tile's number, or 0 for a cell never seen. @param {number} x @param {number} y */
  tileAt(x, y) {
    return this.chunkAt(x, y)?.tiles[indexOf(x, y)] ?? 0;
  }

  /** @param {number} x @param {number} y */
  seenAt(x, y) {
    return this.chunkAt(x, y)?.seen[indexOf(x, y)] ?? 0;
  }

  /** The name that the game uses for a cell, on a map whose edges may join. @param {number} x @param {number} y @returns {Pos} */
  wrap(x, y) {
    const [width, height] = this.facts.book?.wrap ?? [0, 0];
    return [width ? ((x % width) + width) % width : x, height ? ((y % height) + height) % height : y];
  }

  /** @returns {Generator<Pos>} */
  *inSight() {
    const { origin, runs } = this.facts.sight ?? { origin: [0, 0], runs: [] };
    for (const [row, lengths] of runs.entries()) {
      let x = origin[0];
      for (const [i, length] of lengths.entries()) {
        for (let k = 0; i % 2 && k < length; k++) yield this.wrap(x + k, origin[1] + row);
        x += length;
      }
    }
  }

  /** Whether any of some names has changed. @param {...string} names */
  touched(...names) {
    return this.changed.has("*") || names.some((name) => this.changed.has(name));
  }
}

/** @param {number} x @param {number} y */
function indexOf(x, y) {
  return (y & (SIDE - 1)) * SIDE + (x & (SIDE - 1));
}
