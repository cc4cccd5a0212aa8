// What this browser remembers between visits.

/** Reads a value, after storing one if that is given. A browser that allows no storage gives null. @param {string} key @param {string} [value] */
export function saved(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}
