"""The slow style of driving: who gets it, how it is timed, and robots with one or two sensors."""

import math
from itertools import groupby

import pytest

from mazemouse.errors import BadInput
from mazemouse.mazes.generate import contest_maze
from mazemouse.profiles import load_profile
from mazemouse.profiles.fit import check_fit
from mazemouse.run.results import is_clean
from mazemouse.run.scenario import Scenario
from mazemouse.run.simulated import run_job
from mazemouse_firmware.maze.directions import EAST, NORTH, WEST
from mazemouse_firmware.maze.geometry import Geometry
from mazemouse_firmware.maze.routes import from_letters
from mazemouse_firmware.maze.walls import OPEN, WALL, Maze
from mazemouse_firmware.motion.careful.press import knee_mm
from mazemouse_firmware.motion.careful.views import next_view
from mazemouse_firmware.planning.careful import CarefulPace
from mazemouse_firmware.planning.careful_timing import careful_timetable
from mazemouse_firmware.planning.pace import LEVELS
from mazemouse_firmware.planning.plan import best_route
from mazemouse_firmware.style import drives_carefully
from support.mazes import scattered_maze


def cut_down(base, *mounts):
    keys = ("x_mm", "y_mm", "aim_deg")
    listed = [
        {"name": f"s{n}", **dict(zip(keys, place, strict=True)), **wires}
        for n, (*place, wires) in enumerate(mounts)
    ]
    return {"base": base, "sensors": {"mounts": listed}}


BUS = {"i2c": [16, 17]}
FEW_SENSORS = {
    "ahead": cut_down("pico-tof", (48, 0, 0, BUS)),
    "behind": cut_down("pico-tof", (-35, 0, 180, BUS)),
    "slanting": cut_down("pico-tof", (42, -18, -45, BUS)),
    "both sides": cut_down("pico-tof", (42, 18, 90, BUS | {"xshut": 18}), (42, -18, -90, BUS)),
    "light": cut_down("gemini", (49, 0, 0, {"pin": 27, "emitter": 21})),
}


@pytest.mark.parametrize("robot", ["gemini", "pico-sharp"])
def test_a_well_equipped_robot_does_not_choose_it(robot):
    assert not drives_carefully(load_profile(robot))


@pytest.mark.parametrize(
    "robot",
    [
        *("pico-sonar", "xrp", "uq-mars-ir"),
        *FEW_SENSORS.values(),
        {"base": "pico-tof", "drivers": {"encoders": "none"}},
        {"base": "pico-tof", "wheels": {"counts_per_turn": 40}},
    ],
)
def test_poor_sensors_or_wheels_choose_it(robot):
    assert drives_carefully(load_profile(robot))


def test_it_turns_least_to_show_a_side():
    three, lone = (90, 0, -90), (0,)
    assert next_view(three, [WEST], 90, []) == 90
    assert next_view(three, [NORTH, WEST], 90, [90]) == 180  # which shows both
    assert next_view(lone, [EAST], 90, [90]) == 0
    assert next_view((-45,), [EAST], 90, []) == 45
    assert next_view(lone, [NORTH], 90, [90]) is None


@pytest.mark.parametrize("after_mm_s", [0, 55])
def test_the_touch_is_found_whether_the_wheels_stall_or_slip(after_mm_s):
    times_ms = list(range(0, 801, 20))
    travel_mm = [0.07 * min(ms, 300) + after_mm_s * max(ms - 300, 0) / 1000 for ms in times_ms]
    counts = [round(mm / 0.02) for mm in travel_mm]
    assert knee_mm(times_ms, counts, 0.02, 0) == pytest.approx(21, abs=0.1)
    assert knee_mm(times_ms, [round(3.5 * ms) for ms in times_ms], 0.02, 0) is None


def seconds_by_hand(route, pace):
    """Every straight and spin reaches its top speed, and then settles for a tenth of a second."""
    accel, top, spin = pace.straight_mm_s2, pace.top_mm_s, pace.spin_mm_s
    straights = [len(list(same)) for _, same in groupby(route)]
    spin_s = math.pi / 2 * pace.half_track_mm / spin + spin / accel + 0.1
    driving_s = 180 * (len(route) - 1) / top + (len(straights) - 1) * (top / accel + 0.1)
    return driving_s + (len(straights) - 1) * spin_s


@pytest.mark.parametrize("moves", ["NNN", "NNEE", "NESS", "NENENN", "NEENWN", "NNESWW", "NESENE"])
def test_the_timetable_is_of_straights_and_spins(moves):
    pace, route = CarefulPace(load_profile("uq-mars-ir")), from_letters(moves)
    assert careful_timetable(pace).route_ms(route) / 1000 == pytest.approx(
        seconds_by_hand(route, pace), abs=0.01
    )


def test_a_higher_level_is_quicker():
    profile, route = load_profile("pico-sonar"), from_letters("NNNEE")
    times_ms = [careful_timetable(CarefulPace(profile, level)).route_ms(route) for level in LEVELS]
    assert times_ms == sorted(set(times_ms), reverse=True)


def test_the_planner_spares_it_spins():
    timetable, gains = careful_timetable(CarefulPace(load_profile("uq-mars-ir"))), []
    for maze in map(scattered_maze, range(20)):
        if shortest := best_route(maze):
            planned = best_route(maze, timetable)
            gains.append(timetable.route_ms(shortest) - timetable.route_ms(planned))
    assert min(gains) >= 0 < max(gains)


@pytest.mark.parametrize("robot", FEW_SENSORS)
@pytest.mark.slow
def test_one_or_two_sensors_are_enough(robot):
    maze = contest_maze(3, 3, 2)
    scenario = Scenario.of(maze=maze, robot=FEW_SENSORS[robot], algorithm="flood", seed=4)
    assert is_clean(run_job(scenario, warn=pytest.fail)[0].result)


def test_a_lone_sensor_must_reach_the_walls_whichever_way_it_points():
    profile = load_profile(cut_down("uq-mars", (-35, 0, 180, {"i2c": [0, 1]})))
    with pytest.raises(BadInput, match="cannot read the walls in a cell of 500 mm"):
        check_fit(profile, Geometry(500, 12))


@pytest.mark.slow
def test_squaring_up_keeps_unequal_wheels_in_a_corridor_and_measures_them():
    """With no gyro and no range, these wheels would be in the wall by the fifth cell."""
    maze = Maze(2, 8, goals=[15])
    for cell in range(0, 16, 2):
        maze.set_wall(cell, EAST, OPEN if cell == 14 else WALL)
        maze.set_wall(cell, NORTH, OPEN)
        maze.set_wall(cell + 1, NORTH, WALL)
    wheels = {"left_diameter_mm": 42.7, "right_diameter_mm": 43.13}
    built_as = {"bring_up": False, "wheels": wheels}
    scenario = Scenario.of(maze=maze, robot="uq-mars-ir", algorithm="flood", built_as=built_as)
    job, robot = run_job(scenario)
    assert is_clean(job.result)
    assert robot.memory.load("calibration")["wheel_ratio"] == pytest.approx(1.01, abs=0.003)
