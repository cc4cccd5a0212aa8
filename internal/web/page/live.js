// Frames from a hero that is playing, over a connection that mends itself.

import { fetchJSON } from "./api.js";
import { Recording } from "./recording.js";
import { duration } from "./words.js";

/** Errant sends a frame every second at least, so this much silence is a dead connection. */
const SILENCE = 4000;

export class Live {
  /** The recording of a game that has ended, once all of it is here. @type {Recording | null} */
  recording = null;
  /** False if that game is known to have no recording. One that is long or slow to come is left to errant replay. */
  recorded = true;
  /** While this is true, it stays disconnected. */
  #suspended = false;
  /** The stored rows of each table as of the latest key frame. The frames since then have every change. @type {Map<string, {id: number}[]>} */
  #stored = new Map();
  /** @type {WebSocket | null} */
  #socket = null;
  #connected = false;
  #heardAt = Date.now();
  #openedAt = 0;
  #backoff = 250;
  /** The seconds without a connection. They are counted and not timed, so that a laptop's sleep is none. */
  #silent = 0;
  #state;
  #deliver;

  /**
   * @param {import("./state.js").State} state
   * @param {(frame: import("./state.js").Frame) => void} deliver
   * @param {() => void} silence is called each second, once Errant has been out of reach for a while
   */
  constructor(state, deliver, silence) {
    this.#state = state;
    this.#deliver = deliver;
    this.#connect();
    document.addEventListener("visibilitychange", () => this.#report());
    setInterval(() => {
      if (this.#socket && Date.now() - Math.max(this.#heardAt, this.#openedAt) > SILENCE * (this.#connected ? 1 : 3)) this.#drop();
      this.#silent = this.#connected || this.#suspended ? 0 : this.#silent + 1;
      if (this.#silent * 1000 > SILENCE) silence();
    }, 1000);
  }

  #connect() {
    if (this.#suspended) return void setTimeout(() => this.#connect(), this.#backoff);
    const socket = new WebSocket(new URL("api/frames", location.href).href.replace(/^http/, "ws"));
    this.#socket = socket;
    this.#openedAt = Date.now();
    socket.onopen = () => this.#report();
    socket.onclose = () => this.#drop();
    socket.onmessage = (message) => {
      this.#connected = true;
      this.#heardAt = Date.now();
      this.#backoff = 250;
      /** @type {import("./state.js").Frame} */
      const frame = JSON.parse(message.data);
      if (frame.key) this.#stored = new Map();
      this.#deliver(frame);
      if (!this.#state.facts.result) [this.recording, this.recorded] = [null, true];
      if (frame.set?.link && this.#state.facts.link?.state === "closed") void this.#takeLeave(socket);
    };
  }

  /** Errant waits a moment before it stops, for the page to fetch the recording of a game that is over. @param {WebSocket} socket */
  async #takeLeave(socket) {
    try {
      const { replay } = this.#state.facts.result ? await fetchJSON("api/recording") : { replay: null }, recording = replay && new Recording(replay);
      this.recorded = Boolean(recording);
      if (await recording?.fetchAhead()) this.recording = recording;
    } catch {
      // The result still names the command that plays it.
    }
    if (socket.readyState === WebSocket.OPEN) socket.send("done");
  }

  /** Lets go of the hero while a replay is shown, or takes it up again from a key frame. @param {boolean} suspended */
  suspend(suspended) {
    this.#suspended = suspended;
    if (this.#socket) this.#drop();
  }

  /** @type {import("./tabs.js").Source["rows"]} */
  async rows({ group, route }, words, matches, most) {
    const cache = this.#stored, searching = words.length > 0;
    let stored = searching ? undefined : cache.get(route), note = "";
    try {
      if (this.#state.facts.tick !== undefined) stored ??= await fetchJSON(route, { q: words.join(" "), limit: String(most) });
      if (stored && !searching) cache.set(route, stored);
    } catch {
      note = "Errant cannot be reached, so older rows may be missing.";
    }
    const rows = new Map(stored?.map((row) => [row.id, row]));
    for (const row of /** @type {Iterable<{id: number}>} */ (this.#state.group(group).values())) {
      if (!searching || rows.has(row.id) || matches(row)) rows.set(row.id, row);
    }
    return { rows: [...rows.values()], note };
  }

  /** @type {import("./tabs.js").Source["decision"]} */
  async decision(id) {
    const detail = /** @type {import("./state.js").Decision | undefined} */ (this.#state.group("detail").get(String(id)));
    if (!detail) return (await fetchJSON("api/memory/decisions", { id: String(id) }))[0];
    return { ...detail, system: String(this.#state.group("master").get(detail.system.slice("master/".length)) ?? "") };
  }

  /** A page in a hidden tab is not watching, and must not spend a model's calls as if it were. */
  #report() {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(document.visibilityState);
  }

  #drop() {
    if (this.#socket) Object.assign(this.#socket, { onclose: null, onmessage: null }).close();
    this.#socket = null;
    this.#connected = false;
    setTimeout(() => this.#connect(), this.#backoff);
    this.#backoff = Math.min(2 * this.#backoff, 3000);
  }

  /** What is wrong with what is shown, or "". */
  trouble() {
    const state = this.#state, { link, tick } = state.facts, unheard = Date.now() - this.#heardAt;
    const age = tick === undefined ? "" : ` What you see is ${duration(state.time - state.tickTime + unheard)} old.`;
    if (state.facts.result) return "";
    if (link?.state === "closed") return `Errant has stopped, and this page will go on when it starts again.${age}`;
    if (!this.#connected) return state.time || unheard > 1500 ? `Lost the connection to Errant, and trying again.${age}` : "";
    if (link?.state === "lost") return `No connection to the game (${link.why}). Trying again.${age}`;
    return tick === undefined ? "Waiting for the game…" : "";
  }
}
