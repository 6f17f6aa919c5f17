"""A wheel's quadrature encoder, counted by a PIO state machine."""

from array import array

from machine import Pin
from rp2 import StateMachine

from ...const import const
from .edge_counter import count_edges

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_FIFO_WORDS = const(4)


class Encoder:
    """The two pins must be neighbours, because PIO reads them as one field."""

    def __init__(self, state_machine: int, pins: "Sequence[int]", polarity: int) -> None:
        self._reversed = pins[0] > pins[1]
        self.set_polarity(polarity)
        inputs = [Pin(pin, Pin.IN, Pin.PULL_UP) for pin in sorted(pins)]
        counter = StateMachine(state_machine, count_edges, in_base=inputs[0])
        counter.active(1)
        self._get = counter.get
        # The FIFO is always full of old counts, so the word after them is the present one.
        # Sixteen bits of each are kept, which no sum can turn into a long integer.
        self._words = array("H", [0] * (_FIFO_WORDS + 1))
        self._count = 0
        self.moved()

    def moved(self) -> int:
        """Counts since the last call, forward positive, if under 32768. Safe in the tick."""
        words = self._words
        self._get(words)
        old, count = self._count, words[_FIFO_WORDS]
        self._count = count
        return (((count - old + 0x8000) & 0xFFFF) - 0x8000) * self._sign

    def set_polarity(self, polarity: int) -> None:
        self._sign = -polarity if self._reversed else polarity
