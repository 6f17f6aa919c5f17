"""Sums up a sweep: mazemouse bench MAZES --json | python benchmarks/totals.py [REFERENCE.csv]

The CSV has a `maze` column of file names, and may have the columns of _RIVALS and `club_seconds`.
"""

import csv
import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from mazemouse.run.results import Result, is_clean

_RIVALS = ("flood_proven_cells", "kerikun11_cells")


def report(results: list[Result], reference: dict[str, dict[str, Any]]) -> None:
    def row(result: Result) -> dict[str, Any]:
        return reference.get(Path(result["file"]).name, {})

    results = [result for result in results if row(result).get("shortest_cells", True)]
    clean = [result for result in results if is_clean(result)]
    print(f"Clean: {len(clean)} of {len(results)} with a route, {len(clean) / len(results):.1%}")
    print(*Counter(map(_cause, results)).most_common(), sep="\n")
    moves = sum(len(result["explore"]["moves"]) for result in clean)
    print(f"Mean search: {moves / len(clean):.1f} moves")
    for rival in _RIVALS:
        if pairs := [
            (len(r["explore"]["moves"]), int(row(r)[rival])) for r in clean if row(r).get(rival)
        ]:
            print(f"Moves / {rival}: {sum(a for a, _ in pairs) / sum(b for _, b in pairs):.3f}")
    if clean[0]["sim"]["world"] == "grid":
        return
    print(f"Search speed: {180 * moves / sum(r['explore']['seconds'] for r in clean):.0f} mm/s")
    if timed := [result for result in clean if row(result).get("club_seconds")]:
        club_s = sum(float(row(result)["club_seconds"]) for result in timed)
        print(f"Club time / fast run: {club_s / sum(r['fast_run']['seconds'] for r in timed):.2f}")
    if "predicted_seconds" in clean[0]["route"]:
        ratios = [r["route"]["predicted_seconds"] / r["fast_run"]["seconds"] for r in clean]
        print(f"Predicted / driven: {min(ratios):.3f} to {max(ratios):.3f}")


def _cause(result: Result) -> str:
    if fault := result.get("fault"):
        return f"{fault['phase']}: {fault['cause']}"
    if result["sim"]["wall_hits"]:
        return "touched a wall and went on"
    return "a wrong wall in the map" if result["sim"]["wrong_walls"] else str(result["status"])


if __name__ == "__main__":
    rows = csv.DictReader(Path(sys.argv[1]).read_text().splitlines()) if sys.argv[1:] else ()
    report([json.loads(line) for line in sys.stdin], {Path(row["maze"]).name: row for row in rows})
