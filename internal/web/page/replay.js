// Frames from a recording, with the controls to move about in it.

import { brush, el, fill, find, part } from "./dom.js";
import { number } from "./words.js";

/** @typedef {import("./state.js").Frame} Frame */
/** @typedef {{frames: number, starts: number[], marks: {frame: number, tick: number, kind: string, text: string}[]}} Recording */

const MARKS = [
  { kind: "shortage", title: "Shortages", colour: "#7c7694" },
  { kind: "milestone", title: "Milestones", colour: "#ffd166" },
  { kind: "death", title: "Deaths", colour: "#ff6b6b" },
];
/** A run that was faster than this is replayed at the usual pace. */
const FASTEST_TICK = 50, USUAL_TICK = 450;

export class Replay {
  #scrubber = find("scrubber", HTMLInputElement);
  #speed = find("replay-speed", HTMLSelectElement);
  /** @type {Map<number, Frame[]>} */
  #segments = new Map();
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

  /** @param {Recording} recording @param {import("./state.js").State} state @param {(frame: Frame) => void} deliver */
  constructor(recording, state, deliver) {
    this.#recording = recording;
    this.#state = state;
    this.#deliver = deliver;
    part("replay").hidden = false;
    this.#scrubber.max = String(recording.frames - 1);
    this.#scrubber.addEventListener("input", () => (this.#wanted = this.#scrubber.valueAsNumber));
    part("replay-play").addEventListener("click", () => {
      if (!this.#playing && this.#shown === recording.frames - 1) this.#wanted = 0;
      this.#play(!this.#playing);
    });
    this.#offerMarks();
  }

  #offerMarks() {
    const { marks, frames } = this.#recording, jump = find("replay-jump", HTMLSelectElement);
    const canvas = Object.assign(find("replay-marks", HTMLCanvasElement), { width: 600, height: 8 }), pen = brush(canvas);
    fill(jump, new Option("Jump to…", ""));
    for (const { kind, title, colour } of MARKS) {
      const own = marks.filter((mark) => mark.kind === kind);
      pen.fillStyle = colour;
      for (const mark of own) pen.fillRect(Math.floor(598 * mark.frame / frames), kind === "shortage" ? 5 : 0, 2, 8);
      const group = el("optgroup", "", ...own.slice(0, 2000).map((mark) => new Option(`${number(mark.tick)}: ${mark.text}`, String(mark.frame))));
      if (own.length) jump.insertBefore(Object.assign(group, { label: title }), jump.children[kind === "death" ? 2 : 1] ?? null);
    }
    jump.addEventListener("change", () => {
      if (jump.value) this.#wanted = Number(jump.value);
    });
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
    const { frames, starts } = this.#recording;
    if (this.#playing && !this.#loading) this.#wanted = Math.min(this.#wanted + Math.min(now - this.#last, 250) / this.tickMS, frames - 1);
    this.#last = now;
    const target = Math.floor(this.#wanted), n = starts.findLastIndex((start) => start <= target), segment = this.#segments.get(n);
    if (!segment) return void this.#load(n);
    if (target === this.#shown) return;
    // Going back, or into another segment, starts from its key frame.
    const from = this.#shown < target && this.#shown >= starts[n] ? this.#shown + 1 : starts[n];
    for (let i = from; i <= target; i++) {
      const frame = segment[i - starts[n]];
      this.#deliver(target - this.#shown > 50 || target < this.#shown ? { ...frame, marks: [] } : frame);
    }
    this.#shown = target;
    this.#scrubber.value = String(target);
    this.#scrubber.ariaValueText = `tick ${this.#state.facts.tick}`;
    if (target === frames - 1) this.#play(false);
  }

  /** @param {number} n */
  async #load(n) {
    if (this.#loading) return;
    this.#loading = true;
    try {
      const response = await fetch(`api/segments/${n}`);
      if (!response.ok) throw new Error(response.statusText);
      const { starts, frames } = this.#recording;
      const lines = (await response.text()).split("\n").slice(0, (starts[n + 1] ?? frames) - starts[n]);
      if (this.#segments.size >= 4) this.#segments.clear();
      this.#segments.set(n, lines.map((line) => JSON.parse(line)));
      this.#trouble = "";
    } catch {
      this.#trouble = "Lost the connection to Errant, and trying again.";
      await new Promise((resume) => setTimeout(resume, 1000));
    }
    this.#loading = false;
  }

  /** What is wrong with what is shown, or "". */
  trouble() {
    return this.#trouble;
  }
}
