// The first page: choose a battle, or go back to one.

import { call } from "./api.js";
import { showCampaigns } from "./campaign.js";
import { $, SIDES, button, fill, flag, html, toast } from "./dom.js";
import { Rules } from "./rules.js";

const failed = (error) => toast(error.message);
const seat = () => $("form").elements.seat.value;
let lobby;
let chosen;
let rules;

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
    Campaign: [html("button", { value: "campaign", onclick: campaign }, "Force Eagle's six missions")],
    Variants: lobby.scenarios.slice(first).filter((scenario) => !scenario.number).map(entry),
  };
  const code = (name) => /\.([a-z]\d\w?)$/.exec(name)?.[1].toUpperCase();
  const ofPack = ({ name, title }) =>
    html("button", { class: "variant", value: name, onclick: () => fetchAndChoose(name) }, code(name) && html("b", {}, code(name)), title);
  const shelf = ({ title, scenarios }) => scenarios.length > 0 && html("details", {}, html("summary", {}, title), scenarios.map(ofPack));
  fill(
    $("scenarios"),
    Object.entries(groups).map(([title, entries]) => entries.length > 0 && [html("h3", {}, title), entries]),
    html("h3", {}, "From the rule packs"),
    Object.values(lobby.packs).map(shelf),
  );
}

function fetchAndChoose(name, generated = false) {
  call(`scenario?${new URLSearchParams({ name })}`).then((scenario) => choose(scenario, generated), failed);
}

function press(value) {
  for (const entry of $("scenarios").querySelectorAll("button")) entry.ariaPressed = entry.value === value;
  $("campaign").hidden = value !== "campaign";
  $("form").hidden = $("preview").hidden = value === "campaign";
}

function campaign() {
  press("campaign");
  showCampaigns().catch(failed);
}

function generate() {
  fetchAndChoose(`generated.${$("size").value}.${$("number").value}`, true);
}

function choose(scenario, generated = false) {
  chosen = scenario;
  press(generated ? "generated" : scenario.name);
  $("generator").hidden = !generated;
  $("title").textContent = scenario.title;
  $("terms").textContent = `${scenario.turns} turns${scenario.night ? ", by night" : ""}`;
  $("goal").textContent = scenario.goal;
  for (const side of SIDES) {
    fill($(`as-${side}`), flag(side), ` Play the ${side === "us" ? "US" : "Soviets"}, ${side === scenario.attacker ? "attacking" : "defending"}`);
    $(`${side}-forces`).textContent = scenario.forces[side];
  }
  rules = new Rules(lobby, scenario);
  $("preview").src = `/api/map.svg?${new URLSearchParams({ name: scenario.name })}`;
}

function showSeats() {
  for (const side of SIDES) $(side).parentElement.hidden = seat() === side;
  $("viewer").parentElement.hidden = seat() !== "watch";
}

async function start(event) {
  event.preventDefault();
  const { packs, options } = rules;
  if (packs.length || chosen.packed) toast("Starting. The first game under a rule pack compiles the engine, for a few minutes.");
  const agents = Object.fromEntries(SIDES.map((side) => [side, seat() === side ? null : $(side).value]));
  const { name } = await call("games", { scenario: chosen.name, ...agents, viewer: $("viewer").value || null, packs, options });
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
  if (location.hash === "#campaign") campaign();
  else choose(lobby.scenarios[0]);
} catch (error) {
  failed(error);
}
