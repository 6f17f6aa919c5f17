"""When another robot takes the port's name, the host gives it no order."""

import pytest

from mazemouse import BadInput
from mazemouse.robot.link.client import connect
from mazemouse.run.job import Job
from mazemouse.run.scenario import Scenario
from mazemouse.run.simulated import connect_virtual
from mazemouse_firmware.link.frames import TO_ROBOT, FrameReader
from support.command import sim
from support.lines import BadLine, slow_robot


def run_with_a_break(line, at_the_break):
    """The port goes in mid-search, and opens again on the line that `at_the_break()` gives."""
    lines = [line]

    def watch(progress):
        if len(progress.moves) >= 3 and not line.gone:
            line.gone = True
            lines.append(at_the_break())

    client = connect_virtual(line.robot, lambda: lines[-1].open())
    return Job(client, line.robot.maze, None, Scenario(), watch).run()


def commands_sent(line):
    frames = FrameReader(TO_ROBOT).feed(b"".join(line.sent))
    return {command.split()[0] for _, _, command in frames}


def test_another_robot_gets_no_order_even_with_the_same_boot_id():
    with slow_robot() as first, slow_robot() as second:
        other = BadLine(second, meddle=lambda _: first.wait(0.025))  # the host keeps its time
        result = run_with_a_break(BadLine(first), lambda: other)
    assert result["status"] == "link-lost" and "Another robot" in result["message"]
    assert len(result["explore"]["moves"]) == 3
    assert commands_sent(other) <= {"hello", "identity"}


def test_the_same_robot_is_known_again():
    with slow_robot() as robot:
        result = run_with_a_break(BadLine(robot), lambda: BadLine(robot))
    assert (result["status"], robot.raced) == ("ok", ["SSEESSEE"])


def test_it_is_known_after_a_restart():
    with slow_robot() as robot:
        result = run_with_a_break(BadLine(robot), lambda: robot.reboot() or BadLine(robot))
    assert (result["status"], robot.raced) == ("crashed", [])


def test_a_robot_with_a_released_protocol_is_told_to_be_deployed_and_gets_no_order():
    with slow_robot() as robot:
        robot.board.load("mazemouse_firmware.link.channel").PROTOCOL = 1
        line = BadLine(robot)
        with pytest.raises(BadInput, match=r"speaks protocol 1.*'mazemouse robot deploy'"):
            connect_virtual(robot, line.open)
    assert commands_sent(line) == {"hello"}


@pytest.mark.slow
def test_a_virtual_robot_is_known_by_its_flash_folder(tmp_path):
    def identity(folder):
        with (
            sim("--world", "grid", "--flash", tmp_path / folder) as robot,
            connect(robot.port) as client,
        ):
            return client.ask("identity")

    assert identity("one") == identity("one") != identity("other")
