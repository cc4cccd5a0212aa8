// The whole of what the hero remembers of this area, small.

import { brush, find } from "./dom.js";
import { NIGHT } from "./map.js";
import { showMap } from "./panes.js";
import { SIDE } from "./state.js";

export class Minimap {
  #canvas = find("minimap", HTMLCanvasElement);
  #pen = brush(this.#canvas);
  /** The square of cells that is shown. */
  #left = 0;
  #top = 0;
  #side = 1;
  #state;
  #map;

  /** @param {import("./state.js").State} state @param {import("./map.js").MapView} map */
  constructor(state, map) {
    this.#state = state;
    this.#map = map;
    this.#canvas.addEventListener("click", (event) => {
      const scale = this.#side / this.#canvas.clientWidth;
      map.camera.lookAt(this.#left + event.offsetX * scale, this.#top + event.offsetY * scale);
      showMap();
    });
  }

  draw() {
    if (!this.#canvas.checkVisibility()) return;
    const state = this.#state, pen = this.#pen, { camera, terrain } = this.#map;
    const size = (this.#canvas.width = this.#canvas.height = Math.round(this.#canvas.clientWidth * devicePixelRatio));
    pen.fillStyle = NIGHT;
    pen.fillRect(0, 0, size, size);
    const chunks = [...state.chunks.values()].filter((c) => state.isHere(c.area));
    if (!chunks.length || !state.facts.at) return;
    const xs = chunks.map((c) => c.x), ys = chunks.map((c) => c.y);
    const west = Math.min(...xs), east = Math.max(...xs) + SIDE, north = Math.min(...ys), south = Math.max(...ys) + SIDE;
    this.#side = Math.max(east - west, south - north);
    this.#left = (west + east - this.#side) / 2;
    this.#top = (north + south - this.#side) / 2;
    const scale = size / this.#side, dot = devicePixelRatio / scale;
    pen.setTransform(scale, 0, 0, scale, -this.#left * scale, -this.#top * scale);
    pen.imageSmoothingEnabled = false;
    for (const chunk of chunks) pen.drawImage(terrain.plain(chunk), chunk.x, chunk.y);

    /** @param {import("./state.js").Pos} at @param {string} colour @param {number} radius */
    const spot = ([x, y], colour, radius) => {
      pen.fillStyle = colour;
      pen.fillRect(x + 0.5 - radius * dot, y + 0.5 - radius * dot, 2 * radius * dot, 2 * radius * dot);
    };
    for (const rumour of state.facts.rumours ?? []) spot(rumour.guess, "#c9b6ff", 2);
    if (state.facts.target) spot(state.facts.target, "#ffd166", 2);
    spot(state.facts.at, "#fff", 3);
    spot(state.facts.at, "#de404e", 2);
    pen.strokeStyle = "#ffffff90";
    pen.lineWidth = dot;
    pen.strokeRect(...camera.toMap(0, 0), camera.width / camera.zoom, camera.height / camera.zoom);
  }
}
