// @ts-check
// The card for orders by platoon: pick platoons, an order and a place, and play the turn.

import { arrows, hexesOf } from "./arrows.js";
import { showCard, undoButton } from "./card.js";
import { reactionChoice } from "./curtain.js";
import { $, button, fill, html, svg } from "./dom.js";
import { overrideKeys } from "./keys.js";
import { icon } from "./panels.js";

/** @typedef {import("./types.js").Platoon} Platoon */

/** No platoon has an empty name. */
const ARTILLERY = "";
/** @type {Record<string, [string, string | null]>} */
const FIRE_SUPPORT = {
  fire: ["Artillery and aircraft strike only at or near the place.", null],
  smoke: ["The same, but each fire mission begins with smoke.", null],
  auto: ["The observers choose their own targets.", null],
};
const capital = (/** @type {string} */ word) => word[0].toUpperCase() + word.slice(1);

export class Platoons {
  /** Whether its card is showing. */
  active = false;
  /** @type {Set<string>} */
  #picked = new Set();
  /**
   * The order that waits for its place.
   * @type {string | null}
   */
  #order = null;

  /** @param {import("./types.js").Table} table */
  constructor(table) {
    this.table = table;
    this.stage = table.stage;
  }

  /** @returns {Platoon[]} */
  get #all() {
    const { platoons = [], support } = this.table.state.orders ?? {};
    return support ? [...platoons, { name: ARTILLERY, units: [], ...support }] : platoons;
  }

  get #chosen() {
    return this.#all.filter(({ name }) => this.#picked.has(name));
  }

  get #words() {
    return this.#picked.has(ARTILLERY) ? FIRE_SUPPORT : this.table.orderWords;
  }

  show() {
    this.active = true;
    this.#picked = new Set(this.#chosen.map(({ name }) => name));
    const heading = html("h2", {}, "Orders by platoon", this.#allButton());
    const list = html(
      "div",
      { class: "chips platoons" },
      this.#all.map((platoon) => this.#entry(platoon)),
    );
    showCard("asking", heading, list, this.#byHand(), reactionChoice(this.table), this.#foot());
    $("card")?.setAttribute("data-decision", "platoons");
    const hexes = new Set(this.#chosen.flatMap(({ units }) => hexesOf(this.stage, units)));
    const lit = svg("path", { class: "subject", d: this.stage.grid.shapes(hexes, 1.1) });
    fill(this.stage.board.layers.area, lit);
    overrideKeys(this.#keys());
    this.stage.point(this.stage.cursor);
  }

  hide() {
    if (this.active) fill(this.stage.board.layers.area);
    this.active = false;
    this.#order = null;
    overrideKeys({});
  }

  /** The standing orders stay on the map under either card. */
  drawOrders() {
    const [shafts, labels] = arrows(this.stage, this.#all);
    fill(this.stage.board.layers.orders, shafts);
    fill(this.stage.board.layers.captions, labels);
  }

  /**
   * Draws the order that a click on the hex would give, and returns it in words.
   * @param {string | null} hex
   */
  plan(hex) {
    const order = this.#order;
    if (!(hex && order)) return "";
    const planned = this.#chosen.map((platoon) => ({ ...platoon, order, at: hex }));
    this.stage.board.layers.hover.append(...arrows(this.stage, planned).flat());
    return `${capital(order)}: ${hex}`;
  }

  /**
   * @param {string | null} hex
   * @param {string} [counter] The unit whose counter was clicked.
   */
  click(hex, counter) {
    if (!hex) return;
    if (this.#order) return this.#give(this.#order, hex);
    const found =
      this.#all.find(({ units }) => counter && units.includes(counter)) ??
      this.#all.find(({ units }) => hexesOf(this.stage, units).includes(hex));
    if (found) this.#toggle(found.name);
  }

  /** @param {Iterable<string>} names */
  #pick(names) {
    this.#picked = new Set(names);
    this.#order = null;
    this.show();
  }

  /**
   * The artillery has orders of its own, so it is picked alone.
   * @param {string} name
   */
  #toggle(name) {
    const others = [...this.#picked].filter((other) => ![name, ARTILLERY].includes(other));
    if (this.#picked.has(name)) this.#pick(others);
    else this.#pick(name === ARTILLERY ? [name] : [...others, name]);
    this.stage.reveal(hexesOf(this.stage, this.#chosen.find((each) => each.name === name)?.units ?? []));
  }

  /** @param {number} way */
  #next(way) {
    const names = this.#all.map(({ name }) => name);
    const place = names.findIndex((name) => this.#picked.has(name));
    this.#picked.clear();
    this.#toggle(names.at(place < 0 ? Math.min(0, way) : (place + way) % names.length) ?? "");
  }

  /** @param {string | undefined} order */
  #choose(order) {
    if (!order || !this.#picked.size) return;
    if (order === "auto") return this.#give(order, null);
    this.#order = order === this.#order ? null : order;
    this.show();
  }

  /**
   * @param {string} order
   * @param {string | null} at
   */
  #give(order, at) {
    const platoons = [...this.#picked].filter((name) => name !== ARTILLERY);
    this.#picked.clear();
    this.#order = null;
    this.table.instruct("orders", { platoons, order, at });
  }

  #allButton() {
    const names = this.#all.map(({ name }) => name).filter((name) => name !== ARTILLERY);
    const pick = () => this.#pick(this.#picked.size ? [] : names);
    return button(this.#picked.size ? "None" : "All", pick, "", { id: "all", class: "small" });
  }

  /** @param {Platoon} platoon */
  #entry({ name, units, order, at }) {
    const { reel } = this.stage;
    const byHand = units.filter((key) => this.table.state.orders?.by_hand.includes(key)).length;
    const state = [order === "auto" ? "no order" : `${order} ${at ?? ""}`, byHand > 0 && `${byHand} by hand`];
    const words = html("span", {}, name || "Artillery", html("small", {}, state.filter(Boolean).join(", ")));
    const pressed = String(this.#picked.has(name));
    const attributes = { title: name, "data-platoon": name || "artillery", "aria-pressed": pressed };
    const first = reel.units[units[0]];
    const onclick = () => this.#toggle(name);
    return html("button", { ...attributes, onclick }, first && icon(reel, first, 28), words);
  }

  #byHand() {
    const [platoon, ...others] = this.#chosen;
    if (!platoon?.units.length || others.length || this.#order) return null;
    const { reel } = this.stage;
    const held = this.table.state.orders?.by_hand ?? [];
    const chip = (/** @type {string} */ key) => {
      const keys = held.includes(key) ? held.filter((other) => other !== key) : [...held, key];
      const rows = keys.map((each) => Number(each.split(" ")[1]));
      const onclick = () => this.table.instruct("preferences", { by_hand: rows });
      const label = `Play ${reel.units[key].name} by hand`;
      const attributes = { title: label, "aria-label": label, "aria-pressed": String(held.includes(key)) };
      return html("button", { ...attributes, onclick }, icon(reel, reel.units[key], 36));
    };
    const chips = html("div", { class: "chips" }, platoon.units.map(chip));
    return html("div", { id: "by-hand" }, html("h3", {}, "Click a unit to play it by hand"), chips);
  }

  #orderButtons() {
    const choice = (/** @type {string} */ order) => {
      const pressed = String(order === this.#order);
      const attributes = { "data-order": order, title: this.#words[order][0], "aria-pressed": pressed };
      return button(capital(order), () => this.#choose(order), "", attributes);
    };
    return html("div", { class: "orders" }, Object.keys(this.#words).map(choice));
  }

  #help() {
    const order = this.#order;
    if (!order) return html("p", { class: "muted" }, "Choose an order. It stands until you change it.");
    const [meaning, placeless] = this.#words[order];
    const give = () => this.#give(order, null);
    const other = placeless && button(`Or: ${placeless.toLowerCase()}`, give, "", { id: "no-place" });
    return html("div", { class: "row quiet" }, html("p", {}, `Click a place. ${meaning}`), other);
  }

  #foot() {
    if (this.#picked.size) return html("div", { class: "foot" }, this.#orderButtons(), this.#help());
    const { table } = this;
    const setup = this.stage.reel.status.turn === 0;
    const turn = () => table.delegate("orders_turn");
    return html(
      "div",
      { class: "foot" },
      html(
        "p",
        { class: "muted" },
        "Pick platoons here or on the map. One with no order does as it sees fit.",
      ),
      html(
        "div",
        { class: "row" },
        button(setup ? "Set up" : "Play the turn", turn, "G", { id: "play-turn", class: "primary" }),
        !setup && button("This phase", () => table.delegate("orders_phase"), "", { id: "play-phase" }),
        button("Units", () => table.switchCard(), "P", { id: "switch" }),
        table.state.undo && undoButton(table),
      ),
    );
  }

  #keys() {
    const orders = Object.keys(this.#words).map((order, place) => [place + 1, () => this.#choose(order)]);
    return {
      ...Object.fromEntries(orders),
      N: () => this.#next(1),
      "Shift+N": () => this.#next(-1),
      Enter: () => this.click(this.stage.cursor),
      Esc: () => this.#pick(this.#order ? this.#picked : []),
      G: () => this.table.delegate("orders_turn"),
    };
  }
}
