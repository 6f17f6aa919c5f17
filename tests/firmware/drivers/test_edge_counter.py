"""The encoder's PIO program, assembled and run on an emulator of the state machine."""

import random
from types import FunctionType

import pioemu
import pytest

from support.rig import make_board

FORWARD = (0b00, 0b01, 0b11, 0b10)
LONGEST_PASS_CYCLES = 11


@pytest.fixture(scope="module")
def opcodes():
    """MicroPython's assembler runs the function with the instructions as its globals. So do we."""
    words, labels = [], {}

    def jmp(*operands):
        condition, target = (0, *operands)[-2:]
        words.append(condition << 5 | labels.get(target, 0))

    # The encodings are those of the RP2040 datasheet, section 3.4.
    names = {"pins": 0, "x": 1, "y": 2, "pc": 5, "isr": 6, "x_dec": 2, "noblock": 0}
    names.update(
        jmp=jmp,
        label=lambda name: labels.update({name: len(words)}),
        invert=lambda source: 1 << 3 | source,
        in_=lambda source, bits: words.append(0x4000 | source << 5 | bits),
        push=lambda block: words.append(0x8000 | block << 5),
        mov=lambda destination, source: words.append(0xA000 | destination << 5 | source),
        nop=lambda: words.append(0xA042),
    )
    program = make_board().load("mazemouse_firmware.drivers.encoders.edge_counter").count_edges
    for _ in ("to find the labels", "to use them"):
        words.clear()
        FunctionType(program.__code__, names)()
    return words


def offered(opcodes, levels, drain=True):
    """The counts that reach the FIFO while the pins hold each level for one pass."""
    levels = [0, *levels, levels[-1], levels[-1]]
    counts = []

    def pins_at(clock: int):
        return levels[clock // LONGEST_PASS_CYCLES]

    for _, state in pioemu.emulate(
        opcodes,
        stop_when=pioemu.clock_cycles_reached(len(levels) * LONGEST_PASS_CYCLES),
        input_source=pins_at,
        shift_isr_right=False,
    ):
        while drain and state.receive_fifo:
            counts.append(state.receive_fifo.popleft())
    return counts if drain else state


def test_it_fills_the_instruction_memory_so_that_it_loads_at_zero(opcodes):
    assert len(opcodes) == 32


@pytest.mark.parametrize("seed", range(5))
def test_it_counts_every_edge_of_a_random_walk(opcodes, seed):
    rng, position, levels = random.Random(seed), 0, []
    for _ in range(200):
        position += rng.choice((-1, 0, 1, (-1) ** seed))
        levels.append(FORWARD[position % 4])
    assert offered(opcodes, levels)[-1] == position & 0xFFFFFFFF


def test_a_jump_of_two_places_is_not_counted(opcodes):
    assert set(offered(opcodes, [0b11, 0b00, 0b11])) == {0}


def test_it_goes_on_counting_while_the_fifo_is_full(opcodes):
    assert offered(opcodes, FORWARD[1:] + FORWARD * 5, drain=False).x_register == 23
