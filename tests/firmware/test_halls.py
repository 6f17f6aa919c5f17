"""Halls and mazes in which brightness misleads."""

from pathlib import Path

import pytest

from mazemouse import simulate
from mazemouse.run.results import is_clean
from support.command import mazemouse

ROOT = Path(__file__).parents[2]
PRACTICE, BUILDS, MAZES = (
    ROOT / "hardware/practice-maze.txt",
    ROOT / "hardware/builds/halls",
    ROOT / "tests/halls",
)

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("build", ["dull-start", "daylight"])
@pytest.mark.parametrize("seed", [0, 2])
def test_a_hard_hall_is_clean(build, seed):
    run = simulate(PRACTICE, algorithm="flood", built_as=BUILDS / f"{build}.toml", seed=seed)
    assert is_clean(run.result)


def test_flickering_light_does_not_leave_the_heading_out_after_calibrating():
    def error_deg(seed):
        built_as = {"bring_up": False, "venue": {"ambient_counts": 40_000}}
        trace = simulate(PRACTICE, built_as=built_as, seed=seed, max_moves=1).trace
        return abs(trace["heading_deg"][list(trace["phase"]).index("explore")] - 90)

    assert max(map(error_deg, range(6))) < 2


@pytest.mark.parametrize(("robot", "seed"), [("gemini", 3), ("gemini-sprint", 5)])
def test_a_corridor_of_32_cells_is_measured_by_its_joints(robot, seed):
    result = simulate(MAZES / "corridor-32.txt", algorithm="flood", robot=robot, seed=seed).result
    assert is_clean(result)
    # Their wheels are about 2% out, which unmeasured would leave them 110 mm out.
    assert result["sim"]["control"]["explore"]["estimate_error_max_mm"] < 70


@pytest.mark.parametrize("robot", ["gemini", "pico-tof"])
def test_a_start_cell_with_no_wall_is_clean(robot):
    assert is_clean(simulate(MAZES / "open-start.txt", algorithm="flood", robot=robot).result)


def test_on_a_slick_floor_a_contest_searches_more_slowly_until_it_posts_a_time():
    """A first search may get through by luck, so it is tried with several seeds."""
    slick = ("--robot", "gemini-sprint", "--built-as", BUILDS / "slick.toml", "--json")
    for seed in range(4):
        entry = mazemouse("contest", PRACTICE, *slick, "--spread", 0.01, "--seed", seed).json
        searches = [run["reached_goal"] for run in entry["runs"] if run["kind"] == "search"]
        assert searches[-1] and entry["score"]
        if not searches[0]:
            return
    pytest.fail("No first search crashed, so the floor tests nothing.")


def test_an_owner_resumes_a_contest_after_a_brown_out():
    entry = mazemouse("contest", "lecture", "--fault", "brown-out", "--json").json
    assert entry["touches"] == 1 and entry["score"]


@pytest.mark.parametrize(("battery_v", "is_told"), [(6.3, True), (7.6, False)])
def test_a_host_is_told_of_a_low_battery(tmp_path, battery_v, is_told):
    (tmp_path / "build.toml").write_text(f"[motors]\nbattery_v = {battery_v}\n")
    build = ("--built-as", tmp_path / "build.toml")
    outcome = mazemouse("run", "lecture", "--robot", "pico-tof", "--spread", 0, *build)
    assert ("The battery was down to 6.3 V" in outcome.err) == is_told
