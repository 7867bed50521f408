// A live game: sends orders, and shows what comes back.

import { call, pageName } from "./api.js";
import { showCard } from "./card.js";
import { $, SIDE_NAMES, button, fill, flag, html, toast } from "./dom.js";
import { bind } from "./keys.js";
import { Orders } from "./orders.js";
import { Reel } from "./reel.js";
import { Sight } from "./sight.js";
import { Stage } from "./stage.js";

const NAME = pageName();
const GAME = `games/${NAME}`;
const link = (label, href, attributes = {}) => html("a", { class: "button", href, ...attributes }, label);

class Table {
  #busy = false;
  #paused = false;
  /** How many frames there were at the player's last order. */
  #mark = 1;

  constructor({ scenery, seats }) {
    Object.assign(this, { seats, adviser: seats.adviser, stage: new Stage(scenery, seats.player) });
    this.orders = new Orders(this, this.stage);
    const sight = new Sight(this.stage, GAME);
    this.stage.oncursor = (hex) => {
      const { asked } = this.orders;
      const range = hex && asked?.hex && this.stage.grid.distance(asked.hex, hex);
      sight.follow(hex, asked?.unit);
      return [this.orders.plan(hex), range && `Range ${range}`].filter(Boolean).join("\n");
    };
    const who = (side) => [flag(side), ` ${seats[side] ?? "you"} `];
    fill($("seats"), who("us"), "against ", who("soviet"));
    this.resigner = button("Resign", () => confirm("Resign this game?") && this.#send("resign"), "", { hidden: !seats.player });
    $("commands").prepend(button("Save", () => this.#save()), this.resigner, link("Games", "/"));
    bind("Ctrl+S", "Save", () => this.#save());
    document.onvisibilitychange = () => !document.hidden && this.orders.decision && this.task(() => this.#catchUp());
  }

  get canRepeat() {
    const since = this.stage.reel.frames.slice(this.#mark).flatMap((frame) => frame.events ?? []);
    return since.some((event) => event.hex && event.side !== this.seats.player);
  }

  post(path, body = {}) {
    return call(`${GAME}/${path}`, { reel: this.state.reel, frames: this.stage.reel.frames.length, ...body });
  }

  /** One thing at a time. After a failure the page is brought back in step with the server. */
  async task(work) {
    if (this.#busy) return;
    document.body.ariaBusy = this.#busy = true;
    try {
      await work();
    } catch (error) {
      await this.#recover(error);
    }
    document.body.ariaBusy = this.#busy = false;
  }

  async open(state) {
    const reel = new Reel(state.frames);
    reel.seek(Infinity);
    [this.state, this.#mark] = [state, reel.shown];
    await this.orders.ask(null);
    this.stage.open(reel);
  }

  act(action, pick) {
    return this.#send("act", { action, pick });
  }

  delegate(span) {
    return this.#send("delegate", { span });
  }

  repeat() {
    if (!this.orders.decision || !this.canRepeat) return;
    this.task(() => {
      this.stage.reel.seek(this.#mark);
      this.#wait();
      this.stage.show();
      return this.run();
    });
  }

  hurry() {
    if (this.#busy && this.seats.player) this.stage.effects.hurry();
  }

  space() {
    if (this.seats.player || this.state.over && !this.stage.reel.next) return this.hurry();
    this.#paused = !this.#paused;
    this.#wait();
    if (!this.#paused) this.task(() => this.run());
  }

  /** Shows every frame, fetching more until the player has a decision or the game is over. */
  async run() {
    const { reel, effects } = this.stage;
    if (reel.next || !this.state.decision) this.#wait(this.state.frames.length === 1 && this.state.decision);
    while (!this.#paused && (reel.next || !(this.state.decision || this.state.over))) {
      if (reel.next) await this.stage.step();
      else this.#take(await this.post("advance"));
    }
    effects.hurried = false;
    if (this.#paused && (reel.next || !this.state.over)) this.stage.show();
    else if (this.state.over) await this.#finish();
    else await this.orders.ask(this.state.decision);
  }

  #send(path, body) {
    if (!this.orders.decision) return;
    return this.task(async () => {
      const mark = this.stage.reel.frames.length;
      this.orders.ask(null);
      this.#take(await this.post(path, body));
      this.#mark = mark;
      await this.run();
    });
  }

  #take(state) {
    this.state = state;
    this.stage.reel.append(state.frames);
  }

  /** After a short order the card stays, so that it does not flicker. */
  #wait(brief) {
    this.orders.ask(null);
    delete $("card").dataset.decision;
    if (brief) return;
    const control = this.seats.player
      ? button("Skip ahead", () => this.hurry(), "Space")
      : button(this.#paused ? "Play on" : "Pause", () => this.space(), "Space", { class: "primary" });
    const viewer = this.seats.viewer ? `the ${SIDE_NAMES[this.seats.viewer]} side's` : "the umpire's";
    const title = this.seats.player ? "The battle goes on…" : `Watching from ${viewer} view`;
    showCard("", html("h2", {}, title), html("div", { class: "row" }, control));
  }

  async #finish() {
    const { result, prospect } = this.stage.reel.status;
    const { player } = this.seats;
    const verdict = !result.winner ? "A draw" : !player ? `${SIDE_NAMES[result.winner]} victory` : result.winner === player ? "You won" : "You lost";
    const links = [
      link("Review the game", `/replays/${NAME}`, { class: "button primary" }),
      link("Download", `/api/${GAME}/record`),
      NAME.startsWith("campaign-") ? link("The campaign", "/#campaign") : link("New game", "/"),
    ];
    showCard("asking", html("h2", { id: "verdict" }, verdict), html("p", {}, `${prospect}, in turn ${result.turn}.`), html("div", { class: "row" }, links));
    delete $("card").dataset.decision;
    this.resigner.hidden = true;
    this.stage.effects.banner(verdict);
    await call(`${GAME}/save`, {}).catch((error) => toast(error.message));
  }

  #save() {
    call(`${GAME}/save`, {}).then(() => toast("Saved. It is listed under Games."), (error) => toast(error.message));
  }

  /** The game may have gone on in another tab. */
  async #catchUp(always = false) {
    const state = await call(GAME);
    if (!always && state.reel === this.state.reel && state.frames.length === this.stage.reel.frames.length) return;
    await this.open(state);
    await this.run();
  }

  async #recover(error) {
    const retry = () => this.task(() => this.#catchUp(true));
    this.orders.ask(null);
    delete $("card").dataset.decision;
    showCard("urgent", html("h2", {}, "The game is held up"), html("p", {}, error.message), html("div", {}, button("Try again", retry, "", { class: "primary" })));
    if (error.status === 409) setTimeout(retry);
    toast(error.message);
  }
}

try {
  const state = await call(GAME);
  const table = new Table(state);
  await table.task(async () => {
    await table.open(state);
    await table.run();
  });
} catch (error) {
  showCard("urgent", html("h2", {}, "This game cannot be opened"), html("p", {}, error.message), html("div", {}, link("Games", "/")));
}
