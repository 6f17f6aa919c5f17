"""Joins the firmware's many small modules into a few, since each costs a Pico 400 bytes of heap."""

from .linker import link
from .short_names import names_in

__all__ = ["link", "names_in"]
