"""The names of a robot's drivers, and where their code is."""

# deploy: own file (so that it can be forgotten after boot)

from math import pi

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .profile import Part, Profile

FULL_DUTY = 65535  # what a motor driver takes for all that it has
PULSED, NO_GYRO, NO_ENCODERS = "pulsed", "none", "none"
CAREFUL_PULSED_MODEL = "threshold.pulsed"  # of a robot that drives carefully
CONTROLLER_MODULE = "own_controller"  # what a user's wheel controller is called in flash
_COARSE_COUNT_MM = 0.6  # any longer, and a tick's counts say little of the speed

# For each part, the package in `drivers` that holds its built-in ones.
_PACKAGES = {"motors": "motors", "encoders": "encoders", "sensors": "rangers", "gyro": "gyros"}


def is_own(driver: str) -> bool:
    return driver.endswith(".py")


def has_poor_wheels(profile: "Profile") -> bool:
    """Whether its encoders are coarse, or absent, so that a model of each motor stands in."""
    wheels = profile["wheels"]
    count_mm = pi * wheels["diameter_mm"] / wheels["counts_per_turn"]
    return profile["drivers"]["encoders"] == NO_ENCODERS or count_mm > _COARSE_COUNT_MM


def module_of(part: "Part", driver: str) -> str:
    """A user's own driver is renamed in flash, where its own name might hide another module."""
    if is_own(driver):
        return "own_" + part
    return "mazemouse_firmware.drivers." + _PACKAGES[part] + "." + driver
