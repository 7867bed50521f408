import type { Order as DecodedOrder, Event, Marker, Platoon, State, Unit } from "./records.js";

/** In each of these, a key that does not apply is left out. */
export type { Event, Marker, Platoon, State, Unit };

export type Side = "us" | "soviet";
/** The umpire knows everything but the dice. */
export type Viewer = Side | "umpire";
export type Seed = number | bigint;
export type Order = Omit<DecodedOrder, "choice" | "choice_name"> & { choice?: number | string };
export type PlatoonOrder = "advance" | "assault" | "hold" | "overwatch" | "withdraw" | "auto";
export type FeaturePart = "globals" | "units" | "actions" | "planes" | "targets";

export interface Result {
  /** null for a draw. */
  winner: Side | null;
  ending: string;
  reason: string;
  turn: number;
}

export interface View extends State {
  side: Viewer;
  units: Unit[];
  markers: Marker[];
}

export interface BattleInfo {
  title: string;
  goal: string;
  /** From 1 to 8 for the printed scenarios. */
  number: number | null;
  turns: number;
  attacker: Side;
  packs: string[];
  /** The middle hex of each named place. */
  places: Record<string, string>;
  columns: number;
  rows: number;
}

export interface BattleMap {
  /** One <svg> element, with the terrain and the objectives. */
  svg: string;
  width: number;
  height: number;
  /** Each hex's centre in the picture, by its label. A hex stands on a point, 48 wide and 56 high. */
  hexes: Record<string, { x: number; y: number; terrain: string; level: number }>;
  /** Each unit type's factors, in words. */
  types: Record<string, string>;
}

export interface FeatureOptions<Part> {
  parts?: Part[];
  /** Unit rows for each side, and columns of the planes. By default, the fewest that fit the battle. */
  rows?: number;
  columns?: number;
}

/** One battle, played a decision at a time. It holds both sides' secrets, so show a player its `view`. It needs no freeing. */
export interface Game {
  readonly scenario: string;
  /** The side that must decide, or null when the game is over. */
  readonly toAct: Side | null;
  readonly result: Result | null;
  /** The ids of the legal actions, in ascending order. */
  legalActions(): number[];
  /** A legal action in game terms. */
  order(action: number): Order;
  /** Play an action for the side to act. An illegal one throws, and changes nothing. */
  apply(action: number): void;
  view(viewer: Viewer): View;
  /** What the viewer has seen happen, oldest first, without its first `since` events. They have no sentences. */
  events(viewer: Viewer, since?: number): Event[];
  /** Row after row, with the columns that `engine.featureNames` lists. By default, for the side to act. */
  features<Part extends FeaturePart = "globals" | "units" | "actions">(
    side?: Side,
    options?: FeatureOptions<Part>,
  ): Record<Part, Float32Array>;
  /** A side's platoons that are still in play, with their standing orders. */
  platoons(side: Side): Platoon[];
  /** Give a standing order for the player "commander" to carry out. `at` is a place's name or a hex. */
  command(side: Side, platoon: string, order: PlatoonOrder, at?: string): void;
  /** Make the commander's artillery strike near a place. With none, `doctrine` chooses again. */
  support(side: Side, at?: string, smoke?: boolean): void;
  /** An independent copy, which rolls the same dice. Players go on in it as they would have in the original. */
  clone(): Game;
  /** JSON for `engine.restore`, `team-yankee replay` and `ty_env.Game.load`. It holds both sides' secrets. */
  save(): string;
}

export interface Player<Choice = number> {
  readonly name: string;
  /** The sides that it was trained to play. */
  readonly sides: Side[];
  /** Choose an action from the view of the side to act. This does not play it. */
  act(game: Game): Choice;
}

export interface Engine<Choice> {
  readonly battles: Record<string, BattleInfo>;
  readonly bot: Player<Choice>;
  readonly featureNames: Record<Exclude<FeaturePart, "targets">, string[]>;
  /** "commander", or a script such as "doctrine" or "planner". */
  player(name: string): Player;
  /**
   * `seed` fixes the dice, and `botSeed` (0 by default) the players' random choices. With neither, both are fresh.
   * Each side's player chooses as a separate `ty_agents.load(name, seed=botSeed)` does in Python.
   */
  newGame(scenario: string | number, seed?: Seed, botSeed?: Seed): Game;
  restore(saved: string): Game;
  map(scenario: string | number): Promise<BattleMap>;
}

export interface LoadOptions {
  /** The battles to fetch. By default, all of the kit's. */
  battles?: (string | number)[];
  /** The module onnxruntime-web, where the kit cannot import it by name. */
  ort?: unknown;
}

/** The engine refused a call. `code` names the reason as the C header does, such as "ILLEGAL_ACTION". */
export class EngineError extends Error {
  code: string;
}
