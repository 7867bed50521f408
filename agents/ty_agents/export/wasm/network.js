// @ts-check
// An exported bot on ONNX Runtime. It knows nothing of the game but the features that it is given.

/** @import { InferenceSession, Tensor } from "onnxruntime-common" */
/** @typedef {typeof import("onnxruntime-common")} Runtime */
/** @typedef {"globals" | "units" | "actions" | "planes"} Group */
/** @typedef {{units: number, width: number, height: number, actions: number, max_legal: number}} Sizes */
/**
 * @typedef {object} Metadata As docs/export.md lists it.
 * @property {number} version
 * @property {string} kind
 * @property {Record<Group, string[]>} features
 * @property {number} temperature
 * @property {string[]} [delegate]
 * @property {string[]} [draw]
 * @property {boolean} [all_unit_rows]
 * @property {boolean} [action_features]
 * @property {string} [observation]
 * @property {Sizes & {features: Record<Group, string[]>}} [layout]
 * @property {{side?: string}} [training]
 */
/**
 * @typedef {object} Position The features are row after row, with the columns in `Network.columns`.
 * @property {number[]} legal
 * @property {string} decision
 * @property {Float32Array} globals
 * @property {Float32Array} units
 * @property {Float32Array} actions
 * @property {boolean[]} present Which unit rows are not empty.
 * @property {Float32Array} [planes] A row for each hex.
 * @property {Float32Array} [targets]
 * @property {number[]} [neighbours]
 * @property {number[]} [grid] The height and width of the planes.
 */
/** @typedef {{counter: number, memory: number[]}} NetworkState What it carries through a side's game. */

const METADATA_PROPS = 14;
const [KEY, VALUE] = [1, 2];
const [FIRST_PACK_ORDER, LAST_PACK_ORDER] = [20, 63];

/** @type {Record<string, string[]>} The decisions of each kind that a bot's metadata may name. */
export const DECISIONS = {
  setup: ["entry_edge", "works", "group", "anchor", "place", "place_facing"],
  unit_order: ["firer", "activate"],
  facing: ["place_facing", "facing"],
  reaction: ["react", "react_target"],
  artillery: ["observer", "plot", "copperhead", "salvo", "fascam_direction", "substitute", "dummy_class"],
  special: ["special"],
};

export class Network {
  /** @param {Runtime} ort @param {Uint8Array} bytes The .onnx file. */
  static async open(ort, bytes) {
    const notes = notesOf(bytes);
    const text = notes.get("ty_env");
    if (!text) throw new Error("not a ty-env bot; make one with `team-yankee export`");
    await verify(bytes, notes.get("ty_env_sha256"));
    const metadata = JSON.parse(text);
    if (metadata.version !== 1)
      throw new Error(`a bot of version ${metadata.version}, and this program reads 1`);
    ort.env.wasm.numThreads ??= 1;
    return new Network(ort, await ort.InferenceSession.create(bytes), metadata);
  }

  /** @param {Runtime} ort @param {InferenceSession} session @param {Metadata} metadata */
  constructor(ort, session, metadata) {
    this.ort = ort;
    this.session = session;
    this.metadata = metadata;
    this.columns = (metadata.kind === "observation" && metadata.layout?.features) || metadata.features;
    this.knowsPacks = metadata.features.globals.includes("decision_special");
    const memory = session.inputMetadata.find(({ name }) => name === "memory");
    this.memorySize = memory?.isTensor ? Number(memory.shape[1]) : 0;
  }

  /** For a new game. @param {number | bigint} seed @returns {NetworkState} */
  newState(seed) {
    return { counter: Number(BigInt.asUintN(32, BigInt(seed))), memory: Array(this.memorySize).fill(0) };
  }

  /** One of the legal actions. @param {Position} position @param {NetworkState} state */
  async choose(position, state) {
    const { kind, draw = [] } = this.metadata;
    const { legal, decision } = position;
    const inputs = kind === "observation" ? this.#observation(position) : this.#rows(position, state);
    const outputs = await this.session.run(
      Object.fromEntries(this.session.inputNames.map((n) => [n, inputs[n]])),
    );
    const { logits, next_memory } = floatsOf(outputs);
    if (next_memory) state.memory = Array.from(next_memory);
    const temperature = draw.some((each) => DECISIONS[each].includes(decision))
      ? 1
      : this.metadata.temperature;
    const scores = legal.map((action, place) => {
      const logit = logits[kind === "observation" ? action : place];
      const score = temperature > 0 ? logit / temperature - Math.log(-Math.log(random(state))) : logit;
      return !this.knowsPacks && action >= FIRST_PACK_ORDER && action <= LAST_PACK_ORDER ? -Infinity : score;
    });
    return legal[scores.reduce((best, score, place) => (score > scores[best] ? place : best), 0)];
  }

