"""Signs that a sound robot was beaten by the hall: its light, or its walls."""

import numpy as np

from mazemouse_firmware.motion.sensing.intensity.detector import FULL_SCALE
from mazemouse_firmware.states import FaultCode

from ...mazes.cell_lists import SIDES
from ...robot.link.records import Phase
from .finding import Cause, Finding
from .flight import Flight
from .optics import NEAR_THE_TOP
from .shades import extremes_of

_DAZZLED = 2 / 3 * FULL_SCALE  # by the room's light alone
_BRIGHT, _VERY_BRIGHT = FULL_SCALE / 2, 0.6 * FULL_SCALE
_COULD_NOT_SEE = (FaultCode.BLIND_SENSOR, FaultCode.BAD_START, FaultCode.UNREAD_WALL)
_DULL_RATIO = 2.5  # of two walls' shades. The robot copes with 2, as usual batches differ
_EVEN_RATIO, _FEWEST_WALLS = 1.9, 3
_SLIDING_MM = 20  # of corrections. A robot so far out of place misjudges every shade
_CLIPPED_SHARE = 0.5  # of the first spin. A sound sensor clips only close to a wall
_SEES_SHARE = 0.2  # of the best sensor's greatest reading
_OWN_WALL_MM = 14  # a ranger reads a wall at least this much nearer than the axle is. Not a post
_POSTS_SHARE = 0.08  # of a spin's readings. One wall gives twice as many
_GIVE_IT_A_WALL = (
    "Put a wall behind it, or first run 'mazemouse robot calibrate' in a cell that has walls."
)
_SHADE_IT = "Keep sunlight and spotlights off the maze, or put a sleeve on each detector."


def dazzled(flight: Flight) -> Finding | None:
    """It explains any complaint of a sensor."""
    light = max(flight.log.light, key=lambda light: light["dark"], default=None)
    if not light or light["dark"] <= _DAZZLED:
        return None
    is_everywhere = np.median([it["dark"] for it in flight.log.light]) > _BRIGHT
    is_harmless = _has_coped(flight) and light["dark"] < NEAR_THE_TOP
    if flight.sensor_at_fault != light["sensor"] and (is_harmless or not is_everywhere):
        return None
    name = flight.sensor_name(light["sensor"])
    return Finding(
        Cause.CLIPPED_SENSOR,
        f"The {name} sensor is clipped: the room's light leaves it no range.",
        [_ambient(light["dark"])],
        _SHADE_IT,
        chart=f"sensor-{light['sensor']}",
    )


def bright_light(flight: Flight) -> Finding | None:
    """A sensor that the robot has blamed is cleared only if it saw about as much as the others."""
    lights, spin = flight.log.light, flight.spin
    if flight.sensor_at_fault is not None:
        peaks = {it["sensor"]: spin.sensor(it["sensor"]).max(initial=0) for it in lights}
        saw = peaks.get(flight.sensor_at_fault, 0) > _SEES_SHARE * max(peaks.values(), default=0)
        if flight.code != FaultCode.BLIND_SENSOR or not saw:
            return None
    light = max(lights, key=lambda light: light["dark"], default=None)
    most = _BRIGHT if flight.code in _COULD_NOT_SEE else _VERY_BRIGHT
    if not light or light["dark"] <= most or _has_coped(flight):
        return None
    return Finding(
        Cause.BRIGHT_LIGHT,
        "The room's light is probably too bright for the sensors.",
        [_ambient(light["dark"]), "That leaves little range for a wall, and adds noise."],
        _SHADE_IT,
        chart=f"sensor-{light['sensor']}",
    )


def _has_coped(flight: Flight) -> bool:
    """A fast run follows a search in the same light."""
    return flight.log.phase_at(flight.trouble_s) == Phase.FAST


def _ambient(dark: int) -> str:
    return f"With its emitter off a sensor reads {dark}, of {FULL_SCALE} at most."


def no_wall(flight: Flight) -> Finding | None:
    if flight.code != FaultCode.NO_WALL:
        return None
    return Finding(
        Cause.NO_WALL,
        "The start cell has no wall for the robot to calibrate on.",
        ["It found none near the start, and has no stored calibration that would do."],
        _GIVE_IT_A_WALL,
    )


def began_with_no_wall(flight: Flight) -> Finding | None:
    """A robot with rangers sets off all the same."""
    spin, sensors = flight.spin, flight.log.sensors
    if not (flight.log.has_ranges and spin and flight.was_searching):
        return None
    near_mm = flight.log.map.geometry.face_mm - _OWN_WALL_MM
    if np.mean([spin.sensor(n) < near_mm for n in sensors]) > _POSTS_SHARE:
        return None
    return Finding(
        Cause.NO_WALL,
        "The robot probably went astray because the start cell has no wall to calibrate on.",
        ["As it spun there, no sensor saw a wall nearby."],
        _GIVE_IT_A_WALL,
    )


def dull_walls(flight: Flight) -> Finding | None:
    dull, bright = extremes_of(flight.walls)
    is_telling = flight.was_searching and flight.shifted_mm <= _SLIDING_MM
    if not is_telling or _was_calibrated_clipped(flight) or bright.shade < _DULL_RATIO * dull.shade:
        return None
    names = [
        "the {} wall of cell {},{}".format(SIDES[wall.side[2]], *wall.side[:2])
        if wall.side
        else "the start cell's brightest wall"
        for wall in (dull, bright)
    ]
    return Finding(
        Cause.DULL_WALLS,
        "Some walls are so much duller than others that the robot misjudged where they were.",
        [
            f"For its distance, {names[0]} gave {dull.shade / bright.shade:.0%} of the light of "
            f"{names[1]}."
        ],
        "Clean the dull walls or change them, in the start cell above all.",
    )


def _was_calibrated_clipped(flight: Flight) -> bool:
    """The sides' shades are then on a wrong scale."""
    spin = flight.spin
    return bool(spin) and any(
        np.mean(spin.sensor(it["sensor"]) + it["dark"] > NEAR_THE_TOP) > _CLIPPED_SHARE
        for it in flight.log.light
    )


def has_doubtful_walls(flight: Flight) -> bool:
    """Too little to blame the walls, but enough to stop a guess at anything else."""
    missed_at_start = any(cell == flight.log.map.start for cell, _ in flight.log.rim_openings)
    return missed_at_start or sum(it.glances for it in flight.sides_seen if it.is_doubtful) > 1


def has_even_walls(flight: Flight) -> bool:
    """Whether it has seen enough of them, and all alike, to put them above suspicion."""
    dull, bright = extremes_of(flight.walls)
    return len(flight.walls) >= _FEWEST_WALLS and bright.shade < _EVEN_RATIO * dull.shade
