// The controls, and the clock that they move.

const MOVES_A_SECOND = 6;

class Player {
  constructor(run) {
    this.run = run;
    this.time = 0;
    this.frame = null; // the pending animation frame, while playing
    this.speedPlot = new Plot(byId("speed"), run, { least: 100 });
    this.errorPlot = new Plot(byId("error"), run, { least: 5, signed: true });
    this.chapterButtons = new Map();
    this.connectButtons();
    this.connectKeys();
    this.pause();
  }

  seek(time) {
    this.time = Math.max(0, Math.min(this.run.duration, time));
    this.draw();
  }

  play() {
    if (this.time >= this.run.duration) this.time = 0;
    let previousMs = null;
    const advance = (nowMs) => {
      // A hidden tab gets no frames, and should not leap ahead when it comes back.
      const elapsed = Math.min(0.25, (nowMs - (previousMs ?? nowMs)) / 1000);
      previousMs = nowMs;
      this.seek(this.time + elapsed * byId("rate").value * (this.run.physics ? 1 : MOVES_A_SECOND));
      if (this.time < this.run.duration) this.frame = requestAnimationFrame(advance);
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

  nextHit() {
    const { hits } = this.run;
    const later = hits.find((hit) => Math.min(hit.time, this.run.duration) > this.time);
    if (hits.length) this.stopAt((later ?? hits[0]).time);
  }

  draw() {
    const { run, time } = this;
    const moment = run.momentAt(time);
    const chapter = run.chapterAt(time);
    const labels = document.querySelector("#labels :checked").value;
    showMoment(run, moment);
    byId("scrub").value = time;
    for (const [its, button] of this.chapterButtons) button.ariaCurrent = its === chapter;
    drawWholeMaze(byId("maze"), run, moment, labels);
    drawCloseUp(byId("close-up"), run, moment, labels);
    drawOverview(byId("overview"), run, time);
    if (run.physics) {
      this.speedPlot.draw(time, { speed: phaseColour(chapter) });
      this.errorPlot.draw(time, { along: "along", across: "route" });
    }
  }

  connectButtons() {
    const { run } = this;
    byId("play").onclick = () => this.toggle();
    byId("scrub").max = run.duration;
    byId("scrub").oninput = (event) => this.seek(event.target.valueAsNumber);
    byId("labels").onchange = () => this.draw();
    byId("next-hit").textContent = run.hits.length ? "Next wall hit" : "No wall hits";
    byId("next-hit").disabled = !run.hits.length;
    byId("next-hit").onclick = () => this.nextHit();
    for (const plot of [this.speedPlot, this.errorPlot]) {
      plot.canvas.onclick = (event) => this.stopAt(plot.timeAt(event.offsetX));
    }
    for (const chapter of [run.search, run.fastRun].filter(Boolean)) {
      const button = byId("chapters").appendChild(element("button", chapter.name));
      button.onclick = () => this.seek(chapter.start);
      this.chapterButtons.set(chapter, button);
    }
  }

  connectKeys() {
    const stepBy = (steps) =>
      this.stopAt(this.run.physics ? this.time + steps / 10 : Math.round(this.time) + steps);
    const actions = {
      " ": () => this.toggle(),
      "ArrowLeft": (size) => stepBy(-size),
      "ArrowRight": (size) => stepBy(size),
      "Home": () => this.stopAt(0),
      "End": () => this.stopAt(this.run.duration),
      "h": () => this.nextHit(),
    };
    addEventListener("keydown", (event) => {
      const keepsTheKey = event.key === " " ? "button, select" : "select, [type=radio]";
      const isBrowsers = event.ctrlKey || event.metaKey || event.altKey;
      if (!actions[event.key] || isBrowsers || event.target.matches(keepsTheKey)) return;
      event.preventDefault();
      actions[event.key](event.shiftKey ? 10 : 1);
    });
  }
}

/** The time in the address, as in run.html#12.5, or else the end of the story. */
function openingTime(run) {
  const asked = parseFloat(location.hash.slice(1));
  if (!Number.isNaN(asked)) return asked;
  const { fastRun, duration } = run;
  return fastRun && fastRun.end < duration ? fastRun.end - 0.001 : duration;
}

const run = new Run(JSON.parse(byId("recording").textContent));
hideWhatIsUnknown(run);
showResult(run);
const player = new Player(run);
player.seek(openingTime(run));
addEventListener("hashchange", () => player.stopAt(openingTime(run)));
addEventListener("resize", () => player.draw());
