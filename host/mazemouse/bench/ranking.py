"""Sums up a bench: each run as a row of figures, and the algorithms in order of merit."""

from __future__ import annotations

import csv
import io
from collections.abc import Sequence
from statistics import mean
from typing import Any, NamedTuple

from ..files.spreadsheet import as_text
from ..run.results import is_clean
from .runs import BenchResult


class Standing(NamedTuple):
    algorithm: str
    solved: int
    runs: int
    mean_to_goal: float | None
    mean_moves: float | None
    clean: int


def figures_of(result: BenchResult) -> dict[str, Any]:
    explore, route = result["explore"], result["route"]
    fast_run, verdict = result["fast_run"], result["sim"]
    return {
        "file": result["file"],
        "algorithm": result["algorithm"],
        "status": result["status"],
        "seed": verdict["seed"] if verdict else None,
        "moves_to_goal": explore["moves_to_goal"] if explore else None,
        "search_moves": len(explore["moves"]) if explore else None,
        "search_seconds": explore["seconds"] if explore else None,
        "route_moves": len(route["moves"]) if route else None,
        "proven": route["proven"] if route else None,
        "fast_seconds": fast_run["seconds"] if fast_run else None,
        "wall_hits": verdict["wall_hits"] if verdict else None,
        "wrong_walls": verdict["wrong_walls"] if verdict else None,
        "message": result.get("message"),
    }


def standings(results: Sequence[BenchResult]) -> list[Standing]:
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
