"""Finds what went wrong first in a failed job, from what the robot stored of it.

A confident wrong answer is worse than none. So a check needs evidence of its own cause, and the
robot's word is taken unless the log contradicts it.
"""

from ...mazes.geometry import describe_geometry
from ...robot.link.records import Fault, Status
from ..log import Log
from . import gyro, hall, motors, no_encoders, sensors, settings, wheels, wiring
from .finding import Cause, Diagnosis, Finding
from .flight import Flight
from .named import named

__all__ = ["Cause", "Diagnosis", "diagnose", "in_words"]

# Each of these explains whatever followed, and can pass for those below it.
_LASTING_FAULTS = (
    wiring.miswired,
    sensors.clipped,
    hall.dazzled,
    sensors.failed,
    hall.no_wall,
    sensors.blind,
    gyro.stuck,
    wheels.wrong_scale,
    gyro.drifting,
    gyro.parts_from_wheels,
    sensors.bent,
)
# Each of these brings on the others, so the earliest is the cause.
_MISHAPS = (motors.blocked, motors.at_full_duty, wheels.skid_by_gyro, settings.wrong_maze)
_GUESSES = (
    motors.too_weak,
    sensors.said_to_be_bent,
    wheels.said_to_be_wrong,
    hall.began_with_no_wall,
    gyro.may_have_drifted,
    gyro.upset_bus,
    wheels.likely_skid,
    hall.bright_light,
)
# A robot with no encoders logs a model of its wheels, which would only mislead these.
_BY_ENCODERS = (wheels.wrong_scale, gyro.parts_from_wheels, motors.blocked, wheels.skid_by_gyro)
_DEAD_ENDS = (Status.NO_ROUTE, Status.WALL_FOLLOWER_LOOP, Status.TIMEOUT)


def diagnose(log: Log | None, fault: Fault | None = None) -> Diagnosis | None:
    """None if the job went well, or its status says all that there is to say.

    A job that is cut off leaves no log, so give its `fault` too, if that is known.
    """
    if fault and not (log and log.fault and log.job == fault.get("job")):
        found = named(fault)
        return found and _diagnosis(found, fault.get("job", 0), None)
    if log is None:
        return None
    flight = Flight(log)
    if flight.has_crashed:
        found = named(log.fault) or _first_cause(flight) or _unknown(flight)
    elif log.summary["status"] in _DEAD_ENDS:
        found = flight.first_of(wiring.swapped_sensors, settings.wrong_maze)
    else:
        found = None
    if found is None:
        return None
    t_s = flight.trouble_s if found.t_s is None else found.t_s
    return _diagnosis(found, log.job, round(float(t_s), 3))


def in_words(diagnosis: Diagnosis) -> list[tuple[str, str]]:
    """Labels and lines, for a terminal."""
    return [
        ("Diagnosis", diagnosis["finding"]),
        *(("" if n else "Evidence", line) for n, line in enumerate(diagnosis["evidence"])),
        ("Try", diagnosis["advice"]),
    ]


def _diagnosis(found: Finding, job: int, t_s: float | None) -> Diagnosis:
    return Diagnosis(
        cause=found.cause,
        finding=found.finding,
        evidence=found.evidence,
        advice=found.advice,
        job=job,
        t_s=t_s,
        chart=found.chart,
    )


def _first_cause(flight: Flight) -> Finding | None:
    unfit = () if flight.log.has_encoders else _BY_ENCODERS
    if unfit and (found := flight.first_of(no_encoders.failed_trial, no_encoders.blocked)):
        return found
    if found := flight.first_of(*(check for check in _LASTING_FAULTS if check not in unfit)):
        return found
    mishaps = filter(None, (check(flight) for check in _MISHAPS if check not in unfit))
    mishap = min(mishaps, key=lambda found: found.t_s or 0, default=None)
    if mishap and mishap.cause == Cause.BLOCKED_WHEEL:
        return mishap
    # A robot that dull walls have led astray runs into one, which strains and skids its wheels.
    return hall.dull_walls(flight) or mishap or flight.first_of(*_GUESSES)


def _unknown(flight: Flight) -> Finding:
    evidence = [f"The robot stopped because {flight.cause}."] if flight.cause else []
    if flight.was_lost and flight.has_started:
        evidence.append("A skid, a knock, a dull wall or a lamp could each have done that.")
    if flight.was_lost:
        evidence.append(f"It was set up for {describe_geometry(flight.log.map.geometry)}.")
    return Finding(
        Cause.UNKNOWN,
        "The log does not show what went wrong.",
        evidence,
        "Look at the last seconds with --report. If it happens again, run 'mazemouse robot check'.",
    )
