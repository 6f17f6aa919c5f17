"""The localiser, the wall reader and the relocaliser of each kind of sensor, against the truth."""

from contextlib import contextmanager
from itertools import pairwise
from math import cos, degrees, inf, remainder, sin, tau
from statistics import median

import pytest

from mazemouse.mazes import read_maze
from mazemouse.profiles import load_profile
from mazemouse.run.results import is_clean
from mazemouse.run.scenario import Scenario
from mazemouse.run.simulated import connect_virtual, run_job
from mazemouse_firmware.maze.directions import EAST, NORTH, WAYS
from mazemouse_firmware.maze.walls import OPEN, UNKNOWN, WALL, Maze
from mazemouse_firmware.motion.drive import LIKELY_OPEN
from mazemouse_firmware.motion.units import MM, RADIAN
from mazemouse_sim.robot import VirtualRobot

LIGHT, RANGERS = "gemini", "pico-tof"


@contextmanager
def searching(name, spread=0, seed=0):
    """South from 0,4 down a corridor to 0,0, with an opening to the east in 0,2."""
    with VirtualRobot(read_maze("lecture"), load_profile(name), seed=seed, spread=spread) as robot:
        robot.client = connect_virtual(robot)
        robot.client.ask("explore right-hand no-prove bfs 4 1000 home")
        wait_until(robot, lambda: robot.phase == "explore")
        robot.runner = robot.drive.runner
        yield robot


def wait_until(robot, is_so, patience_s=30):
    deadline_s = robot.time_s + patience_s
    while not is_so():
        assert robot.time_s < deadline_s
        robot.wait(0.004)


def shift(robot, left_mm, turn_deg):
    """So that no encoder or gyro feels it, and the sensors' own figures do not take the blame."""
    robot.runner.model.stop_learning()
    plant = robot.plant
    plant.x_mm -= left_mm * sin(plant.heading_rad)
    plant.y_mm += left_mm * cos(plant.heading_rad)
    plant.heading_rad += turn_deg * tau / 360


def errors(robot):
    """Of the pose, in mm across the first corridor and in degrees."""
    pose, plant = robot.runner.control.pose, robot.plant
    turn_rad = remainder(pose.heading / RADIAN - plant.heading_rad, tau)
    return abs(pose.x / MM - plant.x_mm), abs(degrees(turn_rad))


def assert_finishes_clean(robot):
    robot.client.wait_for_rest()
    assert robot.client.read("job")["status"] == "ok"
    assert robot.wall_hits == robot.referee.wrong_walls(robot.client.read_map()) == 0


def is_put_right(name, left_mm, turn_deg, at_y_mm):
    with searching(name) as robot:
        # Until it has seen how even the walls are, their shades can hide an error of 10 mm.
        for _ in range(40 if name == LIGHT else 0):
            robot.runner.model.shades.count(0)
        wait_until(robot, lambda: robot.plant.y_mm < at_y_mm)
        shift(robot, left_mm, turn_deg)
        wait_until(robot, lambda: robot.plant.y_mm < 200)
        error_mm, error_deg = errors(robot)
        return error_mm < 3 and error_deg < 1.2 and robot.runner.times_lost == 0


@pytest.mark.parametrize("name", [LIGHT, RANGERS])
@pytest.mark.parametrize(("left_mm", "turn_deg"), [(6, 0), (-6, 0), (0, 2)])
@pytest.mark.slow
def test_the_walls_put_a_small_error_right_with_no_stop(name, left_mm, turn_deg):
    """Now and then, light sensors take a step aside in the middle of a wall for a turn."""
    places = [is_put_right(name, left_mm, turn_deg, y_mm) for y_mm in range(800, 700, -20)]
    assert places.count(False) <= (name == LIGHT)


@pytest.mark.parametrize("name", [LIGHT, RANGERS])
def test_a_post_puts_right_an_error_along_a_corridor(name):
    with searching(name) as robot:
        wait_until(robot, lambda: robot.plant.y_mm < 700)  # so as not to jump past a post
        robot.runner.model.filter.inflate_covariance(20, 0)
        robot.plant.y_mm -= 24
        wait_until(robot, lambda: robot.plant.y_mm < 200)
        assert abs(robot.runner.control.pose.y / MM - robot.plant.y_mm) < 10


@pytest.mark.parametrize("name", [LIGHT, RANGERS])
@pytest.mark.parametrize("seed", [1, 2])
def test_no_reading_of_a_wall_is_wrong_and_few_are_unsure(name, seed):
    with searching(name, 1, seed) as robot:
        readings, step = [], robot.drive.step

        async def noting_step(way):
            walls = await step(way)
            cell = robot.drive._navigator.cell
            readings.extend((walls[side], robot.maze.wall(cell, side)) for side in WAYS)
            return walls

        robot.drive.step = noting_step
        assert_finishes_clean(robot)
    assert len(readings) >= 28
    assert all(
        seen in (true, UNKNOWN) or (seen, true) == (LIKELY_OPEN, OPEN) for seen, true in readings
    )
    assert sum(seen == UNKNOWN for seen, _ in readings) <= 2


