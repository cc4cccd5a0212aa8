// One decision, opened: exactly what was asked and answered.

import { bar, chooser, el, fill, find, part } from "./dom.js";
import { weighing } from "./odds.js";
import { toast } from "./toast.js";
import { latency, money, number } from "./words.js";

/** @param {import("./tabs.js").Source} source @param {import("./state.js").Brief} row */
export async function openDecision(source, row) {
  const detail = await source.decision(row.id).catch(() => undefined);
  if (!detail) return toast("Errant cannot be reached, so that decision cannot be opened.", true);
  const d = { ...detail, ...row };
  const top = Math.max(...d.options.map((o) => o.score), 1);
  /** @param {string} label @param {string} text */
  const line = (label, text) => text && el("p", "", el("span", "quiet", `${label}: `), text);
  /** @param {string} title @param {string} text */
  const folded = (title, text) => text && el("details", "", el("summary", "", title), el("pre", "", text));
  fill(part("decision-title"), `Tick ${number(d.tick)}, ${d.slot}: ${d.choice || "no usable answer"}`);
  fill(part("decision-body"),
    el("p", "", chooser(d.by, d.stands_in), ` ${d.model}`,
      d.prompt && el("span", "quiet", ` took ${latency(d.millis ?? 0)}, ${number(d.tokens_in)} tokens in, ${number(d.tokens_out)} out, ${money(d.cost)}`)),
    line("Outcome", d.outcome || "still running"), line("Error", d.error), line("Thoughts", d.thoughts), line("Goal", d.goal),
    line("Plan", d.plan), line("Then", d.then?.join(", ") ?? ""),
    line("Request", d.request ?? ""), ...weighing(d),
    d.prompt && el("h3", "", d.chain ? `Prompt, continuing ${d.chain}` : d.system ? "Prompt, opening a new chain" : "What was sent"), d.prompt && el("pre", "", d.prompt),
    d.answer && el("h3", "", "Raw answer"), d.answer && el("pre", "", d.answer),
    folded("Master prompt", d.system), folded("Schema", d.schema),
    el("h3", "", "Options, with the rules' scores, which no model sees"),
    el("div", "options", ...d.options.flatMap((o) => [
      el("span", o.id === d.choice ? "code chosen" : "code", o.id, o.id === d.choice && " ← chosen"),
      bar([o.score / top, o.id === d.choice ? "#ffd166" : "#7c7694"]),
      el("span", "quiet", o.score.toFixed(1)),
    ])));
  find("decision", HTMLDialogElement).showModal();
  part("decision-body").scrollTop = 0;
}
