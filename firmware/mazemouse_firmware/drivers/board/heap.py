"""MicroPython's heap."""

import gc


def collect_garbage() -> None:
    """A collection holds up the foreground for 20 ms or so, which is better spent at rest."""
    gc.collect()
