// Pan and zoom, by mouse, touch and code.

import { apart } from "./grid.js";

const MOST_ZOOM = 3.5;
const DRAG = 5;
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export class Camera {
  onclick = () => {};
  onhover = () => {};
  #pointers = new Map();
  #dragged = false;
  #lastRoom;

  constructor(frame, sheet, size) {
    Object.assign(this, { frame, sheet, size, x: 0, y: 0, scale: 1 });
    frame.onpointerdown = (event) => this.#press(event);
    frame.onpointermove = (event) => this.#move(event);
    frame.onpointerup = frame.onpointercancel = (event) => this.#release(event);
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    // Or the click that follows a tap would land on a menu that the tap has just opened.
    frame.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    this.#lastRoom = this.room;
    new ResizeObserver(() => this.#keepCentre()).observe(frame);
  }

  get room() {
    return [this.frame.clientWidth, this.frame.clientHeight];
  }

  get #whole() {
    return Math.min(...this.room.map((length, axis) => length / this.size[axis]));
  }

  toScreen([x, y]) {
    return [this.x + x * this.scale, this.y + y * this.scale];
  }

  /** As wide as the window allows, while counters stay readable. */
  open(point) {
    this.#resize(clamp(this.room[0] / this.size[0], 0.95, 1.35));
    this.centre(point);
  }

  fit() {
    this.#resize(this.#whole);
    this.centre(this.size.map((length) => length / 2));
  }

  zoom(factor, [x, y] = this.room.map((length) => length / 2)) {
    const before = this.scale;
    this.#resize(clamp(before * factor, Math.min(1, this.#whole), MOST_ZOOM));
    this.x = x - ((x - this.x) * this.scale) / before;
    this.y = y - ((y - this.y) * this.scale) / before;
    this.#place();
  }

  centre([x, y], time = 0) {
    this.x = this.room[0] / 2 - x * this.scale;
    this.y = this.room[1] / 2 - y * this.scale;
    this.#place(time);
  }

  pan(east, south, time = 0) {
    this.x += east;
    this.y += south;
    this.#place(time);
  }

  /** Brings the points into view, or the first of them if all will not fit. True if it had to move. */
  reveal(points, time = 0) {
    if (!points.length || this.#pointers.size) return false;
    const before = [this.x, this.y];
    const [east, south] = this.room.map((room, axis) => {
      const places = points.map((point) => this.toScreen(point)[axis]);
      const [low, high, margin] = [Math.min(...places), Math.max(...places), axis ? 90 : 40];
      if (low >= margin && high <= room - margin) return 0;
      return clamp(room / 2 - (low + high) / 2, margin - places[0], room - margin - places[0]);
    });
    if (east || south) this.pan(east, south, time);
    return apart(before, [this.x, this.y]) > 40;
  }

  #resize(scale) {
    this.scale = scale;
    for (const layer of this.sheet.children) {
      layer.setAttribute("width", this.size[0] * scale);
      layer.setAttribute("height", this.size[1] * scale);
    }
  }

  /** As when a tablet is turned. */
  #keepCentre() {
    const [east, south] = this.room.map((length, axis) => (length - this.#lastRoom[axis]) / 2);
    if (east || south) this.pan(east, south);
  }

  #place(time = 0) {
    this.#lastRoom = this.room;
    [this.x, this.y] = [this.x, this.y].map((offset, axis) => {
      const spare = this.room[axis] - this.size[axis] * this.scale;
      const slack = axis ? 56 : 16;
      return Math.round(spare >= 0 ? spare / 2 : clamp(offset, spare - slack, slack));
    });
    this.sheet.style.transition = time ? `transform ${time}ms ease` : "none";
    this.sheet.style.transform = `translate(${this.x}px, ${this.y}px)`;
  }

  #screen(event) {
    const box = this.frame.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  /** From where the sheet is now, since it may be gliding. */
  #onMap(event) {
    const box = this.sheet.getBoundingClientRect();
    return [(event.clientX - box.left) / this.scale, (event.clientY - box.top) / this.scale];
  }

  #press(event) {
    this.#dragged = this.#pointers.size > 0;
    this.#pointers.set(event.pointerId, this.#screen(event));
  }

  #move(event) {
    const [last, now] = [this.#pointers.get(event.pointerId), this.#screen(event)];
    if (last && !event.buttons) this.#pointers.delete(event.pointerId);
    if (!last || !event.buttons) return this.onhover(this.#onMap(event), event);
    if (!this.#dragged && apart(last, now) < DRAG * (event.pointerType === "mouse" ? 1 : 2)) return;
    this.#dragged = true;
    this.frame.setPointerCapture(event.pointerId);
    this.frame.classList.add("dragging");
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) this.zoom(apart(now, other) / (apart(last, other) || 1), other);
    else this.pan(now[0] - last[0], now[1] - last[1]);
    this.#pointers.set(event.pointerId, now);
  }

  #release(event) {
    const clicked = this.#pointers.delete(event.pointerId) && !this.#dragged;
    this.frame.classList.remove("dragging");
    if (clicked && event.type === "pointerup" && event.button === 0) this.onclick(this.#onMap(event), event);
  }

  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    this.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0015)), this.#screen(event));
  }
}
