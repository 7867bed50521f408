// @ts-check
// KIT=FOLDER node wrapper.js: the JavaScript wrapper, as a front end uses it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

/** @import { Engine, Game } from "../../agents/ty_agents/export/wasm/types.js" */

const kit = await import(pathToFileURL(`${process.env.KIT}/index.js`).href);
/** @type {Engine<number>} */
const engine = await kit.load();

/** @param {Game} game @param {string} us @param {string} soviet */
function playOn(game, us, soviet, most = Infinity) {
  const players = { us: engine.player(us), soviet: engine.player(soviet) };
  for (let played = 0; game.toAct && played < most; played++) game.apply(players[game.toAct].act(game));
  return game;
}

/** @param {string} code @param {() => unknown} attempt @param {RegExp} [message] */
function refuses(code, attempt, message = /./) {
  assert.throws(attempt, { name: "EngineError", code, message });
}

function underOrders() {
  const game = engine.newGame("first_blood", 7, 5);
  game.command("us", game.platoons("us")[0].name, "withdraw");
  game.support("us", "1412", true);
  return playOn(game, "commander", "planner", 300);
}

test("bad input is refused with its cause, and changes nothing", async () => {
  const game = engine.newGame("first_blood", 7);
  const [before, platoon] = [game.save(), game.platoons("us")[0].name];
  const wrong = (/** @type {unknown} */ value) => /** @type {never} */ (value);
  refuses("ILLEGAL_ACTION", () => game.apply(3), /Action 3/);
  refuses("ILLEGAL_ACTION", () => game.order(-1));
  for (const value of [undefined, "0", 0.5, game.legalActions()[0] + 2 ** 32]) {
    refuses("BAD_ARGUMENT", () => game.apply(wrong(value)), /whole number/);
  }
  refuses("BAD_ARGUMENT", () => game.apply(wrong(Promise.resolve(1))), /Await/);
  refuses("BAD_ARGUMENT", () => game.view(wrong("nato")), /us, soviet, umpire/);
  refuses("BAD_ARGUMENT", () => game.features(wrong("umpire")));
  refuses("BAD_ARGUMENT", () => game.features("us", { rows: 1 }));
  refuses("BAD_ARGUMENT", () => game.command("us", "cooks", "hold"), /no platoon/);
  refuses("BAD_ARGUMENT", () => game.command("us", platoon, "hold", "Atlantis"), /no place/);
  refuses("BAD_ARGUMENT", () => game.command("us", platoon, "hold", "9999"), /9999/);
  refuses("BAD_ARGUMENT", () => engine.newGame("waterloo"), /first_blood/);
  refuses("BAD_ARGUMENT", () => engine.newGame(1, -1), /seed/);
  refuses("BAD_ARGUMENT", () => engine.player("napoleon"), /doctrine/);
  assert.equal(game.save(), before);
  refuses("GAME_OVER", () => engine.bot.act(playOn(game, "random", "random")));
  await assert.rejects(kit.load({ battles: ["waterloo"] }), /no battle/);
});

test("a restored game and a clone go on as the original does, with its orders and its players' plans", () => {
  const game = underOrders();
  const copies = [engine.restore(game.save()), game.clone()];
  assert.equal(copies[0].platoons("us")[0].order, "withdraw");
  assert.deepEqual(copies[0].events("us"), game.events("us"));
  const ending = playOn(game, "commander", "planner").save();
  for (const copy of copies) assert.equal(playOn(copy, "commander", "planner").save(), ending);
});

test("a saved game opens after an editor has changed its form, and not after it has changed a number", () => {
  const saved = underOrders().save();
  const data = JSON.parse(saved);
  const sorted = Object.fromEntries(Object.entries(data).sort());
  assert.equal(
    engine.restore(`\ufeff${JSON.stringify(sorted, null, 2).replaceAll("\n", "\r\n")}`).save(),
    saved,
  );
  const changed = (/** @type {object} */ change) => () =>
    engine.restore(JSON.stringify({ ...data, ...change }));
  refuses("DAMAGED", changed({ seed: "8" }));
  refuses("DAMAGED", changed({ bot_seed: "8" }));
  refuses("DAMAGED", changed({ seed: "9".repeat(19) }));
  refuses("DAMAGED", changed({ history: data.history.slice(0, -1) }));
  refuses("DAMAGED", changed({ history: [...data.history, 2 ** 40] }));
  refuses("DAMAGED", () => engine.restore(saved.slice(0, -9)));
  refuses("OTHER_VERSION", changed({ version: 2 }));
  refuses("OTHER_BATTLE", changed({ data_hash: "0" }));
});

test("many games at once are independent", () => {
  const games = Array.from({ length: 20 }, (_, seed) => engine.newGame(seed % 3 ? 1 : "First_Blood", seed));
  const heard = games.map(() => /** @type {object[]} */ ([]));
  for (let round = 0; round < 4; round++) {
    for (const [seed, game] of games.entries()) {
      heard[seed].push(...playOn(game, "doctrine", "planner", 20).events("us", heard[seed].length));
    }
  }
  for (const [seed, game] of games.entries()) {
    const alone = playOn(engine.newGame(game.scenario, seed), "doctrine", "planner", 80);
    assert.deepEqual([alone.save(), alone.events("us")], [game.save(), heard[seed]]);
  }
});

test("a game without a seed has fresh dice and fresh players", () => {
  const [one, other, seeded] = [undefined, undefined, 7].map((seed) =>
    JSON.parse(engine.newGame(1, seed).save()),
  );
  assert.ok(one.seed !== other.seed && one.bot_seed !== other.bot_seed);
  assert.deepEqual([seeded.seed, seeded.bot_seed], ["7", "0"]);
});

test("asking a player twice gives one answer", () => {
  const [game, random] = [engine.newGame(1, 1), engine.player("random")];
  assert.equal(new Set(Array.from({ length: 9 }, () => random.act(game))).size, 1);
});

test("the map's hexes and places fit its picture", async () => {
  const { svg, width, height, hexes } = await engine.map("first_blood");
  const { columns, rows, places } = engine.battles.first_blood;
  assert.match(svg, new RegExp(`viewBox="0 0 ${width} ${height}"`));
  assert.equal(Object.keys(hexes).length, columns * rows);
  assert.ok(Object.values(places).length > 0 && Object.values(places).every((hex) => hex in hexes));
});
