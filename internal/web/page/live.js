// Frames from a hero that is playing, over a connection that mends itself.

import { duration } from "./words.js";

/** Errant sends a frame every second at least, so this much silence is a dead connection. */
const SILENCE = 4000;

export class Live {
  /** @type {WebSocket | null} */
  #socket = null;
  #connected = false;
  #heardAt = Date.now();
  #openedAt = 0;
  #backoff = 250;
  #state;
  #deliver;

  /** @param {import("./state.js").State} state @param {(frame: import("./state.js").Frame) => void} deliver */
  constructor(state, deliver) {
    this.#state = state;
    this.#deliver = deliver;
    this.#connect();
    document.addEventListener("visibilitychange", () => this.#report());
    setInterval(() => {
      if (this.#socket && Date.now() - Math.max(this.#heardAt, this.#openedAt) > SILENCE * (this.#connected ? 1 : 3)) this.#drop();
    }, 1000);
  }

  #connect() {
    const socket = new WebSocket(new URL("api/frames", location.href).href.replace(/^http/, "ws"));
    this.#socket = socket;
    this.#openedAt = Date.now();
    socket.onopen = () => this.#report();
    socket.onclose = () => this.#drop();
    socket.onmessage = (message) => {
      this.#connected = true;
      this.#heardAt = Date.now();
      this.#backoff = 250;
      this.#deliver(JSON.parse(message.data));
    };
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
    if (link?.state === "closed") return `The run has ended.${age}`;
    if (!this.#connected) return state.time || unheard > 1500 ? `Lost the connection to Errant, and trying again.${age}` : "";
    if (link?.state === "lost") return `No connection to the game (${link.why}). Trying again.${age}`;
    return tick === undefined ? "Waiting for the game…" : "";
  }
}
