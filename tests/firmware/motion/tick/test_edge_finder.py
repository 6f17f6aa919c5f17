"""The edge finder against readings whose edge is at a known place."""

from math import erfc, exp
from random import Random
from types import SimpleNamespace

import pytest

from mazemouse_firmware.motion.tick.edge_finder import EdgeFinder
from mazemouse_firmware.motion.units import MM, to_length


def edges_mm(reading_at, step_mm, filter_shift=0, curvature=0):
    finder, found = EdgeFinder(0, 1), []
    finder.smooth(filter_shift)
    finder.least_peak = 1000
    for tick in range(round(300 / step_mm)):
        if filter_shift and tick % 4 == 3:  # the front sensor's turn
            continue
        travelled = to_length(tick * step_mm)
        pose = SimpleNamespace(travelled=travelled, step=to_length(step_mm), turned=0, turn=0)
        finder.watch(round(reading_at(tick * step_mm)), curvature, pose)
        if finder.found and not found:
            found.append(finder.travelled / MM)
    return found


def wall_end(travelled_mm):
    """A blurred beam, of which three eighths are still on the wall at 150 mm."""
    return 2000 * erfc((travelled_mm - 150) / 7 + 0.2253)


@pytest.mark.parametrize("step_mm", [0.5, 2, 4.3, 7])
def test_an_edge_is_found_at_the_same_place_at_any_speed(step_mm):
    assert edges_mm(wall_end, step_mm) == [pytest.approx(150.5, abs=0.6)]


def test_smoothing_finds_the_edge_in_noise_and_allows_for_its_delay():
    random = Random(3)
    found = edges_mm(lambda mm: wall_end(mm) + random.gauss(0, 600), 2, filter_shift=2)
    assert found == [pytest.approx(150, abs=2.5)]


def test_a_slow_fade_a_far_wall_and_the_inside_of_a_turn_are_no_edges():
    assert not edges_mm(lambda mm: 4000 * exp(-mm / 120), 2)
    assert not edges_mm(lambda mm: wall_end(mm) / 5, 2)
    assert not edges_mm(wall_end, 2, curvature=5000)
