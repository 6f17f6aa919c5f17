from array import array

import pytest

from mazemouse_firmware.app.flight.series import Ring, Thinning


def kept(kind, count):
    series = kind(8 * 4, 2)  # eight rows
    for number in range(count):
        series.add(array("H", [number, 1000 + number]))
    words = [word for part in series.parts() for word in part]
    assert [word - 1000 for word in words[1::2]] == words[::2]
    return words[::2]


@pytest.mark.parametrize("count", [0, 3, 8, 9, 16, 21])
def test_a_ring_keeps_the_latest_in_order(count):
    assert kept(Ring, count) == list(range(count))[-8:]


@pytest.mark.parametrize(("count", "stride"), [(0, 1), (8, 1), (9, 2), (16, 2), (17, 4), (500, 64)])
def test_thinning_keeps_rows_evenly_from_the_first(count, stride):
    assert kept(Thinning, count) == list(range(0, count, stride))
