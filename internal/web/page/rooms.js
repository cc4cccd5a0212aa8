// The graph of rooms around the hero, and the table of them all.

import { button } from "./dom.js";
import { replaying, steer } from "./steer.js";
import { number, spaced } from "./words.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./state.js").Pos} Pos */
/** @typedef {{direction: string, to?: string, guess?: string, door?: boolean, unlisted?: boolean, refusals?: number}} Way */
/**
 * @typedef {{id: string, name: string, twinned?: boolean, title: string, description: string, dark?: boolean, shop?: boolean, frights?: number,
 *   exits: Way[], creatures?: string[], seen: number}} Room
 */

/** A room's box, and the distance from one to the next, in the drawing's own units. */
const WIDTH = 66, HEIGHT = 36, PITCH_X = 82, PITCH_Y = 52;
/** How many characters fit on a line of a box, how many lines there are, and how many rooms are laid out. */
const LINE = 13, LINES = 3, MOST = 200;

/** @type {Map<string, Pos>} */
const OFFSETS = new Map([
  ["north", [0, -1]], ["east", [1, 0]], ["south", [0, 1]], ["west", [-1, 0]],
  ["northeast", [1, -1]], ["southeast", [1, 1]], ["southwest", [-1, 1]], ["northwest", [-1, -1]],
]);
/** Where a way that is no point of the compass is drawn: in the first of these that is free. @type {Pos[]} */
const SPARE = [[1, -1], [-1, 1], [1, 1], [-1, -1], [1, 0], [-1, 0], [0, 1], [0, -1]];

/** @param {State} state */
function roomsOf(state) {
  return /** @type {Map<string, Room>} */ (state.group("room"));
}

/** @param {Room} room */
function titleOf(room) {
  return room.title || "A dark room";
}

/** @param {Room} room */
function goTo(room) {
  if (!replaying()) void steer({ tell: `go:"${room.name}${room.twinned ? "_1" : ""}"` });
}

/** Places rooms outward from the hero's. One whose place is taken is left out, and so is all beyond it. @param {Map<string, Room>} rooms @param {Room} here */
function layOut(rooms, here) {
  /** @type {Map<Room, Pos>} */
  const places = new Map([[here, [0, 0]]]);
  const taken = new Set(["0,0"]);
  /** @param {Room} room @param {Way} way @param {Pos[]} offsets */
  const place = (room, way, offsets) => {
    const next = rooms.get(way.to ?? way.guess ?? ""), [x, y] = places.get(room) ?? [0, 0];
    const free = offsets.map(([dx, dy]) => /** @type {Pos} */ ([x + dx, y + dy])).find((at) => !taken.has(String(at)));
    if (!next || !free || places.has(next) || places.size >= MOST) return;
    places.set(next, free);
    taken.add(String(free));
  };
  // A map's iterator also visits what is added meanwhile. The hero's own floor is laid out first, so that stairs do not take its places.
  for (const compassOnly of [true, false]) {
    for (const room of places.keys()) {
      for (const way of room.exits) {
        const offset = OFFSETS.get(way.direction);
        if (offset || !compassOnly) place(room, way, offset ? [offset] : SPARE);
      }
    }
  }
  return places;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...(Node | string)} children */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} title */
