"""Signs of a sensor that is clipped, blind, bent or has failed."""

import numpy as np

from mazemouse_firmware.motion.sensing.intensity.detector import FULL_SCALE
from mazemouse_firmware.states import FaultCode

from ...robot.sensor_models import FARTHEST_RANGE_MM
from .finding import Cause, Finding
from .flight import Flight
from .hall import bright_light
from .optics import NEAR_THE_TOP

_MOSTLY = 0.65  # of its readings. A sound sensor may clip in half of a spin, close to the walls
_OFTEN = 0.45  # of those of a search, in which there is not always a wall
_SHORT_SPIN = 0.6  # of the angle that it reckoned
_FEWEST_MISSES = 6
_LEAST_SIGMAS = 7  # of a wall, over the noise
_BAD_SPINS = (FaultCode.STALLED, FaultCode.OFF_HEADING)
_FAILURES = (FaultCode.DARK_SENSOR, FaultCode.SILENT_SENSOR)
_SURE_BEND_DEG, _LEARNT_BEND_DEG = 14, 10
_TRIM_IT = "Keep the sun off it, and set its trimmer again with 'mazemouse robot check'."
_WATCH_IT = "Watch it with 'mazemouse robot sensors' as you move a card before it."


def clipped(flight: Flight) -> Finding | None:
    rows, most = (flight.before, _OFTEN) if flight.has_started else (flight.spin, _MOSTLY)
    for light in flight.log.light if rows else ():
        sensor = light["sensor"]
        name, chart = flight.sensor_name(sensor), f"sensor-{sensor}"
        share = np.mean(rows.sensor(sensor) > max(NEAR_THE_TOP - light["dark"], FULL_SCALE / 3))
        if share > most and (flight.has_started or not _spin_explains(flight, sensor)):
            return Finding(
                Cause.CLIPPED_SENSOR,
                f"The {name} sensor is clipped: so bright that near and far walls read alike.",
                [f"{share:.0%} of its readings were at the top of its range."],
                "Give its detector a smaller load resistor, or its emitter a larger one.",
                chart=chart,
            )
    return None


def _spin_explains(flight: Flight, sensor: int) -> bool:
    """Its view was a sound sensor's, or the robot hardly turned from a wall that was near."""
    fit = flight.spin_fit
    return bool(fit and (fit.bends_deg[sensor] is not None or fit.turn_scale < _SHORT_SPIN))


def blind(flight: Flight) -> Finding | None:
    """It has seen nothing since the job began, unless the room's light is to blame."""
    sensor = flight.sensor_at_fault
    if sensor not in flight.log.sensors or not (evidence := _said_to_be_blind(flight, sensor)):
        return None
    return bright_light(flight) or Finding(
        Cause.BLIND_SENSOR,
        f"The {flight.sensor_name(sensor)} sensor is blind.",
        evidence,
        _trim(flight, sensor) + f"{_WATCH_IT} Check its wires, and that nothing covers it.",
        chart=f"sensor-{sensor}",
    )


def failed(flight: Flight) -> Finding | None:
    """It worked in the start cell, and then stopped."""
    for sensor in flight.log.sensors if flight.has_started else ():
        is_named = flight.sensor_at_fault == sensor and flight.code in _FAILURES
        said = [flight.its_word] if is_named else []
        if evidence := said or (flight.code not in _FAILURES and _went_blind(flight, sensor)):
            return Finding(
                Cause.FAILED_SENSOR,
                f"The {flight.sensor_name(sensor)} sensor stopped working.",
                evidence,
                _trim(flight, sensor)
                + f"{_WATCH_IT} Move its wires as you watch, to find one that is loose.",
                chart=f"sensor-{sensor}",
            )
    return None


def _trim(flight: Flight, sensor: int) -> str:
    has_trimmer = "trip_mm" in flight.log.mounts[sensor]
    return f"{_TRIM_IT} " if has_trimmer else ""


def _said_to_be_blind(flight: Flight, sensor: int) -> list[str]:
    if flight.code in _FAILURES and not flight.has_started:
        return [flight.its_word]
    if flight.code != FaultCode.BLIND_SENSOR:
        return []
    evidence = ["The robot could not make out the start cell's walls with it."]
    if flight.spin and flight.log.light:
        peaks = [flight.spin.sensor(n).max() for n in flight.log.sensors]
        evidence.append(
            f"In a whole turn it read {peaks[sensor]:.0f} at most; the best sensor read "
            f"{max(peaks):.0f}."
        )
        if max(peaks) < _LEAST_SIGMAS * max(light["noise"] for light in flight.log.light):
            evidence.append("No sensor saw a wall, so see first that the start cell has one.")
    return evidence


