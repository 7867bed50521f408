// @ts-check
// Draws platoons' orders on the map.

import { edged, tag } from "./board.js";
import { svg } from "./dom.js";
import { apart, line } from "./grid.js";

/** @typedef {import("./types.js").Point} Point */

/**
 * The hexes of those of the units that are on the map.
 * @param {import("./types.js").Stage} stage
 * @param {string[]} units
 */
export const hexesOf = ({ reel }, units) => units.flatMap((key) => reel.units[key]?.hex ?? []);

/**
 * @param {Point} from
 * @param {Point} to
 */
function shaft(from, to) {
  const length = apart(from, to);
  const [east, south] = [0, 1].map((axis) => (to[axis] - from[axis]) / length);
  /** @type {(back: number, aside: number) => Point} */
  const near = (back, aside) => [to[0] - east * back - south * aside, to[1] - south * back + east * aside];
  return line([from, near(24, 0)]) + line([near(42, 11), near(24, 0), near(42, -11)]);
}

/**
 * An arrow from the middle of each platoon that has a place, and a ring and a label at each place.
 * @param {import("./types.js").Stage} stage
 * @param {import("./types.js").Platoon[]} platoons
 */
export function arrows(stage, platoons) {
  const { grid } = stage;
  const ordered = platoons.filter(({ at }) => at);
  const drawn = ordered.map(({ units, order, at }) => {
    /** @type {Point[]} */
    const points = hexesOf(stage, units).map((hex) => grid.centre(hex));
    const mean = (/** @type {number} */ axis) =>
      points.reduce((sum, point) => sum + point[axis], 0) / points.length;
    /** @type {[Point, Point]} */
    const [from, to] = [[mean(0), mean(1)], grid.centre(at)];
    const far = points.length > 0 && apart(from, to) > 45;
    const path = (far ? shaft(from, to) : "") + grid.shapes([at], 0.86);
    return svg("g", { class: `order ${order}` }, edged("bearing", path));
  });
  const labels = [...new Set(ordered.map(({ at }) => at))].map((hex) => {
    const words = new Set(ordered.filter(({ at }) => at === hex).map(({ order }) => order));
    const [x, y] = grid.centre(hex);
    return tag([...words].join(", "), [x, y - 32]);
  });
  return [drawn, labels];
}
