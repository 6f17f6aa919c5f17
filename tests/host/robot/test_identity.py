"""When another robot takes the port's name, the host gives it no order."""

import pytest

from mazemouse.robot.link.client import connect
from mazemouse.run.job import Job, Options
from mazemouse.run.simulated import connect_virtual
from mazemouse_firmware.link.frames import TO_ROBOT, FrameReader, encode
from support.command import sim
from support.lines import BadLine, slow_robot


class OldLine(BadLine):
    """To firmware that knows no `identity`, as that of release 0.1.0."""

    def write(self, data):
        ((sequence, boot, command),) = FrameReader(TO_ROBOT).feed(data)
        super().write(encode(TO_ROBOT, sequence, boot, command.replace("identity", "unheard-of")))


def run_with_a_break(line, at_the_break):
    """The port goes in mid-search, and opens again on the line that `at_the_break()` gives."""
    lines = [line]

    def watch(progress):
        if len(progress.moves) >= 3 and not line.gone:
            line.gone = True
            lines.append(at_the_break())

    client = connect_virtual(line.robot, lambda: lines[-1].open())
    return Job(client, line.robot.maze, None, Options(), watch).run()


def commands_sent(line):
    frames = FrameReader(TO_ROBOT).feed(b"".join(line.sent))
    return {command.split()[0] for _, _, command in frames}


@pytest.mark.parametrize(
    ("first_line", "second_line", "cause"),
    [
        (BadLine, BadLine, "Another robot"),
        (BadLine, OldLine, "Another robot"),
        (OldLine, BadLine, "Another robot"),
        (OldLine, OldLine, "too old to say"),
    ],
)
def test_another_robot_gets_no_order_even_with_the_same_boot_id(first_line, second_line, cause):
    with slow_robot() as first, slow_robot() as second:
        other = second_line(second, meddle=lambda _: first.wait(0.025))  # the host keeps its time
        result = run_with_a_break(first_line(first), lambda: other)
    assert result["status"] == "link-lost" and cause in result["message"]
    assert len(result["explore"]["moves"]) == 3
    assert commands_sent(other) <= {"hello", "identity", "unheard-of"}


@pytest.mark.parametrize("line", [BadLine, OldLine])
def test_the_same_robot_is_known_again(line):
    with slow_robot() as robot:
        result = run_with_a_break(line(robot), lambda: line(robot))
    assert (result["status"], robot.raced) == ("ok", ["SSEESSEE"])


@pytest.mark.parametrize(("line", "status"), [(BadLine, "crashed"), (OldLine, "link-lost")])
def test_after_a_restart_only_a_robot_with_an_identity_is_known(line, status):
    with slow_robot() as robot:
        result = run_with_a_break(line(robot), lambda: robot.reboot() or line(robot))
    assert (result["status"], robot.raced) == (status, [])


def test_a_virtual_robot_is_known_by_its_flash_folder(tmp_path):
    def identity(folder):
        with (
            sim("--world", "grid", "--flash", tmp_path / folder) as robot,
            connect(robot.port) as client,
        ):
            return client.ask("identity")

    assert identity("one") == identity("one") != identity("other")
