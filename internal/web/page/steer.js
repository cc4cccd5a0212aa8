// The controls that tell a live hero what to do.

import { SLOTS } from "./brains.js";
import { button, find, part, refill, toast } from "./dom.js";
import { spokenFor } from "./pointer.js";
import { STEPS } from "./state.js";
import { lookUp, spaced } from "./words.js";

/** @typedef {import("./state.js").State} State */

/** @type {Record<string, string>} */
const KEYS = { arrowup: "north", w: "north", arrowright: "east", d: "east", arrowdown: "south", s: "south", arrowleft: "west", a: "west" };

/** Sends an order. @param {object} order @returns {Promise<string>} why it was refused, or "" */
export async function send(order) {
  try {
    const response = await fetch("api/steer", { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(order) });
    return response.ok ? "" : String((await response.json()).error);
  } catch {
    return "Errant cannot be reached, so that was not done.";
  }
}

/** Sends an order, and shows why over the map if it is refused. @param {object} order @returns {Promise<boolean>} */
export async function steer(order) {
  const refusal = await send(order);
  if (refusal) toast(refusal, true);
  return !refusal;
}

/** @param {State} state @param {import("./map.js").MapView} map */
export function watchControls(state, map) {
  const toggle = (/** @type {string} */ mode) => {
    if (mode === "manual") {
      map.camera.following = true;
      map.canvas.focus();
      map.canvas.dataset.reins = "taken"; // The arrows must not pan while the server has yet to confirm it.
      setTimeout(() => delete map.canvas.dataset.reins, 1000);
    }
    void steer({ mode: state.facts.mode === mode ? "playing" : mode });
  };
  part("pause").addEventListener("click", () => toggle("paused"));
  part("take-over").addEventListener("click", () => toggle("manual"));
  for (const pad of part("pads").querySelectorAll("button")) pad.addEventListener("click", () => void steer({ nudge: pad.dataset.nudge }));
  addEventListener("keydown", (event) => {
    if (spokenFor(event)) return;
    const key = event.key.toLowerCase(), nudge = lookUp(KEYS, key), manual = state.facts.mode === "manual";
    if (key === "p" && !event.repeat) toggle("paused");
    if ((key === "t" && !event.repeat) || (key === "escape" && manual)) toggle("manual");
    if (!nudge || !manual) return;
    event.preventDefault();
    void steer({ nudge });
  });

  const speech = find("say-text", HTMLInputElement);
  part("say-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const typed = speech.value, say = typed.trim();
    if (say && (await steer({ act: { do: "wait", say } })) && speech.value === typed) speech.value = "";
  });
  speech.addEventListener("keydown", (event) => {
    if (event.key === "Escape") map.canvas.focus();
  });
  for (const slot of SLOTS) {
    const select = find(`slot-${slot}`, HTMLSelectElement);
    select.addEventListener("change", async () => {
      if (!(await steer({ slot, brain: select.value }))) select.value = state.facts.brains?.[slot] ?? "";
    });
  }
}

/** @param {State} state */
export function drawControls(state) {
  const { mode, book, bag } = state.facts;
  if (state.touched("mode")) {
    Object.assign(part("pause"), { ariaPressed: String(mode === "paused"), textContent: mode === "paused" ? "Resume" : "Pause" });
    Object.assign(part("take-over"), { ariaPressed: String(mode === "manual"), textContent: mode === "manual" ? "Hand back" : "Take over" });
    part("hands").hidden = mode !== "manual";
  }
  if (!state.touched("bag", "mode", "book")) return;
  const affordable = Object.entries(book?.recipes ?? {}).filter(([, r]) => Object.entries(r.needs ?? {}).every(([item, n]) => (lookUp(bag, item) ?? 0) >= n));
  const usable = book?.kinds.some((kind) => kind.fixture && kind.fixture !== "chest");
  refill(part("recipes"), usable && button("apply", "", () => void steer({ act: { do: "apply" } }), "use what is here"), ...affordable.slice(0, 12).map(([name, recipe]) =>
    button(name, "", () => void steer({ act: { do: "make", recipe: name, dir: recipe.builds && openSide(state) } }), `${recipe.verb ?? "make"} ${spaced(name)}`)));
}

/** A direction in which there is room to build. @param {State} state */
function openSide(state) {
  const [x, y] = state.facts.at ?? [0, 0];
  return ["north", "east", "south", "west"].find((dir) => {
    const [dx, dy] = STEPS[dir[0]];
    return state.facts.book?.kinds[state.tileAt(...state.wrap(x + dx, y + dy))]?.walk;
  });
}
