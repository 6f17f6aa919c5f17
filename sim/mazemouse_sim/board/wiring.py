"""What joins the board's pins to the robot's motors, encoders and sensors."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .clock import Clock

if TYPE_CHECKING:
    from ..physics import Plant

HIGH = 65535
PIN_COUNT = 30
_LONGEST_STEP_US = 4000
_COMPUTE_US = 1000  # from a tick's reading of the encoders to its new duty reaching the motors
_SIDES = ("left", "right")
_SENSORS = (("left", "side"), ("front", "front"), ("right", "side"))  # and their emitters


class Wiring:
    """Wired as `profile` says. Give the firmware another profile, and the wiring is at fault.

    A sensor or encoder that is on no pin of the profile is dead. With no plant, all of them are.
    """

    def __init__(self, clock: Clock, plant: Plant | None, profile: dict[str, Any]) -> None:
        pins, polarity = profile["pins"], profile["polarity"]
        self.plant = plant
        self.levels = [0] * PIN_COUNT  # what each pin puts out, as a duty
        self.raised_us = [0] * PIN_COUNT  # when each last went high
        self.grounded: set[int] = set()  # by a pressed button
        self.after_step: Callable[[], None] | None = None
        self.motor_pins = {*pins["left_motor"], *pins["right_motor"]}
        self.gyro_polarity: int = polarity["gyro"]
        # By pin: the plant's sensor, and the pin of its emitter.
        self.sensors: dict[int, tuple[int, int]] = {
            pins[f"{name}_sensor"]: (sensor, pins[f"{emitter}_emitter"])
            for sensor, (name, emitter) in enumerate(_SENSORS)
            if plant and f"{name}_sensor" in pins
        }
        # By the lower of two pins: the plant's side, and the sign of a forward count.
        self.encoders: dict[int, tuple[int, int]] = {}
        for side, name in enumerate(_SIDES):
            if plant and f"{name}_encoder" in pins:
                a, b = pins[f"{name}_encoder"]
                self.encoders[min(a, b)] = (side, polarity[f"{name}_encoder"] * (b - a))
        self._left, self._right = ((*pins[f"{s}_motor"], polarity[f"{s}_motor"]) for s in _SIDES)
        self._clock = clock
        self._plant_us = 0
        self._last_duties = self.duties()

    def duties(self) -> tuple[float | None, float | None]:
        """Left and right, from -1 to 1. Zero brakes and None coasts."""
        return self._duty(*self._left), self._duty(*self._right)

    def _duty(self, in1: int, in2: int, polarity: int) -> float | None:
        first, second = self.levels[in1], self.levels[in2]
        return polarity * (first - second) / HIGH if first or second else None

    def catch_up(self) -> None:
        """Bring the plant up to the clock. Done only when needed, since steps are costly."""
        behind_us = self._clock.now_us - self._plant_us
        if behind_us <= 0 or self.plant is None:
            return
        self._plant_us += behind_us
        old_left, old_right = self._last_duties
        left, right = self._last_duties = self.duties()
        while behind_us:
            step_us = min(behind_us, _LONGEST_STEP_US)
            behind_us -= step_us
            # The old duty still acts while the new one is computed; their mean saves a step.
            late = _COMPUTE_US / step_us if step_us > _COMPUTE_US else 1.0
            self.plant.step(
                step_us / 1e6, _blend(old_left, left, late), _blend(old_right, right, late)
            )
            old_left, old_right = left, right
            if self.after_step:
                self.after_step()

    def catch_up_roughly(self) -> None:
        """To within one step, so that looking at the robot does not split the tick's steps."""
        if self._clock.now_us - self._plant_us > _LONGEST_STEP_US:
            self.catch_up()


def _blend(old: float | None, new: float | None, share_of_old: float) -> float | None:
    return new if old is None or new is None else new + (old - new) * share_of_old
