"""What the stand-ins for MicroPython's classes have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .board import Board


class Device:
    """Each board has its own subclass of every device, so constructors match MicroPython's."""

    board: Board

    @classmethod
    def fitted_to(cls, board: Board) -> type:
        return type(cls.__name__, (cls,), {"board": board})


def integer(value: object) -> int:
    """MicroPython's board calls take no floats."""
    if not isinstance(value, int):
        raise TypeError(f"can't convert {type(value).__name__} to int")
    return value
