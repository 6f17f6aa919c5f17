"""Calibrates light sensors in the start cell: the robot spins once, and drives at a wall."""

from math import cos, degrees, radians, sin

from ....maze.directions import WAYS
from ....maze.walls import OPEN, WALL
from ....states import FaultCode
from ...calibrate.calibration import is_learnt, set_wheels
from ...calibrate.gyro_zero import zero_gyro
from ...calibrate.placing import GENTLE
from ...calibrate.start import NO_WALL, Start
from ...estimate.localiser import SPACING_MM
from ...units import CELL_MM, MM, RADIAN, WALL_FACE_MM
from .detector import FULL_SCALE
from .exposure import measure_noise, shorten_pulses
from .learning import restart_filter
from .look_round import LookRound
from .response import REFERENCE_MM, to_log
from .shades import wall_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ....maze.walls import Maze
    from ....profile import Profile
    from ....record_types import Calibration
    from ...drive import CellWalls
    from ...path.builder import PathBuilder
    from ...runner import MotionRunner

_SPIN = (300, 2000)  # mm/s and mm/s/s
_APPROACH = (110, 1500)
_APPROACH_SPACING_MM = 2
_TAIL_GAP_MM = 5
_HAND_GAP_MM = 2  # that a hand leaves behind the tail
_SLOWNESSES = (1, 5, 14)  # of the spin: it is made again if a view is not clear of the noise
_CLEAR_SIGMAS, _LEAST_SIGMAS = 16, 7
# In a room as bright as this, flicker clips the nearer readings, and a quick spin is mistimed.
_FLICKERING = FULL_SCALE * 2 // 5
# Backing off, a wall of this cell comes to read a half or less, and one of the next two thirds.
_NEAR_WALL_RATIO = 1.7
_SHEEN, _FALLOFFS = 1.2, (1.3, 1.8)  # first guesses: nearer than the reference, and farther
_MOST_CELLS_TO_A_WALL = 2
_LEAST_SIGNAL = 0.7  # times the noise, from a wall at the usual distance
_BEND_SIGMA_DEG, _SURE_BEND_DEG, _MOST_BEND_DEG = 4.5, 7, 14
_TOO_DIM = "is too dim to see"


