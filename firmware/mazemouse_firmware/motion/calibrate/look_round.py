"""One spin in the start cell, which shows its walls, the length of a turn and any bent sensor."""

from array import array
from math import atan2, cos, degrees, pi, radians, sin, sqrt

from ...tasks import until
from ..units import TURN, wrapped
from .panorama import BINS_A_TURN, LEVELS, Panorama, best_shift

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...drivers.rangers.mount import Mount
    from ..path.builder import PathBuilder
    from ..runner import MotionRunner

_SPIN = (170, 1500)  # mm/s and mm/s/s at the wheels: a snapshot for each bin
_OVERLAP = 0.33  # of a turn: enough to take in a corner of the cell
_WALL_SHARE = 0.4  # of the greatest reading. An opening reads about a tenth
# Views cut off at this share show where the openings are, and little of the sensor's curve.
_OUTLINE_SHARE = 0.25
_OUTLINE_MM = 135  # from the axle, where those outlines lie
_MOST_BEND_BINS = 9


class LookRound:
    """After `spin`, `panoramas` holds the left, front and right sensors' views."""

    def __init__(self, runner: "MotionRunner", track_mm: float) -> None:
        layout = runner.layout
        self.sensors = (layout.left, layout.front, layout.right)
        self.panoramas = [Panorama(pi * track_mm, 1, _OVERLAP) for _ in self.sensors]
        self.spun = 0  # in the tick's angles
        self._runner = runner
        self._track_mm = track_mm
        self._turn_scale = 1.0

    async def spin(self, middle: "PathBuilder") -> None:
        runner, control = self._runner, self._runner.control
        snapshot, heading = control.snapshot, control.pose.heading
        mm_per_angle = pi * self._track_mm / TURN
        spin_deg = 360 * self.panoramas[0].length_mm / (pi * self._track_mm) + 5
        runner.queue([middle.spin(spin_deg, self._track_mm, *_SPIN)])
        snapshot.sensor = runner.layout.front
        while not control.is_resting():
            snapshot.is_wanted = True
            await until(lambda: not snapshot.is_wanted or control.is_resting())
            now = control.pose.heading if snapshot.is_wanted else snapshot.heading
            self.spun, heading = self.spun + wrapped(now - heading), now
            for sensor, panorama in zip(self.sensors, self.panoramas):
                panorama.add(self.spun * mm_per_angle, snapshot.readings[sensor])
        snapshot.is_wanted = False

    async def turn_scale(self) -> "float | None":
        """By what the robot's reckoning of a turn must be multiplied. None if it cannot tell."""
        found_mm = []
        for panorama in self.panoramas:
            turn_mm = await panorama.turn_mm()
            if turn_mm:
                found_mm.append(turn_mm)
        if len(found_mm) < 2:
            return None
        self._turn_scale = pi * self._track_mm * len(found_mm) / sum(found_mm)
        return self._turn_scale

    def walls(self) -> "list[bool]":
        """Anticlockwise from ahead, as the robot began."""
        view, quarter = self.panoramas[1].view, BINS_A_TURN / self._turn_scale / 4
        middles = [round(quarter * (quarters or 4)) for quarters in range(4)]
        return [sum(view[at - 2 : at + 2]) > 4 * _WALL_SHARE * LEVELS for at in middles]

    async def bends_deg(self) -> "list[float]":
        """Roughly how far anticlockwise of its proper aim each sensor points.

        All three sweep the same openings, each in its turn. The middle one is taken to be right.
        """
        mounts = [self._runner.layout.mounts[sensor] for sensor in self.sensors]
        bearings = [_bearing_deg(mount, mount.aim_deg) for mount in mounts]
        outlines = [
            array("H", [min(level, round(_OUTLINE_SHARE * LEVELS)) for level in panorama.view])
            for panorama in self.panoramas
        ]
        bin_deg, early_deg = 360 * self._turn_scale / BINS_A_TURN, [0.0]
        for first in (0, 1):
            due = round((bearings[first] - bearings[first + 1]) / bin_deg)
            least, most = max(due - _MOST_BEND_BINS, 0), due + _MOST_BEND_BINS
            lag = await best_shift(outlines[first], outlines[first + 1], least, most, BINS_A_TURN)
            late_deg = (
                (least if lag is None else lag) * bin_deg - bearings[first] + bearings[first + 1]
            )
            early_deg.append(early_deg[-1] - late_deg)
        usual_deg = sorted(early_deg)[1]
        return [
            (early - usual_deg) / (_bearing_deg(mount, mount.aim_deg + 1) - bearing)
            for early, mount, bearing in zip(early_deg, mounts, bearings)
        ]


def _bearing_deg(mount: "Mount", aim_deg: float) -> float:
    """From the axle, of the point where a beam reaches the outlines."""
    ahead, left = cos(radians(aim_deg)), sin(radians(aim_deg))
    along_mm, aside_mm = (
        mount.x_mm * ahead + mount.y_mm * left,
        mount.x_mm * left - mount.y_mm * ahead,
    )
    reach_mm = sqrt(_OUTLINE_MM**2 - aside_mm**2) - along_mm
    return degrees(atan2(mount.y_mm + reach_mm * left, mount.x_mm + reach_mm * ahead))
