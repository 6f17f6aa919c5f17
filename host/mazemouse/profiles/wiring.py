"""What the RP2040 on a Pico allows of a profile's pins."""

from __future__ import annotations

from collections.abc import Sequence

from ..errors import BadInput
from .schema import Profile

_PICO_OWN_PINS = (23, 24)  # the power supply's mode, and USB power sensing
_ON_BOARD_LED = 25
_ANALOGUE_PINS = (26, 27, 28)
# For each bus, the pins that can be its first signal and those that can be its second.
_UARTS = (((0, 12, 16, 28), (1, 13, 17)), ((4, 8, 20), (5, 9, 21)))
_I2C_BUSES = (
    ((0, 4, 8, 12, 16, 20, 28), (1, 5, 9, 13, 17, 21)),
    ((2, 6, 10, 14, 18, 22, 26), (3, 7, 11, 15, 19, 27)),
)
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
        _check_among(key, pins[key][0], _ANALOGUE_PINS, "an analogue input")
    for key in ("left_encoder", "right_encoder"):
        if max(pins[key]) - min(pins[key]) != 1:
            raise BadInput(f"pins.{key} is {pins[key]}. PIO needs two neighbouring pins.")
    _check_bus("uart", pins["uart"], _UARTS, signals=("TX", "RX"))
    if "i2c" in pins:
        _check_bus("i2c", pins["i2c"], _I2C_BUSES, signals=("SDA", "SCL"))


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


def _check_bus(
    key: str, pins: list[int], buses: Sequence[Sequence[Sequence[int]]], signals: tuple[str, str]
) -> None:
    _check_among(key, pins[0], sorted(pin for firsts, _ in buses for pin in firsts), signals[0])
    partners = next(seconds for firsts, seconds in buses if pins[0] in firsts)
    _check_among(key, pins[1], partners, f"{signals[1]} with {signals[0]} on GPIO {pins[0]}")


def _check_among(key: str, pin: int, allowed: Sequence[int], use: str) -> None:
    if pin not in allowed:
        raise BadInput(
            f"pins.{key} has GPIO {pin}, which cannot be {use}. "
            f"Choose from {', '.join(map(str, allowed))}."
        )
