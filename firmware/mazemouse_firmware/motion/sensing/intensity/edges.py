"""Fixes from posts. Where a side beam slides off a post or a wall's end, its reading drops.

That moment does not depend on the wall's shade, works on diagonals, and is all that a stretch
with no walls has to offer.
"""

from ....const import made_at_boot
from ....maze.directions import EAST, NORTH
from ...units import (
    CELL,
    HALF_CELL,
    MM,
    POST,
    RADIAN,
    SCALED_MM,
    SLOPE_ONE,
    TO_FILTER_BITS,
    UNIT_BITS,
    lever_slope,
    wrapped,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ....maze.walls import Maze
    from ...estimate.pose_filter import PoseFilter
    from ...tick.control import Control

_NEAREST, _USUAL_REACH, _FARTHEST = 40 * SCALED_MM, 90 * SCALED_MM, 150 * SCALED_MM  # of a post
# Of the tick's travel, on a straight and in a turn, after which an edge is stale.
_MOST_SINCE = (120 * MM, 60 * MM)

_SIGMA = round(1.8 * SCALED_MM)
_BLUR = 40 * SCALED_MM  # more, were the noise as great as the reading
_TURN_PER_SWEEP = round(RADIAN / _USUAL_REACH)
_FAINTEST_POST = 5  # times less than a bright wall, square on. Less came from farther off
_LEAST_HEIGHT = 6  # times the noise
_ALWAYS_BELIEVED, _NEVER_BELIEVED = 27 * SCALED_MM, 75 * SCALED_MM
_IN_TURN = (-14 * SCALED_MM, 30 * SCALED_MM)  # any farther out, and a wall has slanted away
_OUT_OF_PLACE = (16 * SCALED_MM, 45 * SCALED_MM)  # any farther, and it was no post


@made_at_boot
class Edges:
    """An edge comes a little before or after the post's corner, by the beam's width and the post's
    shade. The robot learns that overrun, for a wall's end and for a lone post.
    """

    def __init__(self, pose_filter: "PoseFilter", control: "Control") -> None:
        self._filter, self._kalman = pose_filter, pose_filter.kalman
        self._control = control
        self.overrun_states = (self._kalman.add_state(), self._kalman.add_state())

    def measure(self, beam: "Any", maze: "Maze") -> bool:
        """Update the filter by the edge that was found. False if its post is out of place."""
        snapshot, tracker, edge = self._filter.snapshot, self._control.tracker, beam.edge
        since, noise = wrapped(snapshot.travelled - edge.travelled), beam.smoothed_noise()
        fits, is_fresh = True, since <= _MOST_SINCE[tracker.curvature != 0]
        if tracker.direction > 0 and is_fresh and edge.height > _LEAST_HEIGHT * noise:
            beam.start_before(snapshot, since, wrapped(snapshot.turned - edge.turned))
            sweep = (snapshot.step >> TO_FILTER_BITS) + abs(snapshot.turn) // _TURN_PER_SWEEP
            sigma = _SIGMA + _BLUR * noise // edge.height + edge.delay_ticks * sweep // 4
            fits = self._fit_post(beam, maze, sigma, edge.height)
        edge.found = False
        return fits or tracker.curvature != 0  # in a turn, a corner may pass for an edge

    def _fit_post(self, beam: "Any", maze: "Maze", noise_sigma: int, height: int) -> bool:
        ray, kalman, hand, snapshot = beam.ray, self._kalman, beam.hand, self._filter.snapshot
        column, row = _nearest_post(ray.x, ray.east), _nearest_post(ray.y, ray.north)
        post_x, post_y = column * CELL - ray.x, row * CELL - ray.y  # from the sensor
        reach = (post_x * ray.east + post_y * ray.north) >> UNIT_BITS
        if not _NEAREST < reach < _FARTHEST or _FAINTEST_POST * height < beam.reading_at(reach):
            return True
        # The beam sweeps along (east, north), and should just have passed the post's last corner.
        east, north = hand * ray.north, -hand * ray.east
        short = (post_x * east + post_y * north + POST // 2 * (abs(east) + abs(north))) >> UNIT_BITS
        overrun = self.overrun_states[_stands_alone(maze, column, row, east, north, hand)]
        short += kalman.values[overrun]
        if self._control.tracker.curvature and not _IN_TURN[0] < short < _IN_TURN[1]:
            return True
        lever = (post_x + ray.x - (snapshot.x >> TO_FILTER_BITS)) * north
        lever -= (post_y + ray.y - (snapshot.y >> TO_FILTER_BITS)) * east
        self._filter.depends_on_point(east, north, lever >> UNIT_BITS)
        kalman.depends_on(overrun, -SLOPE_ONE)
        kalman.depends_on(beam.aim_state, lever_slope(-hand * reach))
        return self._update(short, noise_sigma)

    def _update(self, innovation: int, noise_sigma: int) -> bool:
        sigma = self._kalman.innovation_sigma(noise_sigma)
        if abs(innovation) < min(max(_ALWAYS_BELIEVED, 3 * sigma), _NEVER_BELIEVED):
            self._kalman.update(innovation, sigma)
            self._filter.shift_snapshot()
        return not max(_OUT_OF_PLACE[0], 4 * sigma) < abs(innovation) < _OUT_OF_PLACE[1]


def _nearest_post(place: int, direction: int) -> int:
    """Its column or row, from the usual spot along a ray."""
    return (place + ((_USUAL_REACH * direction) >> UNIT_BITS) + HALF_CELL) // CELL


def _stands_alone(maze: "Maze", column: int, row: int, east: int, north: int, hand: int) -> bool:
    """Whether no mapped wall leads to this post from the near side, where the beam came from."""
    if (east * north > 0) == (hand > 0):  # that wall would run north and south
        x, y, way = column - 1, row - 1 if north > 0 else row, EAST
    else:
        x, y, way = column - 1 if east > 0 else column, row - 1, NORTH
    return maze.contains(x, y) and not maze.is_wall(maze.cell(x, y), way)
