"""A whole robot in a maze: the firmware on a virtual board, in either world."""

from __future__ import annotations

import json
import math
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from mazemouse_firmware.app.documents import settings_of
from mazemouse_firmware.app.records import Memory
from mazemouse_firmware.maze.walls import Maze
from mazemouse_firmware.planning.turns import CELL_MM

from .board import Board
from .board.runner import Runner
from .bundle import bundled
from .faults import Mishaps, built_with
from .grid import GridDrive
from .guard import EndlessLoop
from .people.referee import Referee
from .physics import BuiltAs, Plant
from .serial.ports import VirtualPort
from .streams import stream
from .thinking import charge_thinking
from .trace import Trace

WORLDS = ("physics", "grid")
_ROBOT_DRIVE = "mazemouse_firmware.motion.robot_drive"
_ASKEW_RAD = 0.1
_TRACED_AS = {"home": "explore", "rest": "idle", "check": "idle"}


class VirtualRobot:
    """Switched on in the start cell of `maze`, whose size, start and goal it has been told.

        with VirtualRobot(maze, profile) as robot:
            port = robot.open_port()  # talk to it as to a real one

    It runs only while the caller waits, in `wait` or in a port's `read`.

    `built_as` is how it was really built, faults included, which the firmware is not
    told. With `attended`, a hand puts it back in the start cell whenever it expects to be there.
    """

    def __init__(
        self,
        maze: Maze,
        profile: dict[str, Any],
        world: str = "physics",
        seed: int = 0,
        spread: float = 1.0,
        *,
        trace: bool = False,
        attended: bool = False,
        built_as: BuiltAs | None = None,
    ) -> None:
        built_as = built_as or {}
        wired = built_with(profile, built_as.get("faults", ()))
        self.maze, self.world, self.seed = maze, world, seed
        self.plant: Plant | None = None
        if world == "physics":
            self.plant = Plant(maze, wired, seed, spread, built_as)
        self.board = Board(self.plant, wired, seed)
        self.referee = Referee(maze, profile["body"]["nose_mm"])
        self.trace = Trace() if trace and self.plant else None
        self.watchers: list[Callable[[VirtualRobot], None]] = []  # called after each physics step
        if self.plant and (mishaps := Mishaps(self.plant, built_as, seed)).pending:
            self.watchers.append(lambda robot: mishaps.see(robot.phase))
        # The firmware's own objects, once it has booted. They are for looking at, not for use.
        self.mission: Any = None
        self.drive: Any = None
        self._attended = attended
        self._thinking = stream(seed, "thinking")
        self._runner = Runner(self.board, self._boot)
        self.board.wiring.after_step = self._observe
        self.board.flash.files["profile.json"] = json.dumps(profile).encode()
        self.memory = Memory(_Programmer(self.board.flash.files))
        self.memory.save("settings", settings_of(maze))

    @property
    def time_s(self) -> float:
        return self.board.clock.now_us / 1e6

    @property
    def phase(self) -> str:
        """One of trace.PHASES."""
        if self.mission is None:
            return "idle"
        phase: str = self.mission.phase
        return _TRACED_AS.get(phase, phase)

    @property
    def wall_hits(self) -> int:
        if self.plant:
            return len(self.plant.hits)
        return self.drive.wall_hits if self.drive else 0

    @property
    def error(self) -> BaseException | None:
        """What ended main.py and left the board at its REPL, if anything has."""
        return self._runner.error

    @property
    def leds(self) -> int:
        """Bits 0, 1 and 2 are the left, centre and right LEDs; higher ones, the mezzanine's."""
        pins, levels = self.board.profile["pins"], self.board.wiring.levels
        lit = [levels[pin] > 0 for pin in pins["leds"] + pins["mezzanine_leds"]]
        return sum(on << bit for bit, on in enumerate(lit))

    def open_port(self, connection: str = "usb", timeout: float | None = 1.0) -> VirtualPort:
        """`connection` is "usb" or "uart"."""
        return VirtualPort(self.board, self._runner, connection, timeout)

    def wait(self, duration_s: float) -> None:
        self._runner.run_until(self.board.clock.now_us + round(duration_s * 1e6))

    def hold(self, button: str, down: bool = True) -> None:
        """`button` is "left" or "right"."""
        grounded, pin = (
            self.board.wiring.grounded,
            self.board.profile["pins"].get(f"{button}_button"),
        )
        (grounded.add if down else grounded.discard)(pin)

    def press(self, button: str, duration_s: float = 0.15) -> None:
        self.hold(button)
        self.wait(duration_s)
        self.hold(button, False)

    def put_back(self) -> None:
        """Pick the robot up and set it in the start cell, as well as a hand can."""
        if self.plant:
            self.board.wiring.catch_up()
            self.plant.place_at_start()
            self.referee.see_put_back()

    def switch_off(self) -> None:
        self._runner.switch_power(False)

    def switch_on(self) -> None:
        self._runner.switch_power(True)

    def reboot(self) -> None:
        self.switch_off()
        self.switch_on()

    def __enter__(self) -> VirtualRobot:
        return self

    def __exit__(self, *_: object) -> None:
        self.switch_off()  # a suspended program is never collected as garbage

    def _boot(self) -> None:
        board = self.board
        if self.plant:
            charge_thinking(board, self._thinking)
            make_drive = board.load(_ROBOT_DRIVE).RobotDrive
        else:
            make_drive = self._make_grid_drive
        _guard_user_code(board)
        mission = board.load("mazemouse_firmware.app.mission")
        mission.Mission = _noting(mission.Mission, self._note_mission)
        board.loader.modules[_ROBOT_DRIVE] = SimpleNamespace(
            RobotDrive=_noting(make_drive, self._note_drive)
        )
        try:
            board.loader.run(bundled("firmware/main.py"))
        finally:
            self.mission = None

    def _make_grid_drive(self, serve: Callable[[], None], *_: object) -> GridDrive:
        return GridDrive(serve, self.maze)

    def _note_mission(self, mission: Any) -> None:
        self.mission = mission

    def _note_drive(self, drive: Any) -> None:
        self.drive = drive
        if self._attended:
            drive.place, drive.measure = self._by_hand(drive.place), self._by_hand(drive.measure)

    def _by_hand(self, begin: Callable[..., Any]) -> Callable[..., Any]:
        def put_back_and_begin(*arguments: Any) -> Any:
            if not self._is_at_start():
                self.put_back()
            return begin(*arguments)

        return put_back_and_begin

    def _is_at_start(self) -> bool:
        plant, maze = self.plant, self.maze
        if plant is None:
            return True
        cell = maze.cell(int(plant.x_mm // CELL_MM), int(plant.y_mm // CELL_MM))
        askew_rad = plant.heading_rad - (1 - maze.start_heading) * math.pi / 2
        return cell == maze.start and abs(math.remainder(askew_rad, math.tau)) < _ASKEW_RAD

    def _observe(self) -> None:
        plant = self.plant
        assert plant is not None
        sample = (plant.time_s, self.phase, plant.x_mm, plant.y_mm, plant.heading_rad)
        self.referee.see(*sample)
        if self.trace is not None:
            self.trace.add(*sample)
        for watch in self.watchers:
            watch(self)


class _Programmer:
    """The firmware's storage as seen from outside, taking no simulated time."""

    def __init__(self, files: dict[str, bytes]) -> None:
        self._files = files
        self.read, self.write = files.get, files.__setitem__

    def rename(self, name: str, new_name: str) -> None:
        self._files[new_name] = self._files.pop(name)

    def remove(self, name: str) -> None:
        self._files.pop(name, None)


def _guard_user_code(board: Board) -> None:
    user_code, guard = board.load("mazemouse_firmware.explorers.user"), board.loader.guard
    guarded = user_code._guarded

    def guarded_in_time(call: Callable[[], Any]) -> Any:
        guard.restart()
        try:
            return guarded(call)
        except EndlessLoop as error:
            raise user_code.UserCodeError(user_code._explain(error)) from None

    user_code._guarded = guarded_in_time


def _noting(make: Callable[..., Any], note: Callable[[Any], None]) -> Callable[..., Any]:
    def make_and_note(*arguments: Any) -> Any:
        made = make(*arguments)
        note(made)
        return made

    return make_and_note
