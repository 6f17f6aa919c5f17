"""The CSV log: a row for each run, added to whatever is in the file already."""

import csv
import io
import os
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from ...errors import BadInput
from ...files.spreadsheet import as_text
from .entry import Entry

# The header is the format's version: a file with any other is left alone.
COLUMNS = (
    *("date", "name", "rules", "entry", "run", "maze_seconds", "run_seconds"),
    *("touched_before", "score", "best_score", "note"),
)


class RunLog:
    def __init__(self, path: Path, name: str) -> None:
        """Find out now, and not after the first run, whether the file can be added to."""
        self._path = path
        self._name = name
        try:
            with path.open("a+b") as file:
                file.seek(0)
                header = file.readline(1000).decode("utf-8-sig", errors="replace")
            if not header:
                self._append(COLUMNS)
        except OSError as error:
            raise BadInput(
                f"Cannot write {path}: {error.strerror}. Choose another file with --log."
            ) from error
        if header and header.replace('"', "").strip() != ",".join(COLUMNS):
            raise BadInput(
                f"{path} does not have the columns of this timer's log. "
                "Choose another file with --log."
            )

    def add_last_run(self, entry: Entry) -> None:
        run, number, rules = entry.runs[-1], len(entry.runs), entry.rules
        self._append(
            [
                datetime.now().astimezone().isoformat(timespec="seconds"),
                as_text(self._name),
                rules.name,
                entry.number,
                number,
                _to_the_millisecond(run.started_s),
                _to_the_millisecond(run.seconds),
                int(run.touched_before),
                _to_the_millisecond(rules.score(run, number)),
                _to_the_millisecond(entry.best_score),
                rules.objection(run, number),
            ]
        )

    def _append(self, row: Iterable[object]) -> None:
        line = io.StringIO()
        csv.writer(line).writerow(row)
        with self._path.open("a+b") as file:
            file.seek(max(file.tell() - 1, 0))
            if file.read() not in (b"", b"\n"):
                file.write(b"\r\n")  # an editor or a power cut left the last row open
            file.write(line.getvalue().encode("utf-8", errors="replace"))
            file.flush()
            os.fsync(file.fileno())  # a Pi is usually switched off by its plug


def _to_the_millisecond(seconds: float | None) -> str:
    return "" if seconds is None else f"{seconds:.3f}"
