// Where hexes lie in the picture. Points are [x, y].

const STEPS = { E: [48, 0], SE: [24, 42], SW: [-24, 42], W: [-48, 0], NW: [-24, -42], NE: [24, -42] };
const CORNERS = [[24, -14], [24, 14], [0, 28], [-24, 14], [-24, -14], [0, -28]];
export const DIRECTIONS = Object.keys(STEPS);

export const step = ([x, y], direction, times = 1) => [x + STEPS[direction][0] * times, y + STEPS[direction][1] * times];
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const line = (points) => `M${points.join("L")}`;
export const degrees = (direction) => 60 * DIRECTIONS.indexOf(direction);

export function heading(from, to) {
  const sixths = Math.round(Math.atan2(to[1] - from[1], to[0] - from[0]) / (Math.PI / 3));
  return DIRECTIONS[(sixths + 6) % 6];
}

export class Grid {
  constructor({ hexes, columns }) {
    this.columns = columns;
    this.labels = hexes.map(([label]) => label);
    this.hexes = new Map(hexes.map(([label, x, y, ground], index) => [label, { point: [x, y], ground, index }]));
    this.byPoint = new Map(hexes.map(([label, x, y]) => [String([x, y]), label]));
  }

  centre(label) {
    return this.hexes.get(label)?.point;
  }

  at(point) {
    let best = null;
    let nearest = 28;
    for (const [label, hex] of this.hexes) {
      const distance = apart(point, hex.point);
      if (distance < nearest) [best, nearest] = [label, distance];
    }
    return best;
  }

  neighbour(label, direction) {
    return this.byPoint.get(String(step(this.centre(label), direction)));
  }

  /** How many hexes lie that way before the edge. */
  run(label, direction) {
    const next = this.neighbour(label, direction);
    return next ? 1 + this.run(next, direction) : 0;
  }

  /** By columns and rows, staying on the map. */
  shifted(label, east, south) {
    const { index } = this.hexes.get(label);
    const column = (index % this.columns) + east;
    return (column >= 0 && column < this.columns && this.labels[index + east + south * this.columns]) || label;
  }

  distance(a, b) {
    const [[ax, ay], [bx, by]] = [this.centre(a), this.centre(b)];
    const rows = Math.abs(ay - by) / 42;
    return rows + Math.max(0, Math.abs(ax - bx) / 48 - rows / 2);
  }

  shapes(labels, scale = 1) {
    const around = ([x, y]) => `${line(CORNERS.map(([east, south]) => [x + east * scale, y + south * scale]))}z`;
    return [...labels].map((label) => around(this.centre(label))).join("");
  }

  /** The hexsides between these hexes and the rest. */
  rim(labels) {
    const inside = new Set(labels);
    const side = ([x, y], d) => line([CORNERS[d], CORNERS[(d + 1) % 6]].map(([east, south]) => [x + east, y + south]));
    const sides = (label) => DIRECTIONS.map((way, d) => (inside.has(this.neighbour(label, way)) ? "" : side(this.centre(label), d)));
    return [...inside].flatMap(sides).join("");
  }

  allBut(labels) {
    const left = new Set(labels);
    return this.labels.filter((label) => !left.has(label));
  }
}