def _went_blind(flight: Flight, sensor: int) -> list[str]:
    """From some moment to the end it saw nothing, even as the robot spun to find itself."""
    rows = flight.rows
    readings, expected = rows.sensor(sensor), rows.sensor(sensor, "expected")
    if not (expected > 0).any() or not (flight.log.light or flight.log.has_ranges):
        return []
    if flight.log.light:
        sees = readings > 0.15 * np.median(expected[expected > 0])
    else:
        sees = (readings > 0) & (readings < FARTHEST_RANGE_MM)
    since = rows.t_s > rows.t_s[sees].max(initial=-1)
    misses = since & (expected > 0)
    turned_deg = np.ptp(np.unwrap(rows.heading_deg[since], period=360)) if since.any() else 0
    if misses.sum() < _FEWEST_MISSES or turned_deg < 120:
        return []
    return [
        f"From {rows.t_s[since][0]:.1f} s on it saw no wall, whichever way the robot faced.",
        f"It read about {np.median(readings[misses]):.0f} where the map promised "
        f"{np.median(expected[misses]):.0f}.",
    ]


def bent(flight: Flight) -> Finding | None:
    # Once it has started, the spin is thinned, and the robot has passed its own tests of it.
    is_telling = not flight.has_started and flight.code not in _BAD_SPINS
    fitted = flight.spin_fit.bends_deg if is_telling and flight.spin_fit else []
    bends = {n: deg for n, deg in enumerate(fitted) if deg and abs(deg) >= _SURE_BEND_DEG}
    how = "As the robot spun in the start cell, it saw the walls at the wrong times."
    if flight.has_started:
        how = "The robot had learnt so from the walls."
        for light in flight.log.light:
            bend_deg = light["aim_deg"] - flight.log.mounts[light["sensor"]]["aim_deg"]
            if abs(bend_deg) >= _LEARNT_BEND_DEG:
                bends[light["sensor"]] = bend_deg
    if not bends:
        return None
    sensor, bend_deg = max(bends.items(), key=lambda bend: abs(bend[1]))
    aim_deg = flight.log.mounts[sensor]["aim_deg"]
    hand = "left" if bend_deg > 0 else "right"
    finding = f"The {flight.sensor_name(sensor)} sensor is bent to the {hand}."
    aims = f"It points at about {aim_deg + bend_deg:.0f} degrees; the profile says {aim_deg:.0f}."
    return _bent(finding, [aims, how], sensor)


def said_to_be_bent(flight: Flight) -> Finding | None:
    """The robot's own word, for when nothing in the log explains that away."""
    sensor = flight.sensor_at_fault
    if flight.code != FaultCode.BENT_SENSOR or sensor not in flight.log.sensors:
        return None
    if "trip_mm" in flight.log.mounts[sensor]:
        finding = "The on/off sensors are wired to the wrong pins, or a trimmer is far out."
        advice = "Run 'mazemouse robot check' in the maze's light, which finds either."
        return Finding(Cause.WIRING, finding, [flight.its_word], advice, chart=f"sensor-{sensor}")
    bend_deg = _fitted_bend_deg(flight, sensor)
    if bend_deg is not None and abs(bend_deg) <= _LEARNT_BEND_DEG:
        return None
    doubt = "Crossed wires can look the same, and 'mazemouse robot check' finds those."
    finding = f"The {flight.sensor_name(sensor)} sensor may be bent."
    return _bent(finding, [flight.its_word, doubt], sensor)


def _fitted_bend_deg(flight: Flight, sensor: int) -> float | None:
    """None unless its view of the start cell was a sound sensor's."""
    return flight.spin_fit.bends_deg[sensor] if flight.spin_fit else None


def _bent(finding: str, evidence: list[str], sensor: int) -> Finding:
    advice = "Straighten it, or give its true aim in the profile. Then calibrate again."
    return Finding(Cause.BENT_SENSOR, finding, evidence, advice, chart=f"sensor-{sensor}")
