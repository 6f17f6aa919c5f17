"""A virtual Raspberry Pi Pico, wired to a simulated robot."""

from .board import Board
from .clock import PowerCut
from .usb import CtrlC

__all__ = ["Board", "CtrlC", "PowerCut"]
