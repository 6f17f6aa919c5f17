"""The robot's firmware. It runs under MicroPython, and imports under CPython too."""

__version__ = "0.1.0"
__all__ = ["__version__"]
