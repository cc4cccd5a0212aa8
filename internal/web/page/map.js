// Draws the map: ground, fog, the hero's intentions, and who is about.

import { Camera, Glides, moving } from "./camera.js";
import { brush, find, newCanvas } from "./dom.js";
import { SPRITE } from "./sprites.js";
import { SIDE, STEPS } from "./state.js";
import { Terrain } from "./terrain.js";
import { lookUp, spaced } from "./words.js";

/** @typedef {import("./state.js").Pos} Pos */
/** @typedef {import("./state.js").Thing} Thing */

export const NIGHT = "#0d0b14";
const GOLD = "#ffd166", RUMOUR = "#c9b6ff", MARK = "#8fe0e8", TRAP = "#ff6b6b";
/** What lies over cells that are remembered and not in sight. */
const DUSK = "#0f0d2a94";
/** What lies over the whole map at night, and how much of it at the darkest. */
const DARK = "#060a2e", DARKEST = 0.55;
/** Below this zoom, a cell is one flat colour. */
const DETAIL = 8;
/** The id under which the hero itself glides and speaks. No thing has it. */
export const SELF = "";

export class MapView {
  canvas = find("map", HTMLCanvasElement);
  camera = new Camera();
  glides = new Glides();
  /** The cell under the pointer or the keyboard's cursor. @type {Pos | null} */
  cursor = null;
  /** Where each figure was last drawn, in cells. @type {Map<string, Pos>} */
  drawnAt = new Map();
  #pen = brush(this.canvas);
  #fog = newCanvas(1, 1);
  #state;
  terrain;

  /** @param {import("./state.js").State} state */
  constructor(state) {
    this.#state = state;
    this.terrain = new Terrain(state);
  }

  /** @param {number} now */
  draw(now) {
    const { canvas, camera } = this, pen = this.#pen, { at } = this.#state.facts;
    camera.width = canvas.clientWidth;
    camera.height = canvas.clientHeight;
    const width = Math.round(camera.width * devicePixelRatio), height = Math.round(camera.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.imageSmoothingEnabled = false;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.fillStyle = NIGHT;
    pen.fillRect(0, 0, camera.width, camera.height);
    if (!at || !width || !height) return;

    const hero = this.glides.place(SELF, at, now);
    camera.follow(hero.at, this.#state.facts.book?.wrap);
    this.#ground();
    this.#dusk();
    this.#night();
    this.#traps();
    this.#route(hero.at);
    this.#figures(now);
    this.#places();
    if (this.cursor) this.#brackets(this.cursor, "#fff");
  }

  /** A cell's rectangle, on whole pixels so that no seams show. @param {number} x @param {number} y @returns {[number, number, number, number]} */
  #box(x, y, cells = 1) {
    const snap = (/** @type {number} */ v) => Math.round(v * devicePixelRatio) / devicePixelRatio;
    const [left, top] = this.camera.toScreen(x, y).map(snap), [right, bottom] = this.camera.toScreen(x + cells, y + cells).map(snap);
    return [left, top, right - left, bottom - top];
  }

  #ground() {
    const { camera, terrain } = this, pen = this.#pen;
    const [left, top] = camera.cellAt(0, 0), [right, bottom] = camera.cellAt(camera.width, camera.height);
    const detailed = camera.zoom >= DETAIL && (right - left) * (bottom - top) < 100 * SIDE * SIDE;
    const letters = this.#state.facts.book?.kinds.map((_, id) => terrain.art.letter(id)) ?? [];
    pen.font = `bold ${camera.zoom * 0.62}px ui-monospace, monospace`;
    pen.fillStyle = "#fff";
    for (let y = top & -SIDE; y <= bottom; y += SIDE) {
      for (let x = left & -SIDE; x <= right; x += SIDE) {
        const chunk = this.#state.chunkAt(x, y);
        if (!chunk) continue;
        pen.drawImage(detailed ? terrain.detailed(chunk) : terrain.plain(chunk), ...this.#box(x, y, SIDE));
        if (camera.zoom < 12 || !letters.some(Boolean)) continue;
        chunk.tiles.forEach((id, i) => {
          if (id && letters[id]) pen.fillText(letters[id], ...camera.toScreen(x + (i % SIDE) + 0.5, y + Math.floor(i / SIDE) + 0.5));
        });
      }
    }
  }

  /** One pixel a cell, stretched, so that the edge of sight is soft. */
  #dusk() {
    const { camera } = this, [canvas, pen] = this.#fog;
    const [left, top] = camera.cellAt(-camera.zoom, -camera.zoom);
    canvas.width = canvas.height = Math.ceil(Math.max(camera.width, camera.height) / camera.zoom) + 4;
    pen.fillStyle = DUSK;
    pen.fillRect(0, 0, canvas.width, canvas.height);
    for (const [x, y] of this.#state.inSight()) pen.clearRect(x - left, y - top, 1, 1);
    this.#pen.imageSmoothingEnabled = true;
    // Darkening only: the unknown stays as black as it was.
    this.#pen.globalCompositeOperation = "darken";
    this.#pen.drawImage(canvas, ...this.#box(left, top, canvas.width));
    this.#pen.globalCompositeOperation = "source-over";
    this.#pen.imageSmoothingEnabled = false;
  }

  /** The figures are drawn over it, so that they can still be told apart. */
  #night() {
    const pen = this.#pen, { dark = 0 } = this.#state.facts;
    if (dark <= 0) return;
    pen.save();
    Object.assign(pen, { fillStyle: DARK, globalAlpha: DARKEST * Math.min(dark / 100, 1), globalCompositeOperation: "darken" });
    pen.fillRect(0, 0, this.camera.width, this.camera.height);
    pen.restore();
  }

