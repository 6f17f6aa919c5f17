// The Robot tab. The server holds all of its state, so every page shows the same.

const MISSION = ["search", "plan", "send", "race"];
const HINTS = {
  search: "Put the robot in the start cell, with its tail to the wall.",
  plan: "Finds the best route on its map. The robot stays still.",
  send: "The robot checks the route and keeps it, for its buttons too.",
  race: "From the start cell to the goal, and home again.",
};
const STOP_WAITS = "Stop has not reached the robot, and will be sent as soon as it can be.";

const robotLink = new RobotLink();
const robotPicture = new RobotPicture();
const drawnFrom = new Map();

/** Builds a part again only when its data has changed, so that it keeps the focus. */
function rebuild(id, data, build) {
  const text = JSON.stringify(data);
  if (drawnFrom.get(id) !== text) build(byId(id));
  drawnFrom.set(id, text);
}

function showRobot(state) {
  if (state.is_moving && robotPicture.replayed !== null) robotPicture.close();
  const { replayed } = robotPicture;
  setText(byId("loss"), state.loss && `${state.loss} ${state.is_stopping ? STOP_WAITS : ""}`);
  byId("remote").classList.toggle("lost", Boolean(state.loss));
  byId("replaying").hidden = replayed === null;
  byId("mission").hidden = byId("keeping").hidden = replayed !== null || !state.menus;
  setText(byId("replayed"), `The replay of job ${replayed}`);
  if (!state.menus) return;
  showOrders(state);
  showMenus(state);
  showRobotNews(state);
  showJobs(state);
  const gauges = { Pose: state.pose, Battery: state.battery };
  for (const [name, reading] of state.sensors ?? []) gauges[`Sensor: ${name}`] = reading;
  rebuild("gauges", gauges, (list) => showTerms(list, gauges));
  robotPicture.update(state);
}

/** A reason that holds for every button is given once. */
function showOrders({ why_not, steps, has_map }) {
  const [first, ...others] = Object.values(why_not);
  const shared = others.every((reason) => reason === first) ? first : "";
  const next = MISSION.findLast((order) => !why_not[order] && !steps[order]);
  setText(byId("why-any"), shared);
  for (const [order, reason] of Object.entries(why_not)) {
    const own = shared ? "" : reason;
    const hint = (!reason && HINTS[order]) || "";
    const disabled = Boolean(reason) || robotLink.isPressing;
    Object.assign(byId(`order-${order}`), { disabled, title: reason });
    byId(`order-${order}`).classList.toggle("next", order === next);
    setText(byId(`why-${order}`), `${steps[order] ?? ""} ${own}`.trim() || hint);
    byId(`why-${order}`).classList.toggle("reason", !steps[order]);
  }
  if (why_not.search) byId("losing-map").hidden = true;
  for (const id of ["save-map", "draw-map"]) {
    Object.assign(byId(id), { disabled: !has_map, title: has_map ? "" : "There is no map yet." });
  }
}

function showMenus({ menus }) {
  for (const [menu, { items, chosen }] of Object.entries(menus)) {
    rebuild(`menu-${menu}`, [items, chosen], (select) => {
      select.replaceChildren(...items.map((it) => element("option", menu === "speed" ? `Speed ${it}` : it)));
      select.selectedIndex = chosen;
      select.onchange = () => ask("robot/choose", { menu, item: select.selectedIndex });
    });
  }
}

function showRobotNews({ last_job, notes }) {
  rebuild("robot-news", [last_job, notes], (news) => {
    news.replaceChildren(...notes.map(warningLine));
    if (!last_job) return;
    news.prepend(element("p", last_job.text));
    news.firstChild.className = last_job.has_failed ? "error" : "";
  });
}

function showJobs({ jobs }) {
  rebuild("jobs", jobs, (list) => list.replaceChildren(...jobs.map(jobLine)));
}

function jobLine({ number, task, status, seconds: took, has_log, diagnosis }) {
  const [line, button] = [element("li"), element("button", "Replay")];
  const lasted = has_log ? seconds(took, 1) : "with no log";
  Object.assign(button, { ariaLabel: `Replay job ${number}`, disabled: !has_log });
  button.onclick = async () => {
    await robotPicture.replay(number);
    showRobot(robotLink.state);
    byId("to-live").focus();
  };
  line.append(element("span", `Job ${number}, ${task}: ${status}, ${lasted}`), button);
  if (diagnosis) line.append(element("p", `Diagnosis: ${diagnosis.finding} ${diagnosis.advice}`));
  return line;
}

/** In the panel, since a modal dialog would put Stop out of reach. */
function askUser(id, goOn) {
  const [question, asker] = [byId(id), document.activeElement];
  const [no, yes] = question.querySelectorAll("button");
  no.onclick = () => {
    question.hidden = true;
    asker.focus();
  };
  yes.onclick = () => {
    no.onclick();
    return goOn();
  };
  question.hidden = false;
  no.focus();
}

async function saveMap(name, replace = false) {
  byId("map-news").replaceChildren();
  const { question, warnings } = await ask("robot/save", { name, replace });
  if (question) {
    byId("file-at-stake").textContent = question;
    return askUser("losing-file", () => saveMap(name, true));
  }
  byId("map-news").append(element("p", `Saved ${name}.`), ...warnings.map(warningLine));
}

function connectRobot() {
  for (const order of [...MISSION, "pull"]) byId(`order-${order}`).onclick = () => robotLink.press(order);
  byId("order-search").onclick = () =>
    robotLink.state.would_lose_map
      ? askUser("losing-map", () => robotLink.press("search", true))
      : robotLink.press("search");
  byId("saving-map").onsubmit = (event) => {
    event.preventDefault();
    return saveMap(byId("map-name").value.trim());
  };
  byId("draw-map").onclick = async () => {
    await ask("robot/draw", {});
    showTab("draw");
    tabButton("draw").focus();
  };
  byId("to-live").onclick = () => {
    robotPicture.close();
    showRobot(robotLink.state);
    byId("order-pull").focus();
  };
  byId("no-port").hidden = true;
  robotLink.onChange = showRobot;
  robotLink.connect();
}

tabs.robot = {
  enter() {
    document.body.classList.add("no-picture");
    if (robotLink.state) showRobot(robotLink.state);
  },
  leave: () => robotPicture.close(),
};
if (session.port) connectRobot();
