// The first page: choose a battle, or go back to one.

import { call } from "./api.js";
import { goalAndTerms, rulesInForce } from "./briefing.js";
import { showCampaigns } from "./campaign.js";
import { $, SIDES, fill, flag, html, toast } from "./dom.js";
import { showGames } from "./games.js";
import { Rules } from "./rules.js";

const failed = (error) => toast(error.message);
const seat = () => $("form").elements.seat.value;
const isAgent = (side) => ![side, "two"].includes(seat());
let lobby;
let chosen;
let rules;
let asked = 0;

function showScenarios() {
  const entry = (scenario) => {
    const variant = !scenario.number && scenario.name.includes(".");
    const label = scenario.number ? [html("b", {}, scenario.number), scenario.title] : scenario.title;
    return html("button", { class: variant && "variant", value: scenario.name, onclick: () => choose(scenario.name) }, label);
  };
  const first = lobby.scenarios.findIndex((scenario) => scenario.number);
  const groups = {
    Yours: lobby.scenarios.slice(0, first).map(entry),
    Scenarios: lobby.scenarios.filter((scenario) => scenario.number).map(entry),
    "Something new": [html("button", { value: "generated", onclick: () => choose("generated") }, "A generated battle")],
    Campaign: [html("button", { value: "campaign", onclick: campaign }, "Force Eagle's six missions")],
    Variants: lobby.scenarios.slice(first).filter((scenario) => !scenario.number).map(entry),
  };
  const code = (name) => /\.([a-z]\d\w?)$/.exec(name)?.[1].toUpperCase();
  const ofPack = ({ name, title }) =>
    html("button", { class: "variant", value: name, onclick: () => choose(name) }, code(name) && html("b", {}, code(name)), title);
  const shelf = ({ title, scenarios }) => scenarios.length > 0 && html("details", {}, html("summary", {}, title), scenarios.map(ofPack));
  fill(
    $("scenarios"),
    Object.entries(groups).map(([title, entries]) => entries.length > 0 && [html("h3", {}, title), entries]),
    html("h3", {}, "From the rule packs"),
    Object.values(lobby.packs).map(shelf),
  );
}

function press(value) {
  for (const entry of $("scenarios").querySelectorAll("button")) entry.ariaPressed = entry.value === value;
  $("campaign").hidden = value !== "campaign";
  $("form").hidden = $("preview").hidden = value === "campaign";
}

function campaign() {
  press("campaign");
  history.replaceState(null, "", "#campaign");
  showCampaigns().then(() => bringIntoView($("campaign")), failed);
}

function bringIntoView(element) {
  const { top } = element.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) element.scrollIntoView();
}

/** It reads the form as it is now, so that Start never takes an earlier choice. */
function request() {
  const scenario = chosen === "generated" ? `generated.${$("size").value}.${$("number").valueAsNumber}` : chosen;
  rules.scenario = scenario;
  return { scenario, packs: rules.packs, options: rules.options };
}

async function choose(name, scroll = true) {
  chosen = name;
  press(name);
  history.replaceState(null, "", location.pathname);
  $("generator").hidden = $("number").disabled = name !== "generated";
  await describe();
  if (scroll) bringIntoView($("form"));
}

async function describe() {
  const number = ++asked;
  $("form").ariaBusy = true;
  const scenario = await call("scenario", request()).catch((error) => error);
  if (number !== asked) return;
  $("problem").textContent = scenario instanceof Error ? scenario.message : "";
  if (!(scenario instanceof Error)) show(scenario);
  $("form").ariaBusy = false;
}

function show(scenario) {
  $("title").textContent = scenario.title;
  $("terms").textContent = `${scenario.turns} turns${scenario.night ? ", by night" : ""} · ${scenario.in_force.line}`;
  fill($("goal"), goalAndTerms(scenario));
  for (const side of SIDES) {
    fill($(`as-${side}`), flag(side), ` Play the ${side === "us" ? "US" : "Soviets"}, ${side === scenario.attacker ? "attacking" : "defending"}`);
    $(`${side}-forces`).textContent = scenario.forces[side];
  }
  rules.show(scenario.options);
  fill($("in-force"), rulesInForce(scenario.in_force));
  const picture = `/api/map.svg?${new URLSearchParams({ name: scenario.name })}`;
  if ($("preview").getAttribute("src") !== picture) $("preview").src = picture;
}

function showSeats() {
  for (const side of SIDES) $(side).parentElement.hidden = !isAgent(side);
  $("viewer").parentElement.hidden = seat() !== "watch";
}

async function start(event) {
  event.preventDefault();
  if ($("start").disabled) return;
  $("start").disabled = true;
  const agents = Object.fromEntries(SIDES.map((side) => [side, isAgent(side) ? $(side).value : null]));
  try {
    const { name } = await call("games", { ...request(), ...agents, viewer: $("viewer").value || null, two_players: seat() === "two" });
    location.href = `/games/${name}`;
  } catch (error) {
    $("problem").textContent = error.message;
    $("start").disabled = false;
  }
}

try {
  lobby = await call("lobby");
  rules = new Rules(lobby, describe);
  for (const side of SIDES) fill($(side), lobby.agents.map((name) => html("option", { value: name }, name)));
  $("size").onchange = $("number").oninput = () => $("number").validity.valid && describe();
  $("form").onchange = showSeats;
  $("form").onsubmit = start;
  onpageshow = ({ persisted }) => persisted && location.reload();
  showScenarios();
  showSeats();
  await showGames();
  if (location.hash === "#campaign") campaign();
  else if (!chosen && $("campaign").hidden) await choose(lobby.scenarios[0].name, false);
} catch (error) {
  failed(error);
}
