"""A set of time-of-flight rangers. They measure by themselves, and the foreground collects."""

from array import array
from time import sleep_ms, ticks_add, ticks_diff, ticks_us

from machine import Pin

from ...const import const
from ...states import FaultCode
from ..board.i2c import is_held, open_bus
from .ranger import OUT_OF_RANGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from machine import I2C

    from ...profile import MountSpec
    from ..board.ticker import Ticker
    from .mount import Mount
    from .ranger import BaseRanger

_FIRST_ADDRESS = const(0x30)
_BOOT_MS = const(3)
_SILENT_US = const(100_000)
_SILENT_POLLS = const(8)


class Route:
    """The way to one ranger: its bus, its reset pin, and its channel on a PCA954x."""

    def __init__(self, bus: "I2C", spec: "MountSpec", multiplexer: "int | None") -> None:
        self.bus, self.pins = bus, spec["i2c"]
        self.xshut = spec.get("xshut")
        self._multiplexer = multiplexer
        self._channels = bytes([1 << spec["channel"] if "channel" in spec else 0])

    def open(self) -> None:
        if self._multiplexer:
            self.bus.writeto(self._multiplexer, self._channels)


class RangeSensors:
    """Everything goes by sensor, from the leftmost to the rightmost. `readings` are in mm."""

    model = "range"
    dark: "Sequence[int]" = ()

    def __init__(
        self,
        mounts: "Sequence[Mount]",
        specs: "Sequence[MountSpec]",
        drivers: "Sequence[Callable[[I2C], BaseRanger]]",
        multiplexer: int,
        ticker: "Ticker",
    ) -> None:
        self.mounts = mounts
        self.readings = array("i", [OUT_OF_RANGE] * len(mounts))
        self.is_on_the_bus = False
        self.has_bus_error = False  # for whoever looks after the buses to clear
        # Of the reading that `poll` last brought: how long ago it was measured, give or take.
        self.age_us = self.age_error_us = 0
        self._drivers = drivers
        self._ticker = ticker
        switched = [spec["i2c"] for spec in specs if "channel" in spec]
        self._routes = [
            Route(open_bus(spec["i2c"]), spec, multiplexer if spec["i2c"] in switched else None)
            for spec in specs
        ]
        self.restart()

    def restart(self) -> None:
        """Set every ranger going. `silent` then has a bit for each that would not."""
        routes, count = self._routes, len(self._routes)
        self.silent = 0
        self.rangers = [driver(route.bus) for driver, route in zip(self._drivers, routes)]
        for route in routes:
            if route.xshut is not None:
                Pin(route.xshut, Pin.OUT, value=0)
        sleep_ms(_BOOT_MS)
        # All wake at one address, so each is moved away before the next is woken.
        for sensor in sorted(range(count), key=lambda n: routes[n].xshut is not None):
            try:
                self._wake(sensor)
            except OSError:
                self.silent |= 1 << sensor
                if routes[sensor].xshut is not None:
                    Pin(routes[sensor].xshut, Pin.OUT, value=0)
        self._not_before_us = array("i", [ticks_us()] * count)  # the next reading's being ready
        self._heard_us = array("i", self._not_before_us)
        self._misses = array("i", [0] * count)

    def _wake(self, sensor: int) -> None:
        route, ranger = self._routes[sensor], self.rangers[sensor]
        if route.xshut is not None:
            Pin(route.xshut, Pin.IN, Pin.PULL_UP)  # not driven high: some boards take only 2.8 V
            sleep_ms(_BOOT_MS)
        route.open()
        try:
            ranger.move_to(_FIRST_ADDRESS + sensor)
        except OSError:  # with no reset pin, it is still where the last boot put it
            ranger.address = _FIRST_ADDRESS + sensor
        ranger.start()

    def poll(self, sensor: int) -> bool:
        """Whether a new reading has come, whose age is known. Not for the tick."""
        period_us = 1000 * self.rangers[sensor].period_ms
        now_us = ticks_us()
        waited_us = ticks_diff(now_us, self._not_before_us[sensor])
        if -period_us < waited_us < 0:
            return False
        try:
            range_mm = self._read(sensor)
        except OSError:  # any reading that was ready goes on ageing
            self.has_bus_error = True
            if not is_held(self._routes[sensor].pins):
                self._note_miss(sensor, now_us)
            return False
        if range_mm is None:
            self._not_before_us[sensor] = now_us
            self._note_miss(sensor, now_us)
            return False
        self.readings[sensor] = range_mm
        self.silent &= ~(1 << sensor)
        self._heard_us[sensor], self._misses[sensor] = now_us, 0
        is_timely = 0 <= waited_us < period_us
        # Leave it alone for most of a period, allowing for a fast oscillator.
        rest_us = 3 * period_us // 4 - waited_us if is_timely else 0
        self._not_before_us[sensor] = ticks_add(now_us, max(rest_us, 0))
        self.age_error_us = waited_us // 2
        self.age_us = self.age_error_us + 1000 * self.rangers[sensor].delay_ms
        return is_timely

    def _read(self, sensor: int) -> "int | None":
        self.is_on_the_bus = True
        try:
            self._routes[sensor].open()
            return self.rangers[sensor].read()
        finally:
            self.is_on_the_bus = False

    def _note_miss(self, sensor: int, now_us: int) -> None:
        if self._misses[sensor] < _SILENT_POLLS:
            self._misses[sensor] += 1
        elif not 0 <= ticks_diff(now_us, self._heard_us[sensor]) < _SILENT_US:
            self.silent |= 1 << sensor
            self.readings[sensor] = -1

    def complaint(self) -> "tuple[str, str, int]":
        """The code, the cause and the number of the first ranger that is `silent`."""
        sensor = min(n for n in range(len(self.mounts)) if self.silent & (1 << n))
        cause = f"the {self.mounts[sensor].name} sensor does not answer"
        return FaultCode.SILENT_SENSOR, cause, sensor

    def sample(self, mask: int = -1) -> None:
        """A bus is too slow for the tick. While that runs, the sensor model polls instead."""
        if not self._ticker.is_running():
            for sensor in range(len(self.readings)):
                if mask & (1 << sensor):
                    self.poll(sensor)

    def darken(self) -> None:
        """Their lasers are made to run for ever."""
