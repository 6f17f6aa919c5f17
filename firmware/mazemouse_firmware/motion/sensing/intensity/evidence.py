"""Judges a cell's walls from light sensors, by what each would read with a wall and without.

A wall's shade is not known until it has been seen, so the limits are set by the brightest batch:
a dull wall reads half as much as one of those, and one of those seen through an opening a quarter.
"""

from math import sqrt

from ....maze.directions import STEP_X, STEP_Y, left_of, right_of
from ....maze.walls import OPEN, UNKNOWN, WALL
from ....tasks import until
from ...drive import LIKELY_OPEN
from ...estimate.wall_reader import WallReader
from ...units import (
    FILTER_MM,
    SCALED_MM,
    TO_FILTER_BITS,
    TURN,
    WALL_FACE,
    to_length,
    wrapped,
)
from .average import Average
from .detector import CLIPPING, LIT_SIGMAS, noise_of_mean
from .response import REFERENCE_MM, from_log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...tick.pose import Pose
    from ...tick.pulse_sampler import PulseSampler
    from ...tick.sampler import Snapshot
    from .beam import Beam
    from .shades import Shades

# As percentages of a bright wall's reading. Even an opening sends back light from other walls.
_SURELY_WALL, _SURELY_OPEN, _SURELY_OPEN_AT_FIRST = 36, 31, 23
_TOO_BRIGHT = 180  # the robot must be off its line
_SURELY_MORE, _SURELY_MORE_AT_FIRST = 150, 240  # than the wall beyond an opening reads
_EARLIEST_SPOT, _LATEST_SPOT = -62 * SCALED_MM, 35 * SCALED_MM  # ahead of a side's middle
_SPOT_PER_SIGMA = 6 * FILTER_MM  # for each mm, since its heading is then unsure too
# A sensor that reads nothing worked a moment ago if it saw a post, or a corner in a turn.
_LATELY = 125 * SCALED_MM << TO_FILTER_BITS
_BY_THE_POST = 20 * SCALED_MM
_FARTHEST_CLEAR = to_length(1400)
_DULLEST_SHARE = 0.5
_SWEEP = TURN // 50
_BETWEEN_LOOKS = to_length(14)  # while a side is still unsure
_CAREFUL_LOOK = 75 * SCALED_MM  # farther than a wall faced from the middle of the cell


class IntensityReader(WallReader):
    """On the move, it reads three sides at a look, and looks again while one is unsure."""

    def begin(self) -> None:
        self.model.sampler.walls.is_wanted, self._is_judged = True, False

    def take_evidence(self, heading: int) -> bool:
        model = self.model
        sampler, look = model.sampler, model.sampler.walls
        if not (look.is_wanted or self._is_judged):
            self._is_judged = True
            return not read_walls(
                self.walls, sampler, model.beams, model.shades, self.position, heading
            )
        since = wrapped(model.control.pose.travelled - look.travelled)
        if self._is_judged and since > _BETWEEN_LOOKS:
            look.is_wanted, self._is_judged, sampler.is_looking = True, False, True
        return bool(model.control.is_resting())

    async def look_squarely(self, heading: int) -> None:
        """From there, a wall reads ten times what a gap does."""
        front, pose = self.model.beams[1], self.model.control.pose
        distance = WALL_FACE - round(FILTER_MM * self.model.mounts[front.number].x_mm)
        average = Average(front, front.reading_at(distance + _CAREFUL_LOOK))
        await until(average.is_over)
        if abs(average.mean - average.threshold) > 2 * average.noise and average.count:
            self.walls[heading] = WALL if average.mean > average.threshold else OPEN
        if self.walls[heading] == OPEN:
            _note_clear(front, pose, average.mean, average.noise)
        if average.mean > (LIT_SIGMAS - 1) * average.noise:
            front.note_light(pose)
        elif wrapped(pose.travelled - front.lit_travelled) > _BETWEEN_LOOKS:
            front.is_suspect = True


