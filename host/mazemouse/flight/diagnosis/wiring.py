"""Signs of wires that are crossed or loose. They show in the start cell, as the robot sets off."""

import numpy as np

from mazemouse_firmware.states import FaultCode

from ..table import Column
from .finding import CHECK, Cause, Finding
from .flight import WHEELS, Flight
from .motors import FIRM_DUTY, STILL_MM_S, still_wheel
from .spin import views_in

_FIRST_MOVE_S, _SETTING_OFF_S = 1, 0.3
_TURNING_DEG_S = 60
_FEWEST_ROWS = 3
_LEAST_SPIN_DEG, _WHOLE_SPIN_DEG = 240, 340
_SWING = 1.45  # the ratio of the views of a wall and of an opening, at least
_STEADY = 0.125  # the spread of a view over its median. Corners alone give more
_NEAR_CELLS, _CLEAR_SIGMAS = 0.5, 10  # of a sensor that has a wall before it
_BACKWARDS = "A motor or an encoder is wired backwards, or to the wrong side."


def miswired(flight: Flight) -> Finding | None:
    rows = flight.rows
    if not rows or not flight.log.has_encoders:
        return swapped_sensors(flight)
    if flight.has_started:  # a gyro can steer a robot out of the start cell on one encoder
        return flight.first_of(_never_turned, swapped_sensors, _gyro_disagrees)
    if np.ptp(rows.t_s) > _FIRST_MOVE_S:
        return flight.first_of(_never_turned, swapped_sensors, _did_not_spin, _turns_backwards)
    return flight.first_of(
        _counts_backwards, _steers_backwards, _gyro_disagrees, _never_turned, _turns_backwards
    )


def _wiring(finding: str, evidence: str, t_s: float, chart: str) -> Finding:
    return Finding(Cause.WIRING, finding, [evidence], CHECK, t_s, chart)


def _counts_backwards(flight: Flight) -> Finding | None:
    """The controller then drives the wheel ever harder."""
    rows = flight.rows
    duties = (rows.left_duty, rows.right_duty)
    for side, duty, speed in zip(WHEELS, duties, flight.wheel_speeds(rows), strict=True):
        against = (abs(duty) > FIRM_DUTY) & (speed * np.sign(duty) < -4 * STILL_MM_S)
        if against.sum() >= 0.6 * max((abs(duty) > FIRM_DUTY).sum(), 1):
            evidence = f"The {side} encoder counted one way while its motor was driven the other."
            return _wiring(_BACKWARDS, evidence, rows.t_s[against][0], "duty")
    return None


def _steers_backwards(flight: Flight) -> Finding | None:
    """Both wheels turn, and the one that is driven harder is ever the slower."""
    rows = flight.rows
    steering = rows.right_duty - rows.left_duty
    against = (abs(steering) > FIRM_DUTY) & (steering * rows.wheel_turn_deg_s < 0)
    is_spinning = abs(rows.wheel_turn_deg_s[-1]) >= 4 * _TURNING_DEG_S
    if not (against[-1] and is_spinning) or still_wheel(flight):
        return None
    evidence = "The harder it steered one way, the faster its encoders turned the other."
    return _wiring(_BACKWARDS, evidence, rows.t_s[against][0], "duty")


def _gyro_disagrees(flight: Flight) -> Finding | None:
    rows = flight.rows
    slower_deg_s = np.minimum(abs(rows.turn_deg_s), abs(rows.wheel_turn_deg_s))
    is_turning = slower_deg_s > _TURNING_DEG_S
    against = is_turning & (rows.turn_deg_s * rows.wheel_turn_deg_s < 0)
    if against.sum() < _FEWEST_ROWS:
        return None
    # Once it is under way, a skid or a blocked wheel can set the two at odds for a moment.
    if flight.has_started and (against.sum() < is_turning.sum() / 2 or still_wheel(flight)):
        return None
    return _wiring(
        "A wheel or the gyro is wired backwards, or an encoder is loose.",
        "From its first move, the gyro felt a turn one way while the encoders gave the other.",
        rows.t_s[against][0],
        "turning",
    )


