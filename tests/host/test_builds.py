"""Build files, and the commands that take them."""

import pytest

from mazemouse import BadInput, Physics
from mazemouse.builds import examples, load_build
from mazemouse.flight.runs import published_trace
from mazemouse.mazes import read_maze
from mazemouse.profiles import load_profile
from mazemouse.run.results import is_clean
from mazemouse.run.scenario import Scenario
from support.command import mazemouse
from support.runs import simulate

GEMINI = load_profile("gemini")


def test_every_example_builds_a_robot():
    assert {"club", "glossy", "blind"} <= set(examples())
    readings = {
        name: Physics("lecture", spread=0, built_as=name).step(0, 0).readings[0]
        for name in examples()
    }
    assert readings["bright"] / readings["dim"] == pytest.approx(2.5 / 0.2, rel=0.03)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[venue]\nglos = 0.3", "Did you mean venue.gloss"),
        ("track_mm = 70", "Did you mean wheels.track_mm"),
        ("[venue]\ngloss = -1", "venue.gloss is -1"),
        ("[venue]\ngloss = nan", "venue.gloss is nan"),
        ("[venue]\ngloss = true", "venue.gloss is True"),
        ("[venue]\ndull_walls = [{x = 1, y = 1, side = 'N'}]", "reflectance is missing"),
        ("[sensors]\nbrightness = [1, 1]", "gemini has 3 sensors"),
        ("[sensors]\ncurve = [[50, 100], [20, 900]]", "in order of distance"),
        ("[sensors]\ncurve = [[0, 0], [20, 900]]", "a reading of 0"),
        ("faults = ['gremlins']", "no fault 'gremlins'"),
        ("venue = 3", "venue is a table"),
        ("[sensors]\ncurve = [[1, 2], [3, -4]]", r"sensors.curve\[1\] holds -4"),
        ("[venue]\ndull_walls = [3]", "venue.dull_walls holds 3"),
        ("format = 2", "Upgrade"),
        ("gloss: 1", "not TOML"),
    ],
)
def test_a_bad_build_is_refused_by_its_cause(tmp_path, text, cause):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(BadInput, match=cause):
        load_build(tmp_path / "mine.toml", GEMINI)


@pytest.mark.parametrize("command", ["run", "bench", "contest"])
def test_the_commands_build_the_robot_as_told(command, tmp_path):
    (tmp_path / "flat.toml").write_text("[motors]\nbattery_v = 0")
    done = mazemouse(command, "lecture", "--built-as", tmp_path / "flat.toml", "--json")
    assert (done.status, done.json["sim"]["wall_hits"]) == (1, 0)
    assert mazemouse(command, "lecture", "--built-as", "no-such").status == 2


@pytest.mark.slow
def test_a_build_is_checked_and_calibrated_before_its_run_unless_it_says_not():
    def run(**keys):
        build = load_build({"faults": ["reversed-left-motor"], **keys}, GEMINI)
        return simulate(read_maze("lecture"), GEMINI, spread=0, built_as=build)[0].result

    assert is_clean(run())
    assert run(bring_up=False)["status"] == "crashed"


def test_the_owner_tells_what_the_check_found():
    done = mazemouse("run", "lecture", "--built-as", "blind")
    assert "sensor is too dim to see a wall" in done.err


def test_a_mishap_comes_after_the_distance_given():
    build = load_build(
        {"mishap_after_mm": 300}, GEMINI, ["blocked-left-wheel", "blocked-right-wheel"]
    )
    job, robot = simulate(
        read_maze("lecture"),
        GEMINI,
        Scenario(algorithm="right-hand"),
        spread=0,
        built_as=build,
        trace=True,
    )
    trace = published_trace(robot.trace)
    began_mm = trace.y_mm[trace.phase == "explore"][0]
    assert job.result["status"] == "crashed"
    assert 300 < began_mm - robot.plant.y_mm < 350  # it skids on
