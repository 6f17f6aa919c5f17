"""MicroPython's heap."""

import gc
from time import ticks_diff, ticks_us

from ...const import const

_SLOW_US = const(120)  # for the call in `fill_gaps`, which takes 70 when room is near
_ROOM_BYTES = const(20_000)
_MOST_ROUNDS = const(8)
_BLOCKS_A_ROUND = const(24)
_FILE_BYTES = const(1200)  # that an open file takes in one piece

_spare: "list[bytearray]" = []


def collect_garbage() -> None:
    """A collection holds up the foreground for 30 ms or so, which is better spent at rest."""
    gc.collect()


def make_room() -> None:
    """Collect now if the heap would soon fill, at a worse moment. Even to ask takes 8 ms.

    What survives a long search leaves no gap for a file, so one is kept until `make_way`.
    """
    if not _spare:
        try:
            _spare.append(bytearray(_FILE_BYTES))
        except MemoryError:
            return
    if gc.mem_free() < _ROOM_BYTES:
        gc.collect()


def make_way() -> None:
    """For an import, or a record."""
    _spare.clear()


def fill_gaps() -> None:
    """Keep allocation quick. Call it often.

    MicroPython searches for room from the lowest free block upward. A collection leaves small
    gaps among the code, and until they are filled each list, tuple or large frame costs a search
    of the whole heap: 0.5 ms. A float takes one block, so that floats fill any gap.
    """
    for _ in range(_MOST_ROUNDS):
        if _call_us(ticks_us()) < _SLOW_US:
            return
        for block in range(_BLOCKS_A_ROUND):
            float(block)


def _call_us(began_us: int) -> int:
    """The time since then. The locals make its frame so large that it goes on the heap."""
    _a = _b = _c = _d = _e = _f = _g = _h = _i = _j = _k = _l = ticks_us()
    return ticks_diff(_l, began_us)
