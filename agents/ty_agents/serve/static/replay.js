// Steps through a saved game, with a bot's opinion of each decision.

import { pageName } from "./api.js";
import { $, SIDES, SIDE_NAMES, button, fill, flag, html, toast } from "./dom.js";
import { Graph } from "./graph.js";
import { bind } from "./keys.js";
import { drawOpinion, opinionBox } from "./opinion.js";
import { Reel } from "./reel.js";
import { openSource } from "./source.js";
import { Stage } from "./stage.js";

const VIEWS = { ...SIDE_NAMES, umpire: "Umpire" };
const MOST_TRIES = 3;
const has = (frame, kinds) => frame.events?.some((event) => kinds.includes(event.event));

class Replay {
  #opinions = {};
  #playing = false;
  #stepping = Promise.resolve();
  #thinking = false;
  #failures = {};
  /** The step that was asked for. A side's view may have no frame of its own there. */
  #anchor;

  constructor(source, step) {
    Object.assign(this, { source, stage: new Stage(source.scenery) });
    this.#anchor = step;
    const link = (label, href) => html("a", { class: "button", href }, label);
    if (source.home) $("commands").prepend(link("Download", `/api/games/${pageName()}/record`), link("Games", source.home));
    const who = (side) => [flag(side), ` ${source.players[side]} `];
    if (SIDES.every((side) => source.players[side])) $("seats").after(html("p", { id: "players" }, who("us"), "against ", who("soviet")));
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
    this.#anchor ??= reel.frames.find((frame) => has(frame, ["turn"]))?.step ?? 0;
    reel.seek(1 + Math.max(0, reel.frames.findLastIndex((frame) => frame.step <= this.#anchor)));
    this.viewer = viewer;
    if (first) this.stage.open(reel);
    this.stage.reel = reel;
    $("seats").textContent = `Replay, ${viewer === "umpire" ? "the umpire's" : VIEWS[viewer]} view`;
    this.turns = reel.frames.flatMap(({ step, events = [] }) => events.filter(({ event }) => event === "turn").map(({ turn }) => ({ step, turn })));
    for (const control of $("viewers").children) control.ariaPressed = control.value === viewer;
    this.#show();
    document.body.ariaBusy = false;
  }

  async go(count) {
    await this.#stop();
    this.reel.seek(Math.max(1, count));
    this.#anchor = this.step;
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
      this.#anchor = this.step;
      if (!has(this.reel.frames[this.reel.shown - 1], ["moves", "fires", "attacked", "phase", "sets_up"])) continue;
      this.#show();
      await new Promise((resolve) => setTimeout(resolve, 30));
    }
    if (!this.reel.next) this.#playing = false;
    this.#show();
  }

  #build() {
    const control = (label, title, action) => button(label, action, "", { title, "aria-label": title });
    const go = (step) => this.go(1 + this.reel.frames.findLastIndex((frame) => frame.step <= step));
    if (this.source.has_values) this.graph = new Graph(this.source.bot, this.source.steps, go);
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
      this.graph?.element,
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
    this.#think();
    clearTimeout(this.timer);
    // Browsers refuse a page that changes its address too often.
    this.timer = setTimeout(() => history.replaceState(null, "", `#${this.viewer}:${this.#anchor}`), 100);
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
    if (this.graph) this.#showGraph();
  }

  /** A line for each side, as that side saw its chances. */
  #showGraph() {
    const curve = (side) => {
      const steps = Object.keys(this.#opinions).filter((step) => this.#opinion(step)?.side === side);
      return [side, steps.map((step) => ({ step: Number(step), value: this.#opinions[step].value * (side === "us" ? 1 : -1) }))];
    };
    this.graph.show(SIDES.map(curve), this.turns, this.step);
  }

  /** Fetches the opinion of this step, and then those of the rest if there is a graph to fill. */
  async #think() {
    if (this.#thinking || !this.source.bot) return;
    this.#thinking = true;
    for (let step; (step = this.#unknown()) !== undefined; ) {
      try {
        Object.assign(this.#opinions, { [step]: null }, await this.source.opinions(step));
      } catch (error) {
        await this.#forgive(step, error);
      }
      this.#showOpinion();
    }
    this.#thinking = false;
  }

  /** It tries again. Only a step at which the server itself fails again and again is given up. */
  async #forgive(step, error) {
    const failures = (this.#failures[step] = (this.#failures[step] ?? 0) + 1);
    if (failures === MOST_TRIES) failed(error);
    if (failures >= MOST_TRIES && error.status) this.#opinions[step] = null;
    else await new Promise((resolve) => setTimeout(resolve, Math.min(5000, 300 * failures)));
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
  const [asked, step] = location.hash.slice(1).split(":");
  await new Replay(source, /^\d+$/.test(step) ? Number(step) : undefined).view(source.viewers.includes(asked) ? asked : source.viewers.at(-1));
} catch (error) {
  fill($("card"), html("h2", {}, "This replay cannot be opened"), html("p", {}, error.message));
}
