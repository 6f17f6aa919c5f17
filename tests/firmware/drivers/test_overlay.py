import pytest

from support.rig import make_board, make_hardware

PACKAGE = "mazemouse_firmware.planning"


def test_what_is_first_imported_within_gives_its_room_back_even_after_an_error():
    board = make_board()
    hardware, gc = make_hardware(board), board.load("gc")
    kept = board.load(f"{PACKAGE}.turns")

    def free_bytes():
        gc.collect()
        return gc.mem_free()

    with pytest.raises(ZeroDivisionError), hardware.overlay():
        planner = board.load(f"{PACKAGE}.by_time")
        loaded_bytes = free_bytes()
        raise ZeroDivisionError
    assert free_bytes() > loaded_bytes + 4000
    assert not hasattr(board.load(PACKAGE), "by_time")
    assert board.load(f"{PACKAGE}.turns") is kept
    assert board.load(f"{PACKAGE}.by_time") is not planner
