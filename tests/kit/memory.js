// @ts-check
// node memory.js KIT: a network's memory is saved with a game, and moves on once for each decision.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

const engine = await (await import(pathToFileURL(`${process.argv[2]}/index.js`).href)).load();
const game = engine.newGame(1, 1);
for (let played = 0; played < 30; played++) game.apply(await engine.bot.act(game));
await engine.bot.act(game);
const saved = game.save();
assert.ok(JSON.parse(saved).networks.us.memory.some(Boolean));

const copies = [game, game.clone(), engine.restore(saved)];
for (const copy of copies) {
  while (copy.toAct) copy.apply(await engine.bot.act(copy));
}
assert.equal(new Set(copies.map((copy) => copy.save())).size, 1);
assert.throws(() => engine.restore(saved.replace('"memory":[', '"memory":[1,')), { code: "DAMAGED" });
