"""A plain picture of a wall sensor, which owes nothing to the robot's own."""

import numpy as np

from ..log import Mount
from ..table import Column

FULL_SCALE = 65535
NEAR_THE_TOP = 0.83 * FULL_SCALE  # a phototransistor flattens out well before its supply
_LENS_OFFSET_MM = 30  # light falls as if from about this far behind a sensor


def light_from(distance_mm: Column | float, facing: Column | float = 1.0) -> Column:
    """What a wall returns, in no unit. `facing` is the cosine of the incidence."""
    return np.asarray(facing / (distance_mm + _LENS_OFFSET_MM) ** 2)


def place_of(mount: Mount, headings_rad: Column) -> tuple[Column, Column]:
    """The sensor's x and y in mm, from the robot's."""
    cos, sin = np.cos(headings_rad), np.sin(headings_rad)
    return mount["x_mm"] * cos - mount["y_mm"] * sin, mount["x_mm"] * sin + mount["y_mm"] * cos
