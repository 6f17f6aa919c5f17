"""Scores one mouse program over many mazes."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event

from ..bench.runs import core_count
from ..errors import BadInput
from ..mazes import read_maze
from ..run.results import FORMAT, Result
from .program import DEFAULT_TIMEOUT_S, score_program


@dataclass(frozen=True)
class MmsBench:
    command: str
    timeout_s: float = DEFAULT_TIMEOUT_S
    max_moves: int | None = None
    format: str | None = None

    def results(self, files: Sequence[str], jobs: int | None) -> Generator[Result, None, None]:
        """In the order of `files`. However this ends, no copy of the program is left running."""
        cancelled = Event()
        pool = ThreadPoolExecutor(jobs or core_count())  # the work is in the programs
        try:
            yield from pool.map(lambda file: self._score(file, cancelled), files)
        finally:
            cancelled.set()
            pool.shutdown(cancel_futures=True)

    def _score(self, file: str, cancelled: Event) -> Result:
        warnings: list[str] = []
        result: Result = {"file": file, "format": FORMAT}
        try:
            maze = read_maze(file, self.format, warnings.append)
        except BadInput as error:
            return {**result, "status": "bad-input", "mms_score": None, "message": str(error)}

        if maze.start != 0 or set(maze.goals) != set(maze.centre()):
            warnings.append(
                "In mms the start is (0, 0) and the goal the centre, whatever is marked."
            )
        result.update(score_program(self.command, maze, self.timeout_s, self.max_moves, cancelled))
        return {**result, "warnings": warnings} if warnings else result
