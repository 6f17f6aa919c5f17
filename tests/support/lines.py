"""A virtual robot at the end of a bad serial line, all on the simulated clock."""

import random
from contextlib import contextmanager
from unittest import mock

from serial import SerialException

from mazemouse.mazes import read_maze
from mazemouse.profiles import load_profile
from mazemouse.run.job import Job
from mazemouse.run.scenario import Scenario
from mazemouse.run.simulated import connect_virtual
from mazemouse_firmware.tasks import pause
from mazemouse_sim.grid import GridDrive
from mazemouse_sim.robot import VirtualRobot

_SLICE_S = 0.025


@contextmanager
def slow_robot(maze="lecture", baud=115200, move_s=0.2):
    """A grid robot whose moves take time, so that things can happen meanwhile.

    `robot.raced` lists the routes that it has run.
    """

    class SlowDrive(GridDrive):
        async def pass_through(self, way):
            for _ in range(round(move_s / _SLICE_S)):
                robot.board.sleep_s(_SLICE_S)
                await pause()
            await super().pass_through(way)

        async def run(self, route, level):
            robot.raced.append("".join("NESW"[way] for way in route))
            return await super().run(route, level)

        def halt(self):
            robot.halts += 1

    profile = load_profile("gemini")
    profile["link"]["baud"] = baud
    maze = read_maze(maze) if isinstance(maze, str) else maze
    with (
        mock.patch("mazemouse_sim.robot.GridDrive", SlowDrive),
        VirtualRobot(maze, profile, "grid") as robot,
    ):
        robot.raced, robot.halts = [], 0
        yield robot


class BadLine:
    """The UART as a port that, each way, spoils a share of bytes and repeats or delays lines.

    While `silent` nothing passes, and while `gone` the port is not there. `meddle(line)` is
    called each time that the host writes or waits.
    """

    def __init__(self, robot, seed=0, spoil=0.0, repeat=0.0, delay=0.0, meddle=lambda line: None):
        self.robot = robot
        self.silent = self.gone = False
        self.timeout = 1.0
        self.sent = []
        self.spoilt = self.opened = 0
        self._port = robot.open_port("uart")
        self._random = random.Random(seed)
        self._spoil, self._repeat, self._delay, self._meddle = spoil, repeat, delay, meddle
        self._late = []
        self._unfinished = b""
        self._arrived = bytearray()

    def open(self):
        self._check()
        self.opened += 1
        return self

    def close(self):
        self._arrived.clear()

    @property
    def in_waiting(self):
        return len(self._arrived)

    def write(self, data):
        self.sent.append(data)
        self._check()
        self._carry(data, self._port.write)

    def read(self, size=1):
        deadline_s = self.robot.time_s + self.timeout
        while not self._arrived and self.robot.time_s < deadline_s:
            self.robot.wait(_SLICE_S)
            self._check()
            *lines, self._unfinished = (self._unfinished + self._port.read_all()).split(b"\n")
            for line in lines:
                self._carry(line + b"\n", self._arrived.extend)
            for late in [late for late in self._late if late[0] <= self.robot.time_s]:
                self._late.remove(late)
                late[2](late[1])
        data = bytes(self._arrived[:size])
        del self._arrived[:size]
        return data

    def job(self, **options):
        client = connect_virtual(self.robot, self.open)
        self.warnings = []
        return Job(client, self.robot.maze, None, Scenario(**options), warn=self.warnings.append)

    def _check(self):
        self._meddle(self)
        if self.gone:
            self._port.read_all()
            raise SerialException("device disconnected")

    def _carry(self, line, deliver):
        chance = self._random.random
        if self.silent:
            return
        for _ in range(2 if chance() < self._repeat else 1):
            copy = b"".join(self._carry_byte(byte) for byte in line) if self._spoil else line
            if chance() < self._delay:
                self._late.append((self.robot.time_s + 8 * chance(), copy, deliver))
            else:
                deliver(copy)

    def _carry_byte(self, byte):
        if self._random.random() >= self._spoil:
            return bytes([byte])
        self.spoilt += 1
        return self._random.choice([b"", self._random.randbytes(1)])
