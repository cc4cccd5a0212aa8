// The line under the map that answers the owner, and tells of news.

import { fill, part } from "./dom.js";

/** How long a line stays, in milliseconds. */
const NEWS = 3500, ANSWER = 8000;

let timer = 0;
let answering = false;

/** Answers something that the owner has done. No text clears the line. @param {string} text @param {boolean} [bad] */
export function toast(text, bad = false) {
  show(text, bad, ANSWER);
  answering = Boolean(text);
}

/** Tells of news from the game, unless the owner is still being answered. @param {string} text @param {boolean} [bad] */
export function announce(text, bad = false) {
  if (!answering) show(text, bad, NEWS);
}

/** @param {string} text @param {boolean} bad @param {number} ms */
function show(text, bad, ms) {
  fill(part("toast"), text).className = bad ? "bad" : "";
  clearTimeout(timer);
  if (text) timer = setTimeout(() => toast(""), ms);
}
