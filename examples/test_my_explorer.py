"""Test your explorer without a robot: pytest examples/test_my_explorer.py"""

from pathlib import Path

import numpy as np

import mazemouse

EXPLORER = Path(__file__).with_name("my_explorer.py")


def test_it_finds_the_shortest_route() -> None:
    run = mazemouse.simulate("lecture", algorithm=EXPLORER, world="grid")
    route = run.result["route"]
    assert route and route["moves"] == "SSEESSEE"


def test_it_drives_there_without_touching_a_wall() -> None:
    run = mazemouse.simulate("lecture", algorithm=EXPLORER, seed=3)
    verdict = run.result["sim"]
    assert run.result["status"] == "ok"
    assert verdict and verdict["wall_hits"] == 0
    racing = run.trace["phase"] == "fast"
    steps_mm = np.hypot(np.diff(run.trace["x_mm"][racing]), np.diff(run.trace["y_mm"][racing]))
    assert 1200 < steps_mm.sum() < 1500  # eight cells of 180 mm, less the corners
