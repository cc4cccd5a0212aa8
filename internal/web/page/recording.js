// A recording, fetched a segment at a time, and the rows that it holds up to any frame.

/** @typedef {import("./state.js").Frame} Frame */
/** @typedef {{frames: number, cut: boolean, starts: number[], marks: {frame: number, tick: number, kind: string, text: string}[]}} Index */
/** @typedef {{id: number, outcome?: string}} Row */
/** The last state of each row in some frames, by group and id. @typedef {{world: unknown, groups: Map<string, Map<number, Row>>}} Rows */

/** How many segments are kept parsed, and how many may be fetched ahead. */
const FEW = 4, MOST_AHEAD = 20;
const GROUPS = ["event", "action", "shortage", "decision"];

export class Recording {
  /** @type {Map<number, Frame[]>} */
  #parsed = new Map();
  /** The texts of a recording whose server has gone. @type {string[]} */
  #ahead = [];
  /** @type {Map<number, Rows>} */
  #rows = new Map();

  /** @param {Index} index */
  constructor(index) {
    this.index = index;
  }

  /** Fetches all of a short recording, so that it can be played after Errant has stopped. @returns {Promise<boolean>} */
  async fetchAhead() {
    if (this.index.starts.length > MOST_AHEAD) return false;
    this.#ahead = await Promise.all(this.index.starts.map((_, n) => this.#text(n)));
    return true;
  }

  /** @param {number} n */
  async #text(n) {
    const response = await fetch(`api/segments/${n}`);
    if (!response.ok) throw new Error(response.statusText);
    return response.text();
  }

  /** The number of the segment that holds a frame. @param {number} frame */
  segmentOf(frame) {
    return this.index.starts.findLastIndex((start) => start <= frame);
  }

  /** Whether a frame is the last of a recording whose run was killed, or is still going. @param {number} frame */
  breaksOffAt(frame) {
    return this.index.cut && frame === this.index.frames - 1;
  }

  /** A segment, if it is at hand. @param {number} n */
  peek(n) {
    return this.#parsed.get(n);
  }

  /** Fetches a segment, and keeps it at hand. @param {number} n */
  async load(n) {
    const frames = await this.#segment(n);
    if (this.#parsed.size >= FEW) this.#parsed.clear();
    this.#parsed.set(n, frames);
  }

  /** @param {number} n @returns {Promise<Frame[]>} */
  async #segment(n) {
    const { starts, frames } = this.index;
    return this.peek(n) ?? (this.#ahead[n] ?? (await this.#text(n))).split("\n").slice(0, (starts[n + 1] ?? frames) - starts[n]).map((line) => JSON.parse(line));
  }

  /**
   * The rows of a group as they stood at a frame. It reads back through earlier segments until it has enough that are wanted.
   * @param {string} group @param {number} frame @param {(row: Row) => boolean} wanted @param {number} enough
   */
  async rowsAt(group, frame, wanted, enough) {
    const last = this.segmentOf(frame), present = rowsIn((await this.#segment(last)).slice(0, frame - this.index.starts[last] + 1), this.breaksOffAt(frame));
    const all = new Map(present.groups.get(group)), found = [...all.values()].filter(wanted);
    for (let n = last - 1; n >= 0 && found.length < enough; n--) {
      const earlier = this.#rows.get(n) ?? rowsIn(await this.#segment(n), true);
      this.#rows.set(n, earlier);
      if (earlier.world !== present.world) break;
      for (const [id, row] of earlier.groups.get(group) ?? []) {
        if (all.has(id)) continue;
        all.set(id, row);
        if (wanted(row)) found.push(row);
      }
    }
    return found;
  }

  /** The latest value of a fact at or before a frame, or undefined. @param {string} name @param {number} frame */
  async factAt(name, frame) {
    for (let n = this.segmentOf(frame); n >= 0; n--) {
      const holder = (await this.#segment(n)).slice(0, frame - this.index.starts[n] + 1).findLast((f) => f.set?.[name] !== undefined);
      if (holder) return holder.set?.[name];
    }
    return undefined;
  }
}

/**
 * Format 1 lacks the end of a run's last goal, and of any that ended in ticks which it skipped. Such a row must not seem to be running.
 * @param {Frame[]} frames from a key frame on
 * @param {boolean} past whether these frames are not the last word on a row that still runs
 * @returns {Rows}
 */
function rowsIn(frames, past) {
  /** @type {Rows} */
  const rows = { world: undefined, groups: new Map(GROUPS.map((group) => [group, new Map()])) };
  const close = (/** @type {Map<number, Row> | undefined} */ group, /** @type {number} */ id, /** @type {string} */ outcome) => {
    const row = group?.get(id);
    if (row?.outcome === "" || row?.outcome === "queued") group?.set(id, { ...row, outcome });
  };
  const closeAll = (/** @type {string} */ outcome) => rows.groups.forEach((group) => group.forEach((_, id) => close(group, id, outcome)));
  for (const { key, set = {}, unset = [] } of frames) {
    if (key && set.world !== rows.world) rows.groups.forEach((group) => group.clear());
    if (key) rows.world = set.world;
    for (const [name, value] of Object.entries(set)) {
      const [group, id] = name.split("/");
      rows.groups.get(group)?.set(Number(id), /** @type {Row} */ (value));
    }
    for (const [group, id] of unset.map((name) => name.split("/"))) close(rows.groups.get(group), Number(id), "its end was not recorded");
    if (/** @type {{state?: string} | undefined} */ (set.link)?.state === "closed") closeAll("stopped");
  }
  if (past) closeAll("its end was not recorded");
  return rows;
}
