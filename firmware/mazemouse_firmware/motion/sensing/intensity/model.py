"""The intensity model: three pulsed sensors, which learn their own response as they go."""

from math import radians, tan

from ....const import made_at_boot
from ....maze.directions import LEFT, RIGHT
from ....states import FaultCode
from ...estimate.sensor_model import SensorModel, aimed_nearest
from ...tick.control import Control
from ...tick.pulse_sampler import PulseSampler
from ...units import CELL_MM, WALL_FACE_MM, to_length, wrapped
from .beam import Beam
from .edges import Edges
from .joints import Joints
from .response import Response
from .shades import Shades

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ....drivers import Hardware
    from ....drivers.rangers.pulsed import PulsedSensors
    from ....profile import Profile
    from ....record_types import Calibration
    from ...calibrate.start import Start
    from ...estimate.sensor_model import Misfits
    from ...estimate.wall_reader import WallReader
    from ...navigator import Navigator
    from ...runner import MotionRunner

_BEST_SIDE_AIM_DEG = 55
_BEFORE_LOOK_MM = 6
_BEST_LOOK_MM = 0.76 * CELL_MM  # which leaves time to plan a turn
# Where a side beam may fall at a look, ahead of the wall's middle. Any earlier, a post looks
# like a side wall; any later, the front wall does.
_EARLIEST_SPOT_MM, _LATEST_SPOT_MM = -0.278 * CELL_MM, 0.083 * CELL_MM
_MOST_DARK_WALLS = 4
# Of a side's reading of the brightest walls, in mid-corridor. Steering alone stays under 145.
_ALARM_PERCENT = 160
_BRIGHTER_BATCH, _SEEN_BY_BOTH = 1.3, 0.8  # of the alarm's level
_LATELY_LIT = to_length(0.555 * CELL_MM)
# For each step of the sides' smoothing: the usual reading, in noises, that is too little.
_TOO_NOISY = (20, 11.5, 4.6, 3)
_FAINT, _FAINT_ENTRIES = 2.5, 4  # so little is seen only in the mean of a long stretch
_LOOK_SAMPLES = (3, 6)  # the least and the most


