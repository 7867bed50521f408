// Turns clicks and keys into one of the choices that the server offered.

import { DIRECTION_KEYS, choiceButton, listed, showDecision } from "./card.js";
import { $, fill } from "./dom.js";
import { heading } from "./grid.js";
import { bind } from "./keys.js";
import { clearMarks, drawMarks, drawPlan, isAimed, isPlace, isTurn } from "./marks.js";
import { drawOpinion } from "./opinion.js";
import { ARROWS } from "./stage.js";

const HARMLESS = ["set_up", "face", "anchor", "build"];
const after = (items, item, way) => items.at(items.includes(item) ? (items.indexOf(item) + way) % items.length : Math.min(0, way));

export class Orders {
  /** What the game asks, or null. */
  decision = null;
  /** The unit being tried out, and the decision that would follow for it. */
  picked = null;
  preview = null;
  hint = null;
  /** The choice that is showing on the map, and is played when it is chosen again. */
  armed = null;
  #pointed = null;

  constructor(table, stage) {
    Object.assign(this, { table, stage });
    this.#bindKeys();
  }

  get asked() {
    return this.preview ?? this.decision;
  }

  get picks() {
    return this.decision?.choices.filter((choice) => choice.pick) ?? [];
  }

  /** The choice that ends the phase, or declines to pick a unit. */
  get ending() {
    return this.picks.length ? this.decision.choices.find((choice) => !choice.pick) : null;
  }

  /** The choice that leaves the unit as it is. */
  get usual() {
    if (!this.asked || (this.picks.length && !this.preview)) return null;
    const facing = this.stage.reel.units[this.asked.unit]?.facing;
    return this.asked.choices.find((choice) => choice.do === "pass" || (choice.do === "face" && choice.direction === facing));
  }

