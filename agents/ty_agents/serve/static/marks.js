// Draws a decision's choices on the map. What is legal comes from the server.

import { edged, tag } from "./board.js";
import { drawn, fill, svg } from "./dom.js";
import { degrees, line, step } from "./grid.js";

const AIMED = ["fire", "designate"];
export const isAimed = (choice) => AIMED.includes(choice.do);
export const isTurn = (choice) => Boolean(choice.direction) && choice.do !== "step";
export const isPlace = (choice) => Boolean(choice.hex) && !choice.direction && !isAimed(choice) && choice.do !== "salvo";

export function clearMarks({ board }) {
  for (const layer of ["area", "above", "advice", "tags"]) fill(board.layers[layer]);
}

/** `ready` are the hexes of the units that may be picked. */
export function drawMarks({ board, grid, reel }, asked, ready) {
  const places = asked.choices.filter(isPlace).map((choice) => choice.hex);
  const aimed = asked.choices.filter(isAimed);
  const lit = asked.hex && ["move", "plot"].includes(asked.kind) ? [...places, asked.hex] : places;
  const odds = (hex) => [...new Set(aimed.filter((choice) => choice.hex === hex && choice.odds).map((choice) => choice.odds))].join(" / ");
  const salvoes = asked.choices.filter((choice) => choice.do === "salvo" && choice.area);
  const targets = [...new Set(aimed.map((choice) => choice.hex))];
  fill(
    board.layers.area,
    places.length > 0 && [svg("path", { class: "shade", d: grid.shapes(grid.allBut(lit)) }), edged("rim", grid.rim(lit))],
    svg("path", { class: "ready", d: grid.shapes(new Set(ready), 0.96) }),
    asked.hex && svg("path", { class: "subject", d: grid.shapes([asked.hex], 1.22) }),
  );
  fill(
    board.layers.above,
    edged("shot", targets.map((hex) => board.ray(asked.hex, hex)).join("")),
    lifted(reel, asked, grid),
    edged("target", grid.shapes(targets, 1.02)),
    salvoes.map((choice) => edged("reach", grid.rim(choice.area))),
    asked.hex && asked.choices.filter(isTurn).map((choice) => arrow(grid.centre(asked.hex), choice.direction)),
  );
  fill(board.layers.tags, targets.map((hex) => odds(hex) && tag(odds(hex), [grid.centre(hex)[0], grid.centre(hex)[1] - 27], "hot")));
}

/** The unit in hand, at full size over its stack. */
function lifted(reel, { unit, hex }, grid) {
  const { sprite, hex: place } = reel.units[unit] ?? {};
  return hex && place === hex && drawn(svg("g", { transform: `translate(${grid.centre(hex)}) scale(1.1)` }), reel.sprites[sprite]);
}

function arrow(from, direction, kind = "") {
  const transform = `translate(${step(from, direction, 1.05)}) rotate(${degrees(direction)})`;
  return svg("path", { class: `arrow ${kind}`, d: "M16 0L1 11V4H-14V-4H1V-11z", transform });
}

/** What a click would do: the path of a move, the line of a shot, or the way that the unit would turn. */
export function drawPlan({ board, grid }, asked, choice) {
  const [from, to] = [grid.centre(asked.hex), grid.centre(choice.hex)];
  const layer = board.layers.hover;
  if (choice.area) layer.append(svg("path", { class: `strike ${choice.warning ? "danger" : ""}`, d: grid.shapes(choice.area) }));
  if (!from) return;
  if (choice.do === "fly") layer.append(...edged("shot", line([from, step(from, choice.direction, grid.run(asked.hex, choice.direction))])));
  if (isTurn(choice)) layer.append(arrow(from, choice.direction, "chosen"));
  else if (isAimed(choice)) layer.append(...edged("tracer", line([from, to])));
  else if (choice.do === "plot") layer.append(...edged("shot", line([from, to])));
  else if (choice.path) {
    const route = [from, ...choice.path.map((hex) => grid.centre(hex))];
    layer.append(...edged("route", line(route)), tag(`${choice.cost} MP`, to));
  }
}
