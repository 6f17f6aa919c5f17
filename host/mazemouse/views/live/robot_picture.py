"""The recording of what a real robot has done so far, which grows as it drives."""

from mazemouse_firmware.maze.routes import from_letters

from ...run.results import JOB_PARTS, Explore, Route, new_result
from ..pictures.scene import Scene
from ..replay import recording, timeline_of_moves
from ..replay.lesson import told_wave
from ..replay.packing import rounded
from .robot_follower import Sight, Stock
from .robot_orders import Orders, Plan, unfitness_of_route


def live_recording(orders: Orders, sight: Sight) -> dict[str, object]:
    """How a job ended is told beside the picture, and marked only in the replay of its log."""
    stock, plan = orders.follower.stock, orders.planned
    result, letters = new_result(sight.map, *JOB_PARTS), ""
    if stock and stock.map.sides == sight.map.sides:
        result["fast_run"] = stock.result["fast_run"]
        letters = "" if unfitness_of_route(stock) else stock.route or ""
    if sight.moves:
        result["explore"] = Explore(
            algorithm=orders.own_searches.get(sight.search, ""),
            moves=sight.moves,
            moves_to_goal=None,
            seconds=sight.search_s,
        )
    if sight.row:
        timeline = sight.track.timeline(sight.profile, sight.map)
    else:
        raced = result.copy()
        raced["route"] = Route(planner="", moves=letters, proven=False) if letters else None
        timeline = timeline_of_moves(raced, sight.map, sight.profile)
    wave = None
    if plan:
        result["route"], letters = plan.route, plan.route["moves"]
        wave = told_wave(sight.map, rounded(plan.t_s) if sight.row else len(sight.moves))
    return recording(f"{sight.profile['name']} on {orders.line.name}", result, timeline) | {
        "route": Scene(sight.map, from_letters(letters)).route_cells(),
        "wave": wave,
    }


def version_of_recording(sight: Sight, stock: Stock | None, plan: Plan | None) -> str:
    """It changes whenever the recording does."""
    drawn = sight.search, sight.row and sight.row["t_s"], sight.moves, bytes(sight.map.sides)
    return str(hash((drawn, stock and (stock.route, str(stock.outcome)), plan and plan.serial)))
