// How one game looks: by its own pictures where its rulebook has them, and otherwise by its glyphs and colours.

import { el, newCanvas } from "./dom.js";
import { CELL, FIGURES, TEXTURES, figurePalette, hash, shade, stamp } from "./pixels.js";
import { SPRITE } from "./sprites.js";
import { lookUp, spaced } from "./words.js";

/** @typedef {import("./pixels.js").Colour} Colour */
/** @typedef {import("./state.js").Kind} Kind */
/** @typedef {{on?: string, texture?: string, rows?: string[]}} Picture */

/** How many ways each tile is drawn, so that a field does not look stamped. */
export const VARIANTS = 6;

/** @type {Colour} */
const HERO = [222, 64, 78];

/** The rulebook comes from a stranger, so nothing is assumed of its art. @param {unknown} value @returns {Record<string, unknown>} */
function record(value) {
  return value && typeof value === "object" ? /** @type {Record<string, unknown>} */ (value) : {};
}

/** @param {unknown} found @returns {Picture | undefined} */
function pictureOf(found) {
  if (!found) return undefined;
  const { on, texture, rows } = record(found);
  return { on: String(on), texture: String(texture), rows: Array.isArray(rows) ? rows.slice(0, 64).map((row) => String(row).slice(0, 64)) : undefined };
}

/** Reads any CSS colour, and makes one up from a name if there is none. @param {string | undefined} css @param {string} name @returns {Colour} */
function colourOf(css, name, lightness = 55) {
  const [, pen] = newCanvas(1, 1);
  pen.fillStyle = `hsl(${[...name].reduce((h, c) => hash(h, c.codePointAt(0) ?? 0), 7) % 360} ${lightness - 5}% ${lightness}%)`;
  if (css) pen.fillStyle = css;
  pen.fillRect(0, 0, 1, 1);
  const [r, g, b] = pen.getImageData(0, 0, 1, 1).data;
  return [r, g, b];
}

/** @param {HTMLCanvasElement} picture @returns {Colour} */
function meanColour(picture) {
  const [, pen] = newCanvas(1, 1);
  Object.assign(pen, { imageSmoothingEnabled: true, imageSmoothingQuality: "high" });
  pen.drawImage(picture, 0, 0, 1, 1);
  const [r, g, b] = pen.getImageData(0, 0, 1, 1).data;
  return [r, g, b];
}

export class Art {
  /** @type {Map<string, HTMLCanvasElement>} */
  #drawn = new Map();
  /** @type {Colour[]} */
  #colours = [];
  #book;
  #palette;
  /** The tile that most of the world is likely made of, for things to stand on. */
  #floor;
  #sprites;

  /** @param {import("./state.js").Book} book @param {import("./sprites.js").Sprites} sprites */
  constructor(book, sprites) {
    this.#sprites = sprites;
    this.#book = book;
    this.#palette = new Map(Object.entries(record(record(book.art).palette)).map(([letter, css]) => [letter, String(css)]));
    this.#floor = book.kinds.findIndex((k) => k.walk && !k.gives && !k.score && !k.restores);
  }

