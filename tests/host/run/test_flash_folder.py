"""`mazemouse sim --flash`, and the flash that the last release left behind."""

import json
import shutil
import time
from pathlib import Path

import pytest

from mazemouse.mazes.letters import to_letters
from mazemouse.robot.link.client import connect
from mazemouse.run.flash_folder import FlashFolder
from mazemouse_firmware.planning.plan import best_route
from support.command import mazemouse, sim

ROOT = Path(__file__).parents[3]
RELEASED = ROOT / "tests/released/0.1.0/flash"
PRACTICE_MAZE = ROOT / "hardware/practice-maze.txt"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.slow
def test_the_released_records_open_whole_and_the_robot_races_from_them(tmp_path):
    folder = shutil.copytree(RELEASED, tmp_path / "flash")
    stored = {
        path.stem: json.loads(path.read_bytes().partition(b"\n")[2])
        for path in RELEASED.glob("*.dat")
    }
    start = (PRACTICE_MAZE, "--flash", folder, "--spread", 0, "--buttons")
    with sim(*start) as robot, connect(robot.port) as client:
        for name in ("settings", "job", "rules", "route", "adjustments"):
            assert client.read(name) == stored[name], name
        assert client.read("calibration") == {
            "nominal_readings": [5017, 9600, 6268],  # its gains, in counts
            "aims_deg": [49.23, -0.21, -51.51],
            "turn_scale": 1.0018,
        }
        assert to_letters(best_route(client.read_map())) == stored["route"]
        assert len(client.read_moves(0, 99)) == stored["moves"]["count"]
        assert client.read_profile()["wheels"]["track_mm"] == 75.76
        for name in stored:
            assert contents(folder)[f"{name}.dat"] == contents(RELEASED)[f"{name}.dat"]
        print("tap both", file=robot.stdin, flush=True)
        deadline_s = time.monotonic() + 60
        while (status := client.status()).job == 3 or status.phase != "idle":
            assert time.monotonic() < deadline_s
        job = client.read("job")
        assert client.read("damaged") is None
    assert (job["number"], job["status"]) == (4, "ok")
    assert json.loads(contents(folder)["job.dat"].partition(b"\n")[2]) == job


@pytest.mark.slow
def test_a_map_and_a_setup_outlive_the_simulator(tmp_path):
    start = ("lecture", "--world", "grid", "--flash", tmp_path / "new/flash")
    with sim(*start) as robot:
        assert mazemouse("run", "--port", robot.port).status == 0
        mazemouse("robot", "setup", "--port", robot.port, "--max-runs", 3)
    with sim(*start) as robot, connect(robot.port) as client:
        assert to_letters(best_route(client.read_map())) == "SSEESSEE"
        assert client.read("rules")["max_runs"] == 3


def test_the_folder_follows_the_flash_and_nothing_gets_out_of_it(tmp_path):
    folder, warnings = tmp_path / "flash", []
    folder.mkdir()
    (folder / "settings.dat").write_bytes(b"stored")
    (folder / "route.dat").write_bytes(b"old")
    flash = {"profile.json": b"{}", "settings.dat": b"new"}
    kept = FlashFolder(folder, flash, warnings.append)
    del flash["route.dat"]
    flash["../escaped"] = flash["map.dat"] = b"map"
    kept.save()
    assert contents(folder) == {"profile.json": b"{}", "settings.dat": b"stored", "map.dat": b"map"}
    assert list(tmp_path.iterdir()) == [folder]
    assert "robot setup" in warnings[0]


@pytest.mark.parametrize(
    ("name", "data", "given", "cause"),
    [
        ("file", b"", "file", "is a file"),
        ("film", bytes(1_500_000), "", "1.4 MB"),
        ("profile.json", b'{"name": "gemini-sprint"}', "", "flash of 'gemini-sprint'"),
        ("profile.json", b'{"age": 9}', "", "is not a robot's flash"),
        ("map.dat", b"my own", "", "is not a robot's flash"),
    ],
    ids=["a file", "too much", "another robot's", "a user's profile", "a user's data"],
)
def test_a_wrong_folder_is_refused_untouched(tmp_path, name, data, given, cause):
    (tmp_path / name).write_bytes(data)
    outcome = mazemouse("sim", "lecture", "--world", "grid", "--flash", tmp_path / given)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
    assert contents(tmp_path) == {name: data}
