// @ts-check
// A battle's goal and rules, in the server's words.

import { html } from "./dom.js";

/** @param {import("./types.js").Explained} rule */
const explained = ({ label, note }) => html("li", {}, html("b", {}, `${label}. `), note);

/**
 * The packs, the fog and each changed rule.
 * @param {import("./types.js").RulesInForce} rules
 */
export function rulesInForce({ fog, packs, changes }) {
  const list = html("ul", { class: "rules" }, changes.map(explained));
  const summary = html("summary", {}, `${changes.length} rules differ from the printed game`);
  return [
    html("ul", { class: "rules" }, [fog, ...packs].map(explained)),
    changes.length > 8 ? html("details", {}, summary, list) : changes.length > 0 && list,
  ];
}

/** @param {{goal: string, terms: string[]}} battle */
export const goalAndTerms = ({ goal, terms }) => [
  html("p", { class: "goal" }, goal),
  terms.map((line) => html("p", { class: "muted" }, line)),
];

/** @param {string[][]} rows */
function chart([heading, ...rows]) {
  /** @type {(tag: string, texts: string[]) => Element} */
  const row = (tag, texts) =>
    html(
      "tr",
      {},
      texts.map((text) => html(tag, {}, text)),
    );
  return html(
    "table",
    {},
    row("th", heading),
    rows.map((texts) => row("td", texts)),
  );
}

/**
 * @typedef {object} Scenery
 * @property {string} goal
 * @property {string[]} terms
 * @property {string} attacker
 * @property {number} turns
 * @property {boolean} night
 * @property {string} wind
 * @property {{tables: string[][][], notes: string[]}} table
 * @property {string[]} rules
 * @property {import("./types.js").RulesInForce} in_force
 */

/** @param {Scenery} scenery */
export function briefing(scenery) {
  const { attacker, turns, night, wind, table, rules } = scenery;
  const attacks = attacker === "us" ? "The US attacks" : "The Soviets attack";
  const main = rules.map((line) => html("li", {}, line));
  return [
    html("h3", {}, "Goal"),
    goalAndTerms(scenery),
    html("div", { id: "missions" }),
    html("p", { class: "muted" }, `${attacks}. ${turns} turns${night ? ", by night" : ""}. Wind: ${wind}.`),
    html("h3", {}, "Rules in force"),
    rulesInForce(scenery.in_force),
    html("h3", {}, "Combat"),
    table.tables.map(chart),
    html("p", { class: "muted" }, table.notes.join(" ")),
    html("h3", {}, "The main rules"),
    html("ul", { class: "rules" }, main),
  ];
}
