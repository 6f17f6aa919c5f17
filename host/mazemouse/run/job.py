"""The main job: explore, collect the map, plan, send the route, fast run.

It is the same for a real robot and a simulated one, of which it knows only what the link says.
"""

from collections.abc import Callable, Iterable, Sequence

from mazemouse_firmware.explorers.named import EXPLORERS
from mazemouse_firmware.explorers.user import USER, UserCodeError, checksum
from mazemouse_firmware.maze.routes import from_letters
from mazemouse_firmware.maze.walls import Maze
from mazemouse_firmware.record_types import MeasuredLimits
from mazemouse_firmware.search.search import MAX_MOVES_PER_CELL

from ..errors import BadInput, LinkLost, Warn, naming_file, print_warning
from ..files.userfiles import read_text
from ..mazes.letters import to_letters
from ..profiles import Profile
from ..robot.link.blame import DriverFailed
from ..robot.link.client import Client
from ..robot.link.faults import restart_in
from ..robot.link.records import JobRecord, Phase, Status
from ..robot.link.warnings import warnings_of
from .progress import Progress
from .results import JOB_PARTS, Explore, Result, Route, end_as, fail, new_result
from .rim import RimOpening, describe_rim, sort_out_rim
from .routes import plan, slow_motors
from .scenario import Scenario
from .speed_limits import speed_limits


