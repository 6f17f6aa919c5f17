import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazemouse.robot.link.connection import following
from mazemouse_firmware.link import frames
from mazemouse_firmware.link.frames import TO_HOST, TO_ROBOT, FrameReader, encode, escape

quick = settings(derandomize=True, max_examples=100, deadline=None, database=None)
LINE = encode(TO_ROBOT, 7, "5c1e09", "go 4 home")


def test_a_frame_is_a_readable_line_with_the_standard_crc_32():
    assert b">7 5c1e09 go 4 home*%08x\r\n" % zlib.crc32(b">7 5c1e09 go 4 home") == LINE


def test_no_frame_with_one_byte_changed_or_dropped_is_believed():
    for place in range(len(LINE) - 2):
        for byte in [b"", *(bytes([value]) for value in range(256) if value != LINE[place])]:
            assert FrameReader(TO_ROBOT).feed(LINE[:place] + byte + LINE[place + 1 :]) == []


def test_an_echo_is_not_an_answer():
    assert FrameReader(TO_HOST).feed(LINE) == []


def test_sequence_numbers_wrap_past_the_hellos():
    assert following(9999) == 1
    assert frames.is_later(1, 9999)
    assert not frames.is_later(9999, 1)
    assert not frames.is_later(5, 5)


@quick
@given(st.binary(max_size=500), st.text(max_size=12), st.integers(1, 30))
@pytest.mark.slow
def test_a_frame_is_found_after_any_noise_and_in_any_pieces(noise, text, piece):
    data = noise + encode(TO_HOST, 12, "b007", escape(text))
    reader = FrameReader(TO_HOST)
    found = [frame for at in range(0, len(data), piece) for frame in reader.feed(data[at:][:piece])]
    assert found == [(12, "b007", escape(text))]


def test_an_answer_that_is_too_long_is_cut_and_still_arrives():
    ((_, _, text),) = FrameReader(TO_HOST).feed(encode(TO_HOST, 1, "b007", "no bad " + "x" * 500))
    assert text.startswith("no bad xxx")
