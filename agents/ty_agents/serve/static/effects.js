// Acts out a frame's events before the frame itself is drawn.

import { edged, tag } from "./board.js";
import { $, drawn, fill, svg } from "./dom.js";
import { line, step } from "./grid.js";
import { runs } from "./reel.js";

const NOTICES = { damaged: "Damaged", pinned: "Pinned", dummy_removed: "Dummy", mines_found: "Mines", driven_off: "Driven off" };
const BANNERS = ["turn", "hesitates", "breaks", "new_wave"];
const at = ([x, y]) => ({ transform: `translate(${x}px, ${y}px)` });

export class Effects {
  /** A multiple of the usual time. 0 shows nothing. */
  pace = 1;
  hurried = false;
  /** While platoons follow their orders, a whole turn is shown at once. */
  brisk = false;
  #walkers = new Map();

  constructor(board, camera) {
    Object.assign(this, { board, camera, grid: board.grid, layer: board.layers.effects });
  }

  get idle() {
    return !this.pace || this.hurried || document.hidden;
  }

  get #scale() {
    return this.pace * (this.brisk ? 0.25 : 1);
  }

  hurry() {
    this.hurried = true;
    for (const animation of document.getAnimations()) animation.finish();
  }

  async play(reel, player) {
    this.#walkers.clear();
    for (const run of runs(reel.next.events ?? [])) {
      if (this.idle) break;
      const point = this.grid.centre(run[0].hex);
      if (BANNERS.includes(run[0].event)) await this.banner(run[0].text);
      else if (point) await this.#act(run, point, reel, run[0].side === player);
    }
    fill($("caption"));
  }

  banner(text) {
    const steps = { opacity: [0, 1, 1, 0], offset: [0, 0.15, 0.8, 1] };
    return this.#animate(fill($("banner"), text), steps, 1100, "none");
  }

  async #act(run, point, reel, own) {
    const [{ event, unit, result, salvo, direction }] = run;
    if (event === "moves") await this.#walk(run, reel, own);
    else if (event === "fires") await this.#fire(run, own);
    else if (event === "flies") await this.#travel(run[0], reel, [point, step(point, direction, 8)], 900, run[0].at);
    else if (event === "salvo") await this.#blast(run[0], point, salvo === "smoke" ? "smoke" : "");
    else if (event === "attacked" && result === "miss") await this.#notice(run[0], point, "Miss");
    else if (event === "attacked" && result === "harmless") await this.#notice(run[0], point, "No effect");
    else if (event === "no_target") await this.#notice(run[0], point, "No target");
    else if (event in NOTICES) await this.#notice(run[0], point, NOTICES[event], "hot");
    else if (event === "destroyed") {
      await this.#blast(run[0], point, "");
      this.#hide(unit);
    }
  }

  #animate(element, steps, time, holds = "forwards") {
    const duration = this.idle ? 0 : time * this.#scale;
    return element.animate(steps, { duration, fill: holds }).finished.catch(() => {});
  }

  async #look(event, points) {
    fill($("caption"), event.text);
    if (this.camera.reveal(points.filter(Boolean), 300 * this.#scale)) await this.#animate(this.layer, [], 320, "none");
  }

  #hide(key) {
    this.#walkers.get(key)?.remove();
    this.board.piece(key)?.setAttribute("visibility", "hidden");
  }

  #walk(run, reel, own) {
    const points = run.map((event) => this.grid.centre(event.hex)).filter(Boolean);
    const time = Math.min(900, (own ? 55 : 95) * points.length + (own ? 30 : 90));
    return this.#travel(run.at(-1), reel, [step(points[0], run[0].direction, -1), ...points], time);
  }

  async #travel(event, reel, points, time, aim) {
    const target = this.grid.centre(aim);
    const route = target ? [points[0], target] : points;
    await this.#look(event, route.toReversed());
    const later = reel.next.units?.[event.unit];
    const sprite = reel.sprites[(later?.status === "on_map" ? later : (reel.units[event.unit] ?? later))?.sprite];
    const walker = sprite ? drawn(svg("g"), sprite) : svg("g", {}, tag("?", [0, 0]));
    this.#hide(event.unit);
    this.#walkers.set(event.unit, walker);
    this.layer.append(svg("path", { class: `trail ${event.side}`, d: line(route) }), walker);
    await this.#animate(walker, route.map(at), time);
  }

  async #fire(run, own) {
    await this.#look(run.at(-1), [run.at(-1).at, run.at(-1).hex].map((hex) => this.grid.centre(hex)));
    const rays = run.map((event) => this.board.ray(event.hex, event.at)).join("");
    const tracers = svg("g", {}, edged("tracer", rays));
    this.layer.append(...edged("shot", rays), tracers);
    await this.#animate(tracers, { opacity: [0, 1, 1, 0] }, own ? 220 : 520);
  }

  async #blast(event, point, kind) {
    await this.#look(event, [point]);
    const ball = svg("circle", { class: `blast ${kind}`, r: 36 });
    this.layer.append(svg("g", { transform: `translate(${point})` }, ball));
    await this.#animate(ball, { transform: ["scale(.15)", "scale(1)", "scale(1.15)"], opacity: [1, 1, 0] }, 560);
  }

  async #notice(event, point, text, kind) {
    await this.#look(event, [point]);
    const label = svg("g", {}, tag(text, point, kind));
    this.layer.append(label);
    await this.#animate(label, { translate: ["0 -14px", "0 -30px", "0 -34px"], opacity: [1, 1, 0] }, kind ? 620 : 420);
  }
}
