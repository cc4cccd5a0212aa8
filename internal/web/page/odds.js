// What a System-1 model made of its options.

import { bar, el, fill, part } from "./dom.js";
import { count, spaced } from "./words.js";

/** @typedef {import("./state.js").Decision} Decision */

/** How many ticks a decision stays in view, and how many of its options. */
const FRESH_TICKS = 200, FEW_OPTIONS = 4;
const CHOSEN = "#ffd166", OTHER = "#a98bff", DANGER = "#e8566a";

/** @param {number} share */
const percent = (share) => `${(100 * share).toFixed(share > 0.995 || share < 0.005 ? 0 : 1)}%`;

/** The answers to the side questions, as rows of three cells. @param {Decision} d */
function sideRows({ side = {} }) {
  const { danger, severity } = side;
  return [
    ...(danger === undefined ? [] : [el("span", "", "in danger"), bar([danger, DANGER]), el("span", "quiet", percent(danger))]),
    ...(severity === undefined ? [] : [el("span", "", "severity"), bar([severity / 2, DANGER]), el("span", "quiet", `${severity.toFixed(1)} of 2`)]),
  ];
}

/** @param {Decision} d @param {Decision["options"][number]} o */
function optionRow(d, { id, p = 0 }) {
  const chosen = id === d.choice;
  return [el("span", chosen ? "code chosen" : "code", id), bar([p, chosen ? CHOSEN : OTHER]), el("span", "quiet", percent(p))];
}

/** The whole weighing, for a decision that has been opened. @param {Decision} d @returns {import("./dom.js").Child[]} */
export function weighing(d) {
  if (d.order_spread === undefined) return [];
  return [
    el("h3", "", `Probabilities, averaged over the rotations; order spread ${d.order_spread.toFixed(3)}`),
    el("p", "", el("span", "quiet", "State: "), d.state),
    ...(d.cuts ?? []).map((cut) => el("p", "bad", `To fit the model, ${cut}.`)),
    el("div", "options",
      ...d.options.flatMap((o) => [...optionRow(d, o), el("span", "quiet facts", o.text, o.text && " · ", `moved by ${(o.spread ?? 0).toFixed(3)}`)]),
      ...sideRows(d)),
  ];
}

/** The latest weighing. @param {import("./state.js").State} state */
export function drawOdds(state) {
  const panel = part("odds"), { tick = 0 } = state.facts;
  const d = /** @type {Decision[]} */ ([...state.group("detail").values()])
    .reduce((/** @type {Decision | null} */ last, next) => (next.order_spread !== undefined && next.id > (last?.id ?? 0) ? next : last), null);
  panel.hidden = !d || tick - d.tick > FRESH_TICKS;
  if (!d || panel.hidden) return;
  const likeliest = d.options.toSorted((a, b) => (b.p ?? 0) - (a.p ?? 0)).slice(0, FEW_OPTIONS);
  const late = /** @type {import("./state.js").Brief | undefined} */ (state.group("decision").get(String(d.id)))?.outcome === "late";
  fill(panel,
    el("p", "quiet", [d.by, spaced(d.slot), tick - d.tick > 3 && `${count(tick - d.tick, "tick")} ago`].filter(Boolean).join(" · "), late && el("span", "bad", " · too late")),
    el("div", "options", ...sideRows(d), ...d.options.filter((o) => likeliest.includes(o)).flatMap((o) => optionRow(d, o))),
    el("p", "quiet", `order spread ${(d.order_spread ?? 0).toFixed(3)}`));
}
