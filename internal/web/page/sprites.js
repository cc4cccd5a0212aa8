// The pictures that a game sends of its own, decoded when they are first drawn.

/** The pixels of one cell in a sprite. */
export const SPRITE = 32;

export class Sprites {
  /** Null while it is being decoded, or if it cannot be. @type {Map<string, {data: unknown, image: ImageBitmap | null}>} */
  #decoded = new Map();
  /** Rises when a sprite may have become ready. */
  version = 0;
  /** Rises when one is asked for that is not ready. */
  misses = 0;
  #state;

  /** @param {import("./state.js").State} state */
  constructor(state) {
    this.#state = state;
  }

  /** Whether the game has sent any. */
  get any() {
    return this.#state.group("sprite").size > 0;
  }

  /** Changes whenever something drawn with a miss is worth drawing again. */
  get stamp() {
    return this.version + this.#state.group("sprite").size;
  }

  /** @param {string} name @returns {ImageBitmap | null} */
  get(name) {
    const data = this.#state.group("sprite").get(name);
    if (typeof data === "string" && this.#decoded.get(name)?.data !== data) void this.#decode(name, data);
    const image = this.#decoded.get(name)?.image ?? null;
    if (!image) this.misses++;
    return image;
  }

  /** @param {string} name @param {string} data in base 64 */
  async #decode(name, data) {
    /** @type {{data: unknown, image: ImageBitmap | null}} */
    const entry = { data, image: null };
    this.#decoded.set(name, entry);
    try {
      entry.image = await createImageBitmap(new Blob([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], { type: "image/png" }));
      this.version++;
      this.#state.changed.add("sprite");
    } catch {
      // What cannot be decoded keeps the look that its glyph and colour give it.
    }
  }
}
