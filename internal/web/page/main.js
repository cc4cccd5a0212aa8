// Joins a source of frames, live or recorded, to everything that draws them.

import { fetchJSON } from "./api.js";
import { drawBrains, drawMind } from "./brains.js";
import { drawOrders } from "./checklist.js";
import { Composer } from "./composer.js";
import { Console } from "./console.js";
import { Conversation } from "./conversation.js";
import { part, setText } from "./dom.js";
import { Hands } from "./hands.js";
import { drawHero } from "./hero.js";
import { Live } from "./live.js";
import { MapView } from "./map.js";
import { Minimap } from "./minimap.js";
import { Notifier } from "./notify.js";
import { drawOdds } from "./odds.js";
import { drawBubbles, drawTip } from "./overlays.js";
import { showPane, watchPanes } from "./panes.js";
import { watchPointer } from "./pointer.js";
import { Recording } from "./recording.js";
import { Replay } from "./replay.js";
import { RoomGraph, areaTitle } from "./rooms.js";
import { State } from "./state.js";
import { drawStatus } from "./status.js";
import { drawControls, replaying, steer, watchControls } from "./steer.js";
import { Summary } from "./summary.js";
import { Tabs } from "./tabs.js";
import { announce, toast } from "./toast.js";
import { number } from "./words.js";

/** @typedef {import("./state.js").Frame} Frame */

// The cookie now holds the token, so it need not show in a screenshot.
if (location.search) history.replaceState(null, "", location.pathname);

part("to-fleet").hidden = !location.pathname.startsWith("/heroes/");

const state = new State();
const map = new MapView(state);
const minimap = new Minimap(state, map);
watchPanes(state);

/** @type {{replay: import("./recording.js").Index | null}} */
const { replay: index } = await fetchJSON("api/source");
const conversation = new Conversation(state);
const composer = new Composer(state, conversation);
const summary = new Summary(conversation);
const notifier = new Notifier();
const hands = new Hands(state, map);
const gameText = new Console(state);
const graph = new RoomGraph(state);
const home = index ? new Replay(new Recording(index), state, deliver) : new Live(state, deliverLive, reportSilence);
/** It differs from home while a live page replays the game that has just ended. */
let source = home;
const tabs = new Tabs(state, map, source);
document.body.classList.toggle("replaying", Boolean(index));
watchControls(state, map);
watchPointer(state, map, (cell) => {
  if (!replaying()) void steer({ go: cell });
});
part("watch-replay").addEventListener("click", () => {
  if (home instanceof Live && home.recording) switchTo(new Replay(home.recording, state, deliver));
});
part("leave-replay").addEventListener("click", async () => {
  if (source instanceof Replay) await source.close();
  switchTo(home);
});

/** @param {Frame} frame @param {boolean} quietly whether its news is old */
function deliver(frame, quietly) {
  state.apply(frame);
  if (quietly) return;
  const { name, response } = state.facts;
  if (!frame.key && frame.set?.response && response) toast(response.text, response.bad);
  for (const { kind, text } of frame.marks ?? []) {
    if (kind === "milestone") announce(`★ ${text}`);
    if (kind === "death") announce(`${name} died.`, true);
  }
}

/** @param {Frame} frame */
function deliverLive(frame) {
  if (frame.key) toast(""); // What it says may be of a connection or a game that is past.
  deliver(frame, false);
  summary.observe(state);
  notifier.observe(state);
  drawTitle();
}

function reportSilence() {
  notifier.silence(state);
  drawTitle();
}

/** @param {Live | Replay} next */
function switchTo(next) {
  const away = next !== home;
  source = tabs.source = next;
  if (home instanceof Live) home.suspend(away);
  document.body.classList.toggle("replaying", away);
  part("leave-replay").hidden = !away;
  showPane("talk");
  toast("");
  state.changed.add("*");
}

/** How long an act takes to come back as a result, or "" if it is there by the next tick. */
function roundTrip() {
  const { lag, tick_ms: tickMS } = state.facts;
  if (!lag?.most) return "";
  const ticks = lag.least === lag.most ? `${lag.most + 1}` : `${lag.least + 1} to ${lag.most + 1}`;
  return `round trip ${ticks} ticks${tickMS ? ` (${number(Math.round((lag.usual + 1) * tickMS))} ms)` : ""}`;
}

function drawTitle() {
  const title = `${notifier.unseen ? `(${notifier.unseen}) ` : ""}${state.facts.name ? `${state.facts.name} · ` : ""}Errant`;
  if (document.title !== title) document.title = title;
}

function drawFrame() {
  const { name = "", world, area, tick } = state.facts, trouble = source.trouble();
  setText(part("alarm"), trouble);
  part("alarm").hidden = !trouble;
  document.body.classList.toggle("stale", Boolean(trouble));
  part("watch-replay").hidden = !(home instanceof Live && home.recording);
  part("minimap").hidden = map.camera.whole && map.camera.following;
  part("result-later").hidden = !(home instanceof Live && home.recorded);
  part("follow").ariaPressed = String(map.camera.following);
  drawTitle();
  if (!state.touched("tick", "world", "area")) return;
  setText(part("who"), name);
  setText(part("where"), [replaying() && "Replay", tick !== undefined && `tick ${number(tick)}`, roundTrip(), areaTitle(state, area), world].filter(Boolean).join(" · "));
}

let minimapAt = 0;

/** @param {number} now */
function animate(now) {
  requestAnimationFrame(animate);
  if (source instanceof Replay) source.advance(now);
  map.glides.ms = Math.min(source instanceof Replay ? source.tickMS : state.facts.tick_ms || Math.max(state.tickGap, 60), 600);
  map.draw(now);
  if (now - minimapAt > 150) {
    minimapAt = now;
    minimap.draw();
  }
  drawBubbles(state, map);
  drawTip(state, map);
  drawFrame();
  drawStatus(state);
  drawControls(state);
  drawHero(state, map.terrain.art);
  if (state.touched("mind", "brains", "tick")) drawMind(state);
  if (state.touched("detail", "tick")) drawOdds(state);
  if (state.touched("brains", "decided", "ticks_by", "usage")) drawBrains(state);
  if (state.touched("mission", "checklist")) drawOrders(state.facts);
  hands.update();
  gameText.update();
  graph.update();
  conversation.update();
  composer.update();
  tabs.update(now);
  state.changed.clear();
}

requestAnimationFrame(animate);
