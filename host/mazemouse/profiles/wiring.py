"""What the RP2040 on a Pico allows of a profile's pins."""

from __future__ import annotations

from ..errors import BadInput
from .schema import Profile

_PICO_OWN_PINS = (23, 24)  # the power supply's mode, and USB power sensing
_ON_BOARD_LED = 25
_SENSOR_PINS = {"an analogue input": {26, 27, 28}}
_UART_PINS = {"UART0 TX": {0, 12, 16, 28}, "UART0 RX": {1, 13, 17}}
_I2C_PINS = {"I2C0 SDA": {0, 4, 8, 12, 16, 20, 28}, "I2C0 SCL": {1, 5, 9, 13, 17, 21}}
_PWM_CHANNELS = 16  # so GP2 and GP18, for instance, always carry the same signal


def check_wiring(profile: Profile) -> None:
    pins = {
        key: value if isinstance(value, list) else [value] for key, value in profile["pins"].items()
    }
    if not profile["gyro"]["fitted"]:
        del pins["i2c"]  # free for other uses
    _check_each_has_one_use(pins)
    _check_pwm_channels(pins)
    for key in ("left_sensor", "front_sensor", "right_sensor"):
        _check_among(key, pins[key], _SENSOR_PINS)
    _check_among("uart", pins["uart"], _UART_PINS)
    for key in ("left_encoder", "right_encoder"):
        first, second = pins[key]
        if second != first + 1:
            raise BadInput(
                f"pins.{key} is {pins[key]}, but PIO reads neighbouring pins. "
                f"Give two in a row, lower first; polarity.{key} reverses the count."
            )
    if "i2c" in pins:
        _check_among("i2c", pins["i2c"], _I2C_PINS)


def _check_each_has_one_use(pins: dict[str, list[int]]) -> None:
    users: dict[int, str] = {}
    for key, numbers in pins.items():
        for pin in numbers:
            if pin in users:
                raise BadInput(
                    f"GPIO {pin} is given to both pins.{users[pin]} and pins.{key}. Move one."
                )
            if pin in _PICO_OWN_PINS or (pin == _ON_BOARD_LED and not key.endswith("leds")):
                raise BadInput(f"pins.{key} has GPIO {pin}, which a Pico keeps to itself. Move it.")
            users[pin] = key


def _check_pwm_channels(pins: dict[str, list[int]]) -> None:
    users: dict[int, str] = {}
    for key in ("left_motor", "right_motor"):
        for pin in pins[key]:
            user = f"GPIO {pin} (pins.{key})"
            if (other := users.setdefault(pin % _PWM_CHANNELS, user)) != user:
                raise BadInput(f"{other} and {user} share one PWM channel. Move one.")


def _check_among(key: str, numbers: list[int], allowed_by_use: dict[str, set[int]]) -> None:
    for index, (use, allowed) in enumerate(allowed_by_use.items()):
        if numbers[index] not in allowed:
            raise BadInput(
                f"pins.{key} has GPIO {numbers[index]}, which cannot be {use}. "
                f"Choose from {', '.join(map(str, sorted(allowed)))}."
            )
