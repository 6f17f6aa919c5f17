"""MicroPython's heap, and a stand-in for its `gc` module.

What lives is taken to be the loaded code and the large buffers. All else counts as garbage.
"""

from __future__ import annotations

import gc
import sys
from array import array
from collections.abc import Container
from typing import NoReturn, TypeVar

from ..clock import Clock
from .usage import HEAP_BYTES, Usage

_Value = TypeVar("_Value")

_COLLECTION_US = 26_000
_COUNTING_US = 8000  # of the free blocks
_LEAST_BUFFER_BYTES = 64
_FRAGMENT_BYTES = 8192  # the largest free block, once survivors lie all over the heap
_NAMES_PERCENT = 15  # of a module: its names, which stay when it is forgotten
_WORD_BYTES = 4
_SLACK_BYTES = 2048  # of buffers, before it is worth finding which are still in use


class Heap:
    """Metered code takes its garbage from `left_bytes`, and collects once that is spent.

    When CPython drops a buffer is not quite repeatable, so no collection's time hangs on it.
    """

    def __init__(self, clock: Clock, usage: Usage) -> None:
        self.locked = False  # in a hard interrupt
        self.left_bytes = self._granted_bytes = HEAP_BYTES
        self.modules: Container[str] = ()  # sys.modules
        self._clock = clock
        self._usage = usage
        self._room_bytes = HEAP_BYTES  # beside the code
        self._code_bytes: dict[str, int] = {}  # of each module that has ever been imported
        self._most_garbage_bytes = 0
        self._threshold_bytes = -1
        self._buffers: dict[int, object] = {}  # by id
        self._buffer_bytes = 0

    def load(self, module_name: str, code_bytes: int) -> None:
        """A module has been imported."""
        self._code_bytes[module_name] = code_bytes
        self._forget_unused_buffers()

    def hold(self, buffer: _Value) -> _Value:
        """Find room for a new list, array or string of bytes, for as long as it is in use."""
        size_bytes = _size_of(buffer)
        if size_bytes and self.locked:
            self.refuse()
        if size_bytes < _LEAST_BUFFER_BYTES or not self._clock.metering:
            return buffer
        if not self._has_room_for(size_bytes):
            raise MemoryError(f"memory allocation failed, allocating {size_bytes} bytes")
        self.left_bytes -= size_bytes
        self._buffers[id(buffer)] = buffer
        self._buffer_bytes += size_bytes
        if self._free_bytes() < self._usage.least_free_heap_bytes - _SLACK_BYTES:
            self._forget_unused_buffers()
        return buffer

    def refuse(self) -> NoReturn:
        raise MemoryError("memory allocation failed, heap is locked")

    def collect_if_allowed(self) -> None:
        if self._clock.metering and not self.locked:
            self.collect()

    def collect(self) -> None:
        garbage_bytes = self._granted_bytes - self.left_bytes
        self._most_garbage_bytes = max(self._most_garbage_bytes, garbage_bytes)
        self.left_bytes = self._granted_bytes
        self._count_code()
        self._usage.collection_count += 1
        self._clock.spend(_COLLECTION_US)

    def threshold(self, size_bytes: int) -> None:
        self._threshold_bytes = size_bytes
        self._renew_grant()

    def mem_free(self) -> int:
        self._clock.spend(_COUNTING_US)
        return self._room_bytes - self._granted_bytes + self.left_bytes

    def _count_code(self) -> None:
        self._room_bytes = HEAP_BYTES - sum(
            size_bytes if name in self.modules else size_bytes * _NAMES_PERCENT // 100
            for name, size_bytes in self._code_bytes.items()
        )
        self._renew_grant()

    def _renew_grant(self) -> None:
        """Of the garbage that may gather between collections."""
        grant_bytes = self._room_bytes
        if 0 <= self._threshold_bytes < grant_bytes:
            grant_bytes = self._threshold_bytes
        self.left_bytes += grant_bytes - self._granted_bytes
        self._granted_bytes = grant_bytes

    def _has_room_for(self, size_bytes: int) -> bool:
        if size_bytes > max(self._room_bytes - self._most_garbage_bytes, _FRAGMENT_BYTES):
            return False
        if size_bytes > self._free_bytes():
            gc.collect()
            self._forget_unused_buffers()
        return size_bytes <= self._free_bytes()

    def _free_bytes(self) -> int:
        return self._room_bytes - self._buffer_bytes

    def _forget_unused_buffers(self) -> None:
        self._count_code()
        buffers, usage = self._buffers, self._usage
        for key in reversed(list(buffers)):  # a table is made after its rows, and holds them
            if sys.getrefcount(buffers[key]) <= 2:  # ours and the argument
                del buffers[key]
        self._buffer_bytes = sum(map(_size_of, buffers.values()))
        usage.least_free_heap_bytes = min(usage.least_free_heap_bytes, self._free_bytes())


def _size_of(value: object) -> int:
    if isinstance(value, bytes | bytearray):
        return len(value)
    if isinstance(value, array):
        return len(value) * min(value.itemsize, 8 if value.typecode in "qQd" else _WORD_BYTES)
    return _WORD_BYTES * len(value) if isinstance(value, list | tuple) else 0
