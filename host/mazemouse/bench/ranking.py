"""Sums up a bench: each run as a row of figures, and the algorithms in order of merit."""

import csv
import io
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from mazemouse_sim.control_meter import ControlFigures

from ..files.spreadsheet import as_text
from ..run.results import Control, is_clean
from .runs import BenchResult


class Standing(NamedTuple):
    algorithm: str
    solved: int
    runs: int
    mean_to_goal: float | None
    mean_moves: float | None
    clean: int


def figures_of(result: BenchResult) -> dict[str, Any]:
    """A run as one flat row, with None for whatever did not happen."""
    explore, route = result["explore"], result["route"]
    fast_run, verdict = result["fast_run"], result["sim"]
    return {
        "file": result["file"],
        "algorithm": result["algorithm"],
        "status": result["status"],
        "seed": verdict and verdict["seed"],
        "moves_to_goal": explore and explore["moves_to_goal"],
        "search_moves": explore and len(explore["moves"]),
        "search_seconds": explore and explore["seconds"],
        "route_moves": route and len(route["moves"]),
        "proven": route and route["proven"],
        "fast_seconds": fast_run and fast_run["seconds"],
        "wall_hits": verdict and verdict["wall_hits"],
        "wrong_walls": verdict and verdict["wrong_walls"],
        "message": result.get("message"),
        "shortest_moves": route and route.get("shortest_moves"),  # beside a user's planner's
        **{name: result.get(name) for name in ("robot", "speed", "planner", "controller")},
    }


def runs_to_csv(results: Sequence[BenchResult]) -> str:
    """A row a run: its figures, and then how well it was driven in the search and the fast run."""
    rows = [figures_of(result) for result in results]
    for row, control in zip(rows, map(control_of, results), strict=True):
        for part, figures in (("search", control["explore"]), ("fast", control["fast_run"])):
            for name in ControlFigures.__annotations__:
                row[f"{part}_{name}"] = figures and figures.get(name)
    return to_csv(list(rows[0]), (row.values() for row in rows))


def control_of(result: BenchResult) -> Control:
    return (result["sim"] and result["sim"].get("control")) or {"explore": None, "fast_run": None}


def is_too_long(result: BenchResult) -> bool:
    """Whether a user's planner gave a route that is legal, but not the shortest."""
    return bool(result["route"] and result["route"].get("shortest") is False)


def count_clean(results: Iterable[BenchResult]) -> int:
    return sum(is_clean(result) and not is_too_long(result) for result in results)


def mean_of(rows: Iterable[dict[str, Any]], name: str) -> float | None:
    known = [row[name] for row in rows if row.get(name) is not None]
    return fmean(known) if known else None


def standings(results: Sequence[BenchResult]) -> list[Standing]:
    """Most goals reached first, so that giving up never pays; then fewest moves to the goal."""
    table = []
    for algorithm in dict.fromkeys(result["algorithm"] for result in results):
        own = [r for r in results if r["algorithm"] == algorithm and r["status"] != "bad-input"]
        solved = [row for row in map(figures_of, own) if row["moves_to_goal"] is not None]
        to_goal, moves = mean_of(solved, "moves_to_goal"), mean_of(solved, "search_moves")
        table.append(Standing(algorithm, len(solved), len(own), to_goal, moves, count_clean(own)))
    return sorted(table, key=lambda row: (-row.solved, row.mean_to_goal or 0))


def to_csv(columns: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    for row in rows:
        writer.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue()
