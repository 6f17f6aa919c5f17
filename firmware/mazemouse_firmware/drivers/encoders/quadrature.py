"""A quadrature encoder: two pins, A and B. Going forward, A leads."""

from .counter import Counter


class Encoder(Counter):
    symmetric = True

    def judge(self, a: int, b: int, new_a: int, new_b: int) -> str:
        if (a != new_a) == (b != new_b):  # no step, or two, which have no direction
            return "latch"
        return "up" if new_a != b else "down"
