"""When, where and why a run failed, for the page."""

from __future__ import annotations

from typing import TypedDict

from ...run.results import Result, reason_for
from .timeline import Mark, Timeline

_HIT_IS_THE_FAILURE_S = 3.0  # if it came this shortly before the robot gave up


class Failure(TypedDict):
    time: float
    x: float
    y: float
    cause: str
    finding: str
    evidence: list[str]
    advice: str
    chart: str | None


def failure_of(result: Result, timeline: Timeline) -> Failure | None:
    if result["status"] == "ok" and not result.get("fault"):
        return None
    times, xs, ys = (timeline.track[name].tolist() for name in ("time", "x", "y"))
    last = max((n for n, phase in enumerate(timeline.phases) if phase != "idle"), default=-1)
    mark = Mark(times[last], xs[last], ys[last])
    mark = next(
        (hit for hit in timeline.hits if hit.time > mark.time - _HIT_IS_THE_FAILURE_S), mark
    )
    return Failure(
        time=round(min(mark.time, times[-1]), 3),
        x=mark.x,
        y=mark.y,
        cause=_cause(result),
        finding="",
        evidence=[],
        advice="",
        chart=None,
    )


def _cause(result: Result) -> str:
    fault, verdict = result.get("fault"), result.get("sim")
    sentences = [reason_for(result)]
    if fault:
        where = " in cell {},{}".format(*cell) if (cell := fault.get("cell")) else ""
        sentences.append(f"The robot stopped itself{where}: {fault.get('cause')}.")
        if verdict and not verdict["wall_hits"]:
            sentences.append("It had touched no wall.")
    return " ".join(filter(None, sentences)) or f"The run ended as '{result['status']}'."
