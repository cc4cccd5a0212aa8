// Building elements. Strings only ever become text nodes, so nothing from a game or a model is read as markup.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {string} classes
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function el(tag, classes = "", ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  return fill(element, ...children);
}

/**
 * Replaces an element's children, leaving out the false and the missing.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child || child === 0 ? [typeof child === "number" ? String(child) : child] : [])));
  return element;
}

/**
 * Like fill, but a button that had the focus keeps it, by its data-key.
 * @param {Element} element
 * @param {...Child} children
 */
export function refill(element, ...children) {
  const focused = document.activeElement;
  const key = focused instanceof HTMLElement && element.contains(focused) && focused.dataset.key;
  fill(element, ...children);
  if (key) [...element.querySelectorAll("button")].find((b) => b.dataset.key === key)?.focus({ preventScroll: true });
}

/**
 * @template {HTMLElement} E
 * @param {string} id
 * @param {new () => E} type
 * @returns {E}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} id */
export function part(id) {
  return find(id, HTMLElement);
}

/** @param {string} key @param {string} classes @param {() => void} press @param {...Child} children */
export function button(key, classes, press, ...children) {
  const element = el("button", classes, ...children);
  element.type = "button";
  element.dataset.key = key;
  element.addEventListener("click", press);
  return element;
}

/** A bar of coloured shares, each from 0 to 1. @param {...[number, string]} shares */
export function bar(...shares) {
  return el("div", "bar", ...shares.map(([share, colour]) => {
    const span = el("span");
    span.style.width = `${100 * Math.min(Math.max(share || 0, 0), 1)}%`;
    span.style.setProperty("--fill", colour);
    return span;
  }));
}

/** Who chose something. @param {string} by @param {string} [standsIn] */
export function chooser(by, standsIn) {
  const sort = by === "user" ? "user" : by === "rules" ? "" : "model";
  return el("span", `chooser ${sort}`, by === "user" ? "you" : by, standsIn && ` for ${standsIn}`);
}

/** @param {number} width @param {number} height @returns {[HTMLCanvasElement, CanvasRenderingContext2D]} */
export function newCanvas(width, height) {
  const canvas = Object.assign(el("canvas"), { width, height });
  return [canvas, brush(canvas)];
}

/** @param {HTMLCanvasElement} canvas */
export function brush(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

/** All that an element says, with a space between its parts. @param {Element} element */
export function textOf(element) {
  return [...element.children].map((child) => child.textContent).join(" ");
}

/** Sets an element's text only if it differs, so that a screen reader does not say it again. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) fill(element, text);
}
