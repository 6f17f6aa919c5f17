"""Estimates the firmware's time and memory on a Pico. Needs `make tools`.

    python benchmarks/pico.py [MAZE_FOLDER]

Times are taken on desktop MicroPython and scaled by pico_yardstick.py. No board is used.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from mazemouse.bench.runs import find_mazes
from mazemouse.mazes import read_maze
from mazemouse.mazes.generate import contest_maze
from mazemouse.profiles import BUILT_IN, load_profile
from mazemouse.robot.deploy.files import package_files
from mazemouse_firmware.app.documents import settings_of, walls_of
from mazemouse_firmware.maze.walls import Maze
from mazemouse_firmware.motion.units import TICK_HZ
from mazemouse_sim import thinking
from support import tools
from support.lockstep.robot import (
    LockstepRobot,
    install_firmware,
    run_mission,
    unix_port,
    webassembly,
)

_SCRIPTS = Path(__file__).with_name("on_micropython")
_REPLAYS = 5
_SENSING = ("read_u16", "last_word_of", "read_word")
# What a tick waits for: an emitter to settle, and its conversions; a gyro's five bytes on I2C.
_EMITTER_WAIT_US = 75 + 4 * 2
_GYRO_WAIT_US = 125


class RecordingRobot(LockstepRobot):
    """Keeps all that the firmware is told, with what each tick sensed apart from the rest."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.recording: dict[str, Any] = {"sensed": [], "replies": []}
        self._sensed = self.recording["sensed"]

    def tick(self, timer: object) -> None:
        self._sensed = []
        self.recording["replies"].append({"sensed": self._sensed})
        super().tick(timer)
        self._sensed = self.recording["sensed"]

    def reply(self, value: Any, method: str | None = None) -> None:
        if method in _SENSING:
            self._sensed += value
        elif value != "tick":
            self.recording["replies"].append(value)
        super().reply(value)


def run_script(name: str, files: dict[str, bytes], heap: str) -> Any:
    with TemporaryDirectory() as folder:
        install_firmware(Path(folder), files)
        shutil.copytree(_SCRIPTS, folder, dirs_exist_ok=True)
        command = [tools.micropython(), "-X", f"heapsize={heap}", name]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode or done.stderr or not done.stdout.startswith("{"):
        sys.exit(f"{name} failed:\n{done.stdout[:2000]}{done.stderr}")
    return json.loads(done.stdout)


def measure_tick(robot_name: str) -> float:
    """Returns the share of the processor that the tick takes while the robot moves."""
    with TemporaryDirectory() as folder:
        maze = contest_maze(8, 8, 1)
        _, robot = run_mission(unix_port(), Path(folder), maze, robot_name, RecordingRobot)
    files = {**robot.board.flash.files, "recording.json": json.dumps(robot.recording).encode()}
    # Heaps of several sizes, since where its objects lie can slow a tick down on a desktop.
    replays = [run_script("replay_ticks.py", files, f"{24 + 7 * n}M") for n in range(_REPLAYS)]
    scale = max(replay["scale"] for replay in replays)  # best against best
    has_gyro = load_profile(robot_name)["gyro"]["fitted"]
    sensed = np.array([len(r["sensed"]) for r in robot.recording["replies"] if "sensed" in r])
    is_moving, reads_front = sensed > 0, sensed > 6 + has_gyro
    waits_us = ((1 + reads_front) * _EMITTER_WAIT_US + has_gyro * _GYRO_WAIT_US)[is_moving]
    print(f"The tick of {robot_name}, over {sum(is_moving)} periods of {1e6 / TICK_HZ:.0f} us:")
    for method in ("once", "repeated"):
        times_us = (
            np.min([replay[method] for replay in replays], 0)[is_moving] * scale / 1000 + waits_us
        )
        print(f"  timed {method}: mean {times_us.mean():.0f} us, worst {times_us.max():.0f} us")
    return float(times_us.mean() * TICK_HZ / 1e6)


def time_thinking(maze: Maze) -> dict[str, Any]:
    """By kind, each piece's best time of five, in a Pico's milliseconds; and the plans' slices."""
    given = {"settings": settings_of(maze), "walls": walls_of(maze)}
    files = {"maze.json": json.dumps({**given, "profile": load_profile("gemini-sprint")}).encode()}
    run = run_script("time_thinking.py", files, "600K")  # a huge heap is slow to allocate from
    passes, to_ms = run["passes"], run["scale"] / 1000
    best = {kind: np.min([timings_us[kind] for timings_us in passes], 0) for kind in passes[0]}
    return {kind: values * (1 if kind == "slices" else to_ms) for kind, values in best.items()}


def measure_thinking(paths: list[str], tick_share: float) -> None:
    mazes = [read_maze(file, warn=lambda _: None) for file in find_mazes(paths)] if paths else []
    mazes = [maze for maze in mazes if maze.cell_count == 256]
    mazes = mazes or [contest_maze(16, 16, seed) for seed in range(40)]
    each_maze = [time_thinking(maze) for maze in mazes]
    ms = {kind: np.concatenate([one[kind] for one in each_maze]) for kind in each_maze[0]}

    print(
        f"Thinking in {len(mazes)} mazes of 16x16; while moving, the tick takes {tick_share:.0%}:"
    )
    for kind in ("decision", "next doubt", "cell plan", "time plan"):
        mean_ms, worst_ms = ms[kind].mean(), ms[kind].max()
        moving = f"{worst_ms / (1 - tick_share):.0f} ms while moving"
        print(f"  {kind}: mean {mean_ms:.1f} ms, worst {worst_ms:.0f} ms, or {moving}")
    print(f"The means, and what the simulator charges, with a share of {thinking.TICK_SHARE:.0%}:")
    ms["time plan's slice"] = (ms["time plan"] - ms["time plan's setup"]).sum() / ms["slices"].sum()
    for kind, charged_s in (
        ("next doubt", 256 * thinking.NEXT_DOUBT_S_PER_CELL),
        ("cell plan", 256 * thinking.CELL_PLAN_S_PER_CELL),
        ("time plan's setup", 256 * thinking.TIME_PLAN_SETUP_S_PER_CELL),
        ("time plan's slice", thinking.TIME_PLAN_SLICE_S),
    ):
        print(f"  {kind}: {ms[kind].mean():.1f} ms, {1000 * charged_s:.1f} ms")


def measure_memory(side: int, planner: str, precompiled: bool) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(_SCRIPTS, folder, dirs_exist_ok=True)
        # Files in /lib are found only once the source is out of the way.
        hide_source = "import os; os.rename('mazemouse_firmware', 'unused'); " * precompiled
        for path, data in package_files(precompiled).items():
            (folder / "lib" / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / "lib" / path).write_bytes(data)
        command = webassembly(hide_source + "import watch_memory; watch_memory.boot()")
        command = ["sh", "-c", 'exec "$@" > peaks.txt', "sh", *command]
        maze = contest_maze(side, side, 1)
        result, _ = run_mission(command, folder, maze, "gemini-sprint", planner=planner)
        assert result["status"] == "ok", result
        peak_bytes = int((folder / "peaks.txt").read_text().split()[-1])
    form = "precompiled" if precompiled else "from source"
    print(f"Live memory, {side}x{side}, {planner}, {form}: {peak_bytes / 1000:.0f} kB")


if __name__ == "__main__":
    measure_thinking(sys.argv[1:], max(map(measure_tick, BUILT_IN)))
    for precompiled in (True, False):
        measure_memory(16, "time", precompiled)
        measure_memory(32, "bfs", precompiled)
