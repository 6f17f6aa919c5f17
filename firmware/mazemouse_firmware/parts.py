"""The names of a robot's drivers, and where their code is."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .profile import Part

FULL_DUTY = 65535  # what a motor driver takes for all that it has
PULSED, NO_GYRO = "pulsed", "none"
CONTROLLER_MODULE = "own_controller"  # what a user's wheel controller is called in flash

# For each part, the package in `drivers` that holds its built-in ones.
_PACKAGES = {"motors": "motors", "encoders": "encoders", "sensors": "rangers", "gyro": "gyros"}


def is_own(driver: str) -> bool:
    return driver.endswith(".py")


def module_of(part: "Part", driver: str) -> str:
    """A user's own driver is renamed in flash, where its own name might hide another module."""
    if is_own(driver):
        return "own_" + part
    return "mazemouse_firmware.drivers." + _PACKAGES[part] + "." + driver
