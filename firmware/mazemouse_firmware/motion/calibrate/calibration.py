"""What a robot learns of itself in the start cell, as JSON data that can be stored."""

from math import degrees, exp, log, pi, radians

from .fit import AHEAD_MM, AIM_RAD, HEADING_RAD, LEFT_MM, LOG_GAIN, TURN_SCALE, CalibrationFit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...profile import Profile
    from ...record_types import Calibration

# Fitted to the readings that UKMARS publish for one Gemini: left, front, right.
_NOMINAL_GAINS = (74_000_000, 128_000_000, 74_000_000)
_SETTLED = 1e-4  # the sigma of a value that is not to change


def nominal_calibration(profile: "Profile") -> "Calibration":
    aim_deg = profile["sensors"]["side_aim_deg"]
    return {"gains": list(_NOMINAL_GAINS), "aims_deg": [aim_deg, 0, -aim_deg], "turn_scale": 1.0}


def walls_around(samples: "Sequence[float]", wall_reading: float) -> "list[bool]":
    """Anticlockwise from ahead, by the front sensor, which would read `wall_reading` at each."""
    walls = [False] * 4
    for at in range(0, len(samples), 4):
        quarters = samples[at] / (pi / 2)
        if abs(quarters - round(quarters)) < 0.1 and samples[at + 2] > wall_reading / 4:
            walls[round(quarters) & 3] = True
    return walls


def begin_fit(
    profile: "Profile", walls: "Sequence[bool]", known: "Calibration", afresh: bool
) -> CalibrationFit:
    """Set out what is known before the fit. Unless `afresh`, only the pose is in doubt."""
    place = profile["sensors"]
    side_x, side_y = place["side_x_mm"], place["side_y_mm"]
    fit = CalibrationFit(((side_x, side_y), (place["front_x_mm"], 0), (side_x, -side_y)), walls)
    values, sigmas = fit.values, fit.sigmas
    squared = walls[2]  # it has backed onto the wall behind; with none, it went too far
    values[AHEAD_MM], sigmas[AHEAD_MM] = (0, 0.7) if squared else (-7, 3)
    sigmas[LEFT_MM] = 3
    sigmas[HEADING_RAD] = radians(0.15 if squared else 2)
    values[TURN_SCALE], sigmas[TURN_SCALE] = 1, 0.007 if afresh else _SETTLED
    guess = nominal_calibration(profile) if afresh else known
    for sensor in range(3):
        values[AIM_RAD + sensor] = radians(guess["aims_deg"][sensor])
        values[LOG_GAIN + sensor] = log(guess["gains"][sensor])
        sigmas[AIM_RAD + sensor] = radians(2) if afresh else _SETTLED
        sigmas[LOG_GAIN + sensor] = 0.5 if afresh else _SETTLED
    return fit


def fitted_calibration(fit: CalibrationFit, before: "Calibration") -> "Calibration":
    values = fit.values
    return {
        # Capped where the tick's arithmetic would overflow, far past where a sensor clips.
        "gains": [round(min(exp(value), 5e8)) for value in values[LOG_GAIN : LOG_GAIN + 3]],
        "aims_deg": [round(degrees(value), 2) for value in values[AIM_RAD : AIM_RAD + 3]],
        "turn_scale": round(before["turn_scale"] * values[TURN_SCALE], 4),
    }
