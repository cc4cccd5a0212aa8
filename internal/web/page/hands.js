// Playing by hand: the arrows, the things that can be made or used, and speech.

import { button, el, fill, find, part } from "./dom.js";
import { spokenFor } from "./pointer.js";
import { STEPS } from "./state.js";
import { replaying, steer } from "./steer.js";
import { lookUp, spaced } from "./words.js";

/** @typedef {import("./state.js").State} State */
/** Something to press. Ready is false while the bag lacks what it takes. @typedef {{label: string, ready: boolean, act: () => object}} Deed */

/** @type {Record<string, string>} */
const KEYS = { arrowup: "north", w: "north", arrowright: "east", d: "east", arrowdown: "south", s: "south", arrowleft: "west", a: "west" };
const MOST_BUTTONS = 60;

export class Hands {
  /** A button is added when its deed first becomes possible, and then keeps its place. @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  #away = true;
  #state;

  /** @param {State} state @param {import("./map.js").MapView} map */
  constructor(state, map) {
    this.#state = state;
    for (const pad of part("pads").querySelectorAll("button")) pad.addEventListener("click", () => void steer({ nudge: pad.dataset.nudge }));
    addEventListener("keydown", (event) => {
      const nudge = lookUp(KEYS, event.key.toLowerCase());
      if (!nudge || spokenFor(event) || replaying() || state.facts.mode !== "manual") return;
      event.preventDefault();
      void steer(event.repeat ? { nudge, held: true } : { nudge });
    });

    const speech = find("say-text", HTMLInputElement);
    part("say-form").addEventListener("submit", async (event) => {
      event.preventDefault();
      const typed = speech.value, say = typed.trim();
      speech.value = ""; // A second press must not say it again.
      if (say && !(await steer({ act: { do: "wait", say } }))) speech.value ||= typed;
    });
    speech.addEventListener("keydown", (event) => {
      if (event.key === "Escape") map.canvas.focus();
    });
  }

  update() {
    const state = this.#state, { mode, book } = state.facts;
    if (state.touched("book", "mode")) drawHelp(book, mode === "manual");
    // Only while they are put away can the buttons be laid out afresh.
    const away = mode !== "manual" && !part("hands").checkVisibility();
    if (away && this.#buttons.size) {
      this.#buttons.clear();
      fill(part("recipes"));
    }
    const opened = this.#away && !away;
    this.#away = away;
    if (away || (!opened && !state.touched("bag", "book"))) return;
    for (const { label, ready, act } of deeds(state)) {
      if (ready && !this.#buttons.has(label) && this.#buttons.size < MOST_BUTTONS) {
        this.#buttons.set(label, part("recipes").appendChild(button(label, "", () => void steer({ act: act() }), label)));
      }
      this.#buttons.get(label)?.classList.toggle("short", !ready);
    }
  }
}

/** Speaks only of what this game has. @param {import("./state.js").Book | undefined} book @param {boolean} manual */
function drawHelp(book, manual) {
  const creatures = Object.values(book?.creatures ?? {});
  const verbs = [
    "walk", book?.kinds.some((kind) => kind.gives) && "gather", creatures.some((c) => c.talks || c.trades) && "talk", creatures.some((c) => c.hostile && !c.deadly) && "fight",
  ].filter((verb) => typeof verb === "string");
  const maze = verbs.length === 1 && creatures.some((c) => c.deadly);
  part("say-form").hidden = maze;
  fill(part("hands-help"),
    "The arrows", el("span", "keys", " or WASD"), maze ? " steer. A turn pressed early is taken at the next corner." : ` ${new Intl.ListFormat("en-GB").format(verbs)}.`,
    manual ? el("span", "keys", " Esc hands back.") : " Pressing one takes over.");
}

/** @param {State} state @returns {Deed[]} */
function deeds(state) {
  const { book, bag } = state.facts, held = (/** @type {string} */ item) => lookUp(bag, item) ?? 0;
  return [
    { label: "use what is here", ready: Boolean(book?.kinds.some((kind) => kind.fixture && kind.fixture !== "chest")), act: () => ({ do: "apply" }) },
    { label: "sleep", ready: Boolean(book?.sleep), act: () => ({ do: "sleep" }) },
    ...Object.entries(book?.items ?? {}).filter(([, { restores }]) => restores).map(([item]) =>
      ({ label: `use ${spaced(item)}`, ready: held(item) > 0, act: () => ({ do: "use", item }) })),
    ...Object.entries(book?.recipes ?? {}).map(([recipe, { verb = "make", needs = {}, builds }]) => ({
      label: `${verb} ${spaced(recipe)}`,
      ready: Object.entries(needs).every(([item, n]) => held(item) >= n),
      act: () => ({ do: "make", recipe, dir: builds && (state.facts.facing || openSide(state)) }),
    })),
  ];
}

/** A direction in which there is room to build. @param {State} state */
function openSide(state) {
  const [x, y] = state.facts.at ?? [0, 0];
  return ["north", "east", "south", "west"].find((dir) => {
    const [dx, dy] = STEPS[dir[0]];
    return state.facts.book?.kinds[state.tileAt(...state.wrap(x + dx, y + dy))]?.walk;
  });
}
