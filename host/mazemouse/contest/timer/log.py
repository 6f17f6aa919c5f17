"""The event's log: a row for each run. It is all that the timer needs to go on after a restart."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from ...errors import BadInput, Warn
from ...files import atomic, userfiles
from ..scoring import RULES, Rules
from . import log_file, log_format
from .entry import Entry
from .limits import limits_of, with_latest_limits
from .log_format import LIMITS, LoggedRun, run_in
from .names import name_key
from .sheet import Record, Sheet


class _Row:
    """A run that the file must hold, and what has been written of it."""

    def __init__(self, cells: Record, run: LoggedRun, is_saved: bool) -> None:
        self.cells = cells
        self.run = run
        self.is_saved = is_saved
        self._versions = [_verdict(run)]

    def amend(self, cells: Record) -> None:
        self.cells |= cells
        self.is_saved = False
        if run := run_in(self.cells):
            self._versions.append(_verdict(run))

    def is_shown_by(self, other: LoggedRun) -> bool:
        return _verdict(other) == self._versions[-1]

    def was_once(self, other: LoggedRun) -> bool:
        return _verdict(other) in self._versions

    def likeness(self, other: LoggedRun) -> int:
        """How many of the date, the name and the time agree."""
        seconds = [round(run.scored.run.seconds or 0, 3) for run in (self.run, other)]
        is_named_so = any(other.name == name for name, _, _ in self._versions)
        return (self.run.date == other.date) + is_named_so + (seconds[0] == seconds[1])


class RunLog:
    """Keeps every run of the event in the file, whatever happens to that meanwhile.

    It keeps to the separator and decimal mark that a spreadsheet has given the file, and leaves
    what was edited by hand. `say` is told of trouble, which must not stop the contest.
    """

    def __init__(self, path: Path, say: Callable[[str], None]) -> None:
        """Raises BadInput if the file is not a log."""
        self._path = path
        self._say = say
        self._spare: Path | None = None
        self._last_trouble = ""
        self._data = b""  # the file, when it last held every run
        self._data = self._last_seen = self._read()
        self._sheet = log_format.read_sheet(path, self._data)
        if not self._data:
            self._data = self._write(self._sheet, b"")
        self._records = self._sheet.records()
        runs = ((record, run_in(record)) for _, record in self._records)
        self._rows = [_Row(record, run, is_saved=True) for record, run in runs if run]
        self.last_entry_number = max((row.run.entry for row in self._rows), default=0)

    def entries(self, rules: Rules, on_run: Callable[[Entry], None]) -> list[Entry]:
        """Those that were held under these rules, oldest first, with the scores as logged."""
        entries: list[Entry] = []
        latest: dict[tuple[int, str], Entry] = {}
        for run in (row.run for row in self._rows_under(rules)):
            key = run.entry, name_key(run.name)
            entry = latest.get(key)
            # Release 0.1 numbered the entries from 1 again each time that it was started.
            if entry is None or run.scored.number in [earlier.number for earlier in entry.runs]:
                entry = latest[key] = Entry(run.entry, run.name, rules, on_run)
                entries.append(entry)
            entry.runs = sorted([*entry.runs, run.scored], key=lambda scored: scored.number)
        return entries

    def as_last_limited(self, rules: Rules) -> Rules:
        """With the limits of the last run under these rules, if there is one."""
        return with_latest_limits(rules, (row.cells for row in self._rows_under(rules)))

    def warn_of_uncounted(self, rules: Rules, warn: Warn) -> None:
        for index, record in self._records:
            if not run_in(record):
                name = log_format.name_in(record.get("name", ""))
                row = f"row {index + 1} ({name})" if name else f"row {index + 1}"
                warn(f"{self._path}, {row} is cut short or is no run, and does not count.")
        for name, count in Counter(row.run.rules for row in self._rows).items():
            if name not in (rules.name, ""):
                runs, do = ("1 run is", "does") if count == 1 else (f"{count} runs are", "do")
                way = f" To go on with that event, add --rules {name}." if name in RULES else ""
                warn(f"In {self._path}, {runs} under {name!r}, and {do} not count.{way}")

    def ends_with(self, entry: Entry, within: timedelta) -> bool:
        """Whether the last row is that robot's, and recent. A Pi may wake up in the past."""
        try:
            last = [record for _, record in self._records if log_format.is_dated(record)][-1]
            age = datetime.now().astimezone() - datetime.fromisoformat(last["date"]).astimezone()
            name = log_format.name_in(last["name"])
        except (IndexError, KeyError, ValueError):
            return False
        return abs(age) < within and name_key(name) == name_key(entry.name)

    def add_last_run(self, entry: Entry) -> None:
        scored = entry.runs[-1]
        cells = log_format.facts_of(entry, scored) | log_format.verdict_of(entry, scored)
        are_usual = RULES[entry.rules.name] == entry.rules == self.as_last_limited(entry.rules)
        if not are_usual or LIMITS in self._sheet.headings:
            cells[LIMITS] = limits_of(entry.rules)
        run = LoggedRun(cells["date"], entry.name, entry.rules.name, entry.number, scored)
        self._rows.append(_Row(cells, run, is_saved=False))
        self.save()

    def amend(self, entry: Entry) -> None:
        """Bring the name, scores and notes in the entry's rows up to date."""
        for row in self._rows:
            if any(row.run.scored is scored for scored in entry.runs):
                row.amend(log_format.verdict_of(entry, row.run.scored))
        self.save()

    def watch(self) -> None:
        """Call it now and then. A changed file may be half saved, so it waits a turn."""
        with suppress(BadInput):
            before, self._last_seen = self._last_seen, self._read()
            if self._last_seen == before:
                self.save()

    def save(self) -> None:
        """Make the file hold every run. Failing that, a spare file beside it does."""
        try:
            data = self._read()
            if data != self._data or not all(row.is_saved for row in self._rows):
                self._save_over(data)
        except BadInput as error:
            trouble = f"{self._save_spare()} {error}"
            if trouble != self._last_trouble:
                self._last_trouble = trouble
                self._say(trouble)

    def _save_over(self, data: bytes) -> None:
        is_remnant = self._data.startswith(data)  # as it was, or cut, emptied or deleted
        sheet = self._sheet if is_remnant else log_format.read_sheet(self._path, data)
        had_lost = is_remnant and data.strip() != self._data.strip()
        changed, edited = self._merge_into(sheet)
        self._sheet = sheet
        if is_remnant or changed:
            data = self._write(sheet, data)
        self._data, self._last_trouble = data, ""
        if had_lost or any(row.is_saved for row in changed):
            self._say(f"{self._path} had lost some of this event. It has been put back.")
        if edited and not is_remnant:
            self._say(f"{self._path} has been edited. The standings follow it after a restart.")
        for row in self._rows:
            row.is_saved = True

    def _merge_into(self, sheet: Sheet) -> tuple[list[_Row], list[_Row]]:
        """Returns the rows that were missing or out of date, and those edited by hand."""
        changed, edited = [], []
        mark = log_format.decimal_mark(sheet)
        for row, index, found in list(self._find_rows(sheet)):
            if found is None:
                if LIMITS in row.cells:
                    sheet.add_column(LIMITS)
                sheet.append(log_format.with_mark(row.cells, mark))
                changed.append(row)
            elif not row.is_saved or (row.was_once(found) and not row.is_shown_by(found)):
                verdict = {column: row.cells.get(column, "") for column in log_format.VERDICT}
                sheet.fill(index, log_format.with_mark(verdict, mark))
                changed.append(row)
            elif not row.is_shown_by(found):
                edited.append(row)
        return changed, edited

    def _find_rows(self, sheet: Sheet) -> Iterator[tuple[_Row, int, LoggedRun | None]]:
        """Each run's row has its numbers, and at most one of date, name and time edited."""
        unclaimed: dict[tuple[str, int, int], dict[int, LoggedRun]] = defaultdict(dict)
        for index, record in sheet.records():
            if run := run_in(record):
                unclaimed[_numbers(run)][index] = run
        for row in self._rows:
            runs = unclaimed[_numbers(row.run)]
            likeness = {index: row.likeness(run) for index, run in runs.items()}
            index = max(likeness, key=likeness.__getitem__, default=-1)
            yield row, index, runs.pop(index) if likeness.get(index, 0) >= 2 else None

    def _save_spare(self) -> str:
        """Returns where the runs now are."""
        self._merge_into(self._sheet)
        data = log_format.bytes_of(self._sheet, self._data)
        self._spare = self._spare or atomic.unused_name(self._path)
        try:
            if not self._spare.is_file() or userfiles.read_bytes(self._spare) != data:
                atomic.write_bytes(self._spare, data)
        except BadInput:
            return f"The {len(self._rows)} runs are not all in the log, so write them down."
        return f"The {len(self._rows)} runs are kept in {self._spare} instead of the log."

    def _rows_under(self, rules: Rules) -> list[_Row]:
        return [row for row in self._rows if row.run.rules in (rules.name, "")]

    def _read(self) -> bytes:
        if self._path.is_file():
            return userfiles.read_bytes(self._path)
        is_device = atomic.is_stream(self._path) and not self._path.is_dir()
        return self._data if is_device else b""

    def _write(self, sheet: Sheet, before: bytes) -> bytes:
        like = self._data if self._data.startswith(before) else before
        after = log_format.bytes_of(sheet, like)
        log_file.update(self._path, before, after)
        return after


def _numbers(run: LoggedRun) -> tuple[str, int, int]:
    return run.rules, run.entry, run.scored.number


def _verdict(run: LoggedRun) -> tuple[str, float | None, str]:
    scored = run.scored
    return run.name, scored.score and round(scored.score, 3), scored.note
