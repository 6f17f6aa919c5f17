"""`const` for modules that must not import the board's `micropython` module."""


def const(value: int) -> int:
    """MicroPython's compiler folds `_NAME = const(...)` by name, wherever `const` comes from."""
    return value
