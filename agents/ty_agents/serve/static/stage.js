// What a game and a replay share: the map, the header, the panels, the cursor and the tools.

import { Board, edged } from "./board.js";
import { Camera } from "./camera.js";
import { $, button, drawn, fill, html, svg } from "./dom.js";
import { Effects } from "./effects.js";
import { bind } from "./keys.js";
import { Panels, unitParts } from "./panels.js";
import { showStatus } from "./status.js";

const PACES = { Slow: 1.8, Normal: 1, Fast: 0.4, Instant: 0 };
const MOST_INSPECTED = 6;
export const ARROWS = { "←": [-1, 0], "→": [1, 0], "↑": [0, -1], "↓": [0, 1] };

function remembered(name, value) {
  try {
    if (value) localStorage.setItem(name, value);
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

export class Stage {
  cursor = null;
  /** Called when the cursor moves. It may return a line for the inspector. */
  oncursor = () => "";
  onshow = () => {};
  #clock;

  constructor(scenery, player = null) {
    Object.assign(this, { scenery, player, board: new Board(scenery) });
    this.grid = this.board.grid;
    this.camera = new Camera($("map"), $("sheet"), scenery.size);
    this.effects = new Effects(this.board, this.camera);
    this.panels = new Panels(scenery, player, (hex) => this.point(hex, true));
    this.camera.onhover = (point) => this.grid.at(point) !== this.cursor && this.point(this.grid.at(point));
    $("map").onpointerleave = ({ pointerType }) => pointerType === "mouse" && $("menu").hidden && this.point(null);
    $("tabs").onpointerenter = () => this.point(null);
    $("title").textContent = scenery.title;
    $("in-force").textContent = $("in-force").title = scenery.in_force.line;
    document.title = `${scenery.title} · Team Yankee`;
    this.#addTools();
    this.#addHelp();
    $("map").focus();
  }

  /** Shows the reel as it stands, with the camera on the thick of it. */
  open(reel) {
    this.reel = reel;
    this.show();
    const placed = Object.values(reel.units).filter((unit) => unit.hex);
    const own = placed.filter((unit) => unit.side === this.player);
    const points = (own.length ? own : placed).map((unit) => this.grid.centre(unit.hex));
    const median = (axis) => points.map((point) => point[axis]).sort((a, b) => a - b)[points.length >> 1];
    this.camera.open(points.length ? [median(0), median(1)] : this.scenery.size.map((length) => length / 2));
  }

  show() {
    this.board.draw(this.reel, this.player);
    const hexes = this.reel.status.subjects.map((key) => this.reel.units[key]?.hex).filter(Boolean);
    fill(this.board.layers.below, svg("path", { class: "subject", d: this.grid.shapes(hexes, 1.22) }));
    showStatus(this.reel.status, this.scenery);
    this.panels.show(this.reel);
    this.onshow();
    this.point(this.#clock === this.reel.status.clock ? this.cursor : null);
    this.#clock = this.reel.status.clock;
  }

  /** Acts out the next frame, then shows it. */
  async step() {
    const { reel } = this;
    const count = reel.shown + 1;
    await this.effects.play(reel, this.player);
    reel.seek(count);
    if (!this.effects.idle || !reel.next) this.show();
  }

  reveal(hexes) {
    this.camera.reveal(hexes.map((hex) => this.grid.centre(hex)).filter(Boolean), this.effects.pace ? 260 : 0);
  }

  point(hex, reveal = false) {
    this.cursor = hex;
    if (reveal) this.reveal([hex]);
    fill(this.board.layers.hover);
    const plan = this.oncursor(hex);
    if (!this.grid.centre(hex)) return fill($("inspector"));
    this.board.layers.hover.prepend(...edged("cursor", this.grid.shapes([hex])));
    this.#inspect(hex, plan);
  }

  moveCursor(east, south) {
    const middle = this.camera.room.map((length, axis) => (length / 2 - [this.camera.x, this.camera.y][axis]) / this.camera.scale);
    const from = this.cursor ?? this.grid.at(middle) ?? this.grid.labels[0];
    this.point(this.grid.shifted(from, east, south), true);
  }

  #inspect(hex, plan) {
    const units = Object.values(this.reel.units).filter((unit) => unit.hex === hex && unit.status !== "riding");
    const markers = Object.keys(this.reel.pieces).filter((key) => key.endsWith(` at ${hex}`)).map((key) => key.split(" at ")[0]);
    fill(
      $("inspector"),
      html("p", {}, html("b", {}, hex), " ", [this.grid.hexes.get(hex).ground, ...markers].join(", ")),
      plan && html("p", { class: "plan" }, plan),
      units.slice(0, MOST_INSPECTED).map((unit) => html("div", { class: "unit" }, unitParts(this.reel, unit, this.scenery))),
      units.length > MOST_INSPECTED && html("p", {}, `Also ${units.slice(MOST_INSPECTED).map((unit) => unit.name).join(", ")}`),
    );
  }

  #addTools() {
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const pace = html("select", { id: "pace", title: "Speed of the moves" }, Object.keys(PACES).map((name) => html("option", {}, name)));
    pace.value = remembered("pace") in PACES ? remembered("pace") : calm ? "Instant" : "Normal";
    this.effects.pace = PACES[pace.value];
    pace.onchange = () => {
      this.effects.pace = PACES[pace.value];
      remembered("pace", pace.value);
    };
    const zoom = (factor) => () => this.camera.zoom(factor);
    fill(
      $("tools"),
      pace,
      button("−", zoom(0.8), "", { "aria-label": "Zoom out" }),
      button("+", zoom(1.25), "", { "aria-label": "Zoom in" }),
      button("Fit", () => this.camera.fit(), "", { title: "Show the whole map" }),
    );
    bind("+ =", "Zoom in (or use the wheel)", zoom(1.25), "+");
    bind("-", "Zoom out", zoom(0.8));
    bind("0", "Show the whole map", () => this.camera.fit());
    const pan = (key) => this.camera.pan(...ARROWS[key.at(-1)].map((way) => -120 * way), 120);
    bind("Shift+← Shift+→ Shift+↑ Shift+↓", "Pan (or drag the map)", pan, "Shift+arrows");
  }

  #addHelp() {
    drawn($("legend"), this.scenery.legend);
    const open = () => $("help").showModal();
    $("close-help").onclick = () => $("help").close();
    fill($("commands"), button("Help", open));
    bind("?", "This help", open);
  }
}
