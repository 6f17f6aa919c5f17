"""The physical robot in its maze: duty in; counts, ranges and readings out."""

from .built_as import BuiltAs
from .plant import MAX_STEP_S, Hit, Plant

__all__ = ["MAX_STEP_S", "BuiltAs", "Hit", "Plant"]