def read_walls(
    walls: "list[int]",
    sampler: "PulseSampler",
    beams: "list[Beam]",
    shades: "Shades",
    position: "tuple[int, int]",
    way: int,
) -> bool:
    """Fill in the unknown sides of a cell that is being entered by `way`. False if it is astray.

    A turn may hang on it, so it is brief.
    """
    look, delay_ticks = sampler.walls, sampler.sides[0].delay_ticks + sampler.look_samples
    # A robot that is unsure of its pose may still be lighting the post.
    earliest = min(_EARLIEST_SPOT + int(_SPOT_PER_SIGMA * beams[0].filter.sigma_mm()), 0)
    for beam, side in ((beams[0], left_of(way)), (beams[2], right_of(way))):
        if walls[side] != UNKNOWN:
            continue
        beam.start_before(look, delay_ticks * look.step, delay_ticks * look.turn)
        reading, noise = look.readings[beam.number], beam.smoothed_noise()
        wall = _expected(beam, shades, position, side)
        if 100 * (reading - 3 * noise) > _TOO_BRIGHT * wall * (1 + shades.are_few()):
            walls[left_of(way)] = walls[right_of(way)] = UNKNOWN
            return False
        along = -beam.hand * beam.ray.spot
        if earliest < along < _LATEST_SPOT:
            beyond = _expected(beam, shades, position, way) if 3 * reading > wall else 0
            walls[side] = _judge(beam, reading, noise, wall, beyond, shades)
            if walls[side] == LIKELY_OPEN and _has_seen_post(beam, look, along):
                walls[side] = OPEN
    if walls[way] == UNKNOWN:
        walls[way] = _read_front(sampler, beams[1], shades, position, way)
    return True


def _has_seen_post(beam: "Any", look: "Snapshot", along: int) -> bool:
    """Whether it was lit lately, in a turn, or else went dark where a wall would end."""
    if abs(wrapped(look.turned - beam.lit_turned)) > _SWEEP:
        return wrapped(look.travelled - beam.lit_travelled) < _LATELY
    edge = along - (wrapped(look.travelled - beam.edge.travelled) >> TO_FILTER_BITS)
    return abs(edge + WALL_FACE) < _BY_THE_POST


def _read_front(
    sampler: "PulseSampler", front: "Beam", shades: "Shades", position: "tuple[int, int]", way: int
) -> int:
    look, noise = sampler.walls, noise_of_mean(front.noise, sampler.look_samples)
    front.start_from(look.x, look.y, look.heading)
    reading, wall = look.readings[front.number], _expected(front, shades, position, way)
    reached = look.travelled + (front.ray.distance << TO_FILTER_BITS)
    beyond = 0
    if 3 * reading > wall:
        beyond = _expected(
            front, shades, (position[0] + STEP_X[way], position[1] + STEP_Y[way]), way
        )
    verdict = _judge(front, reading, noise, wall, beyond, shades)
    if verdict != LIKELY_OPEN:
        return verdict
    has_swept = abs(wrapped(look.turned - front.lit_turned)) > _SWEEP
    if has_swept and wrapped(look.travelled - front.lit_travelled) < _LATELY:
        _note_clear(front, look, reading, noise)
        return OPEN
    return OPEN if _is_clear(front, look, reached) else verdict


def _note_clear(front: "Beam", pose: "Pose | Snapshot", reading: int, noise: int) -> None:
    """So little light, from a front sensor that works, shows the way clear for some cells."""
    share = _DULLEST_SHARE * front.nominal_reading() / (max(reading, 0) + 3 * noise + 1)
    length = min(to_length(REFERENCE_MM * sqrt(share)), _FARTHEST_CLEAR)
    if not _is_clear(front, pose, pose.travelled + length):
        front.clear_travelled, front.clear_turned = pose.travelled + length, pose.turned


def _is_clear(front: "Beam", pose: "Pose | Snapshot", travelled: int) -> bool:
    """Whether an earlier reading showed no wall ahead, up to that reading of the odometer."""
    is_same_way = abs(wrapped(pose.turned - front.clear_turned)) < 2 * _SWEEP
    return is_same_way and 0 < wrapped(front.clear_travelled - travelled) < _FARTHEST_CLEAR


def _expected(beam: "Beam", shades: "Shades", position: "tuple[int, int]", way: int) -> int:
    beam.ray.meet(position[0], position[1], way)
    return from_log(beam.log_reading() + shades.brightest)


def _judge(beam: "Beam", reading: int, noise: int, wall: int, beyond: int, shades: "Shades") -> int:
    """`beyond` is what a bright wall would send back through an opening."""
    surely_more, surely_open = _SURELY_MORE, _SURELY_OPEN
    if shades.are_few():
        surely_more, surely_open = _SURELY_MORE_AT_FIRST, _SURELY_OPEN_AT_FIRST
    if 100 * (reading - 3 * noise) > max(_SURELY_WALL * wall, surely_more * beyond):
        return WALL
    if 100 * (reading + 2 * noise) > surely_open * wall or beam.dark > CLIPPING - wall:
        return UNKNOWN
    return OPEN if reading > 2 * noise else LIKELY_OPEN
