// @ts-check
// node moments.js KIT BATTLE SEED: plays at random, and prints all that the kit says at some of the decisions.

import { pathToFileURL } from "node:url";

const [kit, battle, seed] = process.argv.slice(2);
const engine = await (await import(pathToFileURL(`${kit}/index.js`).href)).load();
const game = engine.newGame(battle, Number(seed), Number(seed));
/** @type {Record<string, number>[]} */
const [heard, met] = [{ us: 0, soviet: 0, umpire: 0 }, {}];
/** @param {string[]} viewers @param {(viewer: string) => unknown} read */
const each = (viewers, read) => Object.fromEntries(viewers.map((viewer) => [viewer, read(viewer)]));

function moment() {
  const legal = /** @type {number[]} */ (game.legalActions());
  const some = legal.filter((_, place) => place < 20 || place % 40 === 0);
  const parts = ["globals", "units", "actions", "targets", "planes"];
  const floats = game.features(game.toAct ?? "us", { parts });
  return {
    legal,
    orders: Object.fromEntries(some.map((action) => [action, game.order(action)])),
    views: each(Object.keys(heard), (viewer) => game.view(viewer)),
    platoons: each(["us", "soviet"], (side) => game.platoons(side)),
    features: each(parts, (part) => Buffer.from(floats[part].buffer).toString("base64")),
    events: each(Object.keys(heard), (viewer) => {
      const [since, events] = [heard[viewer], game.events(viewer, heard[viewer])];
      heard[viewer] += events.length;
      return [since, events];
    }),
  };
}

const steps = [];
while (game.toAct) {
  const { decision } = game.state(game.toAct);
  met[decision] = (met[decision] ?? 0) + 1;
  /** @type {number} */
  const action = engine.player(steps.length % 3 ? "doctrine" : "random").act(game);
  steps.push({ action, moment: [1, 6, 40].includes(met[decision]) && moment() });
  game.apply(action);
}
console.log(JSON.stringify({ steps, last: moment(), result: game.result, saved: game.save() }));