def _turns_backwards(flight: Flight) -> Finding | None:
    """One channel counts whichever way its motor is driven, so only a gyro shows this."""
    rows = flight.rows[flight.rows.t_s < flight.rows.t_s[0] + _SETTING_OFF_S]
    steering = rows.right_duty - rows.left_duty
    against = (abs(steering) > FIRM_DUTY) & (rows.turn_deg_s * np.sign(steering) < -_TURNING_DEG_S)
    if not (flight.log.has_gyro and against.any()):
        return None
    evidence = "As it set off, it steered hard one way, and the gyro felt it turn the other."
    return _wiring(_BACKWARDS, evidence, rows.t_s[against][0], "turning")


def _never_turned(flight: Flight) -> Finding | None:
    found = still_wheel(flight)
    if not found or found.since_s > flight.rows.t_s[0]:
        return None
    return Finding(
        Cause.WIRING,
        f"The {found.name} motor or its encoder seems not to be connected.",
        [found.evidence, "It never turned in this job, which a jammed wheel would explain too."],
        f"See that the wheel turns by hand. {CHECK}",
        found.since_s,
        "duty",
    )


def swapped_sensors(flight: Flight) -> Finding | None:
    if not (flight.spin_fit and flight.spin_fit.is_mirrored):
        return None
    return _wiring(
        "Left and right are swapped in the wiring: the sensors', or else the wheels'.",
        "As the robot spun in the start cell, each side sensor saw what the other should have.",
        flight.spin.t_s[0],
        "sensor-0",
    )


def _did_not_spin(flight: Flight) -> Finding | None:
    """With one wheel backwards, motor and encoder alike, a spin drives it against a wall."""
    spin, code = flight.spin, flight.code
    turned_deg = np.ptp(np.unwrap(spin.heading_deg, period=360)) if spin else 0
    if turned_deg < _LEAST_SPIN_DEG or flight.spin_fit or not _saw_a_wall(flight):
        return None
    steady = [_is_steady(view) for view in views_in(spin[len(spin) // 2 :], flight.log)]
    came_to_a_stop = code in (FaultCode.BAD_START, FaultCode.LOST) and np.mean(steady) > 0.5
    is_refused = code in (FaultCode.BAD_START, FaultCode.BLIND_SENSOR)
    # In a whole turn, each sound sensor sees an opening come and go.
    *_, second, most = sorted([0, *(_swings(view) for view in views_in(spin, flight.log))])
    saw_no_turn = turned_deg > _WHOLE_SPIN_DEG and second < 2 and most <= 2
    if not (came_to_a_stop or (is_refused and saw_no_turn)):
        return None
    return _wiring(
        "The robot did not turn when its wheels did. One is probably wired backwards.",
        "The encoders counted a spin in the start cell, but the sensors' view hardly changed.",
        spin.t_s[0],
        f"sensor-{len(flight.log.mounts) // 2}",
    )


def _saw_a_wall(flight: Flight) -> bool:
    spin, log = flight.spin, flight.log
    if log.light:
        return any(
            spin.sensor(it["sensor"]).max() > _CLEAR_SIGMAS * it["noise"] for it in log.light
        )
    near_mm = _NEAR_CELLS * log.map.geometry.cell_mm
    return any(0 < np.median(spin.sensor(n)) < near_mm for n in log.sensors)


def _is_steady(view: Column) -> bool:
    return bool(np.ptp(np.percentile(view, [15, 85])) <= _STEADY * np.median(view))


def _swings(view: Column) -> int:
    """How often it goes from near its least to near its greatest, or back."""
    least, most = view.min(), view.max()
    if most <= _SWING * least:
        return 0
    share = (view - least) / (most - least)
    return int(np.count_nonzero(np.diff(share[abs(share - 0.5) > 0.2] > 0.5)))
