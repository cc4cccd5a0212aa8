// How a hero and its orders stand, in the words that its own page and the fleet's list both use.

import { el } from "./dom.js";
import { lookUp, number } from "./words.js";

/** @typedef {import("./state.js").Facts} Facts */

const TONES = { playing: "good", won: "good", paused: "held", "taken over": "held", reconnecting: "bad", lost: "bad", failed: "bad", waiting: "bad" };

/** @param {string} state */
export function stateClass(state) {
  return `state ${lookUp(TONES, state) ?? ""}`;
}

/** What needs the owner, apart from what the line of the orders tells. @param {import("./state.js").Status | undefined} status */
export function beyondOrders(status) {
  return status?.attention.filter(({ kind }) => kind !== "orders" && kind !== "question") ?? [];
}

/** The orders in one line, with the verdict or the step in hand first. @param {Facts["mission"] | undefined} mission @param {Facts["checklist"] | undefined} checklist */
export function ordersLine(mission, checklist) {
  if (!mission?.text) return [el("span", "quiet", "No orders. It follows its own goals.")];
  const { text, orders, status, why, question } = mission, { steps = [], rules = [] } = checklist ?? {};
  if (status === "done") return [el("span", "good", "✓ Orders done: "), orders || text];
  if (status === "impossible") return [el("span", "bad", "✗ Orders failed: "), why || orders || text];
  if (question) return [el("span", "bad", "It asks: "), question];
  const at = steps.findIndex((step) => step.state !== "done"), step = steps[at];
  if (!step) return [el("span", "quiet", rules.length ? "Standing rules: " : "Orders: "), rules.map((rule) => rule.text).join(", ") || text];
  const progress = (step.of ?? 0) > 1 && ` (${number(step.done ?? 0)} of ${number(step.of ?? 0)})`;
  return [el("span", "quiet", steps.length > 1 ? `Order ${at + 1} of ${steps.length}: ` : "Order: "), step.text, progress, step.why && el("span", "bad", ` ${step.why}`)];
}
