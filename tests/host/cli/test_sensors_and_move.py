import math

import pytest

from mazemouse.robot.link.virtual import connect_virtual
from mazemouse.robot.live import LiveView
from support.command import mazemouse
from support.plugged import plugged_in


def robot_command(*words):
    return mazemouse("robot", *words, "--port", "P")


def test_a_robot_that_has_searched_gives_the_true_distances_and_walls():
    with plugged_in("gemini-sprint") as robot:
        before = robot_command("sensors", "--count", 1, "--json")
        assert "robot calibrate" in before.err and before.json["sensors"][0]["wall"] is None
        connect_virtual(robot).perform("explore flood no-prove bfs 4 200 home")
        robot.reboot()
        samples = robot_command("sensors", "--count", 3, "--json").lines
        left, front, right = samples[-1]["sensors"]
        true_mm = robot.plant.ranges_mm()
        assert "right wheel 0" in robot_command("sensors", "--count", 1).out
    assert [sample["t_s"] for sample in samples] == pytest.approx([0, 0.1, 0.2], abs=0.1)
    assert (left["wall"], front["wall"], right["wall"]) == (True, False, True)
    assert right["distance_mm"] == pytest.approx(true_mm[2], abs=8)  # the left's wall ends there
    assert abs(samples[-1]["gyro_deg_s"]) < 3


def test_the_encoders_are_totalled():
    with plugged_in() as robot:
        client = connect_virtual(robot)
        samples = LiveView(client).samples()
        began_mm = robot.plant.y_mm
        for motor in (robot.app.hardware.left_motor, robot.app.hardware.right_motor):
            motor.drive(20_000)
        robot.wait(0.2)
        next(samples)
        robot.wait(0.5)
        assert next(samples)["encoder_mm"] == pytest.approx(
            [began_mm - robot.plant.y_mm] * 2, abs=2
        )
        assert began_mm - robot.plant.y_mm > 20


@pytest.mark.parametrize(
    ("words", "true_pose", "went"),
    [
        (["straight", "--mm", 360], (90, 450, -90), (360, 0)),
        (["spin", "--degrees", -270], (90, 810, -360), (0, -270)),
    ],
)
def test_a_move_is_made_and_measured(words, true_pose, went):
    with plugged_in() as robot:
        response = robot_command("move", *words, "--json").json["response"]
        plant = robot.plant
        assert (plant.x_mm, plant.y_mm) == pytest.approx(true_pose[:2], abs=6)
        assert math.remainder(math.degrees(plant.heading_rad) - true_pose[2], 360) == pytest.approx(
            0, abs=5
        )
        assert robot.wall_hits == 0 and not any(robot.board.wiring.duties())
    assert (response["distance_mm"], response["turned_deg"]) == pytest.approx(went, abs=3)


def test_weak_motors_show_in_the_plot_and_the_figures(tmp_path):
    with plugged_in(built_as={"motors": {"battery_v": 4}}):
        outcome = robot_command("move", "--mm", 500, "--log", tmp_path / "move.csv")
    top_line = outcome.out.splitlines()[1].partition("|")[2]
    assert "-----" in top_line and not {"o", "*"} & set(top_line)
    assert "100% at most" in outcome.out
    assert len((tmp_path / "move.csv").read_text().splitlines()) > 50


@pytest.mark.parametrize(
    "words",
    [
        ["spin", "--mm", 5],
        ["turn", "--degrees", 60],
        ["straight", "--mm", 0],
        ["--mm", 10**6],
        ["hop"],
    ],
)
def test_a_move_that_makes_no_sense_is_refused_before_the_port_is_opened(words):
    outcome = robot_command("move", *words)
    assert outcome.status == 2 and "port" not in outcome.err
