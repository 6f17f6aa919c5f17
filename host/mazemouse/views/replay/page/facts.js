// The words and figures on the page. They are set as text, never as markup.

const byId = (id) => document.getElementById(id);
const seconds = (value, digits) => `${value.toFixed(digits)} s`;
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

function element(tag, text = "") {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/** Fills a <dl> from {term: value}, leaving out what did not happen. */
function showTerms(list, terms) {
  const known = Object.entries(terms).filter(([, value]) => value != null);
  const groups = known.map(([term, value]) => {
    const group = element("div");
    group.append(element("dt", term), element("dd", value));
    return group;
  });
  list.replaceChildren(...groups);
}

function showResult(run) {
  const { status, explore, route, fast_run: fast, sim } = run.result;
  byId("status").textContent = status;
  byId("status").classList.toggle("ok", status === "ok");
  const world = sim ? `${sim.world} world` : "as heard over the serial link";
  const setting = [
    `${run.maze.width}×${run.maze.height}`,
    sim && run.robot.name,
    explore?.algorithm,
    route && `${route.planner} planner`,
    world,
    run.physics && `seed ${sim.seed}`,
  ];
  byId("setting").textContent = setting.filter(Boolean).join("  ·  ");
  showTerms(byId("facts"), {
    "Search": explore && count(explore.moves.length, "move"),
    "Search time": explore?.seconds == null ? null : seconds(explore.seconds, 1),
    [route?.proven ? "Route, proven" : "Route"]: route && count(route.moves.length, "move"),
    "Fast run": fast?.seconds == null ? null : seconds(fast.seconds, 2),
    "Wall hits": sim?.wall_hits,
    "Wrong walls": sim?.wrong_walls,
  });
}

function showMoment(run, { time, pose, visits }) {
  const error = Math.hypot(pose.across, pose.along);
  showTerms(byId("readouts"), {
    "Phase": run.chapterAt(time).name,
    "Cell": `${Math.floor(pose.x / CELL_MM)}, ${Math.floor(pose.y / CELL_MM)}`,
    "Cells visited": `${visits.filter(Boolean).length} of ${visits.length}`,
    "Speed": run.physics ? `${Math.round(pose.speed)} mm/s` : null,
    "Tracking error": run.physics ? (Number.isNaN(error) ? "–" : `${error.toFixed(1)} mm`) : null,
  });
  byId("clock").textContent = run.physics
    ? `${time.toFixed(2)} / ${seconds(run.duration, 1)}`
    : `move ${Math.floor(time)} / ${run.duration}`;
}

function hideWhatIsUnknown(run) {
  const has = { "physics": run.physics, "truth": run.truth, "no-truth": !run.truth };
  for (const part of document.querySelectorAll("[data-needs]")) {
    part.hidden = !has[part.dataset.needs];
  }
}
