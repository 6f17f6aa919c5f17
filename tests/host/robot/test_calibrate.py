from math import pi
from statistics import mean

import pytest

from mazemouse.builds import load_build
from mazemouse.mazes import read_maze
from mazemouse.mazes.generate import contest_maze
from mazemouse.profiles import load_profile
from mazemouse.robot.bringup.calibrated import read_calibration
from mazemouse.run import owner
from mazemouse.run.job import Job
from mazemouse.run.owner import bring_up
from mazemouse.run.scenario import Scenario
from mazemouse.run.simulated import connect_virtual
from mazemouse_sim.people.operator import Operator
from mazemouse_sim.robot import VirtualRobot
from support.command import mazemouse, sim


def assert_true_to_the_build(measured, build, time_constant_s):
    """A robot that spins on the spot has no ruler but its encoders."""
    motors, wheels = measured["motors"], measured["wheels"]
    count_mm = pi * wheels["diameter_mm"] / wheels["counts_per_turn"]
    scale = count_mm / mean(m.count_mm for m in build.motors)
    full_mm_s = mean(m.speed_mm_s_per_v * (build.battery_v - m.dead_band_v) for m in build.motors)
    spare_v = motors["battery_v"] - motors["dead_band_v"]
    assert motors["speed_mm_s_per_v"] * spare_v == pytest.approx(scale * full_mm_s, rel=0.03)
    assert wheels["track_mm"] == pytest.approx(scale * build.track_mm, rel=0.002)
    dead_duty = mean(m.dead_band_v for m in build.motors) / build.battery_v
    assert motors["dead_band_v"] / motors["battery_v"] == pytest.approx(dead_duty, abs=0.005)
    assert motors["time_constant_s"] == pytest.approx(time_constant_s, rel=0.35)


@pytest.mark.parametrize("name", ["gemini", "gemini-sprint"])
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_the_buttons_start_it_and_it_measures_the_real_robot(name, seed):
    profile = load_profile(name)
    with VirtualRobot(read_maze("lecture"), profile, seed=seed) as robot:
        robot.wait(0.5)
        operator = Operator(robot)
        operator.gesture("hold both")
        assert operator.watch(120) == "finished"
        robot.reboot()
        measured = connect_virtual(robot).read_profile()
        assert_true_to_the_build(measured, robot.plant.build, profile["motors"]["time_constant_s"])
        assert robot.wall_hits == 0


@pytest.mark.slow
def test_a_robot_unlike_its_profile_runs_clean_afterwards():
    profile = load_profile("gemini")
    built_as = {"wheels": {"track_mm": 70}, "motors": {"speed_mm_s_per_v": 135}}
    with VirtualRobot(read_maze("lecture"), profile, built_as=built_as) as robot:
        client = connect_virtual(robot)
        assert client.perform("calibrate")["status"] == "ok"
        assert_true_to_the_build(client.read_profile(), robot.plant.build, 0.06)
        assert Job(client, robot.maze, None, Scenario()).run()["status"] == "ok"
        assert robot.wall_hits == 0


@pytest.mark.parametrize(("told_mm", "true_mm"), [(76, 76), (93, 76), (76, 93), (120, 76)])
@pytest.mark.slow
def test_a_track_that_the_profile_has_wrong_is_measured(told_mm, true_mm):
    profile = load_profile({"base": "ukmarsbot", "wheels": {"track_mm": told_mm}})
    built_as = {"wheels": {"track_mm": true_mm}}
    with VirtualRobot(read_maze("lecture"), profile, built_as=built_as) as robot:
        client = connect_virtual(robot)
        assert client.perform("calibrate")["status"] == "ok"
        assert client.read_profile()["wheels"]["track_mm"] == pytest.approx(true_mm, rel=0.02)
        assert robot.wall_hits == 0


def test_a_track_too_far_out_to_measure_is_named():
    profile = load_profile({"wheels": {"track_mm": 50}})
    built_as = {"wheels": {"track_mm": 76}}
    with VirtualRobot(read_maze("lecture"), profile, built_as=built_as) as robot:
        client = connect_virtual(robot)
        assert client.perform("calibrate")["status"] == "crashed"
        assert "the profile's track" in client.read_fault()["cause"]


@pytest.mark.parametrize("fault", ["dead-front-sensor", "reversed-left-motor", "dead-left-encoder"])
def test_a_faulty_robot_stops_and_stores_nothing(fault):
    profile = load_profile("gemini")
    with VirtualRobot(read_maze("lecture"), profile, built_as={"faults": [fault]}) as robot:
        assert connect_virtual(robot).perform("calibrate")["status"] == "crashed"
        assert not any(robot.board.wiring.duties())
        assert robot.memory.load("adjustments") is None


