"""The only package that touches the board: one small class a device."""

import os
from binascii import hexlify

from .board.clock import Clock
from .board.identity import identity
from .board.panel import Button, Leds
from .board.ports import UartPort, UsbPort
from .board.storage import Storage
from .board.ticker import Ticker
from .encoders.quadrature import Encoder
from .gyros.lsm6dso import find_gyro
from .motors.two_inputs import Motor
from .rangers.mount import Mount
from .rangers.pulsed import PulsedSensors

__all__ = ["Hardware", "Storage"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..profile import Profile


class Hardware:
    """Every device of one robot, on the pins that its profile gives, with the motors off."""

    def __init__(self, profile: "Profile") -> None:
        pins, polarity = profile["pins"], profile["polarity"]
        pwm_hz = profile["motors"]["pwm_hz"]
        self.left_motor = Motor(pins["left_motor"], pwm_hz, polarity["left_motor"])
        self.right_motor = Motor(pins["right_motor"], pwm_hz, polarity["right_motor"])
        self.left_encoder = Encoder(0, pins["left_encoder"], polarity["left_encoder"])
        self.right_encoder = Encoder(1, pins["right_encoder"], polarity["right_encoder"])
        self.sensors = _wall_sensors(profile)
        self.gyro = find_gyro(pins["i2c"], polarity["gyro"]) if profile["gyro"]["fitted"] else None
        self.buttons = (Button(pins["left_button"]), Button(pins["right_button"]))
        self.leds = Leds(pins["leds"] + pins["mezzanine_leds"])
        self.ports = (UsbPort(), UartPort(pins["uart"], profile["link"]["baud"]))
        self.storage = Storage()
        self.ticker = Ticker(self.stop_motors)
        self.clock = Clock(self.ticker)
        self.identity = identity
        self.boot_id = hexlify(os.urandom(3)).decode()

    def set_polarity(self, polarity: "dict[str, int]") -> None:
        for name in ("left_motor", "right_motor", "left_encoder", "right_encoder"):
            getattr(self, name).set_polarity(polarity[name])

    def stop_motors(self) -> None:
        """Brake both. Safe in the tick."""
        self.left_motor.drive(0)
        self.right_motor.drive(0)

    def shut_down(self) -> None:
        """Leave nothing running. The tick goes first, or it would start the motors again."""
        self.ticker.stop()
        self.stop_motors()
        self.sensors.darken()
        self.leds.show(0)


def _wall_sensors(profile: "Profile") -> PulsedSensors:
    pins, place = profile["pins"], profile["sensors"]
    x_mm, y_mm, aim_deg = place["side_x_mm"], place["side_y_mm"], place["side_aim_deg"]
    mounts = (
        Mount("left", x_mm, y_mm, aim_deg),
        Mount("front", place["front_x_mm"], 0, 0),
        Mount("right", x_mm, -y_mm, -aim_deg),
    )
    detectors = (pins["left_sensor"], pins["front_sensor"], pins["right_sensor"])
    emitters = (pins["side_emitter"], pins["front_emitter"], pins["side_emitter"])
    return PulsedSensors(mounts, detectors, emitters, place["settle_us"])
