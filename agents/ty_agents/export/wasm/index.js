// @ts-check
// Team Yankee's rules and players, for Node, a page or a Web Worker. types.d.ts describes each member.

import { Game } from "./game.js";
import { checked, codeOf, EngineError, Library } from "./library.js";
import { battles, bot, files, layouts, onnxRuntime } from "./manifest.js";
import { Network } from "./network.js";
import { enginePlayer, exportedBot, networkStates } from "./players.js";

/** @import { Runtime } from "./network.js" */
/** @import * as types from "./types.js" */

export { EngineError };

/** @param {types.LoadOptions} [options] */
export async function load(options = {}) {
  const names = (options.battles ?? Object.keys(battles)).map((name) =>
    battleNamed(name, Object.keys(battles)),
  );
  const [library, networks, bots, ...contents] = await Promise.all([
    read("team_yankee.wasm").then(
      async (code) => new Library((await WebAssembly.instantiate(code)).instance),
    ),
    openNetworks(options.ort),
    read("bots.bin"),
    ...names.map((name) => read(`battles/${name}.bin`)),
  ]);
  return new Engine(library, bots, new Map(names.map((name, place) => [name, contents[place]])), networks);
}

/** @implements {types.Engine<number | Promise<number>>} */
class Engine {
  #library;
  #bots;
  #networks;
  /** @type {Map<string, Uint8Array | number>} Each battle's file, or its address once it has been played. */
  #battles;

  /**
   * @param {Library} library @param {Uint8Array} bots @param {Map<string, Uint8Array>} battleFiles
   * @param {Partial<Record<types.Side, Network>>} networks
   */
  constructor(library, bots, battleFiles, networks) {
    this.#library = library;
    this.#bots = library.load("bots.bin", bots);
    this.#battles = battleFiles;
    this.#networks = networks;
    this.battles = Object.fromEntries([...battleFiles.keys()].map((name) => [name, battles[name]]));
    this.bot = exportedBot(networks);
    this.featureNames = layouts.features;
  }

  /** @param {string} name */
  player(name) {
    return enginePlayer(name);
  }

  /** @param {string | number} scenario @param {types.Seed} [seed] @param {types.Seed} [botSeed] */
  newGame(scenario, seed, botSeed = seed === undefined ? freshSeed() : 0) {
    const seeds = [seed === undefined ? freshSeed() : seed, botSeed].map(checkedSeed);
    const game = this.#begin(battleNamed(scenario, Object.keys(this.battles)), "ty_new_game", () => seeds);
    game.networks = networkStates(this.#networks, seeds[1]);
    return game;
  }

  /** @param {string} saved */
  restore(saved) {
    const { scenario, data_hash, bot_seed, networks } = parsedSave(saved);
    const fitting = Object.keys(this.battles).filter((name) => battles[name].dataHash === data_hash);
    if (fitting.length === 0) {
      throw new EngineError(
        "OTHER_BATTLE",
        `The saved game's battle, ${scenario}, is not loaded or has changed.`,
      );
    }
    const text = new TextEncoder().encode(saved);
    const name = fitting.includes(scenario) ? scenario : fitting[0];
    const game = this.#begin(name, "ty_restore", () => [this.#library.copyIn(text), text.length]);
    game.networks = networkStates(this.#networks, BigInt(bot_seed), networks);
    return game;
  }

  /** @param {string | number} scenario @returns {Promise<types.BattleMap>} */
  async map(scenario) {
    const name = battleNamed(scenario, Object.keys(battles));
    const contents = await Promise.all([read(`battles/${name}.svg`), read(`battles/${name}.json`)]);
    const [svg, geometry] = contents.map((content) => new TextDecoder().decode(content));
    return { ...JSON.parse(geometry), svg };
  }

  /** @param {string} name @param {string} starter @param {() => (number | bigint)[]} lastArguments */
  #begin(name, starter, lastArguments) {
    const [library, known] = [this.#library, this.#battles.get(name) ?? 0];
    const battle = typeof known === "number" ? known : library.load(`battles/${name}.bin`, known);
    this.#battles.set(name, battle);
    const game = new Game(library, name, { address: 0, bytes: null });
    checked(library.c[starter](game.address, library.gameSize, battle, this.#bots, ...lastArguments()));
    return game;
  }
}

/** By its name, or by its number among the printed eight. @param {string | number} wanted @param {string[]} names */
function battleNamed(wanted, names) {
  const numbered = names.find(
    (name) => !names.includes(`${wanted}`) && battles[name].number === Number(wanted),
  );
  return numbered ?? names[codeOf("battle", wanted, names)];
}

function freshSeed() {
  return crypto.getRandomValues(new BigUint64Array(1))[0] >> 1n;
}

/** @param {unknown} seed */
function checkedSeed(seed) {
  const number = typeof seed === "bigint" || Number.isSafeInteger(seed) ? BigInt(String(seed)) : -1n;
  if (number >= 0n && number < 2n ** 63n) return number;
  throw new EngineError(
    "BAD_ARGUMENT",
    `A seed is a whole number from 0, or a BigInt below 2**63, not ${seed}.`,
  );
}

/** @param {string} saved */
function parsedSave(saved) {
  try {
    const parsed = JSON.parse(saved.trim());
    if (parsed.format === "ty-env kit game") return parsed;
  } catch {
    // The same advice fits whatever is wrong with it.
  }
  throw new EngineError(
    "DAMAGED",
    "This is not the text that a kit's game.save() returns, or it is damaged.",
  );
}

/** @param {unknown} given */
async function openNetworks(given) {
  /** @type {Partial<Record<types.Side, Network>>} */
  const networks = {};
  if (!onnxRuntime) return networks;
  const missing = (/** @type {unknown} */ cause) => {
    const advice = "run `npm install` in the kit's folder, or pass the module as load({ ort })";
    throw new Error(`This kit's bot needs onnxruntime-web; ${advice}.`, { cause });
  };
  const ort = /** @type {Runtime} */ (given ?? (await onnxRuntime().catch(missing)));
  for (const [side, file] of /** @type {[types.Side, string][]} */ (Object.entries(bot.networks))) {
    const shared = file === bot.networks.us ? networks.us : undefined;
    networks[side] = shared ?? (await Network.open(ort, await read(file)));
  }
  return networks;
}

/** Node cannot fetch a file, and an import of its own reader would trouble bundlers. @param {string} name */
async function read(name) {
  const url = files[name];
  if (url.protocol === "file:" && globalThis.process) {
    return new Uint8Array(await process.getBuiltinModule("node:fs/promises").readFile(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  return new Uint8Array(await response.arrayBuffer());
}
