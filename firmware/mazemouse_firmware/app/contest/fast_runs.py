"""A contest entry's fast runs, each as fast as those before it allow."""

from ...planning.pace import TOP_LEVEL
from ...states import Phase
from ...tasks import from_the_top
from .tactics import first_level, is_worth_running, level_after, level_after_crash

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..mouse import Mouse


async def make_fast_runs(entry: "Any", mouse: "Mouse", parks: bool) -> None:
    record = entry.record
    if record["top_level"] == TOP_LEVEL and "run_s" not in record:
        record["level"] = first_level(entry.rules, entry.runs_left())
    with mouse.hardware.overlay():
        from .route_choice import choose_route

        route, run_s = await from_the_top(
            choose_route(mouse, entry.goes_by_time(), record["level"])
        )
        del choose_route  # or it would keep the planners' code in the heap
    if parks:  # only now, so that it does not stand still for long enough to be picked up
        await mouse.drive.park()
    while route and entry.runs_left() > 0:
        if not is_worth_running(entry.rules, record, entry.next_start_s(), run_s):
            break
        await _race(entry, mouse, route)
    record["ended"] = True
    entry.save()


async def _race(entry: "Any", mouse: "Mouse", route: bytearray) -> None:
    record = entry.record
    speed_level = record["level"]
    mouse.journal.enter(Phase.REST)
    await entry.begin_another_run()
    try:
        await mouse.race(route, speed_level)
    except Exception:
        record["level"] = record["top_level"] = level_after_crash(speed_level)
        mouse.drive.halt()  # before a flash write holds up the tick
        entry.save()
        raise
    record["run_s"] = run_s = mouse.journal.job["seconds"] or 0
    score = run_s + (entry.seconds() - run_s) * entry.rules.get("maze_time_share", 0)
    record["score"] = min(score, record.get("score", score))
    speed_level = level_after(speed_level, mouse.drive.margin_used, entry.runs_left())
    record["level"] = min(speed_level, record["top_level"])
    entry.save()
    await from_the_top(mouse.go_home())
