"""Rows of 16-bit words, in room that is reserved once."""

from array import array

from ...const import made_at_boot


@made_at_boot
class Series:
    def __init__(self, size_bytes: int, width: int) -> None:
        self.width = width
        self._room = size_bytes // (4 * width) * 2 * width  # in words, for an even number of rows
        self._words = array("H", bytes(2 * self._room))
        self.clear()

    def clear(self) -> None:
        self._end = 0

    def _append(self, row: "array[int]") -> None:
        self._words[self._end : self._end + self.width] = row
        self._end += self.width


class Ring(Series):
    """Keeps the latest rows."""

    def clear(self) -> None:
        self._end = self._filled = 0

    def add(self, row: "array[int]") -> None:
        if self._end == self._room:
            self._end, self._filled = 0, self._room
        self._append(row)

    def parts(self) -> "list[memoryview]":
        """The rows, from the oldest."""
        words = memoryview(self._words)
        return [words[self._end : max(self._filled, self._end)], words[: self._end]]


class Thinning(Series):
    """Keeps rows evenly from first to last: when it is full, every other one goes."""

    def clear(self) -> None:
        self._end = self._to_skip = 0
        self._stride = 1

    def add(self, row: "array[int]") -> None:
        if self._to_skip:
            self._to_skip -= 1
            return
        if self._end == self._room:
            self._thin()
        self._append(row)
        self._to_skip = self._stride - 1

    def parts(self) -> "list[memoryview]":
        return [memoryview(self._words)[: self._end]]

    def _thin(self) -> None:
        words, width = self._words, self.width
        self._end //= 2
        self._stride *= 2
        for first in range(width, self._end, width):
            words[first : first + width] = words[2 * first : 2 * first + width]
