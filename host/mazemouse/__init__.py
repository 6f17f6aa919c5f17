"""The host program: command line, serial client, maze files and pictures.

What it exports is the public API, which docs/api.md describes.
"""

from typing import TYPE_CHECKING, Any

from .errors import BadInput

if TYPE_CHECKING:
    from .api import Physics, Senses, Simulation, simulate

__all__ = ["BadInput", "Physics", "Senses", "Simulation", "simulate"]


def __getattr__(name: str) -> Any:
    """The API loads numpy and pymunk, which would slow the start of every command."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import api

    return getattr(api, name)
