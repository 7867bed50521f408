// The map: its layers, and the counters and markers on it.

import { $, drawn, fill, svg } from "./dom.js";
import { Grid, line, step } from "./grid.js";

const LAYERS = ["markers", "sight", "area", "traces", "below", "orders", "counters", "works", "plots", "captions", "shots", "above", "advice", "hover", "tags", "effects"];

/** A line with a lighter one under it, so that it shows on any ground. */
export const edged = (kind, d) => [svg("path", { class: `${kind} under`, d }), svg("path", { class: kind, d })];

export function tag(text, [x, y], kind = "") {
  const width = 7 * text.length + 12;
  const plate = svg("rect", { x: -width / 2, y: -9, width, height: 18, rx: 9 });
  return svg("g", { class: `tag ${kind}`, transform: `translate(${x},${y})` }, plate, svg("text", { y: 4.2 }, text));
}

export class Board {
  layers = Object.fromEntries(LAYERS.map((name) => [name, svg("g", { id: `layer-${name}` })]));
  #pieces = new Map();
  #zones = svg("g");

  constructor(scenery) {
    this.scenery = scenery;
    this.grid = new Grid(scenery);
    const sheet = (...content) => svg("svg", { class: "drawing", viewBox: `0 0 ${scenery.size.join(" ")}` }, content);
    const ground = sheet(drawn(svg("g"), scenery.terrain), this.#zones);
    ground.style.overflow = "hidden";
    fill($("sheet"), ground, sheet(Object.values(this.layers)));
  }

  piece(key) {
    return this.#pieces.get(key)?.element;
  }

  draw(reel, player) {
    const zones = reel.status.phase === "setup" ? "setup" : "play";
    if (this.#zones.dataset.kind !== zones) drawn(this.#zones, this.scenery.zones[zones]).dataset.kind = zones;
    this.#drawPieces(reel);
    for (const [key, unit] of Object.entries(reel.units)) {
      const moving = reel.status.phase === "move" && unit.side === reel.status.phasing;
      this.piece(key)?.classList.toggle("spent", unit.side === player && moving && unit.done);
    }
    const shots = reel.status.shots.map(([key, hex]) => this.ray(reel.units[key]?.hex, hex));
    fill(this.layers.shots, edged("shot", shots.join("")));
    this.#drawTraces(reel.events, player);
    fill(this.layers.effects);
  }

  ray(from, to) {
    const ends = [this.grid.centre(from), this.grid.centre(to)];
    return ends.every(Boolean) ? line(ends) : "";
  }

  #drawPieces({ pieces, sprites }) {
    for (const [key, { element, piece }] of this.#pieces) {
      if (pieces[key] === piece) element.removeAttribute("visibility");
      else if (this.#pieces.delete(key)) element.remove();
    }
    const fresh = Object.entries(pieces).filter(([key]) => !this.#pieces.has(key));
    for (const [key, piece] of fresh.sort((a, b) => a[1][5] - b[1][5])) {
      const [layer, sprite, x, y, scale] = piece;
      const attributes = { transform: `translate(${x},${y}) scale(${scale})`, "data-unit": layer === "counters" && key };
      const element = drawn(svg("g", attributes), sprites[sprite]);
      this.layers[layer].append(element);
      this.#pieces.set(key, { element, piece });
    }
  }

  /** The moves and shots of this player-turn, or for a player those of the enemy's last. */
  #drawTraces(events, player) {
    const opens = (event) => event.phase === "first_attacks";
    const start = events.findLastIndex((event) => opens(event) && event.side !== player);
    const since = events.slice(start + 1);
    const end = since.findIndex(opens);
    const shown = (end < 0 ? since : since.slice(0, end)).filter((event) => event.side !== player);
    const moves = shown.filter((event) => event.event === "moves" && this.grid.centre(event.hex));
    const trail = ({ hex, direction }) => line([step(this.grid.centre(hex), direction, -1), this.grid.centre(hex)]);
    const shots = shown.filter((event) => event.event === "fires").map((event) => this.ray(event.hex, event.at));
    fill(
      this.layers.traces,
      svg("path", { class: `trail ${moves[0]?.side}`, d: moves.map(trail).join("") }),
      svg("path", { class: "shot old", d: shots.join("") }),
    );
  }
}
