"""The CSV log: a row for each run. It is all that the timer needs to go on after a restart."""

import math
import os
from datetime import datetime, timedelta
from pathlib import Path

from ...errors import BadInput, print_warning
from ...files import atomic, userfiles
from ...files.spreadsheet import as_text
from ..scoring import Rules, Run
from .entrants import tidy_name
from .entry import VOID, Entry, ScoredRun
from .sheet import Sheet, find_sheet

# The header is the format's version: a file without these columns is left alone.
COLUMNS = (
    *("date", "name", "rules", "entry", "run", "maze_seconds", "run_seconds"),
    *("touched_before", "score", "best_score", "note"),
)
_SECONDS = ("maze_seconds", "run_seconds", "score", "best_score")


class RunLog:
    """Keeps to the separator and decimal mark that a spreadsheet has given the file.

    The file is read afresh for each change, in case someone has edited it meanwhile.
    """

    def __init__(self, path: Path) -> None:
        """Find out now, and not after the first run, whether the file can be added to."""
        self._path = path
        atomic.check_writable(path)
        sheet, data = self._read()
        if not data:
            self._write(sheet, data)
        self._records = sheet.records()
        numbers = [record.get("entry", "") for _, record in self._records]
        self.last_entry_number = max((int(n) for n in numbers if n.isdecimal()), default=0)

    def entries(self, rules: Rules) -> list[Entry]:
        """Those that were held under these rules, oldest first, with the scores as logged."""
        entries: list[Entry] = []
        latest: dict[tuple[int, str], Entry] = {}
        for index, record in self._records:
            if record.get("rules", "").casefold() not in (rules.name, ""):
                continue
            try:
                number, scored = int(record["entry"]), _scored_run(record)
            except (KeyError, ValueError):
                print_warning(f"{self._path}, row {index + 1} is no whole run, and does not count.")
                continue
            name = _name_in(record)
            entry = latest.get((number, name))
            # Release 0.1 numbered the entries from 1 again each time that it was started.
            if entry is None or scored.number in [earlier.number for earlier in entry.runs]:
                entry = latest[number, name] = Entry(number, name, rules)
                entries.append(entry)
            entry.runs = sorted([*entry.runs, scored], key=lambda scored: scored.number)
        return entries

    def written_within(self, age: timedelta) -> bool:
        """By the date in the last row. A Pi with no clock of its own may wake up in the past."""
        try:
            date = datetime.fromisoformat(self._records[-1][1]["date"]).astimezone()
        except (IndexError, KeyError, ValueError):
            return False
        return abs(datetime.now().astimezone() - date) < age

    def add_last_run(self, entry: Entry) -> None:
        sheet, data = self._read()
        scored = entry.runs[-1]
        facts = {
            "date": datetime.now().astimezone().isoformat(timespec="seconds"),
            "rules": entry.rules.name,
            "entry": str(entry.number),
            "run": str(scored.number),
            "maze_seconds": _written(scored.run.started_s, sheet),
            "run_seconds": _written(scored.run.seconds, sheet),
            "touched_before": str(int(scored.run.touched_before)),
        }
        sheet.rows.append([])
        sheet.fill(-1, facts | _verdict(entry, scored, sheet))
        if data and _is_utf_8(data):
            self._append(sheet, data)
        else:
            self._write(sheet, data)

    def amend(self, entry: Entry) -> None:
        """Bring the name, scores and notes in the entry's rows up to date."""
        sheet, data = self._read()
        rows = {
            record.get("run"): index  # the latest, where an old log has used a number twice
            for index, record in sheet.records()
            if record.get("entry") == str(entry.number)
            and record.get("rules", "").casefold() == entry.rules.name
        }
        for scored in entry.runs:
            if str(scored.number) in rows:
                sheet.fill(rows[str(scored.number)], _verdict(entry, scored, sheet))
        self._write(sheet, data)

    def _read(self) -> tuple[Sheet, bytes]:
        data = userfiles.read_bytes(self._path) if self._path.is_file() else b""
        if not data.strip():
            return Sheet([list(COLUMNS)], 0, ","), b""
        sheet = find_sheet(self._path, data, lambda cells: set(cells) >= set(COLUMNS))
        if sheet is None:
            raise BadInput(
                f"{self._path} does not have the columns of this timer's log. "
                "Choose another file with --log."
            )
        return sheet, data

    def _write(self, sheet: Sheet, before: bytes) -> None:
        # Without a byte-order mark, a spreadsheet would take it for the encoding that it had.
        mark = "" if _is_utf_8(before) and not before.startswith("\ufeff".encode()) else "\ufeff"
        atomic.write_text(self._path, mark + sheet.text_of(sheet.rows, _line_end(before)))

    def _append(self, sheet: Sheet, before: bytes) -> None:
        line_end = _line_end(before)
        # An editor or a power cut may have left the last row open.
        text = "" if before.endswith((b"\n", b"\r")) else line_end
        text += sheet.text_of(sheet.rows[-1:], line_end)
        try:
            with self._path.open("ab") as file:
                file.write(text.encode(errors="replace"))
                file.flush()
                os.fsync(file.fileno())  # a Pi is usually switched off by its plug
        except OSError as error:
            raise BadInput(f"Cannot write {self._path}: {error.strerror}.") from error


def _scored_run(record: dict[str, str]) -> ScoredRun:
    note = record.get("note", "")
    run = Run(
        _seconds(record["maze_seconds"]) or 0.0,
        _seconds(record["run_seconds"]),
        record["touched_before"].casefold() in ("1", "true"),
        rested_s=0.0 if note.startswith("rested") else None,
        lifted=note.startswith("lifted"),
    )
    if note.casefold() == VOID:
        return ScoredRun(int(record["run"]), run, None, VOID)
    return ScoredRun(int(record["run"]), run, _seconds(record["score"]), note)


def _verdict(entry: Entry, scored: ScoredRun, sheet: Sheet) -> dict[str, str]:
    return {
        "name": as_text(entry.name),
        "score": _written(scored.score, sheet),
        "best_score": _written(entry.best_score(scored.number), sheet),
        "note": as_text(scored.note),
    }


def _name_in(record: dict[str, str]) -> str:
    name = tidy_name(record.get("name", ""))
    return name[1:] if as_text(name[1:]) == name else name


def _seconds(cell: str) -> float | None:
    seconds = float(cell.replace(",", ".")) if cell else None
    if seconds is not None and not 0 <= seconds < math.inf:
        raise ValueError
    return seconds


def _written(seconds: float | None, sheet: Sheet) -> str:
    text = "" if seconds is None else f"{seconds:.3f}"
    cells = (record.get(column, "") for _, record in sheet.records() for column in _SECONDS)
    return text.replace(".", ",") if any("," in cell for cell in cells) else text


def _line_end(data: bytes) -> str:
    return "\n" if b"\n" in data and b"\r" not in data else "\r\n"


def _is_utf_8(data: bytes) -> bool:
    return b"\0" not in data and data.decode(errors="ignore").encode() == data
