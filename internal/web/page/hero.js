// The column beside the map: stats, bag, goal and milestones.

import { bar, chooser, el, fill, part } from "./dom.js";
import { count, listed, lookUp, number, spaced } from "./words.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./state.js").Step} Step */

const STAT_COLOURS = ["#f2a04d", "#62b6f0", "#b9a2ff", "#86d47a"];

/** @param {State} state @param {import("./art.js").Art} art */
export function drawHero(state, art) {
  if (state.touched("name", "score", "money", "deaths", "lives", "stats", "effects", "dark", "asleep")) drawStats(state.facts);
  if (state.touched("bag", "capacity", "book", "sprite", "worn")) drawBag(state.facts, art);
  if (state.touched("goal", "plan", "doing", "agenda", "notes")) drawGoal(state.facts);
  if (state.touched("reached", "book")) drawMilestones(state.facts);
}

/** The stats with their colours, hit points first. @param {State["facts"]["stats"]} stats */
export function statBars(stats = {}) {
  const names = Object.keys(stats).sort((a, b) => Number(b === "hp") - Number(a === "hp"));
  return names.map((stat, i) => ({ stat, now: stats[stat][0], most: stats[stat][1], colour: stat === "hp" ? "#e8566a" : STAT_COLOURS[(i + 3) % STAT_COLOURS.length] }));
}

/** How dark it must be to count as night. */
const NIGHTFALL = 50;

/** @param {State["facts"]} facts */
function drawStats({ name = "Hero", score = 0, money, deaths, lives, stats = {}, effects = {}, dark = 0, asleep }) {
  fill(part("hero-name"), name);
  fill(part("hero-score"), [`score ${number(score)}`, money && `money ${number(money)}`, lives && `lives ${lives}`, deaths && count(deaths, "death"),
    dark >= NIGHTFALL && "night", asleep && "asleep"].filter(Boolean).join(" · "));
  fill(part("stats"),
    ...statBars(stats).flatMap(({ stat, now, most, colour }) => [el("span", "", spaced(stat)), most ? bar([now / most, colour]) : el("span"), el("span", "quiet", most ? `${now} / ${most}` : now)]),
    ...Object.entries(effects).flatMap(([effect, left]) => [el("span", "good", spaced(effect)), el("span"), el("span", "quiet", count(left, "tick"))]));
}

/** @param {State["facts"]} facts @param {import("./art.js").Art} art */
function drawBag({ bag = {}, capacity, book, worn = [] }, art) {
  const total = Object.values(bag).reduce((a, b) => a + b, 0);
  part("bag-card").hidden = !total && !capacity && !book?.items && !book?.recipes;
  fill(part("bag-load"), capacity ? `${total} of ${capacity}` : count(total, "item"));
  fill(part("bag"), !total && el("li", "quiet", "Empty"), ...Object.entries(bag).map(([item, n]) =>
    el("li", "", art.icon(item), el("span", "", `${n} ${spaced(item)}`), worn.includes(item) && el("span", "worn", "worn"))));
}

/** @param {State["facts"]} facts */
function drawGoal({ goal, plan, doing = -1, agenda, notes, book }) {
  fill(part("goal-by"), goal && chooser(goal.by, goal.stands_in));
  let steps = 0;
  /** @param {Step} step @returns {HTMLElement[]} */
  const tree = (step) => {
    const now = steps++ === doing && !goal?.held, needs = (step.needs ?? []).flatMap(tree);
    if (step.do === "all") return needs;
    const label = el("span", `step ${step.do === "have" ? "done" : now ? "doing" : ""}`, describe(step, book));
    return [el("li", "", label, needs.length > 0 && el("ul", "", ...needs))];
  };
  fill(part("goal"),
    goal?.held && el("p", "quiet", "On hold, until the hero plays again:"),
    goal ? el("p", "title", goal.id, goal.count > 1 && ` ×${goal.count}`) : el("p", "quiet", "None just now."),
    goal?.interrupts && el("p", "quiet", `${goal.id === "shelter" ? "Shelter" : "A need"} came first. Then back to ${goal.interrupts}.`),
    plan && el("ul", "", ...tree(plan)),
    Boolean(agenda?.length) && el("p", "quiet", "Then ", el("span", "code", agenda?.join(", "))),
    ...(notes ?? []).map((text) => el("p", "quiet", `Note: ${text}`)));
  keepInView(part("goal"));
}

/** Scrolls a long tree to its present step, unless somebody is reading it. @param {HTMLElement} tree */
function keepInView(tree) {
  const step = tree.querySelector(".doing");
  if (!step || tree.matches(":hover, :focus")) return;
  tree.scrollTop = 0;
  tree.scrollTop = step.getBoundingClientRect().bottom - tree.getBoundingClientRect().bottom + 40;
}

/** @param {Step} step @param {import("./state.js").Book | undefined} book */
export function describe({ do: work, what, count: n = 0 }, book) {
  const thing = spaced(what), some = n ? listed({ [what]: n }) : thing;
  switch (work) {
    case "have": return some;
    case "planned": return `${some}, from another step`;
    case "make": return `${lookUp(book?.recipes, what)?.verb ?? "make"} ${thing}${n > 1 ? ` ×${n}` : ""}`;
    case "gather": case "loot": return `${work} ${some}`;
    case "talk": case "go": return `${work} to ${thing}`;
    case "trade": return `trade with ${thing || "anybody"}`;
    default: return `${work} ${thing}`;
  }
}

/** @param {State["facts"]} facts */
function drawMilestones({ book, reached = {} }) {
  const all = book?.milestones ?? [];
  fill(part("milestone-count"), all.length ? `${all.filter((m) => Object.hasOwn(reached, m.id)).length} of ${all.length}` : "this game lists none");
  fill(part("milestones"), ...all.map(({ id, text = id }) => {
    const tick = lookUp(reached, id);
    return Object.assign(el("li", tick === undefined ? "" : "done", text), { title: tick === undefined ? text : `${text}, at tick ${number(tick)}` });
  }));
}