class IntensityStart(Start):
    """It gives rough figures, which the localiser then refines."""

    def __init__(
        self, runner: "MotionRunner", profile: "Profile", stored: "Calibration | None"
    ) -> None:
        super().__init__(runner, profile, stored)
        self._model: "Any" = runner.model
        self._walls = [True] * 4  # anticlockwise from ahead
        self._start_deg = 0.0
        self._room_mm: float = WALL_FACE_MM - profile["body"]["tail_mm"] - _TAIL_GAP_MM
        self._stored_pulses_us = self.calibration.get("pulses_us", [])
        self.calibration.setdefault("nominal_readings", [0] * len(runner.model.mounts))

    async def carry_out(self, middle: "PathBuilder", calibrate: bool) -> "CellWalls":
        model, calibration = self._model, self.calibration
        readings_hold = is_learnt(calibration) and not calibrate
        if not readings_hold:
            calibration["pulses_us"] = [model.drivers.settle_us] * len(model.mounts)
        model.use(calibration)
        for side in model.sampler.sides:
            side.smooth(0)
        await self.go_to_middle(middle)

        self._start_deg = middle.heading_deg
        look = await self._look_round(middle)
        if readings_hold:
            least = self._share_at(CELL_MM / 2) * calibration["nominal_readings"][model.front]
            self._set_walls([reading > least for reading in look.front_readings()], middle)
            await self._keep_calibration(middle)
        else:
            await self._calibrate(middle, look)
        for beam in model.beams:
            if beam.usual_reading() < _LEAST_SIGNAL * beam.noise:
                raise self.blind(beam.number, _TOO_DIM)
        model.note_cell()
        return self._walls_by_way()

    def _share_at(self, beyond_mm: float) -> float:
        """Of the nominal reading, for a wall ahead that is so much farther than the cell's own."""
        distance_mm = WALL_FACE_MM - self._model.mounts[self._model.front].x_mm + beyond_mm
        return float(_SHEEN * (REFERENCE_MM / distance_mm) ** _FALLOFFS[distance_mm > REFERENCE_MM])

    def _walls_by_way(self) -> "CellWalls":
        heading = self.runner.maze.start_heading
        return [WALL if self._walls[(heading - way) % 4] else OPEN for way in WAYS]

    async def _look_round(self, middle: "PathBuilder") -> LookRound:
        """Spin, and put the heading right by how far the robot really turned."""
        pose, calibration, model = self.runner.control.pose, self.calibration, self._model
        await measure_noise(model.drivers, model.beams)
        for slowness in _SLOWNESSES:
            start_rad, look = pose.heading / RADIAN, LookRound(self.runner, self.track_mm)
            await look.spin(middle, slowness)
            scale = await look.turn_scale()
            is_clear = slowness > 1 or model.beams[1].dark < _FLICKERING
            if (is_clear and not look.faint_sensors(_CLEAR_SIGMAS)) or slowness == _SLOWNESSES[-1]:
                break
            self.runner.halt()
            await zero_gyro(self.runner)  # whose drift would pass for an error of scale
            await self._turn(middle, -degrees(look.spun / RADIAN))  # so that no error builds up
        faint = look.faint_sensors(_LEAST_SIGMAS)
        if faint and (scale is None or model.front in faint):
            raise self.blind(faint[0], _TOO_DIM)
        if scale is None:
            raise self.runner.crash(FaultCode.BAD_START, "the readings do not fit a start cell")
        self.runner.halt()  # the tick starts afresh from the new heading
        if pose.gyro and slowness > 1:
            await zero_gyro(self.runner)
        else:
            calibration["turn_scale"] *= scale
            set_wheels(pose, calibration)
        heading_rad = start_rad + scale * look.spun / RADIAN
        pose.set(pose.x / MM, pose.y / MM, heading_rad)
        middle.heading_deg = degrees(heading_rad) % 360
        return look

    def _set_walls(self, walls: "list[bool]", middle: "PathBuilder") -> None:
        """With no wall behind to stop it, the robot has backed as far as its wheels turned."""
        if self._walls[2] and not walls[2]:
            pose, (left_mm, right_mm) = self.runner.control.pose, self.wheels_backed_mm
            turn_rad, ahead_rad = (left_mm - right_mm) / self.track_mm, radians(self._start_deg)
            ahead_mm, aside_mm = _HAND_GAP_MM - (left_mm + right_mm) / 2, self._room_mm * turn_rad
            pose.set(
                pose.x / MM + ahead_mm * cos(ahead_rad) - aside_mm * sin(ahead_rad),
                pose.y / MM + ahead_mm * sin(ahead_rad) + aside_mm * cos(ahead_rad),
                pose.heading / RADIAN + turn_rad,
            )
            middle.heading_deg = degrees(pose.heading / RADIAN) % 360
            self.runner.halt()  # the tick starts afresh from the new heading
        self._walls = walls
        self.note_rim(self._walls_by_way())

    async def _keep_calibration(self, middle: "PathBuilder") -> None:
        restart_filter(self._model, self.calibration, True)
        await self._turn_to(middle, self._start_deg)
        await self._prepare_to_follow()

    async def _calibrate(self, middle: "PathBuilder", look: LookRound) -> None:
        """Back away from a wall and come up to it, so that each sensor sees one as it will."""
        model, maze = self._model, self.runner.maze.copy()
        self._set_walls(look.walls(), middle)
        quarters = next(n for n in (2, 3, 1, 0) if self._walls[n])
        await self._turn_to(middle, self._start_deg + 90 * quarters)
        reading, cells = await self._back_from_wall(middle), 0
        if reading is None:
            self._set_walls([False] * 4, middle)
            await self._turn_to(middle, self._start_deg + 90 * quarters)
            await self._drive(middle, self._room_mm)
            if self.has_stored:
                self.calibration["pulses_us"] = self._stored_pulses_us
                model.use(self.calibration)
                return await self._keep_calibration(middle)
            reading, cells = await self._find_a_wall(
                middle, maze, (maze.start_heading - quarters) % 4
            )
        for sensor in look.faint_sensors(_LEAST_SIGMAS) if not cells else ():
            raise self.blind(sensor, _TOO_DIM)
        for sensor, panorama in zip(look.sensors, look.panoramas):
            share = panorama.span / look.panoramas[1].span / self._share_at(self._room_mm)
            self.calibration["nominal_readings"][sensor] = round(share * reading)
            if not cells:
                self._guess_aim(sensor, await look.bend_deg(sensor))
        restart_filter(self._model, self.calibration, False)
        self._note_walls(look, maze, quarters)
        shorten_pulses(model.drivers)
        self.calibration["pulses_us"] = [emitter.pulse_us for emitter in model.drivers.emitters]
        await self._approach(middle, maze)
        self.has_calibrated = True
        if cells:
            await self._turn(middle, 180)
            await self._drive(middle, cells * CELL_MM)
        await self._turn_to(middle, self._start_deg)
        return None

    async def _back_from_wall(self, middle: "PathBuilder") -> "float | None":
        """The front reading then. None if it fell too little for a wall of this cell's."""
        model = self._model
        near = await measure_noise(model.drivers, model.beams)
        is_clipped = 3 * near > FULL_SCALE - model.beams[1].dark
        await self._drive(middle, -self._room_mm)
        far = await measure_noise(model.drivers, model.beams)
        return far if is_clipped or near > _NEAR_WALL_RATIO * far else None

    async def _find_a_wall(
        self, middle: "PathBuilder", maze: "Maze", way: int
    ) -> "tuple[float, int]":
        """Drive that way, and put it on the map. Gives its reading, and the count of cells."""
        cell = maze.start
        for cells in range(1, _MOST_CELLS_TO_A_WALL + 1):
            if maze.on_rim(cell, way):
                break
            maze.set_wall(cell, way, OPEN)
            cell = maze.neighbour(cell, way)
            await self._drive(middle, CELL_MM if cells == 1 else CELL_MM + self._room_mm)
            reading = await self._back_from_wall(middle)
            if reading:
                maze.set_wall(cell, way, WALL)
                return reading, cells
        raise self.runner.crash(*NO_WALL)

    async def _approach(self, middle: "PathBuilder", maze: "Maze") -> None:
        localiser = self.runner.localiser
        await self._prepare_to_follow()
        localiser.follow(maze)
        localiser.spacing_mm = _APPROACH_SPACING_MM
        try:
            await self._drive(middle, self._room_mm, _APPROACH)
        finally:
            localiser.spacing_mm = SPACING_MM

    def _guess_aim(self, sensor: int, bend_deg: float) -> None:
        calibration, mount = self.calibration, self._model.mounts[sensor]
        if abs(bend_deg) > _MOST_BEND_DEG:
            hand, about_deg = "left" if bend_deg > 0 else "right", 5 * round(abs(bend_deg) / 5)
            cause = f"the {mount.name} sensor is bent to the {hand}, by about {about_deg} degrees"
            raise self.runner.crash(FaultCode.BENT_SENSOR, cause, sensor)
        if abs(mount.aim_deg + bend_deg - calibration["aims_deg"][sensor]) > _SURE_BEND_DEG:
            calibration["learnt_mm"] = 0  # it has been knocked since
        if not is_learnt(calibration):
            trust = bend_deg**2 / (bend_deg**2 + _BEND_SIGMA_DEG**2)
            calibration["aims_deg"][sensor] = mount.aim_deg + trust * bend_deg

    def _note_walls(self, look: LookRound, maze: "Maze", faced: int) -> None:
        """The front sensor has seen each alike, which gives their shades against one another."""
        readings = look.front_readings()
        for quarters, is_wall in enumerate(self._walls):
            way = (maze.start_heading - quarters) % 4
            maze.set_wall(maze.start, way, WALL if is_wall else OPEN)
            if is_wall:
                shade = to_log(round(readings[quarters])) - to_log(round(max(readings)))
                if quarters == faced:
                    self._model.shades.remember(wall_number(maze, maze.start, way), shade)
                else:  # a side wall's distance is only as sure as the hand
                    self._model.shades.count(shade)

    async def _drive(
        self, middle: "PathBuilder", length_mm: float, pace: "tuple[int, int]" = GENTLE
    ) -> None:
        self.runner.queue([middle.straight(length_mm, *pace)])
        await self.runner.wait_for_rest()

    async def _turn_to(self, middle: "PathBuilder", heading_deg: float) -> None:
        await self._turn(middle, (heading_deg - middle.heading_deg + 180) % 360 - 180)

    async def _turn(self, middle: "PathBuilder", turn_deg: float) -> None:
        spin = middle.spin(turn_deg, self.track_mm, *_SPIN)
        if self.runner.control.is_running:
            self.runner.queue([spin])
        else:
            self.runner.start(spin)
        await self.runner.wait_for_rest()

    async def _prepare_to_follow(self) -> None:
        await measure_noise(self._model.drivers, self._model.beams)
        self.locate(*((1, 0.9) if self._walls[2] else (4, 1.8)))
