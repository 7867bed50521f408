// A live game: sends orders, and shows what comes back.

import { call, pageName } from "./api.js";
import { showCard } from "./card.js";
import { showCurtain, takeScreen } from "./curtain.js";
import { $, SIDE_NAMES, button, fill, flag, html, toast } from "./dom.js";
import { findingsList, verdict } from "./ending.js";
import { Guard } from "./guard.js";
import { bind } from "./keys.js";
import { notice } from "./notice.js";
import { Orders } from "./orders.js";
import { remembered } from "./place.js";
import { Platoons } from "./platoons.js";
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
  #idle = Promise.resolve();
  #waited = false;
  guard = new Guard();
  span = "orders_turn";

  constructor({ scenery, seats, campaign, order_words: orderWords }) {
    Object.assign(this, { seats, campaign, orderWords, adviser: seats.adviser, stage: new Stage(scenery, seats.player) });
    this.alone = Boolean(seats.us || seats.soviet);
    this.orders = new Orders(this, this.stage);
    this.platoons = new Platoons(this);
    const { stage, guard, platoons } = this;
    const sight = new Sight(stage, GAME);
    stage.onshow = () => platoons.drawOrders();
    stage.oncursor = (hex) => {
      const { asked } = this.orders;
      const range = hex && asked?.hex && stage.grid.distance(asked.hex, hex);
      sight.follow(hex, asked?.unit);
      return [this.orders.plan(hex), platoons.plan(hex), range && `Range ${range}`].filter(Boolean).join("\n");
    };
    stage.camera.onclick = (point, event) => {
      if (guard.blocksPointer && (this.orders.decision || platoons.active)) return;
      stage.point(stage.grid.at(point));
      if (sight.on && guard.touch) return;
      if (platoons.active) platoons.click(stage.cursor, event.target.closest("[data-unit]")?.dataset.unit);
      else this.orders.click(stage.cursor, event);
    };
    const who = (side) => [flag(side), ` ${seats[side] ?? (side === seats.player ? "you" : "the other player")} `];
    fill($("seats"), who("us"), "against ", who("soviet"));
    this.resigner = button("Resign", () => confirm("Resign this game?") && this.#resign(), "", { hidden: !seats.player });
    $("commands").prepend(button("Save", () => this.#save(), "", { id: "save" }), this.resigner, link("Games", "/"));
    bind("U Ctrl+Z", "Undo", () => this.undo());
    bind("P", "Orders by platoon, or by unit again. There N picks a platoon, 1 to 6 an order, and G plays the turn", () => this.switchCard());
    bind("Ctrl+S", "Save", () => this.#save());
    document.onvisibilitychange = () => !document.hidden && this.#asking && this.task(() => this.#catchUp());
  }

  get #asking() {
    return Boolean(this.orders.decision) || this.platoons.active;
  }

  get canRepeat() {
    const since = this.stage.reel.frames.slice(this.#mark).flatMap((frame) => frame.events ?? []);
    return since.some((event) => event.hex && event.side !== this.seats.player);
  }

  post(path, body = {}) {
    return call(`${GAME}/${path}`, { reel: this.state.reel, frames: this.stage.reel.frames.length, ...body });
  }

  /** One thing at a time. After a failure the page is brought back in step with the server. */
  task(work) {
    if (this.#busy) return;
    document.body.ariaBusy = this.#busy = true;
    this.guard.acted();
    this.#idle = (async () => {
      try {
        await work();
      } catch (error) {
        await this.#recover(error);
      }
      document.body.ariaBusy = this.#busy = false;
    })();
    return this.#idle;
  }

  /** With `resume`, at the first frame that this tab, or this player, has not yet seen. */
  async open(state, resume = false) {
    const reel = new Reel(state.frames);
    const place = resume ? this.#place() : {};
    const seen = place.reel === state.reel && place.shown >= (state.watched ?? 0) ? place : { shown: resume ? state.watched : null };
    reel.seek(seen.shown ?? Infinity);
    [this.state, this.#mark, this.#paused] = [state, seen.mark ?? reel.shown, Boolean(place.paused)];
    await this.#clear();
    this.stage.open(reel);
  }

  act(action, pick) {
    return this.#send("act", { action, pick });
  }

  delegate(span) {
    if (span.startsWith("orders")) this.span = span;
    return this.#send("delegate", { span });
  }

  undo() {
    if (this.state.undo) this.#send("undo");
  }

  /** Changes standing orders, which plays nothing. */
  instruct(path, body) {
    return this.task(async () => {
      this.#take(await this.post(path, body));
      this.platoons.drawOrders();
      await this.run();
    });
  }

  switchCard() {
    if (!this.#asking) return;
    const { platoons } = this.#place({ platoons: !this.platoons.active });
    this.task(() => this.#ask(platoons));
  }

  repeat() {
    if (!this.#asking || !this.canRepeat) return;
    this.task(() => {
      this.stage.reel.seek(this.#mark);
      this.#wait();
      this.stage.show();
      return this.run();
    });
  }

  hurry() {
    if (!this.#busy || !this.seats.player) return;
    this.guard.skipped();
    this.stage.effects.hurry();
  }

  space() {
    if (this.seats.player || this.state.over && !this.stage.reel.next) return this.hurry();
    this.#paused = !this.#paused;
    this.#place({ paused: this.#paused });
    this.#wait();
    if (!this.#paused) this.task(() => this.run());
  }

  /** Shows every frame, fetching more until the player has a decision or the game is over. */
  async run() {
    const { reel, effects } = this.stage;
    const stops = () => this.state.decision || this.state.over || this.state.handover;
    const keepPlace = () => this.#place({ reel: this.state.reel, shown: reel.shown, mark: this.#mark });
    if (reel.next || !stops()) this.#wait(this.state.frames.length === 1 && this.state.decision && !this.canRepeat);
    keepPlace();
    while (!this.#paused && (reel.next || !stops())) {
      if (reel.next) await this.stage.step();
      else this.#take(await this.post("advance"));
      keepPlace();
    }
    effects.hurried = effects.brisk = false;
    if (this.#paused && (reel.next || !this.state.over)) return this.stage.show();
    if (this.state.over) this.#finish();
    else if (this.state.handover) await this.#handOver(this.state.handover);
    else await this.#ask(this.#place().platoons && !this.state.under_orders);
    this.guard.asked(this.#waited);
    this.#waited = false;
  }

  #place(changes) {
    return remembered(`${NAME} ${this.seats.player}`, changes);
  }

  #clear() {
    this.platoons.hide();
    return this.orders.ask(null);
  }

  async #ask(byPlatoon) {
    if (byPlatoon) {
      await this.orders.ask(null);
      this.platoons.show();
    } else {
      this.platoons.hide();
      await this.orders.ask(this.state.decision);
    }
  }

  #send(path, body) {
    if (!this.#asking) return;
    return this.task(async () => {
      const mark = this.stage.reel.frames.length;
      this.#clear();
      if (this.guard.touch) this.stage.point(null);
      this.stage.effects.brisk = this.state.under_orders || Boolean(body?.span?.startsWith("orders"));
      this.#take(await this.post(path, body));
      this.#mark = mark;
      await this.run();
    });
  }

  #take(state) {
    this.state = state;
    this.stage.reel.append(state.frames);
    this.#noteSaving(state);
  }

  #noteSaving({ unsaved }) {
    notice("saving", unsaved && `The game is not saved: ${unsaved}. Each order tries again, and so does Save.`);
  }

  async #resign() {
    this.#paused = true;
    this.stage.effects.hurry();
    await this.#idle;
    this.task(async () => {
      this.#paused = false;
      this.#noteSaving(await call(`${GAME}/resign`, { side: this.seats.player }));
      await this.#catchUp(true);
    });
  }

  /** Without fog there is nothing to hide, and the screen goes straight to the other side. */
  async #handOver(side) {
    const pass = async () => {
      const next = await this.post("leave");
      if (this.seats.fog) location.reload();
      else await takeScreen(GAME, next.side);
      await new Promise(() => {});
    };
    this.#wait(true);
    if (!this.seats.fog) return pass();
    const control = button("Pass the screen", () => this.task(pass), "", { id: "pass", class: "primary" });
    const help = html("p", { class: "muted" }, "Look at what happened, and then hide your view.");
    showCard("asking", html("h2", {}, `The ${SIDE_NAMES[side]} player is next`), help, html("div", { class: "row" }, control));
    $("card").dataset.decision = "handover";
    if (!this.guard.touch) control.focus();
  }

  /** After a short order the card stays, so that it does not flicker. */
  #wait(brief) {
    this.#clear();
    delete $("card").dataset.decision;
    if (brief) return;
    this.#waited = true;
    const control = this.seats.player
      ? button("Skip ahead", () => this.hurry(), "Space")
      : button(this.#paused ? "Play on" : "Pause", () => this.space(), "Space", { class: "primary" });
    const viewer = this.seats.viewer ? `the ${SIDE_NAMES[this.seats.viewer]} side's` : "the umpire's";
    const title = this.seats.player ? "The battle goes on…" : `Watching from ${viewer} view`;
    showCard("", html("h2", {}, title), html("div", { class: "row" }, control));
  }

  #finish() {
    const { result, prospect } = this.stage.reel.status;
    const words = verdict(result.winner, this.alone ? this.seats.player : null);
    const links = [
      link("Review the game", `/replays/${NAME}`, { class: "button primary" }),
      link("Download", `/api/${GAME}/record`),
      this.campaign ? link("The campaign", "/#campaign") : link("New game", "/"),
    ];
    const foot = html("div", { class: "foot" }, html("div", { class: "row" }, links));
    showCard("asking", html("h2", { id: "verdict" }, words), html("p", {}, `${prospect}, in turn ${result.turn}.`), findingsList(this.state.findings), foot);
    delete $("card").dataset.decision;
    this.resigner.hidden = true;
    this.stage.effects.banner(words);
  }

  #save() {
    const done = (answer) => {
      this.#noteSaving(answer);
      if (!answer.unsaved) toast("Saved. It is listed under Games.");
    };
    call(`${GAME}/save`, {}).then(done, (error) => toast(error.message));
  }

  /** The game may have gone on in another tab. */
  async #catchUp(always = false) {
    const state = await call(GAME);
    if (state.seats?.player !== this.seats.player) return location.reload();
    if (!always && state.reel === this.state.reel && state.frames.length === this.stage.reel.frames.length) return;
    await this.open(state);
    await this.run();
  }

  async #recover(error) {
    const retry = () => this.task(() => this.#catchUp(true));
    this.#wait(true);
    showCard("urgent", html("h2", {}, "The game is held up"), html("p", {}, error.message), html("div", {}, button("Try again", retry, "", { class: "primary" })));
    if (error.status === 409) setTimeout(retry);
    toast(error.message);
  }
}

try {
  const state = await call(GAME);
  const table = state.curtain ? showCurtain(GAME, state.curtain) : new Table(state);
  await table?.task(async () => {
    await table.open(state, true);
    await table.run();
  });
} catch (error) {
  showCard("urgent", html("h2", {}, "This game cannot be opened"), html("p", {}, error.message), html("div", {}, link("Games", "/")));
}
