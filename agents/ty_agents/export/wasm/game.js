// @ts-check
// A game, as calls of the C interface. types.d.ts describes each member.

import { checked, codeOf, EngineError, recordsIn, whole } from "./library.js";
import { battles, layouts } from "./manifest.js";

/** @import { Home, Library } from "./library.js" */
/** @import { NetworkState } from "./network.js" */
/** @import * as records from "./records.js" */
/** @import * as types from "./types.js" */

const VIEWERS = layouts.names.side;
const SIDES = /** @type {types.Side[]} */ (VIEWERS.slice(0, 2));
const NONE = -1;
const EVENTS_AT_ONCE = 256;

/** @implements {types.Game} */
export class Game {
  #home;

  /** @param {Library} library @param {string} scenario @param {Home} home */
  constructor(library, scenario, home) {
    this.library = library;
    this.scenario = scenario;
    this.#home = home;
    /** @type {Partial<Record<types.Side, NetworkState>>} Of the networks that ONNX Runtime runs. */
    this.networks = {};
    /** @type {Promise<number> | null} Such a network's answer to this decision. */
    this.answer = null;
    /** @type {Partial<Record<types.Side, NetworkState>>} Its state after that answer, kept until an action is played. */
    this.pending = {};
  }

  /** For the C interface. It may change when another game is used. */
  get address() {
    return this.library.addressOf(this.#home);
  }

  /** A function of the C interface, with this game and these values as its first arguments. */
  #call(/** @type {string} */ name, /** @type {number[]} */ ...first) {
    return (/** @type {number[]} */ ...rest) => this.library.c[name](this.address, ...first, ...rest);
  }

  get toAct() {
    return SIDES[checked(this.library.c.ty_to_act(this.address))] ?? null;
  }

  get result() {
    if (this.toAct) return null;
    const { winner = null, ending, reason, turn } = this.state("umpire");
    return /** @type {types.Result} */ ({ winner, ending, reason, turn });
  }

  legalActions() {
    const { buffer, byteOffset, length } = this.library.output(4, this.#call("ty_legal_actions"));
    return Array.from(new Int32Array(buffer, byteOffset, length / 4));
  }

  /** @param {number} action */
  order(action) {
    const decode = this.#call("ty_decode", whole("An action", action));
    const [found] = this.library.records("Order", decode, `Action ${action}`);
    const { choice_name, ...order } = /** @type {records.Order} */ (found);
    return choice_name ? { ...order, choice: choice_name } : order;
  }

  /** @param {number} action */
  apply(action) {
    const result = this.library.c.ty_apply(this.address, whole("An action", action));
    if (result < 0) checked(result, `Action ${action}`);
    if (this.answer)
      [this.networks, this.pending, this.answer] = [{ ...this.networks, ...this.pending }, {}, null];
  }

  /** @param {types.Viewer} viewer */
  state(viewer) {
    const [state] = this.library.records("State", this.#call("ty_state", codeOf("side", viewer, VIEWERS)));
    return /** @type {types.State} */ (state);
  }

  /** @param {types.Viewer} viewer @returns {types.View} */
  view(viewer) {
    const code = codeOf("side", viewer, VIEWERS);
    return {
      side: /** @type {types.Viewer} */ (VIEWERS[code]),
      ...this.state(viewer),
      units: this.library.records("Unit", this.#call("ty_units", code)),
      markers: this.library.records("Marker", this.#call("ty_markers", code)),
    };
  }

  /** @param {types.Viewer} viewer */
  events(viewer, since = 0) {
    const list = this.#call("ty_events", codeOf("side", viewer, VIEWERS));
    const { size } = layouts.records.Event;
    const [first, out] = [whole("since", since), this.library.buffer(EVENTS_AT_ONCE * size)];
    const events = [];
    for (let count = EVENTS_AT_ONCE; count === EVENTS_AT_ONCE; ) {
      count = checked(list(first + events.length, out, EVENTS_AT_ONCE * size));
      events.push(...recordsIn("Event", this.library.bytes(out, count * size)));
    }
    return events;
  }

  /**
   * @template {types.FeaturePart} Part
   * @param {types.Side} [side] @param {types.FeatureOptions<Part>} [options]
   */
  features(side, options = {}) {
    const { parts = ["globals", "units", "actions"], rows = 0, columns = 0 } = options;
    if (!side && !this.toAct) throw new EngineError("GAME_OVER", "The game is over, so name a side.");
    const code = codeOf("side", side ?? this.toAct, SIDES);
    const arrays = parts.map((part) => {
      const settings = [codeOf("part", part, layouts.names.features), whole("rows", rows)];
      const write = this.#call("ty_features", code, ...settings, whole("columns", columns));
      return [part, new Float32Array(this.library.output(4, write).slice().buffer)];
    });
    return /** @type {Record<Part, Float32Array>} */ (Object.fromEntries(arrays));
  }

  /** @param {types.Side} side */
  platoons(side) {
    const list = this.#call("ty_platoons", codeOf("side", side, SIDES));
    return /** @type {types.Platoon[]} */ (this.library.records("Platoon", list));
  }

  /** @param {types.Side} side @param {string} platoon @param {types.PlatoonOrder} order @param {string} [at] */
  command(side, platoon, order, at) {
    const platoons = this.platoons(side);
    const names = platoons.map(({ name }) => name);
    const give = this.#call("ty_command", codeOf("side", side, SIDES));
    const { number } = platoons[codeOf("platoon", platoon, names)];
    checked(give(number, codeOf("order", order, layouts.names.order), this.#hexAt(at)), `An order at ${at}`);
  }

  /** @param {types.Side} side @param {string} [at] */
  support(side, at, smoke = false) {
    const give = this.#call("ty_support", codeOf("side", side, SIDES));
    checked(give(this.#hexAt(at), smoke ? 1 : 0), `Support at ${at}`);
  }

  /** @param {string} [at] */
  #hexAt(at) {
    if (at === undefined || at === null) return NONE;
    if (/^\d{3,4}$/.test(at)) return Number(at);
    const { places } = battles[this.scenario];
    return Number(Object.values(places)[codeOf("place", at, Object.keys(places))]);
  }

  clone() {
    const bytes = this.library.snapshot(this.address);
    const copy = new Game(this.library, this.scenario, { address: 0, bytes });
    copy.networks = structuredClone(this.networks);
    return copy;
  }

  save() {
    const text = new TextDecoder().decode(this.library.output(1, this.#call("ty_save")));
    if (Object.keys(this.networks).length === 0) return text;
    return `${text.trimEnd().slice(0, -1)},\n"networks": ${JSON.stringify(this.networks)}}\n`;
  }
}
