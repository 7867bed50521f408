// @ts-check
// Notices that stay on the page for as long as they are true.

import { $, fill, html } from "./dom.js";

const PATIENCE = 1500;
const COMPILING =
  "Compiling the game's engine. This happens once, and takes a minute, or a few minutes with the rule " +
  "packs. The page goes on by itself afterwards. Ctrl+C in the terminal stops it.";

/** @type {Map<string, string>} */
const notices = new Map();
let waiting = 0;

/**
 * @param {string} topic
 * @param {string | null | undefined | false} text Without one, the topic's notice is taken down.
 */
export function notice(topic, text) {
  if (text) notices.set(topic, text);
  else notices.delete(topic);
  const lines = [...notices.values()].map((line) => html("p", {}, line));
  fill($("notices"), lines);
}

/**
 * Waits for an answer from the server, and says why if that takes long.
 * @template T
 * @param {Promise<T>} answer
 */
export async function explainingDelay(answer) {
  const check = async () => {
    const engine = await fetch("/api/engine")
      .then((response) => response.json())
      .catch(() => null);
    if (waiting) notice("engine", engine?.compiling && COMPILING);
  };
  const timer = setInterval(check, PATIENCE);
  waiting += 1;
  try {
    return await answer;
  } finally {
    clearInterval(timer);
    waiting -= 1;
    if (!waiting) notice("engine", null);
  }
}
