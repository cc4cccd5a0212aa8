// Which part of the map is on screen, and where things are between two ticks.

/** @typedef {import("./state.js").Pos} Pos */

/** CSS pixels a cell, at each step of zoom. */
const ZOOMS = [3, 5, 8, 12, 16, 24, 32, 48, 64];

const still = matchMedia("(prefers-reduced-motion: reduce)");

/** Whether things may glide and bob. */
export function moving() {
  return !still.matches;
}

export class Camera {
  /** The cell coordinates at the middle of the screen. */
  x = 0;
  y = 0;
  zoom = innerWidth < 800 ? 24 : 32;
  following = true;
  /** The size of the screen, in CSS pixels. */
  width = 0;
  height = 0;
  /** Whether a small map whose edges join is all on screen, and whether the user has chosen the zoom. */
  whole = false;
  #zoomed = false;

  /** Keeps the hero in the middle, unless the whole map fits. @param {Pos} hero @param {Pos} [wrap] */
  follow([x, y], [columns, rows] = [0, 0]) {
    const fit = columns > 0 && rows > 0 ? Math.min(this.width / columns, this.height / rows) : 0;
    if (fit >= 8 && !this.#zoomed) this.zoom = Math.min(Math.floor(fit), 64);
    this.whole = fit >= this.zoom;
    if (this.following) [this.x, this.y] = this.whole ? [columns / 2, rows / 2] : [x + 0.5, y + 0.5];
  }

  /** @param {number} x @param {number} y @returns {Pos} */
  toScreen(x, y) {
    return [(x - this.x) * this.zoom + this.width / 2, (y - this.y) * this.zoom + this.height / 2];
  }

  /** @param {number} left @param {number} top @returns {Pos} */
  toMap(left, top) {
    return [(left - this.width / 2) / this.zoom + this.x, (top - this.height / 2) / this.zoom + this.y];
  }

  /** @param {number} left @param {number} top @returns {Pos} */
  cellAt(left, top) {
    const [x, y] = this.toMap(left, top);
    return [Math.floor(x), Math.floor(y)];
  }

  /** Stops following, and centres a point. @param {number} x @param {number} y */
  lookAt(x, y) {
    Object.assign(this, { x, y, following: false });
  }

  /** Zooms by steps. Unless it is following, the point under left, top stays put. @param {number} steps */
  zoomBy(steps, left = this.width / 2, top = this.height / 2) {
    const [x, y] = this.toMap(left, top);
    const from = steps > 0 ? ZOOMS.findLastIndex((zoom) => zoom <= this.zoom) : ZOOMS.findIndex((zoom) => zoom >= this.zoom);
    this.zoom = ZOOMS[Math.min(Math.max(from + steps, 0), ZOOMS.length - 1)];
    this.#zoomed = true;
    const [movedX, movedY] = this.toMap(left, top);
    if (!this.following) this.lookAt(this.x + x - movedX, this.y + y - movedY);
  }
}

/** Slides each thing from its last cell to its new one over a tick. */
export class Glides {
  /** @type {Map<string, {from: Pos, to: Pos, since: number, left: boolean, angle: number}>} */
  #all = new Map();
  /** How long a step takes on screen. */
  ms = 450;

  /** @param {string} id @param {Pos} at @param {number} now @returns {{at: Pos, left: boolean, angle: number, walking: boolean}} */
  place(id, at, now) {
    let glide = this.#all.get(id) ?? { from: at, to: at, since: -Infinity, left: false, angle: Math.PI };
    if (glide.to[0] !== at[0] || glide.to[1] !== at[1]) {
      const from = this.#along(glide, now), near = Math.abs(from[0] - at[0]) + Math.abs(from[1] - at[1]) < 4;
      const angle = near ? Math.atan2(Math.sign(at[1] - glide.to[1]), Math.sign(at[0] - glide.to[0])) : glide.angle;
      glide = { from: near ? from : at, to: at, since: now, angle, left: at[0] === glide.to[0] ? glide.left : at[0] < glide.to[0] };
    }
    if (this.#all.size > 1000) this.#all.clear();
    this.#all.set(id, glide);
    return { at: this.#along(glide, now), left: glide.left, angle: glide.angle, walking: moving() && now - glide.since < this.ms };
  }

  /** @param {{from: Pos, to: Pos, since: number}} glide @param {number} now @returns {Pos} */
  #along({ from, to, since }, now) {
    const t = moving() ? Math.min((now - since) / this.ms, 1) : 1;
    return [from[0] + (to[0] - from[0]) * t, from[1] + (to[1] - from[1]) * t];
  }
}
