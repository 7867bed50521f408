// The header: turn track, phases and morale.

import { $, SIDES, fill, flag, html, percent } from "./dom.js";

const PHASES = { plot: "Plots", first_attacks: "First attacks", move: "Move", last_attacks: "Last attacks", artillery: "Shells land" };
const MOST_BOXES = 16;

export function showStatus(status, scenery) {
  const note = (text) => html("li", { class: "note" }, text);
  const first = Math.max(1, Math.min(status.turn - 7, scenery.turns - MOST_BOXES + 1));
  const turns = Array.from({ length: Math.min(MOST_BOXES, scenery.turns) }, (_, place) => first + place);
  const box = (turn) => html("li", { class: turn < status.turn && "past", "aria-current": turn === status.turn && "step" }, turn);
  const total = html("li", { class: `note ${scenery.turns > MOST_BOXES ? "" : "narrow"}` }, `of ${scenery.turns}`);
  const before = !status.turn && html("li", { class: "note narrow" }, "0");
  fill($("turns"), note("Turn"), before, turns.map(box), total, status.conditions && note(status.conditions));
  const phases = { ...(status.phase === "setup" && { setup: "Set-up" }), ...PHASES, ...(status.phase === "over" && { over: "Over" }) };
  fill(
    $("phases"),
    status.phase !== "over" && status.phasing && html("li", {}, flag(status.phasing)),
    Object.entries(phases).map(([phase, name]) => html("li", { "aria-current": phase === status.phase && "step" }, name)),
  );
  $("clock").title = status.clock;
  fill($("morale"), SIDES.map((side) => morale(side, status[side] ?? {}, status.initiative === side)));
}

function morale(side, { losses = 0, hesitation, breaking, hesitated, broken, exits, victory_points: points, air_bank: air }, initiative) {
  const share = (points) => percent(Math.min(1, points / breaking));
  const marks = breaking > 0 && [html("i", { style: { width: share(losses) } }), html("b", { style: { left: share(hesitation ?? 0) } })];
  const lost = breaking > 0 ? `${losses} of ${breaking} morale lost` : breaking === 0 ? "never breaks" : `${losses} morale lost`;
  const notes = [lost, broken ? "broken" : hesitated && "hesitated", exits && `${exits} exited`, points && `${points} points`, air && `${air} air points`, initiative && "initiative"];
  const title = breaking > 0 && `Lost leaders fill the bar. It hesitates at ${hesitation} and breaks at ${breaking}.`;
  return [flag(side), html("div", { class: `track ${side}`, title }, marks), html("span", { title }, notes.filter(Boolean).join(" · "))];
}
