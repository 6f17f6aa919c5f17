"""The UKMARSBOT's encoder: the first pin carries A xor B, and so changes at every count."""

from .counter import Counter


class Encoder(Counter):
    def judge(self, clock: int, b: int, new_clock: int, new_b: int) -> str:
        if clock == new_clock:  # B may have changed, but the gate has yet to follow
            return "offer"
        new_a = new_clock ^ new_b
        return "up" if new_a != b else "down"