function wrap(title) {
  const lines = [""];
  for (const word of title.split(" ")) {
    const joined = `${lines.at(-1)} ${word}`.trim();
    if (joined.length <= LINE || !lines.at(-1)) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines.slice(0, LINES).map((line, i) => (line.length > LINE || (i === LINES - 1 && lines.length > LINES) ? `${line.slice(0, LINE - 1)}…` : line));
}

/** A line to each neighbour that is drawn, and a stub for any other way of the compass. @param {Room} room @param {Map<Room, Pos>} places @param {Map<string, Room>} rooms */
function drawWays(room, places, rooms) {
  const STUB = 0.56, [x, y] = places.get(room) ?? [0, 0];
  return room.exits.flatMap((way) => {
    const next = rooms.get(way.to ?? way.guess ?? ""), there = next && places.get(next), offset = OFFSETS.get(way.direction);
    const beside = there && Math.abs(there[0] - x) <= 1 && Math.abs(there[1] - y) <= 1;
    const end = beside ? there : offset && [x + offset[0] * STUB, y + offset[1] * STUB];
    if (!end || (way.unlisted && !way.to && !way.door)) return [];
    const style = way.door ? "door" : !next ? "open" : way.to ? "" : "guess";
    return [svg("line", { class: style, x1: x * PITCH_X, y1: y * PITCH_Y, x2: end[0] * PITCH_X, y2: end[1] * PITCH_Y })];
  });
}

/** @param {Room} room @param {Pos} at @param {boolean} here */
function drawRoom(room, [x, y], here) {
  const lines = wrap(titleOf(room)), has = (/** @type {string} */ dir) => room.exits.some((way) => way.direction === dir && (way.to || !way.unlisted));
  const classes = [here && "here", room.shop && "shop", room.dark && "dark", room.frights && "feared"].filter(Boolean).join(" ");
  return svg("g", { class: classes, transform: `translate(${x * PITCH_X} ${y * PITCH_Y})`, "data-room": room.id, role: "img", "aria-label": titleOf(room) },
    svg("title", {}, `${titleOf(room)}\n${room.description}`),
    svg("rect", { x: -WIDTH / 2, y: -HEIGHT / 2, width: WIDTH, height: HEIGHT, rx: 4 }),
    ...lines.map((line, i) => svg("text", { y: 10 * (i - (lines.length - 1) / 2) + 3 }, line)),
    svg("text", { class: "floors", x: WIDTH / 2 + 7, y: -HEIGHT / 2 + 1 }, `${has("up") ? "▲" : ""}${has("down") ? "▼" : ""}`));
}

export class RoomGraph {
  #drawing = document.getElementById("rooms") ?? svg("svg", {});
  #size = "";
  #state;

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    // A press, and not a click, since the box may be drawn anew before the release.
    this.#drawing.addEventListener("pointerdown", ({ target }) => {
      const room = target instanceof Element && roomsOf(state).get(target.closest("g")?.dataset.room ?? "");
      if (room && !state.isHere(room.id)) goTo(room);
    });
  }

  update() {
    const state = this.#state, drawing = this.#drawing;
    if (!state.facts.console) return;
    const { clientWidth: width, clientHeight: height } = drawing, size = `${-width / 2} ${-height / 2} ${width} ${height}`;
    if (size === this.#size && !state.touched("room", "area")) return;
    this.#size = size;
    drawing.setAttribute("viewBox", size);
    const rooms = roomsOf(state), here = rooms.get(state.facts.area ?? "");
    const places = here ? layOut(rooms, here) : new Map();
    const shown = [...places].filter(([, [x, y]]) => Math.abs(x) * PITCH_X < width / 2 + PITCH_X && Math.abs(y) * PITCH_Y < height / 2 + PITCH_Y);
    drawing.replaceChildren(...shown.flatMap(([room]) => drawWays(room, places, rooms)), ...shown.map(([room, at]) => drawRoom(room, at, room === here)));
  }
}

/** The title of a room, or else the id of the map. @param {State} state @param {string | undefined} area */
export function areaTitle(state, area) {
  const room = roomsOf(state).get(area ?? "");
  return room ? titleOf(room) : area;
}

export const ROOM_LIST = {
  columns: ["Room", "Exits", "Creatures", "Last seen"],
  /** The latest seen comes first. @param {State} state @returns {import("./dom.js").Child[][]} */
  rows: (state) => [...roomsOf(state).values()].sort((a, b) => b.seen - a.seen).map((room) => [
    button(room.id, "link", () => goTo(room), titleOf(room)),
    room.exits.filter((way) => way.to || !way.unlisted).map((way) => `${way.direction}${way.to || way.guess ? "" : "?"}`).join(", "),
    spaced((room.creatures ?? []).join(", ")),
    state.isHere(room.id) ? "here" : `tick ${number(room.seen)}`,
  ]),
};
