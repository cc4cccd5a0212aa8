// The lines around the map: what the hero is doing, how its orders stand, what needs the owner, and how the game ended.

import { bar, chooser, el, fill, part, setText } from "./dom.js";
import { describe, statBars } from "./hero.js";
import { beyondOrders, ordersLine, stateClass } from "./standing.js";
import { count, number, spaced } from "./words.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./state.js").Step} Step */

/** How many stats fit under the map. */
const FEW_STATS = 4;

/** @param {State} state */
export function drawStatus(state) {
  const { facts } = state, { status, mission, checklist } = facts, label = stateOf(facts);
  if (state.touched("status", "mode", "link")) {
    setText(part("state"), label);
    part("state").className = stateClass(label);
    const others = beyondOrders(status).filter(({ kind }) => kind !== "link"); // The map itself tells of that.
    setText(part("attention"), others.map(({ text }) => text).join(" "));
    part("attention").title = part("attention").textContent ?? "";
  }
  if (state.touched("status", "mode", "goal", "plan", "doing", "result")) fill(part("now-goal"), ...goalLine(facts, label));
  if (state.touched("mission", "checklist")) fill(part("now-orders"), ...ordersLine(mission, checklist)).title = mission?.text ?? "";
  if (state.touched("stats", "score", "lives")) drawVitals(facts);
  if (state.touched("result", "score")) drawResult(facts);
}

/** A recording of format 1 has no status. @param {State["facts"]} facts */
function stateOf({ status, link, mode = "connecting" }) {
  return status?.state ?? (link?.state === "closed" ? "stopped" : mode === "manual" ? "taken over" : mode);
}

/** @param {State["facts"]} facts @param {string} label @returns {import("./dom.js").Child[]} */
function goalLine({ goal, plan, doing = -1, book, stats = {}, result }, label) {
  if (result) return [result.text];
  if (goal && !goal.held && label !== "stopped") {
    const step = plan && doing > 0 && flatten(plan)[doing]; // The first only repeats the goal.
    return [el("span", "code", goal.id, goal.count > 1 && ` ×${goal.count}`), " ", chooser(goal.by, goal.stands_in), step && el("span", "quiet", ` now: ${describe(step, book)}`)];
  }
  const needy = Object.keys(stats).some((stat) => stat !== "hp");
  if (label === "paused") return [needy ? "It still flees, eats and fetches food." : "The game goes on, and can be lost."];
  return [label === "taken over" && "It does only what you press."];
}

/** @param {Step} step @returns {Step[]} */
function flatten(step) {
  return [step, ...(step.needs ?? []).flatMap(flatten)];
}

/** @param {State["facts"]} facts */
function drawVitals({ stats, score = 0, lives }) {
  const bars = statBars(stats).filter(({ most }) => most).slice(0, FEW_STATS);
  fill(part("vitals"),
    ...bars.map(({ stat, now, most, colour }) => el("div", "", `${spaced(stat)} ${now}`, bar([now / most, colour]))),
    bars.length < FEW_STATS && el("div", "", `score ${number(score)}`), Boolean(lives) && el("div", "", `lives ${lives}`));
}

/** @param {State["facts"]} facts */
function drawResult({ name = "", result, score = 0, deaths = 0 }) {
  part("result").hidden = !result;
  document.body.classList.toggle("over", Boolean(result));
  if (!result) return;
  fill(part("result-text"),
    el("strong", result.won ? "good" : "bad", `${name} ${result.won ? "won" : "lost"}.`), ` Score ${number(score)}, ${count(deaths, "death")}.`);
}
