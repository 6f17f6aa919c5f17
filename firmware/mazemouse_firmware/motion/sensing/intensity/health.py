"""Tells a light sensor that has gone dark from one that looks through an opening.

It asks only whether any light comes back, so no wall's shade matters. One reading cannot tell, so
a sensor that is dark when it should not be, or when the robot is about to rely on it, is tried.
"""

from ....const import const
from ....maze.directions import left_of, right_of
from ....states import FaultCode
from ...estimate.ray import MAPPED_WALL
from ...units import FILTER_MM, HALF_CELL, TURN, UNIT_BITS, to_length, wrapped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ....drivers.rangers.pulsed import PulsedSensors
    from ....maze.walls import Maze
    from ...tick.pose import Pose
    from .beam import Beam

_LIT_SIGMAS = const(4)  # of noise
_GLIMMER_SIGMAS = const(2)  # enough in a single reading
_FLICKER_SHARE = const(
    80
)  # the noise is at least one part in this of the room's light, as it is now
_DULLEST = const(4)  # a wall sends back at least one part in this of the usual light
_NEAR = 150 * FILTER_MM
_BETWEEN_CASTS = to_length(25)
_DARK_WALLS = const(2)  # one might be wrong in the map
# Within this, a side sensor passes a post, and a front one that has worked would have seen a wall.
_MOST_DARK = to_length(330)
_MOST_DARK_TURNS = (TURN // 7, TURN // 3)  # a front sensor's, past a corner, and a side sensor's
_POST_SLACK = 25 * FILTER_MM


class Health:
    """Of one beam. It `is_suspect` if it has missed light that should have come."""

    def __init__(self, beam: "Beam", drivers: "PulsedSensors", pose: "Pose") -> None:
        self.beam = beam
        self._drivers = drivers
        self._pose = pose
        self.note_light()

    def note_light(self) -> None:
        pose = self._pose
        self._x, self._y, self._heading = pose.x, pose.y, pose.heading
        self._travelled = self._cast_at = pose.travelled
        self._turned = pose.turned
        self._dark_walls, self._dark_side = 0, -1
        self.is_suspect = self.has_turned_to_look = False  # since it was last lit

    def reading(self) -> int:
        beam = self.beam
        return beam.edge.smoothed if beam.edge else self._drivers.readings[beam.number]

    def floor(self, sigmas: int) -> int:
        """The most that it may read with no light."""
        flicker = self._drivers.dark[self.beam.number] // _FLICKER_SHARE
        return max(self.beam.noise, flicker) * sigmas

    def has_failed(self, maze: "Maze | None") -> bool:
        """Call every few milliseconds. True once it has missed walls that the map knows."""
        pose = self._pose
        if self.reading() > self.floor(_LIT_SIGMAS):
            self.note_light()
            return False
        if abs(wrapped(pose.turned - self._turned)) > _MOST_DARK_TURNS[abs(self.beam.hand)]:
            self.is_suspect = True
        if maze and abs(wrapped(pose.travelled - self._cast_at)) > _BETWEEN_CASTS:
            self._look_for_wall(maze)
        return self._dark_walls >= _DARK_WALLS

    def is_in_doubt(self, position: "tuple[int, int] | None", heading: int, way: int) -> bool:
        """Whether it must show that it works before the robot leaves its cell that way.

        `position` is the cell's, if its walls have only just been read.
        """
        beam = self.beam
        if self.is_suspect or not position:
            return self.is_suspect
        is_long_dark = wrapped(self._pose.travelled - self._travelled) > _MOST_DARK
        is_dark = self.reading() <= self.floor(_GLIMMER_SIGMAS)
        if not beam.hand:
            return way == heading and is_dark and (is_long_dark or not self.has_turned_to_look)
        if not is_dark or way != (left_of(heading) if beam.hand > 0 else right_of(heading)):
            return is_long_dark
        # At a true opening, the last light came from a post at its end, as the robot drove by.
        beam.start_from(self._x, self._y, self._heading)
        beam.ray.meet(position[0], position[1], way)
        return self.has_turned_to_look or abs(abs(beam.ray.spot) - HALF_CELL) > _POST_SLACK

    def complaint(self) -> "tuple[str, str, int]":
        sensor = self.beam.number
        cause = f"the {self._drivers.mounts[sensor].name} sensor has gone dark"
        return FaultCode.DARK_SENSOR, cause, sensor

    def _look_for_wall(self, maze: "Maze") -> None:
        beam, ray, pose = self.beam, self.beam.ray, self._pose
        self._cast_at = pose.travelled
        beam.start_from(pose.x, pose.y, pose.heading)
        if ray.follow(maze, _NEAR) == MAPPED_WALL and self._dark_side != 4 * ray.cell + ray.way:
            usual = (
                beam.reading_at(max(ray.distance, _NEAR // 2)) * ray.cos_incidence
            ) >> UNIT_BITS
            if usual > _DULLEST * self.floor(_LIT_SIGMAS):
                self._dark_walls, self._dark_side = self._dark_walls + 1, 4 * ray.cell + ray.way
                self.is_suspect = True
