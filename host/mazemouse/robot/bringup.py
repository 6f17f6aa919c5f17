"""Guided bring-up: asks the owner to do one thing at a time, and works out what is miswired."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from math import pi

from mazemouse_firmware.planning.turns import CELL_MM

from .link.client import Client
from .link.records import JobOutcome, Status

_SIDES = ("left", "right")
_SENSORS = ("left", "front", "right")
_CARD_RISE = 3000  # a card at the lens adds tens of thousands of counts
_FEW_COUNTS = 8  # a wheel that was left alone may give as many
_COUNT_TOLERANCE = 0.05  # a push by hand is good to about 1%
_PUSH_MM = 2 * CELL_MM


@dataclass(frozen=True)
class Finding:
    part: str
    verdict: str  # ok, corrected or fault
    message: str


class _CannotGoOn(Exception):
    pass


class BringUp:
    """`tell` gives the owner an instruction, `show` live readings, and `report` each finding."""

    def __init__(
        self,
        client: Client,
        tell: Callable[[str], None],
        show: Callable[[list[int]], None],
        report: Callable[[Finding], None],
    ) -> None:
        self.findings: list[Finding] = []
        self._client = client
        self._tell, self._show, self._report = tell, show, report
        self._profile = client.read_profile()
        self._wiring = {**self._profile["polarity"]}
        self._wiring["counts_per_turn"] = round(self._profile["wheels"]["counts_per_turn"])

    def run(self) -> None:
        try:
            self._check_buttons()
            self._check_leds()
            self._check_sensors()
            self._check_encoders()
            self._check_motors()
        except _CannotGoOn as reason:
            self._find("check", "fault", str(reason))

    def _check_buttons(self) -> None:
        pressed = [
            self._ask(f"{side}-button", f"Press the {side} button.", False) for side in _SIDES
        ]
        buttons = [step["button"] for step in pressed]
        if buttons == ["right", "left"]:
            self._find("buttons", "fault", self._swapped("buttons", "button"))
        for side, step in zip(_SIDES, pressed, strict=True):
            if step["button"] is None or step["stuck"]:
                state = "is stuck down" if step["stuck"] else "is dead"
                self._find(
                    "buttons", "fault", f"The {side} button {state}. {self._pins(side, 'button')}"
                )
        if self.findings:
            raise _CannotGoOn("The other steps need both buttons. Mend them and check again.")
        self._find("buttons", "ok", "Both work.")

    def _check_leds(self) -> None:
        question = "Do the three LEDs light in turn, left to right? Left button yes, right no."
        if self._ask("leds", question)["button"] == "left":
            self._find("LEDs", "ok", "All three work.")
        else:
            pins = self._profile["pins"]["leds"]
            self._find("LEDs", "fault", f"An LED is dead or out of order. Check GPIO {pins}.")

    def _check_sensors(self) -> None:
        instruction = "Hold white card 2 cm from the {} sensor alone, and press a button."
        trials = [
            self._ask(f"{name}-sensor", instruction.format(name))["readings"] for name in _SENSORS
        ]
        least = [min(readings) for readings in zip(*trials, strict=True)]
        before = len(self.findings)
        for index, (name, readings) in enumerate(zip(_SENSORS, trials, strict=True)):
            rise, answered = max((readings[n] - least[n], n) for n in range(3))
            if rise < _CARD_RISE:
                self._find(
                    "sensors", "fault", f"The {name} sensor is dead. {self._pins(name, 'sensor')}"
                )
            elif answered != index and index < answered:
                other = _SENSORS[answered]
                advice = f"Swap pins.{name}_sensor and pins.{other}_sensor in the profile."
                self._find(
                    "sensors", "fault", f"The {name} and {other} sensors are swapped. {advice}"
                )
        if len(self.findings) == before:
            self._find("sensors", "ok", "All three answer.")

    def _check_encoders(self) -> None:
        counts = self._ask(
            "push",
            f"Push the robot straight forward by two cells, {_PUSH_MM} mm, and press a button.",
        )["counts"]
        dead = [
            side for side, count in zip(_SIDES, counts, strict=True) if abs(count) < _FEW_COUNTS
        ]
        for side in dead:
            self._find(
                "encoders", "fault", f"The {side} encoder is dead. {self._pins(side, 'encoder')}"
            )
        if not dead:
            turned = self._ask("left-wheel", "Turn the left wheel alone, and press a button.")
            if abs(turned["counts"][1]) > max(abs(turned["counts"][0]), _FEW_COUNTS):
                self._find("encoders", "fault", self._swapped("encoders", "encoder"))
            else:
                return self._correct_encoders(counts)
        raise _CannotGoOn("The motors are checked by the encoders. Mend those and check again.")

    def _correct_encoders(self, counts: list[int]) -> None:
        before = len(self.findings)
        left, right = map(abs, counts)
        if abs(left - right) > 2 * _COUNT_TOLERANCE * max(left, right):
            raise _CannotGoOn(
                f"The left encoder counted {left} and the right {right}. One misses counts, or a "
                "wheel slid. Press down a little as you push, and check again."
            )
        for side, count in zip(_SIDES, counts, strict=True):
            if count < 0:
                self._reverse(f"{side}_encoder", f"The {side} encoder counted backwards.")
        per_turn = round(
            (left + right) / 2 * pi * self._profile["wheels"]["diameter_mm"] / _PUSH_MM
        )
        expected = self._wiring["counts_per_turn"]
        if abs(per_turn / expected - 1) > _COUNT_TOLERANCE:
            self._correct("counts_per_turn", per_turn)
            message = f"A wheel turn is {per_turn} counts, not {expected}."
            self._find("encoders", "corrected", message)
        if len(self.findings) == before:
            self._find("encoders", "ok", f"Both count forwards, {per_turn} to a wheel turn.")

    def _check_motors(self) -> None:
        instruction = "Switch the battery on, give the robot room to twitch, and press a button."
        pulses = self._ask("motors", instruction)["pulses"]
        before = len(self.findings)
        if all(abs(pulses[n][1 - n]) > max(abs(pulses[n][n]), _FEW_COUNTS) for n in range(2)):
            return self._find("motors", "fault", self._swapped("motors", "motor"))
        for index, side in enumerate(_SIDES):
            if abs(pulses[index][index]) < _FEW_COUNTS:
                advice = f"{self._pins(side, 'motor')} Is the battery on?"
                self._find("motors", "fault", f"The {side} motor is dead. {advice}")
            elif pulses[index][index] < 0:
                self._reverse(f"{side}_motor", f"The {side} motor ran backwards.")
        if len(self.findings) == before:
            self._find("motors", "ok", "Both run forwards.")

    def _ask(self, step: str, instruction: str, needs_press: bool = True) -> JobOutcome:
        self._tell(instruction)
        outcome = self._client.perform(
            f"check {step}", every_beat=lambda: self._show(self._client.read_sensors())
        )
        if outcome["status"] != Status.OK:
            raise _CannotGoOn(f"The robot's step ended as {outcome['status']}. Check again.")
        if needs_press and outcome["button"] is None:
            raise _CannotGoOn("No button was pressed within a minute. Check again.")
        return outcome

    def _reverse(self, device: str, message: str) -> None:
        self._correct(device, -self._wiring[device])
        self._find(device.partition("_")[2] + "s", "corrected", message)

    def _correct(self, key: str, value: int) -> None:
        self._wiring[key] = value
        self._client.store("wiring", self._wiring)

    def _find(self, part: str, verdict: str, message: str) -> None:
        self.findings.append(Finding(part, verdict, message))
        self._report(self.findings[-1])

    def _pins(self, side: str, device: str) -> str:
        return f"Check its wiring to GPIO {self._profile['pins'][f'{side}_{device}']}."

    def _swapped(self, parts: str, device: str) -> str:
        advice = f"Swap pins.left_{device} and pins.right_{device} in the profile, or the wires."
        return f"The left and right {parts} are swapped. {advice}"
