// @ts-check
// Two people at one screen. The page is loaded afresh for each, so that nothing of one view stays in it.

import { call } from "./api.js";
import { button, fill, flag, html, SIDE_NAMES, toast } from "./dom.js";

const REACTIONS = {
  ask: "Ask me; hidden units may fire",
  ask_and_hide: "Ask me; hidden units wait",
  auto: "Automatic",
};

/**
 * @param {string} game The game's path in the API.
 * @param {import("./types.js").Side} side
 */
export async function takeScreen(game, side) {
  await call(`${game}/sit`, { side }).catch((error) => {
    if (error.status !== 409) throw error;
  });
  location.reload();
}

/**
 * Replaces the whole page.
 * @param {string} game
 * @param {{side: import("./types.js").Side, title: string, turn: number}} curtain
 */
export function showCurtain(game, { side, title, turn }) {
  const open = () => takeScreen(game, side).catch((error) => toast(error.message));
  const lift = button(`Show the ${SIDE_NAMES[side]} view`, null, "", { id: "lift", class: "primary" });
  // The second click of a double click on "Pass the screen" must not land here.
  lift.onclick = (/** @type {MouseEvent} */ event) => event.detail < 2 && open();
  const curtain = html(
    "section",
    { id: "curtain" },
    html("p", { class: "muted" }, `${title}, ${turn ? `turn ${turn}` : "set-up"}`),
    html("h1", {}, flag(side), ` Pass the screen to the ${SIDE_NAMES[side]} player`),
    html("p", {}, "The other player should look away now."),
    html("div", { class: "row" }, lift, html("a", { class: "button", href: "/" }, "Games")),
  );
  document.title = `${title} · Team Yankee`;
  fill(document.body, curtain, html("div", { id: "notices" }), html("p", { id: "toast", role: "alert" }));
  document.body.ariaBusy = "false";
}

/**
 * Being asked to react would give a hidden unit away, so each player says beforehand what those should do.
 * @param {import("./types.js").Table} table
 */
export function reactionChoice(table) {
  const { seats, state } = table;
  if (seats.us || seats.soviet || !state.orders) return null;
  const options = Object.entries(REACTIONS).map(([value, words]) =>
    html("option", { value, selected: value === state.orders?.reactions }, words),
  );
  const select = html("select", { id: "reactions" }, options);
  select.onchange = () => table.instruct("preferences", { reactions: select.value });
  return html("label", { class: "setting" }, "Reaction fire", select);
}
