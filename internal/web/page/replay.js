// Frames from a recording, with the controls to move about in it.

import { brush, el, fill, find, part } from "./dom.js";
import { number } from "./words.js";

/** @typedef {import("./state.js").Frame} Frame */

const MARKS = [
  { kind: "shortage", title: "Shortages", colour: "#7c7694" },
  { kind: "milestone", title: "Milestones", colour: "#ffd166" },
  { kind: "death", title: "Deaths", colour: "#ff6b6b" },
];
/** A run that was faster than this is replayed at the usual pace. */
const FASTEST_TICK = 50, USUAL_TICK = 450;

/** Moving on by more frames than this is a jump, whose news is not told. */
const JUMP = 50;

export class Replay {
  #scrubber = find("scrubber", HTMLInputElement);
  #speed = find("replay-speed", HTMLSelectElement);
  #listeners = new AbortController();
  #loading = false;
  #trouble = "";
  /** The frame that is shown, and the one that should be. The second has a fraction while playing. */
  #shown = -1;
  #wanted = 0;
  #playing = true;
  #last = 0;
  #recording;
  #state;
  #deliver;

  /** @param {import("./recording.js").Recording} recording @param {import("./state.js").State} state @param {(frame: Frame, quietly: boolean) => void} deliver */
  constructor(recording, state, deliver) {
    const { signal } = this.#listeners, last = recording.index.frames - 1;
    this.#recording = recording;
    this.#state = state;
    this.#deliver = deliver;
    part("replay").hidden = false;
    this.#scrubber.max = String(last);
    this.#scrubber.addEventListener("input", () => (this.#wanted = this.#scrubber.valueAsNumber), { signal });
    part("replay-play").addEventListener("click", () => {
      if (!this.#playing && this.#shown === last) this.#wanted = 0;
      this.#play(!this.#playing);
    }, { signal });
    this.#play(true);
    this.#offerMarks();
  }

  /** Shows the last frame, and puts the controls away. */
  async close() {
    const last = this.#recording.index.frames - 1;
    this.#listeners.abort();
    await this.#recording.load(this.#recording.segmentOf(last));
    this.#wanted = last;
    this.advance(this.#last);
    part("replay").hidden = true;
  }

  #offerMarks() {
    const { marks, frames } = this.#recording.index, jump = find("replay-jump", HTMLSelectElement);
    const canvas = Object.assign(find("replay-marks", HTMLCanvasElement), { width: 600, height: 8 }), pen = brush(canvas);
    fill(jump, new Option("Jump…", ""));
    for (const { kind, title, colour } of MARKS) {
      const own = marks.filter((mark) => mark.kind === kind);
      pen.fillStyle = colour;
      for (const mark of own) pen.fillRect(Math.floor(598 * mark.frame / frames), kind === "shortage" ? 5 : 0, 2, 8);
      const group = el("optgroup", "", ...own.slice(0, 2000).map((mark) => new Option(`${number(mark.tick)}: ${mark.text}`, String(mark.frame))));
      if (own.length) jump.insertBefore(Object.assign(group, { label: title }), jump.children[kind === "death" ? 2 : 1] ?? null);
    }
    jump.addEventListener("change", () => {
      if (jump.value) this.#wanted = Number(jump.value);
      jump.value = ""; // So that the same one can be chosen again.
    }, { signal: this.#listeners.signal });
  }

  /** @param {boolean} playing */
  #play(playing) {
    this.#playing = playing;
    fill(part("replay-play"), playing ? "Pause" : "Play");
  }

  /** How long one tick takes on screen. */
  get tickMS() {
    const own = this.#state.facts.tick_ms || Math.min(this.#state.tickGap, USUAL_TICK);
    return (own < FASTEST_TICK ? USUAL_TICK : own) / Number(this.#speed.value);
  }

  /** Moves on by the time that has passed. @param {number} now */
  advance(now) {
    const { frames, starts } = this.#recording.index;
    if (this.#playing && !this.#loading) this.#wanted = Math.min(this.#wanted + Math.min(now - this.#last, 250) / this.tickMS, frames - 1);
    this.#last = now;
    const target = Math.floor(this.#wanted), n = this.#recording.segmentOf(target), segment = this.#recording.peek(n);
    if (!segment) return void this.#load(n);
    if (target === this.#shown) return;
    // Going back, or into another segment, starts from its key frame.
    const from = this.#shown < target && this.#shown >= starts[n] ? this.#shown + 1 : starts[n];
    for (let i = from; i <= target; i++) this.#deliver(segment[i - starts[n]], target - this.#shown > JUMP || target < this.#shown);
    this.#shown = target;
    this.#scrubber.value = this.#scrubber.dataset.shown = String(target);
    this.#scrubber.ariaValueText = `tick ${this.#state.facts.tick}`;
    if (target < frames - 1) return;
    this.#play(false);
    this.#state.changed.add("end");
  }

  /** @param {number} n */
  async #load(n) {
    if (this.#loading) return;
    this.#loading = true;
    try {
      await this.#recording.load(n);
      this.#trouble = "";
    } catch {
      this.#trouble = "Lost the connection to Errant, and trying again.";
      await new Promise((resume) => setTimeout(resume, 1000));
    }
    this.#loading = false;
  }

  /** @type {import("./tabs.js").Source["rows"]} */
  async rows({ group }, words, matches, most) {
    if (this.#shown < 0) return { rows: [], note: "" };
    // A key frame repeats some older rows, so a few more are read than are shown.
    const rows = await this.#recording.rowsAt(group, this.#shown, (row) => !words.length || matches(row), 1.5 * most);
    return { rows, note: rows.length < most ? "These are the rows in this recording. errant inspect may have more." : "" };
  }

  /** @type {import("./tabs.js").Source["decision"]} */
  async decision(id) {
    const detail = /** @type {import("./state.js").Decision | undefined} */ (await this.#recording.factAt(`detail/${id}`, this.#shown));
    return detail?.system ? { ...detail, system: String((await this.#recording.factAt(detail.system, this.#shown)) ?? "") } : detail;
  }

  /** What is wrong with what is shown, or "". */
  trouble() {
    return this.#recording.breaksOffAt(this.#shown) ? "The recording breaks off here. Its run was killed, or is still going." : this.#trouble;
  }
}
