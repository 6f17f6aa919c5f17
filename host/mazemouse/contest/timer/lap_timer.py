"""The timer itself: edges in; entries, runs and the LED out."""

from collections.abc import Callable

from ..scoring import Rules
from .debounce import Debouncer
from .entry import Entry, Where
from .pins import Pins

# One 32 mm wheel at 5 m/s breaks a beam for 6 ms; turning round in the start cell takes 300.
GATE_CONFIRM_S, GATE_QUIET_S = 0.002, 0.2
BUTTON_CONFIRM_S, BUTTON_QUIET_S = 0.02, 0.05
HOLD_S = 2.0
BLOCKED_S = 3.0
# An edge can be on its way to us for this long, so only an older silence is believed.
DELIVERY_S = 0.05


class LapTimer:
    """Call `poll` every few hundredths of a second. How often does not affect the times."""

    def __init__(
        self, pins: Pins, rules: Rules, on_run: Callable[[Entry], None], say: Callable[[str], None]
    ) -> None:
        self._pins = pins
        self._wiring = wiring = pins.wiring
        self._on_run = on_run
        self._say = say
        self._gates = {
            pin: Debouncer(GATE_CONFIRM_S, GATE_QUIET_S, pins.is_active(pin))
            for pin in wiring.gates
        }
        self._button = Debouncer(BUTTON_CONFIRM_S, BUTTON_QUIET_S, pins.is_active(wiring.button))
        self._may_be_a_hold = False
        self._blocked: set[int] = set()
        self._spent = False
        self.entry = Entry(1, rules, on_run)

    def poll(self) -> None:
        now_s = self._pins.now_s()
        for edge in self._pins.new_edges():
            self._settle(edge.time_s)
            self._gates.get(edge.pin, self._button).edge(edge.time_s, edge.active)
        self._settle(now_s - DELIVERY_S)
        self._warn(now_s)
        self._pins.light(self._led_is_on(now_s))

    def end_entry(self) -> None:
        """Sum up this entry, if the robot ever set out, and be ready for the next."""
        entry = self.entry
        entry.abandon_run()
        if entry.runs:
            best = entry.best_score
            outcome = "no score" if best is None else f"best score {best:.3f}"
            self._say(f"Entry {entry.number} is over: {outcome}.")
        self.entry = Entry(entry.number + bool(entry.runs), entry.rules, self._on_run)
        self._spent = False

    def _settle(self, time_s: float) -> None:
        for pin, gate in self._gates.items():
            if (crossed_s := gate.settle(time_s)) is None:
                continue
            if pin == self._wiring.start:
                self.entry.start_crossed(crossed_s)
            else:
                self.entry.goal_crossed(crossed_s)
        if (pressed_s := self._button.settle(time_s)) is not None:
            self.entry.placed_by_hand(pressed_s)
            self._may_be_a_hold = True
        if self._may_be_a_hold and self._button.active_for_s(time_s) >= HOLD_S:
            self._may_be_a_hold = False
            self.end_entry()
            self._say(f"Ready for entry {self.entry.number}.")

    def _warn(self, now_s: float) -> None:
        gates = self._gates.items()
        blocked = {pin for pin, gate in gates if gate.active_for_s(now_s) >= BLOCKED_S}
        for pin in sorted(blocked - self._blocked):
            self._say(f"The beam on GPIO {pin} stays broken. If it is clear, check aim and wiring.")
        self._blocked = blocked
        if self.entry.is_spent(now_s) and not self._spent:
            self._spent = True
            self._say("No runs or time left. Hold the button for the next entry.")

    def _led_is_on(self, now_s: float) -> bool:
        if self._blocked:
            return now_s % 0.2 < 0.1
        if self.entry.where is Where.RUNNING:
            return now_s % 1.0 < 0.5
        return self.entry.where is Where.AT_START and not self._spent
