"""`robot check` against each fault that the simulator can be given."""

from contextlib import contextmanager

import pytest

from mazemouse.mazes import read_maze
from mazemouse.profiles import load_profile
from mazemouse.robot.bringup import BringUp
from mazemouse.run.job import Job, Options
from mazemouse.run.simulated import connect_virtual
from mazemouse_sim.faults import MISTAKES
from mazemouse_sim.people.attendant import Attendant
from mazemouse_sim.robot import VirtualRobot
from support.command import mazemouse, sim

CORRECTABLE = [fault for fault in MISTAKES if fault.startswith(("reversed", "encoder"))]


@contextmanager
def checked(*faults, name="gemini"):
    profile = load_profile(name)
    built_as = {"faults": list(faults)}
    with VirtualRobot(read_maze("lecture"), profile, attended=True, built_as=built_as) as robot:
        client, attendant = connect_virtual(robot), Attendant(robot)
        bring_up = BringUp(client, print, lambda readings: attendant.attend(), print)
        bring_up.run()
        yield robot, [finding for finding in bring_up.findings if finding.verdict != "ok"]


@pytest.mark.parametrize("name", ["gemini", "gemini-sprint"])
def test_a_sound_robot_passes_and_is_left_alone(name):
    with checked(name=name) as (robot, findings):
        assert findings == []
        assert robot.memory.load("adjustments") is None


@pytest.mark.parametrize("faults", [*([fault] for fault in CORRECTABLE), CORRECTABLE])
def test_what_is_corrected_stays_so_and_the_robot_then_runs(faults):
    with checked(*faults) as (robot, findings):
        assert [finding.verdict for finding in findings] == ["corrected"] * len(faults)
        robot.reboot()
        robot.put_back()
        result = Job(connect_virtual(robot), robot.maze, None, Options("flood")).run()
        assert (result["status"], robot.wall_hits) == ("ok", 0)


@pytest.mark.parametrize("fault", [fault for fault in MISTAKES if fault not in CORRECTABLE])
def test_what_cannot_be_corrected_is_named(fault):
    state, part = fault.replace("-", " ").split(" ", 1)
    expected = (
        f"The {part} is dead" if state == "dead" else f"The left and right {part} are swapped"
    )
    with checked(fault) as (robot, findings):
        named = [finding.message for finding in findings if finding.part != "check"]
        assert len(named) == 1 and named[0].startswith(expected)
        assert robot.memory.load("adjustments") is None


def test_over_a_real_port():
    with sim("lecture", "--fault", "reversed-left-motor", "--fault", "dead-front-sensor") as robot:
        outcome = mazemouse("robot", "check", "--port", robot.port, "--json")
    found = {finding["part"]: finding["verdict"] for finding in outcome.json["findings"]}
    assert found == {
        "buttons": "ok",
        "LEDs": "ok",
        "sensors": "fault",
        "encoders": "ok",
        "motors": "corrected",
    }
    assert outcome.status == 1
    assert "Push the robot" in outcome.err
