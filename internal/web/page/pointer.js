// Looking around the map, by mouse, touch and keyboard.

import { part } from "./dom.js";

/** @typedef {import("./state.js").Pos} Pos */

/** How far a press may wander, in pixels, and still be a click. */
const SLOP = 8;
/** How long a finger's tap leaves a cell described, in milliseconds. Nothing else would take the description off the map. */
const GLANCE = 2500;

/** @type {Record<string, Pos>} */
const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

/** Whether a key press belongs to a field, a dialog or the browser. @param {KeyboardEvent} event */
export function spokenFor(event) {
  return event.ctrlKey || event.metaKey || event.altKey || (event.target instanceof Element && event.target.closest("input, textarea, select, dialog") !== null);
}

/** @param {import("./state.js").State} state @param {import("./map.js").MapView} map @param {(cell: Pos) => void} choose */
export function watchPointer(state, map, choose) {
  const { canvas, camera } = map;
  /** @type {Map<number, Pos>} */
  const pressed = new Map();
  let travelled = 0, pinch = 0, wheel = 0, glance = 0;

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, [event.offsetX, event.offsetY]);
    travelled = pressed.size > 1 ? Infinity : 0;
    pinch = 0;
  });
  canvas.addEventListener("pointermove", (event) => {
    const last = pressed.get(event.pointerId);
    map.cursor = last ? null : camera.cellAt(event.offsetX, event.offsetY);
    if (!last) return;
    const dx = event.offsetX - last[0], dy = event.offsetY - last[1];
    pressed.set(event.pointerId, [event.offsetX, event.offsetY]);
    travelled += Math.abs(dx) + Math.abs(dy);
    if (pressed.size === 2) {
      const [a, b] = pressed.values(), apart = Math.hypot(a[0] - b[0], a[1] - b[1]);
      if (pinch && Math.abs(Math.log(apart / pinch)) < 0.3) return;
      if (pinch) camera.zoomBy(Math.sign(apart - pinch));
      pinch = apart;
    } else if (travelled > SLOP) {
      camera.lookAt(camera.x - dx / camera.zoom, camera.y - dy / camera.zoom);
    }
  });
  canvas.addEventListener("pointerup", (event) => {
    if (!pressed.delete(event.pointerId) || travelled > SLOP) return;
    choose((map.cursor = camera.cellAt(event.offsetX, event.offsetY)));
    clearTimeout(glance);
    if (event.pointerType === "touch") glance = setTimeout(() => (map.cursor = null), GLANCE);
  });
  canvas.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType === "mouse") map.cursor = null;
  });
  canvas.addEventListener("blur", () => (map.cursor = null));
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    wheel += event.deltaMode ? event.deltaY * 30 : event.deltaY;
    if (Math.abs(wheel) < 50) return;
    camera.zoomBy(-Math.sign(wheel), event.offsetX, event.offsetY);
    wheel = 0;
  }, { passive: false });

  canvas.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && map.cursor) choose(map.cursor);
    if (!Object.hasOwn(ARROWS, event.key) || state.facts.mode === "manual" || canvas.dataset.reins || spokenFor(event)) return;
    event.preventDefault();
    const [x, y] = map.cursor ?? state.facts.at ?? [0, 0], [dx, dy] = ARROWS[event.key], stride = event.shiftKey ? 8 : 1;
    map.cursor = [x + dx * stride, y + dy * stride];
    camera.lookAt(map.cursor[0] + 0.5, map.cursor[1] + 0.5);
  });

  const follow = () => {
    camera.following = true;
    map.cursor = null;
  };
  part("follow").addEventListener("click", () => (camera.following ? camera.lookAt(camera.x, camera.y) : follow()));
  part("zoom-in").addEventListener("click", () => camera.zoomBy(1));
  part("zoom-out").addEventListener("click", () => camera.zoomBy(-1));
  addEventListener("keydown", (event) => {
    if (spokenFor(event)) return;
    if (event.key === "+" || event.key === "=") camera.zoomBy(1);
    if (event.key === "-") camera.zoomBy(-1);
    if (event.key.toLowerCase() === "f") follow();
  });
}
