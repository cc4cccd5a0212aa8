// The list of a fleet's heroes.

import { fetchJSON } from "./api.js";
import { bar, el, fill, find, part, textOf } from "./dom.js";
import { beyondOrders, ordersLine, stateClass } from "./standing.js";
import { count, holdsWords, number, wordsOf } from "./words.js";

/**
 * @typedef {object} Listed
 * @property {string} name
 * @property {string} url
 * @property {import("./state.js").Status} status
 * @property {string} planner
 * @property {string} reflex
 * @property {string} goal
 * @property {string} mission
 * @property {string} orders
 * @property {string} mission_why
 * @property {string} question
 * @property {import("./state.js").Facts["checklist"]} checklist
 * @property {number} deaths
 * @property {number} milestones_in_all
 * @property {{world: string, mission: string, milestones: Record<string, number> | null, model_calls: number}} summary
 */

const REFRESH_MS = 1000;
const filter = find("filter", HTMLInputElement), list = part("heroes");
/** A hero keeps its row and its link, so that a click or the keyboard's focus outlasts a refresh. @type {Map<string, HTMLTableRowElement>} */
const rows = new Map();
let pressed = false;

/** @param {Listed} hero */
function draw(hero) {
  const { name, status, summary, milestones_in_all: all } = hero, reached = Object.keys(summary.milestones ?? {}).length;
  const row = rows.get(name) ?? list.appendChild(el("tr", "", ...Array.from({ length: 8 }, () => el("td")))), { cells } = row;
  rows.set(name, row);
  row.classList.toggle("attention", status.attention.length > 0);
  if (!cells[0].querySelector("a")) fill(cells[0], hero.url ? Object.assign(el("a", "", name), { href: hero.url }) : name);
  fill(cells[1], el("span", stateClass(status.state), status.state), ...beyondOrders(status).map(({ text }) => el("p", "bad", text)));
  const orders = hero.mission && ordersLine({ text: hero.mission, orders: hero.orders, status: summary.mission, why: hero.mission_why, question: hero.question }, hero.checklist);
  fill(cells[2], status.state === "playing" && el("span", "code", hero.goal), orders && Object.assign(el("p", "clamped", ...orders), { title: hero.mission }));
  fill(cells[3], all > 0 && `${reached} of ${all}`, all > 0 && bar([reached / all, "#ffd166"]));
  fill(cells[4], [...new Set([hero.planner, hero.reflex])].join(", "));
  fill(cells[5], number(summary.model_calls));
  fill(cells[6], number(hero.deaths));
  fill(cells[7], el("span", "quiet", summary.world));
}

/** Those that need the owner come first, and then those that wait for them. @param {Listed} hero */
function rank({ status }) {
  return status.attention.length ? 0 : status.state === "paused" || status.state === "taken over" ? 1 : 2;
}

/** No row moves under a finger, and one that has the keyboard's focus keeps it. @param {Listed[]} heroes */
function arrange(heroes) {
  const wanted = heroes.toSorted((a, b) => rank(a) - rank(b)).flatMap(({ name }) => rows.get(name) ?? []), focused = document.activeElement;
  if (pressed || wanted.every((row, i) => list.children[i] === row)) return;
  list.replaceChildren(...wanted);
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
}

function sift() {
  for (const row of rows.values()) row.hidden = !holdsWords(textOf(row), wordsOf(filter.value));
}

async function refresh() {
  try {
    /** @type {Listed[]} */
    const heroes = await fetchJSON("api/heroes");
    heroes.forEach(draw);
    arrange(heroes);
    sift();
    const needy = heroes.filter((hero) => rank(hero) === 0).length;
    const states = heroes.map((hero) => hero.status.state), tally = [...new Set(states)].map((state) => `${states.filter((s) => s === state).length} ${state}`);
    document.title = `${needy ? `(${needy}) ` : ""}Fleet · Errant`;
    fill(part("totals"), needy > 0 && el("span", "bad", `${needy} ${needy === 1 ? "needs" : "need"} attention · `), [heroes.length === 1 ? "1 hero" : `${number(heroes.length)} heroes`, ...tally, count(heroes.reduce((n, h) => n + h.summary.model_calls, 0), "call")].join(" · "));
    document.body.classList.remove("stale");
  } catch {
    fill(part("totals"), el("span", "bad", "Errant cannot be reached. Trying again."));
    document.body.classList.add("stale");
  }
  setTimeout(refresh, REFRESH_MS);
}

filter.addEventListener("input", sift);
list.addEventListener("pointerdown", () => (pressed = true));
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (pressed = false));
await refresh();
