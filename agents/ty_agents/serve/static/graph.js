// @ts-check
// The graph of a bot's value over a replay, with turns, a scale, a key and a readout under the pointer.

import { fill, html, SIDE_NAMES, svg } from "./dom.js";
import { line } from "./grid.js";

/** @typedef {import("./types.js").Side} Side */
/** @typedef {{step: number, value: number}} Reading A value for the US, from -1 to 1. */
/** @typedef {{step: number, turn: number}} TurnStart */

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [332, 92, 50, 7, 76];
const MOST_TURN_LABELS = 10;
const SCALE = { "US wins": 1, even: 0, "SOV wins": -1 };
const signed = (/** @type {number} */ value) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(2)}`;
const y = (/** @type {number} */ value) => TOP + ((1 - value) / 2) * (BOTTOM - TOP);

export class Graph {
  #drawing = svg("g");
  #pointer = svg("path", { class: "pointer" });
  #readout = html("p", { id: "readout", class: "muted" });
  /** @type {[Side, Reading[]][]} */
  #curves = [];
  /** @type {TurnStart[]} */
  #turns = [];
  #now = 0;

  /**
   * @param {string} bot
   * @param {number} steps
   * @param {(step: number) => void} go
   */
  constructor(bot, steps, go) {
    this.steps = Math.max(1, steps);
    const attributes = { id: "graph", class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}` };
    this.plot = svg("svg", attributes, this.#drawing, this.#pointer);
    this.plot.onclick = (/** @type {MouseEvent} */ event) => go(this.#stepAt(event));
    this.plot.onpointermove = (/** @type {MouseEvent} */ event) => this.#read(this.#stepAt(event));
    this.plot.onpointerleave = () => this.#read(null);
    this.element = html("div", {}, html("h3", {}, `${bot}'s value`), this.plot, this.#readout);
  }

  /**
   * @param {[Side, Reading[]][]} curves For each side, the values as that side saw them.
   * @param {TurnStart[]} turns
   * @param {number} now
   */
  show(curves, turns, now) {
    [this.#curves, this.#turns, this.#now] = [curves, turns, now];
    const every = Math.ceil(turns.length / MOST_TURN_LABELS);
    const scale = Object.entries(SCALE).map(([words, value]) => [
      svg("path", { class: "axis", d: `M${LEFT} ${y(value)}H${WIDTH}` }),
      svg("text", { class: "scale", x: LEFT - 4, y: y(value) + 3 }, words),
    ]);
    const ticks = turns
      .filter((_, place) => place % every === 0)
      .map(({ step, turn }) => [
        svg("path", { class: "axis", d: `M${this.#x(step)} ${TOP}V${BOTTOM + 3}` }),
        svg("text", { class: "turn", x: this.#x(step), y: HEIGHT - 3 }, String(turn)),
      ]);
    const lines = curves.map(([side, readings]) => {
      const d = line(readings.map(({ step, value }) => [this.#x(step), y(value)]));
      return readings.length > 1 && svg("path", { class: `value ${side}`, d });
    });
    const caption = svg("text", { class: "scale", x: LEFT - 12, y: HEIGHT - 3 }, "Turn");
    fill(this.#drawing, scale, caption, ticks, lines, svg("path", { class: "now", d: this.#upright(now) }));
    if (!this.#pointer.getAttribute("d")) this.#read(null);
  }

  /** @param {number} step */
  #x(step) {
    return LEFT + (step / this.steps) * (WIDTH - LEFT - 4);
  }

  /** @param {number} step */
  #upright(step) {
    return `M${this.#x(step)} ${TOP}V${BOTTOM}`;
  }

  /** @param {MouseEvent} event */
  #stepAt(event) {
    const box = this.plot.getBoundingClientRect();
    const share = (((event.clientX - box.left) / box.width) * WIDTH - LEFT) / (WIDTH - LEFT - 4);
    return Math.round(Math.min(1, Math.max(0, share)) * this.steps);
  }

  /**
   * The key, with each line's value at the step under the pointer, or else at the one being shown.
   * @param {number | null} pointed
   */
  #read(pointed) {
    const at = pointed ?? this.#now;
    const turn = this.#turns.findLast(({ step }) => step <= at)?.turn;
    const key = this.#curves.map(([side, readings]) => {
      const last = readings.findLast(({ step }) => step <= at);
      const words = `${SIDE_NAMES[side]} view ${last ? signed(last.value) : ""}`;
      return readings.length > 0 && html("span", { class: `key ${side}` }, words);
    });
    this.#pointer.setAttribute("d", pointed === null ? "" : this.#upright(pointed));
    fill(this.#readout, turn ? `Turn ${turn}` : "Set-up", key);
  }
}
