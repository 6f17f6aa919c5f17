"""A real robot's state, in the words that the page shows."""

import math
from collections.abc import Iterator
from contextlib import suppress

from mazemouse_firmware.app.documents import settings_of
from mazemouse_firmware.maze.routes import from_letters

from ...errors import BadInput
from ...mazes.layout import is_blank
from ...profiles import Profile
from ...robot.link.records import Phase, Status
from ...robot.sensor_models import model_of
from ...run.on_port import describe_settings
from ...run.results import describe_fault, describe_route, reason_for
from ..pictures.scene import Scene
from .robot_follower import Follower, Sight, Stock
from .robot_orders import Orders, unfitness_of_route

_DOINGS = {
    Phase.IDLE: "At rest",
    Phase.CALIBRATE: "Calibrating",
    Phase.EXPLORE: "Searching",
    Phase.FAST: "Racing",
    Phase.HOME: "Going home",
    Phase.REST: "About to move",
    Phase.CHECK: "Being checked",
}
_TASKS = {"explore": "search", "go": "race", "calibrate": "calibration", "move": "test move"}


def headline(orders: Orders) -> str:
    line, follower = orders.line, orders.follower
    if line.loss:
        return "Link lost" if follower.status else "No link"
    if not follower.status:
        return "Connecting"
    if line.is_stopping:
        return "Stopping"
    if follower.status.phase != Phase.IDLE:
        return _DOINGS.get(follower.status.phase, "At work")
    if orders.is_planning:
        return "Planning"
    return orders.doing or (_DOINGS[Phase.IDLE] if follower.is_settled else "Reading the map")


def task_name(task: str) -> str:
    return _TASKS.get(task, task)


def last_job(stock: Stock) -> dict[str, object] | None:
    if not (outcome := stock.outcome):
        return None
    status, seconds, fault = outcome["status"], outcome.get("seconds"), stock.result.get("fault")
    took = f" in {seconds:.2f} s" if seconds and status == Status.OK else ""
    has_failed = status not in (Status.OK, Status.STOPPED) or fault is not None
    sentences = [
        f"Job {outcome['number']}, a {task_name(outcome.get('task', 'job'))}: {status}{took}.",
        reason_for(stock.result),
        f"Its fault: {describe_fault(fault)}." if fault and status != Status.INTERRUPTED else "",
        "Pull jobs for a diagnosis." if has_failed else "",
    ]
    return {"text": " ".join(filter(None, sentences)), "has_failed": has_failed}


def notes(orders: Orders) -> Iterator[str]:
    follower, stock = orders.follower, orders.follower.stock
    yield from orders.messages
    if follower.has_restarted:
        yield "The robot has restarted."
    if follower.has_old_firmware:
        yield (
            "The robot's firmware is too old to tell its pose and battery. "
            "Close this command, and run 'mazemouse robot deploy'."
        )
    if stock and follower.status and follower.status.phase == Phase.IDLE:
        yield from stock.warnings
        with suppress(BadInput):  # which Search then gives as its reason
            wanted = orders.wanted_settings()
            if settings_of(wanted) != settings_of(stock.settings):
                yield (
                    f"The robot is set to {describe_settings(stock.settings)}. Search will first "
                    f"set it to what you gave: {describe_settings(wanted)}."
                )


def progress_of_steps(orders: Orders, stock: Stock, sight: Sight) -> dict[str, str]:
    """What has come of each button so far."""
    plan, maze = orders.planned, sight.map
    mapped = sum(map(maze.is_mapped, range(maze.cell_count)))
    holds_route = stock.map.sides == maze.sides and not unfitness_of_route(stock)
    is_sent = holds_route and (not plan or plan.route["moves"] == stock.route)
    raced = stock.result.get("fast_run") if is_sent else None
    steps = {
        "search": not is_blank(maze) and f"{mapped} of {maze.cell_count} cells are mapped.",
        "plan": plan and f"{describe_route(plan.route)}.",
        "send": is_sent and f"The robot holds a route of {len(stock.route or '')} moves.",
        "race": raced and raced["reached_goal"] and "It reached the goal.",
    }
    return {name: text for name, text in steps.items() if isinstance(text, str)}


def pose(sight: Sight) -> str:
    if row := sight.row:
        x, y = (math.floor(row[name] / sight.map.geometry.cell_mm) for name in ("x_mm", "y_mm"))
        return f"Cell {x},{y}: {row['x_mm']:.0f}, {row['y_mm']:.0f} mm, {row['heading_deg']:.0f}°"
    if not sight.moves:
        return "Not known until it moves"
    cell = Scene(sight.map, from_letters(sight.moves)).route_cells()[-1]
    return "Its search last reached cell {},{}".format(*sight.map.position(cell))


def battery(follower: Follower, profile: Profile) -> str:
    if "battery" not in profile["pins"]:
        return "Not measured"
    if (volts := follower.battery_v) is None:
        return "Not known yet"
    low = ", which is low" if volts < profile["battery"]["low_v"] else ""
    return f"{volts:.2f} V{low}" + ("" if follower.is_settled else " when last at rest")


def sensors(follower: Follower, profile: Profile) -> Iterator[tuple[str, str]]:
    """Each one's name and reading."""
    model, readings = model_of(profile), follower.readings
    for n, mount in enumerate(profile["sensors"]["mounts"]):
        if n >= len(readings) or (readings[n] < 0 and model.unit == "mm"):
            text = "no reading"
        elif (is_on := model.is_on(n, readings[n], None)) is not None:
            text = "wall" if is_on else "open"
        elif model.distance_mm(n, readings[n], 0, None) == math.inf:
            text = "out of range"
        else:
            text = f"{max(readings[n], 0)} {model.unit}"
        yield mount["name"], text
