"""What the robot can do in a maze: be placed, explore, race and go home."""

from .. import hooks
from ..const import made_at_boot
from ..explorers.user import USER
from ..motion.robot_drive import RobotDrive
from ..planning.pace import DEFAULT_LEVEL
from ..states import Phase, Status
from ..tasks import from_the_top
from .chart import Chart
from .journal import Journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ..drivers import Hardware
    from ..explorers import Explorer
    from ..maze.walls import Maze
    from ..motion.drive import CellWalls, Drive
    from ..planning.timetable import Timetable
    from ..profile import Profile
    from .records import Records


@made_at_boot
class Mouse:
    """The robot's hardware, records, journal, map and drive, and the cell in which it rests.

    The code that places, searches and races never runs together, so each has an overlay.
    """

    def __init__(self, hardware: "Hardware", profile: "Profile", records: "Records") -> None:
        self.profile = profile
        self.hardware = hardware
        self.records = records
        self.journal = Journal(records)
        self.cell: "int | None" = None  # until the robot has been placed
        self.chart = Chart(records, self.journal)
        with hardware.overlay():
            from ..style import drives_carefully

            self.is_careful = drives_carefully(profile)
        kind = RobotDrive
        if self.is_careful:
            from ..motion.careful.drive import CarefulDrive

            kind = CarefulDrive
        self.drive: "Drive" = hooks.installed.make_drive() or kind(hardware, profile, self.maze)
        self.drive.calibration = records.load("calibration")
        if not self.drive.infallible:  # such a drive is a computer's, with any size of maze
            self.chart.reserve_work_area()

    @property
    def maze(self) -> "Maze":
        return self.chart.maze

    def save(self) -> None:
        """At rest: the map, and what the drive has learnt."""
        if self.drive.survived:
            self.journal.job["survived"] = sorted(self.drive.survived)
        if self.maze.work_area.simplified:
            self.journal.job["simplified"] = sorted(self.maze.work_area.simplified)
        if self.chart.is_in_vain():
            return
        self.chart.save()
        self.drive.note_learning()
        if self.drive.calibration:
            self.records.save("calibration", self.drive.calibration)

    def end_job(self) -> None:
        self.maze.work_area.simplified.clear()
        self.drive.survived.clear()
        if self.chart.is_in_vain():  # so what it measured in the start cell is in doubt too
            self.forget_position()
            self.drive.calibration = self.records.load("calibration")
        self.chart.end_job()

    def forget_position(self) -> None:
        """Cut the motors. The robot must be placed before it moves again."""
        self.drive.halt()
        self.cell = None

    async def explore(
        self,
        explorer: str,
        calibrate: bool = True,
        speed_level: float = DEFAULT_LEVEL,
        by_time: bool = False,
        **options: "Any",
    ) -> None:
        """Search from the start cell, adding to the map. The options are Search's."""
        self.chart.begin_search()
        options.setdefault("on_goal", self.save_at_goal)
        with self.hardware.overlay():
            made: "list[Explorer]" = []
            if explorer == USER:  # now, since calibrating leaves the heap in small gaps
                from ..explorers.user_wrapper import UserExplorer

                made.append(UserExplorer(self.maze))
            first_walls = await self.place(calibrate)
            self.drive.search_at(speed_level)
            with self.hardware.overlay(), self.maze.work_area:
                timetable = await self.timetable(speed_level) if by_time else None
                from .searching import search_from

                self.cell = await search_from(self, first_walls, explorer, made, timetable, options)

    async def explore_afresh(
        self, explorer: str, options: "dict[str, Any]", goes_home: bool
    ) -> None:
        self.chart.begin_afresh()
        await self.explore(explorer, **options)
        if goes_home:
            await self.go_home()

    async def save_at_goal(self) -> None:
        """So that a power cut on the way home loses no route. Then it measures the grip."""
        await self.drive.stop()
        self.save()
        await from_the_top(self.drive.measure_grip())

    async def race(self, route: "Sequence[int]", speed_level: float) -> None:
        """Run a checked route from the start cell, and stop in the goal."""
        job = self.journal.job
        if self.cell != self.maze.start:
            await self.place(calibrate=False)
        self.journal.enter(Phase.FAST)
        job["status"] = Status.INTERRUPTED  # a job may hold several runs
        with self.hardware.overlay():
            job["seconds"] = await from_the_top(self.drive.run(route, speed_level)) if route else 0
        job["status"] = Status.OK
        self.cell = self.maze.start + sum(self.maze.steps[way] for way in route)
        if route:
            await from_the_top(self.drive.check_sensors())

    async def race_for_host(
        self, route: "Sequence[int]", speed_level: int, goes_home: bool
    ) -> None:
        """As `race`, and the way home will be no faster than that level either."""
        self.drive.search_at(speed_level)
        await self.race(route, speed_level)
        if goes_home:
            await self.go_home()

    async def go_home(self) -> None:
        with self.hardware.overlay():
            from .homing import go_home

            await from_the_top(go_home(self))

    def known_route(self, ends: "Sequence[int]", cell: int) -> "Sequence[int] | None":
        """The shortest from that cell, through openings that were seen."""
        with self.hardware.overlay(), self.maze.work_area:
            from ..maze.bfs import BreadthFirst

            flood = BreadthFirst(self.maze, ends, (cell,))
            return None if flood.found is None else flood.ways_from(cell)

    async def timetable(self, speed_level: float) -> "Timetable":
        """By the profile alone, as a host's is, so that the two agree on what is proven."""
        longest = max(self.maze.width, self.maze.height)
        from ..planning.timetable import Timetable

        with self.hardware.overlay():
            if self.is_careful:
                from ..planning.careful import CarefulPace
                from ..planning.careful_timing import careful_timetable

                return careful_timetable(CarefulPace(self.profile, speed_level), longest)
            from ..planning.limits import Limits
            from ..planning.timing import time_moves

            limits = Limits(self.profile, speed_level)
            return Timetable(*await from_the_top(time_moves(limits, longest)))

    async def place(self, calibrate: bool) -> "CellWalls":
        """Begin from the start cell. Returns what the robot sees there."""
        drive = self.drive
        self.journal.enter(Phase.CALIBRATE)
        hooks.installed.before_placing()
        battery = self.hardware.battery
        if battery and battery.is_low():
            self.journal.job["low_battery_v"] = round(battery.volts(), 1)
        with self.hardware.overlay():
            walls = await from_the_top(drive.place(self.maze, calibrate or not drive.calibration))
        self.cell = self.maze.start
        return walls
