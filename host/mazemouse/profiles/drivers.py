"""Checks that a profile names real drivers, and gives each the keys that it needs."""

from __future__ import annotations

import reprlib
from collections.abc import Collection
from typing import cast

from mazemouse_firmware.parts import NO_GYRO, PULSED, driver_of, is_own
from mazemouse_firmware.profile import Part, Profile

from ..errors import BadInput
from .catalogue import BUILT_IN_DRIVERS, ENCODERS, MOTORS, PARTS, RANGERS, PinList

# A short way to give the Gemini's layout, in place of sensors.mounts.
THREE_SENSOR_KEYS = (
    *(("pins", f"{name}_sensor") for name in ("left", "front", "right")),
    *(("pins", f"{name}_emitter") for name in ("front", "side")),
    *(("sensors", key) for key in ("front_x_mm", "side_x_mm", "side_y_mm", "side_aim_deg")),
)
_PULSED_KEYS, _RANGER_KEYS = ("pin", "emitter"), ("i2c", "xshut", "channel", "driver")


def gpios_by_key(profile: Profile) -> dict[str, list[int]]:
    """The [pins] table, with a lone pin as a list of one."""
    pins = cast(dict[str, int | list[int]], profile["pins"])
    return {key: gpios if isinstance(gpios, list) else [gpios] for key, gpios in pins.items()}


def check_drivers(profile: Profile) -> None:
    for part in PARTS:
        _check_name(profile, part)
    for side in ("left", "right"):
        _check_pin_list(profile, f"{side}_motor", driver_of(profile, "motors"), MOTORS)
        _check_pin_list(profile, f"{side}_encoder", driver_of(profile, "encoders"), ENCODERS)
    _check_sensors(profile)
    if profile["gyro"]["fitted"]:
        if driver_of(profile, "gyro") == NO_GYRO:
            raise BadInput('gyro.fitted is true, but drivers.gyro is "none". Change one.')
        if "i2c" not in profile["pins"]:
            raise BadInput("pins.i2c is missing. The gyro needs it: [SDA, SCL].")
    if "battery" in profile and "battery" not in profile["pins"]:
        raise BadInput("pins.battery is missing. Give the GPIO that the divider is wired to.")
    if "battery" in profile["pins"] and "battery" not in profile:
        raise BadInput("pins.battery needs a [battery] table, with divider and low_v.")


def _check_name(profile: Profile, part: Part) -> None:
    driver, known = driver_of(profile, part), BUILT_IN_DRIVERS[part]
    if not is_own(driver):
        _check_choice(f"drivers.{part}", driver, known, ", or name your own .py file")
    twins = profile.get("twins", {})
    if part in twins:
        if not is_own(driver):
            raise BadInput(f"twins.{part} is only for a driver of your own. Remove it.")
        _check_choice(
            f"twins.{part}", twins[part], [n for n in known if n not in (PULSED, NO_GYRO)]
        )


def _check_choice(key: str, name: str, known: Collection[str], more: str = "") -> None:
    if name not in known:
        raise BadInput(f"{key} is {reprlib.repr(name)}. Choose from {', '.join(known)}{more}.")


def _check_pin_list(profile: Profile, key: str, driver: str, kinds: dict[str, PinList]) -> None:
    pins = gpios_by_key(profile)[key]
    if kind := kinds.get(driver):
        least = len(kind.signals)
        if not least <= len(pins) <= least + len(kind.shared):
            more = "".join(f", and {name} if it is wired" for name in kind.shared)
            wanted = f"[{', '.join(kind.signals)}]{more}"
            raise BadInput(f"pins.{key} is {pins}. The {driver} driver needs {wanted}.")


def _check_sensors(profile: Profile) -> None:
    driver, sensors = driver_of(profile, "sensors"), profile["sensors"]
    present = {("pins", key) for key in profile["pins"]} | {("sensors", key) for key in sensors}
    if "mounts" not in sensors:
        if driver != PULSED or not present.intersection(THREE_SENSOR_KEYS):
            raise BadInput("sensors.mounts is missing. List each wall sensor's place and pins.")
        for table, key in THREE_SENSOR_KEYS:
            if (table, key) not in present:
                raise BadInput(f"{table}.{key} is missing. Add it, or give sensors.mounts.")
        return
    for table, key in THREE_SENSOR_KEYS:
        if (table, key) in present:
            raise BadInput(f"{table}.{key} has no use beside sensors.mounts. Remove it.")

    names = [mount["name"] for mount in sensors["mounts"]]
    needed, foreign = (_PULSED_KEYS, _RANGER_KEYS) if driver == PULSED else (["i2c"], _PULSED_KEYS)
    for mount in sensors["mounts"]:
        name = mount["name"]
        if names.count(name) > 1:
            raise BadInput(f"Two sensors are called {name}. Rename one.")
        for key in foreign:
            if key in mount:
                raise BadInput(
                    f"The {name} sensor has {key}, which the {driver} driver does not take. "
                    "Remove it, or change drivers.sensors."
                )
        for key in needed:
            if key not in mount:
                raise BadInput(f"The {name} sensor has no {key}. The {driver} driver needs it.")
        if "driver" in mount:
            _check_choice(f"The {name} sensor's driver", mount["driver"], RANGERS)
