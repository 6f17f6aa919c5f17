"""The robot's life: wait at rest, explore, race, go home, and stop safely whatever goes wrong."""

from ..explorers.user import UserCodeError
from ..link.channel import Channel
from ..maze.directions import LETTERS, opposite
from ..maze.walls import Maze
from ..motion.drive import Crashed
from ..planning.pace import DEFAULT_LEVEL
from ..planning.plan import best_route
from ..search.search import IllegalMove, Search
from .commands import Commands
from .documents import MoveLog, fill_walls, maze_from, settings_of, walls_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from ..drivers import Hardware
    from ..explorers import Explorer
    from ..motion.drive import Drive
    from .records import Memory

_IDLE_NAP_MS = 10  # a UART at 115200 baud half fills its buffer in this time
_CLASSIC_SIDE = 16


class Stopped(Exception):
    """Raised out of `serve` to end the job in hand."""


class Mission:
    """Does one job at a time, for the link or for anything in `when_idle`.

        mission.order("go", lambda: mission.race(route, level=4))

    A job is a function that moves the robot and writes what came of it in `mission.job`.
    """

    def __init__(
        self,
        hardware: "Hardware",
        profile: "dict[str, Any]",
        memory: "Memory",
        make_drive: "Callable[[Callable[[], None]], Drive]",
    ) -> None:
        self.hardware = hardware
        self.profile = profile
        self.memory = memory
        self.phase = "idle"  # or calibrate, explore, fast, home, rest, check
        self.maze = self._recall_map()
        self.moves = MoveLog(memory.load("moves"))
        self.job: "dict[str, Any]" = memory.load("job") or {"number": 0}
        self.error: "Exception | None" = None  # the last that ended a job, to look at in the REPL
        self.commands = Commands(self)
        self.when_idle: "list[Callable[[], None]]" = []
        self.when_busy: "Callable[[], None] | None" = None  # during this job; it may raise
        self.must_stop = False
        self._ordered: "tuple[str, Callable[[], None]] | None" = None
        self._cell: "int | None" = None  # where the robot rests; None until it has been placed
        boot = str(hardware.boot_id)
        self._channels = [Channel(port, boot, self.commands.obey) for port in hardware.ports]
        self._make_drive = make_drive
        self.drive = make_drive(self.serve)
        self.drive.calibration = memory.load("calibration")

    def run(self) -> None:
        """Never returns."""
        while True:
            self.serve()
            for watcher in self.when_idle:
                watcher()
            if self._ordered:
                self.perform(*self._ordered)
            else:
                self.hardware.clock.sleep_ms(_IDLE_NAP_MS)

    def serve(self) -> None:
        """Answer the link. Every wait calls this, so it must be cheap."""
        for channel in self._channels:
            channel.serve()
        if self.when_busy:
            self.when_busy()
        if self.must_stop:
            self.must_stop = False
            if self.phase != "idle":
                raise Stopped
            self._ordered = None

    def rest(self, duration_ms: int) -> None:
        clock = self.hardware.clock
        began_ms = clock.now_ms()
        while clock.since_ms(began_ms) < duration_ms:
            self.serve()
            clock.sleep_ms(_IDLE_NAP_MS)

    @property
    def is_busy(self) -> bool:
        return self._ordered is not None or self.phase != "idle"

    def order(self, task: str, job: "Callable[[], None]") -> None:
        """Have `job` done once the command that asked for it has been answered."""
        self._ordered = (task, job)

    def perform(self, task: str, job: "Callable[[], None]") -> None:
        """Do a job, and end at rest with its outcome and the map in flash."""
        # Saved before the wheels turn, so that no reboot can get a job done twice.
        self.job = {"number": self.job["number"] + 1, "task": task, "status": "interrupted"}
        self.memory.save("job", self.job)
        self._ordered = None
        try:
            self.enter("calibrate")
            job()
            if self.job["status"] == "interrupted":
                self.job["status"] = "ok"
        except Exception as error:
            self._fail(error)
        except KeyboardInterrupt:
            self._fail(Stopped())
            raise
        finally:
            self.when_busy = None
            self.save_map()
            self.memory.save("job", self.job)
            self.enter("idle")

    def start_afresh(self, maze: Maze) -> None:
        """Forget the map and the route, and take the size, start and goal of `maze`."""
        for record in ("route", "entry", "map", "moves"):
            self.memory.forget(record)
        self.memory.save("settings", settings_of(maze))
        self.maze = maze.blank()
        self.moves = MoveLog()
        self._cell = None

    def forget_position(self) -> None:
        self.drive.halt()
        self._cell = None

    def adjust(self, adjustments: "dict[str, Any]") -> None:
        """Lay measured values over the profile, from now on."""
        self.forget_position()
        self.memory.adjust(adjustments)
        self.memory.forget("calibration")  # it corrected the old values
        self.profile.update(self.memory.adjusted(self.profile))
        self.hardware.set_polarity(self.profile["polarity"])
        self.drive = self._make_drive(self.serve)

    def calibrate(self) -> None:
        """In the start cell: the motors and the track, and then the sensors."""
        self.enter("calibrate")
        self.adjust(self.drive.measure(self.maze))
        self.place(calibrate=True)
        self.drive.park()

    def place(self, calibrate: bool) -> "Sequence[int]":
        """Begin from the start cell. Returns what the robot sees there."""
        self.enter("calibrate")
        sighting = self.drive.place(self.maze, calibrate or self.drive.calibration is None)
        self._cell = self.maze.start
        if self.drive.calibrated:
            self.memory.save("calibration", self.drive.calibration)
        return sighting

    def explore(
        self,
        explorer: "Callable[[Maze], Explorer]",
        calibrate: bool = True,
        level: int = DEFAULT_LEVEL,
        **options: "Any",
    ) -> None:
        """Search from the start cell, adding to the map. The options are Search's."""
        self.moves = MoveLog()
        self.drive.search_at(level)
        sighting = self.place(calibrate)
        search = Search(
            self.drive, self.maze, explorer, on_move=self._moved, on_walls=self._saw, **options
        )
        self.enter("explore")
        began_ms = self.hardware.clock.now_ms()
        try:
            self.job["status"] = search.run(sighting)
            self._cell = search.robot.cell
        finally:
            self.job["moves_to_goal"] = search.moves_to_goal
            if not self.drive.infallible:  # such a drive has no sensors, and takes no time
                self.job["calibrated"] = self.drive.calibrated
                self.job["seconds"] = self.hardware.clock.since_ms(began_ms) / 1000

    def race(self, route: "Sequence[int]", level: int) -> None:
        """Run a checked route from the start cell, and stop in the goal."""
        if self._cell != self.maze.start:
            self.place(calibrate=False)
        self.enter("fast")
        self.job["status"] = "interrupted"  # a job may hold several runs
        self.job["seconds"] = self.drive.run(route, level) if route else 0.0
        self.job["status"] = "ok"
        self._cell = self.maze.start + sum([self.maze.steps[way] for way in route])

    def go_home(self) -> None:
        """Return through openings that were seen, and park."""
        maze = self.maze
        if self._cell is None or self._cell == maze.start:
            return
        self.enter("home")
        outward = maze.copy()
        outward.goals = (self._cell,)
        route = best_route(outward)
        if route is None:
            raise Crashed("no way home is known", self._cell)
        for way in reversed(route):
            self.drive.pass_through(opposite(way))
        self.drive.park()
        self._cell = maze.start

    def enter(self, phase: str) -> None:
        if phase != self.phase:
            self.phase = phase
            self._announce("now " + self.status())

    def status(self) -> str:
        """The phase, the job's number and the moves so far. An ordered job counts as begun."""
        if self._ordered:
            return f"calibrate {self.job['number'] + 1} 0"
        return f"{self.phase} {self.job['number']} {self.moves.count}"

    def save_map(self) -> None:
        self.memory.save("map", {"settings": settings_of(self.maze), "walls": walls_of(self.maze)})
        self.memory.save("moves", self.moves.stored())

    def _recall_map(self) -> Maze:
        settings, stored = self.memory.load("settings"), self.memory.load("map")
        maze = maze_from(settings) if settings else Maze(_CLASSIC_SIDE, _CLASSIC_SIDE)
        if stored and stored["settings"] == settings_of(maze):
            fill_walls(maze, stored["walls"])
        return maze

    def _fail(self, error: Exception) -> None:
        self.forget_position()
        self.error = error
        if isinstance(error, Stopped):
            status = "stopped"
        else:
            is_users = isinstance(error, (IllegalMove, UserCodeError))
            status = "user-code-error" if is_users else "crashed"
            self.memory.save("fault", self._describe(error))
        # Trouble on the way home takes nothing from the search or the run before it.
        outcome = "status" if self.job["status"] == "interrupted" else "afterwards"
        self.job[outcome] = status

    def _describe(self, error: Exception) -> "dict[str, Any]":
        fault: "dict[str, Any]" = {"job": self.job["number"], "phase": self.phase, "cell": None}
        if isinstance(error, Crashed):
            fault["cell"] = list(self.maze.position(error.cell))
            fault["readings"] = list(error.readings)
        is_explained = isinstance(error, (Crashed, IllegalMove, UserCodeError))
        fault["cause"] = (str(error) if is_explained else repr(error))[:200]
        return fault

    def _moved(self, way: int, cell: int) -> None:
        self.moves.append(way)
        self._announce(f"moved {self.moves.count} {LETTERS[way]} {cell}")

    def _saw(self, cell: int) -> None:
        self._announce(f"saw {self.moves.count} {cell} {self.maze.sides[cell]:02x}")

    def _announce(self, event: str) -> None:
        for channel in self._channels:
            channel.announce(event)