  /** @param {string} sort @param {string | undefined} name @returns {Picture | undefined} */
  #picture(sort, name) {
    return pictureOf(lookUp(record(record(this.#book.art)[sort]), name ?? ""));
  }

  /** @param {string} key @param {number} size @param {(pen: CanvasRenderingContext2D) => void} draw */
  #once(key, size, draw) {
    let canvas = this.#drawn.get(key);
    if (!canvas) {
      const [fresh, pen] = newCanvas(size, size);
      draw(pen);
      this.#drawn.set(key, (canvas = fresh));
    }
    return canvas;
  }

  /** @param {number} id @returns {Kind} */
  kind(id) {
    return this.#book.kinds[id] ?? { glyph: "?" };
  }

  /** What people call a tile. @param {number} id */
  title(id) {
    const { label, name, glyph } = this.kind(id);
    return label ?? spaced(name ?? `unlisted tile ${glyph}`);
  }

  /** Sprites laid over each other, once all have come. A large one shows a part. @param {string[]} look @param {import("./state.js").Pos} part */
  #layered(look, part = [0, 0]) {
    const key = `look ${look} ${part}`, images = this.#drawn.has(key) ? [] : look.slice(0, 8).map((name) => this.#sprites.get(name));
    if (images.includes(null)) return undefined;
    return this.#once(key, SPRITE, (pen) => {
      for (const image of images) {
        const [x, y] = image && Math.max(image.width, image.height) > SPRITE ? part : [0, 0];
        if (image) pen.drawImage(image, -x * SPRITE, -y * SPRITE);
      }
    });
  }

  /** @param {number} id */
  #own(id) {
    const { look, part } = this.kind(id);
    return look?.length ? this.#layered(look, part) : undefined;
  }

  /** A figure's own sprite, if it has come. @param {string | undefined} look */
  sprite(look) {
    return look ? this.#sprites.get(look) : null;
  }

  /** @param {number} id */
  colour(id) {
    const kind = this.kind(id), own = this.#colours[id] ? undefined : this.#own(id);
    if (own) return (this.#colours[id] = meanColour(own));
    if (kind.look?.length) return this.#colours[id] ?? (kind.walk ? [70, 66, 84] : [36, 32, 48]);
    return (this.#colours[id] ??= colourOf(kind.color, kind.name ?? kind.glyph, kind.gives || kind.score ? 60 : kind.walk ? 26 : 42));
  }

  /** The tile that id is drawn over, or id itself. @param {number} id */
  #ground(id) {
    const kind = this.kind(id), picture = this.#picture("tiles", kind.name);
    const under = picture ? this.#book.kinds.findIndex((k) => k.name === picture.on) : this.#isFeature(id) ? this.#floor : -1;
    return under > 0 ? under : id;
  }

  /** Whether a tile is a thing that stands on the ground, and not ground or wall itself. @param {number} id */
  #isFeature(id) {
    const { name, gives, restores, score, fixture } = this.kind(id);
    return Boolean(gives || fixture === "chest" || restores || score || Object.values(this.#book.recipes ?? {}).some((r) => name && (r.at === name || r.builds === name)));
  }

  /** @param {number} id */
  texture(id) {
    if (this.kind(id).look?.length) return "";
    const ground = this.kind(this.#ground(id)), [r, g, b] = this.colour(this.#ground(id));
    const guess = ground.walk ? (g > r + 10 && g > b ? "grass" : "earth") : b > r + 40 && b > g ? "water" : "cliff";
    return this.#picture("tiles", ground.name)?.texture ?? guess;
  }

  /** @param {number} id @param {number} variant */
  tile(id, variant) {
    return this.#own(id) ?? this.#once(`tile ${id} ${variant}`, CELL, (pen) => {
      const kind = this.kind(id), picture = this.#picture("tiles", kind.name), ground = this.colour(this.#ground(id));
      let rolls = 0;
      pen.fillStyle = shade(ground, 0);
      pen.fillRect(0, 0, CELL, CELL);
      lookUp(TEXTURES, this.texture(id))?.(pen, ground, (n) => hash(variant * 97 + 13, ++rolls) % n);
      if (picture?.rows) pen.drawImage(this.#sprite(`rows ${id}`, picture.rows, this.#palette), 0, 0, CELL, CELL);
      else if (!picture && this.#isFeature(id)) drawFeature(pen, kind, this.colour(id));
    });
  }

  /** The glyph to letter a tile with, if it has no picture that tells it apart. @param {number} id */
  letter(id) {
    const kind = this.kind(id);
    return !kind.score && !kind.look?.length && !this.#picture("tiles", kind.name) && (this.#isFeature(id) || !kind.name) ? kind.glyph : "";
  }

  /** @param {string} key @param {string[]} rows @param {Map<string, string>} palette */
  #sprite(key, rows, palette, least = 1) {
    return this.#drawn.get(key) ?? this.#once(key, Math.max(least, rows.length, ...rows.map((row) => row.length)), (pen) => stamp(pen, rows, palette));
  }

  /** Whether the hero's picture is turned to face the way that it goes, and not only mirrored. */
  get heroTurns() {
    return record(record(this.#book.art).hero).turns === true;
  }

  /** @param {import("./state.js").Thing | null} thing null for the hero itself */
  figure(thing) {
    if (!thing) {
      const own = this.#drawn.has("self") ? undefined : pictureOf(record(this.#book.art).hero)?.rows;
      return this.#sprite("self", own ?? FIGURES.hero, own ? this.#palette : figurePalette(HERO));
    }
    const sent = thing.look && this.#layered([thing.look]);
    if (sent) return sent;
    const { kind } = thing, scared = thing.state === "frightened";
    const creature = lookUp(this.#book.creatures, kind);
    const tint = kind === "hero" ? (thing.name ?? "") : creature?.deadly ? thing.id : kind;
    const name = (scared ? [`${kind}_frightened`] : [`${kind}_${thing.id}`, kind]).find((n) => lookUp(record(record(this.#book.art).creatures), n));
    const key = `figure ${name ?? kind} ${tint} ${scared}`, drawn = this.#drawn.get(key);
    if (drawn) return drawn;
    const own = this.#picture("creatures", name)?.rows;
    if (own) return this.#sprite(key, own, this.#palette);
    const rows = kind === "hero" || kind === "corpse" || kind === "pile" ? FIGURES[kind] : kind === "goods" || kind === "chest" ? FIGURES.pile : creature?.talks || creature?.trades ? FIGURES.folk : FIGURES.beast;
    return this.#sprite(key, rows, figurePalette(colourOf(scared ? "#3d55e8" : undefined, tint)), CELL);
  }

  /** A new element that shows an item. @param {string} item */
  icon(item) {
    const look = lookUp(this.#book.items, item)?.look, sent = look && this.#layered([look]);
    if (sent) return copyOf(sent);
    const own = this.#picture("items", item)?.rows, key = `item ${item}`;
    const source = this.#book.kinds.find((k) => k.gives === item);
    const sprite = this.#drawn.get(key) ?? this.#sprite(key, own ?? FIGURES.item, own ? this.#palette : figurePalette(colourOf(source?.color, item)));
    return copyOf(sprite);
  }
}

/** A new element that shows a sprite. @param {HTMLCanvasElement} sprite */
export function copyOf(sprite) {
  const canvas = Object.assign(el("canvas", "icon"), { width: sprite.width, height: sprite.height });
  canvas.getContext("2d")?.drawImage(sprite, 0, 0);
  return canvas;
}

/** A tile that matters and has no picture: a bead to pick up, or a plinth for its glyph. @param {CanvasRenderingContext2D} pen @param {Kind} kind @param {Colour} colour */
function drawFeature(pen, kind, colour) {
  const inset = kind.score ? (kind.score > 10 ? 4 : 6) : 1, size = CELL - 2 * inset;
  pen.fillStyle = shade(colour, kind.score ? 0 : -0.55);
  pen.fillRect(inset + 1, inset, size - 2, size);
  pen.fillRect(inset, inset + 1, size, size - 2);
  pen.fillStyle = shade(colour, kind.score ? 0.4 : -0.15);
  pen.fillRect(inset + 1, inset + 1, size - 2, size - 3);
}
