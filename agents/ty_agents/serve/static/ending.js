// @ts-check
// The card at the end of a game: who won, and how each goal stood.

import { flag, html, SIDE_NAMES } from "./dom.js";

/**
 * @param {import("./types.js").Side | null} winner
 * @param {import("./types.js").Side | null} player The one person who played, if any.
 */
export function verdict(winner, player) {
  if (!winner) return "A draw";
  if (!player) return `${SIDE_NAMES[winner]} victory`;
  return winner === player ? "You won" : "You lost";
}

/** @param {import("./types.js").Finding} finding */
function line({ side, goal, met, figures }) {
  const outcome = met !== null && html("b", { class: met ? "met" : "unmet" }, met ? "Met" : "Not met");
  const words = `${goal[0].toUpperCase()}${goal.slice(1)}`;
  return html("li", {}, flag(side), html("span", {}, words, html("small", {}, figures)), outcome);
}

/** @param {import("./types.js").Finding[]} findings */
export const findingsList = (findings) => html("ul", { id: "findings" }, findings.map(line));
