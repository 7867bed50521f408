// The first page: choose a battle, or go back to one.

import { call } from "./api.js";
import { $, SIDES, button, fill, flag, html, toast } from "./dom.js";

const OPTIONS = {
  fog: "Fog of war",
  command_control: "Command control",
  copperhead: "Copperhead guided shells",
  bannon: "Bannon as a counter of his own",
  long_range_small_arms: "Long-range small arms",
  limited_ammo: "Limited missiles",
  half_range_is_close: "Exactly half range counts as close",
  weak_shots: "Shots worse than 1-4 are rolled at 1-4",
  reaction: "Reaction fire as the move phase opens, against",
  t72_restricted: "The T-72's fire is restricted",
};
const spaced = (name) => name.replaceAll("_", " ");
const failed = (error) => toast(error.message);
const seat = () => $("form").elements.seat.value;
let lobby;
let chosen;

function showScenarios() {
  const entry = (scenario) => {
    const variant = !scenario.number && scenario.name.includes(".");
    const label = scenario.number ? [html("b", {}, scenario.number), scenario.title] : scenario.title;
    return html("button", { class: variant && "variant", value: scenario.name, onclick: () => choose(scenario) }, label);
  };
  const first = lobby.scenarios.findIndex((scenario) => scenario.number);
  const groups = {
    Yours: lobby.scenarios.slice(0, first).map(entry),
    Scenarios: lobby.scenarios.filter((scenario) => scenario.number).map(entry),
    "Something new": [html("button", { value: "generated", onclick: generate }, "A generated battle")],
    Variants: lobby.scenarios.slice(first).filter((scenario) => !scenario.number).map(entry),
  };
  fill($("scenarios"), Object.entries(groups).map(([title, entries]) => entries.length > 0 && [html("h3", {}, title), entries]));
}

function generate() {
  const name = `generated.${$("size").value}.${$("number").value}`;
  call(`scenario?${new URLSearchParams({ name })}`).then((scenario) => choose(scenario, true), failed);
}

function choose(scenario, generated = false) {
  chosen = scenario;
  for (const entry of $("scenarios").querySelectorAll("button")) entry.ariaPressed = entry.value === (generated ? "generated" : scenario.name);
  $("generator").hidden = !generated;
  $("title").textContent = scenario.title;
  $("terms").textContent = `${scenario.turns} turns${scenario.night ? ", by night" : ""}`;
  $("goal").textContent = scenario.goal;
  for (const side of SIDES) {
    fill($(`as-${side}`), flag(side), ` Play the ${side === "us" ? "US" : "Soviets"}, ${side === scenario.attacker ? "attacking" : "defending"}`);
    $(`${side}-forces`).textContent = scenario.forces[side];
  }
  fill($("options"), Object.entries(lobby.options).map(([name, words]) => option(name, words, scenario.options[name])));
  $("preview").src = `/api/map.svg?${new URLSearchParams({ name: scenario.name })}`;
  $("form").hidden = $("preview").hidden = false;
}

function option(name, words, value) {
  const label = OPTIONS[name] ?? spaced(name);
  if (!words) return html("label", {}, html("input", { type: "checkbox", name, checked: value }), label);
  const entries = words.map((word) => html("option", { value: word, selected: word === value }, spaced(word)));
  return html("label", {}, label, html("select", { name }, entries));
}

function showSeats() {
  for (const side of SIDES) $(side).parentElement.hidden = seat() === side;
  $("viewer").parentElement.hidden = seat() !== "watch";
}

async function start(event) {
  event.preventDefault();
  const values = [...$("options").querySelectorAll("[name]")].map((field) => [field.name, field.type === "checkbox" ? field.checked : field.value]);
  const options = Object.fromEntries(values.filter(([name, value]) => value !== chosen.options[name]));
  const agents = Object.fromEntries(SIDES.map((side) => [side, seat() === side ? null : $(side).value]));
  const { name } = await call("games", { scenario: chosen.name, ...agents, viewer: $("viewer").value || null, options });
  location.href = `/games/${name}`;
}

function showGames() {
  const remove = (game) => async () => {
    if (!confirm(`Delete this game of ${game.title}?`)) return;
    await call(`games/${game.name}`, null, "DELETE").catch(failed);
    lobby = await call("lobby");
    showGames();
  };
  const row = (game) => {
    const { name, title, seats, turn, outcome, time } = game;
    const state = outcome ?? (turn ? `Turn ${turn}` : "Setting up");
    const players = [flag("us"), ` ${seats.us ?? "you"} `, flag("soviet"), ` ${seats.soviet ?? "you"}`];
    const open = html("a", { class: "button", href: `/${outcome ? "replays" : "games"}/${name}` }, outcome ? "Review" : "Resume");
    const words = html("div", {}, html("b", {}, title), " ", players, html("small", {}, `${state} · ${new Date(time).toLocaleString()}`));
    return html("li", {}, words, open, button("Delete", remove(game)));
  };
  fill($("games"), lobby.games.length > 0 && html("h3", {}, "Your games"), lobby.games.map(row));
}

try {
  lobby = await call("lobby");
  for (const side of SIDES) fill($(side), lobby.agents.map((name) => html("option", { value: name }, name)));
  $("size").onchange = $("number").onchange = generate;
  $("form").onchange = showSeats;
  $("form").onsubmit = (event) => start(event).catch(failed);
  showScenarios();
  showGames();
  showSeats();
  choose(lobby.scenarios[0]);
} catch (error) {
  failed(error);
}
