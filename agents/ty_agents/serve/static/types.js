// @ts-check
// The shapes of what the server sends, and of the page's main objects, for the type checker.

/** @typedef {"us" | "soviet"} Side */
/** @typedef {[number, number]} Point */
/** @typedef {{label: string, note: string}} Explained */
/** @typedef {{line: string, fog: Explained, packs: Explained[], changes: Explained[]}} RulesInForce */
/** @typedef {{side: Side, name: string, hex: string | null, status: string, sprite: number}} Unit */
/** @typedef {{order: string, at: string | null}} Order */
/** @typedef {Order & {name: string, units: string[]}} Platoon */
/** @typedef {{platoons: Platoon[], support: Order | null, by_hand: string[], reactions: string}} Orders */
/** @typedef {{side: Side, goal: string, met: boolean | null, figures: string}} Finding */

/**
 * @typedef {object} Reel
 * @property {Record<string, Unit>} units
 * @property {{phase: string, turn: number, prospect: string, result: {winner: Side | null, turn: number}}} status
 */

/**
 * @typedef {object} Stage
 * @property {Reel} reel
 * @property {string | null} cursor
 * @property {import("./board.js").Board} board
 * @property {import("./grid.js").Grid} grid
 * @property {(hex: string | null) => void} point
 * @property {(hexes: string[]) => void} reveal
 */

/**
 * A live game, as play.js holds it.
 * @typedef {object} Table
 * @property {Stage} stage
 * @property {{orders: Orders | null, undo: boolean}} state
 * @property {{us: string | null, soviet: string | null, player: Side | null}} seats
 * @property {Record<string, [string, string | null]>} orderWords
 * @property {(path: string, body: object) => void} instruct
 * @property {(span: string) => void} delegate
 * @property {() => void} undo
 * @property {() => void} switchCard
 */

export {};
