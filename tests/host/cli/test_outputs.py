"""No file of the user's is overwritten by mistake, and no result is lost with an output."""

import os
import subprocess
from pathlib import Path

import pytest

from mazemouse.cli.outputs import MAZE
from mazemouse.cli.saved_maps import keep_map
from mazemouse.mazes import read_maze, to_drawing
from support.command import MAZEMOUSE, mazemouse
from support.lines import BadLine, slow_robot

LECTURE = to_drawing(read_maze("lecture"))
FILES = {
    "a.txt": LECTURE,
    "b.txt": LECTURE,
    "table.csv": "9,3,11\n14,12,6\n",
    "hex.txt": "d,3,b\nd,4,6\n",
    "times.csv": "date;name;rules;entry\n",
    "mine.py": "def plan(maze): ...\n",
    "notes.txt": "Buy more posts.\n",
    "locked.html": "<!doctype html>",
}
needs_full_disk = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)
    Path("locked.html").chmod(0o444)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("run a.txt --report a.txt", "a.txt is an input"),
        ("run a.txt --save-map ./a.txt", "a.txt is an input"),
        ("maze show a.txt --svg a.txt", "a.txt is an input"),
        ("contest a.txt --trace a.txt", "a.txt is an input"),
        ("bench --csv a.txt b.txt", "a.txt holds a maze"),
        ("bench . --csv table.csv", "table.csv holds a maze"),
        ("bench --csv hex.txt b.txt", "hex.txt holds"),
        ("bench b.txt --csv times.csv", "holds a timer's log"),
        ("run --report a.txt", "a.txt holds a maze"),
        ("run --trace notes.txt", "holds something else"),
        ("maze generate mine.py", "holds something else"),
        ("robot pull mine.py --port nowhere", "holds something else"),
        ("maze convert a.txt a.txt --to num", "cannot hold the start"),
        ("run --report out --trace out", "two outputs"),
        ("run --report locked.html", "read-only"),
        ("run --report nowhere/run.html", "no folder"),
        ("run --report .", "is a folder"),
        ("run --report " + "long" * 100, "Cannot write"),
    ],
    ids=lambda value: value[:36],
)
def test_a_bad_output_is_refused_before_the_work(command, cause):
    outcome = mazemouse(*command.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
    assert {path.name: path.read_text() for path in Path().iterdir()} == FILES


def test_an_input_is_known_by_another_name():
    os.link("a.txt", "same.txt")
    assert "is an input" in mazemouse("run", "a.txt", "--save-map", "same.txt").err


@pytest.mark.parametrize(
    "command",
    [
        "run lecture --world grid --report out --save-map b.txt",
        "bench lecture --world grid --csv out",
        "maze show a.txt --svg out",
        "maze generate out",
        "maze convert a.txt a.txt",
    ],
)
def test_a_command_may_replace_what_it_wrote_before(command):
    assert [mazemouse(*command.split()).status for _ in range(2)] == [0, 0]


@needs_full_disk
def test_an_output_that_fails_takes_nothing_with_it():
    outputs = ("--trace", "/dev/full", "--save-map", "map.txt", "--report", "run.html")
    outcome = mazemouse("run", "lecture", "--json", *outputs)
    assert (outcome.status, outcome.json["status"]) == (2, "ok")
    assert "Cannot write /dev/full" in outcome.err
    assert read_maze("map.txt").width == 5 and Path("run.html").stat().st_size


@pytest.mark.parametrize(("moves", "spares"), [(0, []), (3, ["a-1.txt"])])
def test_a_lost_link_leaves_a_fuller_map_alone(moves, spares):
    def unplug(line):
        line.gone = job is not None and len(job.progress.moves) >= moves

    job = None
    with slow_robot() as robot:
        job = BadLine(robot, meddle=unplug).job()
        assert job.run()["status"] == "link-lost"
    keep_map(job, MAZE.output("a.txt"))
    assert Path("a.txt").read_text() == LECTURE
    assert [path.name for path in Path().glob("a-*")] == spares


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    ("redirection", "status"), [(">&-", 0), pytest.param(">/dev/full", 2, marks=needs_full_disk)]
)
def test_standard_output_may_be_closed_or_full(redirection, status):
    command = ["sh", "-c", f'"$@" {redirection}', "sh", *MAZEMOUSE, "maze", "convert", "a.txt"]
    process = subprocess.run(command, capture_output=True, text=True)
    assert process.returncode == status
    assert len(process.stderr.splitlines()) == (1 if status else 0)
