// The controls that tell a live hero what to do.

import { SLOTS } from "./brains.js";
import { find, part } from "./dom.js";
import { spokenFor } from "./pointer.js";
import { toast } from "./toast.js";

/** @typedef {import("./state.js").State} State */

/** How long an order may go unanswered, in milliseconds. */
const PATIENCE = 12_000;

/** Each order waits for the one before, so that quick presses arrive as they were made. @type {Promise<unknown>} */
let line = Promise.resolve();

/** Sends an order. @param {object} order @returns {Promise<string>} why it was refused, or "" */
export function send(order) {
  const signal = AbortSignal.timeout(PATIENCE), answer = line.then(() => post(order, signal));
  line = answer;
  return answer;
}

/** @param {object} order @param {AbortSignal} signal */
async function post(order, signal) {
  if (document.body.classList.contains("over")) return "The game is over, so that was not done.";
  try {
    const response = await fetch("api/steer", { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(order), signal });
    return response.ok ? "" : String((await response.json()).error);
  } catch {
    return signal.aborted ? "Errant did not answer, so that may not have been done." : "Errant cannot be reached, so that was not done.";
  }
}

/** Sends an order, and says why under the map if it is refused. @param {object} order @returns {Promise<boolean>} */
export async function steer(order) {
  toast(""); // That was the answer to something else.
  const refusal = await send(order);
  if (refusal) toast(refusal, true);
  return !refusal;
}

/** Whether a replay is being shown, in which nothing can be steered. */
export function replaying() {
  return document.body.classList.contains("replaying");
}

/** @param {State} state @param {import("./map.js").MapView} map */
export function watchControls(state, map) {
  const toggle = (/** @type {string} */ mode) => {
    if (mode === "manual") {
      map.camera.following = true;
      map.cursor = null;
      map.canvas.focus();
      map.canvas.dataset.reins = "taken"; // The arrows must not pan while the server has yet to confirm it.
      setTimeout(() => delete map.canvas.dataset.reins, 1000);
    }
    void steer({ mode: state.facts.mode === mode ? "playing" : mode });
  };
  part("pause").addEventListener("click", () => toggle("paused"));
  part("take-over").addEventListener("click", () => toggle("manual"));
  addEventListener("keydown", (event) => {
    if (spokenFor(event) || replaying() || event.repeat) return;
    const key = event.key.toLowerCase();
    if (key === "p") toggle("paused");
    if (key === "t" || (key === "escape" && state.facts.mode === "manual")) toggle("manual");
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
  if (!state.touched("mode", "link")) return;
  const { mode, link } = state.facts, disabled = link?.state === "closed";
  Object.assign(part("pause"), { disabled, ariaPressed: String(mode === "paused"), textContent: mode === "paused" ? "Resume" : "Pause" });
  Object.assign(part("take-over"), { disabled, ariaPressed: String(mode === "manual"), textContent: mode === "manual" ? "Hand back" : "Take over" });
  for (const slot of SLOTS) find(`slot-${slot}`, HTMLSelectElement).disabled = disabled || replaying();
  document.body.classList.toggle("manual", mode === "manual");
}
