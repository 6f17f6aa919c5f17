"""Random streams, one for each source of noise, so that a seed repeats exactly."""

from random import Random


def stream(seed: int, name: str) -> Random:
    """stream(7, "gyro") gives the same numbers whatever the other streams are asked for."""
    return Random(f"{seed}/{name}")
