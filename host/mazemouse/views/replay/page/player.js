// The clock, and the drawing of each moment.

const MOVES_A_SECOND = 6;

class Player {
  constructor(run) {
    this.run = run;
    this.time = 0;
    this.frame = null; // the pending animation frame, while playing
    this.camera = new Camera(byId("maze"), run.maze, () => this.draw());
    this.plots = addPlots(run);
    this.chapterButtons = new Map();
  }

  seek(time) {
    this.time = clamp(time, 0, this.run.duration);
    this.camera.follow(this.run.poseAt(this.time));
    this.draw();
  }

  play() {
    const { run } = this;
    const showsTheOutcome = this.time === run.opening && !run.failure;
    if (showsTheOutcome || this.time >= run.duration) this.time = 0;
    let previousMs = null;
    const advance = (nowMs) => {
      // A hidden tab gets no frames, and should not leap ahead when it comes back.
      const elapsed = Math.min(0.25, (nowMs - (previousMs ?? nowMs)) / 1000);
      previousMs = nowMs;
      this.seek(this.time + elapsed * byId("rate").value * (run.inSeconds ? 1 : MOVES_A_SECOND));
      if (this.time < run.duration) this.frame = requestAnimationFrame(advance);
      else this.pause();
    };
    this.frame = requestAnimationFrame(advance);
    byId("play").textContent = "Pause";
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = null;
    byId("play").textContent = "Play";
  }

  toggle() {
    if (this.frame === null) this.play();
    else this.pause();
  }

  stopAt(time) {
    this.pause();
    this.seek(time);
  }

  /** The move's number on the clock changes by exactly `count`. */
  stepMoves(count) {
    const { moveTimes, duration } = this.run;
    this.stopAt(moveTimes[Math.max(0, this.run.moveAt(this.time) + count)] ?? duration);
  }

  /** Of some events, each with a time. After the last comes the first. */
  toNext(events) {
    const later = events.find(({ time }) => Math.min(time, this.run.duration) > this.time);
    if (events.length) this.stopAt((later ?? events[0]).time);
  }

  toFailure() {
    if (this.run.failure) this.stopAt(this.run.failure.time);
  }

  /** From the whole maze, zooming in goes to the robot. */
  zoomBy(factor) {
    const wasWhole = this.camera.zoom === 1;
    this.camera.zoomBy(factor);
    if (wasWhole) this.seek(this.time);
  }

  draw() {
    const { run, time } = this;
    const moment = run.momentAt(time);
    const chapter = run.chapterAt(time);
    const choice = document.querySelector("#labels :checked").value;
    const labels = { visits: moment.visits, numbers: run.numbers }[choice] ?? [];
    const view = this.camera.view();
    showMoment(run, moment);
    byId("scrub").value = time;
    byId("too-small").hidden = !labels.length || labelSizeMm(1 / view.scale) > 0;
    for (const [its, button] of this.chapterButtons) button.ariaCurrent = its === chapter;
    drawScene(freshPen(byId("maze")), view, run, moment, labels);
    drawCloseUp(byId("close-up"), run, moment, labels);
    drawOverview(byId("overview"), run, time);
    for (const plot of this.plots) plot.draw(time);
  }
}
