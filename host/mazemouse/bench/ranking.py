"""Sums up a bench: each run as a row of figures, and the algorithms in order of merit."""

from __future__ import annotations

import csv
import io
from collections.abc import Sequence
from statistics import mean
from typing import Any, NamedTuple

from ..files.spreadsheet import as_text
from ..run.results import Result, is_clean


class Standing(NamedTuple):
    algorithm: str
    solved: int
    runs: int
    mean_to_goal: float | None
    mean_moves: float | None
    clean: int


def figures_of(result: Result) -> dict[str, Any]:
    explore, route, fast_run, verdict = (
        result[part] or {} for part in ("explore", "route", "fast_run", "sim")
    )
    return {
        "file": result["file"],
        "algorithm": result["algorithm"],
        "status": result["status"],
        "seed": verdict.get("seed"),
        "moves_to_goal": explore.get("moves_to_goal"),
        "search_moves": len(explore["moves"]) if explore else None,
        "search_seconds": explore.get("seconds"),
        "route_moves": len(route["moves"]) if route else None,
        "proven": route.get("proven"),
        "fast_seconds": fast_run.get("seconds"),
        "wall_hits": verdict.get("wall_hits"),
        "wrong_walls": verdict.get("wrong_walls"),
        "message": result.get("message"),
    }


def standings(results: Sequence[Result]) -> list[Standing]:
    """Most goals reached first, so that giving up never pays; then fewest moves to the goal."""
    table = []
    for algorithm in dict.fromkeys(result["algorithm"] for result in results):
        own = [r for r in results if r["algorithm"] == algorithm and r["status"] != "bad-input"]
        solved = [row for row in map(figures_of, own) if row["moves_to_goal"] is not None]
        to_goal, moves = (
            float(mean(row[name] for row in solved)) if solved else None
            for name in ("moves_to_goal", "search_moves")
        )
        table.append(
            Standing(algorithm, len(solved), len(own), to_goal, moves, sum(map(is_clean, own)))
        )
    return sorted(table, key=lambda row: (-row.solved, row.mean_to_goal or 0))


def to_csv(rows: Sequence[dict[str, Any]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(rows[0])
    for row in rows:
        writer.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in row.values())
    return text.getvalue()