@pytest.mark.parametrize(
    "built_as",
    [
        {"motors": {"dead_band_v": 0.6, "battery_v": 4.8}},
        {"motors": {"speed_mm_s_per_v": 52.5}, "wheels": {"counts_per_turn": 1200}},
    ],
)
def test_weak_motors_are_measured_straight_after_a_check_and_shown_as_slow(built_as):
    maze, profile = read_maze("lecture"), load_profile("gemini")
    with VirtualRobot(maze, profile, spread=0, attended=True, built_as=built_as) as robot:
        client = connect_virtual(robot)
        owner.check(robot, client)
        assert client.perform("calibrate")["status"] == "ok"
        figures, measurements = read_calibration(client)
    assert figures["full_speed_mm_s"] == pytest.approx(420, rel=0.04)
    assert "Speed at full duty" in [row.quantity for row in measurements if row.advice]
    assert robot.wall_hits == 0


def test_the_ramp_waits_for_the_stiffer_motor():
    profile, build = load_profile("gemini-sprint"), {"motors": {"battery_v": 4.8}}
    with VirtualRobot(read_maze("lecture"), profile, seed=1, built_as=build) as robot:
        left, right = robot.plant.build.motors
        assert abs(left.dead_band_v - right.dead_band_v) > 0.35
        assert connect_virtual(robot).perform("calibrate")["status"] == "ok"


@pytest.mark.parametrize("seed", range(2))
def test_a_blind_robot_is_refused_before_it_backs_into_a_wall(seed):
    profile, build = load_profile("gemini-sprint"), {"sensors": {"brightness": [0.01] * 3}}
    with VirtualRobot(read_maze("lecture"), profile, seed=seed, built_as=build) as robot:
        client = connect_virtual(robot)
        assert client.perform("calibrate")["status"] == "crashed"
        assert "too dim" in client.read_fault()["cause"]
        assert robot.wall_hits == 0


@pytest.mark.slow
def test_what_a_search_has_learnt_is_shown_and_forgotten_at_once():
    profile = load_profile("gemini")
    build = {"wheels": {"left_diameter_mm": 32.8, "right_diameter_mm": 33.2, "track_mm": 80}}
    with VirtualRobot(read_maze("lecture"), profile, spread=0, built_as=build) as robot:
        client = connect_virtual(robot)
        client.perform("calibrate")
        assert (
            Job(client, robot.maze, None, Scenario(algorithm="right-hand")).run()["status"] == "ok"
        )
        shown = {row.quantity: row.measured for row in read_calibration(client)[1]}
        client.ask("forget measurements")
        client.perform("check leds", every_beat=lambda: robot.press("left"))  # any job stores
        assert client.read("calibration") is None
        assert client.read_profile()["wheels"] == profile["wheels"]
    assert shown["Distance a count"] == pytest.approx(100 * 33 / 32.2, abs=0.7)
    assert shown["Right wheel's size"] == pytest.approx(100 * 33.2 / 32.8, abs=0.5)
    assert shown["Front sensor's reading at 85 mm"] == pytest.approx(9700, rel=0.15)


@pytest.mark.slow
def test_over_a_real_port():
    with sim("lecture", "--spread", 0) as robot:
        command = ("robot", "calibrate", "--port", robot.port)
        assert "holds no calibration" in mazemouse(*command, "--show").err
        measured = mazemouse(*command, "--json").json
        assert "Effective track" in mazemouse(*command, "--show").out
        mazemouse(*command, "--forget")
        assert mazemouse(*command, "--show").status == 2
    # Each motor draws 0.3 V / 7.5 ohm against its own friction, and the battery has 0.8 ohm.
    sag_v = 2 * 0.3 / 7.5 * 0.8
    assert measured["full_speed_mm_s"] == pytest.approx(105 * (8.2 - sag_v - 0.3), rel=0.005)
    assert not any(row["advice"] for row in measured["measurements"])
    assert measured["track_mm"] == pytest.approx(76, rel=0.002)


def test_a_robot_that_stops_short_of_a_whole_turn_straightens_before_it_backs():
    profile = load_profile("gemini-sprint")
    build = load_build("green", profile)
    maze = contest_maze(4, 4, 0)
    assert bring_up(maze, profile, 301386716, 1, build, pytest.fail).wall_hits == 0


def test_a_quick_robots_motors_are_checked_with_no_more_than_a_twitch():
    profile, maze = load_profile("gemini-sprint"), contest_maze(8, 8, 52)
    build = load_build("glossy", profile)
    assert bring_up(maze, profile, 74447299, 1, build, pytest.fail).wall_hits == 0
