// The list of a fleet's heroes.

import { bar, el, fill, find, part } from "./dom.js";
import { count, number } from "./words.js";

/**
 * @typedef {object} Listed
 * @property {string} name
 * @property {string} state
 * @property {string} why
 * @property {string} url
 * @property {{state: string, why?: string}} link
 * @property {string} planner
 * @property {string} reflex
 * @property {string} goal
 * @property {string} mission
 * @property {string} orders
 * @property {number} milestones_in_all
 * @property {{world: string, milestones: Record<string, number> | null, deaths: number, model_calls: number}} summary
 */

const REFRESH_MS = 1000;
const filter = find("filter", HTMLInputElement);
/** A hero keeps its row and its link, so that a click or the keyboard's focus outlasts a refresh. @type {Map<string, HTMLElement[]>} */
const rows = new Map();

/** @param {Listed} hero */
function stateOf({ state, link }) {
  if (state !== "running") return state;
  return { open: "playing", lost: "reconnecting" }[link.state] ?? "connecting";
}

/** @param {Listed} hero */
function draw(hero) {
  const { name, summary, milestones_in_all: all } = hero, state = stateOf(hero), reached = Object.keys(summary.milestones ?? {}).length;
  const cells = rows.get(name) ?? Array.from({ length: 8 }, () => el("td"));
  if (!rows.has(name)) part("heroes").append(el("tr", "", ...cells));
  rows.set(name, cells);
  if (!cells[0].querySelector("a")) fill(cells[0], hero.url ? Object.assign(el("a", "", name), { href: hero.url }) : name);
  const trouble = hero.why || hero.link.why;
  fill(cells[1], el("span", state === "playing" ? "good" : trouble ? "bad" : "quiet", state), trouble && el("p", "quiet", trouble.split("\n")[0]));
  fill(cells[2], all > 0 && `${reached} of ${all}`, all > 0 && bar([reached / all, "#ffd166"]));
  fill(cells[3], el("span", "code", hero.goal), (hero.orders || hero.mission) && Object.assign(el("p", "quiet clamped", hero.orders || hero.mission), { title: hero.mission }));
  fill(cells[4], [...new Set([hero.planner, hero.reflex])].join(", "));
  fill(cells[5], number(summary.model_calls));
  fill(cells[6], number(summary.deaths));
  fill(cells[7], el("span", "quiet", summary.world));
}

function sift() {
  const wanted = filter.value.trim().toLowerCase();
  for (const row of part("heroes").querySelectorAll("tr")) row.hidden = !row.textContent?.toLowerCase().includes(wanted);
}

async function refresh() {
  try {
    /** @type {Listed[]} */
    const heroes = await (await fetch("api/heroes")).json();
    heroes.forEach(draw);
    sift();
    const states = heroes.map(stateOf), tally = [...new Set(states)].map((state) => `${states.filter((s) => s === state).length} ${state}`);
    fill(part("totals"), [heroes.length === 1 ? "1 hero" : `${number(heroes.length)} heroes`, ...tally, count(heroes.reduce((n, h) => n + h.summary.model_calls, 0), "call")].join(" · "));
    document.body.classList.remove("stale");
  } catch {
    fill(part("totals"), el("span", "bad", "Errant cannot be reached. Trying again."));
    document.body.classList.add("stale");
  }
  setTimeout(refresh, REFRESH_MS);
}

filter.addEventListener("input", sift);
await refresh();
