"""Which of the firmware's modules a robot has a use for."""

from __future__ import annotations

from mazemouse_firmware.parts import NO_GYRO, PULSED, driver_of, is_own, module_of, mounts_of

from ...profiles import Profile
from ...profiles.catalogue import BUILT_IN_DRIVERS, PARTS

_FOR_TYPE_CHECKERS = ("profile", "record_types", "drivers.interfaces")
_FOR_RANGERS = (
    "drivers.gyros.shared_bus",
    "drivers.rangers.ranger",
    "drivers.rangers.time_of_flight",
    "motion.ranging",
)


def is_needed(module: str, profile: Profile) -> bool:
    """`module` is a full name, such as mazemouse_firmware.drivers.motors.tb6612."""
    return not any(f"{module}.".startswith(f"{name}.") for name in _needless(profile))


def drive_module(profile: Profile) -> str:
    is_by_light = driver_of(profile, "sensors") == PULSED
    return f"mazemouse_firmware.motion.{'light_drive' if is_by_light else 'ranging.drive'}"


def _needless(profile: Profile) -> list[str]:
    names = list(_FOR_TYPE_CHECKERS)
    if driver_of(profile, "sensors") == PULSED:
        names += _FOR_RANGERS
        if driver_of(profile, "gyro") == NO_GYRO:
            names.append("drivers.board.i2c")
    if "battery" not in profile:
        names.append("drivers.board.battery")
    if "controller" not in profile.get("control", {}):
        names.append("motion.tick.user_controller")
    modules = [f"mazemouse_firmware.{name}" for name in names]

    used = {driver_of(profile, part) for part in PARTS}
    used |= {mount["driver"] for mount in mounts_of(profile) if "driver" in mount}
    for part in PARTS:
        if not is_own(driver_of(profile, part)):  # which may build on any of ours
            modules += [
                module_of(part, name) for name in BUILT_IN_DRIVERS[part] if name not in used
            ]
    return modules
