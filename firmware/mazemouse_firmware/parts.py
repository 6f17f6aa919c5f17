"""Which parts a profile gives its robot. What it leaves unsaid is as on a Gemini."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NotRequired, TypedDict

    class MountSpec(TypedDict):
        name: str
        x_mm: float
        y_mm: float
        aim_deg: float
        pin: NotRequired[int]  # these two for a pulsed sensor
        emitter: NotRequired[int]
        driver: NotRequired[str]  # and these for a ranger
        i2c: NotRequired[list[int]]
        xshut: NotRequired[int]
        channel: NotRequired[int]


_USUAL_DRIVERS = {
    "motors": "two_inputs",
    "encoders": "quadrature",
    "sensors": "pulsed",
    "gyro": "lsm6dso",
}


def driver_of(profile: "dict[str, Any]", part: str) -> str:
    """The name of a built-in driver, "none" for no gyro, or a user's own file: "NAME.py"."""
    if part == "gyro" and not profile["gyro"]["fitted"]:
        return "none"
    return str(profile.get("drivers", {}).get(part, _USUAL_DRIVERS[part]))


def multiplexer_of(profile: "dict[str, Any]") -> int:
    """The address of the PCA954x, for rangers that have a channel."""
    return int(profile["sensors"].get("multiplexer", 0x70))


def own_module(part: str) -> str:
    """What a user's own driver is called in flash, where its own name might hide a module."""
    return "own_" + part


def mounts_of(profile: "dict[str, Any]") -> "list[MountSpec]":
    """The wall sensors, from the leftmost to the rightmost."""
    sensors, pins = profile["sensors"], profile["pins"]
    if "mounts" in sensors:
        return list(sensors["mounts"])
    x_mm, y_mm, aim_deg = sensors["side_x_mm"], sensors["side_y_mm"], sensors["side_aim_deg"]
    sides, front = pins["side_emitter"], pins["front_emitter"]
    mounts: "list[MountSpec]" = [
        {"name": "left", "x_mm": x_mm, "y_mm": y_mm, "aim_deg": aim_deg, "emitter": sides},
        {"name": "front", "x_mm": sensors["front_x_mm"], "y_mm": 0, "aim_deg": 0, "emitter": front},
        {"name": "right", "x_mm": x_mm, "y_mm": -y_mm, "aim_deg": -aim_deg, "emitter": sides},
    ]
    for mount in mounts:
        pin = pins.get(mount["name"] + "_sensor")
        if pin is not None:
            mount["pin"] = pin
    return mounts
