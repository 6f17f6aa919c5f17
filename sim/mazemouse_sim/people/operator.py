"""A contestant's hands and eyes: they press buttons, watch the LEDs, and pick the robot up."""

from __future__ import annotations

from mazemouse_firmware.app.contest.console import ALL_LEDS, EXPLORER_LEDS
from mazemouse_firmware.app.contest.gestures import HOLD_MS

from ..robot import VirtualRobot

_BUTTONS = {"left": ("left",), "right": ("right",), "both": ("left", "right")}
GESTURES = tuple(f"{how} {which}" for how in ("tap", "hold") for which in _BUTTONS)

_TAP_S = 0.15
_GLANCE_S = 0.1
_STEADY_S = 1.0  # longer than any blink
_FETCH_S = 5.0  # to reach a crashed robot and set it down


class Operator:
    def __init__(self, robot: VirtualRobot) -> None:
        self.touches_s: list[float] = []  # when the robot was picked up
        self._robot = robot

    def gesture(self, gesture: str) -> None:
        """One of GESTURES."""
        how, which = gesture.split()
        for down, duration_s in ((True, _TAP_S + (how == "hold") * HOLD_MS / 1000), (False, 0.1)):
            for button in _BUTTONS[which]:
                self._robot.hold(button, down)
            self._robot.wait(duration_s)

    def choose_explorer(self, name: str) -> None:
        self._robot.wait(_STEADY_S)
        for _ in EXPLORER_LEDS:
            if self._robot.leds != dict(EXPLORER_LEDS)[name]:
                self.gesture("tap left")

    def watch(self, until_s: float) -> str:
        """Wait until the LEDs say "finished" or "failed", or else it is "too late"."""
        robot = self._robot
        shown, since_s = 0, robot.time_s
        while robot.time_s < until_s:
            robot.wait(_GLANCE_S)
            if robot.leds == ALL_LEDS:
                return "failed"
            if robot.leds != shown:
                shown, since_s = robot.leds, robot.time_s
            elif shown and robot.time_s - since_s >= _STEADY_S:
                return "finished"
        return "too late"

    def fetch(self) -> None:
        self.touches_s.append(self._robot.time_s)
        self._robot.wait(_FETCH_S)
        self._robot.put_back()
