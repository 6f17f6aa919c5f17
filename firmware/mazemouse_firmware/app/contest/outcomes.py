"""What an entry makes of each run, and whether it makes another."""

from ...motion.drive import Crashed
from ...planning.pace import LEVELS, TOP_LEVEL
from ...states import FaultCode, Phase, Status
from ..documents import LINING_UP_S
from .tactics import is_worth_running, level_after

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .entry_type import EntryInHand

_SLOWER_SEARCH = 1.6  # levels, after a crash
_SLOWER_RUN = 0.8
_MOST_AFTER_CRASH = 3.6  # the levels above 4 differ too little to be of help
_MISPLACED = (FaultCode.BAD_START, FaultCode.NO_WALL)  # which no lower speed would mend


def note_search(entry: "EntryInHand") -> bool:
    """True if it has found the goal and come home."""
    mouse = entry.mouse
    entry.record["searched"] = searched = mouse.journal.job["status"] == Status.OK
    entry.record["was_lost"] = False
    _note_runs_of_search(entry)
    entry.save()
    mouse.save()
    return searched


def open_fast_run(entry: "EntryInHand", route: bytearray, plan_s: float) -> bool:
    """False, and the entry has ended, if there is no run to make."""
    mouse, record = entry.mouse, entry.record
    starts_s = entry.seconds() + LINING_UP_S
    if route and entry.runs_left() > 0 and is_worth_running(entry.rules, record, starts_s, plan_s):
        entry.search_level = min(entry.search_level, record["level"])
        mouse.drive.search_at(entry.search_level)
        mouse.journal.enter(Phase.REST)
        entry.note_run(record["runs"] + 1, "fast", record["level"])
        return True
    record["ended"], record["seconds"] = True, entry.seconds()
    mouse.records.save("entry", record)
    return False


def note_fast_run(entry: "EntryInHand") -> None:
    """In the goal."""
    mouse, record, rules = entry.mouse, entry.record, entry.rules
    record["run_s"] = run_s = mouse.journal.job["seconds"] or 0
    score = run_s + (entry.seconds() - run_s) * rules.get("maze_time_share", 0)
    record["score"] = min(score, record.get("score", score))
    speed_level = level_after(record["level"], mouse.drive.margin_used, entry.runs_left())
    record["level"] = min(speed_level, record["top_level"], rules.get("speed_cap", TOP_LEVEL))
    record["debrief"][-1].update({"seconds": run_s, "margin_used": mouse.drive.margin_used})
    entry.save()


def note_setback(entry: "EntryInHand", error: Exception) -> None:
    """Slows whatever the robot was doing. A fast run that a hand stopped was going badly too."""
    record, journal = entry.record, entry.mouse.journal
    code = error.code if isinstance(error, Crashed) else None
    is_searching = journal.job["status"] == Status.INTERRUPTED and journal.phase == Phase.EXPLORE
    if is_searching:
        _note_runs_of_search(entry)
        # A route to the goal is worth one more try.
        is_unproven = not entry.arrival or "search_level" in record
        record["was_lost"] = code == FaultCode.LOST and is_unproven
    if journal.phase == Phase.FAST:
        slower = min(record["level"] - _SLOWER_RUN, _MOST_AFTER_CRASH)
        record["level"] = record["top_level"] = max(slower, LEVELS[0])
    elif code and code not in _MISPLACED:
        record["search_level"] = slower = max(entry.search_level - _SLOWER_SEARCH, LEVELS[0])
        if "run_s" not in record:  # there are few runs to find the grip in
            most = min(2 * slower - LEVELS[0] / 2, record["top_level"])
            record["level"] = record["top_level"] = most
    for run in record["debrief"][-1:]:
        if run["job"] == journal.job["number"]:
            run["ended_in"], run["fault"] = journal.phase, code
    entry.save()


def _note_runs_of_search(entry: "EntryInHand") -> None:
    """It has begun another each time that it crossed the start cell."""
    mouse, debrief = entry.mouse, entry.record["debrief"]
    since_ms, first = mouse.hardware.clock.since_ms, debrief[-1]["number"]
    arrived, rested_ms, arrived_ms = entry.arrival or (0, 0, 0)
    for number in range(first, entry.record["runs"] + 1):
        began_ms_ago = 1000 * (mouse.journal.job.get("seconds") or 0)
        if number > first:
            entry.note_run(number, "search", entry.search_level)
            began_ms_ago = since_ms(rested_ms)
        took_s = max(began_ms_ago - since_ms(arrived_ms), 0) / 1000
        debrief[-1]["seconds"] = took_s if number == arrived else None
