// Plots against time: two of a few seconds around the playhead, and one of the whole run.

const WINDOW_S = 20;
const MARGIN = { left: 38, right: 4, top: 7, bottom: 18 };
const PHASE_COLOURS = { explore: "search", fast: "fast" };
const phaseColour = (chapter) => PHASE_COLOURS[chapter.phase] ?? "muted";

/** The least of 1, 2, 5, 10, 20... that is at least `value`. */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return [1, 2, 5, 10].find((digit) => digit * power >= value) * power;
}

/** The present chapter, or as much of it as can be read, sliding along with the playhead. */
function windowAt(run, time) {
  const { start, end } = run.chapterAt(time);
  const span = Math.max(0.5, Math.min(end - start, WINDOW_S));
  const from = Math.max(start, Math.min(time - span / 2, end - span));
  return { from, to: from + span };
}

class Plot {
  /** `least` is the smallest range shown; a `signed` plot has zero in the middle. */
  constructor(canvas, run, { least, signed = false }) {
    Object.assign(this, { canvas, run, least, signed });
  }

  /** `lines` maps a channel of the track to its colour. */
  draw(time, lines) {
    const { pen, width, height } = freshPen(this.canvas);
    const { run } = this;
    const { from, to } = (this.window = windowAt(run, time));
    const high = this.limit(Object.keys(lines), run.chapterAt(time));
    const low = this.signed ? -high : 0;
    const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
    const xOf = (t) => MARGIN.left + ((t - from) / (to - from)) * (right - MARGIN.left);
    const yOf = (value) => bottom - ((value - low) / (high - low)) * (bottom - MARGIN.top);
    const upright = (t, style) => stroke(pen, [[xOf(t), MARGIN.top], [xOf(t), bottom]], style, 1);

    pen.font = font(11);
    pen.fillStyle = colour("muted");
    pen.textBaseline = "middle";
    pen.textAlign = "right";
    for (const value of [low, (low + high) / 2, high]) {
      stroke(pen, [[MARGIN.left, yOf(value)], [right, yOf(value)]], colour("line"), 1);
      pen.fillText(value, MARGIN.left - 6, yOf(value));
    }
    const tick = roundUp((to - from) / 7);
    for (const n of indices(Math.ceil(from / tick), Math.floor(to / tick))) {
      pen.fillText(`${+(n * tick).toFixed(1)} s`, Math.min(width, xOf(n * tick) + 12), height - 6);
    }

    pen.beginPath();
    pen.rect(MARGIN.left, 0, right - MARGIN.left + 1, bottom + 2);
    pen.clip();
    for (const [channel, name] of Object.entries(lines)) {
      const shown = indices(run.indexAt(from), run.indexAt(to));
      const points = Array.from(shown, (i) => [xOf(run.track.time[i]), yOf(run.track[channel][i])]);
      const under = [[points[0][0], bottom], ...points, [points.at(-1)[0], bottom]];
      if (!this.signed) fill(pen, under, faded(name, 0.14));
      stroke(pen, points, colour(name), 1.6);
    }
    for (const hit of run.hits) upright(hit.time, colour("beam"));
    upright(time, colour("text"));
  }

  /** One scale for a whole chapter, so that the axis keeps still while it plays. */
  limit(channels, { start, end }) {
    let most = this.least;
    for (const i of indices(this.run.indexAt(start), this.run.indexAt(end))) {
      for (const name of channels) most = Math.max(most, Math.abs(this.run.track[name][i]) || 0);
    }
    const step = roundUp(most / 5);
    return Math.ceil(most / step) * step;
  }

  timeAt(offsetX) {
    const { from, to } = this.window;
    const share = (offsetX - MARGIN.left) / (this.canvas.clientWidth - MARGIN.left - MARGIN.right);
    return from + Math.max(0, Math.min(1, share)) * (to - from);
  }
}

/** The scrubber's face: a bar for each few pixels, as high as the robot was fast. */
function drawOverview(canvas, run, time) {
  const { pen, width, height } = freshPen(canvas);
  const xOf = (t) => (t / (run.duration || 1)) * width;
  for (let x = 0; x < width; x += 3) {
    const then = ((x + 1) / width) * run.duration;
    const share = run.physics ? Math.abs(run.track.speed[run.indexAt(then)]) / run.topSpeed : 0.3;
    const bar = 2 + share * (height - 6);
    pen.fillStyle = faded(phaseColour(run.chapterAt(then)), then <= time ? 1 : 0.35);
    pen.fillRect(x, (height - bar) / 2, 2, bar);
  }
  for (const hit of run.hits) disc(pen, xOf(hit.time), 4, 4, colour("beam"));
  const playhead = Math.max(1, Math.min(width - 1, xOf(time)));
  stroke(pen, [[playhead, 1], [playhead, height - 1]], colour("text"), 2);
}
