"""Hints to the compiler, for modules that must not import the board's `micropython` module."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Function = TypeVar("Function")


def const(value: int) -> int:
    """MicroPython's compiler folds `_NAME = const(...)` by name, wherever `const` comes from."""
    return value


def native(function: "Function") -> "Function":
    """Has deploy compile it to machine code: a quarter quicker, and five times as large."""
    return function
