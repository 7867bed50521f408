// Where a replay comes from: the server, or the page itself when it was written as one file.

import { call, pageName } from "./api.js";
import { $ } from "./dom.js";

async function embedded(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const { heading, frames, opinions } = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  const all = Object.fromEntries(Array.from({ length: heading.steps + 1 }, (_, step) => [step, opinions[step] ?? null]));
  return { ...heading, frames: async (viewer) => frames[viewer], opinions: async () => all };
}

async function served(path) {
  return {
    ...(await call(path)),
    frames: (viewer) => call(`${path}/frames/${viewer}`),
    opinions: (start) => call(`${path}/opinions?start=${start}`),
  };
}

export const openSource = () => ($("record") ? embedded($("record").textContent) : served(`replays/${pageName()}`));
