// A bot's opinion of a decision, in the card and on the map.

import { edged, tag } from "./board.js";
import { SIDE_NAMES, fill, html, percent } from "./dom.js";
import { line, step } from "./grid.js";

export function opinionBox(title, { side, value, choices }, ...more) {
  const row = ({ text, share }) =>
    html("li", {}, share !== null && html("i", { style: { width: percent(share) } }), html("span", {}, text), share !== null && html("b", {}, percent(share)));
  const outlook = value !== null && `Value for the ${SIDE_NAMES[side]} side: ${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(2)} (−1 lost, +1 won)`;
  return html("div", { class: "opinion" }, html("h3", {}, title), html("ul", {}, choices.map(row)), outlook && html("p", { class: "muted" }, outlook), more);
}

/** `from` is the hex of the unit that the decision is about. Returns the hexes marked. */
export function drawOpinion({ board, grid, reel }, choices, from) {
  const marks = choices.map((choice) => ({ choice, hex: choice.hex ?? reel.units[choice.unit]?.hex })).filter(({ hex }) => hex);
  const [best] = choices;
  const start = grid.centre(from);
  const onward = best.path?.map((hex) => grid.centre(hex)) ?? (best.direction && start && [step(start, best.direction)]);
  const shares = new Map(marks.toReversed().map(({ choice, hex }) => [hex, choice.share]));
  fill(
    board.layers.advice,
    start && onward && edged("advice", line([start, ...onward])),
    edged("advice", grid.shapes(shares.keys(), 0.92)),
    [...shares].map(([hex, share]) => share !== null && tag(percent(share), step(grid.centre(hex), "SE", 0.62))),
  );
  return [...shares.keys()];
}
