"""The view of a spin, against one that is made up."""

from math import cos, tau

import pytest

from mazemouse_firmware.motion.calibrate.panorama import Panorama
from mazemouse_firmware.planning.blocking import run_to_end


@pytest.mark.parametrize(("turn_mm", "found_mm"), [(200, 200), (212, 212), (500, None)])
def test_a_turn_is_as_long_as_the_view_takes_to_repeat(turn_mm, found_mm):
    panorama, spun_mm = Panorama(200, 1, 0.33), 0
    while not panorama.is_full:
        spun_mm += 0.5
        angle = tau * spun_mm / turn_mm
        panorama.add(spun_mm, round(5000 + 2000 * cos(4 * angle + 1) + 1500 * cos(angle)))
    assert run_to_end(panorama.turn_mm()) == pytest.approx(found_mm, abs=1)
