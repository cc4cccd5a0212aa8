// The orders in force: the mission, its steps with their progress, and the standing rules.

import { bar, el, fill, part } from "./dom.js";
import { lookUp, number } from "./words.js";

/** @typedef {import("./state.js").Entry} Entry */
/** @typedef {import("./state.js").State["facts"]} Facts */

const TONES = { done: "good", impossible: "bad" };

/** @param {Facts} facts */
export function drawOrders({ mission, checklist = { steps: [], rules: [] } }) {
  const { steps, rules, round, rounds } = checklist, given = Boolean(mission?.text);
  part("mission").hidden = part("clear-orders").hidden = !given;
  if (mission) drawMission(mission, checklist);
  fill(part("orders-round"), Boolean(round) && `round ${number(round ?? 0)}${rounds ? ` of ${number(rounds)}` : ""}`);
  const repeated = Boolean(round) && !steps.at(-1)?.text.startsWith("repeat");
  const again = repeated && el("li", "again", el("span", "code quiet", rounds ? `repeat ${rounds}` : "repeat"));
  fill(part("checklist"),
    !given && el("p", "quiet", "None. The hero follows its own goals."),
    steps.length > 0 && Object.assign(el("ol", "", ...steps.map(step), again), { id: "steps", ariaLabel: "Steps" }),
    rules.length > 0 && Object.assign(el("ul", "", ...rules.map(rule)), { id: "rules", ariaLabel: "Standing rules" }));
  keepInView(part("orders-body"));
}

/** Words that the checklist repeats are left for screen readers and scripts. @param {NonNullable<Facts["mission"]>} mission @param {{steps: Entry[]}} checklist */
function drawMission({ text, orders, by, status = "", why, question }, { steps }) {
  const state = el("span", lookUp(TONES, status) ?? "quiet", `Mission, ${status}`), typed = Boolean(orders) && !by;
  fill(part("mission"),
    Object.assign(el("span", "clamped", state, el("span", typed ? "unseen" : "", ": ", text)), { title: text }),
    why && !steps.some((s) => s.why && why.endsWith(s.why)) && el("span", status === "impossible" ? "bad" : "quiet", why),
    question && el("span", "question", question),
    by && el("span", "quiet", `As understood by ${by}:`));
}

/** @param {Entry} entry */
function step({ text, state, done = 0, of = 0, why }) {
  const counting = of > 1 && state !== "done" && state !== "todo";
  return el("li", state,
    el("span", "code", text), el("span", "count", counting && `${number(done)} of ${number(of)}`),
    counting && bar([done / of, state === "failed" ? "var(--bad)" : "var(--gold)"]), why && el("span", "why", why));
}

/** @param {Entry} entry */
function rule({ text, state, why }) {
  const note = [lookUp({ broken: "broken", doing: "under way" }, state), why].filter(Boolean).join(": ");
  return el("li", state, el("span", "code", text), note && el("span", "why", note));
}

/** Scrolls a long list to its present step, unless somebody is reading it. @param {HTMLElement} body */
function keepInView(body) {
  const present = body.querySelector("#steps :is(.doing, .waiting, .failed)");
  if (body.matches(":hover, :focus")) return;
  body.scrollTop = 0;
  if (present) body.scrollTop = present.getBoundingClientRect().bottom - body.getBoundingClientRect().bottom + 20;
}
