// Keyboard commands, which also list themselves in the help.

import { $, html } from "./dom.js";

const NAMES = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc" };
const commands = new Map();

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

addEventListener("keydown", (event) => {
  const name = nameOf(event);
  const control = event.target.closest("button, a, select") && ["Enter", "Space"].includes(name);
  const scrolling = event.target.closest(".page, #menu, select") && /[↑↓]/.test(name);
  if (control || scrolling || event.altKey || $("help").open) return;
  if (!commands.has(name)) return;
  event.preventDefault();
  if (!event.repeat || /[←→↑↓+=-]/.test(name)) commands.get(name)(name);
});

// After a click the keys go back to the map, or Space would press the same button again.
addEventListener("click", (event) => {
  if (event.detail && event.target.closest("button") && !$("help").open) $("map").focus();
});
