"""What a robot has learnt of its wheels, to and from JSON data that can be stored."""

from math import degrees, radians

from ..units import ERROR_ONE, SLIP_ONE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...record_types import Calibration
    from ..tick.pose import Pose

_USUAL_SLIP_DEG_PER_G = 2.5
_SETTLING_MM = 2000


def is_learnt(calibration: "Calibration") -> bool:
    """Whether the robot has driven far enough with it for its figures to have settled."""
    return calibration.get("learnt_mm", 0) > _SETTLING_MM


def set_wheels(pose: "Pose", calibration: "Calibration") -> None:
    pose.allow_for(
        round(ERROR_ONE * (calibration.get("distance_scale", 1) - 1)),
        round(ERROR_ONE * (calibration["turn_scale"] - 1)),
        0 if pose.gyro else pose.veer_for(calibration.get("wheel_ratio", 1) - 1),
        round(SLIP_ONE * radians(calibration.get("slip_deg_per_g", _USUAL_SLIP_DEG_PER_G))),
    )


def note_wheels(pose: "Pose", calibration: "Calibration") -> None:
    calibration["distance_scale"] = round(1 + pose.distance_error / ERROR_ONE, 4)
    if pose.is_by_gyro or not pose.gyro:  # else it is the gyro's, for when that works again
        calibration["turn_scale"] = round(1 + pose.turn_error / ERROR_ONE, 4)
    veer = 0 if pose.gyro else pose.veer
    calibration["wheel_ratio"] = round(1 + veer / pose.veer_for(1), 4)
    calibration["slip_deg_per_g"] = round(degrees(pose.slip / SLIP_ONE), 1)
