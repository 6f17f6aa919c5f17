"""The diagnosis names the fault that the simulated robot was really given."""

import numpy as np
import pytest

import mazemouse
from mazemouse.flight.diagnosis import diagnose
from mazemouse.flight.log import Event
from mazemouse.flight.logbook import Logbook, last_log_in
from mazemouse.mazes.generate import contest_maze
from mazemouse.robot.link.virtual import connect_virtual
from mazemouse.run.scenario import Scenario
from mazemouse.run.simulated import run_job
from mazemouse_firmware.maze.directions import EAST, NORTH
from mazemouse_firmware.maze.walls import WALL, Maze
from support.command import mazemouse as command
from support.plugged import plugged_in

WHEELS_TOO_LARGE = {"left_diameter_mm": 39, "right_diameter_mm": 39}
REVERSED_WHEEL = {"faults": ["reversed-left-motor", "reversed-left-encoder"]}
PLAIN_HALL = {"ambient_counts": 2000, "wall_shades": [1]}


def early(fault):
    return {"faults": [fault], "mishap_after_mm": 200}


def log_of(maze="lecture", robot="gemini", max_moves=4, **built_as):
    """Of a search that is cut short, and so ends as `timeout`."""
    built_as["bring_up"] = False
    scenario = Scenario.of(maze=maze, robot=robot, max_moves=max_moves, built_as=built_as)
    _, virtual = run_job(scenario)
    return last_log_in(virtual.board.flash.files)


def as_failed(log, code="lost", **more):
    """The firmware copes with most halls, so the failure is put into the log afterwards."""
    log.summary["status"] = "crashed"
    log.fault = {"job": 1, "code": code, "cause": "it gave up", **more}
    return log


@pytest.mark.parametrize(
    ("robot", "built_as", "cause", "words"),
    [
        ("gemini", {"motors": {"battery_v": 1.2}}, "full-duty", "motor"),
        ("gemini-sprint", {"venue": PLAIN_HALL | {"tyre_friction": 0.2}}, "skid", "skid"),
        ("gemini-sprint", {"wheels": WHEELS_TOO_LARGE}, "distance-scale", "farther"),
        ("gemini", {"sensors": {"aim_error_deg": [-25, 0, 0]}}, "bent-sensor", "left sensor"),
        ("gemini", {"faults": ["dead-right-sensor"]}, "blind-sensor", "right sensor"),
        ("gemini", {"venue": {"ambient_counts": 100_000}}, "clipped-sensor", "room's light"),
        ("gemini", {"faults": ["blocked-left-wheel"]}, "blocked-wheel", "left wheel"),
        ("gemini", {"faults": ["reversed-right-encoder"]}, "wiring", "backwards"),
        ("gemini", {"faults": ["dead-left-motor"]}, "wiring", "left motor"),
        ("ukmarsbot", {"faults": ["swapped-motors"]}, "wiring", "wrong side"),
        ("gemini", {"faults": ["swapped-sensors"]}, "wiring", "swapped"),
        ("uq-mars", {"faults": ["swapped-sensors"]}, "wiring", "swapped"),
        ("gemini", REVERSED_WHEEL, "wiring", "backwards"),
        ("gemini-sprint", REVERSED_WHEEL, "wiring", "backwards"),
        ("gemini", early("failing-front-sensor"), "failed-sensor", "front sensor"),
        ("pico-tof", early("failing-left-sensor"), "failed-sensor", "left sensor"),
        ("gemini", early("brown-out"), "brown-out", "restarted"),
    ],
)
def test_a_fault_is_named(robot, built_as, cause, words):
    run = mazemouse.simulate("lecture", robot=robot, built_as={"bring_up": False, **built_as})
    diagnosis = run.result["diagnosis"]
    assert (run.result["status"], diagnosis["cause"]) == ("crashed", cause)
    assert words in diagnosis["finding"] and diagnosis["evidence"] and diagnosis["advice"]


@pytest.mark.slow
def test_a_maze_that_is_smaller_than_the_robot_was_told():
    with plugged_in() as robot:
        told = Maze(9, 9)
        told.start, told.start_heading, told.goals = told.cell(0, 4), 2, (told.cell(8, 8),)
        client = connect_virtual(robot)
        client.store_settings(told)
        assert client.perform("explore flood no-prove bfs 4 200 stay")["status"] == "no-route"
        (log,) = Logbook(client, pytest.fail).fetch([1])
    diagnosis = diagnose(log)
    assert diagnosis["cause"] == "wrong-maze" and "5x5" in diagnosis["evidence"][0]


def test_a_good_run_has_no_diagnosis():
    assert "diagnosis" not in mazemouse.simulate(contest_maze(2, 2, 3)).result


@pytest.mark.slow
@pytest.mark.parametrize("seed", [2, 3, 4])
def test_swapped_rangers_are_named_whether_the_robot_is_lost_or_finds_no_route(seed):
    built_as = {"bring_up": False, "faults": ["swapped-sensors"]}
    run = mazemouse.simulate("lecture", robot="uq-mars", seed=seed, built_as=built_as)
    assert run.result["diagnosis"]["cause"] == "wiring"