@made_at_boot
class Model(SensorModel):
    """It uses the sensor aimed most nearly ahead, and on each side that most nearly 55° round."""

    calibration_key = "nominal_readings"
    peaks_square_on = True
    mismatch_weights = (12, 5, 2)

    def __init__(self, hardware: "Hardware", profile: "Profile") -> None:
        self.drivers: "PulsedSensors" = hardware.sensors  # type: ignore[assignment]
        mounts, hands = self.drivers.mounts, (LEFT, 0, RIGHT)
        numbers = [aimed_nearest(mounts, hand * _BEST_SIDE_AIM_DEG) for hand in hands]
        self.sampler = sampler = PulseSampler(self.drivers, *numbers)
        control = Control(hardware, profile, sampler)
        super().__init__(self.drivers, sampler, control)

        kalman = self.filter.kalman
        self.shades = Shades(kalman)
        self.steady_states = kalman.size
        self.response, self.edges = Response(kalman), Edges(self.filter, control)
        self.joints = Joints(self.filter)
        self.least_entries = 1  # of the log, for one reading of a side
        edges = (sampler.sides[0], None, sampler.sides[1])
        self.sensors = self.beams = [Beam(*each, self) for each in zip(numbers, edges)]

        spot_mm = 0.0  # how far ahead of the axle the side beams meet the walls, in mid-corridor
        for side in (mounts[numbers[0]], mounts[numbers[2]]):
            slope = tan(radians(abs(side.aim_deg)))
            spot_mm += (side.x_mm + (WALL_FACE_MM - abs(side.y_mm)) / slope) / 2
        self.latest_look_mm = spot_mm - _LATEST_SPOT_MM
        self.look_mm = min(max(_BEST_LOOK_MM, self.latest_look_mm), spot_mm - _EARLIEST_SPOT_MM)
        self.deciding_mm = self.look_mm + _BEFORE_LOOK_MM

    def collect(self) -> None:
        for beam in self.beams:
            if beam.dark_walls >= _MOST_DARK_WALLS:
                self.fault = self.complaint_of(beam)

    def forget_readings(self) -> None:
        for beam in self.beams:
            beam.entry = self.sampler.logged + 1
            beam.note_light(self.control.pose)
            if beam.edge:
                beam.edge.found, beam.edge.least_peak = False, beam.usual_reading() // 7

    def confirms_alarm(self) -> bool:
        """In the first cells it may be a brighter batch, unless the reading goes on rising.

        What both sides see is ahead, and is for the front sensor to judge.
        """
        least, most = sorted([side.smoothed / side.alarm for side in self.sampler.sides])
        if not self.control.tracker.speed:
            for side in self.sampler.sides:
                side.alarm = int(side.alarm * _BRIGHTER_BATCH)
        return least < _SEEN_BY_BOTH and (most > _BRIGHTER_BATCH or not self.shades.are_few())

    def note_loss(self) -> None:
        self.shades.doubt()
        for beam in self.beams:  # one that has just gone dark may be why
            beam.is_suspect |= bool(beam.edge and beam.edge.smoothed < 2 * beam.smoothed_noise())

    def note_cell(self) -> None:
        """Dim sensors, or bright light, call for averaging, which costs a little delay."""
        left, front, right = [beam.usual_reading() / (beam.noise + 1) for beam in self.beams]
        shift = sum([min(left, right) < signal for signal in _TOO_NOISY])
        self.least_entries = _FAINT_ENTRIES if min(left, right) < _FAINT else 1
        for side, beam in zip(self.sampler.sides, self.beams[::2]):
            side.smooth(shift)
            side.alarm = beam.corridor_reading() * _ALARM_PERCENT // 100 + 5 * beam.smoothed_noise()
        # The front wall is read from farther off, where it gives a third of the light.
        wanted = int(4 * (_TOO_NOISY[0] / (front + 1)) ** 2)
        self.sampler.look_samples = min(max(wanted, _LOOK_SAMPLES[0]), _LOOK_SAMPLES[1])

    def reader_type(self) -> "type[WallReader]":
        from .evidence import IntensityReader

        return IntensityReader

    def has_suspect(self, is_last_chance: bool = False) -> bool:
        travelled, has_suspect = self.control.pose.travelled, False
        for beam in self.beams:
            if is_last_chance and wrapped(travelled - beam.lit_travelled) > _LATELY_LIT:
                beam.is_suspect = True
            has_suspect |= beam.is_suspect
        return has_suspect

    async def try_sensors(self, runner: "MotionRunner", navigator: "Navigator") -> None:
        from .trial import try_sensors

        await try_sensors(runner, navigator)

    def complaint_of(self, beam: Beam) -> "tuple[str, str, int]":
        cause = f"the {self.mounts[beam.number].name} sensor has gone dark"
        return FaultCode.DARK_SENSOR, cause, beam.number

    def misfits(self) -> "Misfits":
        from .misfit import misfits

        return misfits

    def start_type(self) -> "type[Start]":
        from .start import IntensityStart

        return IntensityStart

    def use(self, calibration: "Calibration") -> None:
        """A calibration holds only for the pulses that it was made with."""
        for emitter, pulse_us in zip(self.drivers.emitters, calibration.get("pulses_us", ())):
            emitter.pulse_us = pulse_us

    def note_learning(self, calibration: "Calibration") -> None:
        from .learning import note_learning

        super().note_learning(calibration)
        note_learning(self, calibration)

    def delay_ticks(self) -> int:
        return self.sampler.sides[0].delay_ticks

    def report(self) -> "list[dict[str, float]]":
        from .learning import report

        return report(self)
