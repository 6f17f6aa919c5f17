"""Calibrates rangers in the start cell: the robot spins, with their own errors in the filter.

Each wall passes each ranger in turn, which tells a ranger's offset from the robot's place, and
its aim from the robot's heading.
"""

from math import radians

from ....maze.directions import WAYS, opposite
from ....maze.walls import OPEN, WALL
from ....tasks import pause, until
from ...calibrate.calibration import is_learnt, restart_wheels
from ...calibrate.placing import is_in_entrance
from ...calibrate.start import NO_WALL, Start
from ...drive import LIKELY_OPEN
from .cross_check import SWAPPED, CrossCheck
from .evidence import RangeReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...drive import CellWalls
    from ...path.builder import PathBuilder

_SPIN_MM_S2 = 1500
_MOST_HEADING_SIGMA_DEG = 4  # after a spin that no wall has checked
# In mm along the cell, and degrees: on a wall; as a hand put it; and having backed on to nothing.
_BACKED_SIGMAS, _PLACED_SIGMAS, _UNSTOPPED_SIGMAS = (1.5, 0.7), (4, 1.8), (10, 2.5)
_MOST_TURNS = 5
_FIRST_FIXES, _LEAST_FIXES = 30, 4  # of each ranger: to calibrate it, and to know that it works
# With no calibration, and with one: how far out each figure may be.
_OFFSET_SIGMAS_MM = (14, 2)
_AIM_SIGMAS_DEG = (2.5, 0.5)
_TRACK_SIGMAS = (0.035, 0.003)
_GYRO_SIGMAS = (0.007, 0.002)


class RangeStart(Start):
    async def carry_out(self, middle: "PathBuilder", calibrate: bool) -> "CellWalls":
        model: "Any" = self.runner.model
        is_known = self.has_stored and not calibrate
        if model.drivers.silent:  # it may have been plugged in again since
            model.drivers.restart()
        await self.go_to_middle(middle)
        self._restart_filter(model, is_known)
        walls = await self._look_round(middle)
        if WALL in walls or model.is_slow:  # a sonar that hears no wall, near or far, is deaf
            wanted = _LEAST_FIXES if is_known or model.is_slow else _FIRST_FIXES
            await self._gather_fixes(model, middle, wanted)
            self.has_calibrated = not is_known
        elif model.filter.heading_sigma_deg() > _MOST_HEADING_SIGMA_DEG:
            raise self.runner.crash(*NO_WALL)
        is_settled = not any([cone.learns_on_the_way for cone in model.cones])
        if is_settled and (WALL in walls or self.has_stored):  # else it learns as it meets walls
            model.stop_learning()
        return walls

    def _restart_filter(self, model: "Any", is_known: bool) -> None:
        calibration = self.calibration
        turn_sigmas = _GYRO_SIGMAS if self.runner.hardware.gyro else _TRACK_SIGMAS
        restart_wheels(model.filter, is_learnt(calibration), turn_sigmas[is_known])
        self.locate(*(_PLACED_SIGMAS if is_in_entrance(self.runner.maze) else _BACKED_SIGMAS))
        for cone in model.cones:
            cone.restart(calibration, _OFFSET_SIGMAS_MM[is_known])
            cone.set_aim(calibration["aims_deg"][cone.number], _AIM_SIGMAS_DEG[is_known])

    async def _look_round(self, middle: "PathBuilder") -> "CellWalls":
        """Turn once. Until the search takes over, the localiser goes by what is seen here."""
        runner = self.runner
        seen = runner.maze.blank()
        runner.localiser.follow(seen)
        model: "Any" = runner.model
        reader: "Any" = (CrossCheck if model.is_slow else RangeReader)(
            model, seen.position(seen.start), None
        )
        self._spin(middle)
        await until(lambda: reader.gather(seen.start_heading))
        while LIKELY_OPEN in reader.walls and not runner.control.is_resting():
            await pause()  # the next ranger to come round may see a wall there
            reader.gather(seen.start_heading)
        if model.is_slow and reader.is_mirrored():
            raise runner.crash(*SWAPPED)
        walls = [OPEN if wall == LIKELY_OPEN else wall for wall in reader.walls]
        for way in WAYS:
            seen.set_wall(seen.start, way, walls[way])
        self.note_rim(walls)
        await runner.wait_for_rest()
        if walls[opposite(seen.start_heading)] == OPEN and not is_in_entrance(seen):
            self.locate(*_UNSTOPPED_SIGMAS)
            runner.localiser.follow(seen)
        return walls

    async def _gather_fixes(self, model: "Any", middle: "PathBuilder", wanted: int) -> None:
        for turns in range(1, _MOST_TURNS + 1):
            fixes, sensor = min([(cone.fixes, cone.number) for cone in model.cones])
            if fixes < wanted and turns < _MOST_TURNS:
                self._spin(middle)
                await self.runner.wait_for_rest()
        if fixes < _LEAST_FIXES:
            raise self.blind(sensor, "cannot read")

    def _spin(self, middle: "PathBuilder") -> None:
        wheel_mm_s = radians(self.runner.model.spin_deg_s) * self.track_mm / 2
        self.runner.queue([middle.spin(360, self.track_mm, wheel_mm_s, _SPIN_MM_S2)])
