// The line-of-sight tool: shades what cannot be seen from the hex under the cursor.

import { call } from "./api.js";
import { $, button, fill, svg } from "./dom.js";
import { bind } from "./keys.js";

export class Sight {
  #on = false;
  #timer;

  constructor(stage, game) {
    Object.assign(this, { stage, game });
    const title = "Shade what cannot be seen from the hex that you point at or tap";
    this.button = button("Line of sight", () => this.#toggle(), "L", { title, "aria-pressed": "false" });
    $("tools").prepend(this.button);
    bind("L", "Line of sight from the cursor's hex", () => this.#toggle());
  }

  get on() {
    return this.#on;
  }

  /** With the sights of the unit in hand, or else of one that stands there. */
  follow(hex, held) {
    clearTimeout(this.#timer);
    if (!this.#on || !hex) return fill(this.stage.board.layers.sight);
    const { units } = this.stage.reel;
    const unit = held ?? Object.keys(units).find((key) => units[key].hex === hex && units[key].status === "on_map");
    this.#timer = setTimeout(() => this.#shade(hex, unit), 60);
  }

  async #shade(hex, unit) {
    const { board, grid } = this.stage;
    const seen = await call(`${this.game}/sight?${new URLSearchParams({ hex, ...(unit && { unit }) })}`).catch(() => null);
    if (!seen || !this.#on || this.stage.cursor !== hex) return;
    fill(board.layers.sight, svg("path", { class: "shade unseen", d: grid.shapes(grid.allBut(seen.hexes)) }));
  }

  #toggle() {
    this.button.ariaPressed = this.#on = !this.#on;
    this.stage.point(this.stage.cursor);
  }
}
