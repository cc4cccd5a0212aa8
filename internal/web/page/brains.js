// Who is deciding, and what it has used.

import { bar, el, fill, find, part } from "./dom.js";
import { activity, count, duration, money } from "./words.js";

/** @typedef {import("./state.js").State} State */

const MODEL_COLOURS = ["#a98bff", "#62b6f0", "#86d47a", "#f2a0cf"];

export const SLOTS = /** @type {const} */ (["planner", "reflex"]);

/** @param {State} state */
export function drawBrains(state) {
  const { brains, decided = {}, ticks_by: ticksBy = {}, usage = [0, 0, 0, 0] } = state.facts;
  if (!brains) return;
  for (const slot of SLOTS) {
    const select = find(`slot-${slot}`, HTMLSelectElement), shown = [brains[slot], ...brains.choices].join();
    // A list that is rebuilt closes under the hand of whoever has it open.
    if (select.dataset.shown === shown) continue;
    select.dataset.shown = shown;
    fill(select, ...brains.choices.map((name) => new Option(name, name))).value = brains[slot];
  }
  const [calls, tokensIn, tokensOut, cost] = usage, kinds = Object.keys({ ...decided, ...ticksBy }).sort();
  fill(part("usage"),
    ...(brains.models ?? []).filter((m) => m.resting).map((m) => el("p", "bad", `${m.brain} is resting${until(m.until, state.time)}: ${m.resting}`)),
    calls > 0 && el("p", "", `${count(calls, "call")}, ${count(tokensIn + tokensOut, "token")}`, cost > 0 && el("span", "", `, ${money(cost)} if paid`)),
    el("div", "pair", shares("Ticks", ticksBy, kinds), shares("Decisions", decided, kinds)),
    ...(brains.models ?? []).map((m) => el("div", "",
      el("p", "model", el("span", "", m.brain.slice(m.brain.indexOf(":") + 1)),
        el("span", "quiet", m.daily ? `${Math.max(m.daily - m.calls, 0)} of ${m.daily} left today` : `${count(m.calls, "call")} today`)),
      m.daily > 0 && bar([1 - m.calls / m.daily, "#86d47a"]))),
    !brains.models && !calls && el("p", "quiet", "No model is being asked. Start with --planner gemini or --reflex local, or with --also to offer one here."));
}

/** @param {string | undefined} when @param {number} now */
function until(when, now) {
  return when ? ` until ${new Date(when).toLocaleTimeString()} (${duration(Date.parse(when) - now)})` : "";
}

/** @param {string} title @param {import("./state.js").Bag} counts @param {string[]} kinds */
function shares(title, counts, kinds) {
  const total = Object.values(counts).reduce((a, b) => a + b, 0), present = kinds.filter((kind) => counts[kind]);
  const models = kinds.filter((kind) => kind !== "rules" && kind !== "user");
  const colour = (/** @type {string} */ kind) => ({ rules: "#7c7694", user: "#ffd166" })[kind] ?? MODEL_COLOURS[models.indexOf(kind) % MODEL_COLOURS.length];
  return el("div", "",
    el("p", "", title),
    el("p", "quiet", present.map((kind) => `${kind} ${Math.round(100 * counts[kind] / total)}%`).join(", ")),
    bar(...present.map((kind) => /** @type {[number, string]} */ ([counts[kind] / total, colour(kind)]))));
}

/** What a language model last said that it was thinking. @param {State} state */
export function drawMind(state) {
  const { mind, brains, tick = 0 } = state.facts, panel = part("mind");
  panel.hidden = !mind?.by && !(brains?.reads && brains.thinking);
  const age = mind?.by ? `${count(tick - mind.tick, "tick")} ago` : "";
  fill(panel,
    el("p", "quiet", [mind?.by || brains?.planner, brains?.thinking ? `${activity(brains.models) ?? "thinking"}…` : age].join(" · ")),
    mind?.thoughts && el("p", "thoughts", mind.thoughts),
    mind?.goal && el("p", "", el("span", "quiet", "Goal: "), mind.goal),
    mind?.plan && el("p", "", el("span", "quiet", "Plan: "), mind.plan));
}
