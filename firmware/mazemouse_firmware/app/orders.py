"""The commands that set a robot at rest to work."""

from ..explorers.named import explorer_named
from ..maze.routes import checked_route
from ..planning.pace import LEVELS
from .words import count_in, one_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .jobs import Jobs
    from .mouse import Mouse


class Orders:
    """Each method is the command of its name. What is seldom wanted is loaded late."""

    def __init__(self, mouse: "Mouse", jobs: "Jobs") -> None:
        self._mouse = mouse
        self._jobs = jobs

    def explore(
        self, algorithm: str, prove: str, planner: str, speed: str, max_moves: str, then: str
    ) -> None:
        explorer_named(algorithm)  # refuses a wrong name
        options = {
            "by_time": one_of(("bfs", "time"), planner) == "time",
            "prove": one_of(("prove", "no-prove"), prove) == "prove",
            "speed_level": level_in(speed),
            "max_moves": count_in(max_moves),
        }
        self._jobs.order("explore", self._mouse.explore_afresh, algorithm, options, _is_home(then))

    def go(self, speed: str, then: str) -> None:
        letters = self._mouse.records.load("route")
        if letters is None:
            raise ValueError("no route is stored")
        route = checked_route(self._mouse.maze, letters)
        self._jobs.order("go", self._mouse.race_for_host, route, level_in(speed), _is_home(then))

    def calibrate(self) -> None:
        from .adjusting import calibrate

        self._jobs.order("calibrate", calibrate, self._mouse)

    def check(self, step: str) -> None:
        from .check import check_step

        self._mouse.forget_position()
        self._jobs.order("check", check_step, self._mouse, self._jobs, step[:20])
        self._jobs.awaits_button = True

    def move(self, kind: str, amount: str, speed: str) -> None:
        from .trial_move import TrialMove

        move = TrialMove(self._mouse, kind, amount, level_in(speed))
        self._jobs.order("move", move.make, self._jobs.recorder)

    def live(self) -> str:
        """Each wheel's counts since the last call, degrees a second, volts, and the readings."""
        hardware = self._mouse.hardware
        gyro = hardware.gyro
        self._mouse.forget_position()  # a hand is on it, and the tick must not have the sensors
        self._mouse.drive.set_up_sensors()
        hardware.sensors.sample()
        words = [
            hardware.left_encoder.moved(),
            hardware.right_encoder.moved(),
            f"{gyro.rate() * gyro.mdps_per_count / 1000:.1f}" if gyro else "-",
            self.battery(),
        ]
        return " ".join([str(word) for word in words + list(hardware.sensors.readings)])

    def battery(self) -> str:
        battery = self._mouse.hardware.battery
        return f"{battery.volts():.2f}" if battery else "-"

    def log(self, serial: str, offset: str) -> "str | None":
        from .flight.log_files import LogFiles

        return LogFiles(self._mouse.hardware).piece(serial, offset)


def level_in(word: str) -> int:
    if count_in(word) not in LEVELS:
        raise ValueError(f"there is no speed level {word}")
    return int(word)


def _is_home(then: str) -> bool:
    return one_of(("home", "stay"), then) == "home"
