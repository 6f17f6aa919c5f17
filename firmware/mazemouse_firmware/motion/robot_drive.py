"""The Drive of a real robot, whatever its wall sensors."""

from ..const import made_at_boot
from ..maze.directions import WAYS, opposite
from ..maze.walls import UNKNOWN, WALL
from ..planning.pace import DEFAULT_LEVEL, Pace
from ..tasks import from_the_top, pause, until
from .drive import Drive
from .measured_limits import LimitsMeter
from .navigator import QUEUE_MM, Navigator
from .runner import MotionRunner
from .telemetry import Telemetry
from .units import CELL_MM, TICK_HZ, to_length

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ..drivers import Hardware
    from ..maze.walls import Maze
    from ..profile import Profile
    from ..record_types import Adjustments, MeasuredLimits
    from .drive import CellWalls
    from .estimate.wall_reader import WallReader
    from .path.builder import PathBuilder
    from .path.segment import Segment

# Of the profile's grip, and of one measured. A search has ten times as many turns as a fast run.
_SEARCH_CAUTIONS = (0.97, 0.88)
_MOTOR_SHARE = 0.93  # of the measured full speed: steering needs the rest
_MOST_BLUR_MM = 9  # of travel, by which the smoothing of a dim sensor may delay its reading
_UNSURE_SIGMA_MM = 7
_MM_A_DEGREE = (5, 7)  # and in the first cells, while the filter knows little of the robot
_FIRST_CELLS_MM = 2500
_UNSURE_MM2_S, _LEAST_UNSURE_MM_S = 3500, 250
_SURE_MM = 4  # twice the pose's sigma, up to which a stop needs no allowance
_MOST_SHORT_MM, _DEAD_END_SHORT_MM = 12, 16  # after a quarter turn, it is that far off its line
_SLOW_THOUGHT_MS = 700
_QUEUE = to_length(QUEUE_MM)
_TOO_LATE_TO_TURN = to_length(CELL_MM / 3)  # from the middle of the cell


