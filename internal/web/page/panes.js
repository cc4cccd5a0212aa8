// On a small screen, which one part of the page is shown beside the map.

import { part } from "./dom.js";

/** The last three are for reading, and take the map's room on a phone that is upright. */
const PANES = ["talk", "orders", "steer", "hero", "memory", "brains"], FIRST_READING = 3;

let shown = "";

/** @param {string} pane */
export function showPane(pane) {
  shown = pane;
  for (const other of PANES) part(`pane-${other}`).ariaCurrent = String(other === pane);
  for (const panel of document.querySelectorAll("[data-pane]")) panel.classList.toggle("elsewhere", panel.getAttribute("data-pane") !== pane);
  document.body.classList.toggle("reading", PANES.indexOf(pane) >= FIRST_READING);
}

/** Brings the map back, if a pane has taken its room. */
export function showMap() {
  if (!part("map").checkVisibility()) showPane("talk");
}

/** @param {import("./state.js").State} state */
export function watchPanes(state) {
  for (const pane of PANES) part(`pane-${pane}`).addEventListener("click", () => showPane(pane));
  part("now").addEventListener("click", () => showPane(shown === "orders" ? "talk" : "orders"));
  part("take-over").addEventListener("click", () => showPane(state.facts.mode === "manual" ? "talk" : "steer"));
  showPane("talk");
}
