"""Installs the firmware on a Pico, through mpremote."""

from .install import Installed, install

__all__ = ["Installed", "install"]