@made_at_boot
class RobotDrive(Drive):
    """What is wanted only to place, measure or race is imported late, into the caller's overlay."""

    navigator_type = Navigator

    def __init__(self, hardware: "Hardware", profile: "Profile", maze: "Maze") -> None:
        # Only the one model is imported, as the chip has no room for more.
        module = "mazemouse_firmware.motion.sensing." + hardware.sensors.model + ".model"
        model = __import__(module, None, None, ("*",)).Model(hardware, profile)
        self.runner = MotionRunner(hardware, profile, model, maze)
        self.telemetry = Telemetry(self.runner)
        self.survived, self.disputes = self.runner.survived, self.runner.localiser.disputes
        self._profile = profile
        self._deciding = to_length(model.deciding_mm)
        self._recoveries = self._moving_ms = 0
        self._thinks_slowly = False  # so it stops for each decision, or it would drive blind
        self._limits_meter = LimitsMeter(model)
        self._navigator = self.navigator_type(self.runner, self._search_pace(DEFAULT_LEVEL))
        self._top_mm_s = self._navigator.pace.top_mm_s

    async def place(self, maze: "Maze", calibrate: bool = True) -> "CellWalls":
        runner = self.runner
        self.note_learning()
        if calibrate:  # as this may be another floor
            self._measured().pop("grip_mm_s2", 0)
        start = runner.model.start_type()(runner, self._profile, self.calibration)
        walls: "CellWalls" = await start.carry_out(self._begin(maze), calibrate)
        start.hand_over(self, walls)
        self._thinks_slowly = False
        self.note_learning()
        return walls

    async def measure(self, maze: "Maze") -> "Adjustments":
        from .calibrate.dynamometer import measure_in_start_cell

        self._begin(maze)
        return await measure_in_start_cell(self.runner, self._navigator, self._profile)

    async def make_move(self, maze: "Maze", lay: "Callable[[PathBuilder], list[Segment]]") -> None:
        from .calibrate.placing import move_from_middle

        await move_from_middle(self.runner, self._profile, self._begin(maze), self.calibration, lay)

    def tune(self) -> None:
        self.runner.control.tune(self._profile)
        self._limits_meter = LimitsMeter(self.runner.model)
        self.search_at(DEFAULT_LEVEL)

    def set_up_sensors(self) -> None:
        if self.calibration:
            self.runner.model.use(self.calibration)

    def search_at(self, level: float) -> None:
        self._navigator.pace = self._search_pace(min(level, DEFAULT_LEVEL))
        self._top_mm_s = self._navigator.pace.top_mm_s

    def doubt_rim(self, way: int) -> None:
        maze, ray = self.runner.maze, self.runner.model.sensors[0].ray  # the rays share one list
        for cell in range(maze.cell_count):
            if maze.on_rim(cell, way):
                ray.rim_gaps.append(4 * cell + way)

    def prepare_to_look(self) -> None:
        from .next_cell import swerve  # noqa: F401

        self.runner.model.reader_type()

    async def step(self, way: int) -> "CellWalls":
        """If the evidence comes late, the robot slows to a stop in the cell meanwhile."""
        runner, model = self.runner, self.runner.model
        position = runner.maze.position(runner.maze.neighbour(self._navigator.cell, way))
        if model.has_suspect():
            await self._try_sensors()
        reader: "WallReader" = model.reader_type()(model, position, opposite(way))
        await self._enter(way, model.look_mm > 0)
        await until(lambda: runner.is_lost or self._gather(reader, way))
        if runner.is_lost:
            await from_the_top(self._recover())
            return (UNKNOWN,) * 4  # what it saw while going astray is no evidence
        if self._thinks_slowly:
            await self.stop()
        return reader.walls

    async def pass_through(self, way: int) -> None:
        runner = self.runner
        await self._enter(way, False)
        self._keep_clear([runner.maze.wall(self._navigator.cell, side) for side in WAYS])
        await until(lambda: runner.is_lost or runner.path.remaining() <= _QUEUE)
        if runner.is_lost or self._thinks_slowly:
            await self.stop()

    async def look_again(self, ways: "Sequence[int]") -> "CellWalls":
        """Face each in turn that has not been seen by then."""
        model, navigator, localiser = self.runner.model, self._navigator, self.runner.localiser
        position = self.runner.maze.position(navigator.cell)
        reader: "WallReader" = model.reader_type()(model, position, None)
        for way in [(navigator.heading + quarters) % 4 for quarters in range(4)]:
            if way in ways and reader.walls[way] == UNKNOWN:
                await self._face(way)
                await reader.look_squarely(way)
                if localiser.is_blocked:  # by a wall that the map has as an opening
                    localiser.mismatch_count, localiser.is_blocked = 0, False
        if model.has_suspect():
            await self._try_sensors()
        return reader.walls

    async def stop(self) -> None:
        await self._navigator.stop()
        while self.runner.is_lost:
            await from_the_top(self._recover())
            await self._navigator.stop()

    async def park(self) -> None:
        heading = self.runner.maze.start_heading
        await self._face(heading)
        self.runner.allow_stops(False)
        self._navigator.back_up(heading)
        await self._navigator.stop()

    async def run(self, route: "Sequence[int]", level: float) -> "float | None":
        await self.stop()
        self.note_learning()
        from .fast_run import FastRun

        run = FastRun(self.runner, self._navigator, self._profile, level, self._measured())
        seconds = await run.race(route)
        self.margin_used = run.margin_used()
        return seconds

    async def measure_grip(self) -> None:
        with self.runner.hardware.overlay():
            from .calibrate.skid_trial import measure_grip

            await measure_grip(self.runner, self._navigator, self._profile, self._measured())
        self.search_at(self._navigator.pace.speed_level)
        await self.stop()

    async def check_sensors(self) -> None:
        if self.runner.model.has_suspect(True):
            await self._try_sensors()
            await self.stop()

    def note_learning(self) -> None:
        runner, calibration, localiser = self.runner, self.calibration, self.runner.localiser
        self._limits_meter.update(self._measured())
        if calibration and localiser.maze and not localiser.mismatch_count:
            with runner.hardware.overlay():
                from .calibrate.calibration import note_learning

                note_learning(runner, calibration)

    def attend(self) -> None:
        """Skips pose corrections while the next move is being chosen."""
        runner = self.runner
        is_searching, clock = runner.may_stop and runner.control.is_running, runner.hardware.clock
        if self._moving_ms and clock.since_ms(self._moving_ms) > _SLOW_THOUGHT_MS:
            self._thinks_slowly = True
        self._moving_ms = clock.now_ms() if is_searching and runner.control.tracker.speed else 0
        runner.localiser.is_paused = (
            is_searching and _TOO_LATE_TO_TURN < runner.path.remaining() < self._deciding
        )
        runner.attend()

    def halt(self) -> None:
        self.runner.halt()

    def _measured(self) -> "MeasuredLimits":
        return self.calibration.setdefault("form", {}) if self.calibration else {}

    def _begin(self, maze: "Maze") -> "PathBuilder":
        """Gives the middle of the start cell."""
        self.runner.begin(maze)
        self._navigator.assume(maze.start, maze.start_heading)
        return self._navigator.builder()

    async def _try_sensors(self) -> None:
        await self.stop()
        with self.runner.hardware.overlay():
            await from_the_top(self.runner.model.try_sensors(self.runner, self._navigator))

    async def _enter(self, way: int, looking: bool) -> None:
        """Queue the path into the next cell."""
        runner, navigator = self.runner, self._navigator
        if runner.is_lost:
            await from_the_top(self._recover())
        runner.allow_stops(True)
        self._recoveries = 0
        navigator.pace.top_mm_s = self._search_mm_s()
        navigator.enter(way, looking)
        runner.model.note_cell()  # now, while no decision is due
        await pause()
        runner.hardware.make_room()
        self._limits_meter.note_cell()

    def _gather(self, reader: "WallReader", way: int) -> bool:
        """While a side is unsure, the robot is already nearing any wall ahead."""
        is_over = reader.gather(way)
        if is_over or reader.walls[way] == WALL:
            self._keep_clear(reader.walls)
        return is_over

    def _keep_clear(self, walls: "CellWalls") -> None:
        """A spin passes within 15 mm of a wall ahead, and the robot may be farther on than that.

        In the start cell, a nose that swung any farther out would break the timer's beam.
        """
        navigator = self._navigator
        if walls[navigator.heading] in (WALL, UNKNOWN) and navigator.cell != self.runner.maze.start:
            short_mm = min(2 * self.runner.model.filter.sigma_mm() - _SURE_MM, _MOST_SHORT_MM)
            if walls.count(WALL) == 3:
                short_mm = _DEAD_END_SHORT_MM
            navigator.stop_short(short_mm)

    async def _face(self, way: int) -> None:
        """At rest, in the middle of the current cell."""
        while True:
            if self.runner.is_lost:
                await from_the_top(self._recover())
            self._navigator.face(way)
            await self._navigator.stop()
            if not self.runner.is_lost:
                return

    async def _recover(self) -> None:
        self._recoveries += 1
        await until(lambda: not self.runner.control.tracker.speed)
        with self.runner.hardware.overlay():
            from .recovery import recover

            await from_the_top(recover(self.runner, self._navigator, self._recoveries))

    def _search_mm_s(self) -> float:
        top_mm_s = min(self._top_mm_s, _MOTOR_SHARE * self.runner.full_speed_mm_s())
        pose_filter = self.runner.model.filter
        mm_a_degree = _MM_A_DEGREE[self.runner.localiser.learnt_mm < _FIRST_CELLS_MM]
        sigma_mm = max(pose_filter.sigma_mm(), mm_a_degree * pose_filter.heading_sigma_deg())
        if sigma_mm > _UNSURE_SIGMA_MM:  # so it needs more readings of each wall
            top_mm_s = min(top_mm_s, max(_UNSURE_MM2_S / sigma_mm, _LEAST_UNSURE_MM_S))
        delay_ticks = self.runner.model.delay_ticks()
        return min(top_mm_s, _MOST_BLUR_MM * TICK_HZ / delay_ticks) if delay_ticks else top_mm_s

    def _search_pace(self, speed_level: float) -> Pace:
        sliding_mm_s2 = self._measured().get("grip_mm_s2", 0)
        caution = _SEARCH_CAUTIONS[sliding_mm_s2 > 0]
        return Pace(self._profile, speed_level, caution, sliding_mm_s2=sliding_mm_s2)
