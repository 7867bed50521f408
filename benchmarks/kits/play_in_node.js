// @ts-check
// Reads a request for play.js from its input, and prints the games.

import { json } from "node:stream/consumers";

import { play } from "./play.js";

const request = /** @type {import("./play.js").Request} */ (await json(process.stdin));
const processorSeconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
console.log(JSON.stringify(await play(request, processorSeconds)));
