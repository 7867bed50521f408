// The frames that the server sent, and the state that they add up to.

export class Reel {
  frames = [];
  sprites = [];

  constructor(frames = []) {
    this.append(frames);
    this.#rewind();
  }

  append(frames) {
    for (const frame of frames) {
      this.frames.push(frame);
      this.sprites.push(...(frame.sprites ?? []));
    }
  }

  get next() {
    return this.frames[this.shown];
  }

  /** To the state after the first `count` frames. */
  seek(count) {
    if (count < this.shown) this.#rewind();
    while (this.shown < Math.min(count, this.frames.length)) this.#apply(this.frames[this.shown++]);
  }

  #rewind() {
    Object.assign(this, { shown: 0, status: {}, units: {}, pieces: {}, events: [] });
  }

  #apply(frame) {
    for (const table of ["status", "units", "pieces"]) {
      for (const [key, value] of Object.entries(frame[table] ?? {})) {
        if (value === null) delete this[table][key];
        else this[table][key] = value;
      }
    }
    this.events.length = frame.log_lines ?? this.events.length;
    for (const event of frame.events ?? []) this.events.push(event);
  }
}

/** Events in runs: a unit's steps are one run, and so are the shots of a volley. */
export function runs(events) {
  const found = [];
  for (const event of events) {
    const last = found.at(-1)?.at(-1);
    const alike = last?.event === event.event;
    if (alike && (event.event === "fires" || (event.event === "moves" && event.unit === last.unit))) found.at(-1).push(event);
    else found.push([event]);
  }
  return found;
}
