"""What one light sensor should read according to the map, and what a difference means."""

from ....const import const, made_at_boot
from ....maze.directions import NORTH, SOUTH, STEP_X, STEP_Y
from ...estimate.pose_filter import HEADING, X, Y
from ...estimate.ray import BLURRED, MAPPED_WALL, NOTHING, OUTSIDE, Ray
from ...estimate.sensor_model import FAR_TOO_NEAR, FITS, NO_VERDICT, TOO_FAR, TOO_NEAR
from ...tick.pulse_sampler import ENTRIES, WORDS
from ...units import (
    CELL,
    CELL_MM,
    FILTER_MM,
    FILTER_RADIAN_BITS,
    HALF_CELL,
    MM,
    RADIAN,
    SCALED_MM,
    SLOPE_BITS,
    SLOPE_ONE,
    TO_FILTER_BITS,
    TURN,
    UNIT_ONE,
    WALL_FACE,
    wrapped,
)
from .detector import CLIPPING, Detector, noise_of_mean
from .response import FALLOFF_BITS, LOG_BITS, LOG_ONE, REFERENCE_MM, from_log, to_log
from .shades import wall_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ....maze.walls import Maze
    from ...tick.edge_finder import EdgeFinder
    from .response import Response
    from .shades import Shades

_HALF_WIDTH_DEG = 11  # within which is nearly all of a usual emitter's light
_GRAZING_DEG = 64
_SMEAR = 5 * FILTER_MM  # more clearance from a post, for the readings over a stride
_MOST_CLEARANCE = 15 * FILTER_MM
_NONE = (0, 0, 0)
_NEAREST = 42 * min(FILTER_MM, SCALED_MM)  # any nearer, and the reading may fold back
_WELL_KNOWN = 52 * SCALED_MM  # any nearer, and one reading is no reason to stop
_OBSTACLE = 115 * SCALED_MM  # where the map shows nothing, a wall as near as this is a surprise
_NEAR_OPENING = 100 * SCALED_MM  # so that nothing beyond it can read as a wall there would
_BLURRED_PERCENT = const(73)  # of the distance: the nearest that a post may be
_NEARING_BITS = LOG_BITS + SLOPE_BITS - FALLOFF_BITS  # from a falloff to a slope

# A side's readings along one wall are taken together, as the chip has time for few.
_MOST_ASKEW = TURN // 36
_MOST_BEND = TURN // 150
_MOST_SWERVE = round(7 * RADIAN)  # mm times angle, since a reading: its path was not a true arc

# Sigmas, and other parts of a reading.
_MISFIT = round(0.03 * LOG_ONE)
_SHEEN_MISFIT = round(0.10 * LOG_ONE)  # more, where the sheen is fading
_ALWAYS_BELIEVED = round(0.33 * LOG_ONE)
_BRIGHTER_THAN_ANY = (round(0.3 * LOG_ONE), round(0.6 * LOG_ONE))  # and while few are seen
_DULLER_THAN_ANY = round(0.85 * LOG_ONE)
_LEAST_SIGNAL = const(3)  # times the noise
_MOST_DARK_READINGS = const(2)  # of one wall, that count as mismatches
# Of the brightest wall's reading.
_LIKELY_WALL_PERCENT, _NO_WALL_PERCENT = const(42), const(28)


