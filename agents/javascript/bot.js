// node bot.js BOT.onnx: plays an exported bot over the protocol in docs/protocol.md.

import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { createInterface } from "node:readline";

import * as ort from "onnxruntime-web";

import { Network, presentRows } from "../ty_agents/export/wasm/network.js";

const INPUTS = ["globals", "units", "unit_mask", "actions", "action_mask", "memory"];

const path = process.argv[2];
if (!path) fail("usage: node bot.js BOT.onnx");
const bytes = await readFile(path).catch((error) => fail(error.message));
const policy = await Network.open(ort, bytes).catch((error) => fail(`${path}: ${error.message}`));
const card = policy.metadata;
const missing = policy.session.inputNames.filter((name) => !INPUTS.includes(name));
if (card.kind === "observation") refuse("it is a stock policy, whose observations");
if (missing.length) refuse(`its network reads ${missing.join(", ")}, which`);
if (card.layout) refuse("its network needs the sizes of one layout, which");
let state = policy.newState(0);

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
      state = policy.newState(request.seed);
      return { type: "ready" };
    case "decide":
      return { type: "action", action: await policy.choose(position(request), state) };
    case "quit":
      return null;
    default:
      throw new Error(`this bot does not answer ${request.type}`);
  }
}

function greeting() {
  const { globals, units, actions } = card.features;
  const side = card.training?.side;
  return {
    type: "hello",
    protocol: 1,
    name: basename(path),
    version: createHash("sha256").update(bytes).digest("hex").slice(0, 12),
    wants: [],
    features: { globals, units, actions },
    delegate: [...new Set([...(card.delegate ?? []), ...(policy.knowsPacks ? [] : ["special"])])],
    delegate_pack_orders: !policy.knowsPacks,
    sides: ["us", "soviet"].includes(side) ? [side] : ["us", "soviet"],
  };
}

function position({ legal, decision, features }) {
  const floats = ({ data }) => new Float32Array(Uint8Array.from(Buffer.from(data, "base64")).buffer);
  const [globals, units, actions] = [features.globals, features.units, features.actions].map(floats);
  return { legal, decision, globals, units, actions, present: presentRows(units, card.features.units) };
}

function refuse(what) {
  fail(`${path}: ${what} the protocol does not send; play it from Python, or export it with --format wasm`);
}

function fail(message) {
  console.error(`Error: ${message}`);
  process.exit(2);
}