  /** A cross on each cell that has done something to the hero, and a stroke on the others of such a tile. */
  #traps() {
    const state = this.#state, { camera } = this, pen = this.#pen;
    if (!state.facts.traps || camera.zoom < DETAIL) return;
    const stroke = (/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ lean) => {
      pen.moveTo(...camera.toScreen(x + 0.5 - lean, y + 0.75));
      pen.lineTo(...camera.toScreen(x + 0.5 + lean, y + 0.25));
    };
    const suspect = state.facts.book?.kinds.map((_, id) => state.tileEffect(id) !== "") ?? [];
    const [left, top] = camera.cellAt(0, 0), [right, bottom] = camera.cellAt(camera.width, camera.height);
    pen.beginPath();
    for (let y = top; y <= bottom && suspect.includes(true); y++) {
      for (let x = left; x <= right; x++) if (suspect[state.tileAt(x, y)]) stroke(x, y, 0.25);
    }
    for (const { at: [x, y] } of state.traps()) {
      stroke(x, y, 0.25);
      stroke(x, y, -0.25);
    }
    Object.assign(pen, { strokeStyle: TRAP, lineWidth: Math.max(camera.zoom / 12, 1) });
    pen.stroke();
  }

  /** @param {Pos} hero */
  #route(hero) {
    const { at, route = "", target } = this.#state.facts, pen = this.#pen, size = Math.max(this.camera.zoom / 8, 1);
    let [x, y] = at ?? hero;
    for (const letter of route) {
      const [dx, dy] = STEPS[letter] ?? [0, 0];
      [x, y] = this.#state.wrap(x + dx, y + dy);
      const [left, top] = this.camera.toScreen(x + 0.5, y + 0.5);
      pen.fillStyle = "#1c1626aa";
      pen.fillRect(left - size, top - size, 2 * size, 2 * size);
      pen.fillStyle = GOLD;
      pen.fillRect(left - size * 0.6, top - size * 0.6, 1.2 * size, 1.2 * size);
    }
    if (target) this.#brackets(target, GOLD);
  }

  /** @param {Pos} cell @param {string} colour */
  #brackets([x, y], colour) {
    const [left, top, width, height] = this.#box(x, y), pen = this.#pen;
    pen.strokeStyle = colour;
    pen.lineWidth = 2;
    pen.setLineDash([0, 0, width / 4, width / 2, width / 4, 0]);
    pen.strokeRect(left, top, width, height);
    pen.setLineDash([]);
  }

  /** @param {number} now */
  #figures(now) {
    const { facts } = this.#state, pen = this.#pen, { zoom } = this.camera;
    const lying = (/** @type {Thing} */ t) => t.kind === "corpse" || t.kind === "pile" || t.kind === "goods";
    /** @type {Thing} */
    const self = { id: SELF, kind: "hero", name: facts.name, at: facts.at ?? [0, 0], hp: facts.stats?.hp?.[0], look: facts.look };
    // A chest is drawn as its tile, and the thing on it is only what it holds.
    const things = [...this.#state.things().filter((t) => t.kind !== "chest"), self].sort((a, b) => Number(lying(b)) - Number(lying(a)) || a.at[1] - b.at[1]);
    this.drawnAt.clear();
    for (const thing of things) {
      const { at, left, angle, walking } = this.glides.place(thing.id, thing.at, now);
      const [x, y, size] = this.#box(...at), busy = thing === self && facts.busy && moving();
      const hop = walking || busy ? (Math.floor(now / (busy ? 160 : 110)) % 2) * zoom / 16 : 0;
      pen.save();
      pen.globalAlpha = thing.seen ? 0.45 : 1;
      pen.translate(x + size / 2, y + size / 2 - hop);
      const { art } = this.terrain, sprite = art.sprite(thing.look);
      if (sprite) {
        pen.drawImage(sprite, -size / 2, -size / 2, size * sprite.width / SPRITE, size * sprite.height / SPRITE);
      } else {
        const [dx, dy] = STEPS[thing.facing?.[0] ?? ""] ?? [1, 0];
        if (thing === self && art.heroTurns) pen.rotate(angle);
        else if (lookUp(facts.book?.creatures, thing.kind)?.missile) pen.rotate(Math.atan2(dy, dx));
        else pen.scale(left ? -1 : 1, 1);
        pen.drawImage(art.figure(thing === self ? null : thing), -size / 2, -size / 2, size, size);
      }
      pen.restore();
      if (thing.seen) continue;
      this.drawnAt.set(thing.id, at);
      const most = thing.kind === "hero" ? facts.stats?.hp?.[1] : lookUp(facts.book?.creatures, thing.kind)?.hp;
      if (thing.hp && most && zoom >= 12) this.#health(x, y, thing.hp / most, thing.kind === "hero");
      if (thing === self && facts.asleep && !sprite && zoom >= 12) this.#label("z z", x + size, y, "#fff");
      if (thing.name && !lying(thing) && zoom >= 24 && !this.camera.whole) this.#label(thing.name, x + size / 2, y + size + 7, thing === self ? GOLD : "#fff");
    }
  }

  /** @param {number} left @param {number} top @param {number} share @param {boolean} friend */
  #health(left, top, share, friend) {
    const pen = this.#pen, { zoom } = this.camera;
    pen.fillStyle = "#1c1626";
    pen.fillRect(left + 2, top - 7, zoom - 4, 5);
    pen.fillStyle = friend ? "#86d47a" : "#ff6b6b";
    pen.fillRect(left + 3, top - 6, (zoom - 6) * Math.min(share, 1), 3);
  }

  /** @param {string} text @param {number} left @param {number} top @param {string} colour */
  #label(text, left, top, colour) {
    const pen = this.#pen;
    Object.assign(pen, { font: "bold 11px system-ui, sans-serif", lineWidth: 3, lineJoin: "round", strokeStyle: "#14111e", fillStyle: colour });
    pen.strokeText(text.slice(0, 40), left, top);
    pen.fillText(text.slice(0, 40), left, top);
  }

  /** Rumours and marks. One that is off screen is shown at the edge, in its direction. */
  #places() {
    const state = this.#state, { camera } = this, pen = this.#pen;
    const places = [
      ...(state.facts.rumours ?? []).map((r) => ({ at: r.guess, text: `${spaced(r.subject)}?`, colour: RUMOUR, radius: 3 })),
      ...(state.facts.marks ?? []).filter((m) => state.isHere(m.area)).map((m) => ({ at: m.at, text: spaced(m.name), colour: MARK, radius: 0.7 })),
    ];
    /** @type {Pos[]} */
    const taken = [];
    for (const { at, text, colour, radius } of places) {
      const [x, y] = camera.toScreen(at[0] + 0.5, at[1] + 0.5), dx = x - camera.width / 2, dy = y - camera.height / 2;
      const out = Math.max(Math.abs(dx) / (camera.width / 2 - 56), Math.abs(dy) / (camera.height / 2 - 16), 1);
      const left = camera.width / 2 + dx / out;
      let top = camera.height / 2 + dy / out;
      while (taken.some(([l, t]) => Math.abs(l - left) < 90 && Math.abs(t - top) < 13)) top += dy > 0 ? -14 : 14;
      taken.push([left, top]);
      Object.assign(pen, { strokeStyle: colour, lineWidth: 2 });
      pen.setLineDash([5, 6]);
      pen.beginPath();
      pen.arc(x, y, radius * camera.zoom, 0, 2 * Math.PI);
      pen.stroke();
      pen.setLineDash([]);
      const arrow = out > 1 ? ` ${"→↘↓↙←↖↑↗"[Math.round(Math.atan2(dy, dx) / (Math.PI / 4)) & 7]}\ufe0e` : "";
      this.#label(text + arrow, left, top, colour);
    }
  }
}
