"""What a robot has learnt of itself, to and from JSON data that can be stored."""

from math import degrees, radians

from ..tick.pose import ERROR_ONE, SLIP_ONE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...record_types import Calibration
    from ..locate.localiser import Localiser
    from ..sensor_layout import SensorLayout
    from ..tick.pose import Pose

# A stored gain is a sensor's level, times this. That keeps it what older hosts take it for.
GAIN_PER_LEVEL = 13_133

# First guesses, from the curves that builders have published.
_FALLOFFS = [1.1, 1.65, 2.0, 2.0]
_SHEEN = 0.15
_OVERRUN_MM = 2.0
_SLIP_DEG_PER_G = 2.5

# Sigmas: of a first guess, and of what a search has learnt.
_FALLOFF_DOUBTS = (0.35, 0.12)
_SHEEN_DOUBTS = (0.12, 0.08)  # the walls may be another venue's
_OVERRUN_DOUBTS_MM = (2.0, 1.0)
_AIM_DOUBTS_DEG = (2.8, 1.2)
_LEVEL_DOUBTS = (0.6, 0.06)


def is_learnt(calibration: "Calibration") -> bool:
    """Whether the robot has driven far enough with it for its figures to have settled."""
    return calibration.get("learnt_mm", 0) > 2000


def first_guess(layout: "SensorLayout") -> "Calibration":
    return {
        "gains": [0] * len(layout.mounts),
        "aims_deg": [mount.aim_deg for mount in layout.mounts],
        "turn_scale": 1.0,
    }


def set_wheels(pose: "Pose", calibration: "Calibration", track_mm: float) -> None:
    pose.allow_for(
        round(ERROR_ONE * (calibration.get("distance_scale", 1) - 1)),
        round(ERROR_ONE * (calibration["turn_scale"] - 1)),
        pose.veer_for(calibration.get("wheel_ratio", 1) - 1, track_mm),
        round(SLIP_ONE * radians(calibration.get("slip_deg_per_g", _SLIP_DEG_PER_G))),
    )


def note_wheels(pose: "Pose", calibration: "Calibration", track_mm: float) -> None:
    calibration["distance_scale"] = round(1 + pose.distance_error / ERROR_ONE, 4)
    calibration["turn_scale"] = round(1 + pose.turn_error / ERROR_ONE, 4)
    calibration["wheel_ratio"] = round(1 + pose.veer / pose.veer_for(1, track_mm), 4)
    calibration["slip_deg_per_g"] = round(degrees(pose.slip / SLIP_ONE), 1)


def set_sensors(localiser: "Localiser", calibration: "Calibration", levels_hold: bool) -> None:
    """Start the filter from these figures. Unless `levels_hold`, the gains are only a guess."""
    learnt = int(is_learnt(calibration))
    localiser.start(bool(learnt))
    localiser.response.join(
        localiser.filter.kalman,
        calibration.get("falloffs", _FALLOFFS),
        calibration.get("sheen", _SHEEN),
        (_FALLOFF_DOUBTS[learnt], _SHEEN_DOUBTS[learnt]),
    )
    localiser.edge_model.join(
        calibration.get("overrun_mm", _OVERRUN_MM), _OVERRUN_DOUBTS_MM[learnt]
    )
    for beam in localiser.beams:
        beam.join(
            calibration["gains"][beam.sensor] / GAIN_PER_LEVEL,
            calibration["aims_deg"][beam.sensor],
            _LEVEL_DOUBTS[levels_hold],
            _AIM_DOUBTS_DEG[learnt],
        )


def note_sensors(localiser: "Localiser", calibration: "Calibration") -> None:
    for beam in localiser.beams:
        calibration["gains"][beam.sensor] = beam.level() * GAIN_PER_LEVEL
        calibration["aims_deg"][beam.sensor] = round(beam.aim_deg(), 2)
    calibration["falloffs"] = [round(falloff, 2) for falloff in localiser.response.falloffs()]
    calibration["sheen"] = round(localiser.response.sheen(), 2)
    calibration["overrun_mm"] = round(localiser.edge_model.overrun_mm(), 1)
    calibration["learnt_mm"] = max(calibration.get("learnt_mm", 0), localiser.learnt_mm)
