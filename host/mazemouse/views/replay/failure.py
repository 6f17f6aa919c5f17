"""When, where and why a run failed, for the page."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from ...run.results import Result, reason_for
from .timeline import Sample

_HIT_IS_THE_FAILURE_S = 3.0  # if it came this shortly before the robot gave up


class Mark(NamedTuple):
    time: float
    x: float
    y: float


class Failure(TypedDict):
    time: float
    x: float
    y: float
    cause: str
    finding: str
    evidence: list[str]
    advice: str
    chart: str | None


def failure_of(result: Result, samples: Sequence[Sample], hits: Sequence[Mark]) -> Failure | None:
    if result["status"] == "ok":
        return None
    last = next((sample for sample in reversed(samples) if sample.phase != "idle"), samples[-1])
    mark = Mark(round(last.time, 3), last.x_mm, last.y_mm)
    mark = next((hit for hit in hits if hit.time > mark.time - _HIT_IS_THE_FAILURE_S), mark)
    return Failure(
        time=min(mark.time, round(samples[-1].time, 3)),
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
