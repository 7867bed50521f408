// The three pages under the decision: briefing, log and forces.

import { briefing } from "./briefing.js";
import { $, SIDES, SIDE_NAMES, button, drawn, fill, flag, html, svg } from "./dom.js";
import { runs } from "./reel.js";

const PAGES = { briefing: "Briefing", log: "Log", forces: "Forces" };
const MOST_LINES = 400;
const PLACES = {
  unplaced: "to be set up", waiting: "off the map", awaited: "not yet arrived", riding: "riding",
  destroyed: "destroyed", exited: "left the map", withdrawn: "withdrawn",
};
const GONE = ["destroyed", "exited", "withdrawn"];

export const icon = (reel, unit, size = 44) =>
  drawn(svg("svg", { class: "drawing", viewBox: "-26 -26 52 52", width: size, height: size, overflow: "visible" }), reel.sprites[unit.sprite]);

export function unitParts(reel, unit, scenery) {
  const gone = GONE.includes(unit.status);
  const state = [PLACES[unit.status], !gone && unit.state].filter(Boolean).join(", ");
  const lines = [state, !gone && scenery.types[unit.type]].filter(Boolean).map((text) => html("small", {}, text));
  return [icon(reel, unit), html("span", {}, html("b", {}, unit.name), lines)];
}

export class Panels {
  #page = "briefing";
  #chosen = false;
  #following = true;

  constructor(scenery, player, point) {
    Object.assign(this, { scenery, point, sides: player === "soviet" ? SIDES.toReversed() : SIDES });
    $("log").onclick = ({ target }) => target.dataset.hex && point(target.dataset.hex);
    let height;
    $("log").onscroll = ({ target }) => {
      if (target.clientHeight === height) this.#following = target.scrollHeight - target.scrollTop - height < 40;
    };
    new ResizeObserver(() => {
      height = $("log").clientHeight;
      this.#follow();
    }).observe($("log"));
    fill($("briefing"), briefing(scenery));
  }

  show(reel) {
    this.reel = reel;
    if (!this.#chosen) this.#page = reel.status.turn > 0 ? "log" : "briefing";
    if ($(this.#page).hidden || !$("tabs").children.length) this.#turn();
    const mission = (side) => reel.status[side]?.mission && html("p", {}, flag(side), " ", reel.status[side].mission);
    fill($("missions"), SIDES.map(mission));
    if (this.#page === "log") this.#log(reel.events);
    if (this.#page === "forces") fill($("forces"), this.sides.map((side) => this.#force(reel, side)));
  }

  #turn() {
    const open = (page) => () => {
      [this.#page, this.#chosen] = [page, true];
      this.show(this.reel);
    };
    if (!$("tabs").children.length) fill($("tabs"), Object.entries(PAGES).map(([page, name]) => button(name, open(page))));
    Object.keys(PAGES).forEach((page, place) => {
      $(page).hidden = page !== this.#page;
      $("tabs").children[place].ariaPressed = page === this.#page;
    });
  }

  #log(events) {
    const log = $("log");
    const all = lines(events);
    const earlier = all.length > MOST_LINES && !this.whole;
    const more = button("Show earlier events", () => {
      this.whole = true;
      this.#log(events);
    });
    const item = (event) => html("li", { class: `${event.event} ${event.side ?? ""}`, "data-hex": event.hex }, event.text);
    fill(log, earlier && html("li", { class: "quiet" }, more), all.slice(earlier ? -MOST_LINES : 0).map(item));
    this.#follow();
  }

  #follow() {
    if (this.#following) $("log").scrollTop = $("log").scrollHeight;
  }

  #force(reel, side) {
    const all = Object.values(reel.units).filter((unit) => unit.side === side);
    const units = all.filter((unit) => unit.type);
    const unknown = all.filter((unit) => !unit.type && unit.hex).length;
    const { stock = {}, salvoes } = reel.status[side] ?? {};
    const shells = Object.entries(stock).map(([name, left]) => `${left} ${name.toUpperCase()}`);
    const row = (unit) => {
      const attributes = { class: `unit ${GONE.includes(unit.status) ? "gone" : ""}`, onclick: () => unit.hex && this.point(unit.hex) };
      return html("button", attributes, unitParts(reel, unit, this.scenery));
    };
    return [
      html("h3", {}, `${SIDE_NAMES[side]} forces`),
      shells.length > 0 && html("p", {}, `Artillery: ${shells.join(", ")}; ${salvoes} more salvoes at most`),
      unknown > 0 && html("p", {}, `Unknown counters on the map: ${unknown}`),
      units.toSorted((a, b) => GONE.includes(a.status) - GONE.includes(b.status)).map(row),
    ];
  }
}

/** One line for a whole move, and none for a phase in which nothing was seen. */
function lines(events) {
  const merged = runs(events).flatMap((run) => {
    const last = run.at(-1);
    return last.event === "moves" && run.length > 1 ? [{ ...last, text: last.text.replace(/ moves \S+ /, ` moves ${run.length} hexes `) }] : run;
  });
  const dull = (event, place) =>
    event.event === "faces" ? event.turn === 0 : event.event === "phase" && ["phase", "turn"].includes(merged[place + 1]?.event);
  return merged.filter((event, place) => !dull(event, place));
}
