// What every tab has of a real robot: its state, which is asked for again and again, and Stop.
//
// Asking holds no connection open. A browser has only six, and Stop must always find one free.

const POLL_MS = 100;
const QUIET_POLL_MS = 300; // while the robot rests, and another tab is open
const SERVER_PATIENCE_MS = 1500;
const SERVER_SILENT =
  "mazemouse view has ended or does not answer, so Stop cannot reach the robot from here. " +
  "Any button on the robot stops it.";

class RobotLink {
  state = null; // as the server last gave it
  isPressing = false; // till the server has the order, `state` does not show it
  onChange = () => {};
  #timer = null;
  #asked = 0;

  connect() {
    byId("always").append(byId("robot-bar").content);
    // It acts as the button or the key goes down. A screen reader's click has neither.
    byId("stop").onpointerdown = () => this.stop();
    byId("stop").onclick = (event) => event.detail || this.stop();
    addEventListener("keydown", (event) => this.#onKey(event), { capture: true });
    // A modal dialog puts all that is outside it out of reach.
    for (const dialog of document.querySelectorAll("dialog")) {
      const move = () => (dialog.open ? dialog : byId("bar")).append(byId("always"));
      new MutationObserver(move).observe(dialog, { attributeFilter: ["open"] });
    }
    this.refresh();
  }

  #onKey(event) {
    const isOnButton = event.target === byId("stop") && [" ", "Enter"].includes(event.key);
    if (isOnButton) event.preventDefault();
    if ((isOnButton || event.key === "Escape") && !event.repeat) this.stop();
  }

  async stop() {
    this.isPressing = false; // it cancels an order that is on its way
    await ask("robot/stop", {});
    await this.refresh();
  }

  async press(order, is_sure = false) {
    notify();
    this.isPressing = true;
    this.onChange(this.state);
    try {
      await ask("robot/press", { order, is_sure, stops: this.state.stops });
    } finally {
      this.isPressing = false;
      await this.refresh();
    }
  }

  /** An answer that a later question has overtaken is dropped. */
  async refresh() {
    const asked = ++this.#asked;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.show(null), SERVER_PATIENCE_MS);
    const state = await ask("robot/state").catch(() => null);
    if (asked !== this.#asked) return;
    clearTimeout(this.#timer);
    const isQuiet = !state || (openTab !== "robot" && !state.is_moving);
    this.#timer = setTimeout(() => this.refresh(), isQuiet ? QUIET_POLL_MS : POLL_MS);
    this.show(state);
  }

  /** With no state, the server has gone. */
  show(state) {
    const reason = "There is no link to the robot.";
    const why_not = { search: reason, plan: reason, send: reason, race: reason, pull: reason };
    const lost = { headline: "Link lost", loss: SERVER_SILENT, why_not, is_stopping: false };
    this.state = state ?? { ...this.state, ...lost };
    const { headline, loss, is_moving } = this.state;
    setText(byId("link"), headline);
    byId("link").title = loss;
    byId("link").className = loss ? "lost" : is_moving ? "moving" : "";
    this.onChange(this.state);
  }
}
