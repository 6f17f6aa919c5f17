"""Whatever the line does, the host ends with the right map and the route is run once."""

from functools import cache

import pytest

from mazemouse.mazes.generate import contest_maze
from mazemouse_firmware.planning.plan import best_route
from support.lines import BadLine, slow_robot

MAZE = contest_maze(10, 10, 3)  # its map, moves and settings each take several pieces


@cache
def on_a_clean_line():
    with slow_robot(MAZE, move_s=0) as robot:
        return BadLine(robot).job(algorithm="flood").run()


def check_job(line):
    job = line.job(algorithm="flood")
    result = job.run()
    robot = line.robot
    for _ in range(10):  # any lines that are still on their way get their chance to do harm
        line.timeout = 1
        line.read(1000)
    assert result["status"] == "ok"
    assert result == on_a_clean_line()
    assert job.progress.map.sides == robot.app.mouse.maze.sides
    assert robot.referee.wrong_walls(job.progress.map) == 0
    assert robot.raced == [result["route"]["moves"]]
    assert robot.app.journal.job["number"] == 2


def moves_made(line):
    return line.robot.app.journal.moves.count if line.robot.app else 0


def outage(kind, begins, lasts_s):
    """A `meddle` that makes the line "silent" or "gone" once, when `begins(line)` is true."""
    began_s = []

    def meddle(line):
        if not began_s and begins(line):
            began_s.append(line.robot.time_s)
        if began_s:
            setattr(line, kind, line.robot.time_s < began_s[0] + lasts_s)

    meddle.began_s = began_s
    return meddle


def has_sent(word):
    return lambda line: bool(line.sent) and f" {word}".encode() in line.sent[-1]


MOMENTS = {
    "setting up": has_sent("store settings"),
    "searching": lambda line: moves_made(line) >= 10,
    "pushing the route": has_sent("store route"),
    "ordering the run": has_sent("go "),
    "racing": lambda line: line.robot.raced,
}


@pytest.mark.parametrize("baud", [115200, 9600])
@pytest.mark.parametrize("seed", range(3))
def test_one_byte_in_a_hundred_spoilt_each_way(seed, baud):
    with slow_robot(MAZE, baud, move_s=0.1) as robot:
        line = BadLine(robot, seed, spoil=0.01)
        check_job(line)
    assert line.spoilt > 30


@pytest.mark.parametrize("seed", range(3))
def test_lines_repeated_delayed_and_spoilt(seed):
    with slow_robot(MAZE, move_s=0.1) as robot:
        check_job(BadLine(robot, seed, spoil=0.002, repeat=0.5, delay=0.3))


@pytest.mark.parametrize("kind", ["silent", "gone"])
@pytest.mark.parametrize("moment", MOMENTS)
def test_five_seconds_of_silence_or_with_no_port(kind, moment):
    meddle = outage(kind, MOMENTS[moment], lasts_s=5)
    with slow_robot(MAZE, move_s=0.05) as robot:
        line = BadLine(robot, meddle=meddle)
        check_job(line)
    assert meddle.began_s
    assert line.opened == (2 if kind == "gone" else 1)


def test_a_reboot_at_rest_before_any_one_of_the_hosts_lines():
    reboots = 0
    for line_number in range(2, 60):
        rebooted = []

        def meddle(line, number=line_number, rebooted=rebooted):
            nonlocal reboots
            app = line.robot.app
            if len(line.sent) == number and app and not app.jobs.is_busy and not rebooted:
                rebooted.append(True)
                reboots += 1
                line.robot.reboot()

        with slow_robot(move_s=0) as robot:
            line = BadLine(robot, repeat=0.3, meddle=meddle)
            result = line.job(algorithm="right-hand", prove=False).run()
        assert result["explore"]["moves"].startswith("SSSSNNEESSEE")
        assert result["status"] == "ok"
        assert robot.raced == ["SSEESSEE"]
        if len(line.sent) < line_number:
            break
    assert reboots > 15


def test_a_run_whose_answer_was_lost_is_not_repeated_after_a_reboot():
    def meddle(line):
        if line.robot.raced and not line.silent and not rebooted:
            line.silent = True
        if line.silent and not line.robot.app.jobs.is_busy:
            rebooted.append(True)
            line.silent = False
            line.robot.reboot()

    rebooted = []
    with slow_robot(MAZE, move_s=0.025) as robot:
        check_job(BadLine(robot, meddle=meddle))
    assert rebooted


def test_a_reboot_during_the_run_is_a_crash_and_the_robot_stays_still():
    def meddle(line):
        if line.robot.raced and line.robot.phase == "fast":
            line.robot.reboot()

    with slow_robot() as robot:
        result = BadLine(robot, meddle=meddle).job().run()
    assert result["status"] == "crashed"
    assert "restarted" in result["message"]
    assert result["fast_run"] == {"reached_goal": False, "seconds": None}
    assert len(robot.raced) == 1


@pytest.mark.parametrize("kind", ["silent", "gone"])
def test_on_a_dead_link_the_robot_finishes_and_the_host_keeps_what_it_has(kind):
    whole_search = on_a_clean_line()["explore"]["moves"]
    with slow_robot(MAZE, move_s=0.05) as robot:
        job = BadLine(robot, meddle=outage(kind, MOMENTS["searching"], 1e9)).job(algorithm="flood")
        result = job.run()
        robot.reboot()
        robot.wait(0.1)
        assert robot.app.journal.moves.letters(0, 9999) == whole_search
        assert len(best_route(robot.app.mouse.maze)) == len(best_route(MAZE))
    assert result["status"] == "link-lost"
    assert result["route"] is result["fast_run"] is None
    assert len(result["explore"]["moves"]) >= 8
    assert whole_search.startswith(result["explore"]["moves"])
    assert job.progress.map.is_mapped(MAZE.start)
    assert robot.referee.wrong_walls(job.progress.map) == 0
    assert robot.raced == []


def test_at_9600_baud_telemetry_gives_way_and_never_slows_the_search():
    def search(baud):
        events = []
        with slow_robot(MAZE, baud, move_s=0.025) as robot:
            job = BadLine(robot).job(algorithm="flood")
            hear = job.progress.hear
            job.progress.hear = lambda event: (events.append(event), hear(event))
            times_s = []
            robot.app.journal.listeners.append(
                lambda event: event.startswith("moved") and times_s.append(robot.time_s)
            )
            assert job.run() == on_a_clean_line()
        return len(events), times_s[-1] - times_s[0]

    (fast_events, fast_s), (slow_events, slow_s) = search(115200), search(9600)
    assert slow_events < fast_events / 1.5
    assert slow_s == pytest.approx(fast_s, rel=0.01)
