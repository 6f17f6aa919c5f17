"""One spin in the start cell, which shows its walls, the length of a turn and any bent sensor."""

from math import pi

from ....tasks import until
from ...calibrate.panorama import BINS_A_TURN, FULL_VIEW, Panorama
from ...units import TURN, wrapped
from .bends import bend_deg

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...path.builder import PathBuilder
    from ...runner import MotionRunner

_SPIN_MM_S, _SPIN_MM_S2 = 170, 1500  # at the wheels: a snapshot for each bin
_OVERLAP = 0.33  # of a turn: enough to take in a corner of the cell
_WALL_SHARE = 0.27  # of the greatest reading. An opening reads about a tenth


class LookRound:
    """After `spin`, `panoramas` holds the left, front and right sensors' views."""

    def __init__(self, runner: "MotionRunner", track_mm: float) -> None:
        self.sensors = [sensor.number for sensor in runner.model.sensors]
        self.panoramas = [Panorama(pi * track_mm, 1, _OVERLAP) for _ in self.sensors]
        self.spun = 0  # in the tick's angles
        self._runner = runner
        self._track_mm = track_mm
        self._turn_scale = 1.0
        self._slowness = 1

    async def spin(self, middle: "PathBuilder", slowness: int) -> None:
        """With a `slowness` of 4, each bin has half the noise."""
        self._slowness = slowness
        runner, control = self._runner, self._runner.control
        snapshot, heading = runner.model.filter.snapshot, control.pose.heading
        mm_per_angle = pi * self._track_mm / TURN
        spin_deg = 360 * self.panoramas[0].length_mm / (pi * self._track_mm) + 5
        runner.queue([middle.spin(spin_deg, self._track_mm, _SPIN_MM_S / slowness, _SPIN_MM_S2)])
        while not control.is_resting():
            snapshot.is_wanted = True
            await until(lambda: not snapshot.is_wanted or control.is_resting())
            now = control.pose.heading if snapshot.is_wanted else snapshot.heading
            self.spun, heading = self.spun + wrapped(now - heading), now
            for sensor, panorama in zip(self.sensors, self.panoramas):
                # The sides were read a tick before the front.
                spun = self.spun if sensor == runner.model.front else self.spun - snapshot.turn
                panorama.add(spun * mm_per_angle, snapshot.readings[sensor])
        snapshot.is_wanted = False
        for panorama in self.panoramas:  # a robot that steers badly may have stopped short
            panorama.add(2 * panorama.length_mm, 0)

    def faint_sensors(self, sigmas: int) -> "list[int]":
        """Those whose view spans less than so many times its noise."""
        return [
            beam.number
            for beam, panorama in zip(self._runner.model.sensors, self.panoramas)
            if panorama.span <= sigmas * beam.noise / self._slowness**0.5  # type: ignore[attr-defined]
        ]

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
        """Anticlockwise from ahead, as the robot began. Far walls count if there is no near one."""
        readings = self.front_readings()
        return [reading >= _WALL_SHARE * max(readings) for reading in readings]

    def front_readings(self) -> "list[float]":
        """Square on to each side, in the same order."""
        front, quarter = self.panoramas[1], BINS_A_TURN / self._turn_scale / 4
        middles = [round(quarter * (quarters or 4)) for quarters in range(4)]
        shares = [sum(front.view[at - 2 : at + 2]) / (4 * FULL_VIEW) for at in middles]
        return [front.least + front.span * share for share in shares]

    async def bend_deg(self, sensor: int) -> float:
        """How far anticlockwise of its proper aim it points. There must be a wall."""
        view = self.panoramas[self.sensors.index(sensor)].view
        bin_deg = 360 * self._turn_scale / BINS_A_TURN
        return await bend_deg(self._runner.model.mounts[sensor], view, bin_deg, self.walls())
