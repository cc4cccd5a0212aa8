// The remembered ground, drawn once for each chunk and kept until it changes.

import { Art, VARIANTS } from "./art.js";
import { newCanvas } from "./dom.js";
import { CELL, hash } from "./pixels.js";
import { SPRITE, Sprites } from "./sprites.js";
import { SIDE } from "./state.js";

/** @typedef {import("./state.js").Chunk} Chunk */
/** @typedef {{version: number, canvas: HTMLCanvasElement, lacking?: number}} Drawn Lacking is the sprites' stamp, if one had not come. */

/** How many chunks are kept in full detail. Each takes a quarter of a megabyte, or a whole one with sprites. */
const KEPT = 160;

const SOLID = ["cliff", "bricks"];

export class Terrain {
  /** @type {Map<Chunk, Drawn>} */
  #detailed = new Map();
  /** @type {WeakMap<Chunk, Drawn>} */
  #plain = new WeakMap();
  #state;
  /** @type {import("./state.js").Book | undefined} */
  #book;
  #art;
  #sprites;
  /** @type {string[]} */
  #textures = [];

  /** @param {import("./state.js").State} state */
  constructor(state) {
    this.#state = state;
    this.#sprites = new Sprites(state);
    this.#art = new Art({ kinds: [] }, this.#sprites);
  }

  /** The art of the present rulebook. */
  get art() {
    const { book } = this.#state.facts;
    if (book && book !== this.#book) {
      this.#book = book;
      this.#art = new Art(book, this.#sprites);
      this.#textures = [];
      this.#detailed.clear();
      this.#plain = new WeakMap();
    }
    return this.#art;
  }

  /** @param {Drawn | undefined} kept @param {number} version @returns {kept is Drawn} */
  #holds(kept, version) {
    return kept?.version === version && (kept.lacking ?? this.#sprites.stamp) === this.#sprites.stamp;
  }

  /** @param {number} misses the count before something was drawn */
  #lacking(misses) {
    return this.#sprites.misses > misses ? this.#sprites.stamp : undefined;
  }

  /** A chunk at one pixel a cell. @param {Chunk} chunk */
  plain(chunk) {
    const { art } = this, kept = this.#plain.get(chunk);
    if (this.#holds(kept, chunk.version)) return kept.canvas;
    const { misses } = this.#sprites;
    const [canvas, pen] = newCanvas(SIDE, SIDE), image = pen.createImageData(SIDE, SIDE);
    for (const [i, id] of chunk.tiles.entries()) {
      if (id) image.data.set([...art.colour(id), 255], 4 * i);
    }
    pen.putImageData(image, 0, 0);
    this.#plain.set(chunk, { version: chunk.version, canvas, lacking: this.#lacking(misses) });
    return canvas;
  }

  /** A chunk in full. Its edges depend on the chunks above and below. @param {Chunk} chunk */
  detailed(chunk) {
    const { art } = this, state = this.#state, kept = this.#detailed.get(chunk);
    const version = Math.max(...[-SIDE, 0, SIDE].map((dy) => state.chunkAt(chunk.x, chunk.y + dy)?.version ?? 0));
    if (this.#holds(kept, version)) return kept.canvas;
    const { misses, any } = this.#sprites, scale = any ? SPRITE / CELL : 1;
    const [canvas, pen] = newCanvas(SIDE * CELL * scale, SIDE * CELL * scale);
    pen.imageSmoothingEnabled = false;
    for (const [i, id] of chunk.tiles.entries()) {
      if (!id) continue;
      const column = i % SIDE, row = Math.floor(i / SIDE), x = chunk.x + column, y = chunk.y + row;
      pen.setTransform(scale, 0, 0, scale, column * CELL * scale, row * CELL * scale);
      pen.drawImage(art.tile(id, hash(x, y) % VARIANTS), 0, 0, CELL, CELL);
      this.#edge(pen, this.#texture(id), this.#texture(state.tileAt(x, y - 1)), this.#texture(state.tileAt(x, y + 1)));
    }
    this.#detailed.delete(chunk);
    this.#detailed.set(chunk, { version, canvas, lacking: this.#lacking(misses) });
    for (const oldest of this.#detailed.keys()) {
      if (this.#detailed.size <= KEPT) break;
      this.#detailed.delete(oldest);
    }
    return canvas;
  }

  /** @param {number} id */
  #texture(id) {
    return id ? (this.#textures[id] ??= this.#art.texture(id)) : "";
  }

  /**
   * Gives height: a lit top and a dark face to what is solid, a shadow below it, and a bank to water.
   * @param {CanvasRenderingContext2D} pen @param {string} own @param {string} above @param {string} below
   */
  #edge(pen, own, above, below) {
    /** @param {string} style @param {number} y @param {number} height */
    const band = (style, y, height) => {
      pen.fillStyle = style;
      pen.fillRect(0, y, CELL, height);
    };
    if (SOLID.includes(own)) {
      if (above && !SOLID.includes(above)) band("#ffffff38", 0, 1);
      if (below && !SOLID.includes(below)) {
        band("#ffffff26", CELL - 6, 1);
        band("#140f2466", CELL - 5, 5);
      }
    } else if (SOLID.includes(above)) {
      band("#140f2440", 0, 3);
    } else if (own === "water") {
      if (above && above !== own) band("#1a2a4480", 0, 2);
      if (below && below !== own) band("#ffffff55", CELL - 1, 1);
    }
  }
}
