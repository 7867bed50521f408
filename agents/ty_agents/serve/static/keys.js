// Keyboard commands, which also list themselves in the help.

import { $, html } from "./dom.js";

const NAMES = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc" };
const commands = new Map();
let overrides = {};

function nameOf(event) {
  const name = NAMES[event.key] ?? (event.key.length === 1 ? event.key.toUpperCase() : event.key);
  const shifted = event.shiftKey && /^([A-Z←→↑↓]|Enter)$/.test(name);
  return `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${shifted ? "Shift+" : ""}${name}`;
}

/** `keys` are names with spaces between. `action` is given the one pressed. */
export function bind(keys, meaning, action, shown = keys) {
  for (const key of keys.split(" ")) commands.set(key, action);
  if (!meaning) return;
  const caps = shown.split(" ").map((key) => html("kbd", {}, key));
  $("keys").append(html("li", {}, html("span", {}, caps), meaning));
}

/** Until the next call, these keys do something else. */
export function overrideKeys(actions) {
  overrides = actions;
}

addEventListener("keydown", (event) => {
  const name = nameOf(event);
  const control = event.target.closest("button, a, summary") && ["Enter", "Space"].includes(name);
  const scrolling = event.target.closest(".page, #menu") && /[↑↓]/.test(name);
  const typing = event.target.closest("select") && !/^(Space|Ctrl\+)/.test(name);
  if (typing && name === "Esc") $("map").focus();
  if (control || scrolling || typing || event.altKey || $("help")?.open !== false) return;
  const command = overrides[name] ?? commands.get(name);
  if (!command) return;
  event.preventDefault();
  if (!event.repeat || /[←→↑↓+=-]/.test(name)) command(name);
});

// After a click the keys go back to the map, or Space would press the same button again.
addEventListener("click", (event) => {
  if (event.detail && event.target.closest("button") && $("help")?.open === false) $("map").focus();
});

// So they do after a choice from a list, unless that was typed and more letters may follow.
let pointed = false;
addEventListener("pointerdown", () => (pointed = true), true);
addEventListener("keydown", () => (pointed = false), true);
addEventListener("change", (event) => pointed && event.target.closest("select") && $("map")?.focus());