  /** The unit with the best shot, or the only unit, is taken up at once. */
  get #picksItself() {
    return this.picks.length === 1 || this.picks.some((choice) => "column" in choice);
  }

  async ask(decision) {
    Object.assign(this, { decision, picked: null, preview: null, hint: null, armed: null });
    this.#closeMenu();
    if (!decision) return clearMarks(this.stage);
    const { under_orders: ordered, orders } = this.table.state;
    const byHand = ordered && this.picks.find((choice) => orders.by_hand.includes(choice.unit));
    if (byHand) await this.#load(byHand);
    else if (this.#picksItself) await this.#load(this.picks.toSorted((a, b) => b.column - a.column)[0]);
    else this.#show(true);
  }

  pick(choice) {
    return this.table.task(() => this.#load(choice === this.picked ? null : choice));
  }

  /** A finger cannot point, so it first gets to see what a mouse would have shown. */
  choose(choice, tapped = false) {
    if (!choice) return;
    this.#closeMenu();
    const unseen = this.table.guard.touch && (choice.area || (tapped && !HARMLESS.includes(choice.do)));
    if (choice.pick) this.pick(choice);
    else if ((unseen || choice.warning) && choice !== this.armed) this.arm(choice);
    else this.table.act(choice.action, this.picked?.action);
  }

  arm(choice) {
    this.armed = choice;
    if (choice?.warning) this.table.guard.acted();
    this.#show(false);
  }

  /** For a choice on the card. */
  pointAt(choice) {
    this.#pointed = choice;
    this.stage.point(choice.hex);
    this.#pointed = null;
  }

  click(hex, event) {
    this.#act(hex, event.shiftKey, event.target.closest("[data-unit]")?.dataset.unit);
  }

  end() {
    if (this.ending) this.table.act(this.ending.action);
  }

  /** Asks for a hint, or follows the one that is showing. */
  advise() {
    if (!this.decision) return;
    if (this.hint) return this.table.act(this.hint.choices[0].action, this.hint.pick);
    this.table.task(async () => {
      const own = this.#picksItself ? null : this.picked?.action;
      const hint = await this.table.post("hint", { pick: own });
      await this.#load(this.picks.find((choice) => choice.action === hint.pick) ?? null, hint);
    });
  }

  /** Draws what a click on the hex would do, and returns it in words. */
  plan(hex) {
    const choices = this.decision && hex ? this.#choicesAt(hex) : [];
    $("map").classList.toggle("pointing", choices.length > 0);
    const shown = this.#pointed ?? this.armed;
    const direct = shown ? [shown] : choices.filter((choice) => !choice.pick);
    if (direct.length) drawPlan(this.stage, this.asked, direct[0]);
    return direct.flatMap((choice) => [choice.text, choice.warning ?? [], choice.notes ?? []].flat()).join("\n");
  }

  async #load(choice, hint = null) {
    const preview = choice && (await this.table.post("preview", { pick: choice.action }));
    Object.assign(this, { picked: choice, preview, hint, armed: null });
    this.#show(Boolean(choice) || Boolean(hint));
  }

  #hexOf(choice) {
    return choice.unit ? this.stage.reel.units[choice.unit]?.hex : choice.hex;
  }

  #show(reveal) {
    const { stage, asked } = this;
    const units = [...this.picks, ...asked.choices.filter((choice) => choice.unit)];
    const ready = units.map((choice) => this.#hexOf(choice)).filter(Boolean);
    clearMarks(stage);
    drawMarks(stage, asked, ready);
    showDecision(this);
    const advised = this.hint ? drawOpinion(stage, this.hint.choices, asked.hex) : [];
    const places = asked.choices.filter((choice) => isPlace(choice) || isAimed(choice)).map((choice) => choice.hex);
    if (reveal) this.#reveal([...advised.slice(0, 1), asked.hex].filter(Boolean), asked.kind === "plot" ? [] : places, ready);
    stage.point(stage.cursor);
  }

  /** The camera stays put while a unit to pick, or a hex to set up in, is in view. */
  #reveal(musts, places, ready) {
    const { camera, grid } = this.stage;
    const inView = (hex) => camera.toScreen(grid.centre(hex)).every((at, axis) => at > 40 && at < camera.room[axis] - 40);
    const others = places.length ? places : ready;
    if (musts.length) this.stage.reveal([...musts, ...places]);
    else if (others.filter(inView).length < Math.min(others.length, places.length ? 12 : 1)) {
      this.stage.reveal([others[others.length >> 1], ...others]);
    }
  }

  #choicesAt(hex) {
    const { asked, stage } = this;
    const turns = asked.choices.filter(isTurn);
    if (turns.length && asked.hex) {
      const way = heading(stage.grid.centre(asked.hex), stage.grid.centre(hex));
      return (hex === asked.hex ? [this.usual] : turns.filter((choice) => choice.direction === way)).filter(Boolean);
    }
    const direct = asked.choices.filter((choice) => !choice.pick && (isPlace(choice) || isAimed(choice) || choice.unit));
    return [...direct, ...this.picks.filter((choice) => choice !== this.picked)].filter((choice) => this.#hexOf(choice) === hex);
  }

  #act(hex, single, counter) {
    const wasOpen = this.#closeMenu();
    if (!this.decision) return this.table.hurry();
    if (!hex || wasOpen) return;
    const stepping = single && this.asked.choices.find((choice) => choice.do === "step" && choice.hex === hex);
    const choices = stepping ? [stepping] : this.#choicesAt(hex);
    const named = choices.every((choice) => choice.pick) && choices.find((choice) => choice.unit === counter);
    const stacked = choices.some((choice) => choice.pick && this.stage.reel.units[choice.unit].status === "riding");
    if (choices.length === 1) this.choose(choices[0], true);
    else if (named && !stacked) this.choose(named);
    else if (choices.length) this.#openMenu(hex, choices);
    else if (this.armed) this.arm(null);
    else if (this.picked) this.pick(null);
  }

  #space() {
    if (!this.decision) return this.table.space();
    if (this.table.guard.blocksSpace()) return;
    if (this.decision.kind === "react") this.end();
    else this.choose(this.usual);
  }

  #escape() {
    if (this.#closeMenu()) return;
    if (this.armed) this.arm(null);
    else if (this.picked) this.pick(null);
  }

  #openMenu(hex, choices) {
    const { camera, grid } = this.stage;
    const menu = fill($("menu"), choices.map((choice) => choiceButton(choice, () => this.choose(choice))));
    const [x, y] = camera.toScreen(grid.centre(hex));
    menu.hidden = false;
    const [width, height] = [menu.offsetWidth, menu.offsetHeight];
    const left = x + width + 30 < camera.room[0] ? x + 26 : x - 26 - width;
    const top = left >= 0 ? y - 20 : y + height + 36 < camera.room[1] ? y + 28 : y - 28 - height;
    menu.style.left = `${left >= 0 ? left : Math.max(0, (camera.room[0] - width) / 2)}px`;
    menu.style.top = `${Math.max(0, Math.min(top, camera.room[1] - height - 8))}px`;
    menu.onkeydown = ({ key, target }) => after([...menu.children], target, { ArrowDown: 1, ArrowUp: -1 }[key] ?? 0).focus();
    menu.firstChild.focus();
  }

  #closeMenu() {
    const open = !$("menu").hidden;
    $("menu").hidden = true;
    if (open) $("map").focus();
    return open;
  }

  #nextHex(way) {
    const hexes = [...new Set(this.asked?.choices.filter((choice) => isPlace(choice) || isAimed(choice)).map((choice) => choice.hex))];
    const { units } = this.stage.reel;
    const hostile = new Set(Object.values(units).filter((unit) => unit.side !== this.stage.player).map((unit) => unit.hex));
    hexes.sort((a, b) => hostile.has(b) - hostile.has(a));
    if (hexes.length) this.stage.point(after(hexes, this.stage.cursor, way), true);
  }

  async #nextUnit(way) {
    if (!this.picks.length) return;
    await this.table.task(() => this.#load(after(this.picks, this.picked, way)));
    if (this.asked?.hex) this.stage.point(this.asked.hex);
  }

  #bindKeys() {
    const { stage, table } = this;
    const way = (key) => (key.startsWith("Shift") ? -1 : 1);
    const turn = (key) => this.choose(this.asked?.choices.find((choice) => DIRECTION_KEYS[choice.direction] === key));
    bind("← → ↑ ↓", "Move the cursor", (key) => stage.moveCursor(...ARROWS[key]));
    bind("Enter Shift+Enter", "Act on the cursor's hex", (key) => (this.armed ? this.choose(this.armed) : this.#act(stage.cursor, way(key) < 0)), "Enter");
    bind("N Shift+N", "Next or previous unit", (key) => this.#nextUnit(way(key)));
    bind("T Shift+T", "Next or previous target or lit hex", (key) => this.#nextHex(way(key)));
    bind("W E A D Z X", "Step or face (or Shift+click a hex to step)", turn);
    bind("1 2 3 4 5 6 7 8 9", "The numbered choices", (key) => this.asked && this.choose(listed(this.asked)[key - 1]), "1–9");
    bind("Space", "Stop, hold fire, decline a reaction or keep the facing; skip the enemy's moves", () => this.#space());
    bind("F", "Finish the phase, or decline", () => this.end());
    bind("Esc", "Put the unit down", () => this.#escape());
    bind("H", "Hint; again to follow it", () => this.advise());
    bind("B", "The bot makes this decision", () => table.delegate("decision"));
    bind("Shift+B", "The bot plays this phase or set-up", () => table.delegate("phase"));
    bind("R", "Show again what happened since your last order", () => table.repeat());
  }
}
