"""The JSON that `run`, `solve` and `bench` print, and the same in words."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from mazemouse_firmware.app.documents import settings_of
from mazemouse_firmware.maze.walls import Maze

from ..errors import BadInput
from ..files import userfiles

FORMAT = 1
Result = dict[str, Any]

_MEANINGS = {
    "no-route": "No route leads from the start to the goal.",
    "wall-follower-loop": "The wall follower was back in the same cell with the same heading, so "
    "it would never reach the goal. Try --algorithm least-visited or flood.",
    "timeout": "The search ran out of moves. Raise --max-moves, or try --algorithm flood.",
}


def new_result(maze: Maze, *parts: str) -> Result:
    """A result in which the named parts have not happened yet."""
    return {"format": FORMAT, "status": "ok", "maze": settings_of(maze), **dict.fromkeys(parts)}


def is_clean(result: Result) -> bool:
    """Whether a simulated run was ok, with no wall hit and no wrong wall in its map."""
    verdict = result["sim"]
    return result["status"] == "ok" and not (verdict["wall_hits"] or verdict["wrong_walls"])


def read_route_file(path: Path) -> Result:
    """What `solve --json` or `run --json` printed, with a route in it."""
    advice = "Make one with 'mazemouse solve MAP --json'."
    try:
        result: Result = json.loads(userfiles.decode(userfiles.read_bytes(path)))
        if result.get("format", FORMAT) > FORMAT:
            raise BadInput(f"{path} is in a newer format than {FORMAT}. Upgrade mazemouse.")
        if result["route"] is None:
            raise BadInput(f"{path} holds no route. Let the robot explore more, and solve again.")
        if not isinstance(result["route"]["moves"], str) or not isinstance(result["maze"], dict):
            raise TypeError
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise BadInput(f"{path} is not a route file. {advice}") from None
    return result


def describe_fault(fault: dict[str, Any]) -> str:
    where = " at {},{}".format(*fault["cell"]) if fault.get("cell") else ""
    readings = f"; sensors read {fault['readings']}" if fault.get("readings") else ""
    return f"{fault.get('cause')} ({fault.get('phase')} phase{where}{readings})"


def summary(result: Result) -> str:
    rows = []
    if explore := result.get("explore"):
        rows.append(("Search", _describe_search(explore)))
    if route := result.get("route"):
        rows.append(("Route", _describe_route(route)))
        rows.append(("", route["moves"]))
    if fast_run := result.get("fast_run"):
        outcome = "reached the goal" if fast_run["reached_goal"] else "did not reach the goal"
        rows.append(("Fast run", outcome + _in_seconds(fast_run["seconds"], 2)))
    if verdict := result.get("sim"):
        text = "{world} world, seed {seed}; wall hits {wall_hits}, wrong walls {wrong_walls}"
        rows.append(("Simulator", text.format(**verdict)))
    if fault := result.get("fault"):
        rows.append(("Fault", describe_fault(fault)))
    why = result.get("message") or _MEANINGS.get(result["status"])
    rows.append(("Status", result["status"] + (f": {why}" if why else "")))
    return "\n".join(f"{label:<10} {text}" for label, text in rows if text)


def _describe_search(explore: dict[str, Any]) -> str:
    to_goal = explore["moves_to_goal"]
    goal = "the goal not reached" if to_goal is None else f"{to_goal} to the goal"
    took = _in_seconds(explore["seconds"], 1)
    return f"{explore['algorithm']}: {len(explore['moves'])} moves{took}, {goal}"


def _describe_route(route: dict[str, Any]) -> str:
    proof = "proven" if route["proven"] else "not proven: an unknown wall may hide a better one"
    if route.get("shortest") is False:
        proof = f"not the shortest, which has {route['shortest_moves']}"
    predicted = route.get("predicted_seconds")
    timing = "" if predicted is None else f", {predicted:.2f} s predicted"
    return f"{route['planner']}: {len(route['moves'])} moves{timing}, {proof}"


def _in_seconds(seconds: float | None, decimals: int) -> str:
    return "" if seconds is None else f" in {seconds:.{decimals}f} s"
