// @ts-check
// The first page's list of saved games.

import { call } from "./api.js";
import { $, button, fill, flag, html, toast } from "./dom.js";

/**
 * A game whose files are damaged has a `fault`, and may lack the rest.
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {string} time
 * @property {string | null} fault
 * @property {string | null} campaign
 * @property {{us: string | null, soviet: string | null}} [seats]
 * @property {string} [rules]
 * @property {number} [turn]
 * @property {string | null} [outcome]
 */

const FEW = 3;
let showsAll = false;

/** @param {string} time */
export const lastPlayed = (time) =>
  html(
    "time",
    { datetime: time },
    new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
  );

/** @param {Game["seats"]} seats */
function players(seats) {
  if (!seats) return null;
  if (!seats.us && !seats.soviet) return "two players";
  return [flag("us"), ` ${seats.us ?? "you"} `, flag("soviet"), ` ${seats.soviet ?? "you"}`];
}

/** @param {Game} game */
function links({ name, outcome, fault }) {
  /** @type {(label: string, href: string) => Element} */
  const link = (label, href) => html("a", { class: "button", href }, label);
  if (!outcome) return !fault && link("Resume", `/games/${name}`);
  return [link("Review", `/replays/${name}`), link("Download", `/api/games/${name}/record`)];
}

/** @param {Game} game */
async function remove({ name, title }) {
  if (!confirm(`Delete this game of ${title}?`)) return;
  await call(`games/${name}`, null, "DELETE").catch((error) => toast(error.message));
  await showGames();
}

/** @param {Game} game */
function row(game) {
  const { title, seats, campaign, rules, turn, outcome, time, fault } = game;
  const state = seats && (outcome ?? (turn ? `Turn ${turn}` : "Setting up"));
  const facts = [state, campaign, rules].filter(Boolean).map((fact) => `${fact} · `);
  const words = html(
    "div",
    {},
    html("b", {}, title),
    " ",
    players(seats),
    html("small", {}, facts, lastPlayed(time)),
    fault && html("p", { class: "fault" }, `This game cannot be opened. ${fault}`),
  );
  const deleter = button("Delete", () => remove(game));
  return html("li", { "data-game": game.name }, words, html("span", { class: "row" }, links(game), deleter));
}

export async function showGames() {
  /** @type {Game[]} */
  const games = await call("games");
  const shown = games.filter((game, place) => showsAll || place < FEW || game.fault);
  const showAll = () => {
    showsAll = true;
    return showGames();
  };
  const more = shown.length < games.length && button(`Show all ${games.length} games`, showAll);
  fill($("games"), games.length > 0 && [html("h3", {}, "Your games"), html("ul", {}, shown.map(row)), more]);
}
