// Steps through a saved game, with a bot's opinion of each decision.

import { $, SIDE_NAMES, button, fill, html, svg, toast } from "./dom.js";
import { line } from "./grid.js";
import { bind } from "./keys.js";
import { drawOpinion, opinionBox } from "./opinion.js";
import { Reel } from "./reel.js";
import { openSource } from "./source.js";
import { Stage } from "./stage.js";

const VIEWS = { ...SIDE_NAMES, umpire: "Umpire" };
const has = (frame, kinds) => frame.events?.some((event) => kinds.includes(event.event));

class Replay {
  #opinions = {};
  #playing = false;
  #stepping = Promise.resolve();
  #thinking = false;

  constructor(source) {
    Object.assign(this, { source, stage: new Stage(source.scenery) });
    if (source.home) $("commands").prepend(html("a", { class: "button", href: source.home }, "Games"));
    this.#build();
    bind("← →", "One step back or on", (key) => this.go(this.reel.shown + (key === "→" ? 1 : -1)));
    bind("↑ ↓", "One phase back or on", (key) => this.#jump(key === "↓" ? 1 : -1, ["phase"]));
    bind("PageUp PageDown", "One turn back or on", (key) => this.#jump(key === "PageDown" ? 1 : -1, ["turn"]));
    bind("Home End", "The start or the end", (key) => this.go(key === "End" ? Infinity : 1));
    bind("Space", "Play or pause", () => this.#toggle());
    bind("V", "The next view", () => this.view(source.viewers[(source.viewers.indexOf(this.viewer) + 1) % source.viewers.length]));
  }

  get reel() {
    return this.stage.reel;
  }

  get step() {
    return this.reel.frames[this.reel.shown - 1].step;
  }

  /** It opens after the set-up, and keeps its place when the view changes. */
  async view(viewer) {
    document.body.ariaBusy = true;
    const reel = new Reel(await this.source.frames(viewer));
    await this.#stop();
    const first = !this.reel;
    reel.seek(1 + Math.max(0, first ? reel.frames.findIndex((frame) => has(frame, ["turn"])) : reel.frames.findLastIndex((frame) => frame.step <= this.step)));
    this.viewer = viewer;
    if (first) this.stage.open(reel);
    this.stage.reel = reel;
    $("seats").textContent = `Replay, ${viewer === "umpire" ? "the umpire's" : VIEWS[viewer]} view`;
    for (const control of $("viewers").children) control.ariaPressed = control.value === viewer;
    this.#show();
    document.body.ariaBusy = false;
  }

  async go(count) {
    await this.#stop();
    this.reel.seek(Math.max(1, count));
    this.#show();
    const { subjects } = this.reel.status;
    const events = this.reel.frames[this.reel.shown - 1].events ?? [];
    this.stage.reveal([...subjects.map((key) => this.reel.units[key]?.hex), events.findLast((event) => event.hex)?.hex]);
  }

  #jump(way, kinds) {
    const { frames, shown } = this.reel;
    const fits = (frame, place) => has(frame, kinds) && (place + 1 - shown) * way > 0;
    const place = way > 0 ? frames.findIndex(fits) : frames.findLastIndex(fits);
    return this.go(place < 0 ? way * Infinity : place + 1);
  }

  async #stop() {
    this.#playing = false;
    this.stage.effects.hurry();
    await this.#stepping;
    this.stage.effects.hurried = false;
  }

  async #toggle() {
    if (this.#playing) return this.go(this.reel.shown);
    await this.#stop();
    if (!this.reel.next) this.reel.seek(1);
    this.#playing = true;
    this.#show();
    while (this.#playing && this.reel.next) {
      await (this.#stepping = this.stage.step());
      if (!has(this.reel.frames[this.reel.shown - 1], ["moves", "fires", "attacked", "phase", "sets_up"])) continue;
      this.#show();
      await new Promise((resolve) => setTimeout(resolve, 30));
    }
    if (!this.reel.next) this.#playing = false;
    this.#show();
  }

  #build() {
    const control = (label, title, action) => button(label, action, "", { title, "aria-label": title });
    const graph = svg("svg", { id: "graph", class: "graph", viewBox: "0 -1.05 1 2.1", preserveAspectRatio: "none" });
    graph.onclick = ({ offsetX }) => {
      const step = (offsetX / graph.clientWidth) * this.source.steps;
      this.go(1 + this.reel.frames.findLastIndex((frame) => frame.step <= step));
    };
    fill(
      $("card"),
      html("div", { id: "viewers", class: "row" }, this.source.viewers.map((viewer) => button(VIEWS[viewer], () => this.view(viewer).catch(failed), "", { value: viewer }))),
      html("div", {}, html("h2", { id: "moment" }), html("p", { id: "prospect", class: "muted" })),
      html(
        "div",
        { class: "row" },
        control("«", "Previous phase", () => this.#jump(-1, ["phase"])),
        control("‹", "Previous step", () => this.go(this.reel.shown - 1)),
        button("Play", () => this.#toggle(), "Space", { id: "toggle", class: "primary" }),
        control("›", "Next step", () => this.go(this.reel.shown + 1)),
        control("»", "Next phase", () => this.#jump(1, ["phase"])),
        html("span", { id: "place", class: "muted" }),
      ),
      html("input", { id: "slider", type: "range", min: 1, "aria-label": "Step", oninput: ({ target }) => this.go(Number(target.value)) }),
      this.source.has_values && html("div", {}, html("h3", {}, `${this.source.bot}'s value: US ahead above the line`), graph),
      html("div", { id: "thoughts" }),
    );
  }

  #show() {
    const { status, shown, frames } = this.reel;
    this.stage.show();
    $("moment").textContent = status.clock;
    $("prospect").textContent = status.prospect || "\u00a0";
    $("place").textContent = `${shown} of ${frames.length}`;
    $("toggle").firstChild.textContent = this.#playing ? "Pause" : "Play";
    Object.assign($("slider"), { max: frames.length, value: shown });
    this.#showOpinion();
    this.#think().catch(failed);
  }

  /** A side's view shows the bot's opinions of that side's decisions alone. */
  #opinion(step) {
    const opinion = this.#opinions[step];
    return opinion && ["umpire", opinion.side].includes(this.viewer) ? opinion : null;
  }

  #showOpinion() {
    const opinion = !this.#playing && this.#opinion(this.step);
    const played = opinion?.played && html("p", {}, html("b", {}, "Played: "), opinion.played.text);
    fill($("thoughts"), opinion && opinionBox(`${this.source.bot} prefers`, opinion, played));
    if (opinion) drawOpinion(this.stage, opinion.choices, this.reel.units[this.reel.status.subjects.at(-1)]?.hex);
    else fill(this.stage.board.layers.advice);
    if ($("graph")) this.#showGraph();
  }

  /** A line for each side, as that side saw its chances. */
  #showGraph() {
    const across = (step) => step / Math.max(1, this.source.steps);
    const curve = (side, sign) => {
      const steps = Object.keys(this.#opinions).filter((step) => this.#opinion(step)?.side === side);
      return steps.length > 1 && svg("path", { class: `value ${side}`, d: line(steps.map((step) => [across(step), sign * this.#opinions[step].value])) });
    };
    const now = svg("path", { class: "now", d: `M${across(this.step)} -2V2` });
    fill($("graph"), svg("path", { class: "axis", d: "M0 0H1" }), curve("us", -1), curve("soviet", 1), now);
  }

  /** Fetches the opinion of this step, and then those of the rest if there is a graph to fill. */
  async #think() {
    if (this.#thinking || !this.source.bot) return;
    this.#thinking = true;
    for (let step; (step = this.#unknown()) !== undefined; ) {
      Object.assign(this.#opinions, { [step]: null }, await this.source.opinions(step));
      this.#showOpinion();
    }
    this.#thinking = false;
  }

  #unknown() {
    const wanted = [this.step, ...(this.source.has_values ? Array(this.source.steps).keys() : [])];
    return wanted.find((step) => !(step in this.#opinions));
  }
}

function failed(error) {
  toast(error.message);
}

try {
  const source = await openSource();
  const asked = location.hash.slice(1);
  await new Replay(source).view(source.viewers.includes(asked) ? asked : source.viewers.at(-1));
} catch (error) {
  fill($("card"), html("h2", {}, "This replay cannot be opened"), html("p", {}, error.message));
}
