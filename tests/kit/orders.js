// @ts-check
// node orders.js KIT PLATOON PLACE: the US commander plays First Blood under orders. Prints the actions.

import { pathToFileURL } from "node:url";

const [kit, platoon, place] = process.argv.slice(2);
const engine = await (await import(pathToFileURL(`${kit}/index.js`).href)).load();
const game = engine.newGame("first_blood", 7);
game.command("us", platoon, "assault", place);
game.support("us", place, true);
const actions = [];
while (game.toAct) {
  actions.push(engine.player(game.toAct === "us" ? "commander" : "doctrine").act(game));
  game.apply(actions.at(-1));
}
console.log(JSON.stringify(actions));