def test_a_wheel_that_never_turned_is_not_called_blocked_if_the_robot_set_off():
    log = as_failed(log_of(robot="gemini-sprint", max_moves=2, venue=PLAIN_HALL), "stalled")
    rows, half_track_mm = log.rows, log.robot["wheels"]["track_mm"] / 2
    rows.wheel_turn_deg_s[:] = np.degrees(rows.speed_mm_s / half_track_mm)  # the left stands still
    rows.left_duty[:] = 1
    diagnosis = diagnose(log)
    assert diagnosis["cause"] == "wiring" and "left motor or its encoder" in diagnosis["finding"]


@pytest.mark.parametrize(("apart_deg_s", "cause"), [(-20, "gyro"), (5, "unknown")])
def test_a_gyro_that_turns_steadily_on_the_straights_has_drifted(apart_deg_s, cause):
    log = as_failed(log_of(robot="gemini-sprint", venue=PLAIN_HALL))
    log.rows.turn_deg_s[:] += apart_deg_s * (log.rows.speed_mm_s != 0)
    assert diagnose(log)["cause"] == cause


def test_a_gyro_that_always_turns_against_the_wheels_is_wiring_and_no_skid():
    log = as_failed(log_of(robot="gemini-sprint", venue=PLAIN_HALL), "off-heading")
    log.rows.wheel_turn_deg_s[:] *= -1
    assert diagnose(log)["cause"] == "wiring"


def test_being_lost_among_sound_walls_with_no_sign_of_a_skid_is_unknown():
    assert diagnose(as_failed(log_of(venue=PLAIN_HALL)))["cause"] == "unknown"


def test_a_dull_wall_is_named_and_the_tyres_are_not():
    dull = [{"x": 0, "y": 4, "side": "W", "reflectance": 0.3}]
    log = log_of(max_moves=2, venue=PLAIN_HALL | {"dull_walls": dull})  # later, the spin is thinned
    diagnosis = diagnose(as_failed(log))
    assert diagnosis["cause"] == "dull-walls"
    assert "west wall of cell 0,4" in diagnosis["evidence"][0]


def test_daylight_clears_a_sensor_that_saw_as_much_as_the_others():
    log = log_of(max_moves=0, venue=PLAIN_HALL)
    log.light[1]["dark"] = 38_000
    del log.events[1:]  # so it is still calibrating
    assert diagnose(as_failed(log, "blind-sensor", sensor=1))["cause"] == "bright-light"
    log.rows.sensor(1)[:] = 0
    assert diagnose(log)["cause"] == "blind-sensor"


@pytest.mark.parametrize(
    ("code", "survived", "cause"),
    [
        ("no-wall", [], "no-wall"),
        ("stuck-bus", [], "i2c-bus"),
        ("lost", ["stuck-gyro"], "gyro"),
        ("lost", ["stuck-bus"], "i2c-bus"),
    ],
)
def test_the_robots_word_is_taken(code, survived, cause):
    log = as_failed(log_of(robot="gemini-sprint", max_moves=0, venue=PLAIN_HALL), code)
    log.outcome["survived"] = survived
    assert diagnose(log)["cause"] == cause


def test_a_job_that_left_no_log_is_not_judged_by_an_earlier_one():
    earlier = as_failed(log_of(max_moves=0), "no-wall")
    diagnosis = diagnose(earlier, {"job": 2, "code": "out-of-memory", "cause": "MemoryError()"})
    assert (diagnosis["cause"], diagnosis["job"], diagnosis["t_s"]) == ("out-of-memory", 2, None)
    assert diagnose(earlier, {"job": 2, "code": "lost", "cause": "it gave up"}) is None


def test_an_opening_in_the_rim_counts_only_before_the_robot_was_lost():
    log = log_of(venue=PLAIN_HALL)
    t_s, x, y = log.trail[2]
    log.summary["status"], log.rim_openings = "no-route", [(log.map.cell(x, y), NORTH)]
    assert diagnose(log)["cause"] == "wrong-maze"
    log.events.append(Event(t_s - 0.2, "lost"))
    assert diagnose(log) is None


def test_walls_that_shut_the_robot_in_are_a_smaller_maze_only_if_they_are_straight():
    def diagnosis_within(heights):
        log.map = maze = Maze(9, 9)
        for x, (height, next_height) in enumerate(zip(heights, [*heights[1:], 0], strict=True)):
            maze.set_wall(maze.cell(x, height - 1), NORTH, WALL)
            for y in range(next_height, height):
                maze.set_wall(maze.cell(x, y), EAST, WALL)
        return diagnose(log)

    log = log_of(max_moves=0)
    log.summary["status"] = "no-route"
    assert diagnosis_within([5, 5, 5, 5])["cause"] == "wrong-maze"
    assert diagnosis_within([5, 5, 4, 3]) is None


def test_pull_diagnoses_a_restart(tmp_path):
    with plugged_in() as robot:
        connect_virtual(robot).ask("explore flood no-prove bfs 4 200 stay")
        robot.wait(1)
        robot.board.brown_out()
        robot.wait(2)
        result = command("robot", "pull", tmp_path / "map.txt", "--port", "P", "--json").json
    assert result["diagnosis"]["cause"] == "brown-out"


def test_a_dull_outer_wall_is_not_taken_for_a_larger_maze():
    dull = [{"x": 1, "y": 4, "side": "N", "reflectance": 0.25}]
    log = log_of(venue=PLAIN_HALL | {"dull_walls": dull})
    log.summary["status"], log.rim_openings = "no-route", [(log.map.cell(1, 4), NORTH)]
    log.events = [event for event in log.events if event.name != "lost"]
    assert diagnose(log) is None
