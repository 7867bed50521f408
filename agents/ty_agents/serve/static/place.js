// @ts-check
// What a tab remembers of a game, so that reloading it loses nothing.

/**
 * @typedef {object} Place
 * @property {string} [reel] The frames that the counts below refer to.
 * @property {number} [shown] How many have been shown.
 * @property {number} [mark] How many there were at the player's last order.
 * @property {boolean} [paused]
 * @property {boolean} [platoons] Whether the card for platoons is open.
 */

/**
 * @param {string} key
 * @param {Place} changes
 * @returns {Place}
 */
export function remembered(key, changes = {}) {
  try {
    const place = { ...JSON.parse(sessionStorage.getItem(key) ?? "{}"), ...changes };
    sessionStorage.setItem(key, JSON.stringify(place));
    return place;
  } catch {
    return changes;
  }
}
