// The recorded run, and its state at any moment. Lengths are in mm and y grows north.

const CELL_MM = 180;

/** Undoes `_packed` in recording.py. A gap becomes NaN. */
function unpack({ scale, changes }) {
  let total = 0;
  return Float64Array.from(changes, (change) => (change === null ? NaN : (total += change) / scale));
}

class Run {
  constructor(recording) {
    Object.assign(this, recording);
    const channels = Object.entries(recording.track);
    this.track = Object.fromEntries(channels.map(([name, packed]) => [name, unpack(packed)]));
    // With physics, time is in seconds. Without, it counts moves.
    this.physics = "speed" in this.track;
    this.duration = this.track.time.at(-1);
    this.topSpeed = this.physics ? this.track.speed.reduce((a, b) => Math.max(a, b), 1) : 1;
    this.search = this.chapters.find((chapter) => chapter.phase === "explore");
    this.fastRun = this.chapters.find((chapter) => chapter.phase === "fast");
    this.entries = this.cellEntries();
  }

  /** The last sample at or before a time. */
  indexAt(time) {
    const times = this.track.time;
    let [low, high] = [0, times.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (times[middle] <= time) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** Every channel of the track, between samples. */
  poseAt(time) {
    const times = this.track.time;
    const before = this.indexAt(time);
    const after = Math.min(before + 1, times.length - 1);
    const share = (time - times[before]) / (times[after] - times[before] || 1);
    const blend = (values, part) => values[before] + part * (values[after] - values[before]);
    const pose = {};
    for (const [name, values] of Object.entries(this.track)) pose[name] = blend(values, share);
    // A move is drawn as a quick turn and then a slide.
    if (!this.physics) pose.heading = blend(this.track.heading, Math.min(1, share * 4));
    return pose;
  }

  chapterAt(time) {
    return this.chapters.findLast((chapter) => chapter.start <= time) ?? this.chapters[0];
  }

  /** A byte a cell: bit `way` for a wall, bit `way + 4` for an opening. */
  mapAt(time) {
    const sides = new Uint8Array(this.maze.width * this.maze.height);
    for (const [when, cell, seen] of this.sightings) {
      if (when > time) break;
      sides[cell] = seen;
    }
    return sides;
  }

  visitsAt(time) {
    const visits = new Uint32Array(this.maze.width * this.maze.height);
    for (const [when, cell] of this.entries) {
      if (when > time) break;
      visits[cell] += 1;
    }
    return visits;
  }

  /** [time, cell] for the start and for each cell that the search went into. */
  cellEntries() {
    const { time, x, y } = this.track;
    const entries = [[0, this.maze.start]];
    const last = this.search ? this.indexAt(this.search.end) : 0;
    for (let i = 0; i <= last; i++) {
      const cell = Math.floor(y[i] / CELL_MM) * this.maze.width + Math.floor(x[i] / CELL_MM);
      if (cell !== entries.at(-1)[1]) entries.push([time[i], cell]);
    }
    return entries;
  }

  centreOf(cell) {
    const { width } = this.maze;
    return [((cell % width) + 0.5) * CELL_MM, (Math.floor(cell / width) + 0.5) * CELL_MM];
  }

  /** All that the pictures need, worked out once a frame. */
  momentAt(time) {
    return { time, pose: this.poseAt(time), map: this.mapAt(time), visits: this.visitsAt(time) };
  }
}
