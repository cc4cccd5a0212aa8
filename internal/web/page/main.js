// Joins a source of frames, live or recorded, to everything that draws them.

import { SLOTS, drawBrains } from "./brains.js";
import { drawOrders } from "./checklist.js";
import { Composer } from "./composer.js";
import { Conversation } from "./conversation.js";
import { Tabs } from "./tabs.js";
import { announce, fill, find, part } from "./dom.js";
import { drawHero } from "./hero.js";
import { Live } from "./live.js";
import { MapView } from "./map.js";
import { Minimap } from "./minimap.js";
import { drawOdds } from "./odds.js";
import { drawBubbles, drawMind, drawTip } from "./overlays.js";
import { watchPointer } from "./pointer.js";
import { Replay } from "./replay.js";
import { State } from "./state.js";
import { drawControls, steer, watchControls } from "./steer.js";
import { number } from "./words.js";

// The cookie now holds the token, so it need not show in a screenshot.
if (location.search) history.replaceState(null, "", location.pathname);

part("to-fleet").hidden = !location.pathname.startsWith("/heroes/");

const state = new State();
const map = new MapView(state);
const minimap = new Minimap(state, map);

/** @param {import("./state.js").Frame} frame */
function deliver(frame) {
  state.apply(frame);
  for (const { kind, text } of frame.marks ?? []) {
    if (kind === "milestone") announce(`★ ${text}`);
    if (kind === "death") announce(`${state.facts.name} died.`, true);
  }
}

/** @type {{replay: import("./replay.js").Recording | null}} */
const { replay: recording } = await (await fetch("api/source")).json();
const source = recording ? new Replay(recording, state, deliver) : new Live(state, deliver);
const tabs = new Tabs(state, map, !recording);
const conversation = new Conversation(state, !recording);
const composer = recording ? null : new Composer(state, conversation);
document.body.classList.toggle("replaying", Boolean(recording));
for (const slot of SLOTS) find(`slot-${slot}`, HTMLSelectElement).disabled = Boolean(recording);
watchPointer(state, map, (cell) => {
  if (!recording) void steer({ go: cell });
});
if (!recording) watchControls(state, map);

/** How long an act takes to come back as a result, or "" if it is there by the next tick. */
function roundTrip() {
  const { lag, tick_ms: tickMS } = state.facts;
  if (!lag?.most) return "";
  const ticks = lag.least === lag.most ? `${lag.most + 1}` : `${lag.least + 1} to ${lag.most + 1}`;
  return `round trip ${ticks} ticks${tickMS ? ` (${number(Math.round((lag.usual + 1) * tickMS))} ms)` : ""}`;
}

function drawFrame() {
  const { name, world, area, tick } = state.facts, trouble = source.trouble(), alarm = part("alarm");
  if (alarm.textContent !== trouble) fill(alarm, trouble).hidden = !trouble;
  document.body.classList.toggle("stale", Boolean(trouble));
  part("minimap").style.visibility = map.camera.whole && map.camera.following ? "hidden" : "";
  part("follow").ariaPressed = String(map.camera.following);
  if (!state.touched("tick", "world", "area")) return;
  fill(part("where"), [recording && "Replay", world, area, tick !== undefined && `tick ${number(tick)}`, roundTrip()].filter(Boolean).join(" · "));
  document.title = name ? `${name} · Errant` : "Errant";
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
  drawHero(state, map.terrain.art, (item) => void steer({ act: { do: "use", item } }));
  if (state.touched("mind", "brains", "tick")) drawMind(state);
  if (state.touched("detail", "tick")) drawOdds(state);
  if (state.touched("brains", "decided", "ticks_by", "usage")) drawBrains(state);
  if (!recording) drawControls(state);
  if (state.touched("mission", "checklist")) drawOrders(state.facts);
  conversation.update();
  composer?.update();
  tabs.update(now);
  state.changed.clear();
}

requestAnimationFrame(animate);
