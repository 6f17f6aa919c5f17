"""The left, front and right wall sensors: pulsed emitters and phototransistors."""

from array import array
from time import sleep_us

from machine import ADC, Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class WallSensors:
    """`readings` holds left, front and right: lit less dark, so that ambient light cancels."""

    def __init__(self, pins: "dict[str, Any]", settle_us: int) -> None:
        self._left = ADC(Pin(pins["left_sensor"]))
        self._front = ADC(Pin(pins["front_sensor"]))
        self._right = ADC(Pin(pins["right_sensor"]))
        self._front_emitter = Pin(pins["front_emitter"], Pin.OUT, value=0)
        self._side_emitter = Pin(pins["side_emitter"], Pin.OUT, value=0)
        self._settle_us = settle_us
        self.readings = array("i", [0, 0, 0])

    def sample(self) -> None:
        """Renew `readings`. With no wall, noise can take one below zero. Safe in the tick."""
        # Front and sides are lit apart, or each would see the other's light.
        self.sample_front()
        self.sample_sides()

    def sample_front(self) -> None:
        # Each dark reading is taken just before its lit one, because room lights flicker.
        dark = self._front.read_u16()
        self._front_emitter.on()
        sleep_us(self._settle_us)
        self.readings[1] = self._front.read_u16() - dark
        self._front_emitter.off()

    def sample_sides(self) -> None:
        left_dark, right_dark = self._left.read_u16(), self._right.read_u16()
        self._side_emitter.on()
        sleep_us(self._settle_us)
        self.readings[0] = self._left.read_u16() - left_dark
        self.readings[2] = self._right.read_u16() - right_dark
        self._side_emitter.off()

    def darken(self) -> None:
        """The emitters are rated for pulses only, and Ctrl-C can land in the middle of one."""
        self._front_emitter.off()
        self._side_emitter.off()
