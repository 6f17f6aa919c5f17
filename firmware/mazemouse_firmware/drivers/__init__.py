"""The only package that touches the board: one small class a device."""

# deploy: public (a user's driver meets these objects)

import os
from binascii import hexlify

from ..const import made_at_boot
from .board.clock import Clock
from .board.heap import make_room
from .board.identity import identity
from .board.overlay import Overlay, forget
from .board.panel import Leds
from .board.ports import UartPort, UsbPort
from .board.storage import Storage
from .board.ticker import Ticker
from .board.watchdog import Watchdog

__all__ = ["Hardware", "Storage"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..profile import Profile


@made_at_boot
class Hardware:
    """Every device of one robot, on the pins that its profile gives, with the motors off."""

    def __init__(self, profile: "Profile") -> None:
        from .fitting import fit_battery, fit_buttons, fit_gyro, fit_sensors, fit_wheel

        forget("mazemouse_firmware.drivers.fitting")  # it is wanted only here
        pins = profile["pins"]
        self.left_motor, self.left_encoder = fit_wheel(profile, 0)
        self.right_motor, self.right_encoder = fit_wheel(profile, 1)
        self.watchdog = Watchdog()
        self.buttons = fit_buttons(profile)
        self.ticker = Ticker(self.stop_motors, self.buttons, self.watchdog.feed)
        self.sensors = fit_sensors(profile, self.ticker)
        self.gyro, self.gyro_fault = fit_gyro(profile, self.sensors)
        self._buses = [mount["i2c"] for mount in profile["sensors"]["mounts"] if "i2c" in mount]
        if self.gyro:
            self._buses.append(pins["i2c"])
        self.battery = fit_battery(profile)
        self.leds = Leds(pins["leds"] + pins.get("mezzanine_leds", []))
        self.ports: "list[UsbPort | UartPort]" = [UsbPort()]
        if "uart" in pins:
            self.ports.append(UartPort(pins["uart"], profile["link"]["baud"]))
        self.storage = Storage()
        self.clock = Clock(self.ticker)
        self.identity = identity
        self.overlay, self.make_room = Overlay, make_room
        self.boot_id = hexlify(os.urandom(3)).decode()

    def held_bus(self, try_to_free: bool = False) -> "list[int] | None":
        """The pins of any I2C bus that a chip holds, on a robot that has a bus."""
        from .board.i2c import is_held, open_bus

        for pins in self._buses:
            if try_to_free:
                open_bus(pins)
            if is_held(pins):
                return pins
        return None

    def set_polarity(self, polarity: "dict[str, int]") -> None:
        for name in ("left_motor", "right_motor", "left_encoder", "right_encoder"):
            getattr(self, name).set_polarity(polarity[name])

    def drive_motors(self, left_duty: int, right_duty: int) -> None:
        """With no tick to control them. Call `halt` afterwards."""
        self.watchdog.start()
        self.left_motor.drive(left_duty)
        self.right_motor.drive(right_duty)

    def stop_motors(self) -> None:
        """Brake both. Safe in the tick."""
        self.left_motor.drive(0)
        self.right_motor.drive(0)

    def halt(self) -> None:
        """Brake for good. The tick goes first, or it would start the motors again."""
        self.ticker.stop()
        self.stop_motors()
        self.watchdog.stop()

    def traceback_of(self, error: "BaseException | None") -> str:
        """Its last frames or, given None, those of what ended the tick. It may be empty."""
        error = error or self.ticker.fault
        try:
            from .board.tracebacks import last_frames  # seldom wanted, so loaded late

            return last_frames(error) if error else ""
        except MemoryError:
            return ""

    def shut_down(self) -> None:
        """Leave nothing running."""
        self.halt()
        self.sensors.darken()
        self.leds.show(0)