@pytest.mark.parametrize("name", [LIGHT, RANGERS])
def test_a_careful_look_reads_all_four_sides(name):
    with searching(name, 1) as robot:
        looks, drive = [], robot.drive

        async def careful_step(way):
            await drive.pass_through(way)
            looks.append((drive._navigator.cell, list(await drive.look_again(WAYS))))
            return looks[-1][1]

        drive.step = careful_step
        wait_until(robot, lambda: len(looks) == 3)
    assert all(walls == [robot.maze.wall(cell, way) for way in WAYS] for cell, walls in looks)


def error_when_found_mm(name, at_y_mm, left_mm, turn_deg):
    """None if it never counts itself lost, and infinite if it does not finish with a true map."""
    with searching(name) as robot:
        runner, error_mm = robot.runner, None
        wait_until(robot, lambda: robot.plant.y_mm < at_y_mm)
        shift(robot, left_mm, turn_deg)
        jobs = robot.app.jobs
        wait_until(robot, lambda: runner.is_lost or robot.plant.y_mm < 400 or not jobs.is_busy)
        if runner.is_lost:
            wait_until(robot, lambda: runner.localiser.maze or not jobs.is_busy)
            error_mm = errors(robot)[0]
        robot.client.wait_for_rest()
        is_true = robot.referee.wrong_walls(robot.client.read_map()) == 0
        return error_mm if is_true and robot.client.read("job")["status"] == "ok" else inf


@pytest.mark.parametrize("name", [LIGHT, RANGERS])
def test_a_robot_that_is_knocked_is_lost_and_then_found(name):
    knocks = [(-30, 0), (30, -12), (-30, 12), (30, 8), (-30, -8)]
    knocks += [(0, 20), (0, -20), (15, 15), (-15, -15)]  # the filter alone can mend the milder ones
    errors_mm = [error_when_found_mm(name, y, *knock) for y in (760, 680) for knock in knocks]
    errors_mm = [error_mm for error_mm in errors_mm if error_mm is not None]
    assert len(errors_mm) >= 6 and errors_mm.count(inf) <= 1
    assert median(errors_mm) < 12


@pytest.mark.parametrize("turn_deg", [20, -20])
def test_a_robot_that_is_turned_towards_a_wall_brakes_before_its_main_loop_knows(turn_deg):
    with searching(LIGHT) as robot:
        wait_until(robot, lambda: robot.plant.y_mm < 760)
        robot.runner.attend = lambda: None
        shift(robot, 0, turn_deg)
        wait_until(robot, lambda: robot.plant.speed_mm_s < 5, patience_s=0.25)
        assert robot.wall_hits == 0


def test_a_robot_turns_round_short_of_the_middle_of_a_dead_end():
    dead_end = Maze(2, 3, goals=[1])
    for cell, way in [(2, EAST), (4, EAST)]:
        dead_end.set_wall(cell, way, WALL)
    for cell, way in [(0, NORTH), (2, NORTH), (0, EAST)]:
        dead_end.set_wall(cell, way, OPEN)
    scenario = Scenario.of(maze=dead_end, algorithm="left-hand", spread=0)
    ys_mm = []
    job, _ = run_job(
        scenario, prepare=lambda r: r.watchers.append(lambda r: ys_mm.append(r.plant.y_mm))
    )
    assert is_clean(job.result)
    assert 450 - 22 < max(ys_mm) < 450 - 10


def test_one_stop_to_be_sure_of_the_front_sensor_serves_for_five_cells_of_a_corridor():
    corridor = Maze(1, 16, goals=[15])
    for cell in range(15):
        corridor.set_wall(cell, NORTH, OPEN)
    stops = set()

    def watch(robot):
        if robot.phase == "explore" and abs(robot.plant.speed_mm_s) < 1:
            stops.add(robot.plant.y_mm // 180)

    run_job(Scenario.of(maze=corridor, spread=0), prepare=lambda r: r.watchers.append(watch))
    cells = sorted(stops - {0, 15})
    assert len(cells) >= 2
    assert all(after - before >= 5 for before, after in pairwise(cells))


@pytest.mark.parametrize("name", [LIGHT, RANGERS])
def test_a_robot_that_finds_itself_spinning_far_from_the_middle_goes_there_first(name):
    with searching(name) as robot:
        control = robot.runner.control
        wait_until(robot, lambda: robot.plant.y_mm < 600 and not control.tracker.direction)
        robot.plant.y_mm += 45
        control.pose.y += 45 * MM  # as a late post would tell it
        assert_finishes_clean(robot)
        assert robot.runner.times_lost == 1


def test_a_ranger_uses_a_post_that_went_by_while_the_next_move_was_being_chosen():
    with searching(RANGERS) as robot:
        runner, attend = robot.runner, robot.runner.attend
        wait_until(robot, lambda: robot.plant.y_mm < 700)
        runner.model.filter.inflate_covariance(20, 0)
        robot.plant.y_mm -= 24

        def attend_with_a_pause_at_the_post():
            runner.localiser.is_paused = 540 < robot.plant.y_mm < 610
            attend()

        runner.attend = attend_with_a_pause_at_the_post
        wait_until(robot, lambda: robot.plant.y_mm < 490)
        assert abs(runner.control.pose.y / MM - robot.plant.y_mm) < 10
