"""The range model: the foreground collects each range, and uses it where it was measured."""

from ....const import made_at_boot
from ....maze.directions import WAYS
from ....maze.geometry import HALF_CELL_MM
from ....maze.walls import UNKNOWN
from ...estimate.sensor_model import SensorModel
from ...tick.control import Control
from ...tick.sampler import Sampler
from ...units import FILTER_MM
from .cone import Cone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ....drivers import Hardware
    from ....drivers.rangers.time_of_flight import RangeSensors
    from ....profile import Profile
    from ....record_types import Calibration
    from ...calibrate.start import Start

_MARGIN_SIGMAS = 2
_READINGS_A_GLANCE = 4  # of each ranger, at rest


@made_at_boot
class Model(SensorModel):
    calibration_key = "offsets_mm"
    mismatch_weights = (6, 2, 2)
    deciding_mm = HALF_CELL_MM

    def __init__(self, hardware: "Hardware", profile: "Profile") -> None:
        self.drivers: "RangeSensors" = hardware.sensors  # type: ignore[assignment]
        sampler = Sampler(self.drivers.readings)
        control = Control(hardware, profile, sampler)
        super().__init__(self.drivers, sampler, control)
        self.sensors = self.cones = [
            Cone(number, mount, self.drivers.rangers[number], self.filter)
            for number, mount in enumerate(self.mounts)
        ]
        self._readings_at_rest = 0

    def collect(self) -> None:
        drivers = self.drivers
        for cone in self.cones:
            if drivers.poll(cone.number):
                cone.note(drivers, self.control.pose)
        if drivers.silent:
            self.fault = drivers.complaint()

    def forget_readings(self) -> None:
        for cone in self.cones:
            cone.forget()

    def begin_look(self) -> None:
        self._readings_at_rest = 0
        for cone in self.cones:
            cone.is_unread = False

    def give_evidence(self, walls: "list[int]", position: "tuple[int, int]", heading: int) -> bool:
        """From whichever ranges happen to fall on the cell's sides."""
        for cone in self.cones:
            if cone.is_unread:
                cone.is_unread = False
                cone.aim(self.control.pose)
                margin = round(_MARGIN_SIGMAS * FILTER_MM * self.filter.sigma_mm())
                for way in WAYS:
                    if walls[way] == UNKNOWN:
                        walls[way] = cone.judge_side(position, way, margin)
                self._readings_at_rest += self.control.is_resting()
        return self._readings_at_rest >= _READINGS_A_GLANCE * len(self.cones)

    def start_type(self) -> "type[Start]":
        from .start import RangeStart

        return RangeStart

    def note_learning(self, calibration: "Calibration") -> None:
        super().note_learning(calibration)
        calibration["offsets_mm"] = [round(cone.offset_mm(), 1) for cone in self.cones]
