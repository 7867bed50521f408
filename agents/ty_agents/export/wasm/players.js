// @ts-check
// The players: those that the engine runs, and a bot whose network ONNX Runtime runs.

import { checked, codeOf, EngineError } from "./library.js";
import { battles, bot, layouts, players } from "./manifest.js";
import { presentRows } from "./network.js";

/** @import { Game } from "./game.js" */
/** @import { Group, Network, Position } from "./network.js" */
/** @import { FeaturePart, Side } from "./types.js" */

const LEFT_TO_THE_HOST = -1;

/** @param {Game} game @param {number} player */
function ask(game, player) {
  return checked(game.library.c.ty_ask(game.address, player));
}

/** @param {string} name */
export function enginePlayer(name) {
  const code = codeOf("player", name, players.slice(1)) + 1;
  const sides = /** @type {Side[]} */ (["us", "soviet"]);
  return { name: players[code], sides, act: (/** @type {Game} */ game) => ask(game, code) };
}

/** @param {Partial<Record<Side, Network>>} networks */
export function exportedBot(networks) {
  const { name, sides } = bot;
  if (Object.keys(networks).length === 0)
    return { name, sides, act: (/** @type {Game} */ game) => ask(game, 0) };

  /** @param {Game} game */
  async function decide(game) {
    const [action, side] = [ask(game, 0), /** @type {Side} */ (game.toAct)];
    const [network, state] = [networks[side], structuredClone(game.networks[side])];
    if (action !== LEFT_TO_THE_HOST || !network || !state) return action;
    game.pending = { [side]: state };
    return network.choose(positionFor(network, game, side), state);
  }
  return { name, sides, act: (/** @type {Game} */ game) => (game.answer ??= decide(game)) };
}

/** @param {Network} network @param {Game} game @param {Side} side @returns {Position} */
function positionFor(network, game, side) {
  const [{ layout }, battle, asked] = [network.metadata, battles[game.scenario], network.session.inputNames];
  const grid = [layout?.height ?? battle.rows, layout?.width ?? battle.columns];
  /** @type {FeaturePart[]} */
  const parts = ["globals", "units", "actions", "targets"];
  if (asked.includes("planes")) parts.push("planes");
  const features = game.features(side, { parts, rows: layout?.units, columns: grid[1] });
  const chosen = (/** @type {Group} */ group) => withColumns(features[group], group, network.columns[group]);
  return {
    legal: game.legalActions(),
    decision: game.state(side).decision ?? "",
    globals: chosen("globals"),
    units: chosen("units"),
    actions: chosen("actions"),
    present: presentRows(features.units, layouts.features.units),
    targets: features.targets,
    ...(features.planes && { planes: chosen("planes"), grid }),
    neighbours: battle.neighbours[grid.join("x")],
  };
}

/** @param {Float32Array} rows @param {Group} group @param {string[]} names */
function withColumns(rows, group, names) {
  const all = layouts.features[group];
  const columns = names.map((name) => all.indexOf(name));
  const chosen = new Float32Array((rows.length / all.length) * names.length);
  return chosen.map((_, at) => rows[Math.floor(at / names.length) * all.length + columns[at % names.length]]);
}

/**
 * What each network carries through a game: as it was saved, or else afresh.
 * @param {Partial<Record<Side, Network>>} networks @param {bigint} seed @param {Game["networks"]} [saved]
 */
export function networkStates(networks, seed, saved) {
  const states = Object.entries(networks).map(([side, network]) => {
    const { counter, memory } = saved?.[/** @type {Side} */ (side)] ?? network.newState(seed);
    const fits =
      Array.isArray(memory) && memory.length === network.memorySize && memory.every(Number.isFinite);
    if (fits && counter === counter >>> 0) return [side, { counter, memory }];
    throw new EngineError(
      "DAMAGED",
      "The saved game's `networks` do not fit this bot. Delete that key to go on.",
    );
  });
  return Object.fromEntries(states);
}
