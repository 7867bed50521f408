// @ts-check
// The WebAssembly module: its memory, its errors, and its records as plain objects.

import { layouts } from "./manifest.js";

const PAGE = 65536;
const ALIGNMENT = 64;
const RESIDENT_GAMES = 16;
const decoder = new TextDecoder();

export class EngineError extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.name = "EngineError";
    this.code = code;
  }
}

/** A result of the C interface, unless it is an error. @param {number} result @param {string} [about] */
export function checked(result, about) {
  if (result >= -1) return result;
  const [code, words] = layouts.errors[result];
  throw new EngineError(code, about ? `${about}: ${words}` : words);
}

/** The place of a word in a list. @param {string} what @param {unknown} word @param {string[]} words */
export function codeOf(what, word, words) {
  const code = words.findIndex((known) => known.toLowerCase() === String(word).trim().toLowerCase());
  if (code >= 0) return code;
  throw new EngineError("BAD_ARGUMENT", `There is no ${what} "${word}". Choose from: ${words.join(", ")}.`);
}

/** WebAssembly would turn any other value into some number. @param {string} what @param {unknown} value */
export function whole(what, value) {
  if (typeof value === "number" && value === (value | 0)) return value;
  const advice = value instanceof Promise ? " Await it first." : "";
  throw new EngineError("BAD_ARGUMENT", `${what} must be a whole number, not ${String(value)}.${advice}`);
}

/** @typedef {{address: number, bytes: Uint8Array | null}} Home Where a game is: in the module, or in `bytes`. */

export class Library {
  /** @type {Set<Home>} The games in the module's memory, the one used longest ago first. */
  #resident = new Set();
  /** @type {Home | null} */
  #latest = null;
  #buffer = { address: 0, size: 0 };
  #end;

  /** @param {WebAssembly.Instance} instance */
  constructor({ exports }) {
    this.c = /** @type {Record<string, (...values: (number | bigint)[]) => number>} */ (exports);
    this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.#end = /** @type {WebAssembly.Global} */ (exports.__heap_base).value;
    this.gameSize = this.c.ty_game_size();
  }

  /** Memory that is never given back. @param {number} size */
  #allocate(size) {
    const address = Math.ceil(this.#end / ALIGNMENT) * ALIGNMENT;
    const missing = address + size - this.memory.buffer.byteLength;
    if (missing > 0) this.memory.grow(Math.ceil(missing / PAGE));
    this.#end = address + size;
    return address;
  }

  /** @param {number} address @param {number} size */
  bytes(address, size) {
    return new Uint8Array(this.memory.buffer, address, size);
  }

  /** The address of that many bytes, which the next call may overwrite. @param {number} size */
  buffer(size) {
    if (size >= this.#buffer.size) {
      const larger = 2 * size + PAGE;
      this.#buffer = { address: this.#allocate(larger), size: larger };
    }
    return this.#buffer.address;
  }

  /** @param {Uint8Array} content */
  copyIn(content) {
    const address = this.buffer(content.length);
    this.bytes(address, content.length).set(content);
    return address;
  }

  /** Unpack a battle or the bots. @param {string} name @param {Uint8Array} file */
  load(name, file) {
    const address = this.copyIn(file);
    const size = checked(this.c.ty_load(address, file.length, 0, 0), name);
    const loaded = this.#allocate(size);
    checked(this.c.ty_load(address, file.length, loaded, size), name);
    return loaded;
  }

  /**
   * A game's address until the next call. Only the games used last stay in the module. The others wait in
   * ordinary arrays, so the garbage collector frees them and no caller has to.
   * @param {Home} home
   */
  addressOf(home) {
    if (home === this.#latest) return home.address;
    if (!this.#resident.delete(home)) {
      home.address = this.#resident.size < RESIDENT_GAMES ? this.#allocate(this.gameSize) : this.#evict();
      if (home.bytes) this.bytes(home.address, this.gameSize).set(home.bytes);
      home.bytes = null;
    }
    this.#resident.add(home);
    this.#latest = home;
    return home.address;
  }

  /** It is empty for memory in which no game could be started. @param {number} address */
  snapshot(address) {
    return this.bytes(address, Math.max(this.c.ty_snapshot_size(address), 0)).slice();
  }

  #evict() {
    const [oldest] = this.#resident;
    oldest.bytes = this.snapshot(oldest.address);
    this.#resident.delete(oldest);
    return oldest.address;
  }

  /**
   * The bytes that a function of the C interface writes.
   * @param {number} itemSize @param {(out: number, size: number) => number} write @param {string} [about]
   */
  output(itemSize, write, about) {
    const size = checked(write(0, 0), about) * itemSize;
    const out = this.buffer(size);
    checked(write(out, size), about);
    return this.bytes(out, size);
  }

  /** @param {string} record @param {(out: number, size: number) => number} write @param {string} [about] */
  records(record, write, about) {
    return recordsIn(record, this.output(layouts.records[record].size, write, about));
  }
}

/** @param {string} record @param {Uint8Array} bytes */
export function recordsIn(record, bytes) {
  const { size } = layouts.records[record];
  const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return Array.from({ length: bytes.length / size }, (_, place) => read(record, data, place * size));
}

/**
 * A record, without the fields that do not apply.
 * @param {string} record @param {DataView} data @param {number} start @returns {Record<string, unknown>}
 */
function read(record, data, start) {
  /** @type {Record<string, unknown>} */
  const found = {};
  for (const field of layouts.records[record].fields) {
    const at = start + field.offset;
    const count = field.count === undefined ? field.length : data.getInt32(start + field.count, true);
    const items = Array.from({ length: count ?? 1 }, (_, place) =>
      item(field, data, at + place * field.size),
    );
    if (items.every((value) => value === undefined)) continue;
    found[field.name] = count === undefined ? items[0] : items.map((value) => value ?? field.blank);
  }
  return found;
}

/** @param {import("./manifest.js").Field} field @param {DataView} data @param {number} at */
function item(field, data, at) {
  if (field.kind === "record") {
    const inner = read(field.type, data, at);
    return Object.keys(inner).length ? inner : undefined;
  }
  if (field.kind === "text") {
    const chars = new Uint8Array(data.buffer, data.byteOffset + at, field.size);
    return decoder.decode(chars.subarray(0, chars.indexOf(0))) || undefined;
  }
  const number = data[/** @type {"getInt32"} */ (`get${field.type}`)](at, true);
  if (number === field.blank) return undefined;
  if (field.kind === "hex") return String(number).padStart(4, "0");
  return field.kind === "flag" ? number !== 0 : (layouts.names[field.kind]?.[number] ?? number);
}
