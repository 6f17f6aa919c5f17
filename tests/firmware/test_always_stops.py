"""Whatever befalls the cable, a bus or the interpreter, the robot can stop and never freezes."""

from contextlib import contextmanager

import pytest

from mazemouse.mazes import read_maze
from mazemouse.profiles import load_profile
from mazemouse.run.simulated import connect_virtual
from mazemouse_sim.people.operator import Operator
from mazemouse_sim.robot import VirtualRobot
from support.rig import make_board, make_hardware

SEARCH = "explore flood prove bfs 4 1000 home"
SLOW_EXPLORER = b"""
import time
class Explorer:
    def __init__(self, maze):
        pass
    def choose(self, cell, heading):
        time.sleep_ms(2000)
        return heading
"""


@contextmanager
def at_work(command=SEARCH, name="gemini", is_under_way=lambda robot: robot.plant.speed_mm_s > 250):
    """With a host on USB that has given that order, and the wheels turning."""
    with VirtualRobot(read_maze("lecture"), load_profile(name), spread=0) as robot:
        robot.board.flash.files["user_explorer.py"] = SLOW_EXPLORER
        robot.client = connect_virtual(robot)
        robot.client.ask(command)
        wait_until(robot, is_under_way)
        yield robot


def wait_until(robot, is_so, patience_s=60):
    deadline_s = robot.time_s + patience_s
    while not is_so(robot):
        assert robot.time_s < deadline_s
        robot.wait(0.01)


def is_driving(robot):
    return any(robot.board.wiring.duties())


def lock_up(robot):
    """The next use of the left motor hangs for five seconds, in the tick or in the foreground."""
    wiring, clock = robot.board.wiring, robot.board.clock

    class Levels(list):
        def __setitem__(self, pin, level):
            if pin == robot.profile["pins"]["left_motor"][0]:
                wiring.levels = list(self)
                for _ in range(5000):
                    clock.advance(1000)
            super().__setitem__(pin, level)

    wiring.levels = Levels(wiring.levels)


def test_the_simulated_port_says_writable_with_its_cable_out_and_then_blocks():
    board = make_board()
    usb, clock = board.usb, board.clock
    usb.on_output = lambda: None
    usb.pull_cable()
    assert (usb.write(bytes(256)), clock.now_us) == (256, 0)
    clock.advance(4000)
    assert usb.has_room()
    assert (usb.write(b"x"), clock.now_us) == (0, 504_000)


@pytest.mark.parametrize("unread_bytes", [0, 4096])
def test_it_finishes_its_job_with_the_cable_pulled_and_answers_when_it_is_back(unread_bytes):
    with at_work() as robot:
        usb = robot.board.usb
        usb.from_robot += bytes(unread_bytes)
        robot.wait(0.5)
        usb.pull_cable()
        wait_until(robot, lambda robot: not robot.app.jobs.is_busy)
        assert robot.board.usage.longest_link_gap_us <= 100_000
        usb.plug_in()
        assert robot.client.read("job")["status"] == "ok"
        assert robot.wall_hits == 0


@pytest.mark.parametrize(
    ("name", "gesture"),
    [
        ("gemini", "tap left"),
        ("gemini", "tap right"),
        ("gemini", "hold both"),
        ("ukmarsbot", "tap left"),  # two presses of its one button, of which a lone one would start
    ],
)
def test_any_gesture_stops_a_search_that_a_host_began_and_starts_nothing(name, gesture):
    with at_work(name=name) as robot:
        Operator(robot).gesture(gesture)
        assert not is_driving(robot)
        robot.wait(4)
        job = robot.client.read("job")
        assert (job["number"], job["status"]) == (1, "stopped")


@pytest.mark.parametrize("command", ["calibrate", "move straight 300 1"])
def test_a_button_stops_the_other_jobs(command):
    with at_work(command, is_under_way=is_driving) as robot:
        robot.press("right", 0.05)
        assert not is_driving(robot)
        robot.wait(1)
        assert robot.client.read("job")["status"] == "stopped"


def test_a_button_is_a_checks_answer_until_the_motors_are_tried():
    with at_work("check motors", is_under_way=lambda robot: robot.hooks.phase == "check") as robot:
        robot.press("left")
        wait_until(robot, is_driving)
        robot.press("left", 0.05)
        assert not is_driving(robot)
        robot.wait(1)
        assert robot.client.read("job")["status"] == "stopped"


def test_a_tap_is_not_missed_while_a_users_explorer_thinks():
    command = SEARCH.replace("flood", "user")
    with at_work(command, is_under_way=lambda robot: robot.phase == "explore") as robot:
        robot.wait(0.5)
        robot.press("right", 0.1)
        robot.wait(3)
        assert robot.client.status().move_count == 0
        assert robot.client.read("job")["status"] == "stopped"


@pytest.mark.parametrize("name", ["gemini-sprint", "pico-tof"])
def test_a_bus_that_no_clocking_frees_stops_the_robot_and_is_named(name):
    with at_work(name=name) as robot:
        for bus in robot.board.wiring.chips.buses.values():
            bus.is_held = True
        robot.wait(0.3)
        assert not is_driving(robot)
        robot.client.wait_for_rest()
        assert (robot.client.read_fault()["code"], robot.wall_hits) == ("stuck-bus", 0)


@pytest.mark.parametrize(
    ("command", "is_under_way"),
    [
        (SEARCH, lambda robot: robot.plant.speed_mm_s > 250),
        (SEARCH, is_driving),  # backing on to the wall, with no tick
        ("calibrate", lambda robot: robot.plant.yaw_rad_s > 3),
    ],
)
def test_the_watchdog_cuts_the_motors_if_the_interpreter_locks_up(command, is_under_way):
    with at_work(command, is_under_way=is_under_way) as robot:
        lock_up(robot)
        robot.wait(0.55)
        assert not is_driving(robot)
        assert robot.client.read("job")["status"] == "interrupted"


def test_the_watchdog_is_off_at_rest_and_on_again_for_the_next_run():
    with at_work() as robot:
        robot.client.wait_for_rest()
        assert not robot.board.watchdog.is_running
        robot.client.store("route", "SSEESSEE")
        robot.client.ask("go 4 home")
        wait_until(robot, is_driving)
        assert robot.board.watchdog.is_running


def test_ctrl_c_while_it_moves_leaves_a_repl_that_no_watchdog_ends():
    with at_work() as robot:
        robot.open_port().write(b"\x03")
        robot.wait(10)
        assert robot.app is None
        assert isinstance(robot.error, KeyboardInterrupt)


def test_a_watchdog_that_another_program_left_running_is_stopped_at_boot():
    board = make_board()
    board.load("machine").WDT(timeout=1000)
    make_hardware(board)
    assert not board.watchdog.is_running
