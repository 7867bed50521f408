// node bot.js BOT.onnx: plays an exported bot over the protocol in docs/protocol.md.

import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { createInterface } from "node:readline";

import { Policy } from "./policy.js";

const path = process.argv[2];
if (!path) fail("usage: node bot.js BOT.onnx");
const bytes = await readFile(path).catch((error) => fail(error.message));
const policy = await Policy.open(bytes).catch((error) => fail(`${path}: ${error.message}`));
if (!intact()) fail(`${path}: damaged: it does not match its checksum; export or copy it again`);

for await (const line of createInterface({ input: process.stdin })) {
  if (!line.trim()) continue;
  const reply = await answer(line).catch((error) => ({ type: "error", message: error.message }));
  if (!reply) process.exit(0);
  console.log(JSON.stringify(reply));
}

async function answer(line) {
  const request = JSON.parse(line);
  switch (request.type) {
    case "hello":
      return greeting();
    case "new_game":
      policy.reset(request.seed);
      return { type: "ready" };
    case "decide":
      return { type: "action", action: request.legal[await policy.choose(request.features, request.legal)] };
    case "quit":
      return null;
    default:
      throw new Error(`this bot does not answer ${request.type}`);
  }
}

function greeting() {
  const { globals, units, actions } = policy.card.features;
  const side = policy.card.training?.side;
  return {
    type: "hello",
    protocol: 1,
    name: basename(path),
    version: createHash("sha256").update(bytes).digest("hex").slice(0, 12),
    wants: [],
    features: { globals, units, actions },
    delegate: [...new Set([...(policy.card.delegate ?? []), ...(policy.knowsPacks ? [] : ["special"])])],
    delegate_pack_orders: !policy.knowsPacks,
    sides: ["us", "soviet"].includes(side) ? [side] : ["us", "soviet"],
  };
}

function intact() {
  const { checksum } = policy.card;
  if (!checksum) return true;
  const blank = Buffer.from(bytes);
  blank.write("0".repeat(64), blank.lastIndexOf(checksum));
  return createHash("sha256").update(blank).digest("hex") === checksum;
}

function fail(message) {
  console.error(`Error: ${message}`);
  process.exit(2);
}
