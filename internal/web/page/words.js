// Names and numbers in words.

/** @param {string} name */
export function spaced(name) {
  return name.replaceAll("_", " ");
}

/** @param {number} n */
export function number(n) {
  return n.toLocaleString("en");
}

/** @param {number} n @param {string} noun */
export function count(n, noun) {
  return `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
}

/** @param {import("./state.js").Bag | undefined} bag */
export function listed(bag) {
  return Object.entries(bag ?? {}).map(([item, n]) => `${n} ${spaced(item)}`).join(", ");
}

/** @param {number} ms */
export function duration(ms) {
  const seconds = Math.max(Math.round(ms / 1000), 0);
  if (seconds < 90) return `${seconds} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** @param {number} dollars */
export function money(dollars) {
  return `$${dollars.toFixed(dollars < 1 ? 4 : 2)}`;
}

/**
 * A value by name. A game may call something "constructor", so inherited names do not count.
 * @template T
 * @param {Record<string, T> | undefined} table
 * @param {string} name
 * @returns {T | undefined}
 */
export function lookUp(table, name) {
  return table && Object.hasOwn(table, name) ? table[name] : undefined;
}

/** How long an answer took. @param {number} ms */
export function latency(ms) {
  return ms >= 1000 ? `${(ms / 1000).toFixed(1)} s` : ms ? `${ms} ms` : "under 1 ms";
}

/** What the model that has a question is doing, if one has. @param {import("./state.js").Model[] | null} models */
export function activity(models) {
  return models?.find((m) => m.working)?.working;
}

/** The words of a search. @param {string} text */
export function wordsOf(text) {
  return spaced(text).toLowerCase().split(/\s+/).filter(Boolean);
}

/** @param {string} text @param {string[]} words */
export function holdsWords(text, words) {
  const plain = spaced(text).toLowerCase();
  return words.every((word) => plain.includes(word));
}
