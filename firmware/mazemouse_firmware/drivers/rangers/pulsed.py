"""Wall sensors that pulse an emitter and read a phototransistor."""

from array import array
from time import sleep_us

from machine import ADC, Pin

from ...const import made_at_boot, native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from .mount import Mount


@made_at_boot
class Emitter:
    """One pin's light, and the detectors that read it."""

    def __init__(self, pin: int, pulse_us: int) -> None:
        self.pin = Pin(pin, Pin.OUT, value=0)
        self.pulse_us = pulse_us
        self.mask = 0  # a bit for each of its sensors
        self.detectors: "list[tuple[int, Callable[[], int]]]" = []


@made_at_boot
class PulsedSensors:
    """Everything goes by sensor, from the leftmost to the rightmost.

    `readings` are lit less dark, so that ambient light cancels. With no wall, noise can take
    one below zero. A reading and its `dark` together show how near the detector is to clipping.
    """

    model = "intensity"

    def __init__(
        self,
        mounts: "Sequence[Mount]",
        detector_pins: "Sequence[int]",
        emitter_pins: "Sequence[int]",
        settle_us: int,
    ) -> None:
        self.mounts = mounts
        self.settle_us = settle_us
        self.readings = array("i", [0] * len(mounts))
        self.dark = array("i", self.readings)
        by_pin = {pin: Emitter(pin, settle_us) for pin in set(emitter_pins)}
        self.emitters = [by_pin[pin] for pin in emitter_pins]
        self._distinct = [by_pin[pin] for pin in sorted(by_pin)]
        for sensor, emitter in enumerate(self.emitters):
            emitter.mask |= 1 << sensor
            emitter.detectors.append((sensor, ADC(Pin(detector_pins[sensor])).read_u16))

    @native
    def sample(self, mask: int = -1) -> None:
        """Renew the readings whose bits are set, and any that share their light. Safe in the tick.

        Emitters are lit one at a time, or each sensor would see the others' light.
        """
        readings, dark = self.readings, self.dark
        for emitter in self._distinct:
            if emitter.mask & mask:
                # The dark reading comes just before the lit one, because room lights flicker.
                for sensor, read in emitter.detectors:
                    dark[sensor] = read()
                emitter.pin.on()
                sleep_us(emitter.pulse_us)
                for sensor, read in emitter.detectors:
                    readings[sensor] = read() - dark[sensor]
                emitter.pin.off()

    def darken(self) -> None:
        """The emitters are rated for pulses only, and Ctrl-C can land in the middle of one."""
        for emitter in self._distinct:
            emitter.pin.off()
