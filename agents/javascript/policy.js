// An exported bot on onnxruntime-web. Nothing here needs Node, so a page can import it too.

import * as ort from "onnxruntime-web";

const METADATA = 14; // ModelProto.metadata_props
const [KEY, VALUE] = [1, 2];
const [FIRST_PACK_ORDER, LAST_PACK_ORDER] = [20, 63];
const INPUTS = ["globals", "units", "unit_mask", "actions", "action_mask", "memory"];

ort.env.wasm.numThreads = 1;

export class Policy {
  /** `bytes` is a Uint8Array of the .onnx file. */
  static async open(bytes) {
    const card = cardOf(bytes);
    const session = await ort.InferenceSession.create(bytes);
    const missing = session.inputNames.filter((name) => !INPUTS.includes(name));
    if (missing.length) throw new Error(`its network reads ${missing.join(", ")}, which the protocol does not send; play it from Python`);
    return new Policy(session, card);
  }

  constructor(session, card) {
    this.session = session;
    this.card = card;
    this.knowsPacks = card.features.globals.includes("decision_special");
    this.reset(0);
  }

  reset(seed) {
    this.state = seed >>> 0;
    this.memory = null;
  }

  /** `features` maps globals, units and actions to {shape, data}. Gives a place in the list of legal actions. */
  async choose(features, legal = []) {
    const inputs = Object.fromEntries(Object.entries(features).map(([name, part]) => [name, tensor(part)]));
    const { logits, value, next_memory } = await this.session.run(this.card.kind === "module" ? this.batchOfOne(inputs) : inputs);
    this.memory = next_memory;
    if (![...logits.data, ...value.data].every(Number.isFinite)) throw new Error("its network gives NaN or infinite outputs");
    const { temperature } = this.card;
    const scores = Array.from(logits.data, (logit) =>
      temperature > 0 ? logit / temperature - Math.log(-Math.log(this.random())) : logit,
    );
    legal.forEach((id, place) => {
      if (!this.knowsPacks && id >= FIRST_PACK_ORDER && id <= LAST_PACK_ORDER) scores[place] = -Infinity;
    });
    return scores.reduce((best, score, place) => (score > scores[best] ? place : best), 0);
  }

  /** The inputs of a user's network, as docs/networks.md describes them. */
  batchOfOne({ globals, units, actions }) {
    const [[count, width], names] = [units.dims, this.card.features.units];
    const inPlay = (row) => row[names.indexOf("on_map")] + row[names.indexOf("waiting")] > 0;
    const rows = Array.from({ length: count }, (_, at) => Array.from(units.data.subarray(at * width, (at + 1) * width)));
    const kept = this.card.all_unit_rows ? rows : rows.filter(inPlay);
    const size = this.session.inputMetadata.find(({ name }) => name === "memory")?.shape[1] ?? 0;
    const inputs = {
      globals: globals.reshape([1, ...globals.dims]),
      units: new ort.Tensor("float32", Float32Array.from(kept.flat()), [1, kept.length, width]),
      unit_mask: new ort.Tensor("bool", Uint8Array.from(kept, inPlay), [1, kept.length]),
      actions: actions.reshape([1, ...actions.dims]),
      action_mask: new ort.Tensor("bool", new Uint8Array(actions.dims[0]).fill(1), [1, actions.dims[0]]),
      memory: this.memory ?? new ort.Tensor("float32", new Float32Array(size), [1, size]),
    };
    return Object.fromEntries(this.session.inputNames.map((name) => [name, inputs[name]]));
  }

  /** Between 0 and 1, from a counter and an integer hash. */
  random() {
    let bits = (this.state = (this.state + 0x9e3779b9) >>> 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (((bits ^ (bits >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  }
}

function tensor({ shape, data }) {
  const text = atob(data);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new ort.Tensor("float32", new Float32Array(bytes.buffer), shape);
}

/** onnxruntime-web does not show a model's metadata, so it is read from the file. */
function cardOf(bytes) {
  const notes = new Map();
  for (const [number, body] of fields(bytes)) {
    if (number !== METADATA) continue;
    const entry = new Map(fields(body));
    notes.set(new TextDecoder().decode(entry.get(KEY)), new TextDecoder().decode(entry.get(VALUE)));
  }
  if (!notes.has("ty_env")) throw new Error("not a ty-env bot; make one with `team-yankee export`");
  const card = JSON.parse(notes.get("ty_env"));
  if (card.version !== 1) throw new Error(`a bot of version ${card.version}, and this program reads 1`);
  if (card.kind === "observation") throw new Error("this program runs bots made by train.py or with ScoringPolicy, not stock policies");
  if (!["scorer", "module"].includes(card.kind)) throw new Error(`a bot of the kind ${card.kind}, which this program does not run`);
  if (card.layout) throw new Error("its network needs the sizes of one layout, which the protocol does not send; play it from Python");
  return { ...card, checksum: notes.get("ty_env_sha256") };
}

/** The strings and nested messages of a protobuf message, as [field number, bytes]. */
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
    yield [Math.floor(tag / 8), bytes.subarray(at, (at += value))];
  }
}
