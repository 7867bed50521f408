// @ts-check
// Drops the clicks, taps and keys that were meant for what the page showed a moment ago.

const DOUBLE_TAP = { time: 350, distance: 24 };
/** Milliseconds in which input is still taken to be for the enemy's moves, once those have ended. */
const GRACE = { watched: 400, skipped: 1500, repeated: 700, pointer: 500 };

export class Guard {
  /** Whether the last input was a finger or a pen, which cannot point at a thing without pressing it. */
  touch = false;
  #lastPress = { time: -Infinity, x: 0, y: 0 };
  #acted = false;
  #followsAction = false;
  #repeats = false;
  #skipped = false;
  #spaceBlockedUntil = 0;
  #pointerBlockedUntil = 0;

  constructor() {
    addEventListener("pointerdown", (event) => this.#press(event), true);
    addEventListener("mousedown", (event) => this.#countClicks(event), true);
    addEventListener("click", (event) => this.#click(event), true);
    addEventListener("keydown", () => this.#key(), true);
  }

  /** Whether the press in progress is the second of a double click, or was meant to skip. */
  get blocksPointer() {
    return this.#repeats || this.#lastPress.time < this.#pointerBlockedUntil;
  }

  /** The last press has changed what is asked. */
  acted() {
    this.#acted = true;
  }

  /** The player has asked to skip the moves that are being shown. */
  skipped() {
    this.#skipped = true;
  }

  /** @param {boolean} waited Whether moves were being shown until this decision. */
  asked(waited) {
    const now = performance.now();
    if (waited) this.#spaceBlockedUntil = now + (this.#skipped ? GRACE.skipped : GRACE.watched);
    if (waited && this.#skipped) this.#pointerBlockedUntil = now + GRACE.pointer;
    this.#skipped = false;
  }

  /** Call this when Space is pressed. A run of presses stays blocked to its end. */
  blocksSpace() {
    const now = performance.now();
    if (now >= this.#spaceBlockedUntil) return false;
    this.#spaceBlockedUntil = Math.max(this.#spaceBlockedUntil, now + GRACE.repeated);
    return true;
  }

  /** @param {PointerEvent} event */
  #press({ pointerType, clientX: x, clientY: y }) {
    const [last, time] = [this.#lastPress, performance.now()];
    const soon = time - last.time < DOUBLE_TAP.time;
    this.touch = pointerType !== "mouse";
    this.#followsAction = this.#acted || this.#repeats;
    this.#repeats =
      this.touch && this.#followsAction && soon && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.distance;
    this.#lastPress = { time, x, y };
    this.#acted = false;
  }

  /**
   * Only a mouse event has the system's own count of clicks.
   * @param {MouseEvent} event
   */
  #countClicks(event) {
    if (!this.touch) this.#repeats = this.#followsAction && event.detail > 1;
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const target = /** @type {Element} */ (event.target);
    const guarded = target.closest("#card, #menu") && !target.closest("[data-repeats]");
    if (!(event.detail && guarded && this.blocksPointer)) return;
    event.stopImmediatePropagation();
    event.preventDefault();
  }

  #key() {
    this.touch = false;
  }
}
