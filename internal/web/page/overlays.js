// What floats over the map: speech, and what is known of a cell.

import { el, fill, part, setText } from "./dom.js";
import { SELF } from "./map.js";
import { count, duration, listed, number, spaced } from "./words.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./map.js").MapView} MapView */

/** How many ticks speech stays up. */
const SPEECH_TICKS = 14;

/** @type {Map<string, HTMLElement>} */
const bubbles = new Map();

/** @param {State} state @param {MapView} map */
export function drawBubbles(state, map) {
  /** @type {Map<string, string>} */
  const speaking = new Map();
  for (const event of /** @type {Iterable<import("./state.js").GameEvent>} */ (state.group("event").values())) {
    if ((event.kind === "speech" || event.kind === "said") && (state.facts.tick ?? 0) - event.last < SPEECH_TICKS) {
      speaking.set(event.kind === "said" ? SELF : event.from || "?", event.text.slice(0, 220));
    }
  }
  for (const [id, bubble] of bubbles) {
    if (speaking.has(id) && map.drawnAt.has(id)) continue;
    bubble.remove();
    bubbles.delete(id);
  }
  /** @type {{left: number, top: number, width: number, height: number}[]} */
  const placed = [], hero = map.drawnAt.get(SELF) ?? [0, 0], { zoom } = map.camera;
  for (const [id, text] of speaking) {
    const at = map.drawnAt.get(id);
    if (!at) continue;
    const bubble = bubbles.get(id) ?? part("bubbles").appendChild(el("p", id === SELF ? "bubble own" : "bubble"));
    bubbles.set(id, bubble);
    setText(bubble, text);
    const [x, y] = map.camera.toScreen(at[0] + 0.5, at[1]), width = bubble.offsetWidth, height = bubble.offsetHeight;
    // Somebody who stands south of the hero speaks from below, so as not to hide it.
    const below = at[1] > hero[1] + 0.5, left = Math.max(Math.min(x - width / 2, map.camera.width - width - 2), Math.min(x - 20, 2));
    const box = { left, top: below ? y + zoom + 22 : Math.max(y - height - 14, Math.min(y, 2)), width, height };
    bubble.classList.toggle("below", below);
    bubble.style.setProperty("--tail", `${Math.min(Math.max(x - left, 12), width - 12)}px`);
    for (const other of placed) {
      const overlaps = box.left < other.left + other.width && other.left < box.left + width && box.top < other.top + other.height && other.top < box.top + height;
      if (overlaps) box.top = below ? other.top + other.height + 2 : other.top - height - 2;
    }
    placed.push(box);
    bubble.style.transform = `translate(${Math.round(box.left)}px, ${Math.round(box.top)}px)`;
  }
}

/** @param {State} state @param {MapView} map */
export function drawTip(state, map) {
  const tip = part("tip"), { cursor, camera } = map;
  tip.hidden = !cursor;
  if (!cursor) return;
  const [x, y] = cursor, id = state.tileAt(x, y), kind = map.terrain.art.kind(id);
  const { tick = 0, tick_ms: tickMS = 0, stores = [] } = state.facts, seen = state.seenAt(x, y);
  const since = (/** @type {number} */ then) => `last seen at tick ${number(then)}, ${tickMS ? duration((tick - then) * tickMS) : count(tick - then, "tick")} ago`;
  const trap = state.traps().find((t) => t.at[0] === x && t.at[1] === y), expected = state.tileEffect(id);
  const lines = [
    trap ? trap.does : expected !== "" && `like others of its kind, ${expected}`,
    id && kind.fixture !== "chest" && kind.fixture,
    id && kind.gives && `gives ${spaced(kind.gives)}${kind.tool ? `, with ${spaced(kind.tool)}` : ""}`,
    id && kind.restores && `restores ${listed(kind.restores)}`,
    id && (seen === tick ? "in sight" : since(seen)),
    ...state.things().filter((t) => t.at[0] === x && t.at[1] === y).map((t) => [
      t.name ? `${t.name} (${spaced(t.kind)})` : spaced(t.kind), t.hp && `${t.hp} hp`, t.state, listed(t.items) || (t.kind === "chest" && "empty"), t.price && `about ${number(t.price)} to buy`, t.seen && since(t.seen),
    ].filter(Boolean).join(", ")),
    ...stores.filter((s) => state.isHere(s.area) && s.at[0] === x && s.at[1] === y).map((s) => `the hero's ${spaced(s.name)} store`),
  ].filter((line) => typeof line === "string");
  const title = id ? map.terrain.art.title(id) : "never seen", place = ` at ${x}, ${y}`;
  if (tip.textContent !== title + place + lines.join("")) {
    fill(tip, el("p", "", el("strong", "", title), el("span", "quiet", place)), ...lines.map((line) => el("p", "quiet", line)));
  }
  const [left, top] = camera.toScreen(x + 1, y + 1);
  tip.style.transform = `translate(${Math.max(Math.min(left + 6, camera.width - tip.offsetWidth - 4), 4)}px, ${
    top + tip.offsetHeight + 10 > camera.height ? top - camera.zoom - tip.offsetHeight - 6 : top + 6}px)`;
}
