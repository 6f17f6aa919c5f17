"""Turns the robot on the spot, so that a light sensor in doubt has something to see."""

from ..const import const
from ..maze.directions import left_of
from ..tasks import until

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .navigator import Navigator
    from .runner import MotionRunner

_GLANCE_DEG = const(45)  # at a corner of the cell
_SURE_SIGMAS = const(5)  # which noise will not reach in a whole turn
_MARGIN = const(3)  # for the sensors' different places, and their glimpses of a post


async def try_sensors(runner: "MotionRunner", navigator: "Navigator") -> None:
    """At rest. A glance is mostly enough; in a whole turn, each must see what another does."""
    model = runner.model
    suspects = [health for health in model.healths if health.is_suspect]
    if not suspects:  # light came as it drew up
        return
    peaks, snapshot = dict.fromkeys(model.healths, 0), model.filter.snapshot

    def is_over() -> bool:
        if not snapshot.is_wanted:  # the tick reads the front sensor only when asked
            snapshot.sensor, snapshot.is_wanted = model.front, True
        for health in model.healths:
            peaks[health] = max(peaks[health], health.reading())
        return runner.path.remaining() <= 0

    is_walled = runner.maze.is_wall(navigator.cell, left_of(navigator.heading))
    glance_deg, unlit = _GLANCE_DEG if is_walled else -_GLANCE_DEG, suspects
    runner.localiser.maze = None  # a dark sensor may have put false openings on it
    for turns_deg in ((glance_deg, -glance_deg), (360,)):
        if unlit:
            navigator.spin(*turns_deg)
            await until(is_over)
            unlit = [health for health in unlit if peaks[health] <= health.floor(_SURE_SIGMAS)]
    brightest = max([peaks[health] / health.beam.nominal_reading() for health in peaks])
    for health in unlit:
        if brightest * health.beam.nominal_reading() > _MARGIN * health.floor(_SURE_SIGMAS):
            raise runner.crash(*health.complaint())
    runner.localiser.maze = runner.maze
    for health in model.healths:
        if health in suspects:
            health.note_light()
        if health in suspects or health.beam.hand:
            health.has_turned_to_look = True
