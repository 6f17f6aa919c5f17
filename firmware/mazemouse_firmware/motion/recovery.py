"""Finds a robot that is off its line: it backs up, and fits its readings to the map."""

from math import atan2, degrees, radians, sqrt

from ..maze.directions import WAYS
from ..tasks import until
from .estimate.relocaliser import Relocaliser
from .path.builder import PathBuilder
from .runner import LOST
from .units import MM, RADIAN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .navigator import Navigator
    from .runner import MotionRunner
    from .tick.pose import Pose

_BACK_MM = 55  # there is no room to spin, but the way that it came is clear
_BACKING = (120, 1500)  # mm/s and mm/s/s
_VIEWS = 5
_GLANCES_DEG = (14, 14, -42, -14, 28)  # a wall's slant then shows, whatever its shade
_LEAST_SIGMA_MM = 7
_MOST_TRIES = 3  # with no new cell between them
_REJOINING = (250, 1500)
_REJOIN_AHEAD_MM = 80  # it makes for the cell that holds this point, so that it turns gently


async def recover(runner: "MotionRunner", navigator: "Navigator", tries: int) -> None:
    """At rest: find the way back to the path, and queue again what was left of it."""
    if tries > _MOST_TRIES or not await _find_pose(runner):
        raise runner.crash(*LOST)
    lately = (runner.cell_at(0), runner.cell_at(_REJOIN_AHEAD_MM))
    ways = _rejoin(runner, navigator)
    # The disputes came of its being lost, but what it has lately mapped is in doubt.
    runner.localiser.disputes.clear()
    runner.localiser.disputes.update([4 * cell + way for cell in lately for way in WAYS])
    runner.localiser.follow(runner.maze)
    for way in ways:
        navigator.enter(way, False)


def _rejoin(runner: "MotionRunner", navigator: "Navigator") -> "list[int]":
    """Go to the middle of the next cell on the path. Returns the ways that were to come after."""
    pose, trail = runner.control.pose, navigator.trail
    cells = [cell for cell, _ in trail]
    ahead = runner.cell_at(_REJOIN_AHEAD_MM)
    cell = ahead if ahead in cells else runner.cell_at(0)
    if cell not in cells:
        raise runner.crash(*LOST)
    at = len(cells) - 1 - cells[::-1].index(cell)
    navigator.assume(*trail[at])
    middle, here = navigator.builder(), _builder_at(pose)
    east_mm, north_mm = middle.x_mm - here.x_mm, middle.y_mm - here.y_mm
    bearing_deg, length_mm = degrees(atan2(north_mm, east_mm)), sqrt(east_mm**2 + north_mm**2)
    if 90 < (bearing_deg - here.heading_deg) % 360 < 270:  # there may be no room to turn round
        bearing_deg, length_mm = bearing_deg + 180, -length_mm
    runner.start(here.spin_to(bearing_deg, pose.track_mm, *_REJOINING))
    there = here.straight(length_mm, *_REJOINING)
    runner.queue([there, here.spin_to(middle.heading_deg, pose.track_mm, *_REJOINING)])
    return [way for _, way in trail[at + 1 :]]


def _builder_at(pose: "Pose") -> PathBuilder:
    return PathBuilder(pose.x / MM, pose.y / MM, degrees(pose.heading / RADIAN))


async def _find_pose(runner: "MotionRunner") -> bool:
    """Sets the pose and leaves the tick stopped, or is False if no pose fits."""
    control, model = runner.control, runner.model
    pose, snapshot = control.pose, model.filter.snapshot
    runner.halt()
    model.note_loss()
    relocaliser = Relocaliser(model, runner.maze, pose)
    runner.start(_builder_at(pose).straight(-_BACK_MM, *_BACKING))
    for left_to_take in range(_VIEWS, 0, -1):
        await runner.wait_until_within(_BACK_MM * (left_to_take - 0.7) / (_VIEWS - 0.5))
        snapshot.is_wanted = True
        await until(lambda: not snapshot.is_wanted or control.is_resting())
        relocaliser.add_view(snapshot)
    await runner.wait_for_rest()
    here = _builder_at(pose)
    for turn_deg in () if model.measures_range else _GLANCES_DEG:
        runner.queue([here.spin(turn_deg, pose.track_mm, *_BACKING)])
        await until(lambda: not runner.path.remaining() or control.is_resting())
        snapshot.is_wanted = True
        await until(lambda: not snapshot.is_wanted or control.is_resting())
        relocaliser.add_view(snapshot)
    await runner.wait_for_rest()
    runner.halt()
    if not await relocaliser.fit():
        return False
    pose.set(*relocaliser.corrected(pose))
    sigma_mm = max(model.filter.sigma_mm(), _LEAST_SIGMA_MM)
    model.filter.locate(sigma_mm, sigma_mm, radians(3))
    return True
