"""The PIO program that counts every edge of a quadrature encoder."""

# The assembler supplies the instruction names while it runs the function.
# ruff: noqa: F821
# mypy: ignore-errors

import rp2


@rp2.asm_pio()
def count_edges():
    """X is the count, and is offered to the FIFO on every pass. Y ends in the last two levels."""
    # Addresses 0 to 15 are a jump table, indexed by the levels before and now. Counting up,
    # the levels run 00, 01, 11, 10. A jump of two places has no direction, so is not counted.
    place = (0, 1, 3, 2)
    for before in place:
        for now in place:
            jmp(("offer", "up", "offer", "down")[(now - before) & 3])

    label("up")  # PIO can only decrement, but x + 1 is ~(~x - 1)
    mov(x, invert(x))
    jmp(x_dec, "restore")
    label("restore")
    mov(x, invert(x))
    jmp("offer")

    label("down")
    jmp(x_dec, "offer")

    label("offer")
    mov(isr, x)
    push(noblock)
    in_(y, 2)
    in_(pins, 2)
    mov(y, isr)
    mov(pc, y)

    # Only a program of the full 32 words is sure to load at address 0, as the table needs.
    for _ in range(5):
        nop()
