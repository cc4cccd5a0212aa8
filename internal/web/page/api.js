// Reading from Errant's routes.

/** Asks Errant for something, and throws if it cannot be had. @param {string} path @param {Record<string, string>} [query] */
export async function fetchJSON(path, query = {}) {
  const response = await fetch(`${path}?${new URLSearchParams(query)}`), body = await response.json();
  if (!response.ok) throw new Error(body.error);
  return body;
}
