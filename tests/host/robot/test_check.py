"""`robot check` against each fault that the simulator can be given."""

import json
from contextlib import contextmanager

import pytest

from mazemouse.mazes import read_maze
from mazemouse.profiles import load_profile
from mazemouse.robot.bringup.sensors import CardTrials
from mazemouse.robot.link.virtual import connect_virtual
from mazemouse.run import owner
from mazemouse.run.job import Job
from mazemouse.run.scenario import Scenario
from mazemouse_sim.faults import MISTAKES
from mazemouse_sim.robot import VirtualRobot
from support.command import mazemouse, sim

CORRECTABLE = [fault for fault in MISTAKES if fault.startswith(("reversed", "encoder"))]


@contextmanager
def checked(*faults, name="gemini", spread=1, **tables):
    built_as = {"faults": list(faults), **tables}
    maze, profile = read_maze("lecture"), load_profile(name)
    with VirtualRobot(maze, profile, spread=spread, attended=True, built_as=built_as) as robot:
        findings = owner.check(robot, connect_virtual(robot)).findings
        yield robot, [finding for finding in findings if finding.verdict != "ok"]


@pytest.mark.parametrize("name", ["gemini", "gemini-sprint"])
def test_a_sound_robot_passes_and_is_left_alone(name):
    with checked(name=name) as (robot, findings):
        assert findings == []
        assert robot.memory.load("adjustments") is None


@pytest.mark.parametrize("faults", [*([fault] for fault in CORRECTABLE), CORRECTABLE])
@pytest.mark.slow
def test_what_is_corrected_stays_so_and_the_robot_then_runs(faults):
    with checked(*faults, spread=0) as (robot, findings):
        assert [finding.verdict for finding in findings] == ["corrected"] * len(faults)
        connect_virtual(robot).ask("forget measurements")
        robot.reboot()
        robot.put_back()
        result = Job(connect_virtual(robot), robot.maze, None, Scenario(algorithm="flood")).run()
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


def test_a_sensor_that_sees_its_neighbours_card_more_than_the_neighbour_is_named():
    trials = [[30000, 900, 800], [21000, 15000, 900], [700, 900, 30000]]
    reports = [{"readings": readings, "noise": [150] * 3} for readings in trials]
    (finding,) = CardTrials(load_profile("gemini"), reports).findings()
    assert finding.verdict == "fault"
    assert finding.message.startswith("The left sensor saw the front sensor's card more")


@pytest.mark.parametrize(("brightness", "passes"), [(0.01, False), (0.2, True), (2.5, True)])
def test_only_sensors_too_dim_for_their_noise_are_refused(brightness, passes):
    sensors, indoors = {"brightness": [brightness] * 3}, {"ambient_counts": 4000}
    with checked(sensors=sensors, venue=indoors) as (_, findings):
        assert (findings == []) == passes
        assert all("too dim" in finding.message for finding in findings)


@pytest.mark.parametrize("name", ["gemini", "gemini-sprint"])
def test_a_stiff_motor_on_a_flat_battery_is_not_called_dead(name):
    with checked(name=name, motors={"dead_band_v": 1.5, "battery_v": 4.5}) as (_, findings):
        assert findings == []


def test_a_measured_count_gives_way_to_a_profile_that_agrees_with_it():
    with checked(wheels={"counts_per_turn": 1200}) as (robot, _):
        connect_virtual(robot).ask("forget measurements")
        stored = robot.memory.load("adjustments")["wheels"]["counts_per_turn"]
        assert stored == pytest.approx(1200, rel=0.03)
        profile = load_profile("gemini")
        profile["wheels"]["counts_per_turn"] = 1200
        robot.board.flash.files["profile.json"] = json.dumps(profile).encode()
        connect_virtual(robot).ask("forget measurements")
        assert "wheels" not in robot.memory.load("adjustments")


@pytest.mark.slow
def test_over_a_real_port():
    faults = ("--fault", "reversed-left-motor", "--fault", "dead-front-sensor")
    with sim("lecture", *faults, "--seed", 1) as robot:
        outcome = mazemouse("robot", "check", "--port", robot.port, "--json")
    found = {finding["part"]: finding["verdict"] for finding in outcome.json["findings"]}
    assert found == {
        "buttons": "ok",
        "LEDs": "ok",
        "sensors": "fault",
        "encoders": "ok",
        "motors": "corrected",
    }
    off = [row["quantity"] for row in outcome.json["measurements"] if row["advice"]]
    assert off == ["Front sensor's answer to the card"]
    assert outcome.status == 1
    assert "Push the robot" in outcome.err
