"""Signs of a gyro that has stuck or drifted, and of trouble on an I2C bus."""

import numpy as np

from mazemouse_firmware.states import FaultCode

from ..rows import is_driven
from .finding import Cause, Finding
from .flight import Flight, stretches
from .named import BUS_ADVICE

_DRIFT_DEG_S = 3.5  # well over its noise, and what warming gives in a run
_MOST_DRIFT_DEG_S = 25  # any more, and the robot was still sliding
_PLAIN_DRIFT_DEG_S = 5.5
_PARTED_DEG_S = (12, 45)  # uneven wheels give less, and a loose encoder more
_STRAIGHT_DEG_S, _FEWEST_ROWS = 40, 7
_APART_S = 2
_RESTS_A_SLIDE = 6  # in one of so many, the robot may still have been turning the other way
_ZEROED_S = 3  # it has just been zeroed, so a turn at rest is a slide


def stuck(flight: Flight) -> Finding | None:
    if FaultCode.STUCK_GYRO not in flight.survived:
        return None
    return Finding(
        Cause.GYRO,
        "The gyro got stuck.",
        ["Its reading stopped changing, so the robot had only its encoders to steer by."],
        "Switch the robot off and on, and check the gyro's supply.",
        chart="turning",
    )


def drifting(flight: Flight, fewest_rests: int = 3) -> Finding | None:
    """Nearly each time that the gyro felt a turn at rest, it was the same way."""
    rests = [rest for rest in turns_at_rest(flight) if rest[0] > _ZEROED_S]
    if len(rests) < fewest_rests:
        return None
    (first_s, _), (last_s, last_deg_s) = rests[0], rests[-1]
    contrary = sum(rate * last_deg_s < 0 for _, rate in rests)
    if last_s - first_s < _APART_S or contrary > len(rests) // _RESTS_A_SLIDE:
        return None
    evidence = f"With both wheels still, it felt a turn of {abs(last_deg_s):.0f} degrees a second."
    return _drifted(evidence, first_s)


def parts_from_wheels(flight: Flight) -> Finding | None:
    """On the straights it felt one steady turn, which the wheels did not. A skid comes and goes."""
    rows = flight.before[abs(flight.before.turn_demand_deg_s) < _STRAIGHT_DEG_S]
    if not (flight.log.has_gyro and flight.has_started) or len(rows) < _FEWEST_ROWS:
        return None
    apart_deg_s = abs(float(np.median(rows.turn_deg_s - rows.wheel_turn_deg_s)))
    if not _PARTED_DEG_S[0] < apart_deg_s < _PARTED_DEG_S[1]:
        return None
    evidence = (
        f"On the straights, it and the wheels differed by {apart_deg_s:.0f} degrees a second."
    )
    return _drifted(evidence, rows.t_s[0])


def _drifted(evidence: str, t_s: float) -> Finding:
    return Finding(
        Cause.GYRO,
        "The gyro's zero has probably drifted.",
        [evidence],
        "Let the robot warm up for a minute before a run. If that is no help, change the gyro.",
        t_s,
        "turning",
    )


def may_have_drifted(flight: Flight) -> Finding | None:
    """Two rests are enough, if the drift is plain."""
    is_plain = any(abs(rate) > _PLAIN_DRIFT_DEG_S for _, rate in turns_at_rest(flight))
    return drifting(flight, fewest_rests=2) if is_plain and flight.has_started else None


def turns_at_rest(flight: Flight) -> list[tuple[float, float]]:
    """When the robot stood still and yet the gyro clearly felt a turn, and how fast a one."""
    rows = flight.rows
    is_moving = is_driven(rows) | (rows.speed_mm_s != 0) | (rows.wheel_turn_deg_s != 0)
    rests = [rows[rest] for rest in stretches(~is_moving)]
    rates = [(float(rest.t_s[0]), float(np.median(rest.turn_deg_s))) for rest in rests]
    return [(t_s, rate) for t_s, rate in rates if _DRIFT_DEG_S < abs(rate) < _MOST_DRIFT_DEG_S]


def upset_bus(flight: Flight) -> Finding | None:
    """The log does not say when, so this is only for a failure that nothing else explains."""
    if FaultCode.STUCK_BUS in flight.survived:
        evidence = "A chip held it during this job, and the robot had to stop and free it."
    elif FaultCode.BUS_GLITCH in flight.survived:
        evidence = "Some transfers failed during this job."
    else:
        return None
    finding = "Trouble on the I2C bus probably left the robot without its sensors for a moment."
    return Finding(Cause.I2C_BUS, finding, [evidence], BUS_ADVICE)