@made_at_boot
class Beam(Detector):
    """Beside its aim, it learns its nominal reading."""

    def __init__(self, number: int, edge: "EdgeFinder | None", model: "Any") -> None:
        ray = Ray(model.mounts[number], _HALF_WIDTH_DEG, _GRAZING_DEG, 0)
        super().__init__(number, edge, ray, model.filter, model.drivers)
        self.reach = CELL
        self.clear_travelled = self.clear_turned = 0
        self.entry = 0  # the next in the log of the sides
        self._model = model
        self._response: "Response" = model.response
        self.shades: "Shades" = model.shades
        self.nominal_state = self.kalman.add_state()
        self._dark_wall = self._dark_readings = -1

    def nominal_reading(self) -> int:
        """Of a matt wall, square on, at the reference distance."""
        return from_log(self.kalman.values[self.nominal_state])

    def usual_reading(self) -> int:
        """The same, as far off as walls usually are in cells of this size."""
        loss = self._response.loss(REFERENCE_MM * SCALED_MM, UNIT_ONE, 0)
        values = self.kalman.values
        return from_log(values[self.nominal_state] - loss - values[self._response.sheen_state])

    def reading_at(self, distance: int) -> int:
        """Of the brightest batch of walls, square on."""
        return from_log(self._log_reading(distance, UNIT_ONE, 0) + self.shades.brightest)

    def corridor_reading(self) -> int:
        """What a side sensor reads of the brightest batch of walls, from the centre line."""
        self.start_from(CELL_MM * MM // 2, CELL_MM * MM // 2, 0)
        self.ray.meet(0, 0, NORTH if self.hand > 0 else SOUTH)
        return from_log(self.log_reading() + self.shades.brightest)

    def log_reading(self) -> int:
        """Of the wall that the ray has met, were it of shade 0."""
        ray = self.ray
        return self._log_reading(max(ray.distance, _NEAREST), ray.cos_incidence, ray.sin_incidence)

    def watch_posts(self, maze: "Maze") -> bool:
        self.note_snapshot()
        return not (self.edge and self.edge.found) or self._model.edges.measure(self, maze)

    def is_fresh(self) -> bool:
        return not self.edge or self.entry + self._model.least_entries <= self._model.sampler.logged

    def observe(self, maze: "Maze") -> int:
        """The front sensor's reading is the snapshot's, and a side's comes from the log."""
        snapshot, ray = self.filter.snapshot, self.ray
        if not self.edge:
            self.start_from(snapshot.x, snapshot.y, snapshot.heading)
            self.reading = snapshot.readings[self.number]
            return self.compare(self.noise, maze)
        # Near a post, a robot that is unsure of its place may be reading the next wall.
        sigma = round(FILTER_MM * self.filter.sigma_mm())
        ray.least_clearance = min(max(sigma - _SMEAR, 0), _MOST_CLEARANCE)
        count = self._take_from_log()
        ray.lever_x = ray.x - (snapshot.x >> TO_FILTER_BITS)
        ray.lever_y = ray.y - (snapshot.y >> TO_FILTER_BITS)
        return self.compare(noise_of_mean(self.noise, count), maze) if count else NO_VERDICT

    def _take_from_log(self) -> int:
        """Set the reading and the ray: of the latest wall, or else entry. Gives its count."""
        snapshot, sampler = self.filter.snapshot, self._model.sampler
        log, first = sampler.log, max(self.entry, sampler.logged - ENTRIES + 2)
        self.entry = end = sampler.logged
        last = (end - 1) % ENTRIES * WORDS
        length = wrapped(snapshot.travelled - log[last])
        turn = wrapped(snapshot.turned - log[last + 1])
        self.start_before(snapshot, length, turn)
        count, total, back = self._sum_along_wall(log, first, end) if log[last + 2] > 1 else _NONE
        if count:
            length += back
            self.start_before(snapshot, length, turn)
        else:
            count, total = log[last + 2], log[last + 3 + (self.hand < 0)]
        self.reading = total // count
        return count if abs(length) // MM <= _MOST_SWERVE // (abs(turn) + 1) else 0

    def _sum_along_wall(self, log: "Any", first: int, end: int) -> "tuple[int, int, int]":
        """The count and sum of the readings of one wall, and how far back their middle is."""
        ray, last = self.ray, (end - 1) % ENTRIES * WORDS
        quarters = (ray.heading + TURN // 8) // (TURN // 4)
        if abs(ray.heading - quarters * (TURN // 4)) > _MOST_ASKEW:
            return _NONE
        ray.meet(ray.x // CELL, ray.y // CELL, (1 - quarters - self.hand) % 4)
        along, clear = HALF_CELL - self.hand * ray.spot, WALL_FACE - ray.radius() - _SMEAR
        clear -= ray.least_clearance
        if ray.least_clearance:
            self._model.joints.weigh(self, log, first, along, (1 - quarters) % 4)
        else:
            self._model.joints.way = -1
        count = total = moment = 0
        for entry in range(end - 1, first - 1, -1):
            at = entry % ENTRIES * WORDS
            back = wrapped(log[last] - log[at])
            if abs(wrapped(log[last + 1] - log[at + 1])) > _MOST_BEND:
                break
            if abs((along - (back >> TO_FILTER_BITS)) % CELL - HALF_CELL) < clear:
                count, total = count + log[at + 2], total + log[at + 3 + (self.hand < 0)]
                moment += back * log[at + 2]
            elif count:
                break
        return count, total, moment // (count or 1)

    def compare(self, noise: int, maze: "Maze") -> int:
        """Follow the ray through the map, and update the filter if the `reading` FITS a wall."""
        ray = self.ray
        found = ray.follow(maze, CELL)
        self.expected = 0 if found == NOTHING else -1
        if found == NOTHING:
            return self._against(noise, _OBSTACLE)
        if found == OUTSIDE:
            return TOO_NEAR
        if ray.distance < _NEAREST:
            return NO_VERDICT
        if found == BLURRED:
            return self._against(noise, min(ray.distance * _BLURRED_PERCENT // 100, _OBSTACLE))
        return self._compare_with_wall(noise, maze, found == MAPPED_WALL)

    def _against(self, noise: int, nearest: int) -> int:
        """Where all that the map shows is that nothing is nearer than this."""
        least = self.reading - 3 * noise
        if least < self.edge.least_peak if self.edge else least < 0:
            return NO_VERDICT
        if self.shades.are_few():
            least //= 2
        opening = 0 if self.expected else self.ray.opening
        if 0 < opening < _NEAR_OPENING and 3 * least > self.reading_at(opening):
            self.disputed = self.ray.open_side
            if self.hand and self._model.control.tracker.curvature:
                return NO_VERDICT  # a front sensor that has failed would have missed that wall
        return TOO_NEAR if least > self.reading_at(nearest) else NO_VERDICT

    def _log_reading(self, distance: int, cos_incidence: int, sin_incidence: int) -> int:
        loss = self._response.loss(distance, cos_incidence, sin_incidence)
        return self.kalman.values[self.nominal_state] - loss

    def _compare_with_wall(self, noise: int, maze: "Maze", is_mapped: bool) -> int:
        ray, reading = self.ray, self.reading
        wall = wall_number(maze, ray.cell, ray.way)
        log_usual = self.log_reading()
        brightest = from_log(log_usual + self.shades.brightest)
        if max(reading, 0) + self.dark > CLIPPING:
            return NO_VERDICT
        if is_mapped:
            self.expected = brightest
            if 100 * (reading + 2 * noise) < _NO_WALL_PERCENT * brightest:
                return self._miss(wall, reading < _LEAST_SIGNAL * noise)
        elif 100 * reading < _LIKELY_WALL_PERCENT * brightest:
            return NO_VERDICT
        if min(reading, brightest // 2) < _LEAST_SIGNAL * noise:
            return NO_VERDICT
        share = self._response.sheen_share
        sigma = _MISFIT + _SHEEN_MISFIT * min(share, UNIT_ONE - share) // UNIT_ONE
        verdict = self._update(
            wall, to_log(reading) - log_usual, sigma + LOG_ONE * noise // reading
        )
        if verdict == FAR_TOO_NEAR and ray.opening:  # which is more likely to be a wall
            self.expected = 0
            return self._against(noise, _OBSTACLE)
        is_spinning = not self._model.control.tracker.direction
        if verdict == FAR_TOO_NEAR and (ray.distance < _WELL_KNOWN or is_spinning):
            return TOO_NEAR
        if verdict == TOO_FAR:
            return self._count_dark(wall) if is_mapped else NO_VERDICT
        return verdict

    def _miss(self, wall: int, is_unlit: bool) -> int:
        """The map has a wall where there seems to be none."""
        self.disputed = 4 * self.ray.cell + self.ray.way
        if is_unlit:
            self.dark_walls += wall != self._dark_wall
            self._dark_wall, self.is_suspect = wall, True
            return NO_VERDICT
        return self._count_dark(wall)

    def _count_dark(self, wall: int) -> int:
        """A dull wall is too dark all along, so only a few readings count."""
        self._dark_readings = self._dark_readings + 1 if wall == self._dark_wall else 1
        self._dark_wall = wall
        return TOO_FAR if self._dark_readings <= _MOST_DARK_READINGS else NO_VERDICT

    def _update(self, wall: int, seen: int, noise_sigma: int) -> int:
        """`seen` is the wall's shade, if the pose is right."""
        kalman, shades = self.kalman, self.shades
        self._note_slopes()
        state = shades.state_of(wall)
        if state is not None:
            kalman.depends_on(state, SLOPE_ONE)
        sigma = kalman.innovation_sigma(noise_sigma)
        too_bright = shades.brightest + 2 * sigma + _BRIGHTER_THAN_ANY[shades.are_few()]
        if seen > too_bright or seen < shades.brightest - 2 * sigma - _DULLER_THAN_ANY:
            return FAR_TOO_NEAR if seen > too_bright else TOO_FAR
        if state is None:
            state = shades.hold(wall, seen, sigma)
            if state is None:
                return TOO_NEAR if seen > shades.brightest else TOO_FAR
            sigma = kalman.also_depends_on(state, sigma)
            if shades.is_rare:  # so the pose may be at fault, which the other side will then show
                self.filter.inflate_covariance(3, 5)
        innovation = seen - kalman.values[state]
        self.expected = from_log(to_log(self.reading) - innovation)
        if abs(innovation) > max(_ALWAYS_BELIEVED, 3 * sigma):
            shades.doubt(wall)  # so that one wrong shade is not taken for a knock
            return (
                TOO_FAR if innovation < 0 else FAR_TOO_NEAR if innovation > 4 * sigma else TOO_NEAR
            )
        kalman.update(innovation, sigma)
        return FITS

    def _note_slopes(self) -> None:
        """The derivatives of the response, where distance = gap / cos(incidence)."""
        kalman, ray, falloff = self.kalman, self.ray, self._response.falloff
        by_nearing = (falloff << _NEARING_BITS) // ray.gap
        by_aim = -(falloff + self._response.slant_power) * ray.sin_incidence // ray.cos_incidence
        by_aim >>= FILTER_RADIAN_BITS - _NEARING_BITS
        kalman.depends_on(X, by_nearing * STEP_X[ray.way])
        kalman.depends_on(Y, by_nearing * STEP_Y[ray.way])
        kalman.depends_on(
            HEADING, by_aim + ((by_nearing * ray.nearing_lever()) >> FILTER_RADIAN_BITS)
        )
        kalman.depends_on(self.aim_state, by_aim)
        kalman.depends_on(self.nominal_state, SLOPE_ONE)
        self._response.note_slopes()
