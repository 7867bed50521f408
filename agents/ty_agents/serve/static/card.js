// The card that asks the player for a decision.

import { reactionChoice } from "./curtain.js";
import { $, button, fill, html } from "./dom.js";
import { isPlace } from "./marks.js";
import { opinionBox } from "./opinion.js";
import { icon } from "./panels.js";

export const DIRECTION_KEYS = { NW: "W", NE: "E", W: "A", E: "D", SW: "Z", SE: "X" };
const POINTERS = { NW: "↖", NE: "↗", W: "←", E: "→", SW: "↙", SE: "↘" };

export function choiceButton(choice, onclick, key) {
  const element = button(choice.text, onclick, key, { "data-do": choice.do });
  if (choice.notes) element.append(html("small", {}, choice.notes.join("\n")));
  if (choice.warning) element.append(html("small", { class: "warning" }, choice.warning));
  return element;
}

export const undoButton = (table) =>
  button("Undo", () => table.undo(), "U", { id: "undo", "data-repeats": "yes", disabled: !table.state.undo, title: "Take back an order, if it rolled no die and revealed nothing" });

/** The choices that get a numbered button: all but hexes, directions, picks and the ways to decline. */
export const listed = (asked) =>
  asked.choices.filter((choice) => !(isPlace(choice) || choice.direction || choice.pick || ["pass", "end_phase"].includes(choice.do)));

export function showCard(className, ...content) {
  const card = $("card");
  const scrolled = card.querySelector(".chips")?.scrollTop ?? 0;
  if (card.contains(document.activeElement)) $("map").focus();
  fill(card, content).className = className;
  card.querySelector(".chips")?.scrollTo(0, scrolled);
  card.querySelector('.chips [aria-pressed="true"]')?.scrollIntoView({ block: "nearest" });
}

export function showDecision(orders) {
  const { asked, decision, stage } = orders;
  const unit = stage.reel.units[asked.unit];
  const buttons = listed(asked).map((choice, place) => {
    const element = choiceButton(choice, () => orders.choose(choice), place < 9 && String(place + 1));
    element.onmouseenter = element.onfocus = () => choice.hex && orders.pointAt(choice);
    return element;
  });
  const { usual } = orders;
  if (usual) buttons.push(choiceButton(usual, () => orders.choose(usual), "Space"));
  showCard(
    decision.kind.startsWith("react") ? "urgent" : "asking",
    html("h2", {}, unit && icon(stage.reel, unit, 40), asked.heading),
    html("p", { class: "muted" }, asked.help),
    chips(orders),
    html("div", { class: "beside" }, compass(orders), html("div", { class: "list" }, buttons)),
    hintBox(orders),
    helpers(orders),
    reactionChoice(orders.table),
    html("div", { class: "foot" }, orders.armed ? confirmation(orders) : endings(orders)),
  );
  $("card").dataset.decision = asked.kind;
}

function chips(orders) {
  const { reel } = orders.stage;
  const chip = (choice) => {
    const unit = reel.units[choice.unit];
    const odds = "column" in choice && html("small", {}, choice.best);
    const attributes = { title: choice.text, "aria-label": choice.text, "aria-pressed": String(choice === orders.picked) };
    return html("button", { ...attributes, onclick: () => orders.pick(choice) }, icon(reel, unit, 42), odds);
  };
  return orders.picks.length > 0 && html("div", { class: "chips" }, orders.picks.map(chip));
}

function compass(orders) {
  const ways = orders.asked.choices.filter((choice) => choice.direction);
  const point = (choice) => {
    const attributes = { class: choice.direction, title: choice.text, "aria-label": choice.text, "data-repeats": choice.do === "step" && "yes" };
    if (choice.area) attributes.onmouseenter = attributes.onfocus = () => orders.pointAt(choice);
    return button(POINTERS[choice.direction], () => orders.choose(choice), DIRECTION_KEYS[choice.direction], attributes);
  };
  return ways.length > 0 && html("div", { class: "compass" }, ways.map(point));
}

function endings(orders) {
  const { ending, decision, table } = orders;
  const hold = (label, span) => button(label, () => table.delegate(span));
  const reacting = decision.kind === "react";
  const byHand = table.state.under_orders && button("Leave it to its platoon", () => table.delegate(table.span), "", { id: "waive" });
  return [
    reacting && html("div", { class: "row quiet" }, hold("Let this unit pass", "hold_unit"), hold("Hold fire all this phase", "hold_phase")),
    byHand && html("div", { class: "row quiet" }, html("span", { class: "muted" }, "By hand"), byHand),
    html(
      "div",
      { class: "row" },
      ending && button(ending.text, () => orders.end(), reacting ? "Space" : "F", { class: "primary", "data-do": ending.do, id: "end" }),
      !reacting && undoButton(table),
      button("Platoons", () => table.switchCard(), "P", { id: "switch", title: "Give orders to whole platoons" }),
    ),
  ];
}

function confirmation(orders) {
  const { armed } = orders;
  const confirm = button("Confirm", () => orders.choose(armed), "Enter", { id: "confirm", class: "primary" });
  return [
    html("p", {}, armed.text, armed.warning && html("b", { class: "warning" }, armed.warning)),
    armed.notes && html("small", { id: "odds" }, armed.notes.join("\n")),
    html("div", { class: "row" }, confirm, button("Cancel", () => orders.arm(null), "Esc")),
  ];
}

function hintBox(orders) {
  const { hint, table } = orders;
  return hint && opinionBox(`${table.adviser} suggests`, hint, button("Do that", () => orders.advise(), "H"));
}

function helpers(orders) {
  const { table } = orders;
  const setup = orders.stage.reel.status.phase === "setup";
  return html(
    "div",
    { class: "row quiet" },
    !orders.hint && button("Hint", () => orders.advise(), "H"),
    button(setup ? "Set up for me" : "Bot plays this phase", () => table.delegate("phase"), "Shift+B", { id: "delegate" }),
    table.canRepeat && button("Show again", () => table.repeat(), "R", { title: "Replay what happened since your last order" }),
  );
}
