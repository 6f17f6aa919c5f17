// What the buttons and keys do, and the opening of the page.

const ZOOM_STEP = 1.6;

/** Each is [its button's id, its keys, what it does]. Shift makes a step's size 10. */
function commandsOf(player) {
  return [
    ["play", [" "], () => player.toggle()],
    ["back", ["arrowleft"], (size) => player.stepMoves(-size)],
    ["forward", ["arrowright"], (size) => player.stepMoves(size)],
    [null, [","], () => player.stopAt(player.time - 0.1)],
    [null, ["."], () => player.stopAt(player.time + 0.1)],
    [null, ["home"], () => player.stopAt(0)],
    [null, ["end"], () => player.stopAt(player.run.duration)],
    ["next-hit", ["h"], () => player.toNext(player.run.hits)],
    [null, ["w"], () => player.toNext(player.run.wrong_walls)],
    ["to-failure", ["f"], () => player.toFailure()],
    ["zoom-in", ["+", "="], () => player.zoomBy(ZOOM_STEP)],
    ["zoom-out", ["-"], () => player.zoomBy(1 / ZOOM_STEP)],
    ["zoom-fit", ["0"], () => player.camera.zoomBy(0)],
  ];
}

function connectButtons(player) {
  const { run } = player;
  for (const [id, , action] of commandsOf(player)) if (id) byId(id).onclick = () => action(1);
  byId("scrub").max = run.duration;
  byId("scrub").oninput = (event) => player.seek(event.target.valueAsNumber);
  byId("labels").onchange = () => player.draw();
  for (const plot of player.plots) {
    plot.canvas.onclick = (event) => player.stopAt(plot.timeAt(event.offsetX));
    plot.chooser.onchange = () => player.draw();
  }
  for (const chapter of run.chapters.filter(({ phase }) => phase in PHASE_COLOURS)) {
    const button = byId("chapters").appendChild(element("button", chapter.name));
    button.onclick = () => player.seek(chapter.start);
    player.chapterButtons.set(chapter, button);
  }
}

function connectKeys(player) {
  // A control that was reached by Tab keeps its own keys. One that was clicked does not.
  let isTabbing = false;
  addEventListener("pointerdown", () => (isTabbing = false));
  addEventListener("keydown", (event) => {
    isTabbing ||= event.key === "Tab";
    const key = event.key.toLowerCase();
    const [, , action] = commandsOf(player).find(([, keys]) => keys.includes(key)) ?? [];
    const keepsTheKey = key === " " ? "button, select" : "select, [type=radio]";
    const isBrowsers = event.ctrlKey || event.metaKey || event.altKey;
    if (!action || isBrowsers || (isTabbing && event.target.matches(keepsTheKey))) return;
    event.preventDefault();
    if (!isTabbing) event.target.blur(); // or letting go of Space would click it
    action(event.shiftKey ? 10 : 1);
  });
}

/** The time in the address, as in run.html#12.5, or else the run's own choice. */
function openingTime(run) {
  const asked = parseFloat(location.hash.slice(1));
  return Number.isNaN(asked) ? run.opening : asked;
}

const run = new Run(JSON.parse(byId("recording").textContent));
hideWhatIsUnknown(run);
showResult(run);
showFailure(run);
const player = new Player(run);
showWrongWalls(run, (time) => player.stopAt(time));
connectButtons(player);
connectKeys(player);
player.stopAt(openingTime(run));
addEventListener("hashchange", () => player.stopAt(openingTime(run)));
addEventListener("resize", () => player.draw());