class Job:
    """Job(client, settings, profile, Scenario()).run()["status"] == "ok"

    `result` and `progress` hold what is known at any moment, also after Ctrl-C.
    With no `profile`, planning by time asks the robot for its own. One that `keeps_speed` goes at
    the level that the robot was last given. The other public methods are the steps of `run`,
    for a caller that takes them one at a time, and does its own waiting.
    """

    def __init__(
        self,
        client: Client,
        settings: Maze,
        profile: Profile | None,
        options: Scenario,
        watch: Callable[[Progress], None] = lambda progress: None,
        warn: Warn = print_warning,
        keeps_speed: bool = False,
    ) -> None:
        self.result = new_result(settings, *JOB_PARTS)
        self.progress = Progress(client, settings, watch)
        self.numbers: list[int] = []  # of the robot's jobs
        self._profile = profile
        self._client = client
        self._options = options
        self._warn = warn
        self.speed, self._keeps_speed = options.speed, keeps_speed
        self.rim_openings: list[RimOpening] = []
        self._measured: MeasuredLimits | None = None

    def run(self, end_at_home: bool = True) -> Result:
        """A robot that ends at home is ready for another job."""
        then = "home" if end_at_home else "stay"
        try:
            self._client.get_ready(self._warn)
            self.set_up()
            if self._explore(then) and (route := self._plan()):
                self._race(route, then)
            self._note_controller_rate()
        except (DriverFailed, UserCodeError) as error:
            fail(self.result, Status.USER_CODE_ERROR, str(error))
        except LinkLost as loss:
            fail(self.result, Status.LINK_LOST, str(loss))
        if self.result["explore"]:
            self.result["explore"]["moves"] = to_letters(self.progress.moves)
        return self.result

    def set_up(self) -> None:
        """Give the robot the settings and the speed, if it holds the user's files."""
        self._check_users_files()
        self._client.store_settings(self.progress.map)
        self.agree_on_speed()

    def agree_on_speed(self) -> None:
        """The robot keeps it, for its buttons and for the next run."""
        if self._keeps_speed:
            self.speed = self._client.read_speed()
        else:
            self._client.store("speed", self.speed)

    def search_order(self, then: str = "home") -> str:
        options = self._options
        algorithm = options.algorithm if options.algorithm in EXPLORERS else USER
        prove = "prove" if options.prove else "no-prove"
        planner = "time" if options.planner == "time" else "bfs"
        max_moves = options.max_moves
        if max_moves is None:
            max_moves = MAX_MOVES_PER_CELL * self.progress.map.cell_count
        return f"explore {algorithm} {prove} {planner} {self.speed} {max_moves} {then}"

    def read_limits(self) -> MeasuredLimits | None:
        """What the robot has measured of itself as it drove."""
        return (self._client.read("calibration") or {}).get("form")

    def plan(self, measured: MeasuredLimits | None) -> Route | None:
        """It asks the robot nothing, so planning by time needs the profile to have been given."""
        profile, self._measured = self._profile, measured
        route = plan(self.progress.map, self._options.planner, profile, self.speed, measured)
        if route and profile and (warning := slow_motors(profile, self.speed, measured)):
            self._warn(warning)
        if route and self.rim_openings:
            route["proven"], route["rim_openings"] = False, self.rim_openings
        self.result["route"] = route
        if route is None:
            self.result["status"] = Status.NO_ROUTE
        else:
            self.progress.route = from_letters(route["moves"])
        return route

    def note_speed_limits(self, profile: Profile) -> None:
        """What held the fast run back, if it was timed."""
        route, fast_run, maze = self.result["route"], self.result["fast_run"], self.progress.map
        if not (route and fast_run and fast_run["seconds"]):
            return
        if limits := speed_limits(maze, route["moves"], profile, self.speed, self._measured):
            self.result["speed_limits"] = limits

    def race_order(self, then: str = "home") -> str:
        return f"go {self.speed} {then}"

    def take_stock(self, outcome: JobRecord | None) -> None:
        """Take up the map that the robot holds, and its last job's outcome, whoever ordered it."""
        self.progress.settle(is_stored=True)
        self._note_rim(self._client.read_rim_openings())
        self.result["explore"] = self._new_explore()
        if outcome is None:
            return
        if outcome.get("task") == "explore":
            self._note_search(outcome)
        elif outcome.get("task") == "go":
            self._note_race(outcome)
        self._succeeded(outcome)

    def _check_users_files(self) -> None:
        options = self._options
        if options.algorithm not in EXPLORERS:
            self._check_held("explorer", "--algorithm", options.algorithm)
        if options.controller:
            self._check_held("controller", "--controller", options.controller)

    def _check_held(self, document: str, option: str, path: str) -> None:
        if self._client.read(document) != checksum(read_text(path).encode()):
            raise BadInput(
                f"The robot does not hold this version of {path}. "
                f"Run 'mazemouse robot deploy {option} {path}'."
            )

    def _note_controller_rate(self) -> None:
        may_have_one = not self._profile or "controller" in self._profile.get("control", {})
        if may_have_one and (rate := self._client.read_controller_rate()):
            self.result["controller_rate"] = rate

    def _new_explore(self) -> Explore:
        algorithm, moves = self._options.algorithm, to_letters(self.progress.moves)
        return Explore(algorithm=algorithm, moves=moves, moves_to_goal=None, seconds=None)

    def _explore(self, then: str) -> bool:
        self.result["explore"] = self._new_explore()
        self._client.on_event = self.progress.hear
        outcome = self._client.perform(self.search_order(then), self.progress.catch_up)
        self._note_search(outcome)
        self.progress.settle(outcome.get("mapped", False))
        self._note_rim(outcome.get("rim_openings", ()))
        return self._succeeded(outcome)

    def _note_search(self, outcome: JobRecord) -> None:
        if explore := self.result["explore"]:
            explore["moves_to_goal"] = outcome.get("moves_to_goal")
            explore["seconds"] = outcome.get("seconds")
        if outcome.get("calibrated") is False:
            self._warn(
                "The start cell has no wall to calibrate on, so the robot kept its stored "
                "calibration."
            )

    def _note_rim(self, cells_and_ways: Iterable[Sequence[int]]) -> None:
        self.rim_openings = sort_out_rim(self.progress.map, cells_and_ways)
        if self.rim_openings:
            self._warn(describe_rim(self.progress.map, self.rim_openings))

    def _plan(self) -> Route | None:
        if self._profile is None and self._options.planner == "time":
            self._profile = self._client.read_profile()
        return self.plan(self.read_limits())

    def _race(self, route: Route, then: str) -> None:
        self._client.store("route", route["moves"])
        self.progress.enter(Phase.FAST)
        outcome = self._client.perform(
            self.race_order(then), lambda beat: self.progress.enter(beat.phase)
        )
        self._note_race(outcome)
        self._succeeded(outcome)

    def _note_race(self, outcome: JobRecord) -> None:
        reached_goal = outcome["status"] == Status.OK
        self.result["fast_run"] = {"reached_goal": reached_goal, "seconds": outcome.get("seconds")}

    def _succeeded(self, outcome: JobRecord) -> bool:
        status = outcome["status"]
        self.numbers.append(outcome["number"])
        end_as(self.result, status)
        if {status, outcome.get("afterwards")} & {Status.CRASHED, Status.USER_CODE_ERROR}:
            self.result["fault"] = self._client.read_fault()
            if status == Status.CRASHED and "file" in (self.result["fault"] or {}):  # a driver
                self.result["status"] = status = Status.USER_CODE_ERROR
        if status == Status.INTERRUPTED:
            self.result["fault"] = restart_in(outcome["number"])
        if status == Status.USER_CODE_ERROR and (fault := self.result.pop("fault")):
            cause = str(fault.get("cause"))
            self.result["message"] = naming_file(fault.get("file", self._options.algorithm), cause)
        told = self.result.get("survived", [])
        for warning in warnings_of(outcome, told):
            self._warn(warning)
        if survived := outcome.get("survived"):
            self.result["survived"] = list(dict.fromkeys([*told, *survived]))
        if outcome.get("afterwards"):
            self._warn("The robot did not get home. Put it back in the start cell.")
        return status == Status.OK
