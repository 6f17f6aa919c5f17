"""What the range model makes of a Sharp: its own curve, its fold-back, and its dying unnoticed."""

from math import pi
from types import SimpleNamespace

import pytest

from mazemouse.mazes.generate import contest_maze
from mazemouse.profiles import load_profile
from mazemouse.run.results import is_clean
from mazemouse.run.scenario import Scenario
from mazemouse_firmware.maze.directions import NORTH, WEST
from mazemouse_firmware.maze.walls import OPEN, UNKNOWN, WALL
from mazemouse_firmware.motion.drive import LIKELY_OPEN
from mazemouse_firmware.motion.estimate.pose_filter import PoseFilter
from mazemouse_firmware.motion.sensing.range.triangulator import Triangulator
from mazemouse_firmware.motion.tick.pose import Pose
from mazemouse_firmware.motion.tick.sampler import Snapshot
from mazemouse_firmware.motion.units import FILTER_MM, MM, TICK_US, TURN
from support.runs import simulate

NOTHING = 8190
A41 = SimpleNamespace(cone_deg=6, nearest_mm=40, reach_mm=300, noise_mm=2)


class Sharp:
    """On the axle of a robot that faces north, in the middle of the first column."""

    def __init__(self, aim_deg=0):
        encoder = SimpleNamespace(moved=lambda: 0)
        hardware = SimpleNamespace(left_encoder=encoder, right_encoder=encoder, gyro=None)
        self.pose = Pose(hardware, load_profile("pico-sharp"))
        mount = SimpleNamespace(x_mm=0, y_mm=0, aim_deg=aim_deg)
        self.sensor = Triangulator(0, mount, A41, PoseFilter(self.pose, Snapshot([0])))
        self.sensor.set_aim(aim_deg, 0)

    def judge(self, range_mm, y_mm, way=NORTH):
        """Of that side of the cell that it is in, or about to enter."""
        self.pose.set(90, y_mm, pi / 2)
        self.pose.travelled = y_mm * MM
        drivers = SimpleNamespace(readings=[range_mm], age_us=TICK_US // 2, age_error_us=0)
        self.sensor.note(drivers, self.pose)
        self.sensor.aim(self.pose)
        return self.sensor.judge_side((0, (y_mm + 20) // 180 if y_mm > 170 else 0), way, 0)


@pytest.mark.parametrize(("y_mm", "verdict"), [(90, OPEN), (162, UNKNOWN)])
def test_a_long_reading_is_no_opening_where_a_wall_would_fold_back(y_mm, verdict):
    assert Sharp().judge(250, y_mm) == verdict


@pytest.mark.parametrize(("y_mm", "range_mm", "verdict"), [(0, 195, UNKNOWN), (40, 155, WALL)])
def test_a_far_wall_that_reads_long_may_be_the_next_one(y_mm, range_mm, verdict):
    assert Sharp().judge(range_mm, y_mm) == verdict


@pytest.mark.parametrize(("range_mm", "verdict"), [(260, OPEN), (NOTHING, LIKELY_OPEN)])
def test_seeing_nothing_to_one_side_is_only_a_likely_opening(range_mm, verdict):
    assert Sharp(90).judge(range_mm, 90, WEST) == verdict


@pytest.mark.parametrize(("seen_mm", "is_suspect"), [(440, False), (264, True)])
def test_seeing_nothing_ahead_is_believed_only_as_far_as_it_last_saw(seen_mm, is_suspect):
    sharp = Sharp()
    sharp.judge(seen_mm, 90)
    assert sharp.judge(NOTHING, 200) == OPEN
    assert sharp.sensor.may_have_failed(False) == is_suspect


def run(seed, **more):
    options = Scenario(algorithm="flood")
    return simulate(
        contest_maze(5, 5, seed), load_profile("pico-sharp"), options, seed=seed, **more
    )


@pytest.mark.slow
def test_it_learns_the_curve_of_a_part_at_the_data_sheets_limits():
    """That part gives 0.48 V at 300 mm, for 0.42, and 0.15 V too little at 60."""
    corrected_mm = []

    def fit_it(robot):
        twin = robot.board.wiring.chips.rangers[1]
        twin._gain, twin._floor_v = 0.87, 0.115
        robot.watchers.append(try_it)

    def try_it(robot):
        if robot.phase == "fast" and not corrected_mm:
            front = robot.drive.runner.model.cones[1]
            corrected_mm.extend(front._corrected(raw_mm) / FILTER_MM for raw_mm in (64, 190))

    job, _ = run(2, prepare=fit_it)
    assert is_clean(job.result)
    assert corrected_mm == pytest.approx([60, 200], rel=0.04)


@pytest.mark.parametrize("side", ["left", "front", "right"])
def test_one_that_goes_dark_is_named_before_it_does_harm(side):
    job, _ = run(7, built_as={"faults": [f"failing-{side}-sensor"]})
    result = job.result
    assert result["fault"]["cause"] == f"the {side} sensor has gone dark"
    assert result["diagnosis"]["cause"] == "failed-sensor"
    assert (result["sim"]["wall_hits"], result["sim"]["wrong_walls"]) == (0, 0)


@pytest.mark.parametrize(("turned_deg", "verdict"), [(5, WALL), (12, UNKNOWN)])
def test_a_range_from_before_a_quick_turn_maps_no_wall(turned_deg, verdict):
    sharp = Sharp()
    assert sharp.judge(84, 90) == WALL
    sharp.pose.turned += TURN * turned_deg // 360
    assert sharp.sensor.judge_side((0, 0), NORTH, 0) == verdict
