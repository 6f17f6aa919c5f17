"""The intensity model: three pulsed sensors, which learn their own response as they go."""

from math import radians, tan

from ....maze.directions import LEFT, RIGHT
from ....maze.geometry import HALF_CELL_MM, WALL_FACE_MM
from ....maze.walls import OPEN, WALL
from ...estimate.sensor_model import SensorModel, aimed_nearest
from ...tick.control import Control
from ...tick.pulse_sampler import PulseSampler
from .beam import Beam, Shared
from .edges import Edges
from .evidence import is_facing_wall, read_walls
from .health import Health
from .response import Response

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ....drivers import Hardware
    from ....drivers.rangers.mount import Mount
    from ....drivers.rangers.pulsed import PulsedSensors
    from ....profile import Profile
    from ....record_types import Calibration
    from ...calibrate.start import Start

_BEST_SIDE_AIM_DEG = 55
_BEFORE_LOOK_MM = 6
_BEST_LOOK_MM = HALF_CELL_MM + 35  # as one search turn ends, which leaves time to plan the next
# Where a side beam may fall at a look, ahead of the wall's middle. Any earlier, a post looks
# like a side wall; any later, the front wall does.
_EARLIEST_SPOT_MM, _LATEST_SPOT_MM = -50, 15


class Model(SensorModel):
    """It uses the sensor aimed most nearly ahead, and on each side that most nearly 55° round."""

    calibration_key = "nominal_readings"
    mismatch_weights = (12, 5, 2)

    def __init__(self, hardware: "Hardware", profile: "Profile") -> None:
        self.drivers: "PulsedSensors" = hardware.sensors  # type: ignore[assignment]
        mounts, hands = self.drivers.mounts, (LEFT, 0, RIGHT)
        numbers = [aimed_nearest(mounts, hand * _BEST_SIDE_AIM_DEG) for hand in hands]
        self.sampler = sampler = PulseSampler(self.drivers, *numbers)
        control = Control(hardware, profile, sampler)
        super().__init__(self.drivers, sampler, control, profile["wheels"]["track_mm"])

        kalman = self.filter.kalman
        shades = [kalman.add_state() for _ in hands]
        self.steady_states = kalman.size
        self.response, self.edges = Response(kalman), Edges(self.filter, control)
        shared, edges = Shared(self.filter, self.response, self.edges), sampler.sides
        self.sensors = self.beams = [
            Beam(number, mounts[number], edge, shade, shared)
            for number, edge, shade in zip(numbers, (edges[0], None, edges[1]), shades)
        ]
        self.healths = [Health(beam, self.drivers, control.pose) for beam in self.beams]

        spot_mm = (_spot_ahead_mm(mounts[numbers[0]]) + _spot_ahead_mm(mounts[numbers[2]])) / 2
        self.latest_look_mm = spot_mm - _LATEST_SPOT_MM
        self.look_mm = min(max(_BEST_LOOK_MM, self.latest_look_mm), spot_mm - _EARLIEST_SPOT_MM)
        self.deciding_mm = self.look_mm + _BEFORE_LOOK_MM

    def forget_readings(self) -> None:
        for beam in self.beams:
            if beam.edge:
                beam.edge.found = False
                beam.edge.least_peak = max(beam.nominal_reading() // 7, 6 * beam.noise)

    def begin_look(self) -> None:
        self.sampler.walls.is_wanted = True

    def give_evidence(self, walls: "list[int]", position: "tuple[int, int]", heading: int) -> bool:
        """On the move, all three sides at one look. At rest, the side that it faces."""
        if not self.sampler.walls.is_wanted:
            read_walls(walls, self.sampler, self.beams, position, heading)
        elif self.control.is_resting():
            walls[heading] = WALL if is_facing_wall(self.drivers, self.beams[1]) else OPEN
        else:
            return False
        return True

    def start_type(self) -> "type[Start]":
        from .start import IntensityStart

        return IntensityStart

    def use(self, calibration: "Calibration") -> None:
        """A calibration holds only for the pulses that it was made with."""
        for emitter, pulse_us in zip(self.drivers.emitters, calibration.get("pulses_us", ())):
            emitter.pulse_us = pulse_us

    def note_learning(self, calibration: "Calibration") -> None:
        super().note_learning(calibration)
        for beam in self.beams:
            calibration["nominal_readings"][beam.number] = beam.nominal_reading()
        calibration["falloffs"] = [round(falloff, 2) for falloff in self.response.falloffs()]
        calibration["sheen"] = round(self.response.sheen(), 2)
        calibration["overrun_mm"] = round(self.edges.overrun_mm(), 1)

    def delay_ticks(self) -> int:
        return self.sampler.sides[0].delay_ticks()

    def report(self) -> "list[dict[str, float]]":
        return [
            {
                "sensor": beam.number,
                "aim_deg": round(beam.aim_deg(), 1),
                "noise": beam.noise,
                "dark": self.drivers.dark[beam.number],
            }
            for beam in self.beams
        ]


def _spot_ahead_mm(mount: "Mount") -> float:
    """How far ahead of the axle a side sensor's beam meets the wall, in mid-corridor."""
    return mount.x_mm + (WALL_FACE_MM - abs(mount.y_mm)) / tan(radians(abs(mount.aim_deg)))