  /** @param {ArrayLike<number>} data @param {number[]} shape */
  #floats(data, shape) {
    const padded = new Float32Array(shape.reduce((product, size) => product * size));
    padded.set(data);
    return new this.ort.Tensor("float32", padded, shape);
  }

  /** With the channels first. @param {Position} position @param {number[]} batch */
  #planes({ planes = new Float32Array(), grid: [height, width] = [0, 0] }, batch) {
    const channels = this.columns.planes?.length ?? 0;
    const tensor = this.#floats([], [...batch, channels, height, width]);
    planes.forEach((value, at) => {
      tensor.data[(at % channels) * height * width + Math.floor(at / channels)] = value;
    });
    return tensor;
  }

  /**
   * The inputs of the built-in network, or of a user's as docs/networks.md describes them.
   * @param {Position} position @param {NetworkState} state @returns {Record<string, Tensor>}
   */
  #rows(position, state) {
    const { legal, present, targets = [], neighbours = [] } = position;
    const [batch, width] = [this.metadata.kind === "module" ? [1] : [], this.columns.units.length];
    const kept = [...present.keys()].filter(
      (row) => present[row] || this.metadata.all_unit_rows || !batch.length,
    );
    const units = kept.flatMap((row) => Array.from(position.units.subarray(row * width, (row + 1) * width)));
    const mask = Uint8Array.from(kept.length ? kept : [0], (row, place) =>
      Number(present[row] || (place === 0 && !present.includes(true))),
    );
    /** @param {number[]} numbers @param {number[]} shape */
    const longs = (numbers, shape) =>
      new this.ort.Tensor("int64", BigInt64Array.from(numbers, BigInt), shape);
    const named = (/** @type {number} */ part) => legal.map((_, place) => targets[2 * place + part] ?? -1);
    const rows = named(0).map((row) => kept.indexOf(row));
    return {
      globals: this.#floats(position.globals, [...batch, position.globals.length]),
      units: this.#floats(units, [...batch, mask.length, width]),
      unit_mask: new this.ort.Tensor("bool", mask, [1, mask.length]),
      actions: this.#floats(position.actions, [...batch, legal.length, this.columns.actions.length]),
      action_mask: new this.ort.Tensor("bool", new Uint8Array(legal.length).fill(1), [1, legal.length]),
      action_units: longs(rows, [1, legal.length]),
      action_hexes: longs(named(1), [1, legal.length]),
      planes: this.#planes(position, batch),
      hex_neighbours: longs(neighbours, [neighbours.length / 6, 6]),
      memory: this.#floats(state.memory, [1, this.memorySize]),
    };
  }

  /** The inputs of a stock Stable-Baselines3 policy. @param {Position} position @returns {Record<string, Tensor>} */
  #observation(position) {
    const { observation, action_features } = this.metadata;
    const layout = /** @type {Sizes} */ (this.metadata.layout);
    const actionRows = [layout.max_legal, this.columns.actions.length];
    const parts = {
      globals: this.#floats(position.globals, [position.globals.length]),
      units: this.#floats(position.units, [position.present.length, this.columns.units.length]),
      ...(observation === "planes" && { planes: this.#planes(position, []) }),
      ...(action_features && { actions: this.#floats(position.actions, actionRows) }),
    };
    const flat = observation === "flat" ? Object.values(parts).flatMap(({ data }) => Array.from(data)) : [];
    const mask = new Int8Array(layout.actions);
    for (const action of position.legal) mask[action] = 1;
    const action_mask = new this.ort.Tensor("int8", mask, [mask.length]);
    return { ...parts, observation: this.#floats(flat, [flat.length]), action_mask };
  }
}

/** Which rows of units are not empty. @param {Float32Array} units @param {string[]} columns */
export function presentRows(units, columns) {
  const [onMap, waiting, width] = [columns.indexOf("on_map"), columns.indexOf("waiting"), columns.length];
  const isPresent = (/** @type {number} */ start) => units[start + onMap] + units[start + waiting] > 0;
  return Array.from({ length: units.length / width }, (_, row) => isPresent(row * width));
}

/** @param {InferenceSession.ReturnType} outputs */
function floatsOf(outputs) {
  const entries = Object.entries(outputs).map(([name, { data }]) => {
    const floats = /** @type {Float32Array} */ (data);
    if (!floats.every(Number.isFinite)) throw new Error(`its network gives NaN or infinite ${name}`);
    return /** @type {const} */ ([name, floats]);
  });
  return Object.fromEntries(entries);
}

/** Between 0 and 1, as in ty_agents/bots/noise.py. @param {NetworkState} state */
function random(state) {
  state.counter = (state.counter + 0x9e3779b9) >>> 0;
  let bits = Math.imul(state.counter ^ (state.counter >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (((bits ^ (bits >>> 16)) >>> 0) + 0.5) / 2 ** 32;
}

/** A page that is neither local nor served by HTTPS cannot hash. @param {Uint8Array} bytes @param {string} [checksum] */
async function verify(bytes, checksum) {
  if (!checksum || !crypto.subtle) return;
  const blank = Uint8Array.from(bytes);
  const start = new TextDecoder("latin1").decode(bytes).lastIndexOf(checksum);
  blank.fill("0".charCodeAt(0), start, start + checksum.length);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", blank));
  if (Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") !== checksum) {
    throw new Error("damaged: it does not match its checksum; export or copy it again");
  }
}

/** onnxruntime-web does not show a model's metadata, so it is read from the file. @param {Uint8Array} bytes */
function notesOf(bytes) {
  const decoder = new TextDecoder();
  const entries = [...fields(bytes)].filter(([number]) => number === METADATA_PROPS);
  const pairs = entries.map(([, body]) => new Map(fields(body)));
  return new Map(pairs.map((pair) => [decoder.decode(pair.get(KEY)), decoder.decode(pair.get(VALUE))]));
}

/** A protobuf message's strings and inner messages. @param {Uint8Array} bytes @returns {Generator<[number, Uint8Array]>} */
function* fields(bytes) {
  let at = 0;
  const varint = () => {
    for (let value = 0, scale = 1; at < bytes.length; scale *= 128) {
      value += (bytes[at] & 127) * scale;
      if (bytes[at++] < 128) return value;
    }
    return NaN;
  };
  while (at < bytes.length) {
    const [tag, value] = [varint(), varint()];
    if (tag % 8 === 0) continue;
    if (tag % 8 !== 2 || !(at + value <= bytes.length)) throw new Error("damaged, or not an ONNX model");
    yield [Math.floor(tag / 8), bytes.subarray(at, at + value)];
    at += value;
  }
}
