"""Which parts a profile gives its robot. What it leaves unsaid is as on a Gemini."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .profile import MountSpec, Part, Profile

PULSED, NO_GYRO = "pulsed", "none"
CONTROLLER_MODULE = "own_controller"  # what a user's wheel controller is called in flash

# For each part: its usual driver, and the package in `drivers` that holds them all.
_PARTS = {
    "motors": ("two_inputs", "motors"),
    "encoders": ("quadrature", "encoders"),
    "sensors": (PULSED, "rangers"),
    "gyro": ("lsm6dso", "gyros"),
}


def driver_of(profile: "Profile", part: "Part") -> str:
    """The name of a built-in driver, "none" for no gyro, or a user's own file: "NAME.py"."""
    if part == "gyro" and not profile["gyro"]["fitted"]:
        return NO_GYRO
    return profile.get("drivers", {}).get(part, _PARTS[part][0])


def is_own(driver: str) -> bool:
    return driver.endswith(".py")


def module_of(part: "Part", driver: str) -> str:
    """A user's own driver is renamed in flash, where its own name might hide another module."""
    if is_own(driver):
        return "own_" + part
    return "mazemouse_firmware.drivers." + _PARTS[part][1] + "." + driver


def multiplexer_of(profile: "Profile") -> int:
    """The address of the PCA954x, for rangers that have a channel."""
    return profile["sensors"].get("multiplexer", 0x70)


def mounts_of(profile: "Profile") -> "list[MountSpec]":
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
    detectors = (pins.get("left_sensor"), pins.get("front_sensor"), pins.get("right_sensor"))
    for mount, pin in zip(mounts, detectors):
        if pin is not None:
            mount["pin"] = pin
    return mounts
