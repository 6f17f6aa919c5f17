"""Every key of a profile, and the values that it may take."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

Profile = dict[str, Any]


class Kind(NamedTuple):
    wanted: str  # completes "it must be ..."
    accepts: Callable[[Any], bool]
    convert: Callable[[Any], Any]


def number(low: float, high: float) -> Kind:
    return Kind(
        f"a number from {low:g} to {high:g}",
        lambda value: type(value) in (int, float) and low <= value <= high,
        float,
    )


def whole(low: int, high: int) -> Kind:
    return Kind(
        f"a whole number from {low} to {high}",
        lambda value: number(low, high).accepts(value) and value == int(value),
        int,
    )


def pins(count: int) -> Kind:
    return Kind(
        f"a list of {count} GPIO numbers from 0 to 28",
        lambda value: type(value) is list and len(value) == count and all(map(PIN.accepts, value)),
        lambda value: [int(pin) for pin in value],
    )


PIN = whole(0, 28)._replace(wanted="a GPIO number from 0 to 28")
SIGN = Kind("1 or -1", lambda value: type(value) is not bool and value in (1, -1), int)
FLAG = Kind("true or false", lambda value: type(value) is bool, bool)

SCHEMA: dict[str, dict[str, Kind]] = {
    "pins": {
        "left_motor": pins(2),
        "right_motor": pins(2),
        "left_encoder": pins(2),
        "right_encoder": pins(2),
        "left_sensor": PIN,
        "front_sensor": PIN,
        "right_sensor": PIN,
        "front_emitter": PIN,
        "side_emitter": PIN,
        "left_button": PIN,
        "right_button": PIN,
        "leds": pins(3),
        "mezzanine_leds": pins(2),
        "uart": pins(2),
        "i2c": pins(2),
    },
    "polarity": {
        "left_motor": SIGN,
        "right_motor": SIGN,
        "left_encoder": SIGN,
        "right_encoder": SIGN,
        "gyro": SIGN,
    },
    "link": {"baud": whole(9600, 1_000_000)},
    "motors": {
        "pwm_hz": whole(1000, 100_000),
        "gear_ratio": number(1, 300),
        "speed_mm_s_per_v": number(20, 2000),
        "dead_band_v": number(0, 2),
        "time_constant_s": number(0.005, 1),
        "battery_v": number(3, 12),
    },
    "wheels": {
        "diameter_mm": number(10, 80),
        "track_mm": number(30, 150),
        "counts_per_turn": number(50, 10_000),
    },
    "body": {
        "nose_mm": number(10, 120),
        "tail_mm": number(5, 84),
        "width_mm": number(30, 150),
        "chamfer_mm": number(0, 60),
        "across_tyres_mm": number(30, 160),
        "mass_g": number(20, 2000),
        "yaw_inertia_kg_m2": number(1e-6, 1e-2),
    },
    "sensors": {
        "front_x_mm": number(0, 120),
        "side_x_mm": number(0, 120),
        "side_y_mm": number(0, 75),
        "side_aim_deg": number(20, 90),
        "settle_us": whole(1, 300),
    },
    "gyro": {"fitted": FLAG},
    "speeds": {
        "grip_mm_s2": number(200, 20_000),
        "wheel_mm_s": number(100, 5000),
        "diagonals": FLAG,
    },
}
