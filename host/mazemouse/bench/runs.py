"""Runs the main job over many mazes, on every core."""

from __future__ import annotations

import hashlib
import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from mazemouse_firmware.explorers import EXPLORERS
from mazemouse_sim.physics import BuiltAs

from ..errors import BadInput
from ..mazes import BUILT_IN, read_maze
from ..mazes.layout import with_layout
from ..profiles import Profile
from ..robot.link.records import Status
from ..run.job import Options
from ..run.results import Result, fail, new_result
from ..run.simulated import simulate

Task = TypeVar("Task")
Done = TypeVar("Done")

# A maze's format is told from its content, so a folder is sifted only for what is surely no maze.
_NOT_MAZES = {
    ".csv",
    ".html",
    ".jpg",
    ".json",
    ".md",
    ".pdf",
    ".png",
    ".py",
    ".pyc",
    ".svg",
    ".toml",
}
_NOT_MAZE_NAMES = {"readme", "license", "licence", "makefile"}


class BenchResult(Result):
    file: str
    algorithm: str


@dataclass(frozen=True)
class Trial:
    """One run of a bench."""

    file: str
    seed: int
    profile: Profile
    options: Options
    world: str = "physics"
    spread: float = 1.0
    size: str | None = None
    start: str | None = None
    goal: str | None = None
    format: str | None = None
    built_as: BuiltAs | None = None


def find_mazes(paths: Sequence[str]) -> list[str]:
    """The files named, and those in the folders named or below them, each once."""
    files: list[str] = []
    for name in paths:
        path = Path(name)
        if path.is_dir():
            files += [str(file) for file in sorted(path.rglob("*")) if _may_be_maze(file, path)]
        elif path.exists() or name in BUILT_IN:
            files.append(name)
        else:
            raise BadInput(f"There is no file or folder {name}. Check the path.")
    if not files:
        raise BadInput(f"There are no maze files in {', '.join(paths)}. Check the path.")
    return list(dict.fromkeys(files))


def find_algorithms(names: Sequence[str]) -> list[str]:
    """Each once, with a folder standing for the .py files in or below it."""
    found: list[str] = []
    for name in names:
        if name in EXPLORERS or Path(name).is_file():
            found.append(name)
        elif Path(name).is_dir():
            files = [
                file for file in sorted(Path(name).rglob("*.py")) if _is_shown(file, Path(name))
            ]
            if not files:
                raise BadInput(f"There are no .py files in {name}. Check the path.")
            found += map(str, files)
        else:
            found += find_algorithms(name.split(",")) if "," in name else [name or ","]
    return list(dict.fromkeys(found))


def sample_of(files: Sequence[str], count: int, seed: int) -> list[str]:
    """A subset that depends on the seed and the files' names, and not on where they lie."""
    chosen = set(sorted(files, key=lambda file: _draw(seed, "sample", Path(file).name))[:count])
    return [file for file in files if file in chosen]


def seed_for(file: str, seed: int, repeat: int = 0) -> int:
    return _draw(seed, repeat, Path(file).name)


def run_trial(trial: Trial) -> BenchResult:
    """The result of `run`, with the file added. A maze that cannot be run is `bad-input`."""
    warnings: list[str] = []
    try:
        maze = read_maze(trial.file, trial.format, warnings.append)
        maze = with_layout(maze, trial.size, trial.start, trial.goal)
        job, _ = simulate(
            maze, trial.profile, trial.options, trial.world, trial.seed, trial.spread,
            built_as=trial.built_as, warn=warnings.append,
        )  # fmt: skip
        result = job.result
    except BadInput as error:
        result = new_result(None, "explore", "route", "fast_run", "sim")
        fail(result, Status.BAD_INPUT, str(error))
    if warnings:
        result["warnings"] = warnings
    return {"file": trial.file, "algorithm": trial.options.algorithm, **result}


def in_parallel(
    work: Callable[[Task], Done], tasks: Sequence[Task], workers: int | None = None
) -> Generator[Done, None, None]:
    """Results in the order of `tasks`. Workers are spawned, which every system can do."""
    workers = min(workers or core_count(), len(tasks))
    if workers <= 1:
        yield from map(work, tasks)
        return
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _ignore_ctrl_c)
    try:
        yield from pool.map(work, tasks)
    except BaseException as error:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        if isinstance(error, BrokenProcessPool):
            raise BadInput("A worker was killed, perhaps for memory. Try --jobs 1.") from None
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _may_be_maze(file: Path, folder: Path) -> bool:
    return (
        _is_shown(file, folder)
        and file.suffix.lower() not in _NOT_MAZES
        and file.stem.lower() not in _NOT_MAZE_NAMES
    )


def _is_shown(file: Path, folder: Path) -> bool:
    parts = file.relative_to(folder).parts
    return file.is_file() and not any(part.startswith((".", "__")) for part in parts)


def _draw(*parts: object) -> int:
    """The same number on every system, and short enough to type."""
    digest = hashlib.sha256(ascii(parts).encode()).digest()
    return int.from_bytes(digest[:8], "big") % 1_000_000_000


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # the most that a pool takes on Windows


def _ignore_ctrl_c() -> None:
    """The parent hears it too, and ends the workers without a traceback from each."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
